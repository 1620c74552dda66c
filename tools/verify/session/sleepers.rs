//! Seeing which tiles a kernel computes. It must write such a tile in the back buffer, or at least
//! read it to find that it is right already, so the sleeping tiles there are given tripwires.

use super::Session;
use crate::machine::Fault;
use crate::verify::sleep::{Promise, TILE, Tile, Woken};

pub struct Watch {
    /// The address at which the strategy is over.
    pub until: u16,
    back_buffer: u16,
}

impl Session {
    pub(super) fn sleep_promise(&self) -> Option<Promise> {
        let value = |name| self.target.symbols.value(name);
        Some(Promise {
            reach: value("SLEEP_REACH")?.into(),
            grace: value("SLEEP_GRACE")?.into(),
        })
    }

    /// Begins a watch at the first instruction of a strategy.
    pub(super) fn watch(&mut self, sleepers: &[Tile]) -> Result<Watch, Fault> {
        let back_buffer = self.machine.peek_word(self.label("world_back")?);
        for &(column, band) in sleepers {
            let offset = band * self.target.world.width + column * TILE;
            let start = u32::from(back_buffer) + offset as u32;
            self.machine.add_tripwire(start..start + TILE as u32);
        }
        Ok(Watch {
            until: self.return_address(),
            back_buffer,
        })
    }

    pub(super) fn end_watch(&mut self, watch: Watch) -> Option<Woken> {
        let trip = self.machine.remove_tripwires()?;
        let offset = usize::from(trip.address - watch.back_buffer);
        let band_size = self.target.world.width;
        Some(Woken {
            tile: (offset % band_size / TILE, offset / band_size),
            by: trip.by,
        })
    }
}
