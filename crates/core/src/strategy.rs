//! The traits that every strategy implements.

use std::fmt::Debug;
use std::sync::atomic::AtomicBool;

use crate::{Ability, About, CardError, Flow, Hunt, Job, Kernel, Observer, Puzzle, Stats, Unsupported};

/// A way to solve N-Queens.
///
/// It is not for implementing outside this project's workspace: the methods that do the work are hidden, and not stable.
pub trait Strategy: Debug + Send + Sync {
    /// Its name, idea and complexity.
    fn about(&self) -> &About;

    /// Divides a count into units of work.
    #[doc(hidden)]
    fn plan(&self, job: Job) -> Result<Box<dyn Plan>, Unsupported>;

    /// Every division of this count that a checkpoint may hold, with the one for new runs first. It is for a strategy
    /// with [`Ability::Checkpoints`], and each plan has a fingerprint.
    #[doc(hidden)]
    fn divisions(&self, job: Job) -> Result<Vec<Box<dyn Plan>>, Unsupported> {
        self.about().require(Ability::Checkpoints)?;
        Ok(vec![self.plan(job)?])
    }

    /// Divides the count of a puzzle's solutions into units of work. Without [`Ability::Puzzles`], it takes only an
    /// empty one.
    #[doc(hidden)]
    fn plan_puzzle(&self, job: Job, puzzle: &Puzzle) -> Result<Box<dyn Plan>, Unsupported> {
        job.check_puzzle(self.about(), puzzle)?;
        if puzzle.is_empty() { self.plan(job) } else { Err(Unsupported::lacking(self.about(), Ability::Puzzles)) }
    }

    /// Searches a puzzle on the caller's thread, and tells `observer` every step. It is for a strategy with
    /// [`Ability::Steps`]. A given queen is placed like any other, when the search comes to it.
    #[doc(hidden)]
    fn walk_puzzle(&self, _: Job, _: &Puzzle, _seed: u64, _: &mut dyn Observer) -> Result<Flow, Unsupported> {
        Err(Unsupported::lacking(self.about(), Ability::Steps))
    }

    /// The same, on the empty board.
    #[doc(hidden)]
    fn walk(&self, job: Job, observer: &mut dyn Observer) -> Result<Flow, Unsupported> {
        self.walk_puzzle(job, &job.empty_puzzle()?, 0, observer)
    }

    /// Prepares to look for one solution with queens, on this many threads. It is for a strategy with
    /// [`Ability::Find`]. With one worker, the same seed gives the same solution.
    #[doc(hidden)]
    fn hunt<'a>(&self, _puzzle: &'a Puzzle, _seed: u64, _workers: usize) -> Result<Box<dyn Hunt + 'a>, Unsupported> {
        Err(Unsupported::lacking(self.about(), Ability::Find))
    }
}

/// A count, divided into numbered units that do not depend on one another.
pub trait Plan: Send + Sync {
    /// How many units there are. They are numbered from 0.
    fn units(&self) -> u64;

    /// Only for a plan that can be checkpointed: differs between any two whose units mean different things.
    fn fingerprint(&self) -> Option<u64> {
        None
    }

    /// One thread's tables and caches.
    fn worker(&self) -> Box<dyn Worker + '_>;

    /// The kernel that its workers run on, if they use one.
    fn kernel(&self) -> Option<Kernel> {
        None
    }

    /// The most memory that one worker takes, or 0 if that is too little to matter.
    fn worker_bytes(&self) -> u64 {
        0
    }

    /// What one solution adds to the sum of the units' counts. It lets a plan give weights that are fractions.
    fn scale(&self) -> u128 {
        1
    }

    /// The answer, from the sum of every unit's count. `None` if the sum leaves a remainder, as no true one does.
    fn total(&self, sum: u128) -> Option<u128> {
        sum.is_multiple_of(self.scale()).then(|| sum / self.scale())
    }
}

/// One finished unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted {
    /// Its number in the plan.
    pub unit: u64,
    /// Its share of the plan's sum.
    pub sum: u128,
}

/// Counts units. Most workers implement only [`count`](Self::count).
pub trait Worker {
    /// One unit's share of the sum, or `None` if `stop` was raised first. Its work is added to `stats`, if given.
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128>;

    /// Takes as many of `units` as it likes to count at once, which is one unless it feeds a graphics card. It returns
    /// none only if there were none, or if `stop` was raised. A runner counts by this method.
    fn count_several(
        &mut self,
        units: &mut dyn Iterator<Item = u64>,
        stats: Option<&mut Stats>,
        stop: &AtomicBool,
    ) -> Result<Vec<Counted>, CardError> {
        Ok(Vec::from_iter(units.next().and_then(|unit| Some(Counted { unit, sum: self.count(unit, stats, stop)? }))))
    }

    /// How many seconds a unit takes, or `None` if `stop` was raised first. A worker with long units may time a part,
    /// which the random `_draw` chooses, and scale that up.
    fn seconds(&mut self, unit: u64, _draw: u64, clock: Clock, stop: &AtomicBool) -> Result<Option<f64>, CardError> {
        let began = clock();
        Ok(self.count(unit, None, stop).map(|_| clock() - began))
    }
}

/// Reads a time in seconds, from any start. The caller chooses the clock, since a strategy has none of its own.
pub type Clock = fn() -> f64;
