//! Hands units to threads and gathers what they count.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crossbeam::channel;
use queens_core::{Plan, Stats};

use crate::Pool;

/// One finished unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted {
    /// Its number in the plan.
    pub unit: u64,
    /// Its share of the plan's sum.
    pub sum: u128,
}

/// A finished count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Total {
    /// The answer.
    pub solutions: u128,
    /// The work, if it was tallied.
    pub stats: Option<Stats>,
}

/// How far a count has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Units finished.
    pub done: u64,
    /// Units in all.
    pub units: u64,
}

impl Pool {
    /// Counts a whole plan, or returns `None` if `stop` is raised first. With `tally` it counts nodes too, which is
    /// slower. `progress` is called on the caller's thread after each unit.
    pub fn count(
        &self,
        plan: &dyn Plan,
        tally: bool,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Option<Total> {
        let (units, taken) = (plan.units(), AtomicU64::new(0));
        let next = || Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&unit| unit < units);
        let (mut sum, mut done) = (0, 0);
        let stats = self.count_units(plan, &next, tally, stop, &mut |counted| {
            (sum, done) = (sum + counted.sum, done + 1);
            progress(Progress { done, units });
        });
        let solutions = || plan.total(sum).expect("the units' weights do not add up to a whole count");
        (done == units).then(|| Total { solutions: solutions(), stats })
    }

    /// Counts the units that `next` gives, until it gives `None` or `stop` is raised. Each finished unit goes to
    /// `finished`, on the caller's thread. With `tally`, the work is returned.
    pub fn count_units(
        &self,
        plan: &dyn Plan,
        next: &(dyn Fn() -> Option<u64> + Sync),
        tally: bool,
        stop: &AtomicBool,
        finished: &mut dyn FnMut(Counted),
    ) -> Option<Stats> {
        let failed = AtomicBool::new(false);
        let work = |finished: &mut dyn FnMut(Counted)| {
            let _alarm = RaiseOnPanic(&failed);
            let (mut worker, mut stats) = (None, tally.then(Stats::default));
            while !stop.load(Ordering::Relaxed)
                && !failed.load(Ordering::Relaxed)
                && let Some(unit) = next()
                && let Some(sum) = worker.get_or_insert_with(|| plan.worker()).count(unit, stats.as_mut(), stop)
            {
                finished(Counted { unit, sum });
            }
            stats
        };
        let Some(workers) = &self.workers else { return work(finished) };

        let (send_unit, units) = channel::unbounded();
        let (send_stats, stats) = channel::unbounded();
        workers.in_place_scope(|scope| {
            // The closure owns the senders, so the loop below ends when the last thread does.
            scope.spawn_broadcast(move |_, _| {
                let stats = work(&mut |counted| send_unit.send(counted).expect("the caller outlives its workers"));
                send_stats.send(stats).expect("the caller outlives its workers");
            });
            units.iter().for_each(finished);
        });
        stats.iter().flatten().reduce(|mut sum, stats| {
            sum += &stats;
            sum
        })
    }
}

/// Rayon holds a panic until every thread has ended, which could be weeks. This ends the others after their units.
struct RaiseOnPanic<'a>(&'a AtomicBool);

impl Drop for RaiseOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(std::thread::panicking(), Ordering::Relaxed);
    }
}
