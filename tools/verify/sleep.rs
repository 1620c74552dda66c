//! Holding a kernel to its promise that a tile sleeps while nothing near it changes.
//!
//! A kernel that breaks it still gets the right cells, and may be a hundred times slower. Which
//! tiles must sleep comes from the reference's generations alone.

use crate::life::{Grid, same_cells};

/// The side of a tile, in cells.
pub const TILE: usize = 8;

/// A tile's column and band.
pub type Tile = (usize, usize);

/// What a kernel declares with `SLEEP_REACH` and `SLEEP_GRACE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promise {
    /// A tile may be computed if it is within this many cells of one that differs from two
    /// generations before.
    pub reach: usize,
    /// How many steps may compute everything, once over half of the tiles have been awake.
    pub grace: u32,
}

/// A tile that should have slept, and the instruction that touched it in the back buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Woken {
    pub tile: Tile,
    pub by: u16,
}

/// Follows a world from its loading, to say what each step must leave alone.
pub struct Vigil {
    promise: Promise,
    /// Columns and bands of tiles.
    size: (usize, usize),
    /// The tiles that may be computed in the coming step, row by row.
    awake: Vec<bool>,
    grace_left: u32,
}

impl Vigil {
    /// A world has no history when it is loaded, so for two steps a kernel may compute each
    /// occupied tile and the eight round it, or all of them if cells are born from nothing.
    pub fn new(promise: Promise, start: &Grid, is_born_from_nothing: bool) -> Vigil {
        let size = (start.width() / TILE, start.height() / TILE);
        let mut vigil = Vigil {
            promise,
            size,
            awake: vec![is_born_from_nothing; size.0 * size.1],
            grace_left: 0,
        };
        let empty = Grid::new(start.width(), start.height());
        vigil.wake_near_changes(start, &empty, promise.reach.max(TILE));
        vigil
    }

    /// Takes a generation, from the second on, and the one that is two before it.
    pub fn follow(&mut self, now: &Grid, two_before: &Grid) {
        self.awake.fill(false);
        self.wake_near_changes(now, two_before, self.promise.reach);
    }

    /// The tiles that must sleep through the coming step. Call it once for each step.
    pub fn sleepers(&mut self) -> Vec<Tile> {
        if 2 * self.awake.iter().filter(|&&it| it).count() > self.awake.len() {
            self.grace_left = self.promise.grace.max(1);
        }
        if self.grace_left > 0 {
            self.grace_left -= 1;
            return Vec::new();
        }
        let asleep = (0..self.awake.len()).filter(|&index| !self.awake[index]);
        Vec::from_iter(asleep.map(|index| (index % self.size.0, index / self.size.0)))
    }

    /// Waking goes round the torus even at a dead edge.
    fn wake_near_changes(&mut self, a: &Grid, b: &Grid, reach: usize) {
        let (columns, bands) = self.size;
        let near = |first: usize, last: usize, tiles: usize| {
            let turns = reach.div_ceil(tiles * TILE) * tiles * TILE;
            ((first + turns - reach) / TILE..=(last + turns + reach) / TILE)
                .map(move |tile| tile % tiles)
        };
        for (y, (a, b)) in a.rows().zip(b.rows()).enumerate() {
            if same_cells(a, b) {
                continue;
            }
            for (column, (a, b)) in a.chunks(TILE).zip(b.chunks(TILE)).enumerate() {
                let differs = |&x: &usize| a[x] != b[x];
                let Some(first) = (0..TILE).find(differs) else {
                    continue;
                };
                let last = (0..TILE).rfind(differs).unwrap_or(first);
                for band in near(y, y, bands) {
                    for column in near(column * TILE + first, column * TILE + last, columns) {
                        self.awake[band * columns + column] = true;
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Cell;

    const PROMISE: Promise = Promise { reach: 1, grace: 3 };

    fn world(cells: &[(usize, usize)]) -> Grid {
        let mut grid = Grid::new(64, 48);
        cells.iter().for_each(|&(x, y)| grid.set(x, y, Cell::O));
        grid
    }

    fn awake(vigil: &mut Vigil) -> Vec<Tile> {
        let sleepers = vigil.sleepers();
        let all = (0..6).flat_map(|band| (0..8).map(move |column| (column, band)));
        all.filter(|tile| !sleepers.contains(tile)).collect()
    }

    #[test]
    fn a_change_wakes_the_tiles_that_it_touches_and_no_others() {
        let mut vigil = Vigil::new(PROMISE, &world(&[(20, 20)]), false);
        assert_eq!(awake(&mut vigil).len(), 9);
        for (cell, tiles) in [
            ((9, 14), &[(1, 1)][..]),
            ((8, 14), &[(0, 1), (1, 1)]),
            ((9, 15), &[(1, 1), (1, 2)]),
            ((0, 47), &[(0, 0), (7, 0), (0, 5), (7, 5)]),
        ] {
            vigil.follow(&world(&[cell, (40, 40)]), &world(&[(40, 40)]));
            assert_eq!(awake(&mut vigil), tiles);
        }
    }

    #[test]
    fn nothing_need_sleep_for_a_while_after_a_crowd() {
        let mut vigil = Vigil::new(PROMISE, &world(&[]), true);
        let counts = [(); 4].map(|()| {
            let sleepers = vigil.sleepers().len();
            vigil.follow(&world(&[]), &world(&[]));
            sleepers
        });
        assert_eq!(counts, [0, 0, 0, 48]);
    }
}
