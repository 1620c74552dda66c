//! Keeping an image file the same as the disc in the machine's drive.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::disc::Disc;
use crate::files::write_atomically;
use crate::machine::Machine;

pub struct Saves {
    path: Option<PathBuf>,
    /// The disc as the file has it, or as it began if there is no file.
    stored: Disc,
    /// The disc as the machine has it, if that is different.
    unstored: Option<Disc>,
    failure: Option<io::Error>,
}

impl Saves {
    /// For a disc that was read from `path`, or that is only in memory.
    pub fn new(disc: Disc, path: Option<&Path>) -> Saves {
        Saves {
            path: path.map(Path::to_owned),
            stored: disc,
            unstored: None,
            failure: None,
        }
    }

    /// Writes the file, if the machine has changed its disc.
    pub(super) fn keep(&mut self, machine: &Machine) {
        let known = self.unstored.as_ref().unwrap_or(&self.stored);
        let Some(disc) = machine.disc().filter(|&disc| disc != known) else {
            return;
        };
        let written = self.path.as_ref().map(|path| self.write(path, disc));
        match written {
            Some(Ok(())) => (self.stored, self.unstored) = (disc.clone(), None),
            _ => self.unstored = Some(disc.clone()),
        }
        self.failure = written.and_then(Result::err);
    }

    fn write(&self, path: &Path, disc: &Disc) -> io::Result<()> {
        if Disc::load(path)? != self.stored {
            return Err(io::Error::other("something else has changed it"));
        }
        write_atomically(path, disc.bytes())
    }

    /// A warning for the help line. Saving is done on a page of text.
    pub(super) fn notice(&self, on_page: bool) -> Option<&'static str> {
        match (&self.path, &self.failure) {
            (None, _) if on_page => Some("Saves are not kept: no --disc"),
            (_, Some(_)) => Some("NOT SAVED: quit for a copy"),
            _ => None,
        }
    }

    /// Whether the machine has written something that is in no file.
    pub fn has_unstored(&self) -> bool {
        self.unstored.is_some()
    }

    /// If the image could not be written, puts the disc in a new temporary file instead, and
    /// returns the cause and that file's path.
    pub fn rescue(self) -> io::Result<Option<(io::Error, PathBuf)>> {
        let Some((failure, disc)) = self.failure.zip(self.unstored) else {
            return Ok(None);
        };
        let suffix = format!(".{}", disc.format().extension());
        let mut file = (tempfile::Builder::new().prefix("life6502-").suffix(&suffix)).tempfile()?;
        file.write_all(disc.bytes())?;
        Ok(Some((failure, file.keep()?.1)))
    }
}
