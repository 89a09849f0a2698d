//! The queens that stand during a replay, in the order in which they were placed.

use queens_board::read::{Action, Move};
use queens_board::{Board, Chessman, Line};

use super::{Slip, Square};

#[derive(Clone)]
pub(super) struct Position {
    n: usize,
    goes_by_columns: bool,
    has_removals: bool,
    queens: Vec<Square>,
}

impl Position {
    pub(super) fn new(n: usize, goes_by_columns: bool, has_removals: bool) -> Self {
        Self { n, goes_by_columns, has_removals, queens: Vec::new() }
    }

    pub(super) fn n(&self) -> usize {
        self.n
    }

    pub(super) fn goes_by_columns(&self) -> bool {
        self.goes_by_columns
    }

    pub(super) fn queens(&self) -> &[Square] {
        &self.queens
    }

    pub(super) fn is_full(&self) -> bool {
        self.queens.len() == self.n
    }

    pub(super) fn board(&self) -> Board {
        board(self.n, &self.queens)
    }

    /// The row of a square, or its column if the search fills columns.
    pub(super) fn level(&self, (row, col): Square) -> usize {
        if self.goes_by_columns { col } else { row }
    }

    /// Takes a step, unless it is wrong. `leave` is shown the queens before each that comes off.
    pub(super) fn take(&mut self, step: &Move, mut leave: impl FnMut(&[Square])) -> Result<(), Slip> {
        let square = (step.square[0] as usize, step.square[1] as usize);
        if square.0.max(square.1) >= self.n {
            return Err(Slip::OffBoard(square));
        }
        let sibling = self.queens.iter().position(|&queen| self.level(queen) == self.level(square));
        let kept = match (step.action, sibling, self.queens.last()) {
            (Action::Remove, _, Some(&last)) if last == square => self.queens.len() - 1,
            (Action::Remove, _, Some(&last)) if self.queens.contains(&square) => {
                return Err(Slip::NeverTakenBack(last));
            }
            (Action::Remove, ..) => return Err(Slip::NotThere(square)),
            (Action::Place, Some(at), _) if self.has_removals => return Err(Slip::NeverTakenBack(self.queens[at])),
            (Action::Place, sibling, _) => sibling.unwrap_or(self.queens.len()),
        };
        while self.queens.len() > kept {
            leave(&self.queens);
            self.queens.pop();
        }
        if step.action == Action::Place {
            if let Some((by, along)) = self.queens.iter().find_map(|&by| Some((by, line_between(by, square)?))) {
                return Err(Slip::Attacked { square, by, along });
            }
            self.queens.push(square);
        }
        Ok(())
    }
}

fn line_between((row, col): Square, (other_row, other_col): Square) -> Option<Line> {
    let lines = [
        (row == other_row, Line::Row),
        (col == other_col, Line::Column),
        (row + other_col == other_row + col, Line::Falling),
        (row + col == other_row + other_col, Line::Rising),
    ];
    lines.into_iter().find_map(|(is_shared, line)| is_shared.then_some(line))
}

pub(super) fn board(n: usize, queens: &[Square]) -> Board {
    let queens = queens.iter().map(|&(row, col)| (row, col, Chessman::Queen));
    Board::new(n, n, queens).expect("each queen is on a square of her own, on the board")
}

pub(super) fn transposed(board: &Board) -> Board {
    let pieces = board.pieces().map(|(row, col, man)| (col, row, man));
    Board::new(board.cols(), board.rows(), pieces).expect("a board's mirror image is a board")
}
