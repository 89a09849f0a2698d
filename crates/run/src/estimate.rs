//! Estimates of a count and of its cost, by sampling for a set time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use fastrand::Rng;
use queens_core::Plan;

use crate::interval::{Interval, Samples};
use crate::{Pool, probe};

/// Probes are too quick to read the clock between, and too often zero for a few of them to show their spread.
const PROBES_A_SAMPLE: u64 = 256;
/// Sampling goes past its allowance if it must, to have this many samples in all.
const FEWEST_SAMPLES: u64 = 6;
/// Sampling ends early when its standard error is below this share of the mean, with at least [`ENOUGH_SAMPLES`].
const PRECISE_ENOUGH: f64 = 0.002;
const ENOUGH_SAMPLES: u64 = 500;
/// How far, as one standard deviation, a machine's speed is taken to drift between a sample and the real run.
const DRIFT: f64 = 0.05;

impl Pool {
    /// The number of solutions with `n` queens, at most 32, by random probes. `None` if `stop` is raised.
    pub fn estimate_solutions(&self, n: usize, allowance: Duration, seed: u64, stop: &AtomicBool) -> Option<Interval> {
        let samples = self.sample(allowance, seed, stop, || {
            |random: &mut Rng| {
                Some((0..PROBES_A_SAMPLE).map(|_| probe::weight(n, random)).sum::<f64>() / PROBES_A_SAMPLE as f64)
            }
        })?;
        let interval = samples.interval(0.0);
        Some(Interval { samples: interval.samples * PROBES_A_SAMPLE, ..interval })
    }

    /// The seconds that one of this pool's threads would need for the whole plan. `None` if `stop` is raised.
    pub fn estimate_core_seconds(
        &self,
        plan: &dyn Plan,
        allowance: Duration,
        seed: u64,
        stop: &AtomicBool,
    ) -> Option<Interval> {
        let units = plan.units();
        let samples = self.sample(allowance, seed, stop, || {
            let mut worker = plan.worker();
            move |random: &mut Rng| match units {
                0 => Some(0.0),
                _ => Some(worker.seconds(random.u64(..units), random.u64(..), stop)? * units as f64),
            }
        })?;
        Some(samples.interval(DRIFT))
    }

    /// Each thread makes its own sampler, and draws from it. A draw that has begun is always finished, since dropping
    /// it would drop the slow ones most often.
    fn sample<S>(
        &self,
        allowance: Duration,
        seed: u64,
        stop: &AtomicBool,
        sampler: impl Fn() -> S + Sync,
    ) -> Option<Samples>
    where
        S: FnMut(&mut Rng) -> Option<f64>,
    {
        let (began, fewest) = (Instant::now(), FEWEST_SAMPLES.div_ceil(self.threads() as u64));
        let each = self.on_each_thread(|thread| {
            let mut seeds = Rng::with_seed(seed);
            let mut random = (0..thread).fold(seeds.fork(), |_, _| seeds.fork());
            let (mut draw, mut samples) = (sampler(), Samples::default());
            let precise =
                |samples: &Samples| samples.len() >= ENOUGH_SAMPLES && samples.relative_error() < PRECISE_ENOUGH;
            while samples.len() < fewest || (began.elapsed() < allowance && !precise(&samples)) {
                samples.push(draw(&mut random).filter(|_| !stop.load(Ordering::Relaxed))?);
            }
            Some(samples)
        });
        each.into_iter().try_fold(Samples::default(), |all, samples| Some(all.merged(samples?)))
    }
}

#[cfg(test)]
mod tests {
    use queens_core::published;

    use super::*;

    /// With no time allowed, an estimate is its fewest samples, so the seed alone decides it.
    #[test]
    fn intervals_cover_the_count_about_as_often_as_they_claim() {
        let (pool, go) = (Pool::new(1, false), AtomicBool::new(false));
        for n in [8, 20] {
            let count = published::solutions(n).unwrap() as f64;
            let intervals = (0..300).map(|seed| pool.estimate_solutions(n, Duration::ZERO, seed, &go).unwrap());
            let covering = intervals.filter(|interval| interval.low <= count && count <= interval.high).count();
            assert!((272..=296).contains(&covering), "{covering} of 300 at n = {n}");
        }
    }
}
