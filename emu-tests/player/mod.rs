//! A person at the keyboard of one of the shipped programs.
//!
//! Whatever a test does, a fault stops it, and every generation that passes is checked against the
//! reference.

mod ears;
mod eyes;
mod referee;

pub use ears::Voice;
pub use eyes::{Colour, View, crop, sketch};

use crate::build::Platform;
use crate::life::{Cell, Grid};
use crate::machine::{Fault, Key, Machine, Model};
use crate::verify::{Session, Target};
use referee::Referee;
pub use referee::compare;

pub const LIFE_PROGRAMS: [&str; 4] = ["slife", "clife", "fastlife", "studio"];

/// A program that takes longer than this to ask for a key has hung.
const PATIENCE_SECONDS: f64 = 30.0;
/// How often a wait looks to see whether the program is idle, in cycles.
const GLANCE: u64 = 2000;

#[derive(Clone)]
pub struct Player {
    pub session: Session,
    pub program: &'static str,
    pub platform: Platform,
    pub model: Model,
    referee: Referee,
}

/// Each of `programs` on each machine. They start one at a time, so the last line of a failed
/// test's output says which it was.
pub fn each(programs: &[&'static str]) -> impl Iterator<Item = Player> {
    let models = |&program| [Model::Bbc, Model::C64Pal].map(|model| (program, model));
    let pairings = programs.iter().flat_map(models);
    pairings.map(|(program, model)| Player::start(program, model))
}

impl Player {
    /// Starts a program by its name, and waits until it asks for a key.
    pub fn start(program: &'static str, model: Model) -> Player {
        println!("{program} on {model:?}");
        let platform = match model {
            Model::Bbc => Platform::Bbc,
            Model::C64Pal | Model::C64Ntsc => Platform::C64,
        };
        let mut target = Target::shipped(program, platform);
        target.model = model;
        let session = target.start().unwrap();
        let mut player = Player {
            referee: Referee::new(&session),
            session,
            program,
            platform,
            model,
        };
        player.settle();
        player
    }

    pub fn machine(&mut self) -> &mut Machine {
        &mut self.session.machine
    }

    pub fn address(&self, label: &str) -> u16 {
        self.session.address(label).unwrap()
    }

    /// The byte at one of the program's labels.
    pub fn peek(&self, label: &str) -> usize {
        self.session.machine.peek(self.address(label)).into()
    }

    /// How many generations the program has computed since it started.
    pub fn generations(&self) -> usize {
        self.referee.generations
    }

    /// The time since the machine was switched on.
    pub fn seconds(&self) -> f64 {
        self.session.machine.cycles() as f64 / self.model.cycles_per_second() as f64
    }

    /// Taps a key, and waits until the program asks for another.
    pub fn press(&mut self, key: impl Into<Key>) {
        let key = key.into();
        assert!(self.machine().has_key(key), "there is no {key:?}");
        self.machine().tap(key);
        self.settle();
    }

    /// Presses the key for each character. A new line is RETURN.
    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|character| self.press(character));
    }

    /// Keeps a key down for a time.
    pub fn hold(&mut self, key: impl Into<Key>, seconds: f64) {
        let key = key.into();
        self.machine().hold(key);
        self.wait(seconds);
        self.machine().release(key);
        self.wait(0.05);
    }

    /// Lets time pass, and then waits until the program asks for a key.
    pub fn wait(&mut self, seconds: f64) {
        self.run(self.cycles_in(seconds), None);
        self.run_to("key_poll");
    }

    /// Waits for `count` more generations to reach the screen.
    pub fn watch(&mut self, count: usize) {
        (0..count).for_each(|_| self.run_to("generation_done"));
    }

    /// Waits until every tapped key has been dealt with, or the program has ended.
    pub fn settle(&mut self) {
        let deadline = self.seconds() + PATIENCE_SECONDS;
        let program = self.machine().last_run().map(str::to_owned);
        while !self.machine().is_idle() {
            assert!(self.seconds() < deadline, "hung:\n{}", self.screen());
            self.run(GLANCE, None);
        }
        if !self.machine().in_basic() && self.machine().last_run() == program.as_deref() {
            self.run_to("key_poll");
        }
    }

    /// Runs until the program next reaches a label.
    #[track_caller]
    pub fn run_to(&mut self, label: &str) {
        let reached = self.run(self.cycles_in(PATIENCE_SECONDS), Some(self.address(label)));
        assert!(reached, "{label} was never reached:\n{}", self.screen());
    }

    /// Runs for `cycles`, or until `goal`, and says whether that was reached.
    pub fn run(&mut self, cycles: u64, goal: Option<u16>) -> bool {
        let end = self.machine().cycles() + cycles;
        loop {
            let mut stops = self.referee.stops(&self.session.machine);
            stops.extend(goal);
            let left = end.saturating_sub(self.machine().cycles());
            let outcome = self.machine().run_watching(&stops, left);
            let Some(address) = self.checked(outcome) else {
                return false;
            };
            self.judge(address);
            if goal == Some(address) {
                return true;
            }
        }
    }

    /// Unwraps the outcome of driving the machine directly.
    #[track_caller]
    pub fn checked<T>(&self, outcome: Result<T, Fault>) -> T {
        outcome.unwrap_or_else(|fault| panic!("{}", self.session.explain(fault)))
    }

    fn cycles_in(&self, seconds: f64) -> u64 {
        (seconds * self.model.cycles_per_second() as f64) as u64
    }

    /// The world's width and height.
    pub fn size(&self) -> (usize, usize) {
        let world = self.session.settings();
        (world.width, world.height)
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
                while gaps(self)[axis].abs() > NEAR {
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
        let is_typed = matches!(self.program, "slife" | "clife");
        let mut world = Grid::new(width, height);
        for (y, row) in rows.iter().enumerate() {
            for (x, letter) in row.char_indices().filter(|&(_, letter)| letter != ' ') {
                let is_x = letter == 'X' && self.program == "clife";
                world.set(left + x, top + y, if is_x { Cell::X } else { Cell::O });
                if !is_typed {
                    self.move_to(left + x, top + y);
                    self.press('*');
                }
            }
        }
        if is_typed {
            self.type_text(&(rows.join("\n") + "\n\n"));
        }
        world
    }

    /// Fills the world at random, from the program's first screen.
    pub fn fill_at_random(&mut self) {
        match self.program {
            "slife" | "clife" => self.press(Key::Copy),
            _ => self.press('R'),
        }
    }

    /// Starts a colony that is standing still.
    pub fn go(&mut self) {
        match self.program {
            "slife" | "clife" => self.press(' '),
            _ => self.press(Key::Return),
        }
    }

    /// Moves the mark to a name in the open list of patterns, and takes it.
    pub fn pick(&mut self, name: &str) {
        let marked = |player: &Player| {
            let page = player.screen();
            let (_, after) = page.split_once('>').expect("no name is marked");
            String::from_iter(after.chars().take_while(|&c| c != '\n').take(16))
        };
        while marked(self).trim() != name {
            let passed = marked(self);
            self.press(Key::Down);
            assert_ne!(marked(self), passed, "{name} is not in the list");
        }
        self.press(Key::Return);
    }

    #[track_caller]
    pub fn expect_world(&self, expected: &Grid) {
        referee::compare("the world", &self.world(), expected);
    }

    /// Checks that the magnified view shows its part of `expected`, once the cursor is off.
    #[track_caller]
    pub fn expect_magnified(&self, expected: &Grid) {
        let seen = self.without_marks().magnified_cells();
        referee::compare("the magnified view", &seen, &self.in_window(expected));
    }
}
