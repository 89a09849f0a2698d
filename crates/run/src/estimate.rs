//! Estimates of a count and of its cost, by sampling for a set time.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use fastrand::Rng;
use queens_core::{CardError, Plan, Unsupported, Worker};

use crate::clock::thread_seconds;
use crate::interval::{Interval, Samples};
use crate::{Control, CountError, probe};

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

#[doc(hidden)]
impl Control<'_> {
    /// The number of solutions with `n` queens, at most 32, by random probes.
    pub fn estimate_solutions(&self, n: usize, allowance: Duration, seed: u64) -> Result<Interval, CountError> {
        let samples = self.sample(self.threads(), allowance, seed, || {
            |random: &mut Rng, _: &AtomicBool| {
                Ok(Some((0..PROBES_A_SAMPLE).map(|_| probe::weight(n, random)).sum::<f64>() / PROBES_A_SAMPLE as f64))
            }
        })?;
        let interval = samples.interval(0.0);
        Ok(Interval { samples: interval.samples * PROBES_A_SAMPLE, ..interval })
    }

    /// The total of any plan, from the sums of whole units.
    pub fn estimate_total(&self, plan: &dyn Plan, allowance: Duration, seed: u64) -> Result<Interval, CountError> {
        let samples = self.sample_units(plan, allowance, seed, |worker, unit, _, stop| {
            Ok(worker.count(unit, None, stop).map(|sum| sum as f64 / plan.scale() as f64))
        });
        Ok(samples?.interval(0.0))
    }

    /// The seconds for which one of these threads would have to run, to count the whole plan.
    pub fn estimate_core_seconds(
        &self,
        plan: &dyn Plan,
        allowance: Duration,
        seed: u64,
    ) -> Result<Interval, CountError> {
        let time =
            |worker: &mut dyn Worker, unit, draw, stop: &AtomicBool| worker.seconds(unit, draw, thread_seconds, stop);
        Ok(self.sample_units(plan, allowance, seed, time)?.interval(DRIFT))
    }

    /// Samples of what `measure` adds up to over all of a plan's units. It is given a unit, and a random number.
    fn sample_units(
        &self,
        plan: &dyn Plan,
        allowance: Duration,
        seed: u64,
        measure: impl Fn(&mut dyn Worker, u64, u64, &AtomicBool) -> Result<Option<f64>, CardError> + Sync,
    ) -> Result<Samples, CountError> {
        let (units, measure) = (plan.units(), &measure);
        self.sample(self.workers_for(plan)?, allowance, seed, || {
            let mut worker = plan.worker();
            move |random: &mut Rng, stop: &AtomicBool| match units {
                0 => Ok(Some(0.0)),
                _ => {
                    Ok(measure(&mut *worker, random.u64(..units), random.u64(..), stop)?.map(|one| one * units as f64))
                }
            }
        })
    }

    /// Each of the first `threads` makes its own sampler, and draws from it. A draw that has begun is always finished,
    /// since dropping it would drop the slow ones most often.
    fn sample<S>(
        &self,
        threads: usize,
        allowance: Duration,
        seed: u64,
        sampler: impl Fn() -> S + Sync,
    ) -> Result<Samples, CountError>
    where
        S: FnMut(&mut Rng, &AtomicBool) -> Result<Option<f64>, Unsupported>,
    {
        let (began, fewest) = (Instant::now(), FEWEST_SAMPLES.div_ceil(threads as u64));
        let precise = |samples: &Samples| samples.len() >= ENOUGH_SAMPLES && samples.relative_error() < PRECISE_ENOUGH;
        let draw_all = |thread: usize, stop: &AtomicBool| {
            let mut seeds = Rng::with_seed(seed);
            let mut random = (0..thread).fold(seeds.fork(), |_, _| seeds.fork());
            let (mut draw, mut samples) = (sampler(), Samples::default());
            while samples.len() < fewest || (began.elapsed() < allowance && !precise(&samples)) {
                samples.push(draw(&mut random, stop)?.filter(|_| !self.is_stopped()).ok_or(CountError::Stopped)?);
            }
            Ok(samples)
        };
        let each =
            self.with_flag(|stop| self.on_each_thread(|thread| (thread < threads).then(|| draw_all(thread, stop))));
        each.into_iter()
            .flatten()
            .try_fold(Samples::default(), |all, samples: Result<_, CountError>| Ok(all.merged(samples?)))
    }
}

#[cfg(test)]
mod tests {
    use queens_core::{Clock, Stats, published};

    use super::*;

    /// With no time allowed, an estimate is its fewest samples, so the seed alone decides it.
    #[test]
    fn intervals_cover_the_count_about_as_often_as_they_claim() {
        let control = Control::new();
        for n in [8, 20] {
            let count = published::solutions(n).unwrap() as f64;
            let intervals = (0..300).map(|seed| control.estimate_solutions(n, Duration::ZERO, seed).unwrap());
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

        fn seconds(&mut self, unit: u64, _: u64, _: Clock, _: &AtomicBool) -> Result<Option<f64>, CardError> {
            let units = self.units() as f64;
            Ok(Some(-((unit as f64 + 0.5) / units).ln() * self.0 / units))
        }
    }

    /// Each of the pool's threads takes one sample, so the pool sets how many there are. With few, the error is the
    /// sample's. With many it is the machine's, whose speed here has a standard deviation of 12%.
    #[test]
    fn intervals_cover_the_time_about_as_often_as_they_claim() {
        let mut random = Rng::with_seed(1);
        for threads in [1, 200] {
            let control = Control::new().with_threads(threads);
            let covers = |&seed: &u64| {
                let interval = control.estimate_core_seconds(&Uneven(100.0), Duration::ZERO, seed).unwrap();
                let normal = (0..12).map(|_| random.f64() - 0.5).sum::<f64>();
                (interval.low..=interval.high).contains(&(100.0 * (0.12 * normal).exp()))
            };
            let covering = (0..300).filter(covers).count();
            assert!((272..=296).contains(&covering), "{covering} of 300 on {threads} threads");
        }
    }

    /// Units that wait, as those of a thread without a core do, and hardly run.
    struct Waiting;

    impl Plan for Waiting {
        fn units(&self) -> u64 {
            1
        }

        fn worker(&self) -> Box<dyn Worker + '_> {
            Box::new(Self)
        }
    }

    impl Worker for Waiting {
        fn count(&mut self, _: u64, _: Option<&mut Stats>, _: &AtomicBool) -> Option<u128> {
            std::thread::sleep(Duration::from_millis(100));
            Some(0)
        }
    }

    #[cfg(unix)]
    #[test]
    fn time_without_a_core_is_not_counted() {
        let interval = Control::new().with_threads(6).estimate_core_seconds(&Waiting, Duration::ZERO, 0).unwrap();
        assert!(interval.estimate < 0.05, "{interval:?}");
    }
}
