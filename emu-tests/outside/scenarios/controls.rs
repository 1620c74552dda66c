//! What depends on the real keyboard scan, sound chips and joystick ports.

use super::super::emulator::Emulator;
use super::super::player::{Computer, Player};
use super::{R_PENTOMINO, picture};
use crate::emu_tests::worlds::draw;
use crate::life::Grid;
use crate::machine::{Joystick, Key};
use std::collections::BTreeSet;

const BLOCK: &str = "OO\nOO";

/// How many different pitches sound in the next two seconds.
fn listen(player: &mut Player<impl Emulator>) -> usize {
    let mut heard = BTreeSet::new();
    for _ in 0..50 {
        player.machine.wait(0.04);
        heard.extend(player.machine.pitches());
    }
    heard.len()
}

/// A Space that fluttered would let notes through while it was held, or leave the wrong speed.
fn space_changes_between_music_and_speed(computer: Computer<impl Emulator>, program: &str) {
    let mut player = computer.start(program);
    player.type_text(R_PENTOMINO);
    player.type_text("\n-");
    player.hold(' ', 0.1);
    assert!(listen(&mut player) >= 4);
    let paced = player.generation();
    assert!((15..=25).contains(&paced), "{paced} generations");

    player.machine.hold(Some(' '.into()));
    player.machine.wait(0.5);
    assert_eq!(listen(&mut player), 0);
    player.machine.hold(None);
    assert_eq!(listen(&mut player), 0);
    assert!(player.generation() > 4 * paced);

    player.hold(' ', 1.5);
    assert!(listen(&mut player) >= 4);
}
on!(slife_music = space_changes_between_music_and_speed("slife"): MODEL_B, NTSC);
on!(clife_music = space_changes_between_music_and_speed("clife"): MASTER, PAL);

/// Runs one generation of a world that holds a single block, and finds its top left cell.
fn find_block(player: &mut Player<impl Emulator>) -> (usize, usize) {
    player.type_text("-\n");
    player.run_to("generation_done");
    let (x, y, _) = player.machine.screen().cells.live_cells().next().unwrap();
    let world = player.world();
    let mut block = Grid::new(world.width, world.height);
    draw(&mut block, BLOCK, x, y);
    player.expect_world(&block);
    (x, y)
}

fn held_cursor_keys_repeat(computer: Computer<impl Emulator>) {
    let mut player = computer.start("fastlife");
    player.hold(Key::Left, 1.5);
    player.hold(Key::Down, 0.1);
    player.machine.wait(1.0);
    player.draw(&picture(BLOCK), '*');
    let (x, y) = find_block(&mut player);
    let world = player.world();
    let travelled = world.width / 2 - x;
    assert!((10..120).contains(&travelled), "{travelled} cells");
    assert_eq!(y, world.height / 2 + 1);
}
on!(held_cursor_keys_repeat: MODEL_B, MASTER, PAL);

fn joystick_draws(computer: Computer<impl Emulator>) {
    let mut player = computer.start("studio");
    // The corners of a block, by a route that needs all four directions.
    for way in "*RDL*R*U*".chars() {
        let pushed = Joystick {
            left: way == 'L',
            right: way == 'R',
            up: way == 'U',
            down: way == 'D',
            fire: way == '*',
        };
        for position in [pushed, Joystick::default()] {
            player.machine.joystick(position);
            player.machine.wait(0.2);
        }
    }
    let world = player.world();
    assert_eq!(find_block(&mut player), (world.width / 2, world.height / 2));
}
on!(joystick_draws: MODEL_B, MASTER, PAL);
