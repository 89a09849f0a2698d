//! Shares the search among numbered units, though the shape of its tree is not known beforehand.
//!
//! The root has all the units, and each node divides its own evenly among its children:
//!
//! ```text
//!                0..8
//!       0..2     2..5     5..8       Unit 3 goes down only through the nodes whose range has 3 in it.
//!             2..3  3..5             Below a node with one unit, that unit searches everything.
//! ```
//!
//! Several units pass through a node near the root. It is the first of them that tallies it.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64};

use queens_core::{
    Counter, Event, Finding, Flow, Hunt, Observer, Parts, Piece, Plan, Puzzle, Seeker, State, Stats, Worker,
};

use crate::matrix::Matrix;

/// Enough to keep many threads busy. Each unit copies the matrix, so a small search has fewer.
const MOST_UNITS: u64 = 1 << 14;

pub(crate) struct Units {
    matrix: Matrix,
    distinct: bool,
    units: u64,
}

impl Units {
    pub(crate) fn new(puzzle: &Puzzle, distinct: bool, is_shared: bool) -> Self {
        let open = puzzle.open(Piece::Queen);
        let rows = if is_shared { open.free_rows().len().saturating_sub(8) } else { 0 };
        Self { matrix: Matrix::new(&open), distinct, units: 3_u64.saturating_pow(rows as u32).min(MOST_UNITS) }
    }

    fn search(&self, unit: u64, stats: Option<&mut Stats>, observer: &mut impl Observer) -> Flow {
        let path = vec![Fork { units: 0..self.units, children: 0, tried: 0 }];
        let mut share = Share { unit, path, child: 0..0, stats, observer };
        crate::fill(&mut self.matrix.clone(), &mut vec![0; self.matrix.n()], &mut share)
    }
}

impl Plan for Units {
    fn units(&self) -> u64 {
        self.units
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl Worker for &Units {
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        let mut counter = Counter::new(self.distinct, stop);
        let flow = self.search(unit, stats, &mut counter);
        counter.total(flow)
    }
}

pub(crate) struct UnitHunt {
    units: Units,
    parts: Parts,
    workers: usize,
}

impl UnitHunt {
    pub(crate) fn new(puzzle: &Puzzle, workers: usize) -> Self {
        let units = Units::new(puzzle, false, workers > 1);
        Self { parts: Parts::new(units.units), units, workers }
    }
}

impl Hunt for UnitHunt {
    fn work(&self, _worker: usize, stop: &AtomicBool, nodes: &AtomicU64) -> Finding {
        self.parts.work(|unit| {
            let mut seeker = Seeker::new(stop, nodes);
            let flow = self.units.search(unit, None, &mut seeker);
            seeker.finding(flow)
        })
    }

    fn bytes(&self) -> u64 {
        (self.units.matrix.bytes() * self.workers) as u64
    }

    fn progress(&self) -> Option<f64> {
        self.parts.progress()
    }
}

/// Keeps a search to one unit's part of the tree.
struct Share<'a, O> {
    unit: u64,
    /// The nodes from the root down to the present one.
    path: Vec<Fork>,
    /// The units of the child that was last allowed.
    child: Range<u64>,
    stats: Option<&'a mut Stats>,
    observer: &'a mut O,
}

struct Fork {
    units: Range<u64>,
    children: u64,
    tried: u64,
}

impl<O: Observer> Observer for Share<'_, O> {
    fn see(&mut self, event: Event<'_>, state: &dyn Fn() -> State) -> Flow {
        let depth = self.path.len() - 1;
        match event {
            Event::Choose(_, options) => self.path[depth].children = options as u64,
            Event::Place(..) => {
                self.stats.iter_mut().for_each(|stats| stats.add_nodes(depth, (self.child.start == self.unit).into()));
                self.path.push(Fork { units: self.child.clone(), children: 0, tried: 0 });
            }
            Event::Remove(..) => self.path.truncate(depth),
            Event::Solution(_) if self.path[depth].units.start != self.unit => return Flow::Continue(()),
            _ => {}
        }
        self.observer.see(event, state)
    }

    fn allows(&mut self, _row: usize, _column: usize) -> bool {
        let Fork { units, children, tried } = self.path.last_mut().expect("the root is never removed");
        let bound = |child| units.start + (units.end - units.start) * child / *children;
        // Nearly every node has one unit, and needs no division.
        self.child = match units.end - units.start {
            1 => units.clone(),
            _ => bound(*tried)..bound(*tried + 1).max(bound(*tried) + 1),
        };
        *tried += 1;
        self.child.contains(&self.unit)
    }
}
