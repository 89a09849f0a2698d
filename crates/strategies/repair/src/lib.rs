//! Local search: put a queen in every row at once, and then move attacked ones until none is left.
//!
//! A square's *conflicts* are the queens of other rows that attack it. Each move takes an attacked queen at random, and
//! slides it along its row to the square with the fewest:
//!
//! ```text
//! . Q . .     . Q . .
//! . . . Q     . . . Q      The queen of row 3 shares a column with that of row 2.
//! Q . . .     Q . . .      The other squares of its row have 3, 0 and 1 conflicts,
//! Q . . .     Q 3 0 1      so it moves to column 2.
//! ```
//!
//! The first layout is made by the same rule, a row at a time, and it leaves only a few dozen queens attacked at any
//! size. So a million queens take about as many moves as a hundred. The method is min-conflicts, from Minton, Johnston,
//! Philips and Laird (1990).
//!
//! There is no tree, so nothing is ever ruled out. This search cannot count, and on a board with no solution it can
//! only give up.
//!
//! **Time** O(n) in practice, on the empty board. **Space** O(n).

mod layout;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use fastrand::Rng;
use layout::Layout;
use queens_core::{Ability, About, Event, Finding, Flow, Hunt, Job, Observer, Open, Piece, Plan, Puzzle, Seeker};
use queens_core::{Strategy, Unsupported};

/// Min-conflicts local search.
#[derive(Clone, Copy, Debug)]
pub struct Repair;

/// Makes layouts and repairs them, until one is a solution or this worker's share of the moves runs out.
fn search<'a, O: Observer + ?Sized>(
    open: &'a Open,
    seed: u64,
    workers: usize,
    stop: &AtomicBool,
    observer: &mut O,
) -> ControlFlow<(), Option<Layout<'a>>> {
    let random = &mut Rng::with_seed(seed);
    let (layouts, turns) = patience(open);
    for attempt in 0..layouts.div_ceil(workers) {
        let mut layout = Layout::new(open, random);
        if attempt > 0 {
            observer.see(Event::Restart, &|| layout.state())?;
        }
        while let Some((row, column)) = layout.fill_next_row(random) {
            observer.see(Event::Place(row, column), &|| layout.state())?;
        }
        for _ in 0..turns {
            let Some(row) = layout.attacked_row(random) else { break };
            if let Some((from, to)) = layout.slide(row, random) {
                observer.see(Event::Move(row, from, to), &|| layout.state())?;
            } else if stop.load(Ordering::Relaxed) {
                // A queen with nowhere to go makes no step at which the observer could end the search.
                return ControlFlow::Break(());
            }
        }
        if layout.is_full() && layout.attacked_row(random).is_none() {
            return ControlFlow::Continue(Some(layout));
        }
    }
    ControlFlow::Continue(None)
}

/// How many layouts the search tries before it gives up, and how many turns each gets. In a turn, one attacked queen
/// moves if it can. A move costs O(n), so a large board gets fewer in all.
pub fn patience(open: &Open) -> (usize, usize) {
    let n = open.n().max(1);
    let steps = (500_000_000 / n).min(n.saturating_mul(2_000)).max(2_000);
    let moves = steps.min(50 + 20 * open.free_rows().len());
    ((steps / (n + moves)).max(1), moves + 1)
}

/// Above this size one layout nearly always succeeds, so a second thread would only double the memory.
const LARGEST_SHARED: usize = 10_000;

/// A layout takes 14 bytes a row, the open squares 9, and shuffling the columns 1.
const BYTES_PER_ROW: u64 = 24;

/// The workers share out the layouts, so more of them give up sooner. Each has a seed of its own.
struct Attempts<'a> {
    puzzle: &'a Puzzle,
    seed: u64,
    workers: usize,
}

impl Hunt for Attempts<'_> {
    fn work(&self, worker: usize, stop: &AtomicBool, nodes: &AtomicU64) -> Finding {
        if worker >= self.workers {
            return Finding::Unknown;
        }
        let open = self.puzzle.open(Piece::Queen);
        if open.has_closed_line() {
            return Finding::None;
        }
        let seed = self.seed ^ (worker as u64) << 48;
        match search(&open, seed, self.workers, stop, &mut Seeker::new(stop, nodes)) {
            ControlFlow::Continue(Some(layout)) => Finding::Found(layout.into_columns()),
            _ => Finding::Unknown,
        }
    }

    fn bytes(&self) -> u64 {
        BYTES_PER_ROW * self.puzzle.n() as u64 * self.workers as u64
    }
}

impl Strategy for Repair {
    fn about(&self) -> &About {
        const {
            &About::new("repair", "Fill the board, then move attacked queens", "about O(n)", "O(n)")
                .improving_on("forward")
                .able_to(&[Ability::Steps, Ability::Puzzles, Ability::Find, Ability::Seeded])
                .finding_up_to(Puzzle::MAX_N)
        }
    }

    fn plan(&self, _job: Job) -> Result<Box<dyn Plan>, Unsupported> {
        Err(Unsupported::lacking(self.about(), Ability::Count))
    }

    fn walk_puzzle(
        &self,
        job: Job,
        puzzle: &Puzzle,
        seed: u64,
        observer: &mut dyn Observer,
    ) -> Result<Flow, Unsupported> {
        job.check_walk(self.about(), puzzle)?;
        let open = puzzle.open(Piece::Queen);
        let mut walk = || {
            if !open.has_closed_line()
                && let Some(layout) = search(&open, seed, 1, &AtomicBool::new(false), observer)?
            {
                let columns = Vec::from_iter(layout.columns().iter().map(|&column| column as u8));
                observer.see(Event::Solution(&columns), &|| layout.state())?;
            }
            Flow::Continue(())
        };
        Ok(walk())
    }

    fn hunt<'a>(&self, puzzle: &'a Puzzle, seed: u64, workers: usize) -> Result<Box<dyn Hunt + 'a>, Unsupported> {
        puzzle.check_hunt(self.about())?;
        let workers = if puzzle.n() > LARGEST_SHARED { 1 } else { workers.max(1) };
        Ok(Box::new(Attempts { puzzle, seed, workers }))
    }
}
