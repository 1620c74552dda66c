//! `life6502 completions`: a script that completes commands and options in a shell.

use super::{Cli, Outcome, console};
use clap::CommandFactory;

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
    // Into memory first, as the generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "life6502", &mut script);
    console::print(script)?;
    Ok(Outcome::Done)
}
