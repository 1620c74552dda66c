//! The help and the manual agree with the options that there are.

use super::Cli;
use clap::{Command, CommandFactory, Parser};

fn with_subcommands(command: &Command) -> Vec<&Command> {
    let below = command.get_subcommands().flat_map(with_subcommands);
    [command].into_iter().chain(below).collect()
}

/// The words from the line's last `life6502` to a shell's next mark, or to a remark after a gap.
fn words_of(example: &str) -> Vec<&str> {
    let (_, arguments) = example.rsplit_once("life6502 ").unwrap();
    let arguments = arguments.split(['|', '>', ')']).next().unwrap();
    let arguments = arguments.split("  ").next().unwrap();
    let pieces = arguments.split(['"', '\'']).enumerate();
    let words = pieces.flat_map(|(index, piece)| match index % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    ["life6502"].into_iter().chain(words).collect()
}

#[test]
fn every_command_has_examples_that_it_accepts() {
    for command in with_subcommands(&Cli::command()) {
        let help = command.get_after_help().unwrap().to_string();
        let (_, examples) = help.split_once("Examples:").unwrap();
        let examples = examples.lines().filter(|line| line.contains("life6502 "));
        assert_ne!(examples.clone().count(), 0, "{command}");
        for example in examples {
            if let Err(error) = Cli::try_parse_from(words_of(example)) {
                panic!("{example}\n{error}");
            }
        }
    }
}

#[test]
fn the_manual_names_every_option_in_its_commands_section() {
    let manual = include_str!("../../docs/command-line.md");
    let (shared, sections) = manual.split_once("\n## Installing").unwrap();
    let mut missing = Vec::new();
    for command in Cli::command().get_subcommands() {
        let name = command.get_name();
        let is_about = |section: &&str| section.lines().next().unwrap().contains(name);
        let section = sections.split("\n## ").find(is_about).unwrap_or_default();
        let text = [shared, section].concat();
        let words: Vec<_> = text
            .split(|c: char| c != '-' && !c.is_alphanumeric())
            .collect();
        for arg in with_subcommands(command)
            .iter()
            .flat_map(|it| it.get_arguments())
        {
            let option = arg.get_long().map(|long| format!("--{long}"));
            let absent = option.filter(|option| !words.contains(&option.as_str()));
            missing.extend(absent.map(|option| format!("{name} {option}")));
        }
    }
    assert!(missing.is_empty(), "docs/command-line.md lacks {missing:?}");
}
