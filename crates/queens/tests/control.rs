//! A count under a `Control`: its progress, its stop, and the check on its total.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use queens::{About, Control, Count, CountError, Job, Piece, Progress, Strategy, Unsupported};
use queens_core::Plan;

#[test]
fn progress_goes_from_no_units_to_all() {
    let heard = Mutex::new(Vec::new());
    let listen = |progress: Progress| {
        if let Progress::Units { done, units } = progress {
            heard.lock().unwrap().push((done, units));
        }
    };
    let control = Control::new().with_threads(3).with_progress(&listen);
    assert_eq!((control.threads(), Count::new(Job::new(12)).run(&control).unwrap().solutions), (3, 14_200));
    let heard = heard.lock().unwrap();
    assert!(heard.len() > 2 && heard.iter().copied().eq((0..=heard[0].1).map(|done| (done, heard[0].1))), "{heard:?}");
}

/// One unit of `naive` at this size would never end, so the strategy itself must be told.
#[test]
fn a_stop_or_a_time_limit_reaches_into_a_unit() {
    let count = Count::new(Job::new(30)).with_strategy(queens::strategy("naive").unwrap());
    let (soon, never) = (Duration::from_millis(20), Duration::from_secs(1 << 30));
    for threads in [1, 2] {
        let control = Control::new().with_threads(threads);
        assert_eq!(count.run(&control.clone().with_time_limit(soon).with_time_limit(never)), Err(CountError::Stopped));
        for control in [control.clone(), control.with_time_limit(never)] {
            let stop = AtomicBool::new(false);
            std::thread::scope(|scope| {
                let counting = scope.spawn(|| count.run(&control.with_stop(&stop)));
                std::thread::sleep(soon);
                stop.store(true, Ordering::Relaxed);
                assert_eq!(counting.join().unwrap(), Err(CountError::Stopped));
            });
        }
    }
}

/// It counts the next size up.
#[derive(Debug)]
struct Miscounting;

impl Strategy for Miscounting {
    fn about(&self) -> &About {
        queens::fastest().about()
    }

    fn plan(&self, mut job: Job) -> Result<Box<dyn Plan>, Unsupported> {
        job.n += 1;
        queens::fastest().plan(job)
    }
}

#[test]
fn a_total_that_contradicts_a_confirmed_one_is_an_error() {
    for (distinct, confirmed) in [(false, "92"), (true, "12")] {
        let error = Count::new(Job::new(8).with_distinct(distinct)).with_strategy(&Miscounting).run(&Control::new());
        let Err(error @ CountError::Miscount(_)) = error else { panic!("{error:?}") };
        assert!(error.to_string().contains(&format!("the published value, {confirmed},")), "{error}");
    }
    assert!(matches!(queens::count_with(&Miscounting, Job::new(8), 1), Err(Unsupported::Miscount(_))));
    assert!(queens::tally(&Miscounting, Job::new(8), 1).unwrap_err().is_miscount());
}

#[test]
fn rooks_come_from_the_formula_with_no_nodes() {
    let (rooks, control) = (|n| Job::new(n).with_piece(Piece::Rook), Control::new());
    let total = Count::new(rooks(5)).with_stats(true).run(&control).unwrap();
    assert_eq!((total.solutions, total.stats.map(|stats| stats.nodes())), (120, Some(0)));
    assert!(Count::new(rooks(33)).run(&control).is_err());
    assert_eq!(Count::new(rooks(5).with_distinct(true)).run(&control), Err(Unsupported::DistinctRooks.into()));
}
