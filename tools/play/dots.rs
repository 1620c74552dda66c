//! Drawing cells with characters: half blocks if there is room, and otherwise braille.
//!
//! A character is about twice as tall as it is wide, so both give square cells.

use super::canvas::{Glyph, Line, Rgb, Size};

/// The bit of a braille character for each dot, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BRAILLE_BLANK: u32 = 0x2800;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub cells: Vec<Rgb>,
    /// The colour of a dead cell.
    pub paper: Rgb,
}

impl Picture {
    /// As large as will fit in `room`.
    pub fn draw(&self, room: Size) -> Vec<Line> {
        if self.cells.is_empty() || room.columns == 0 || room.rows == 0 {
            return Vec::new();
        }
        match (room.columns / self.width).min(2 * room.rows / self.height) {
            0 => self.shrunk(2 * room.columns, 4 * room.rows).braille(),
            zoom => self.half_blocks(zoom),
        }
    }

    /// The least room in which every cell has a dot of its own.
    pub fn full_size(&self) -> Size {
        Size {
            columns: self.width.div_ceil(2),
            rows: self.height.div_ceil(4),
        }
    }

    /// The colour of a live cell.
    fn live(&self, x: usize, y: usize) -> Option<Rgb> {
        let inside = x < self.width && y < self.height;
        let colour = inside.then(|| self.cells[y * self.width + x]);
        colour.filter(|&colour| colour != self.paper)
    }

    /// No larger than `width` by `height`. A dot is lit if any of the cells that share it is alive.
    fn shrunk(&self, width: usize, height: usize) -> Picture {
        let width = width.min(self.width * height / self.height);
        let width = width.clamp(1, self.width);
        let height = (self.height * width).div_ceil(self.width).min(height);
        let mut cells = vec![self.paper; width * height];
        for y in 0..self.height {
            for x in 0..self.width {
                if let Some(colour) = self.live(x, y) {
                    cells[y * height / self.height * width + x * width / self.width] = colour;
                }
            }
        }
        Picture {
            width,
            height,
            cells,
            paper: self.paper,
        }
    }

    fn half_blocks(&self, zoom: usize) -> Vec<Line> {
        let glyph = |column: usize, row: usize| {
            let half = |line: usize| self.live(column / zoom, line / zoom);
            match (half(2 * row), half(2 * row + 1)) {
                (None, None) => Glyph::new(' ', self.paper, self.paper),
                (None, Some(lower)) => Glyph::new('▄', lower, self.paper),
                (Some(upper), Some(lower)) if upper == lower => Glyph::new('█', upper, lower),
                (Some(upper), lower) => Glyph::new('▀', upper, lower.unwrap_or(self.paper)),
            }
        };
        fill(self.width * zoom, (self.height * zoom).div_ceil(2), glyph)
    }

    /// A character has one ink, which is the commonest among its dots.
    fn braille(&self) -> Vec<Line> {
        let glyph = |column: usize, row: usize| {
            let (mut bits, mut inks) = (0, Vec::new());
            for (x, y) in (0..8).map(|dot| (dot % 2, dot / 2)) {
                if let Some(ink) = self.live(2 * column + x, 4 * row + y) {
                    bits |= BRAILLE_BITS[y][x];
                    inks.push(ink);
                }
            }
            let votes = |ink: &&Rgb| inks.iter().filter(|other| other == ink).count();
            let ink = inks.iter().max_by_key(votes);
            match ink.zip(char::from_u32(BRAILLE_BLANK + bits)) {
                Some((&ink, character)) => Glyph::new(character, ink, self.paper),
                None => Glyph::new(' ', self.paper, self.paper),
            }
        };
        let Size { columns, rows } = self.full_size();
        fill(columns, rows, glyph)
    }
}

fn fill(columns: usize, rows: usize, glyph: impl Fn(usize, usize) -> Glyph) -> Vec<Line> {
    let line = |row| (0..columns).map(|column| glyph(column, row)).collect();
    (0..rows).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const INK: Rgb = [255; 3];
    const GLIDER: [(usize, usize); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

    fn draw(size: (usize, usize), live: &[(usize, usize)], room: (usize, usize)) -> Vec<String> {
        let ((width, height), (columns, rows), paper) = (size, room, [0; 3]);
        let mut cells = vec![paper; width * height];
        live.iter().for_each(|(x, y)| cells[y * width + x] = INK);
        let picture = Picture {
            width,
            height,
            cells,
            paper,
        };
        let text = |line: &Line| line.iter().map(|glyph| glyph.character).collect();
        let lines = picture.draw(Size { columns, rows });
        lines.iter().map(text).collect()
    }

    #[test]
    fn a_glider_is_as_large_as_there_is_room_for() {
        let large = ["  ██    ", "    ██  ", "██████  ", "        "];
        assert_eq!(draw((4, 4), &GLIDER, (9, 5)), large);
        assert_eq!(draw((4, 4), &GLIDER, (7, 5)), [" ▀▄ ", "▀▀▀ "]);
        assert_eq!(draw((4, 4), &GLIDER, (7, 1)), ["⠬⠆"]);
    }

    #[test]
    fn a_lone_cell_shows_wherever_it_is_and_however_small_the_window() {
        for room in [(1, 1), (1, 50), (50, 1), (7, 3), (20, 7), (41, 13)] {
            for place in 0..40 * 25 {
                let lines = draw((40, 25), &[(place % 40, place / 40)], room);
                assert!(lines.len() <= room.1 && lines[0].chars().count() <= room.0);
                assert_eq!(lines.concat().replace(' ', "").chars().count(), 1);
            }
        }
    }
}
