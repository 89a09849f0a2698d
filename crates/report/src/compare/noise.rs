//! How much of a change in a stored row's time noise could explain.
//!
//! Interference only ever adds time, so a row is judged by its fastest sample. That sample may itself have been
//! disturbed, by about as much as the run's samples scatter. The allowance is generous: a slowdown within it is not
//! dismissed, but left for [`take_turns`](crate::take_turns) to decide.

use crate::Results;
use crate::results::Row;
use crate::timing::Timing;

/// The quantile that stands for a bad spell.
const BAD: f64 = 0.9;
/// The seconds by which every sample of a run may be off alike, through where the process lies in memory.
const LAYOUT: f64 = 5e-7;
/// The same, where the system has to wake threads or start a process.
const SCHEDULING: f64 = 5e-4;

/// One run's noise.
pub(super) struct Noise<'a> {
    results: &'a Results,
    /// How far a bad spell puts a typical row above its fastest sample, as a share.
    scatter: f64,
}

impl<'a> Noise<'a> {
    pub(super) fn of(results: &'a Results) -> Self {
        let timings = results.rows.iter().filter_map(Row::timing).filter(|timing| timing.spread().is_some());
        let excesses: Vec<f64> = timings.map(|timing| timing.quantile(BAD) / timing.fastest() - 1.0).collect();
        // A run that was stopped before it resampled anything cannot tell a doubling from chance.
        Self { results, scatter: Timing::of(&excesses).map_or(1.0, |excesses| excesses.median()) }
    }

    /// The share by which the machine itself was slower in this run than in `other`, going by their fixed loops.
    pub(super) fn drift(&self, other: &Self) -> f64 {
        let pace = |results: &Results| Timing::of(&Vec::from_iter(results.pace.iter().map(|&pace| pace as f64)));
        // A debug build slows the fixed loop too, through no fault of the machine.
        let paces = pace(self.results).zip(pace(other.results));
        let paces = paces.filter(|_| self.results.machine.optimised == other.results.machine.optimised);
        paces.map_or(0.0, |(ours, theirs)| (theirs.median() / ours.median() - 1.0).max(0.0))
    }

    /// The share by which this row's fastest sample might have come out differently.
    pub(super) fn of_row(&self, row: &Row, timing: &Timing) -> f64 {
        let is_peer = self.results.solvers.iter().any(|solver| solver.is_peer() && solver.name == row.strategy);
        let offset = if is_peer || row.threads > 1 { SCHEDULING } else { LAYOUT };
        let crowding = Timing::of(&self.results.crowding).filter(|_| row.threads > 1);
        self.scatter + offset / timing.fastest() + crowding.map_or(0.0, |ratios| (ratios.quantile(BAD) - 1.0).max(0.0))
    }
}
