//! Says so when a count is about to take hours, and names a faster way if there is one.

use queens::{Ability, Control, Count, Job, Kernel, Piece, counted};

use crate::output;

/// A count that is expected to take longer than this is announced.
const LONG_SECONDS: f64 = 1800.0;

/// `share_left` is given for a run with a checkpoint: the share of the whole count that it has still to do.
pub(crate) fn warn_if_long(count: &Count<'_>, job: Job, control: &Control<'_>, share_left: Option<f64>) {
    let Some((strategy, whole)) = count.strategy().zip(count.rough_seconds(control)) else { return };
    let seconds = whole * share_left.unwrap_or(1.0);
    if seconds < LONG_SECONDS {
        return;
    }
    let (name, fastest) = (strategy.about().name, Count::new(job).strategy().unwrap_or(strategy).about().name);
    let advice = if job.piece == Piece::Rook {
        "; without --strategy the answer, n!, comes at once".into()
    } else if name != fastest {
        format!("; --strategy {fastest} is much faster")
    } else if job.kernel.is_some_and(|kernel| kernel != Kernel::best() && !kernel.is_gpu()) {
        format!("; --kernel {} is faster", Kernel::best().name())
    } else if share_left.is_none() && strategy.about().can(Ability::Checkpoints) {
        "; --checkpoint FILE would let it resume, and --shard spread it over machines".into()
    } else {
        String::new()
    };
    let part = if share_left.is_some_and(|share| share < 1.0) { "this part of " } else { "" };
    let time = output::duration(seconds);
    let cards = if job.kernel.is_some_and(Kernel::is_gpu) { "graphics cards and " } else { "" };
    let threads = counted(control.threads(), "thread");
    output::note(format_args!(
        "note: this is a long run: {part}{job} by {name} will take roughly {time} on {cards}{threads}{advice}"
    ));
}

/// Says what counting the symmetric solutions will cost. Where that is under a second, it does so only if `always`.
pub(crate) fn state_symmetric_cost(job: Job, always: bool, control: &Control<'_>) {
    let cost = match queens::checkpoint::symmetric_seconds(job, control) {
        Ok(Some(seconds)) => format!("roughly {} of core time, which is not checkpointed", output::duration(seconds)),
        Ok(None) if always => "under a second".into(),
        // The count itself will report whatever ended its timing.
        _ => return,
    };
    output::note(format_args!("counting the symmetric solutions will cost {cost}"));
}
