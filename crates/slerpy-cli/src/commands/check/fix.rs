//! The command that removes a finding.

use slerpy::{ConvertOptions, EulerOrder, Remedy};

use super::Checked;
use crate::spelling::{quoted, spelled_flags, target_flags};

impl Checked<'_> {
    pub fn fix(&self, remedy: Remedy) -> Option<String> {
        let own =
            self.path.extension().map_or(String::new(), |ending| format!(".{}", ending.display()));
        let (command, flags, ending) = match remedy {
            Remedy::Repair => ("repair", String::new(), own),
            Remedy::FillGaps => ("repair", " --fill-gaps".to_owned(), own),
            Remedy::RemoveSpikes => ("repair", " --remove-spikes".to_owned(), own),
            Remedy::FixTimes => ("repair", " --fix-times".to_owned(), own),
            Remedy::Reorder(order) => {
                let (flags, ending) = self.reordering(order);
                ("convert", flags, ending.unwrap_or(own))
            }
            Remedy::AtSource => return None,
        };
        let [input, output] =
            [self.path.display().to_string(), format!("fixed{ending}")].map(|path| quoted(&path));
        Some(format!(
            "slerpy {command} {input}{}{flags} -o {output}",
            self.command.input.repeated()
        ))
    }

    /// The flags that convert to `order`, and another file ending if the file's own cannot hold that.
    fn reordering(&self, order: EulerOrder) -> (String, Option<String>) {
        // The order suits the track as the check converted it, so the fix must convert it likewise.
        let mut target = self.command.target.options(&self.command.input).target;
        let space = target.form.space_only();
        target.form = target.form.with_order(order);
        let form = if self.report.tracks.len() > 1 {
            format!("{space}:best")
        } else {
            target.form.to_string()
        };
        let layout =
            self.document.layout_for(None, &ConvertOptions { target, ..ConvertOptions::default() });
        let is_other = !layout.is_akin_to(self.document.layout());
        let clip = (is_other && self.document.clips.len() > 1).then(|| self.clip().name.clone());
        let form = Some(form.trim_start_matches(':').to_owned());
        let flags = spelled_flags([("--clip", clip), ("--to", form)], []) + &target_flags(&target);
        (flags, is_other.then(|| format!(".{layout}")))
    }
}
