//! A guess at how long a count will take, quick enough to make before every one.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use queens_core::{Job, Strategy};

use crate::Pool;

/// Smaller boards are tried until one takes this long.
const LONG_ENOUGH: Duration = Duration::from_millis(2);
/// Below this size a vector search takes minutes at most, and sampling it would be a noticeable part of that.
const SAMPLED_FROM: usize = 22;
const SAMPLING: Duration = Duration::from_millis(250);

/// Seconds on one thread, good to a small factor. `None` if the count is plainly short, or if `stop` is raised.
pub fn rough_core_seconds(strategy: &dyn Strategy, job: Job, stop: &AtomicBool) -> Option<f64> {
    let pool = Pool::new(1, false);
    if strategy.about().uses_kernels {
        let plan = (job.n >= SAMPLED_FROM).then(|| strategy.plan(job.with_distinct(false)).ok())??;
        return Some(pool.estimate_core_seconds(&*plan, SAMPLING, 0, stop)?.estimate);
    }
    // A backtracker's step from n - 1 to n multiplies its nodes by something in proportion to n.
    let mut before = 0;
    for n in 4..job.n {
        let (plan, began) = (strategy.plan(Job::new(n).with_piece(job.piece)).ok()?, Instant::now());
        let nodes = pool.count(&*plan, true, stop, &mut |_| {})?.stats?.nodes();
        if began.elapsed() >= LONG_ENOUGH && before > 0 {
            let step = nodes as f64 / before as f64 / n as f64;
            return Some((n + 1..=job.n).fold(began.elapsed().as_secs_f64(), |seconds, n| seconds * step * n as f64));
        }
        before = nodes;
    }
    None
}
