//! Finding one solution, or proving that there is none.
//!
//! Two searches take turns on each thread. The *sweep* works through the units of the whole tree, so it ends, and
//! proves. A *dive* starts afresh from the top, and gives up after so many nodes. Where solutions are plentiful a dive
//! soon meets one, while the sweep may be stuck below one bad early choice.

use std::mem;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use fastrand::Rng;
use queens_core::{Finding, Flow, Hunt, Kernel, Parts, Piece, Puzzle};

use crate::board::Board;
use crate::guide::Guide;
use crate::matching;
use crate::search::{Goal, Search};
use crate::shape::Shape;
use crate::units::{self, Division, Unit};

/// With more free rows than this, a tree that is not tiny is too large to sweep.
const SWEEPABLE_ROWS: usize = 96;
/// Up to there, the sweep gets this many nodes for each that the dives get. Beyond it they get half each.
const SWEEP_PER_DIVE: u64 = 64;
/// The nodes of the shortest dive, besides one for each row. In lanes, they take about as long as its start does.
const SHORTEST_DIVE: u64 = 2000;
/// Each unit costs as much to prepare as some thousands of nodes do to search. A lone thread wants a few, to take the
/// likeliest first, and several threads want enough to end together.
const UNITS_ALONE: usize = 12;
const UNITS_PER_THREAD: usize = 24;
/// Nodes are reported in batches, since threads contend for their counter.
const REPORT_EVERY: u64 = 1 << 16;

pub(crate) struct Find<'a> {
    puzzle: &'a Puzzle,
    /// The first worker makes it. Where it cannot, it leaves the finding.
    shape: OnceLock<Result<Shape, Finding>>,
    workers: usize,
    seed: u64,
    kernel: Kernel,
    /// Each worker whose first dive fails helps to make the sweep's units.
    division: Division,
    sweep: OnceLock<(Vec<Unit>, Parts)>,
}

impl<'a> Find<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, seed: u64, workers: usize, kernel: Kernel) -> Self {
        let rows = free_rows(puzzle);
        let wanted = if workers > 1 { UNITS_PER_THREAD * workers } else { UNITS_ALONE };
        // A unit's queens are chosen with more care than the lanes can afford, so a larger tree repays more units.
        let wanted = if rows <= SWEEPABLE_ROWS { wanted.max(1 << (rows.clamp(36, 80) / 4 - 9)) } else { wanted };
        let division = Division::new(wanted);
        Self { puzzle, shape: OnceLock::new(), workers, seed, kernel, division, sweep: OnceLock::new() }
    }

    fn prepare(&self, stop: &AtomicBool) -> Result<Shape, Finding> {
        let open = self.puzzle.open(Piece::Queen);
        if open.has_clash() { Err(Finding::None) } else { Shape::unfilled(&open, stop).ok_or(Finding::Unknown) }
    }

    fn divide(&self, board: &mut Board<'_>, stop: &AtomicBool, nodes: &AtomicU64) -> &(Vec<Unit>, Parts) {
        let split = if board.shape.size() <= SWEEPABLE_ROWS { units::on_most_harm } else { units::on_fewest };
        self.division.help(board, |board| {
            let children = if stop.load(Ordering::Relaxed) { Vec::new() } else { split(board) };
            nodes.fetch_add(children.len() as u64, Ordering::Relaxed);
            children
        });
        self.sweep.get_or_init(|| {
            let units = self.division.take();
            let parts = Parts::new(units.len() as u64);
            (units, parts)
        })
    }
}

fn free_rows(puzzle: &Puzzle) -> usize {
    puzzle.n().saturating_sub(puzzle.given().len())
}

