//! The ways to finish a position that a student has begun, and what stands in the way if there is none.

use queens_core::{Event, Flow};
use serde::Serialize;

use crate::position::{Position, Square};
use crate::search::{Search, until};
use crate::step::{Act, Step};
use crate::{Result, named};

/// Enough for the empty board of n = 11, and over in well under a second.
const MOST_STEPS: u64 = 300_000;
/// How many completions are given whole.
const SAMPLES: usize = 4;

/// For each square, how many completions have a piece on it.
type Uses = Vec<Vec<u64>>;

#[derive(Serialize)]
pub(crate) struct Completions {
    found: u64,
    /// Whether those are all that there are.
    all: bool,
    uses: Uses,
    /// The first few, as each row's column.
    samples: Vec<Vec<usize>>,
    /// If there is none: the first of the student's pieces that, with those before it, leaves none.
    culprit: Option<Square>,
    /// If there is none: the blocks that are to blame.
    barrier: Option<Barrier>,
}

/// Blocked squares without which there would be a completion.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Barrier {
    squares: Vec<Square>,
    /// Whether that completion keeps the student's pieces.
    keeps_pieces: bool,
}

/// The completions of `position` with the student's pieces too, which are in the order that they were placed.
pub(crate) fn of(position: &Position, placed: &[Square]) -> Result<Completions> {
    let (mut uses, mut samples) = (vec![vec![0; position.n]; position.n], Vec::new());
    let (found, all) = explore(position, placed, |solution| {
        solution.iter().for_each(|&(row, column)| uses[row][column] += 1);
        if samples.len() < SAMPLES {
            samples.push(solution.iter().map(|&(_, column)| column).collect());
        }
        Flow::Continue(())
    })?;
    let (culprit, barrier) =
        if (found, all) == (0, true) { (culprit(position, placed)?, barrier(position, placed)?) } else { (None, None) };
    Ok(Completions { found, all, uses, samples, culprit, barrier })
}

/// Tallies every completion, however long that takes.
pub(crate) fn uses(position: &Position) -> Result<Uses> {
    let mut uses = vec![vec![0; position.n]; position.n];
    let mut tally = |event: Event<'_>| {
        if let Event::Solution(columns) = event {
            uses.iter_mut().zip(columns).for_each(|(row, &column)| row[usize::from(column)] += 1);
        }
        Flow::Continue(())
    };
    let _never_broken = named("bitmask")?.walk_puzzle(position.job()?, &position.puzzle()?, 0, &mut tally)?;
    Ok(uses)
}

fn culprit(position: &Position, placed: &[Square]) -> Result<Option<Square>> {
    for kept in (0..placed.len()).rev() {
        if explore(position, &placed[..kept], |_| Flow::Break(()))? != (0, true) {
            return Ok(Some(placed[kept]));
        }
    }
    Ok(None)
}

/// Looks among the completions of the board with no blocks for one that needs the fewest blocked squares.
fn barrier(position: &Position, placed: &[Square]) -> Result<Option<Barrier>> {
    if position.blocked.is_empty() {
        return Ok(None);
    }
    let mut unblocked = position.clone();
    unblocked.blocked.clear();
    for (kept, keeps_pieces) in [(placed, true), (&[], false)] {
        let mut fewest: Option<Vec<Square>> = None;
        explore(&unblocked, kept, |solution| {
            let needed = Vec::from_iter(solution.iter().copied().filter(|square| position.blocked.contains(square)));
            let cannot_be_beaten = needed.len() <= usize::from(keeps_pieces);
            fewest = fewest.take().into_iter().chain([needed]).min_by_key(Vec::len);
            until(cannot_be_beaten)
        })?;
        if let Some(squares) = fewest {
            return Ok((!squares.is_empty()).then_some(Barrier { squares, keeps_pieces }));
        }
    }
    Ok(None)
}

/// Shows `visit` the solutions that come within [`MOST_STEPS`], each from the top row down. Returns how many, and
/// whether the search ended.
fn explore(position: &Position, placed: &[Square], mut visit: impl FnMut(&[Square]) -> Flow) -> Result<(u64, bool)> {
    let mut position = position.clone();
    position.given.extend(placed);
    // A fault in the position itself would otherwise look like a refusal by every strategy.
    position.puzzle()?;
    let mut searches = queens_ladder::strategies().iter().rev().map(|&strategy| Search::new(strategy, &position, 0));
    let search = searches.find_map(Result::ok).ok_or("no strategy can search this board")?;
    let (last, flow) = search.follow(&Step::default(), |step, _| {
        if step.act == Act::Solution {
            let mut squares = Vec::from_iter(step.pieces.iter().map(|&(row, column, _)| (row, column)));
            squares.sort_unstable();
            visit(&squares)?;
        }
        until(step.number > MOST_STEPS)
    });
    Ok((last.solutions, flow.is_continue()))
}
