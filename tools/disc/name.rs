//! Names as a disc stores them.

use std::fmt;

/// A file name or title without its padding: ASCII on a DFS disc, PETSCII on a Commodore one.
///
/// It is shown with `?` for each byte outside printable ASCII, so it is safe on a terminal.
#[derive(Clone, PartialEq, Eq)]
pub struct DiscName(Vec<u8>);

impl DiscName {
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for DiscName {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl From<&[u8]> for DiscName {
    fn from(bytes: &[u8]) -> DiscName {
        DiscName(bytes.to_vec())
    }
}

impl fmt::Display for DiscName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = |&byte: &u8| match byte {
            b' '..=b'~' => char::from(byte),
            // Shifted PETSCII letters, which tools make from upper-case ASCII.
            0xC1..=0xDA => char::from(byte & 0x7F),
            _ => '?',
        };
        f.pad(&self.0.iter().map(shown).collect::<String>())
    }
}

impl fmt::Debug for DiscName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{}\"", self.0.escape_ascii())
    }
}
