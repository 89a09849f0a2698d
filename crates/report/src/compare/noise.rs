//! How much of a change in a row's time noise could explain.
//!
//! Interference only ever adds time, so the fastest sample is the best witness of what a count costs: on a busy
//! virtual machine it moves by a few percent between runs, while the median moves by half. It is as trustworthy as
//! the samples just behind it are close. But that needs many short samples, so that some escape interference. A long
//! count has few, none escapes, and the few may agree by chance.

use crate::Results;
use crate::results::Row;
use crate::timing::Timing;

/// With this many samples, each at most this many seconds long, the fastest is taken to be undisturbed.
const MANY_SAMPLES: usize = 15;
const SHORT: f64 = 0.005;
/// The seconds by which every sample of a run may be off alike, through where the process lies in memory.
const LAYOUT: f64 = 5e-7;
/// The same, where the system has to wake threads or start a process.
const SCHEDULING: f64 = 5e-4;
/// The quantile that stands for a bad spell.
const BAD: f64 = 0.9;

/// A search may feel a neighbour this many times as much as the fixed loop does.
const SENSITIVITY: f64 = 1.5;
/// Sharing a core can double a time. More than that is never put down to drift.
const MOST_DRIFT: f64 = 1.0;

/// One run's noise.
pub(super) struct Noise<'a> {
    results: &'a Results,
    /// How far a bad spell puts a typical row above its fastest sample, as a share.
    pub bad_spell: f64,
    /// How far it delays work on all threads at once.
    crowding: f64,
}

impl<'a> Noise<'a> {
    pub(super) fn of(results: &'a Results) -> Self {
        let timings = results.rows.iter().filter_map(Row::timing).filter(|timing| timing.spread().is_some());
        let excesses: Vec<f64> = timings.map(|timing| timing.quantile(BAD) / timing.fastest() - 1.0).collect();
        // A run that was stopped before it resampled anything cannot tell a doubling from chance.
        let bad_spell = Timing::of(&excesses).map_or(1.0, |excesses| excesses.median());
        let crowding = Timing::of(&results.crowding).map_or(1.0, |crowding| (crowding.quantile(BAD) - 1.0).max(0.0));
        Self { results, bad_spell, crowding }
    }

    /// The share by which the machine itself may have been slower in this run than in `other`: at its best, or in its
    /// better rounds, since a row's samples may have missed a pace that few rounds reached.
    pub(super) fn drift(&self, other: &Self) -> f64 {
        let step =
            |results: &Results| Timing::of(&results.pace.iter().map(|&pace| 1.0 / pace as f64).collect::<Vec<_>>());
        let slower = |(ours, theirs): (Timing, Timing)| {
            (ours.fastest() / theirs.fastest()).max(ours.quantile(0.25) / theirs.quantile(0.25))
        };
        let drift = step(self.results).zip(step(other.results)).map(slower);
        // A debug build slows the fixed loop too, through no fault of the machine.
        let drift = drift.filter(|_| self.results.machine.optimised == other.results.machine.optimised);
        drift.map_or(0.0, |drift| ((drift - 1.0) * SENSITIVITY).clamp(0.0, MOST_DRIFT))
    }

    /// The share by which this row's fastest sample might have come out differently.
    pub(super) fn of_row(&self, row: &Row, timing: &Timing) -> f64 {
        let samples = timing.sorted();
        let is_peer = self.results.solvers.iter().any(|solver| solver.is_peer() && solver.name == row.strategy);
        let offset = if is_peer || row.threads > 1 { SCHEDULING } else { LAYOUT };
        let own = (samples[2.min(samples.len() - 1)] + offset) / timing.fastest() - 1.0;
        let is_undisturbed = samples.len() >= MANY_SAMPLES && timing.fastest() <= SHORT;
        let alone = if is_undisturbed { own } else { own.max(self.bad_spell) };
        if row.threads > 1 { (1.0 + alone) * (1.0 + self.crowding) - 1.0 } else { alone }
    }
}
