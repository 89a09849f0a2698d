//! A count of every solution, as a runner sees it: numbered units, and workers that count or time them.

use std::sync::atomic::AtomicBool;

use queens_core::{CardError, Clock, Kernel, Plan, Stats, Worker};

use crate::cache::block_bytes;
use crate::class::SCALE;
use crate::counter::Counter;
use crate::division::Division;
use crate::outline::Outline;
use crate::part::Part;
use crate::search::Search;
use crate::timing::{PARTS_FROM, seconds_from_part};

/// More than all that a worker holds besides its roots: 0.9 MB of tables and weights, 0.7 MB of queues, 0.4 MB for each
/// colour's lister and 0.4 MB of row sets, with as much again of the last three for vectors that grow by doubling.
const OTHER_BYTES: u64 = 5 << 20;

/// Every unit of one size of board, on one of the processor's kernels.
pub struct Units {
    division: Division,
    kernel: Kernel,
}

impl Units {
    /// The units for an `n` × `n` board, where `n` is at most 32.
    pub fn new(n: usize, kernel: Kernel) -> Self {
        Self { division: Division::new(n), kernel }
    }

    /// The side of the board.
    pub fn n(&self) -> u32 {
        self.division.n
    }

    /// A unit spelled out, for something other than the processor to count.
    pub fn outline(&self, unit: u64) -> Outline<'_> {
        Outline::new(self.division.unit(unit))
    }

    /// The sum of a part of a unit, or `None` if `stop` was raised first.
    pub fn count_part(&self, unit: u64, part: Part, stop: &AtomicBool) -> Option<u128> {
        self.counter().count_part(self.division.unit(unit), part, stop)
    }

    fn counter(&self) -> Counter {
        Counter::new(self.division.n, Search::new(self.kernel), block_bytes(self.division.n))
    }
}

impl Plan for Units {
    fn units(&self) -> u64 {
        self.division.len
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(self.division.fingerprint())
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(UnitWorker { division: &self.division, counter: self.counter() })
    }

    fn kernel(&self) -> Option<Kernel> {
        Some(self.kernel)
    }

    /// Each colour's block of roots is set aside once, and never grows.
    fn worker_bytes(&self) -> u64 {
        if self.division.n < 16 { 0 } else { 2 * block_bytes(self.division.n) as u64 + OTHER_BYTES }
    }

    fn scale(&self) -> u128 {
        SCALE.into()
    }
}

struct UnitWorker<'a> {
    division: &'a Division,
    counter: Counter,
}

impl Worker for UnitWorker<'_> {
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        self.counter.count(self.division.unit(unit), stats, stop)
    }

    fn seconds(&mut self, unit: u64, draw: u64, clock: Clock, stop: &AtomicBool) -> Result<Option<f64>, CardError> {
        if self.division.n >= PARTS_FROM {
            return Ok(seconds_from_part(&mut self.counter, self.division.unit(unit), draw, clock, stop));
        }
        let began = clock();
        Ok(self.count(unit, None, stop).map(|_| clock() - began))
    }
}
