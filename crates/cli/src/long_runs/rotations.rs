//! Counts the symmetric solutions, which a checkpoint does not hold, to go with a finished count of them all.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, ensure};
use queens_checkpoint::Error;
use queens_core::Plan;
use queens_run::Pool;
use queens_split::Rotations;

use crate::{output, progress};

/// Below this size the search is quicker than timing it would be.
const TIMED_FROM: usize = 21;
const TIMING: Duration = Duration::from_millis(300);

/// Says what [`count`] will cost.
pub(crate) fn state_cost(n: usize, pool: &Pool, stop: &AtomicBool) -> Result<()> {
    let cost = if n < TIMED_FROM {
        "under a second".into()
    } else if let Some(cost) = pool.estimate_core_seconds(&Rotations::new(n)?, TIMING, 0, stop) {
        format!("roughly {} of core time, which is not checkpointed", output::duration(cost.estimate))
    } else {
        return Ok(());
    };
    output::note(format_args!("counting the symmetric solutions will cost {cost}"));
    Ok(())
}

/// What must be added to the number of solutions to make eight times the number up to symmetry. `None` if stopped.
pub(crate) fn count(n: usize, pool: &Pool, stop: &AtomicBool) -> Result<Option<u128>> {
    let plan = Rotations::new(n)?;
    let total = progress::show("symmetric solutions", |meter| {
        meter.set_done(0, plan.units());
        pool.count(&plan, false, stop, &mut |progress| meter.set_done(progress.done, progress.units))
    });
    if total.is_none() {
        output::note("stopped before the symmetric solutions were counted");
    }
    Ok(total.map(|total| total.solutions))
}

/// The number of solutions up to symmetry, from the number of `all`. `None` if stopped.
pub(crate) fn up_to_symmetry(n: usize, all: u128, pool: &Pool, stop: &AtomicBool) -> Result<Option<u128>> {
    if n >= TIMED_FROM {
        state_cost(n, pool, stop)?;
    }
    let Some(fixed) = count(n, pool, stop)? else { return Ok(None) };
    ensure!((all + fixed).is_multiple_of(8), Error::ImpossibleTotal);
    Ok(Some((all + fixed) / 8))
}
