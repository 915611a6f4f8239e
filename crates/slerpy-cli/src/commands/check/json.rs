//! Findings, for programs.

use serde_json::{Value, json};
use slerpy::{Finding, Remedy, Time, TrackSummary};

use super::Checked;

impl Checked<'_> {
    pub fn findings_json(&self) -> impl Iterator<Item = Value> {
        self.report.findings.iter().map(|finding| self.finding_json(finding))
    }

    pub fn tracks_json(&self) -> impl Iterator<Item = Value> {
        self.report.tracks.iter().map(|track| self.track_json(track))
    }

    fn finding_json(&self, finding: &Finding) -> Value {
        let (place, time) = (self.place(finding), self.time(finding.time));
        let mut entry = json!({
            "file": self.document.name(),
            "clip": self.clip().name,
            "track": self.clip().nodes[finding.node].name,
            "kind": finding.kind.to_string(),
            "severity": self.command.severity(finding.kind),
            "time": time.map(Time::seconds),
            "exact_time": time.map(|time| time.to_string()),
            "line": place.line(),
            "frame": finding.key,
            "count": finding.count,
            "message": finding.detail,
            "fix": self.fix(finding.remedy),
        });
        if let Some(pass) = finding.pass {
            entry["margin"] = json!(pass.margin.to_degrees());
            entry["order"] = json!(pass.order.to_string());
            entry["entry"] = json!(self.time(pass.entry).map(Time::seconds));
            entry["exit"] = json!(self.time(pass.exit).map(Time::seconds));
            entry["recommended_order"] = json!(
                if let Remedy::Reorder(order) = finding.remedy { order } else { pass.order }
                    .to_string()
            );
        }
        entry
    }

    fn track_json(&self, track: &TrackSummary) -> Value {
        let margins = track
            .ranking
            .iter()
            .map(|entry| (entry.order.to_string(), json!(entry.margin.to_degrees())));
        json!({
            "file": self.document.name(),
            "clip": self.clip().name,
            "track": self.clip().nodes[track.node].name,
            "order": track.order.map(|order| order.to_string()),
            "recommended_order": track.ranking[0].order.to_string(),
            "least_margins": Value::Object(margins.collect()),
        })
    }
}
