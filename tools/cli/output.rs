//! Writing the files that a command makes.

use crate::files::{path_in, printable, write_atomically};
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};

/// A path as it may be shown on a terminal.
pub fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

/// Writes or replaces the one file that an option names.
pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    if path == Path::new("-") {
        bail!("this output cannot go to standard output: name a file in place of -");
    }
    write_atomically(path, bytes.as_ref()).with_context(|| format!("cannot write {}", shown(path)))
}

/// A set of files to be written into a folder, gathered first so that a refusal writes none.
pub struct Output {
    folder: PathBuf,
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl Output {
    pub fn new(folder: &Path) -> Output {
        Output {
            folder: folder.to_owned(),
            files: Vec::new(),
        }
    }

    /// Adds a file, whose `name` has `/` between any parts, and returns the path that it will have.
    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> PathBuf {
        let path = path_in(&self.folder, name);
        self.files.push((path.clone(), bytes.into()));
        path
    }

    /// Writes the files in place of any that exist, following symbolic links as an editor would.
    pub fn write(self) -> Result<()> {
        for (path, _) in &self.files {
            if path.is_dir() {
                bail!("cannot write {}: it is a folder", shown(path));
            }
            if path.metadata().is_ok_and(|it| it.permissions().readonly()) {
                bail!("cannot write {}: the file is read-only", shown(path));
            }
            if let Some(file) = path.ancestors().skip(1).find(|above| above.is_file()) {
                bail!("cannot write into {}: it is not a folder", shown(file));
            }
        }
        for (path, bytes) in &self.files {
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))
                .and_then(|()| write_atomically(path, bytes))
                .with_context(|| format!("cannot write {}", shown(path)))?;
        }
        Ok(())
    }

    /// Writes the files if none exists or `force` is set. A symbolic link, which could lead out of
    /// the folder, is itself replaced.
    pub fn write_new(self, force: bool) -> Result<()> {
        let paths = self.files.iter().map(|(path, _)| path);
        for path in paths.filter(|path| path.symlink_metadata().is_ok()) {
            if !force {
                bail!("{} already exists; --force replaces it", shown(path));
            }
            if path.is_symlink() {
                fs::remove_file(path).with_context(|| format!("cannot replace {}", shown(path)))?;
            }
        }
        self.write()
    }
}
