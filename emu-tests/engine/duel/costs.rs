//! What generations and counts cost.

use super::*;
use crate::life::Cell;

#[test]
fn soups_match_the_reference_and_are_cheap_to_count_from_dense_to_quiet() {
    for (shape, fifth_of_a_second) in [(BBC, 400_000), (C64, 200_000)] {
        let mut duel = Engine::start(shape, shape.soup(1));
        while duel.generation < 400 {
            let mut cycles = 0;
            while cycles < fifth_of_a_second {
                cycles += duel.show_next();
            }
            let count = duel.count();
            assert!(
                count * 8 < cycles,
                "{count} on {cycles} in {}",
                duel.place()
            );
        }
    }
}

#[test]
fn a_dense_soup_takes_under_36_cycles_a_cell() {
    for shape in SHAPES {
        let mut duel = Engine::start(shape, shape.soup(3));
        let (generation, count) = (duel.play(10), duel.count());
        assert!(generation < 36 * shape.world.cells() as u64, "{generation}");
        assert!(count < generation * 11 / 100, "{count} on {generation}");
    }
}

#[test]
fn cost_follows_activity() {
    for shape in SHAPES {
        for (name, world, limit) in [
            ("glider", shape.with(GLIDER, 5, 9), 9_500),
            ("blocks", scattered(shape, "XO/OO"), 4_000),
            ("blinkers", scattered(shape, "XXX"), 6_000),
        ] {
            let mut duel = Engine::start(shape, world);
            duel.play(2);
            let (generation, count) = (duel.play(64), duel.count());
            assert!(generation < limit, "{name} took {generation}");
            assert!(count < 14_000, "{name} took {count} to count");
        }
    }
}

#[test]
fn a_full_world_is_counted_and_dies() {
    for shape in SHAPES {
        let full = Grid::from_fn(shape.width(), shape.height(), |_, _| Cell::X);
        let mut duel = Engine::start(shape, full);
        duel.play(10);
        assert!(duel.play(2) < 4_000);
    }
}
