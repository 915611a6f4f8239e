//! A clip as it stands, before or after repair.

use std::sync::Arc;

use slerpy::{
    CheckOptions, Clip, ClipError, ClipPlayer, EulerOrder, Finding, FindingKind, Player, Report,
    Time, TrackSummary,
};

use super::curves::{self, Chart};

/// A clip, with what is worked out about all of it.
#[derive(Debug)]
pub(super) struct Checked {
    pub clip: Clip,
    pub player: ClipPlayer,
    /// In order of time.
    pub findings: Vec<Finding>,
    pub marks: Marks,
    tracks: Vec<TrackSummary>,
}

impl Checked {
    /// `usual`, unless the track comes so near its lock that the angles would swing about. Then
    /// the order that stays furthest from lock.
    pub fn steady_order(&self, node: usize, usual: EulerOrder) -> EulerOrder {
        const NEAR_LOCK: f64 = 10_f64.to_radians();
        let Some(track) = self.tracks.iter().find(|track| track.node == node) else { return usual };
        let clear = || track.ranking.iter().filter(|entry| entry.margin >= NEAR_LOCK);
        clear()
            .find(|entry| entry.order == usual)
            .or(clear().next())
            .map_or(usual, |entry| entry.order)
    }
}

/// A checked clip, and what is worked out about the chosen track.
#[derive(Clone, Debug)]
pub(super) struct Version {
    pub whole: Arc<Checked>,
    pub track: Arc<Chosen>,
}

#[derive(Debug, Default)]
pub(super) struct Chosen {
    pub player: Option<Player>,
    pub charts: Vec<Chart>,
    pub marks: Marks,
    /// Indices of the findings that are its dropouts.
    pub gaps: Vec<usize>,
}

/// Indices of findings, in order of time. Faults are kept apart so that advice never crowds one out.
#[derive(Debug, Default)]
pub(super) struct Marks {
    pub advice: Vec<usize>,
    pub faults: Vec<usize>,
}

impl Marks {
    fn of(findings: &[Finding], is_wanted: impl Fn(&Finding) -> bool) -> Self {
        let wanted = (0..findings.len()).filter(|&at| is_wanted(&findings[at]));
        let (faults, advice) = wanted.partition(|&at| findings[at].kind.is_fault());
        Self { advice, faults }
    }
}

impl Version {
    pub fn new(clip: Clip) -> Result<Self, ClipError> {
        let Report { mut findings, tracks, .. } = clip.check(&CheckOptions::default())?;
        findings.sort_by_key(|finding| finding.time);
        let marks = Marks::of(&findings, |_| true);
        let whole = Checked { player: ClipPlayer::new(&clip), clip, findings, marks, tracks };
        Ok(Self { whole: Arc::new(whole), track: Arc::default() })
    }

    pub fn choose(&mut self, node: usize, order: EulerOrder, origin: Time) {
        let Checked { clip, findings, .. } = &*self.whole;
        let track = clip.nodes.get(node).and_then(|node| node.rotation.as_ref());
        let player = track.and_then(Player::new);
        let charts = track
            .zip(player.as_ref())
            .map(|(track, player)| curves::charts(track, player, order, origin));
        let marks = Marks::of(findings, |finding| finding.node == node);
        let is_gap = |&at: &usize| findings[at].kind == FindingKind::Gap;
        let gaps = marks.advice.iter().copied().filter(is_gap).collect();
        self.track = Arc::new(Chosen { player, charts: charts.unwrap_or_default(), marks, gaps });
    }
}
