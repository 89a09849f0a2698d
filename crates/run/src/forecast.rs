//! A guess at how long a count will take, quick enough to make before every one.

use std::time::Duration;

use queens_core::{Ability, Job, Kernel, Strategy};

use crate::Control;
use crate::clock::thread_seconds;

/// Smaller boards are tried until one takes this long.
const LONG_ENOUGH: Duration = Duration::from_millis(2);
/// Below this size, where a pawn counts for four rows, a vector search takes minutes at most, and sampling it would be a noticeable part of that.
const SAMPLED_FROM: usize = 22;
/// The same on a graphics card.
const SAMPLED_FROM_ON_CARDS: usize = 25;
const SAMPLING: Duration = Duration::from_millis(250);

/// Seconds added up over the threads, good to a small factor. `None` if the count is plainly short, or if `control` stops the guess.
pub fn rough_core_seconds(strategy: &dyn Strategy, job: Job, control: &Control<'_>) -> Option<f64> {
    let alone = control.silent().with_threads(1);
    if strategy.about().uses_kernels && !strategy.about().can(Ability::Steps) {
        // Threads that share a card wait for one another, so all of them must take part.
        let (from, samplers) = if job.kernel.is_some_and(Kernel::is_gpu) {
            (SAMPLED_FROM_ON_CARDS, control.silent())
        } else {
            (SAMPLED_FROM, alone)
        };
        let plan = (job.n + 4 * job.pawns >= from).then(|| strategy.plan(job.with_distinct(false)).ok())??;
        return Some(samplers.estimate_core_seconds(&*plan, SAMPLING, 0).ok()?.estimate);
    }
    // A backtracker's step from n - 1 to n multiplies its nodes by something in proportion to n.
    let mut before = 0;
    for n in 4..job.n {
        let smaller = Job::new(n).with_piece(job.piece).with_surface(job.surface);
        let (plan, began) = (strategy.plan(smaller).ok()?, thread_seconds());
        let nodes = alone.count(&*plan, true).ok()?.stats?.nodes();
        let seconds = thread_seconds() - began;
        if seconds >= LONG_ENOUGH.as_secs_f64() && before > 0 {
            let step = nodes as f64 / before as f64 / n as f64;
            return Some((n + 1..=job.n).fold(seconds, |seconds, n| seconds * step * n as f64));
        }
        before = nodes;
    }
    None
}
