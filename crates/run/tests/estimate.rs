//! Estimates and forecasts of made-up work.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use queens_core::{Ability, About, CardError, Cards, Clock, Job, Kernel, Plan, Stats, Strategy, Unsupported, Worker};
use queens_run::{Control, CountError, rough_core_seconds};

/// Long enough that only precision can end the sampling.
const AGES: Duration = Duration::from_secs(1 << 30);

/// Each unit has two solutions, which weigh three each, and says that it takes half a second.
#[derive(Clone, Copy, Debug)]
struct Even(u64);

impl Plan for Even {
    fn units(&self) -> u64 {
        self.0
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(*self)
    }

    fn scale(&self) -> u128 {
        3
    }
}

impl Worker for Even {
    fn count(&mut self, _: u64, _: Option<&mut Stats>, _: &AtomicBool) -> Option<u128> {
        Some(6)
    }

    fn seconds(&mut self, _: u64, _: u64, _: Clock, _: &AtomicBool) -> Result<Option<f64>, CardError> {
        Ok(Some(0.5))
    }
}

impl Strategy for Even {
    fn about(&self) -> &About {
        const { &About::new("even", "", "", "").with_kernels() }
    }

    fn plan(&self, _: Job) -> Result<Box<dyn Plan>, Unsupported> {
        Ok(Box::new(*self))
    }
}

#[test]
fn sampling_takes_the_fewest_samples_with_no_time_and_ends_once_it_is_precise() {
    let sampled = |threads, allowance| {
        let total = Control::new().with_threads(threads).estimate_total(&Even(10), allowance, 0).unwrap();
        (total.estimate, total.low, total.samples)
    };
    assert_eq!([sampled(1, Duration::ZERO), sampled(4, Duration::ZERO)], [(20.0, 20.0, 6), (20.0, 20.0, 8)]);
    assert_eq!([sampled(1, AGES), sampled(2, AGES)], [(20.0, 20.0, 500), (20.0, 20.0, 1000)]);
    assert_eq!(Control::new().estimate_total(&Even(0), AGES, 0).unwrap().high, 0.0);
    assert_eq!(Control::new().estimate_solutions(8, Duration::ZERO, 0).unwrap().samples, 6 * 256);
}

#[test]
fn probes_go_on_past_the_least_number_until_they_are_precise() {
    let interval = Control::new().estimate_solutions(6, AGES, 0).unwrap();
    assert!(interval.samples > 500 * 256 && interval.high / interval.low < 1.008, "{interval:?}");
}

#[test]
fn an_interval_for_a_time_allows_for_drift_by_students_t() {
    // With five degrees of freedom t is 2.571, and the drift is 12%.
    let time = Control::new().estimate_core_seconds(&Even(10), Duration::ZERO, 0).unwrap();
    assert!(time.estimate == 5.0 && ((time.high / 5.0).ln() / 0.12 - 2.571).abs() < 0.026, "{time:?}");
    assert!((time.low * time.high - 25.0).abs() < 1e-9, "{time:?}");
}

#[test]
fn a_stop_ends_an_estimate_even_with_nobody_listening() {
    let stop = AtomicBool::new(true);
    assert_eq!(Control::new().with_stop(&stop).silent().estimate_total(&Even(10), AGES, 0), Err(CountError::Stopped));
}

#[test]
fn a_vector_search_is_forecast_by_sampling_and_only_on_large_boards() {
    let forecast = |job| rough_core_seconds(&Even(10), job, &Control::new());
    let on_cards = |n| Job::new(n).with_kernel(Kernel::Gpu(Cards::ALL));
    assert_eq!([Job::new(21), Job::new(13).with_pawns(2), on_cards(24)].map(forecast), [None; 3]);
    assert_eq!([Job::new(22), Job::new(14).with_pawns(2), on_cards(25)].map(forecast), [Some(5.0); 3]);
}

/// A backtracker with n! nodes on a board of n, each of which takes a little time.
#[derive(Clone, Copy, Debug)]
struct Factorial(u64);

impl Strategy for Factorial {
    fn about(&self) -> &About {
        const { &About::new("factorial", "", "", "").with_kernels().able_to(&[Ability::Steps]) }
    }

    fn plan(&self, job: Job) -> Result<Box<dyn Plan>, Unsupported> {
        Ok(Box::new(Self((1..=job.n as u64).product())))
    }
}

impl Plan for Factorial {
    fn units(&self) -> u64 {
        1
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(*self)
    }
}

impl Worker for Factorial {
    fn count(&mut self, _: u64, stats: Option<&mut Stats>, _: &AtomicBool) -> Option<u128> {
        (0..self.0).for_each(|node| _ = std::hint::black_box(node));
        stats?.add_nodes(0, self.0);
        Some(0)
    }
}

#[test]
fn a_backtracker_is_forecast_from_smaller_boards() {
    let forecast = |n| rough_core_seconds(&Factorial(0), Job::new(n), &Control::new());
    assert_eq!(forecast(5), None);
    // Whatever this machine's speed, a node takes it between a hundredth of a nanosecond and ten microseconds.
    let nodes: f64 = (1..=60).map(f64::from).product();
    assert!((1e-11..1e-5).contains(&(forecast(60).unwrap() / nodes)));
}
