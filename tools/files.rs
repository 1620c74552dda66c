//! A user's files: reading within a limit, writing without loss, and showing their text safely.

use std::io::{self, Read, Write};
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

/// Reads a file, giving up as soon as it proves longer than `limit` bytes.
pub fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path)?;
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let fault = format!("the file is larger than the limit of {limit} bytes");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, fault));
    }
    Ok(bytes)
}

/// Writes `bytes` to a temporary file beside `path`, then renames it into place.
///
/// A file that is replaced keeps its permissions, and a symbolic link keeps pointing at it.
/// A device or a pipe is written to, and never replaced.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|it| !it.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };
    // `make_in` rather than `tempfile_in`, whose files only their owner can read.
    let mut file =
        tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Text from a user's file, with anything that a terminal would obey replaced.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| match c {
            '\t' => ' ',
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
            _ if c.is_control() => char::REPLACEMENT_CHARACTER,
            _ => c,
        })
        .collect()
}

/// At most `length` characters of a user's text, made [`printable`].
pub fn excerpt(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// Where `name`, which has `/` between its parts, is in `folder`, spelt as this system spells it.
pub fn path_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('/', MAIN_SEPARATOR_STR))
}
