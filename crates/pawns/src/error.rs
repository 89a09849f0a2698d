//! Why a question about pawns gets no answer.

use crate::{MAX_BUILD_SQUARES, Pattern, Problem, rings, sweep};

/// Why a question about pawns gets no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board has no rows or no columns.
    #[error("each side of the board must be at least 1")]
    NoSquares,
    /// The board, of these rows and columns, has too many squares to lay out.
    #[error("{0}×{1} is too large to build; the most is {MAX_BUILD_SQUARES} squares")]
    TooLargeToBuild(usize, usize),
    /// The pattern is not defined on a board of these rows and columns.
    #[error("the {0} pattern needs {needs}; {1}×{2} takes {fitting}", needs = .0.needs(), fitting = fitting(*.1, *.2))]
    Unfit(Pattern, usize, usize),
    /// The board is past the limits of exact search.
    #[error(
        "the {} is too large for exact search, which takes {} squares on the plane, {} on other surfaces, and no side \
         over {}",
        .0.shape, sweep::MAX_SQUARES, rings::MAX_SQUARES, sweep::MAX_SIDE
    )]
    TooLargeToSearch(Problem),
    /// No number of pawns keeps this many queens apart.
    #[error("{} queens do not fit on the {}; the most is {}", .0.queen_count(), .0.shape, .0.most_queens())]
    TooManyQueens(Problem),
    /// The count does not fit in a `u128`.
    #[error("the count is too large for 128 bits")]
    Overflow,
    /// The search was stopped, or ran out of time, before it had the whole answer.
    #[error("the search was stopped before it had an answer")]
    Stopped,
}

fn fitting(rows: usize, cols: usize) -> String {
    Pattern::fitting(rows, cols).map(Pattern::name).collect::<Vec<_>>().join(" or ")
}
