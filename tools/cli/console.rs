//! Results on standard output, and messages on standard error.

use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::MAIN_SEPARATOR;

/// Writes a result. A reader such as `head` may stop listening, and that changes no exit status.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout();
    match out.write_all(bytes.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Writes a line for the user. Unlike `eprintln!`, it does not panic if nobody is listening.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

/// A word of a command that the user may paste into this system's shell.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:+,=".contains(c) || c == MAIN_SEPARATOR;
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) {
        // A folder's last backslash would escape the closing quote.
        format!("\"{}\"", word.trim_end_matches('\\'))
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}
