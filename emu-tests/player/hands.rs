//! Moving the cursor and entering colonies, in each program's own way.

use super::{PATIENCE_SECONDS, Player};
use crate::life::{Cell, Grid};
use crate::machine::Key;

impl Player {
    /// Whether colonies are typed in rows, and not drawn with a cursor.
    pub fn is_typed(&self) -> bool {
        matches!(self.program, "slife" | "clife")
    }

    pub fn cursor(&self) -> (usize, usize) {
        let x = self.session.machine.peek_word(self.address("cursor_x"));
        (x.into(), self.peek("cursor_y"))
    }

    /// Taps the cursor keys, to move so many cells right and down.
    pub fn nudge(&mut self, right: isize, down: isize) {
        let across = if right < 0 { Key::Left } else { Key::Right };
        let along = if down < 0 { Key::Up } else { Key::Down };
        for (key, count) in [(across, right), (along, down)] {
            (0..count.abs()).for_each(|_| self.press(key));
        }
    }

    /// Moves the cursor to a cell without crossing an edge, holding the keys for a long way.
    pub fn move_to(&mut self, x: usize, y: usize) {
        const NEAR: isize = 7;
        let gaps = |player: &Player| {
            let at = player.cursor();
            [x as isize - at.0 as isize, y as isize - at.1 as isize]
        };
        for (axis, keys) in [(0, [Key::Left, Key::Right]), (1, [Key::Up, Key::Down])] {
            let gap = gaps(self)[axis];
            if gap.abs() > 3 * NEAR {
                let key = keys[usize::from(gap > 0)];
                self.machine().hold(key);
                let deadline = self.seconds() + PATIENCE_SECONDS;
                while gaps(self)[axis].abs() > NEAR {
                    assert!(self.seconds() < deadline, "the cursor never came near");
                    self.run_to("cursor_place");
                    self.run_to("cursor_wait");
                }
                self.machine().release(key);
                self.wait(0.05);
            }
        }
        let [right, down] = gaps(self);
        self.nudge(right, down);
        assert_eq!(self.cursor(), (x, y));
    }

    /// Enters rows of `O`, `X` and spaces in the program's own way, and leaves them standing
    /// still. Returns the world that should result.
    pub fn enter(&mut self, rows: &[&str]) -> Grid {
        let (width, height) = self.size();
        let columns = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let (left, top) = ((width - columns) / 2, (height - rows.len()) / 2);
        let mut world = Grid::new(width, height);
        for (y, row) in rows.iter().enumerate() {
            for (x, letter) in row.char_indices().filter(|&(_, letter)| letter != ' ') {
                let is_x = letter == 'X' && self.program == "clife";
                world.set(left + x, top + y, if is_x { Cell::X } else { Cell::O });
                if !self.is_typed() {
                    self.move_to(left + x, top + y);
                    self.press('*');
                }
            }
        }
        if self.is_typed() {
            self.type_text(&(rows.join("\n") + "\n\n"));
        }
        world
    }

    /// Fills the world at random, from the program's first screen.
    pub fn fill_at_random(&mut self) {
        self.press(if self.is_typed() {
            Key::Copy
        } else {
            'R'.into()
        });
    }

    /// The key that starts a colony which is standing still.
    pub fn go_key(&self) -> char {
        if self.is_typed() { ' ' } else { '\n' }
    }

    pub fn go(&mut self) {
        self.press(self.go_key());
    }
}
