//! Numbers the units of work. A unit is a share of one class's search, or all of the classes that take no time.
//!
//! Checkpoints store unit numbers. So nothing here may change without changing [`DIVISION`], nor may the order of the
//! classes, the row that the search fills next, or the image that stands for a family.

use std::array::from_fn;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use queens_core::{Job, Kernel, Plan, Scatter, Stats, Worker, fingerprint, quarters};
use queens_vector::{compiled_for, wide_kernel};

use crate::classes::{self, Class};
use crate::search::Search;
use crate::torus::Torus;

/// Names this way of dividing the work.
const DIVISION: &str = "classes of triples, in quarters, 1";

pub(crate) struct Units {
    job: Job,
    /// `None` for a board with no three queens: one of fewer rows, or one with no solution.
    torus: Option<Torus>,
    classes: Vec<Class>,
    blocks: Vec<Block>,
    len: u64,
    scatter: Scatter,
}

/// Some classes, whose searches are in `4^digits` shares from unit `start` on.
struct Block {
    start: u64,
    classes: Range<usize>,
    digits: u32,
}

impl Units {
    pub(crate) fn new(job: Job) -> Self {
        let torus = (job.n >= 3 && job.torus_has_solutions()).then(|| Torus::new(job.n as u8));
        let classes = torus.as_ref().map_or(Vec::new(), |torus| classes::all(job, torus));
        // The first class is in shares of a few hundredths of a second, and each class takes about half as long as the last.
        let first_digits = 5 * job.n.saturating_sub(19) / 6;
        let alone = (2 * first_digits).min(classes.len());
        let kinds = (0..alone).map(|class| (class..class + 1, (first_digits - class / 2) as u32));
        let (mut blocks, mut len) = (Vec::new(), 0);
        for (classes, digits) in kinds.chain([(alone..classes.len(), 0)]) {
            blocks.push(Block { start: len, classes, digits });
            len += 1 << (2 * digits);
        }
        Self { job, torus, classes, blocks, len, scatter: Scatter::new(len) }
    }
}

impl Plan for Units {
    fn units(&self) -> u64 {
        self.len
    }

    fn fingerprint(&self) -> Option<u64> {
        let models = self.classes.iter().flat_map(|class| class[0]).flatten().map(u64::from);
        let numbers = [self.len, self.scatter.stride()].into_iter().chain(self.blocks.iter().map(|block| block.start));
        Some(fingerprint(DIVISION, self.job, numbers.chain(models)))
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        let search = self.torus.as_ref().map(|torus| Search::new(self.job, torus, &self.classes));
        Box::new(Searcher { plan: self, search })
    }

    fn kernel(&self) -> Option<Kernel> {
        Some(wide_kernel(self.job.kernel.unwrap_or_else(Kernel::best)))
    }
}

struct Searcher<'a> {
    plan: &'a Units,
    search: Option<Search<'a>>,
}

impl Worker for Searcher<'_> {
    fn count(&mut self, unit: u64, mut stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        let Units { job, blocks, scatter, .. } = self.plan;
        let Some(search) = &mut self.search else { return Some(job.torus_has_solutions().into()) };
        let place = scatter.place(unit);
        let block = &blocks[blocks.partition_point(|block| block.start <= place) - 1];
        let mut columns = quarters(place - block.start, block.digits);
        let (share, mut sum) = (from_fn(|_| columns.next().expect("there is no end to them")), 0);
        for class in block.classes.clone() {
            sum += compiled_for(
                job.kernel.unwrap_or_else(Kernel::best),
                #[inline(always)]
                || search.count(class, &share, stats.as_deref_mut(), stop),
            )?;
        }
        Some(sum)
    }
}
