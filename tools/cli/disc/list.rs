//! `life6502 disc list`: shows the catalogue.

use crate::build::{Platform, saved_pattern};
use crate::cli::console;
use crate::cli::output::shown;
use crate::disc::{Entry, File};
use anyhow::{Context, Result};
use std::path::PathBuf;

/// Show the catalogue, with the size and rule of each saved pattern
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life6502 disc list out/life.ssd")]
pub struct Args {
    /// A .ssd, .d64 or .d81 image
    image: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let disc = super::load(&args.image)?;
    let machine = Platform::of(disc.format());
    let mut text = format!(
        "{machine} disc \"{}\"
",
        disc.title()
    );
    let catalogue = disc.catalogue()?;
    let mut damage = None;
    for entry in &catalogue {
        let details = match disc.read_entry(entry) {
            Ok(file) => details(entry, &file, machine),
            Err(fault) => {
                damage.get_or_insert(fault);
                "unreadable".to_owned()
            }
        };
        let lock = if entry.locked { 'L' } else { ' ' };
        text += &format!("  {:16} {lock} {details}\n", entry.name);
    }
    let plural = if catalogue.len() == 1 { "" } else { "s" };
    let (count, free) = (catalogue.len(), disc.free_blocks());
    console::print(format!(
        "{text}{count} file{plural}, {free} blocks free
"
    ))?;
    damage
        .map_or(Ok(()), Err)
        .with_context(|| shown(&args.image))
}

fn details(entry: &Entry, file: &File, machine: Platform) -> String {
    // DFS's own *INFO shows six digits of each address.
    let addresses = || {
        format!(
            "{:06X} {:06X}",
            file.load & 0xFF_FFFF,
            file.exec & 0xFF_FFFF
        )
    };
    let kind = entry.kind.map_or_else(addresses, str::to_owned);
    let note = match saved_pattern(file, machine) {
        None => String::new(),
        Some(Err(fault)) => format!("  {fault}"),
        Some(Ok(pattern)) => format!(
            "  pattern {}x{}, population {}, {}{}",
            pattern.width(),
            pattern.height(),
            pattern.population(),
            pattern.rule,
            if pattern.has_two_colours() {
                ", two colours"
            } else {
                ""
            }
        ),
    };
    format!("{kind} {:6} bytes{note}", file.bytes.len())
}
