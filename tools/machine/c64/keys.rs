//! The keyboard as the KERNAL presents it: the matrix, auto-repeat and the buffer.

use super::variables::{
    CURRENT_KEY, KEY_BUFFER, KEY_BUFFER_SIZE, KEY_COUNT, REPEAT_MODE, SHIFT_KEYS,
};
use crate::machine::Key;
use crate::machine::computer::Board;

pub const NO_KEY: u8 = 64;
const SHIFT_NUMBER: u8 = 15;

/// The matrix, alone and with SHIFT. A key's number is 8 x its bit of port A + its bit of port B.
const PLAIN: &str = "········3wa4zse·5rd6cftx7yg8bhuv9ij0mkon+pl-.:@,£*;··=^/1_·2 ·q·";
const SHIFTED: &str = "········#WA$ZSE·%RD&CFTX'YG(BHUV)IJ·MKON·PL·>[·<··]····?!··\"··Q·";

/// Scans before a held key repeats, and then between repeats. The KERNAL counts down 16 and then
/// 4, and one scan does for the last of the first count and the first of the second.
const REPEAT_DELAY: u8 = 19;
const REPEAT_PERIOD: u8 = 4;

/// A key's number, whether it needs SHIFT, and its PETSCII code.
pub fn look_up(key: Key) -> Option<(u8, bool, u8)> {
    Some(match key {
        Key::Char('·') => return None,
        Key::Char(character) => {
            let find = |keys: &str| keys.chars().position(|c| c == character);
            let code = match character {
                'a'..='z' => character as u8 - 0x20,
                'A'..='Z' => character as u8 + 0x80,
                '£' => 0x5C,
                _ => character as u8,
            };
            (
                find(PLAIN).or(find(SHIFTED))? as u8,
                find(PLAIN).is_none(),
                code,
            )
        }
        Key::Delete => (0, false, 0x14),
        Key::Return => (1, false, 0x0D),
        Key::Right => (2, false, 0x1D),
        Key::Left => (2, true, 0x9D),
        Key::Tab => (4, false, 0x85),
        Key::Copy => (5, false, 0x86),
        Key::Down => (7, false, 0x11),
        Key::Up => (7, true, 0x91),
        Key::Escape => (63, false, 0x03),
        Key::Shift => (SHIFT_NUMBER, false, 0),
    })
}

/// The numbers of the keys that are down.
pub fn numbers_down(board: &Board) -> impl Iterator<Item = u8> {
    board.keyboard.numbers_down(look_up)
}

/// What SHIFT makes of a key's code.
fn with_shift(number: u8, code: u8) -> u8 {
    let shifted = SHIFTED
        .chars()
        .nth(number.into())
        .and_then(|c| look_up(Key::Char(c)));
    match (shifted, code) {
        (Some((.., code)), _) => code,
        (None, 0x85 | 0x86) => code + 4,
        (None, b'+' | b'-') => code + 0xB0,
        (None, b'*') => 0xC0,
        (None, ..=b' ') => code | 0x80,
        (None, _) => code,
    }
}

#[derive(Clone, Default)]
pub struct Keys {
    /// Scans until the current key repeats.
    countdown: u8,
}

impl Keys {
    /// SCNKEY.
    pub fn scan(&mut self, board: &mut Board) {
        let key = board.keyboard.scan();
        let shift = numbers_down(board).any(|number| number == SHIFT_NUMBER);
        let (number, _, code) = key.and_then(look_up).unwrap_or((NO_KEY, false, 0));
        let memory = &mut board.memory;
        let is_new = number != memory.peek(CURRENT_KEY);
        memory.poke(CURRENT_KEY, number);
        memory.poke(SHIFT_KEYS, shift.into());
        let count = memory.peek(KEY_COUNT);
        let repeats = match memory.peek(REPEAT_MODE) {
            0x80.. => true,
            0x40.. => false,
            _ => matches!(code & 0x7F, 0x11 | 0x14 | 0x1D | b' '),
        };
        let is_typed = if is_new {
            self.countdown = REPEAT_DELAY;
            true
        } else if self.countdown > 1 {
            self.countdown -= 1;
            false
        } else {
            self.countdown = REPEAT_PERIOD;
            repeats && count == 0
        };
        if is_typed && number != NO_KEY && count < KEY_BUFFER_SIZE {
            let code = if shift {
                with_shift(number, code)
            } else {
                code
            };
            memory.poke(KEY_BUFFER + u16::from(count), code);
            memory.poke(KEY_COUNT, count + 1);
        }
    }
}

/// Takes the oldest key from the buffer.
pub fn take(board: &mut Board) -> Option<u8> {
    let memory = &mut board.memory;
    let count = memory.peek(KEY_COUNT).min(KEY_BUFFER_SIZE);
    let keys = memory.bytes()[KEY_BUFFER.into()..][..count.into()].to_vec();
    let Some((&oldest, rest)) = keys.split_first() else {
        board.keyboard.note_empty_poll();
        return None;
    };
    memory.poke_all(KEY_BUFFER, rest);
    memory.poke(KEY_COUNT, count - 1);
    Some(oldest)
}
