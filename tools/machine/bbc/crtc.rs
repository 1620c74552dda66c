//! The 6845 CRT controller: where the picture is in memory, its size, and when it is scanned.
//!
//! A frame's length and its start address are fixed when it begins, so splitting the screen by
//! changing registers part way down is not modelled.

pub const LINE_CYCLES: u64 = 128;
const STANDARD_LINES: u32 = 312;

const LINE_TOTAL: usize = 0;
const COLUMNS: usize = 1;
const LINE_SYNC: usize = 2;
const ROW_TOTAL: usize = 4;
const EXTRA_LINES: usize = 5;
const ROWS: usize = 6;
pub const FRAME_SYNC: usize = 7;
pub const INTERLACE: usize = 8;
const ROW_LINES: usize = 9;
pub const CURSOR_SHAPE: usize = 10;
const START: usize = 12;
const CURSOR: usize = 14;

/// The bits that each register has.
const WIDTHS: [u8; 16] = [
    0xFF, 0xFF, 0xFF, 0xFF, 0x7F, 0x1F, 0x7F, 0x7F, 0xF3, 0x1F, 0x7F, 0x1F, 0x3F, 0xFF, 0x3F, 0xFF,
];

#[derive(Clone, Default)]
pub struct Crtc {
    pub registers: [u8; 16],
    pub selected: u8,
    /// The frame being scanned.
    pub scan: Scan,
}

#[derive(Clone, Copy, Default)]
pub struct Scan {
    pub number: u64,
    pub began: u64,
    pub ends: u64,
    pub vsync: u64,
    pub start: u16,
}

impl Crtc {
    pub fn set(&mut self, register: u8, value: u8) {
        let register = usize::from(register & 0x1F);
        if let Some(width) = WIDTHS.get(register) {
            self.registers[register] = value & width;
        }
    }

    pub fn set_cursor(&mut self, address: u16) {
        self.registers[CURSOR..].copy_from_slice(&address.to_be_bytes());
    }

    fn get(&self, register: usize) -> u32 {
        self.registers[register].into()
    }

    fn word(&self, register: usize) -> u16 {
        u16::from_be_bytes([self.registers[register], self.registers[register + 1]])
    }

    /// The first character's address, as the chip counts.
    pub fn start(&self) -> u16 {
        self.word(START)
    }

    pub fn columns(&self) -> usize {
        self.get(COLUMNS) as usize
    }

    pub fn rows(&self) -> usize {
        self.get(ROWS).min(self.get(ROW_TOTAL) + 1) as usize
    }

    /// Lines in a row, in one field.
    pub fn row_lines(&self) -> u32 {
        match self.get(INTERLACE) & 3 {
            3 => self.get(ROW_LINES) / 2 + 1,
            _ => self.get(ROW_LINES) + 1,
        }
    }

    fn lines(&self) -> u32 {
        (self.get(ROW_TOTAL) + 1) * self.row_lines() + self.get(EXTRA_LINES)
    }

    fn sync_line(&self) -> u32 {
        self.get(FRAME_SYNC) * self.row_lines()
    }

    pub fn is_blanked(&self) -> bool {
        self.get(INTERLACE) & 0x30 == 0x30
    }

    /// Characters from the line's sync to the picture, and lines from the frame's.
    pub fn margins(&self) -> (usize, usize) {
        let across = (self.get(LINE_TOTAL) + 1).saturating_sub(self.get(LINE_SYNC));
        (
            across as usize,
            self.lines().saturating_sub(self.sync_line()) as usize,
        )
    }

    /// The cursor's column and row, if it is on and in the picture.
    pub fn cursor(&self) -> Option<(usize, usize)> {
        let is_on = self.get(CURSOR_SHAPE) & 0x60 != 0x20 && self.get(INTERLACE) & 0xC0 != 0xC0;
        let offset = usize::from(self.word(CURSOR).wrapping_sub(self.start()));
        (is_on && offset < self.columns() * self.rows())
            .then(|| (offset % self.columns(), offset / self.columns()))
    }

    /// Whether a television could lock on to the picture, with characters of this many cycles.
    pub fn is_in_sync(&self, character_cycles: u32) -> bool {
        u64::from((self.get(LINE_TOTAL) + 1) * character_cycles) == LINE_CYCLES
            && self.lines().abs_diff(STANDARD_LINES) <= 2
            && self.sync_line() < self.lines()
    }

    /// The frame after `scan`. Timings that no television could follow are replaced by usual ones.
    pub fn after(&self, scan: Scan) -> Scan {
        let lines = self.lines().clamp(STANDARD_LINES - 2, STANDARD_LINES + 2);
        let half_line = u64::from(self.get(INTERLACE) & 1) * LINE_CYCLES / 2;
        Scan {
            number: scan.number + 1,
            began: scan.ends,
            ends: scan.ends + u64::from(lines) * LINE_CYCLES + half_line,
            vsync: scan.ends + u64::from(self.sync_line().min(lines - 1)) * LINE_CYCLES,
            start: self.start(),
        }
    }
}
