//! Decides whether two sets of samples differ by more than noise could make them.
//!
//! Interference only ever adds time, so the fastest sample is the best witness of what a count costs, and it is as
//! trustworthy as the samples just behind it are close. A short count has many samples, and some of them escape
//! interference. A long one has few, none escapes, and the few may agree by chance, so it is taken to be at least as
//! noisy as the run's samples are in general.

use crate::Results;
use crate::timing::Timing;

/// The fastest sample of a row with fewer than this is not trusted to be an undisturbed one.
const MANY_SAMPLES: usize = 10;
/// Nor is it if it lasted longer than this many seconds.
const SHORT: f64 = 0.02;
/// Where in memory a process happens to lie moves a time by up to this many seconds, in every sample alike.
const LAYOUT: f64 = 5e-7;

/// One run's level of noise.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    /// How far a typical row's slow samples lie above its fastest, as a share.
    general: f64,
}

impl Noise {
    pub(super) fn of(results: &Results) -> Self {
        let timings = results.rows.iter().filter_map(|row| row.timing()).filter(|timing| timing.spread().is_some());
        let excesses: Vec<f64> = timings.map(|timing| timing.quantile(0.75) / timing.fastest() - 1.0).collect();
        // A run that was stopped before it resampled anything cannot tell a doubling from chance.
        Self { general: Timing::of(&excesses).map_or(1.0, |excesses| excesses.median()) }
    }

    /// The share by which this row's fastest sample might have come out differently.
    pub(super) fn of_row(self, timing: &Timing) -> f64 {
        let samples = timing.sorted();
        // The lower quartile, but no nearer than the third sample.
        let behind = samples[(samples.len() / 4).max(2).min(samples.len() - 1)];
        let own = (behind + LAYOUT) / timing.fastest() - 1.0;
        if samples.len() >= MANY_SAMPLES && timing.fastest() <= SHORT { own } else { own.max(self.general) }
    }
}

/// Whether `slow` is slower than `fast` by more than `threshold`, in both its median and its fastest sample, and by
/// more than `noise`.
pub(super) fn is_slower(slow: &Timing, fast: &Timing, threshold: f64, noise: f64) -> bool {
    slow.median() / fast.median() > 1.0 + threshold && slow.fastest() / fast.fastest() > 1.0 + threshold.max(noise)
}
