//! Where a search first loses a solution.
//!
//! Any order of squares is right, so a skipped square shows only when the search turns back from the queens before
//! it. At each such step, look for a solution that has those queens and none of the squares tried from there. In a
//! right search that ends at once, because some row or column has no other square left. So the time is linear.

use queens_board::Board;
use queens_board::read::{Action, Move};
use queens_core::MAX_N;

use super::position::{self, Position};
use super::{Misstep, Reached, Slip, Square, last_line};
use crate::verdict::Unreadable;

/// Placements that the look for lost solutions may spend, besides an allowance for each step. A few seconds' worth.
const FREE_NODES: usize = 20_000_000;
const NODES_A_STEP: usize = 10;

/// For each row, a bit for each column.
type Squares = [u32; MAX_N];

/// How many placements the look may spend on these steps.
pub(super) fn allowance(moves: &[Move]) -> usize {
    FREE_NODES + NODES_A_STEP * moves.len()
}

/// The first of these sound steps that loses a solution. Unless they are cut short, their end is such a step too.
pub(super) fn first(
    moves: &[Move],
    mut position: Position,
    reached: &Reached,
    is_cut_short: bool,
    nodes: usize,
) -> Result<Option<Misstep>, Unreadable> {
    let (n, levels) = (position.n(), position.clone());
    let mut look = Look { n, reached, nodes };
    // The squares that were tried after each number of the standing queens.
    let mut tried = vec![Vec::<Square>::new(); n + 1];
    let mut leave = |queens: &[Square], tried: &mut Vec<Square>, line: usize| {
        let solution = look.beyond(queens, tried);
        let first_tried = tried.first().copied();
        tried.clear();
        let solution = solution?;
        let beyond = solution.pieces().map(|(row, col, _)| (row, col)).filter(|square| !queens.contains(square));
        let is_later = |square: Square| first_tried.is_none_or(|tried| levels.level(tried) != levels.level(square));
        let last_level = queens.last().map_or(0, |&last| levels.level(last));
        let square = beyond.min_by_key(|&square| (is_later(square), levels.level(square).abs_diff(last_level)))?;
        Some(Misstep { line, board: position::board(n, queens), slip: Slip::Skipped { square, solution } })
    };
    let mut lost = None;
    for step in moves {
        let _ = position.take(step, |queens| {
            lost = lost.take().or_else(|| leave(queens, &mut tried[queens.len()], step.line as usize))
        });
        if lost.is_some() {
            return Ok(lost);
        }
        if let (Action::Place, [before @ .., last]) = (step.action, position.queens()) {
            let tried = &mut tried[before.len()];
            tried.extend((!tried.contains(last)).then_some(*last));
        }
    }
    if !is_cut_short {
        let queens = position.queens();
        lost = (0..=queens.len()).rev().find_map(|kept| leave(&queens[..kept], &mut tried[kept], last_line(moves)));
    }
    match lost {
        None if look.nodes == 0 => {
            Err(Unreadable::new("the search skips too much to tell quickly whether it loses a solution", &[]))
        }
        lost => Ok(lost),
    }
}

struct Look<'a> {
    n: usize,
    reached: &'a Reached,
    nodes: usize,
}

impl Look<'_> {
    /// A solution that is never reached, with these queens and none of the squares that were tried.
    fn beyond(&mut self, queens: &[Square], tried: &[Square]) -> Option<Board> {
        let mut free: Squares = [u32::MAX >> (MAX_N - self.n); MAX_N];
        tried.iter().for_each(|&(row, col)| free[row] &= !(1 << col));
        let free = queens.iter().fold(free, |free, &queen| self.without_attacked(free, queen));
        self.complete(&mut queens.to_vec(), &free)
    }

    /// Fills the row with the fewest free squares first.
    fn complete(&mut self, queens: &mut Vec<Square>, free: &Squares) -> Option<Board> {
        let filled = queens.iter().fold(0_u32, |rows, &(row, _)| rows | 1 << row);
        let open = (0..self.n).filter(|&row| filled >> row & 1 == 0);
        let Some(row) = open.clone().min_by_key(|&row| free[row].count_ones()) else {
            return Some(position::board(self.n, queens)).filter(|board| !self.reached.contains_key(board));
        };
        let columns = open.fold(0, |columns, row| columns | free[row]);
        if columns.count_ones() as usize + queens.len() < self.n {
            return None;
        }
        (0..self.n).filter(|&col| free[row] >> col & 1 == 1).find_map(|col| {
            self.nodes = self.nodes.checked_sub(1)?;
            queens.push((row, col));
            let solution = self.complete(queens, &self.without_attacked(*free, (row, col)));
            queens.pop();
            solution
        })
    }

    fn without_attacked(&self, mut free: Squares, (row, col): Square) -> Squares {
        for (other, columns) in free[..self.n].iter_mut().enumerate() {
            let (queen, distance) = (1_u32 << col, other.abs_diff(row));
            *columns &= !(queen | queen << distance | queen >> distance);
        }
        free
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_look_that_runs_out_of_placements_clears_nobody() {
        let look = |nodes| first(&[], Position::new(8, false, true), &Reached::new(), false, nodes);
        assert!(look(7).is_err());
        assert!(matches!(look(allowance(&[])), Ok(Some(Misstep { slip: Slip::Skipped { .. }, .. }))));
    }
}
