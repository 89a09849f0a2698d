//! Counts and hunts of made-up work, whose answers are known.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use queens_core::{CardError, Counted, Finding, Hunt, Plan, Stats, Worker};
use queens_run::{Control, CountError, Progress, Shortfall};

const AGES: Duration = Duration::from_secs(1 << 30);

/// Unit `u` has `u` solutions and two nodes. Unit 100, if there is one, lasts until it is stopped.
#[derive(Clone, Copy)]
struct Steps(u64);

impl Plan for Steps {
    fn units(&self) -> u64 {
        self.0
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(*self)
    }
}

impl Worker for Steps {
    fn count(&mut self, unit: u64, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        if unit == 100 {
            wait_for(stop);
            return None;
        }
        stats.into_iter().for_each(|stats| stats.add_nodes(1, 2));
        Some(unit.into())
    }
}

fn wait_for(stop: &AtomicBool) {
    while !stop.load(Ordering::Relaxed) {
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn every_unit_is_counted_tallied_and_told_once() {
    for threads in [1, 3] {
        let heard = Mutex::new(Vec::new());
        let listen = |progress: Progress| heard.lock().unwrap().push(format!("{progress:?}"));
        let control = Control::new().with_threads(threads).with_time_limit(AGES).with_progress(&listen);
        let total = control.count(&Steps(100), true).unwrap();
        assert_eq!((total.solutions, total.stats.unwrap().nodes()), (4950, 200));
        assert_eq!(control.silent().count(&Steps(10), false).unwrap().stats, None);
        let told = Vec::from_iter((0..=100).map(|done| format!("{:?}", Progress::Units { done, units: 100 })));
        assert_eq!(*heard.lock().unwrap(), told);
    }
}

#[test]
fn a_count_that_lacks_a_unit_has_no_total() {
    let control = Control::new().with_threads(2).with_time_limit(Duration::from_millis(20));
    assert_eq!(control.count(&Steps(101), false), Err(CountError::Stopped));
    assert_eq!(Control::new().with_stop(&AtomicBool::new(true)).count(&Steps(1), false), Err(CountError::Stopped));
}

#[test]
#[should_panic(expected = "a faulty thread")]
fn a_panic_on_one_thread_ends_a_count_that_would_never_end() {
    let is_first = AtomicBool::new(true);
    let next = || if is_first.swap(false, Ordering::Relaxed) { panic!("a faulty thread") } else { Some(0) };
    let _ = Control::new().with_threads(2).count_units(&Steps(1), &next, false, &mut |_| {});
}

/// Its workers take five units at once, and miscount unit 50.
struct Failing;

impl Plan for Failing {
    fn units(&self) -> u64 {
        u64::MAX
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(Self)
    }
}

impl Worker for Failing {
    fn count(&mut self, _: u64, _: Option<&mut Stats>, _: &AtomicBool) -> Option<u128> {
        unreachable!("a runner counts several at once")
    }

    fn count_several(
        &mut self,
        units: &mut dyn Iterator<Item = u64>,
        _: Option<&mut Stats>,
        _: &AtomicBool,
    ) -> Result<Vec<Counted>, CardError> {
        let count = |unit| match unit {
            50 => Err(CardError::Miscounted { card: "card 0".into(), unit }),
            _ => Ok(Counted { unit, sum: 1 }),
        };
        units.take(5).map(count).collect()
    }
}

#[test]
fn one_workers_failure_ends_a_count_that_would_never_end() {
    for threads in [1, 3] {
        let error = Control::new().with_threads(threads).count(&Failing, false).unwrap_err();
        assert!(error.is_miscount() && error.to_string().starts_with("card 0 miscounts"), "{error}");
    }
    assert!(!CountError::Stopped.is_miscount());
}

/// The last of three workers has this finding. The others work until they are stopped.
struct LastWorker(Finding);

impl Hunt for LastWorker {
    fn work(&self, worker: usize, stop: &AtomicBool, nodes: &AtomicU64) -> Finding {
        nodes.fetch_add(5, Ordering::Relaxed);
        if worker == 2 {
            return self.0.clone();
        }
        wait_for(stop);
        Finding::Unknown
    }

    fn progress(&self) -> Option<f64> {
        Some(0.25)
    }
}

#[test]
fn one_workers_answer_ends_a_hunt() {
    for finding in [Finding::Found(vec![1, 3, 0, 2]), Finding::None] {
        assert_eq!(Control::new().with_threads(3).hunt(&LastWorker(finding.clone())), (finding, 15));
    }
}

#[test]
fn a_hunt_with_no_answer_tells_its_progress_until_it_is_stopped() {
    let stop = AtomicBool::new(false);
    let listen = |progress: Progress| {
        if let Progress::Units { done, units } = progress {
            stop.store(true, Ordering::Relaxed);
            assert_eq!(4 * done, units);
        }
    };
    let control = Control::new().with_threads(3).with_stop(&stop).with_progress(&listen);
    assert_eq!(control.hunt(&LastWorker(Finding::Unknown)).0, Finding::Unknown);
    assert!(control.is_stopped());
}

#[test]
fn a_pool_has_the_threads_that_were_asked_for() {
    for (asked, numbers) in [(0, &[0][..]), (1, &[0]), (3, &[0, 1, 2])] {
        let control = Control::new().with_threads(asked);
        assert_eq!((&control.on_each_thread(|thread| thread)[..], control.shortfalls()), (numbers, &[][..]));
        assert_eq!(control.threads(), numbers.len());
    }
    assert!((1..=std::thread::available_parallelism().unwrap().get()).contains(&queens_run::default_threads()));
}

#[test]
fn a_pool_that_is_less_than_was_asked_for_says_so() {
    let control = Control::new().with_threads(usize::MAX);
    let most = std::thread::available_parallelism().unwrap().get().max(64);
    assert_eq!((control.threads(), control.shortfalls()), (most, &[Shortfall::Threads(most)][..]));
    assert!(control.shortfalls()[0].to_string().ends_with(&format!("going on with {most}")));
    assert!(format!("{control:?}").contains(&format!("threads: {most}")));
}

/// Other programs may hold any of the cores, so only what follows from this test's own claims is certain.
#[cfg(target_os = "linux")]
#[test]
fn pinned_threads_keep_to_one_core_and_keep_other_pools_off_it() {
    let is_on_one_core = |_| std::thread::available_parallelism().unwrap().get() == 1;
    let cores = core_affinity::get_core_ids().unwrap().len();
    let first = Control::new().with_pinned_threads(cores.min(64));
    assert_eq!(first.threads(), cores.min(64));
    if first.shortfalls().is_empty() && cores <= 64 {
        assert!(first.on_each_thread(is_on_one_core).into_iter().all(|is| is));
        assert_eq!(Control::new().with_pinned_threads(1).shortfalls(), [Shortfall::Unpinned]);
    }
}

#[test]
fn every_core_is_used_unless_slurm_allocates_fewer() {
    let is_allocated = std::env::vars_os().any(|(name, _)| name.to_string_lossy().starts_with("SLURM_CPUS"));
    assert!(is_allocated || queens_run::default_threads() == std::thread::available_parallelism().unwrap().get());
}

/// Two workers fail at once, each in its own way.
struct FailingTogether(std::sync::Barrier);

impl Plan for FailingTogether {
    fn units(&self) -> u64 {
        2
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl Worker for &FailingTogether {
    fn count(&mut self, _: u64, _: Option<&mut Stats>, _: &AtomicBool) -> Option<u128> {
        unreachable!("a runner counts several at once")
    }

    fn count_several(
        &mut self,
        _: &mut dyn Iterator<Item = u64>,
        _: Option<&mut Stats>,
        _: &AtomicBool,
    ) -> Result<Vec<Counted>, CardError> {
        let card = "card 0".into();
        Err(match self.0.wait().is_leader() {
            true => CardError::Failed { card, cause: "lost".into() },
            false => CardError::Miscounted { card, unit: 0 },
        })
    }
}

#[test]
fn of_two_failures_a_miscount_is_the_one_reported() {
    let plan = FailingTogether(std::sync::Barrier::new(2));
    assert!(Control::new().with_threads(2).count(&plan, false).unwrap_err().is_miscount());
}
