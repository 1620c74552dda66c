//! What every command does with its output.

use crate::desk::{Desk, assert_has};
use std::process::{Command, Stdio};

/// The exit status when both of the command's streams go to a pipe that nobody reads.
fn status_unheard(desk: &Desk, arguments: &str) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Command::new(env!("CARGO_BIN_EXE_life6502"))
        .current_dir(desk.path(""))
        .args(arguments.split(' '))
        .stdin(Stdio::null())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .status()
        .unwrap()
        .code()
}

#[test]
fn a_reader_that_stops_listening_changes_no_exit_status() {
    let desk = Desk::new();
    desk.write("warned.rle", "x = 3, y = 1\n3o");
    for (arguments, status) in [
        ("build --source tiny --no-check --add warned.rle", 0),
        ("disc list out/life.ssd", 0),
        ("pattern info warned.rle", 0),
        ("completions bash", 0),
        ("pattern info missing.rle", 2),
    ] {
        assert_eq!(
            status_unheard(&desk, arguments),
            Some(status),
            "{arguments}"
        );
    }
}

#[test]
fn a_dash_is_not_taken_for_the_name_of_a_file() {
    let desk = Desk::new();
    assert_has(&desk.refusal("asm asm/allocate.inc --out -"), "name a file");
    assert!(!desk.path("-").exists());
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_written_to_and_not_replaced() {
    let desk = Desk::new();
    let pipe = desk.path("pipe.rle");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    let reader = std::thread::spawn(|| std::fs::read_to_string(pipe).unwrap());
    desk.run("pattern convert glider.rle pipe.rle");
    assert!(!desk.path("pipe.rle").is_file());
    assert_eq!(reader.join().unwrap(), crate::desk::GLIDER);
}
