//! Numbers the units of work. A unit is a start and, on a large board, a share of its search.
//!
//! Checkpoints store unit numbers, so nothing here may change without changing [`DIVISION`].

use std::sync::atomic::AtomicBool;

use queens_core::{Job, Kernel, Plan, Scatter, Stats, Worker, fingerprint, quarters};
use queens_vector::wide_kernel;

use crate::levels;
use crate::starts::Start;
use crate::step::Search;

/// Names this way of dividing the work.
const DIVISION: &str = "starts in their quickest image, in quarters, 1";

pub(crate) struct Units {
    job: Job,
    starts: Vec<Start>,
    /// Each start's search is in `4^digits` shares.
    digits: u32,
    scatter: Scatter,
}

impl Units {
    pub(crate) fn new(job: Job) -> Self {
        // Up to these sizes a whole start takes some milliseconds. Each further row makes it about 4^1.5 times as long.
        let whole_up_to = if job.pawns == 0 { 21 } else { 13 + job.pawns };
        let digits = (3 * job.n.saturating_sub(whole_up_to) / 2).min(22) as u32;
        let starts = Start::all(job);
        Self { job, scatter: Scatter::new((starts.len() as u64) << (2 * digits)), starts, digits }
    }
}

impl Plan for Units {
    fn units(&self) -> u64 {
        (self.starts.len() as u64) << (2 * self.digits)
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(fingerprint(DIVISION, self.job, [self.units(), self.scatter.stride(), self.digits.into()].into_iter()))
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        let kernel = self.job.kernel.unwrap_or_else(Kernel::best);
        Box::new(Searcher { plan: self, search: Search::new(kernel, !self.job.piece.leaps().is_empty()) })
    }

    fn kernel(&self) -> Option<Kernel> {
        Some(wide_kernel(self.job.kernel.unwrap_or_else(Kernel::best)))
    }
}

struct Searcher<'a> {
    plan: &'a Units,
    search: Search,
}

impl Worker for Searcher<'_> {
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        let Units { job, starts, digits, scatter } = self.plan;
        let place = scatter.place(unit);
        let start = starts[(place >> (2 * digits)) as usize];
        let (levels, columns) = levels::after(*job, &start.squares(), quarters(place, *digits));
        Some(u128::from(self.search.count(&levels, columns, stats, stop)?) * u128::from(start.images))
    }
}