impl Hunt for Find<'_> {
    fn work(&self, worker: usize, stop: &AtomicBool, nodes: &AtomicU64) -> Finding {
        let shape = match self.shape.get_or_init(|| self.prepare(stop)) {
            Ok(shape) => shape,
            Err(finding) => return finding.clone(),
        };
        if matching::rules_out(shape, stop) {
            return Finding::None;
        }
        let mut rng = Rng::with_seed(self.seed ^ (worker as u64).rotate_right(16));
        let mut search = || Search::new(shape, Some(Guide::new(rng.fork())), self.kernel);
        let mut dives = Dives { search: search(), made: 0 };
        let first = dives.dive(stop, nodes);
        if first != Finding::Unknown {
            return first;
        }
        let mut sweep = search();
        let (units, parts) = self.divide(&mut sweep.board, stop, nodes);
        let mut turn = Turn::new(stop, nodes, dives.pause(), Some(dives));
        let swept = parts.work(|unit| match sweep.run(&units[unit as usize].queens, &mut turn) {
            Flow::Continue(()) => Finding::None,
            Flow::Break(()) => Finding::Unknown,
        });
        turn.end(swept == Finding::None)
    }

    /// The shape has tables for the whole board, and a bit for each free square. A worker has tables for each line, and
    /// lists some of each row's squares.
    fn bytes(&self) -> u64 {
        let (n, rows) = (self.puzzle.n() as u64, free_rows(self.puzzle) as u64);
        let lines = 2 * rows + (4 * n).min(2 * rows * rows);
        30 * n + rows * rows / 8 + 16 * lines + self.workers as u64 * (50 * lines + 3000 * rows)
    }

    fn progress(&self) -> Option<f64> {
        self.sweep.get()?.1.progress()
    }
}

struct Dives<'a> {
    search: Search<'a>,
    made: u64,
}

impl Dives<'_> {
    fn dive(&mut self, stop: &AtomicBool, nodes: &AtomicU64) -> Finding {
        self.made += 1;
        // The first dive is hasty, since most puzzles are easy. Then the two kinds take turns, as they fail differently.
        self.search.guide.iter_mut().for_each(|guide| guide.is_careful = self.made.is_multiple_of(2));
        let mut turn = Turn::new(stop, nodes, self.budget(), None);
        let flow = self.search.run(&[], &mut turn);
        turn.end(flow.is_continue())
    }

    /// The nodes of the latest dive.
    fn budget(&self) -> u64 {
        self.search.board.shape.size() as u64 + SHORTEST_DIVE * luby(self.made)
    }

    /// The nodes that the sweep gets before the next.
    fn pause(&self) -> u64 {
        self.budget() * if self.search.board.shape.size() <= SWEEPABLE_ROWS { SWEEP_PER_DIVE } else { 1 }
    }
}

/// Term `i`, from 1, of Luby's 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 …, which spends equal time on dives of each length.
fn luby(i: u64) -> u64 {
    let power = 1 << i.ilog2();
    if i == 2 * power - 1 { power } else { luby(i - power + 1) }
}

/// Watches a search. When its nodes run out, the sweep waits for a dive, and a dive ends.
struct Turn<'a> {
    stop: &'a AtomicBool,
    nodes: &'a AtomicU64,
    unreported: u64,
    left: u64,
    dives: Option<Dives<'a>>,
    finding: Finding,
}

impl<'a> Turn<'a> {
    fn new(stop: &'a AtomicBool, nodes: &'a AtomicU64, left: u64, dives: Option<Dives<'a>>) -> Self {
        Self { stop, nodes, unreported: 0, left, dives, finding: Finding::Unknown }
    }

    fn report(&mut self) {
        self.nodes.fetch_add(mem::take(&mut self.unreported), Ordering::Relaxed);
    }

    fn end(mut self, is_tree_done: bool) -> Finding {
        self.report();
        if is_tree_done { Finding::None } else { self.finding }
    }
}

impl Goal for Turn<'_> {
    fn placed(&mut self, nodes: u64) -> Flow {
        (self.unreported, self.left) = (self.unreported + nodes, self.left.saturating_sub(nodes));
        if self.unreported >= REPORT_EVERY {
            self.report();
        }
        if self.left == 0
            && let Some(dives) = &mut self.dives
        {
            self.finding = dives.dive(self.stop, self.nodes);
            self.left = dives.pause();
        }
        let goes_on = self.left > 0 && matches!(self.finding, Finding::Unknown) && !self.stop.load(Ordering::Relaxed);
        if goes_on { Flow::Continue(()) } else { Flow::Break(()) }
    }

    fn solved(&mut self, columns: &dyn Fn() -> Vec<u32>) -> Flow {
        self.finding = Finding::Found(columns());
        Flow::Break(())
    }
}
