//! Ends work that has run too long.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(10);

/// Runs `work` on the caller's thread, with a flag that is raised after `seconds`, or as soon as `stop` is.
pub(super) fn within<T>(seconds: f64, stop: &AtomicBool, work: impl FnOnce(&AtomicBool) -> T) -> T {
    let (expired, began) = (&AtomicBool::new(false), Instant::now());
    let (working, ended) = mpsc::channel::<()>();
    let watch = move || {
        while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            if stop.load(Ordering::Relaxed) || began.elapsed().as_secs_f64() > seconds {
                return expired.store(true, Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        let _working = working;
        // Under a process limit there is no watch, but a signal still ends the work.
        work(if thread::Builder::new().spawn_scoped(scope, watch).is_ok() { expired } else { stop })
    })
}
