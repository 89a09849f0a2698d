//! Questions whose fewest pawns are known without search, because a constructed board meets the proved bound.

use queens_board::{Board, Chessman};
use queens_core::any_solution;

use crate::pattern::{MAX_BUILD_SQUARES, board_bytes};
use crate::shape::Shape;
use crate::{Pattern, bounds};

/// How to lay out a best board, from the top left corner.
#[derive(Clone, Copy)]
pub(crate) enum Settled {
    /// This many rows of a solution to N-Queens, which need no pawn.
    Plain(usize),
    /// A pattern that fills this part of the board.
    Pattern(Pattern, Shape),
}

impl Settled {
    pub(crate) fn find(shape: Shape, queens: usize) -> Option<Self> {
        let (short, long) = (shape.rows.min(shape.cols), shape.rows.max(shape.cols));
        if !shape.is_flat() || shape.squares() > MAX_BUILD_SQUARES {
            return None;
        }
        // Where the queens do not fill the board, they may fill a shorter one.
        let shortest = 2 * queens.div_ceil(short.div_ceil(2));
        let lengths = [long, shortest, shortest.saturating_sub(1)].into_iter().filter(|&length| length <= long);
        let cut = |length| {
            if shape.rows > shape.cols { Shape { rows: length, ..shape } } else { Shape { cols: length, ..shape } }
        };
        let mut patterns = lengths.map(cut).filter(|part| part.most_queens() == queens).filter_map(|part| {
            let pattern = Pattern::fitting(part.rows, part.cols).next()?;
            (pattern.pawns(part) == bounds::fewest_possible(shape, queens)).then_some(Self::Pattern(pattern, part))
        });
        patterns.next().or((queens <= short && plain_size(queens) <= long).then_some(Self::Plain(queens)))
    }

    /// The memory that it takes to make the board, and to keep a copy.
    pub(crate) fn bytes(self) -> u64 {
        let pieces = match self {
            Self::Plain(queens) => queens,
            Self::Pattern(pattern, part) => part.most_queens() + pattern.pawns(part),
        };
        board_bytes(pieces) * 3 / 2
    }

    pub(crate) fn board(self, shape: Shape) -> Board {
        let board = match self {
            Self::Plain(queens) => {
                let columns = any_solution(plain_size(queens)).expect("only 2 and 3 have no solution").take(queens);
                let turn = |(row, col)| if shape.rows > shape.cols { (col, row) } else { (row, col) };
                let men = columns.enumerate().map(turn).map(|(row, col)| (row, col, Chessman::Queen));
                Board::new(shape.rows, shape.cols, men)
            }
            Self::Pattern(pattern, part) => {
                let board = pattern.board(part.rows, part.cols);
                if part == shape { Ok(board) } else { Board::new(shape.rows, shape.cols, board.pieces()) }
            }
        };
        board.expect("the pieces are on the board")
    }
}

/// The smallest N-Queens that has a solution with so many rows.
const fn plain_size(queens: usize) -> usize {
    if matches!(queens, 2 | 3) { 4 } else { queens }
}

/// Whether there is just one arrangement: the most queens on a flat board of two odd sides, and pawns on all the rest.
pub(crate) fn is_forced(shape: Shape, queens: usize) -> bool {
    shape.is_flat() && shape.squares() % 2 == 1 && queens == shape.most_queens()
}
