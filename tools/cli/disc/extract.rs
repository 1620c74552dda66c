//! `life6502 disc extract`: copies files out of an image, turning saved patterns into text.

use crate::build::{PatternName, Platform, saved_pattern};
use crate::cli::console;
use crate::cli::output::{Output, shown};
use crate::disc::{Disc, Entry};
use crate::pattern;
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::HashSet;
use std::path::PathBuf;

/// Copy files out of an image, turning saved patterns into RLE or .LIF
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life6502 disc extract out/life.ssd --out files
  life6502 disc extract out/life.d64 mine --format life105")]
pub struct Args {
    /// A .ssd, .d64 or .d81 image
    image: PathBuf,
    /// Files to extract; a pattern's P. may be left off [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The folder to write to
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// What to turn saved patterns into
    #[arg(long, default_value = "rle", ignore_case = true)]
    format: Form,
    /// Replace files that are already in the folder
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// RLE, which keeps the rule and both colours
    Rle,
    /// Life 1.05
    #[value(alias = "lif")]
    Life105,
    /// Life 1.06
    Life106,
    /// Plaintext
    Cells,
    /// The bytes on the disc
    Raw,
}

impl Form {
    fn text_format(self) -> Option<(pattern::Format, &'static str)> {
        match self {
            Form::Rle => Some((pattern::Format::Rle, "rle")),
            Form::Life105 => Some((pattern::Format::Life105, "lif")),
            Form::Life106 => Some((pattern::Format::Life106, "lif")),
            Form::Cells => Some((pattern::Format::Cells, "cells")),
            Form::Raw => None,
        }
    }
}

/// A file that cannot be read does not stop the rescue of the others, but the command still fails.
pub fn run(args: Args) -> Result<()> {
    let disc = super::load(&args.image)?;
    let image = shown(&args.image);
    let entries = chosen(&disc, &args.names).context(image.clone())?;
    let mut output = Output::new(&args.out);
    let (mut taken, mut report, mut failures) = (HashSet::new(), String::new(), Vec::new());
    for entry in &entries {
        match convert(&disc, entry, args.format) {
            Ok((stem, extension, bytes)) => {
                let path = output.add(&host_name(&stem, &extension, &mut taken), bytes);
                report += &format!("{:16} -> {}\n", entry.name, shown(&path));
            }
            Err(fault) => {
                failures.push(format!("{image}: cannot extract {}: {fault:#}", entry.name))
            }
        }
    }
    output.write_new(args.force)?;
    console::print(report)?;
    if entries.is_empty() {
        console::warn(format!("{image} has no files"));
    }
    ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

fn chosen(disc: &Disc, names: &[String]) -> Result<Vec<Entry>> {
    if names.is_empty() {
        let mut entries = disc.catalogue()?;
        // Such lines decorate a Commodore directory, and hold nothing.
        entries.retain(|entry| entry.kind != Some("DEL"));
        return Ok(entries);
    }
    let mut entries = Vec::new();
    for name in names {
        let capitals = name.to_ascii_uppercase();
        let pattern = PatternName::new(name, Platform::of(disc.format()));
        let mut spellings = [capitals].into_iter().chain(pattern.map(|it| it.on_disc()));
        let found = disc.find(name);
        let entry =
            found.or_else(|missing| spellings.find_map(|it| disc.find(it).ok()).ok_or(missing))?;
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// The stem, extension and contents of the file to write.
fn convert(disc: &Disc, entry: &Entry, form: Form) -> Result<(String, String, Vec<u8>)> {
    let file = disc.read_entry(entry)?;
    let name = entry.name.to_string();
    let name = name.strip_prefix("$.").unwrap_or(&name);
    let saved = saved_pattern(&file, Platform::of(disc.format()));
    let Some(((format, extension), saved)) = form.text_format().zip(saved) else {
        let extension = entry.kind.unwrap_or_default().to_ascii_lowercase();
        return Ok((name.to_owned(), extension, file.bytes));
    };
    let mut pattern = saved.map_err(|fault| anyhow!("{fault}; --format raw copies it as it is"))?;
    let name = PatternName::within(name).unwrap_or(name).to_owned();
    pattern.name = Some(name.clone());
    if let Some(loss) = format.loss(&pattern) {
        console::warn(format!("{}: {loss}", entry.name));
    }
    Ok((
        name,
        extension.to_owned(),
        pattern::write(&pattern, format)?,
    ))
}

/// A name that is a plain file in the chosen folder on every system, and is not yet `taken`.
fn host_name(stem: &str, extension: &str, taken: &mut HashSet<String>) -> String {
    let safe = |(at, c): (usize, char)| {
        let inside = at > 0 && at + 1 < stem.len();
        let plain = c.is_ascii_alphanumeric() || "!+".contains(c) || inside && " .-".contains(c);
        if plain { c } else { '_' }
    };
    let mut stem: String = stem.char_indices().map(safe).collect();
    if stem.is_empty() || is_windows_device(&stem) {
        stem.insert(0, '_');
    }
    let dot = if extension.is_empty() { "" } else { "." };
    let mut name = format!("{stem}{dot}{extension}");
    let mut copy = 1;
    // Windows and macOS ignore case.
    while !taken.insert(name.to_ascii_lowercase()) {
        copy += 1;
        name = format!("{stem}~{copy}{dot}{extension}");
    }
    name
}

fn is_windows_device(name: &str) -> bool {
    let base = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end()
        .to_ascii_uppercase();
    match base.as_bytes() {
        [port @ .., b'0'..=b'9'] => matches!(port, b"COM" | b"LPT"),
        other => matches!(other, b"CON" | b"PRN" | b"AUX" | b"NUL"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn host_names_are_plain_files_everywhere() {
        let mut taken = HashSet::new();
        for (stem, extension, expected) in [
            ("FAST LIFE", "prg", "FAST LIFE.prg"),
            ("!BOOT", "", "!BOOT"),
            ("..", "", "__"),
            ("../../X", "prg", "_._.._X.prg"),
            ("C:\\X", "", "C__X"),
            ("-RF", "", "_RF"),
            ("", "seq", "_.seq"),
            ("nul", "rle", "_nul.rle"),
            ("COM1.X", "", "_COM1.X"),
            ("GUN", "rle", "GUN.rle"),
            ("gun", "rle", "gun~2.rle"),
            ("GUN.RLE", "", "GUN.RLE~2"),
        ] {
            assert_eq!(host_name(stem, extension, &mut taken), expected);
        }
    }
}
