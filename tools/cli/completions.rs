//! `life6502 completions`: a script that completes commands and options in a shell.

use super::{Cli, Outcome, console};
use crate::build::{Manifest, Source};
use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory};
use std::collections::BTreeSet;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(life6502 completions bash)
  life6502 completions fish > ~/.config/fish/completions/life6502.fish
  life6502 completions powershell | Out-String | Invoke-Expression")]
pub struct Args {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let manifest = Manifest::read(&Source::Embedded)?;
    let names = manifest.rows().iter().filter(|row| row.world.is_some());
    let names: BTreeSet<_> = names.map(|row| &*row.name.clone().leak()).collect();
    // Only here are the names a closed list, since --source may add others.
    let offer_names = |arg: Arg| match arg.get_id().as_str() {
        "program" | "programs" => {
            arg.value_parser(PossibleValuesParser::new(names.iter().copied()))
        }
        _ => arg,
    };
    let mut command = Cli::command().mut_subcommands(|it| it.mut_args(offer_names));

    // Into memory first, as the generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "life6502", &mut script);
    console::print(script)?;
    Ok(Outcome::Done)
}
