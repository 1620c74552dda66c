//! What the programs do when their keys are pressed, on both machines.

mod contest;
mod fastlife;
mod histories;
mod menu;
mod monkey;
mod pace;
mod studio;
mod typing;
mod views;
mod watching;

use super::player::Player;
use crate::life::{Edges, Grid, Rule, step};

const TYPED: [&str; 2] = ["slife", "clife"];
const CLASSICS: [&str; 3] = ["slife", "clife", "fastlife"];

const BLINKER: [&str; 1] = ["OOO"];
const GLIDER: [&str; 3] = [" O", "  O", "OOO"];

/// A world after some generations of Life on a torus.
fn evolved(world: &Grid, generations: usize) -> Grid {
    (0..generations).fold(world.clone(), |it, _| step(&it, Rule::LIFE, Edges::Wrap))
}

/// Waits, and says how many generations passed.
fn generations_in(player: &mut Player, seconds: f64) -> usize {
    let before = player.generations();
    player.wait(seconds);
    player.generations() - before
}

fn snapshot_name(what: &str, player: &Player) -> String {
    format!("{}_{}_{what}", player.program, player.platform.id())
}
