//! The same search with its stack made explicit, so that it can pause at each solution.

use std::iter::FusedIterator;

use queens_core::{Job, Solution, Strategy, Unsupported};

use crate::{Bitmask, whole_row};

/// Every solution of one size, found as it is asked for: by the column in row 0, then in row 1, and so on.
#[derive(Clone, Debug)]
pub struct Solutions {
    n: usize,
    /// One entry for each row with a queen, and one for the row below them.
    rows: Vec<Row>,
    board: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    columns: u32,
    falling: u32,
    rising: u32,
    tried: u32,
}

impl Solutions {
    /// Starts the search for `n` queens, which is at most [`MAX_N`](queens_core::MAX_N).
    pub fn new(n: usize) -> Result<Self, Unsupported> {
        Job::new(n).check(Bitmask.about())?;
        Ok(Self { n, rows: vec![Row::default()], board: Vec::new() })
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        loop {
            let row = self.rows.last_mut()?;
            let free = whole_row(self.n) & !(row.columns | row.falling | row.rising | row.tried);
            if free == 0 {
                let solution = (self.board.len() == self.n).then(|| Solution::found(&self.board));
                self.rows.pop();
                self.board.pop();
                if solution.is_some() {
                    return solution;
                }
                continue;
            }
            let square = free & free.wrapping_neg();
            row.tried |= square;
            let (falling, rising) = ((row.falling | square) << 1, (row.rising | square) >> 1);
            let below = Row { columns: row.columns | square, falling, rising, tried: 0 };
            self.rows.push(below);
            self.board.push(square.trailing_zeros() as u8);
        }
    }
}

impl FusedIterator for Solutions {}
