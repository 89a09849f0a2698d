//! Counting. It searches the readable version's tree, node for node, so the two can be checked against each other.

use std::sync::atomic::{AtomicBool, Ordering};

use queens_core::{Flow, Job, Kernel, Plan, Puzzle, Stats, Worker, images_if_least};

use crate::board::Board;
use crate::lanes;
use crate::search::{Goal, Search};
use crate::shape::Shape;
use crate::units::{self, Unit};

/// Enough units for a large machine, and few enough to be listed in a moment.
const MOST_UNITS: usize = 1 << 13;
/// A board with no more rows than this to fill is counted in less time than it takes to divide.
const UNDIVIDED_ROWS: usize = 9;

pub(crate) struct Count {
    job: Job,
    kernel: Kernel,
    shape: Shape,
    units: Vec<Unit>,
}

impl Count {
    pub(crate) fn new(job: Job, puzzle: &Puzzle) -> Self {
        let open = puzzle.open(job.piece);
        let wanted =
            MOST_UNITS.min(3usize.saturating_pow(open.free_rows().len().saturating_sub(UNDIVIDED_ROWS) as u32));
        let shape = Shape::whole(&open);
        let division = units::Division::new(wanted);
        division.help(&mut Board::new(&shape), units::on_fewest);
        let units = division.take();
        Self { job, kernel: lanes::back_end(job.kernel.unwrap_or_else(Kernel::best)), shape, units }
    }
}

impl Plan for Count {
    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(Counter { count: self, search: Search::new(&self.shape, None, self.kernel) })
    }

    fn kernel(&self) -> Option<Kernel> {
        Some(self.kernel)
    }
}

struct Counter<'a> {
    count: &'a Count,
    search: Search<'a>,
}

impl Worker for Counter<'_> {
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        let Unit { queens, first_own, .. } = &self.count.units[unit as usize];
        let mut sum = Sum { distinct: self.count.job.distinct, stats, stop, solutions: 0 };
        if let Some(stats) = sum.stats() {
            (*first_own..queens.len()).for_each(|depth| stats.add_nodes(depth, 1));
        }
        self.search.run(queens, &mut sum).is_continue().then_some(sum.solutions)
    }
}

struct Sum<'a> {
    distinct: bool,
    stats: Option<&'a mut Stats>,
    stop: &'a AtomicBool,
    solutions: u128,
}

impl Goal for Sum<'_> {
    fn placed(&mut self, _: u64) -> Flow {
        if self.stop.load(Ordering::Relaxed) { Flow::Break(()) } else { Flow::Continue(()) }
    }

    fn solved(&mut self, columns: &dyn Fn() -> Vec<u32>) -> Flow {
        let is_least = || images_if_least(&Vec::from_iter(columns().into_iter().map(|column| column as u8))).is_some();
        self.solutions += u128::from(!self.distinct || is_least());
        Flow::Continue(())
    }

    fn stats(&mut self) -> Option<&mut Stats> {
        self.stats.as_deref_mut()
    }
}
