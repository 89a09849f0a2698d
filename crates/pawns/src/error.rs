//! Why a question about pawns gets no answer.

use queens_core::Unsupported;
use queens_run::CountError;

use crate::pattern::MAX_BUILD_SQUARES;
use crate::{Pattern, Problem, few, rings, sweep};

/// Why a question about pawns gets no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board has no rows or no columns.
    #[error("each side of the board must be at least 1")]
    NoSquares,
    /// The board has more than 100,000,000 squares, too many to lay out.
    #[error("{rows}×{cols} is too large to build; the most is {MAX_BUILD_SQUARES} squares")]
    #[non_exhaustive]
    TooLargeToBuild {
        /// Its rows.
        rows: usize,
        /// Its columns.
        cols: usize,
    },
    /// The pattern is not defined on this board.
    #[error("the {pattern} pattern needs {}; {rows}×{cols} takes {}", .pattern.needs(), fitting(*.rows, *.cols))]
    #[non_exhaustive]
    Unfit {
        /// The pattern that was asked for.
        pattern: Pattern,
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        cols: usize,
    },
    /// The board is past the limits of exact search.
    #[error(
        "the {} is too large for exact search, which takes {} squares on the plane, {} on other surfaces, and no side \
         over {}; up to {} queens can be counted on {} squares of the plane, and {} of other surfaces",
        .problem.shape, sweep::MAX_SQUARES, rings::MAX_SQUARES, sweep::MAX_SIDE,
        few::MAX_QUEENS, few::MAX_SQUARES[0], few::MAX_SQUARES[1]
    )]
    #[non_exhaustive]
    TooLargeToSearch {
        /// What was asked.
        problem: Problem,
    },
    /// No number of pawns keeps this many queens apart.
    #[error("{} queens do not fit on the {}; the most is {}", .problem.queens(), .problem.shape, .problem.most_queens())]
    #[non_exhaustive]
    TooManyQueens {
        /// What was asked.
        problem: Problem,
    },
    /// A limit on the process's memory leaves no room for the board or its tables.
    #[error(transparent)]
    Memory(#[from] Unsupported),
    /// The count does not fit in a `u128`.
    #[error("the count is too large for 128 bits")]
    Overflow,
    /// A count of plain N-Queens came to a total that is known to be wrong, or could not be made.
    #[error(transparent)]
    Counting(CountError),
    /// The search was stopped, or ran out of time, before it had the whole answer.
    #[error("the search was stopped before it had an answer")]
    Stopped,
}

fn fitting(rows: usize, cols: usize) -> String {
    Pattern::fitting(rows, cols).map(Pattern::name).collect::<Vec<_>>().join(" or ")
}
