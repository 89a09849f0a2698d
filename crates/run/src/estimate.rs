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
/// How far, as one standard deviation, a machine's speed is taken to drift between a sample and the real run. This
/// is what a shared virtual machine needs; on a machine of one's own it makes the interval wider than it need be.
const DRIFT: f64 = 0.12;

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
    use queens_core::{Stats, Worker, published};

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

    /// Units whose times vary about as much as `split`'s do, and add up to `self.0` seconds.
    #[derive(Clone, Copy)]
    struct Uneven(f64);

    impl Plan for Uneven {
        fn units(&self) -> u64 {
            10_000
        }

        fn worker(&self) -> Box<dyn Worker + '_> {
            Box::new(*self)
        }
    }

    impl Worker for Uneven {
        fn count(&mut self, _: u64, _: Option<&mut Stats>, _: &AtomicBool) -> Option<u128> {
            unreachable!("an estimate only times")
        }

        fn seconds(&mut self, unit: u64, _: u64, _: &AtomicBool) -> Option<f64> {
            let units = self.units() as f64;
            Some(-((unit as f64 + 0.5) / units).ln() * self.0 / units)
        }
    }

    /// Each of the pool's threads takes one sample, so the pool sets how many there are. With few, the error is the
    /// sample's. With many it is the machine's, whose speed here has a standard deviation of 12%.
    #[test]
    fn intervals_cover_the_time_about_as_often_as_they_claim() {
        let (go, mut random) = (AtomicBool::new(false), Rng::with_seed(1));
        for threads in [1, 200] {
            let pool = Pool::new(threads, false);
            let covers = |&seed: &u64| {
                let interval = pool.estimate_core_seconds(&Uneven(100.0), Duration::ZERO, seed, &go).unwrap();
                let normal = (0..12).map(|_| random.f64() - 0.5).sum::<f64>();
                (interval.low..=interval.high).contains(&(100.0 * (0.12 * normal).exp()))
            };
            let covering = (0..300).filter(covers).count();
            assert!((272..=296).contains(&covering), "{covering} of 300 on {threads} threads");
        }
    }
}
