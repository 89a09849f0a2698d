//! From finished records to an answer, with every check that can be made without a recount.

use std::time::Duration;

use queens_core::{Job, Plan, published};
use queens_run::{Control, CountError, Progress};

use crate::{Error, Record};

/// Below this size, where a pawn counts for four rows, the search for symmetric solutions takes under a second, and is quicker than timing it would be.
const TIMED_FROM: usize = 21;
const TIMING: Duration = Duration::from_millis(300);

/// The number of solutions that the records claim, where they cover each of the plan's units once.
pub(crate) fn claimed<'a>(records: impl Iterator<Item = &'a Record>, plan: &dyn Plan) -> Result<u128, Error> {
    let sum: u128 = records.map(|record| record.sum).sum();
    plan.total(sum).ok_or(Error::ImpossibleSum(sum))
}

/// The answer to `job`, from the number of `all` its board's solutions. One that is known to be wrong is refused.
pub(crate) fn answer(job: Job, all: u128, control: &Control<'_>) -> Result<u128, Error> {
    let all = published::checked(job.with_distinct(false), all).map_err(Error::Contradicted)?;
    if let Some(unconfirmed) = published::answer(job.with_distinct(false)).filter(|&value| value != all) {
        let warning = format!("the total is not the published value, {unconfirmed}, which nobody has confirmed");
        control.tell(Progress::Warning(&warning));
    }
    if !job.distinct {
        return Ok(all);
    }
    let distinct = job.up_to_symmetry(all + symmetric(job, control)?).ok_or(Error::ImpossibleTotal)?;
    Ok(published::checked(job, distinct).map_err(CountError::from)?)
}

/// Counts the symmetric solutions, which a checkpoint does not hold, each as often as a symmetry fixes it.
pub(crate) fn symmetric(job: Job, control: &Control<'_>) -> Result<u128, CountError> {
    control.tell(Progress::Stage("symmetric solutions"));
    Ok(control.count(&*queens_ladder::symmetric(job)?, false)?.solutions)
}

/// Roughly how many seconds of one core the symmetric solutions take, or `None` if it is under one.
pub fn symmetric_seconds(job: Job, control: &Control<'_>) -> Result<Option<f64>, CountError> {
    let timed = || Ok(control.estimate_core_seconds(&*queens_ladder::symmetric(job)?, TIMING, 0)?.estimate);
    (job.n + 4 * job.pawns >= TIMED_FROM).then(timed).transpose()
}
