//! Hands units to threads and gathers what they count.

use std::iter;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crossbeam::channel;
use queens_core::published::Contradiction;
use queens_core::{CardError, Classes, Counted, Kernel, Plan, Stats, Unsupported};

use crate::memory::Limit;
use crate::{Control, Progress, Shortfall};

/// A finished count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Total {
    /// The answer.
    pub solutions: u128,
    /// The work, if it was tallied.
    pub stats: Option<Stats>,
    /// The solutions up to symmetry by their number of images, if that was asked for.
    pub classes: Option<Classes>,
    /// The kernel that it ran on, if it used one.
    pub kernel: Option<Kernel>,
}

/// Why a count has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// It cannot be done as it was asked, or on this machine.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// Its [`Control`] stopped it, or its time ran out.
    #[error("the count was stopped before it was finished")]
    Stopped,
    /// It came to a total that is known to be wrong.
    #[error("{}", Unsupported::Miscount(*.0))]
    Miscount(#[from] Contradiction),
}

impl CountError {
    /// Whether it is a count that is wrong: a total, or a graphics card's sum.
    pub fn is_miscount(&self) -> bool {
        match self {
            Self::Unsupported(refusal) => refusal.is_miscount(),
            Self::Stopped => false,
            Self::Miscount(_) => true,
        }
    }
}

#[doc(hidden)]
impl Control<'_> {
    /// Counts a whole plan. With `tally` it counts nodes too, which is slower.
    pub fn count(&self, plan: &dyn Plan, tally: bool) -> Result<Total, CountError> {
        let (units, taken) = (plan.units(), AtomicU64::new(0));
        let next = || Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&unit| unit < units);
        let (mut sum, mut done) = (0, 0);
        self.tell(Progress::Units { done, units });
        let stats = self.count_units(plan, &next, tally, &mut |counted| {
            (sum, done) = (sum + counted.sum, done + 1);
            self.tell(Progress::Units { done, units });
        })?;
        if done < units {
            return Err(CountError::Stopped);
        }
        let solutions = plan.total(sum).ok_or(Unsupported::ImpossibleSum)?;
        Ok(Total { solutions, stats, classes: None, kernel: plan.kernel() })
    }

    /// Counts the units that `next` gives, until it gives `None`, the work is stopped, or a worker fails. Each finished
    /// unit goes to `finished`, on the caller's thread. With `tally`, the work is returned.
    pub fn count_units(
        &self,
        plan: &dyn Plan,
        next: &(dyn Fn() -> Option<u64> + Sync),
        tally: bool,
        finished: &mut dyn FnMut(Counted),
    ) -> Result<Option<Stats>, Unsupported> {
        let (working, failed) = (self.workers_for(plan)?, AtomicBool::new(false));
        let ends = self.with_flag(|stop| {
            let work = |finished: &mut dyn FnMut(Counted)| -> Result<Option<Stats>, CardError> {
                let _alarm = RaiseOnPanic(&failed);
                let may_go_on = || !self.is_stopped() && !failed.load(Ordering::Relaxed);
                let mut units = iter::from_fn(|| may_go_on().then(next).flatten()).peekable();
                let (mut worker, mut stats) = (None, tally.then(Stats::default));
                while units.peek().is_some() {
                    let worker = worker.get_or_insert_with(|| plan.worker());
                    let counted = worker.count_several(&mut units, stats.as_mut(), stop);
                    counted
                        .inspect_err(|_| failed.store(true, Ordering::Relaxed))?
                        .into_iter()
                        .for_each(&mut *finished);
                }
                Ok(stats)
            };
            let Some(workers) = &self.pool.workers else { return vec![work(finished)] };

            let (send_unit, units) = channel::unbounded();
            let (send_end, ends) = channel::unbounded();
            workers.in_place_scope(|scope| {
                // The closure owns the senders, so the loop below ends when the last thread does.
                scope.spawn_broadcast(move |_, thread| {
                    if thread.index() < working {
                        let end =
                            work(&mut |counted| send_unit.send(counted).expect("the caller outlives its workers"));
                        send_end.send(end).expect("the caller outlives its workers");
                    }
                });
                units.iter().for_each(finished);
            });
            ends.iter().collect()
        });

        // A miscount matters most, since it casts doubt on the units that were finished.
        let failures = ends.iter().filter_map(|end| end.clone().err().map(Unsupported::Card));
        if let Some(failure) = failures.min_by_key(|failure| !failure.is_miscount()) {
            return Err(failure);
        }
        Ok(ends.into_iter().flatten().flatten().reduce(|mut sum, stats| {
            sum += &stats;
            sum
        }))
    }

    /// How many of the threads have room for a worker of `plan`. It warns if that is not all of them.
    pub(crate) fn workers_for(&self, plan: &dyn Plan) -> Result<usize, Unsupported> {
        // Asking for the limit would take a good part of the smallest counts' time.
        let limit = if plan.worker_bytes() > 0 { Limit::here() } else { Limit::default() };
        let workers = limit.workers(self.threads(), plan.worker_bytes())?;
        if workers < self.threads() {
            self.tell(Progress::Warning(&Shortfall::Memory(workers).to_string()));
        }
        Ok(workers)
    }
}

/// Rayon holds a panic until every thread has ended, which could be weeks. This ends the others after their units.
pub(crate) struct RaiseOnPanic<'a>(pub(crate) &'a AtomicBool);

impl Drop for RaiseOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(std::thread::panicking(), Ordering::Relaxed);
    }
}
