//! Makes a whole [`Strategy`] of one search function.
//!
//! The function knows nothing of puzzles or threads. It runs under an observer that allows only some squares: those
//! that the puzzle leaves open, and in each of the first few rows only the one that a unit of work has chosen. For
//! amazons or the torus, a further observer closes the squares that a leap or a wrapped diagonal reaches.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::variant::Variant;
use crate::{Ability, About, Counter, Event, Finding, Flow, Hunt, Job, MAX_N, Observer, Parts, Piece, Plan, Prefix};
use crate::{Puzzle, Seeker, State, Stats, Strategy, Unsupported, UpToSymmetry, Worker};

/// A search that fills row 0, then row 1, and so on, trying columns from left to right.
pub trait RowByRow: std::fmt::Debug + Send + Sync + 'static {
    /// Its name, idea and complexity.
    const ABOUT: About;

    /// Searches an `n` × `n` board, where `n` is at most [`MAX_N`]. It passes over the squares that `observer` does
    /// not allow, reports every other step, and ends as soon as `observer` breaks.
    fn search<O: Observer + ?Sized>(n: usize, piece: Piece, observer: &mut O) -> Flow;
}

impl<S: RowByRow> Strategy for S {
    fn about(&self) -> &About {
        use Ability::{Amazons, Count, Distinct, Find, InOrder, Prove, Puzzles, Rooks, Steps, Torus};
        const { &S::ABOUT.able_to(&[Count, Distinct, Rooks, Amazons, Torus, Steps, InOrder, Puzzles, Find, Prove]) }
    }

    fn plan(&self, job: Job) -> Result<Box<dyn Plan>, Unsupported> {
        self.plan_puzzle(job, &job.empty_puzzle()?)
    }

    fn plan_puzzle(&self, job: Job, puzzle: &Puzzle) -> Result<Box<dyn Plan>, Unsupported> {
        job.check_puzzle(self.about(), puzzle)?;
        Ok(Box::new(Prefixes::<S>::new(job, puzzle, true)))
    }

    fn walk_puzzle(&self, job: Job, puzzle: &Puzzle, _: u64, observer: &mut dyn Observer) -> Result<Flow, Unsupported> {
        job.check_walk(self.about(), puzzle)?;
        let observer = if job.distinct { &mut UpToSymmetry(observer) } else { observer };
        Ok(Prefixes::<S>::new(job, puzzle, false).search(&Prefix::of(0, []), observer))
    }

    fn hunt<'a>(&self, puzzle: &'a Puzzle, _seed: u64, workers: usize) -> Result<Box<dyn Hunt + 'a>, Unsupported> {
        puzzle.check_hunt(self.about())?;
        let is_shared = workers > 1 && puzzle.n() >= SHARED_HUNT_FROM;
        let prefixes = Prefixes::<S>::new(Job::new(puzzle.n()), puzzle, is_shared);
        Ok(Box::new(PrefixHunt { parts: Parts::new(prefixes.units()), prefixes }))
    }
}

/// The most rows that a unit fixes.
const MAX_PREFIX: usize = 4;
/// A smaller hunt is too short to gain from threads, and on one it has the textbook's board and nodes.
const SHARED_HUNT_FROM: usize = 13;

/// A unit is a choice of column in each of the first `rows` rows.
struct Prefixes<S> {
    job: Job,
    open: [u32; MAX_N],
    rows: usize,
    variant: Option<Variant>,
    search: PhantomData<fn() -> S>,
}

impl<S: RowByRow> Prefixes<S> {
    fn new(job: Job, puzzle: &Puzzle, is_shared: bool) -> Self {
        // Every unit walks down from the empty board again, which only a large search can hide.
        let rows = if is_shared { (job.n.saturating_sub(6) / 2).min(MAX_PREFIX) } else { 0 };
        Self {
            job,
            open: puzzle.open(job.piece).masks(),
            rows,
            variant: job.is_variant().then(|| Variant::new(job)),
            search: PhantomData,
        }
    }

    fn prefix(&self, unit: u64) -> Prefix {
        Prefix::of(unit, std::iter::repeat_n(self.job.n, self.rows))
    }

    fn search<O: Observer + ?Sized>(&self, prefix: &Prefix, observer: &mut O) -> Flow {
        let mut open = self.open;
        prefix.columns().iter().zip(&mut open).for_each(|(column, row)| *row &= 1 << column);
        let (Job { n, piece, .. }, mut within) = (self.job, Within { open, observer });
        match &self.variant {
            None => S::search(n, piece, &mut within),
            Some(variant) => S::search::<dyn Observer>(n, piece, &mut variant.around(&mut within)),
        }
    }
}

impl<S: RowByRow> Plan for Prefixes<S> {
    fn units(&self) -> u64 {
        (self.job.n as u64).pow(self.rows as u32)
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl<S: RowByRow> Worker for &Prefixes<S> {
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        let (prefix, mut counter) = (self.prefix(unit), Counter::new(self.job.distinct, stop));
        let flow = match stats {
            None => self.search(&prefix, &mut counter),
            Some(stats) => {
                self.search(&prefix, &mut Tally { counter: &mut counter, first_own_row: prefix.first_own_row(), stats })
            }
        };
        counter.total(flow)
    }
}

struct PrefixHunt<S> {
    prefixes: Prefixes<S>,
    parts: Parts,
}

impl<S: RowByRow> Hunt for PrefixHunt<S> {
    fn work(&self, _worker: usize, stop: &AtomicBool, nodes: &AtomicU64) -> Finding {
        self.parts.work(|unit| {
            let mut seeker = Seeker::new(stop, nodes);
            let flow = self.prefixes.search(&self.prefixes.prefix(unit), &mut seeker);
            seeker.finding(flow)
        })
    }

    fn progress(&self) -> Option<f64> {
        self.parts.progress()
    }
}

/// Keeps a search to some squares of each row.
struct Within<'a, O: ?Sized> {
    open: [u32; MAX_N],
    observer: &'a mut O,
}

impl<O: Observer + ?Sized> Observer for Within<'_, O> {
    #[inline(always)]
    fn see(&mut self, event: Event<'_>, state: &dyn Fn() -> State) -> Flow {
        self.observer.see(event, state)
    }

    #[inline(always)]
    fn allows(&mut self, row: usize, column: usize) -> bool {
        self.open[row] >> column & 1 == 1 && self.observer.allows(row, column)
    }

    #[inline(always)]
    fn checked(&mut self, row: usize) {
        self.observer.checked(row);
    }
}

/// Counts nodes and checks as well as solutions.
struct Tally<'a, 'b> {
    counter: &'a mut Counter<'b>,
    first_own_row: usize,
    stats: &'a mut Stats,
}

impl Observer for Tally<'_, '_> {
    #[inline(always)]
    fn see(&mut self, event: Event<'_>, state: &dyn Fn() -> State) -> Flow {
        if let Event::Place(row, _) = event {
            self.stats.add_nodes(row, (row >= self.first_own_row).into());
        }
        self.counter.see(event, state)
    }

    #[inline(always)]
    fn checked(&mut self, row: usize) {
        self.stats.add_checks((row >= self.first_own_row).into());
    }
}
