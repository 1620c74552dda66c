//! The well-known patterns, put in by the keys. The referee checks every generation on the way.

use super::CLASSICS;
use crate::emu_tests::player::{Player, each};
use crate::emu_tests::worlds::{crop, evolved, rle, tight};
use crate::life::Grid;
use crate::life::facts::{ACORN, FACTS, GOSPER_GUN, R_PENTOMINO};
use crate::machine::Model;

/// Enters a pattern and starts it flat out, stopping just before its first generation.
fn set_off(fresh: &Player, cells: &Grid) -> Player {
    let mut player = fresh.clone();
    let text = cells.to_string().replace('.', " ");
    let world = player.enter(&text.lines().collect::<Vec<_>>());
    player.expect_world(&world);
    player.type_text("-9");
    let go = player.go_key();
    player.machine().tap(go);
    player.run_to("step_world");
    player
}

#[test]
fn each_small_pattern_settles_as_it_should() {
    for fresh in each(&CLASSICS) {
        for fact in FACTS {
            let mut player = set_off(&fresh, &fact.grid());
            player.watch(fact.settles_at);
            let settled = player.world();
            let (least, most) = fact.cells;
            assert!(
                (least..=most).contains(&settled.population()),
                "{}",
                fact.name
            );
            player.watch(fact.period);
            let moved = crop(&settled).map(|((x, y), cells)| {
                let (right, down) = fact.shift;
                (
                    (x.wrapping_add_signed(right), y.wrapping_add_signed(down)),
                    cells,
                )
            });
            assert_eq!(crop(&player.world()), moved, "{}", fact.name);
        }
    }
}

#[test]
fn the_gun_adds_five_cells_every_thirty_generations() {
    let gun = tight(&rle(GOSPER_GUN));
    for fresh in each(&CLASSICS) {
        let mut player = set_off(&fresh, &gun);
        for cells in [41, 46] {
            player.watch(30);
            assert_eq!(player.world().population(), cells);
        }
    }
}

/// The acorn's full history fits no screen.
#[test]
fn the_acorn_and_the_r_pentomino_begin_as_they_should() {
    for fresh in each(&CLASSICS) {
        for fact in [ACORN, R_PENTOMINO] {
            let mut player = set_off(&fresh, &fact.grid());
            let start = player.world();
            player.watch(60);
            player.expect_world(&evolved(&start, 60));
        }
    }
}

#[test]
fn the_r_pentomino_settles_at_116_cells_in_the_largest_world() {
    let fresh = Player::start("fastlife", Model::C64Pal);
    let mut player = set_off(&fresh, &R_PENTOMINO.grid());
    player.watch(R_PENTOMINO.settles_at);
    assert_eq!(player.world().population(), R_PENTOMINO.cells.0);
}
