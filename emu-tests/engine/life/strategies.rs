//! The dense strategy, and moving between it and the sparse one.

use super::*;

const DENSE_RUN: usize = 16;

/// Runs some generations, and spells the strategy of each as `D` or `s`.
fn strategies(engine: &mut Engine, generations: usize) -> String {
    let letter = |_| match engine.step_watching(["strategy_dense", "strategy_sparse"]) {
        [1, 0] => 'D',
        [0, 1] => 's',
        visits => panic!("a step should use one strategy once, not {visits:?}"),
    };
    (0..generations).map(letter).collect()
}

/// Puts a picture in each of the first so many tiles.
fn tiled(shape: Shape, picture: &str, tiles: usize) -> Grid {
    let mut world = shape.empty();
    for tile in 0..tiles {
        let (column, band) = (tile % shape.columns(), tile / shape.columns());
        draw(&mut world, picture, column * 8 + 2, band * 8 + 2);
    }
    world
}

#[test]
fn a_soup_stays_dense_but_for_one_look_after_each_run() {
    for shape in SHAPES {
        let mut engine = Engine::start(shape, shape.soup(2));
        let expected = "D".repeat(DENSE_RUN) + "sDD";
        assert_eq!(strategies(&mut engine, expected.len()), expected);
    }
}

#[test]
fn a_dense_soup_takes_under_14_cycles_a_cell_or_18_in_studio() {
    for shape in BUILDS {
        let cycles = Engine::start(shape, shape.soup(3)).run(10) as usize;
        let limit = if shape.kernel == Kernel::Life { 14 } else { 18 };
        let cells = 10 * shape.world.cells();
        assert!(cycles < limit * cells, "{shape:?} took {cycles}");
    }
}

#[test]
fn a_world_is_dense_from_eleven_sixteenths_of_its_tiles() {
    for shape in SHAPES {
        let crowded = shape.columns() * shape.bands() * 11 / 16;
        let mut engine = Engine::start(shape, tiled(shape, BLOCK, crowded));
        assert_eq!(strategies(&mut engine, 1), "D");
        engine.load(tiled(shape, BLOCK, crowded - 1));
        assert_eq!(strategies(&mut engine, 3), "sss");
    }
}

#[test]
fn a_cell_in_any_row_makes_its_tile_occupied() {
    let shape = BBC_STUDIO.resized(8, 6, Edges::Wrap);
    for row in 0..8 {
        let world = shape.alive_where(|x, y| x % 8 == row && y % 8 == row);
        assert_eq!(strategies(&mut Engine::start(shape, world), 1), "D");
    }
}

#[test]
fn a_crowded_world_that_is_quiet_goes_to_sleep() {
    for shape in [BBC, C64_STUDIO.resized(8, 20, Edges::Dead)] {
        let mut engine = Engine::start(shape, tiled(shape, BLINKER, shape.columns() * 20));
        assert_eq!(strategies(&mut engine, 17), "D".repeat(DENSE_RUN) + "s");
        engine.step();
        assert!(engine.run(2) < 2 * 700);
    }
}

#[test]
fn a_spreading_soup_turns_dense() {
    for shape in SHAPES {
        let soup = shape.soup(4);
        let stripes = shape.alive_where(|x, y| x / 8 % 2 == 0 && soup.get(x, y).is_alive());
        let mut engine = Engine::start(shape, stripes);
        assert_eq!(strategies(&mut engine, 3), "sDD");
    }
}

#[test]
fn a_thinning_soup_turns_sparse() {
    let shape = BBC_STUDIO.resized(10, 8, Edges::Wrap);
    let history = strategies(&mut Engine::start(shape, shape.soup(5)), 500);
    assert!(history.starts_with('D') && history.ends_with("sss"));
}

#[test]
fn the_world_can_change_size_and_edges() {
    let mut engine = Engine::start(C64_STUDIO, C64_STUDIO.soup(6));
    for (columns, bands, edges) in [
        (9, 25, Edges::Dead),
        (32, 7, Edges::Wrap),
        (39, 24, Edges::Dead),
        (40, 25, Edges::Wrap),
    ] {
        let shape = C64_STUDIO.resized(columns, bands, edges);
        engine.restart(shape, shape.empty());
        for world in [shape.soup(7), corner_soup(shape, 8)] {
            engine.load(world);
            engine.run(3);
        }
    }
}
