//! Where `asm/` and `disk/` are read from.

use super::Error;
use crate::assembler::{self, Assembly, Files};
use crate::files::{path_in, printable, read_at_most};
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// Far more than any source file, so that a wrong name cannot fill the memory.
const LARGEST_FILE: usize = 16 << 20;

/// The sources of the discs. Paths are relative, with `/` between their parts.
#[derive(Clone, Debug)]
pub enum Source {
    /// Those that were compiled into this executable.
    Embedded,
    /// A folder that holds `asm/` and `disk/`.
    Folder(PathBuf),
}

impl Source {
    /// The path and contents of each embedded file, in order of path.
    pub const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

    /// What goes before a path when it is shown to the user.
    fn folder(&self) -> &Path {
        match self {
            Source::Embedded => Path::new(""),
            Source::Folder(folder) => folder,
        }
    }

    /// Assembles `root`. Errors and warnings name the files as the user would find them.
    pub fn assemble(
        &self,
        root: &str,
        defines: &[(&str, i64)],
    ) -> Result<Assembly, assembler::Error> {
        let locate = |error: assembler::Error| error.in_folder(self.folder());
        let mut assembly = assembler::assemble(root, self, defines).map_err(locate)?;
        assembly.warnings = assembly.warnings.into_iter().map(locate).collect();
        Ok(assembly)
    }

    pub(super) fn bytes(&self, path: &str) -> Result<Vec<u8>, Error> {
        self.read(path).map_err(|fault| self.fault(path, fault))
    }

    /// A text file, in UTF-8 or whatever its byte order mark says.
    pub(super) fn text(&self, path: &str) -> Result<String, Error> {
        let bytes = self.bytes(path)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    pub fn toml<T: serde::de::DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        toml::from_str(&self.text(path)?).map_err(|fault| self.fault(path, fault))
    }

    /// An error that names the file as the user would find it.
    pub(super) fn fault(&self, path: &str, fault: impl Display) -> Error {
        let path = path_in(self.folder(), path);
        let lines: Vec<_> = fault.to_string().lines().map(printable).collect();
        Error::Source {
            path: printable(&path.to_string_lossy()),
            fault: lines.join("\n"),
        }
    }
}

impl Files for Source {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match self {
            Source::Embedded => {
                let file = Source::EMBEDDED.iter().find(|(name, _)| *name == path);
                file.map(|(_, bytes)| bytes.to_vec())
                    .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no such file"))
            }
            Source::Folder(folder) => read_at_most(&path_in(folder, path), LARGEST_FILE),
        }
    }
}
