//! The user's fingers: which keys are down, and which are still to be tapped.

use std::collections::VecDeque;

/// A tapped key is down for this many of the OS's scans, and then up for one.
const TAP_SCANS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The key that gives this character, with SHIFT if it needs it. On the C64 `a` is the A key
    /// alone and `A` is shifted; on the BBC Micro `a` is typed as if CAPS LOCK were off.
    Char(char),
    Return,
    Delete,
    /// RUN/STOP on the C64.
    Escape,
    Left,
    Right,
    Up,
    Down,
    /// F1 on the C64.
    Tab,
    /// F3 on the C64.
    Copy,
    Shift,
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        match character {
            '\r' | '\n' => Self::Return,
            '\x08' | '\x7F' => Self::Delete,
            '\x1B' => Self::Escape,
            '\t' => Self::Tab,
            _ => Self::Char(character),
        }
    }
}

/// A switched joystick: in the analogue port of a BBC Micro, or port 2 of a C64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Joystick {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub fire: bool,
}

#[derive(Clone, Default)]
pub struct Keyboard {
    held: Vec<Key>,
    taps: VecDeque<Key>,
    /// How many scans the first tap has had.
    tap_age: u8,
    /// How often the program has found the buffer empty since the last tap ended.
    pub empty_polls: u32,
}

impl Keyboard {
    pub fn tap(&mut self, key: Key) {
        self.taps.push_back(key);
        self.empty_polls = 0;
    }

    pub fn hold(&mut self, key: Key) {
        self.release(key);
        self.held.push(key);
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|&held| held != key);
    }

    /// The keys that are down, newest last.
    pub fn down(&self) -> impl Iterator<Item = Key> {
        let tapped = self.taps.front().filter(|_| self.tap_age > 0);
        self.held.iter().chain(tapped).copied()
    }

    /// The numbers in a computer's matrix of the keys that are down. `look_up` gives a key's
    /// number, whether it needs SHIFT, and its code.
    pub fn numbers_down(
        &self,
        look_up: fn(Key) -> Option<(u8, bool, u8)>,
    ) -> impl Iterator<Item = u8> {
        self.down()
            .filter_map(look_up)
            .flat_map(move |(number, shifted, _)| {
                let shift = look_up(Key::Shift).filter(|_| shifted);
                shift.map(|(number, ..)| number).into_iter().chain([number])
            })
    }

    /// Moves the taps on, and returns the newest key that is down, other than SHIFT.
    pub fn scan(&mut self) -> Option<Key> {
        if self.tap_age == TAP_SCANS {
            self.taps.pop_front();
            self.tap_age = 0;
        } else if !self.taps.is_empty() {
            self.tap_age += 1;
        }
        self.down().filter(|&key| key != Key::Shift).last()
    }

    /// The program has asked for a key, and there was none.
    pub fn note_empty_poll(&mut self) {
        if self.taps.is_empty() {
            self.empty_polls = self.empty_polls.saturating_add(1);
        }
    }
}
