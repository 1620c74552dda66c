//! Loading and saving patterns on the machines, by the keys that a player presses.

mod loading;
mod picking;
mod saving;

use std::sync::LazyLock;

use crate::build::{Build, Platform, Source, saved_pattern};
use crate::disc::{Disc, File};
use crate::life::Grid;
use crate::machine::{Drive, Key};
use crate::pattern::{self, Pattern, saved};
use crate::verify::{Session, Target};

const GLIDER: &str = "bo$2bo$3o!";
/// The rows of the text page on which messages appear.
const MESSAGE_ROWS: [usize; 2] = [20, 21];

/// A disc that holds one program and the zoo, and whatever else a test puts there.
struct Shelf {
    build: &'static Build,
    program: &'static str,
    machine: Platform,
    disc: Disc,
}

impl Shelf {
    fn new(program: &'static str, machine: Platform) -> Shelf {
        fn build(program: &str) -> Build {
            Build::new(&Source::Embedded, |row| row.name == program).unwrap()
        }
        static FASTLIFE: LazyLock<Build> = LazyLock::new(|| build("fastlife"));
        static CLIFE: LazyLock<Build> = LazyLock::new(|| build("clife"));
        static STUDIO: LazyLock<Build> = LazyLock::new(|| build("studio"));
        let build: &Build = match program {
            "fastlife" => &FASTLIFE,
            "clife" => &CLIFE,
            _ => &STUDIO,
        };
        Shelf {
            build,
            program,
            machine,
            disc: build.disc(machine.formats()[0]).unwrap(),
        }
    }

    fn on_both(program: &'static str) -> [Shelf; 2] {
        Platform::ALL.map(|machine| Shelf::new(program, machine))
    }

    /// The width and height of the program's world.
    fn world(&self) -> (usize, usize) {
        let program = self.build.program(self.program, self.machine).unwrap();
        let world = program.row.world.unwrap();
        (world.width, world.height)
    }

    /// Where the program should put `pattern`.
    fn placed(&self, pattern: &Pattern) -> Grid {
        let (width, height) = self.world();
        pattern.place(width, height).unwrap()
    }

    fn put_bytes(&mut self, name: &str, bytes: &[u8]) {
        let load_address: &[u8] = match self.machine {
            Platform::Bbc => &[],
            Platform::C64 => &[0, 0],
        };
        let file = File::new([load_address, bytes].concat());
        self.disc.replace(name, &file).unwrap();
    }

    fn put(&mut self, name: &str, pattern: &Pattern) {
        self.put_bytes(name, &saved::encode(pattern).unwrap());
    }

    /// Alters the image itself. `edit` gets the bytes, and the offset of a file's name in the catalogue.
    fn edit_entry(&mut self, name: &str, edit: impl FnOnce(&mut [u8], usize)) {
        let listed = match self.machine {
            Platform::Bbc => format!("{:7}P", &name["P.".len()..]).into_bytes(),
            Platform::C64 => [name.as_bytes(), &[0xA0]].concat(),
        };
        let mut image = self.disc.bytes().to_vec();
        let at = image.windows(listed.len()).position(|it| it == listed);
        edit(&mut image, at.unwrap());
        self.disc = Disc::open(image).unwrap();
    }

    fn target(&self) -> Target {
        Target::on_disc(self.build, self.program, self.disc.clone()).unwrap()
    }

    /// Starts the program, and gets it to where L loads and S saves.
    fn start(&self) -> Player {
        let mut player = Player {
            session: self.target().start().unwrap(),
            machine: self.machine,
        };
        if self.program == "clife" {
            player.type_text("OX\n\n");
        }
        player
    }
}

#[derive(Clone)]
struct Player {
    session: Session,
    machine: Platform,
}

impl Player {
    fn press(&mut self, key: impl Into<Key>) {
        self.session.press(key).unwrap();
    }

    fn type_text(&mut self, text: &str) {
        self.session.type_text(text).unwrap();
    }

    fn screen(&self) -> String {
        self.session.machine.text().to_string()
    }

    /// The name that the list's mark is on.
    fn chosen(&self) -> String {
        let screen = self.screen();
        let marked = screen.lines().find_map(|line| line.split_once('>'));
        let name: String = marked.unwrap().1.chars().take(16).collect();
        name.trim_end().to_owned()
    }

    fn message(&self) -> String {
        let text = self.session.machine.text();
        let rows = MESSAGE_ROWS.map(|row| text.line(row).trim().to_owned());
        rows.join(" ").trim_end().to_owned()
    }

    /// Picks one of the user's own patterns from the list.
    fn load(&mut self, name: &str) {
        self.press('L');
        self.press(Key::Tab);
        let mut passed = String::new();
        while self.chosen() != name {
            assert_ne!(self.chosen(), passed, "{name} is not in the list");
            passed = self.chosen();
            self.press(Key::Down);
        }
        self.press(Key::Return);
    }

    fn colony(&self) -> Grid {
        let grid = self.session.whole_grid().unwrap();
        grid.unwrap_or_else(|| panic!("the colony is not showing:\n{}", self.screen()))
    }

    #[track_caller]
    fn expect_colony(&self, expected: &Grid) {
        let colony = self.colony();
        let mut cells = expected.live_cells().chain(colony.live_cells());
        let wrong = cells.find(|&(x, y, _)| colony.get(x, y) != expected.get(x, y));
        assert_eq!(wrong, None, "a cell is wrong on the {}", self.machine);
    }

    /// Does something that should fail, dismisses the message, and checks that the colony is as it was.
    #[track_caller]
    fn refused(&mut self, attempt: impl FnOnce(&mut Player)) -> String {
        let before = self.colony();
        assert!(before.population() > 0, "there is no colony to lose");
        attempt(self);
        let message = self.message();
        self.press(Key::Escape);
        self.expect_colony(&before);
        message
    }

    fn disc(&self) -> &Disc {
        self.session.machine.disc().unwrap()
    }

    fn set_drive(&mut self, drive: Drive) {
        self.session.machine.set_drive(drive);
    }

    /// A pattern on the disc, as `disc extract` reads it.
    fn saved(&self, name: &str) -> Pattern {
        let file = self.disc().read(name).unwrap();
        saved_pattern(&file, self.machine).unwrap().unwrap()
    }
}

fn rle(text: &str) -> Pattern {
    pattern::read(text.as_bytes()).unwrap()
}
