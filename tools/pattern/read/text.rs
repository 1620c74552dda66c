//! From a file's bytes to numbered lines.

use super::ReadError;
use crate::files::excerpt;
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Files that people mistake for patterns, by their first bytes.
const OTHER_FILES: [(&[u8], &str); 6] = [
    (
        b"PK\x03\x04",
        "a zip archive: unzip it and choose a pattern inside",
    ),
    (b"\x89PNG", "a PNG image, not a pattern file"),
    (b"GIF8", "a GIF image, not a pattern file"),
    (b"\xff\xd8\xff", "a JPEG image, not a pattern file"),
    (b"%PDF", "a PDF document, not a pattern file"),
    (b"{\\rtf", "rich text: save it as plain text"),
];

/// The text of a file, with `\n` ending every line and ordinary spaces.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    if let Some((_, kind)) = OTHER_FILES
        .iter()
        .find(|(magic, _)| bytes.starts_with(magic))
    {
        return Err(ReadError::new(format!("this is {kind}")));
    }
    let encoding: &Encoding = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    };
    // A byte order mark overrides the encoding given.
    let (decoded, ..) = encoding.decode(bytes);
    // DOS ends a file with Ctrl-Z, and some transfers pad one with zeros.
    let decoded = decoded
        .split('\x1a')
        .next()
        .unwrap_or_default()
        .trim_end_matches('\0');
    if decoded.contains('\0') {
        return Err(ReadError::new(
            "this is not a pattern file: it holds binary data, or UTF-16 with no byte order mark",
        ));
    }

    let mut text = String::with_capacity(decoded.len());
    let mut returns = 0;
    for c in decoded.chars() {
        if c == '\r' {
            returns += 1;
            continue;
        }
        // Returns before a line feed belong to it: a file converted twice has two.
        if returns > 0 && c != '\n' {
            text.extend(std::iter::repeat_n('\n', returns));
        }
        returns = 0;
        match c {
            '\u{a0}' | '\u{202f}' => text.push(' '),
            '\u{feff}' | '\u{200b}' => {}
            _ => text.push(c),
        }
    }
    Ok(text)
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    /// The line with no white space at either end.
    pub text: &'a str,
    /// The white space before `text`.
    pub indent: &'a str,
}

/// The lines of `text`, less the fences that a forum or Markdown puts round a pattern.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let numbered = text.lines().zip(1..).map(|(whole, number)| {
        let text = whole.trim_start();
        Line {
            number,
            text: text.trim_end(),
            indent: &whole[..whole.len() - text.len()],
        }
    });
    numbered.filter(|line| !line.is_fence())
}

impl<'a> Line<'a> {
    pub fn is_blank(self) -> bool {
        self.text.is_empty()
    }

    pub fn is_comment(self) -> bool {
        self.text.starts_with(['#', '!'])
    }

    fn is_fence(self) -> bool {
        match self.text.as_bytes().first() {
            Some(b'`') => self.starts_with("```"),
            Some(b'[') => ["[code]", "[/code]"]
                .iter()
                .any(|tag| self.text.eq_ignore_ascii_case(tag)),
            _ => false,
        }
    }

    /// Whether the line starts with `prefix`, in either case.
    pub fn starts_with(self, prefix: &str) -> bool {
        strip_prefix(self.text, prefix).is_some()
    }

    /// A line such as `#P -1 2` as its word and the rest: `("P", "-1 2")`.
    pub fn directive(self) -> Option<(&'a str, &'a str)> {
        let text = self.text.strip_prefix('#')?;
        let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        Some((&text[..text.len() - rest.len()], rest.trim_start()))
    }

    pub fn error(self, cause: impl ToString) -> ReadError {
        ReadError {
            line: Some(self.number),
            cause: cause.to_string(),
        }
    }
}

/// `text` after `prefix`, which may be in either case.
pub fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The user's text as it appears in a message.
pub fn quote(text: impl ToString) -> String {
    format!("\"{}\"", excerpt(&text.to_string(), 40))
}
