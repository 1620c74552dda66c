//! A progress bar on standard error, drawn only if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar of `length` steps, which are called `unit`. It clears itself when it is dropped.
pub fn bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} to go");
    let style = ProgressStyle::with_template(&template).expect("the template is fixed");
    let bar = ProgressBar::new(length).with_style(style);
    bar.with_finish(ProgressFinish::AndClear)
}
