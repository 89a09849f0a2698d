//! Says so when a count is about to take hours, and names a faster way if there is one.

use std::sync::atomic::AtomicBool;

use queens::{Job, Kernel, Piece, Strategy};
use queens_run::Pool;

use crate::output;

/// A count that is expected to take longer than this is announced.
const LONG_SECONDS: f64 = 1800.0;

/// `share_left` is given for a run with a checkpoint: the share of the whole count that it has still to do.
pub(crate) fn warn_if_long(strategy: &dyn Strategy, job: Job, pool: &Pool, stop: &AtomicBool, share_left: Option<f64>) {
    let Some(core_seconds) = queens_run::rough_core_seconds(strategy, job, stop) else { return };
    let (seconds, threads) = (core_seconds * share_left.unwrap_or(1.0) / pool.threads() as f64, pool.threads());
    if seconds < LONG_SECONDS {
        return;
    }
    let (name, fastest) = (strategy.about().name, queens::fastest().about().name);
    let advice = if job.piece == Piece::Rook {
        "; without --strategy the answer, n!, comes at once".into()
    } else if name != fastest {
        format!("; --strategy {fastest} is much faster")
    } else if job.kernel.is_some_and(|kernel| kernel != Kernel::best()) {
        format!("; --kernel {} is faster", Kernel::best().name())
    } else if share_left.is_none() {
        "; --checkpoint FILE would let it resume, and --shard spread it over machines".into()
    } else {
        String::new()
    };
    let part = if share_left.is_some_and(|share| share < 1.0) { "this part of " } else { "" };
    let time = output::duration(seconds);
    let threads = output::many(threads, "thread");
    output::note(format_args!(
        "note: this is a long run: {part}n = {} by {name} will take roughly {time} on {threads}{advice}",
        job.n
    ));
}
