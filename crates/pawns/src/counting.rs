//! Counts that are better left to something other than the searches.

use std::time::{Duration, Instant};

use queens_core::{Job, Unsupported, published};
use queens_run::CountError;

use crate::engine::{Engine, Flow, Halt, Pieces};
use crate::few::Few;
use crate::shape::Shape;
use crate::{Control, Error};

/// The search's first turn, and how many times longer than the search's each turn of [`Few`] is.
const FIRST_TURN: Duration = Duration::from_millis(10);
const RATIO: u32 = 5;

/// Counts n + k queens with k pawns by its own counter. `None` if there are too many pawns for that.
pub(crate) fn by_units(job: Job, control: &Control<'_>) -> Option<Result<u128, Error>> {
    let plan = match queens_ladder::fastest_for(job).plan(job) {
        Err(Unsupported::TooManyPawns(_)) => return None,
        plan => plan,
    };
    let count = || Ok(published::checked(job, control.count(&*plan?, false)?.solutions)?);
    Some(count().map_err(|error| if error == CountError::Stopped { Error::Stopped } else { Error::Counting(error) }))
}

/// Lets a search and [`Few`] take turns until one has the count. Either may be a million times faster than the other:
/// the search on a narrow board or with hardly a pawn to spare, and `Few` otherwise. Only `Few` can tell how long it
/// will take, so the search gets a share of that time.
pub(crate) fn in_turns(
    search: &mut dyn Engine,
    shape: Shape,
    pieces: Pieces,
    distinct: bool,
    control: &Control<'_>,
) -> Flow<u128> {
    let (mut few, mut turn, mut spent) = (None, FIRST_TURN, Duration::ZERO);
    while !control.is_stopped() {
        match search.count(pieces, distinct, &control.clone().with_time_limit(turn)) {
            Err(Halt::Stopped) => {}
            counted => return counted,
        }
        let (few, began) = (few.get_or_insert_with(|| Few::new(shape, pieces)), Instant::now());
        if few.advance(&control.clone().with_time_limit(turn.saturating_mul(RATIO))).is_ok() {
            return few.count(distinct, control);
        }
        spent += began.elapsed();
        turn = spent.mul_f64(few.left_per_done()).max(spent) / RATIO;
    }
    Err(Halt::Stopped)
}
