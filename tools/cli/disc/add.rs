//! `life6502 disc add`: puts patterns on an image, all of them or none.

use crate::build::{Manifest, PatternName, Platform};
use crate::cli::console;
use crate::cli::output::{shown, write_file};
use crate::cli::pattern_input::PatternInput;
use crate::cli::source_option::SourceOption;
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;

/// Put pattern files on an image, in the form that the programs load
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life6502 disc add out/life.ssd gun.rle puffer.lif
  life6502 disc add out/life.d64 download.rle.gz --name rake")]
pub struct Args {
    /// A .ssd, .d64 or .d81 image, which is changed in place
    image: PathBuf,
    /// Pattern files in any format; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The pattern's name on the disc [default: made from the file's name]
    #[arg(long)]
    name: Option<String>,
    /// Replace a file of the same name on the disc
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    source: SourceOption,
}

pub fn run(args: Args) -> Result<()> {
    ensure!(
        args.name.is_none() || args.files.len() == 1,
        "--name names one pattern: add the files one at a time"
    );
    let mut disc = super::load(&args.image)?;
    let (image, machine) = (shown(&args.image), Platform::of(disc.format()));
    let manifest = Manifest::read(&args.source.source())?;

    let mut added: Vec<(String, PatternName)> = Vec::new();
    for path in &args.files {
        let input = PatternInput::load_for(path, &manifest, &[machine])?;
        let name = match &args.name {
            Some(name) => PatternName::new(name, machine)?,
            None => input.name_on(machine),
        };
        let (path, on_disc) = (shown(path), name.on_disc());
        let failure = format!("cannot add {path} to {image}");
        if let Some((other, _)) = added.iter().find(|(_, taken)| *taken == name) {
            bail!("{failure}: {other} would also be called {on_disc}; add one of them with --name");
        }
        if !args.force && disc.find(&on_disc).is_ok() {
            bail!(
                "{failure}: there is already a file {on_disc} on the disc; \
                 --force replaces it, and --name chooses another name"
            );
        }
        input.store(&mut disc, &name, args.force).context(failure)?;
        added.push((path, name));
    }

    write_file(&args.image, disc.bytes())?;
    for (path, name) in added {
        console::print(format!("Added {path} as {}\n", name.on_disc()))?;
    }
    Ok(())
}
