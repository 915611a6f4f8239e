//! Findings, for people.

use slerpy::{Finding, FindingKind, Remedy, TrackSummary};
use slerpy_io::{Document, counted};

use super::{Check, Checked};

/// How many findings of one kind in one track are listed by default.
const SHOWN: usize = 3;

impl Check {
    pub(super) fn summary(&self, document: &Document, clips: &[Checked]) -> String {
        let findings = || clips.iter().flat_map(|clip| &clip.report.findings);
        let faults = findings().filter(|finding| self.is_fault(finding.kind)).count();
        let tracks = counted(clips.iter().map(|clip| clip.report.tracks.len()).sum(), "track");
        let found = match (faults, findings().count() - faults) {
            (0, 0) => "nothing found".to_owned(),
            (_, 0) => counted(faults, "fault"),
            (_, advice) => {
                format!("{} and {} of advice", counted(faults, "fault"), counted(advice, "piece"))
            }
        };
        format!("{}: {found} in {tracks}", document.name())
    }
}

impl Checked<'_> {
    pub fn lines(&self) -> Vec<String> {
        let mut findings: Vec<&Finding> = self.report.findings.iter().collect();
        findings.sort_by_key(|finding| (!self.command.is_fault(finding.kind), finding.kind));
        let mut lines = Vec::new();
        for of_kind in findings.chunk_by(|a, b| a.kind == b.kind) {
            let (kind, clip) = (of_kind[0].kind, &self.clip().name);
            let within = if self.document.clips.len() > 1 {
                format!(", clip `{clip}`")
            } else {
                String::new()
            };
            let count = counted(of_kind.len(), "finding");
            lines.push(format!(
                "{}[{kind}]: {count} in {}{within}",
                self.command.severity(kind),
                self.document.name()
            ));
            let tracks: Vec<_> = of_kind.chunk_by(|a, b| a.node == b.node).collect();
            let shown = if self.command.all {
                usize::MAX
            } else if tracks.len() > SHOWN {
                1
            } else {
                SHOWN
            };
            lines.extend(tracks.into_iter().flat_map(|of_track| self.track_lines(of_track, shown)));
            let mut fixes: Vec<String> = Vec::new();
            for fix in of_kind
                .chunk_by(|a, b| a.remedy == b.remedy)
                .filter_map(|run| self.fix(run[0].remedy))
            {
                fixes.extend((!fixes.contains(&fix)).then_some(fix));
            }
            lines.extend(fixes.iter().map(|fix| format!("  fix: {fix}")));
            lines.extend(fixes.is_empty().then(|| format!("  fix: {}", by_hand(kind))));
            lines.push(String::new());
        }
        if let ([track], false) = (
            &self.report.tracks[..],
            findings.iter().any(|finding| finding.kind == FindingKind::GimbalLock),
        ) {
            lines.push(format!("widest gimbal margin: {}", best_order(track)));
        }
        lines
    }

    /// The worst findings of one kind in one track, in the order of time.
    fn track_lines(&self, findings: &[&Finding], shown: usize) -> Vec<String> {
        let mut worst = findings.to_vec();
        worst.sort_by(|a, b| b.size.total_cmp(&a.size));
        worst.truncate(shown);
        worst.sort_by_key(|finding| finding.key);
        let line = |finding: &&Finding| {
            let at = self.time(finding.time).map_or(String::new(), |time| format!(", {time} s"));
            let run = if finding.count > 1 {
                format!(" ({} keys in a row)", finding.count)
            } else {
                String::new()
            };
            let stay = finding.pass.and_then(|pass| {
                Some(format!(", from {} s to {} s", self.time(pass.entry)?, pass.exit))
            });
            format!(
                "  {}, {}{at}: {}{run}{}",
                self.clip().nodes[finding.node].name,
                self.place(finding),
                finding.detail,
                stay.unwrap_or_default()
            )
        };
        let mut lines: Vec<String> = worst.iter().map(line).collect();
        if let Some(last) = lines.last_mut().filter(|_| findings.len() > worst.len()) {
            *last += &format!(" (and {} more)", findings.len() - worst.len());
        }
        let track = self.report.tracks.iter().find(|track| track.node == findings[0].node);
        lines.extend(
            track
                .filter(|_| matches!(findings[0].remedy, Remedy::Reorder(_)))
                .map(|track| format!("    recommended order: {}", best_order(track))),
        );
        lines
    }
}

fn best_order(track: &TrackSummary) -> String {
    format!(
        "{}, which stays {:.1}° from lock",
        track.ranking[0].order,
        track.ranking[0].margin.to_degrees()
    )
}

/// What to do about findings that no command can remove.
fn by_hand(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::HalfTurn => {
            "add a key between them in the program that made the file, which alone knows the direction"
        }
        FindingKind::GimbalLock => "no order does better here; keep this track as quaternions",
        _ => "the pose stays where it jumped to, so look at the source of the recording",
    }
}
