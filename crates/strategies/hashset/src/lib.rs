//! Backtracking: remember which lines are taken, and refuse a square before placing anything on it.
//!
//! Along a falling diagonal `row - column` is constant, and along a rising one `row + column`. So three sets of
//! numbers say whether a square is attacked:
//!
//! ```text
//! . Q . .     columns {1}    falling {-1}    rising {1}
//! x x x ?     (1,0) is on rising 1, (1,1) in column 1, (1,2) on falling -1: only (1,3) is tried
//! ```
//!
//! A refused square takes with it every board that would have been built on it.
//!
//! **Time** O(n!) at most, since each row has at least one column fewer than the last. **Space** O(n).

use std::collections::HashSet;

use queens_core::{About, Event, Flow, Observer, Piece, RowByRow, State, StateValue};

/// Backtracking with three hash sets.
#[derive(Clone, Copy, Debug)]
pub struct HashSets;

impl RowByRow for HashSets {
    const ABOUT: About =
        About::new("hashset", "Three sets of taken lines; prune before placing", "O(n!)", "O(n)").improving_on("naive");

    fn search<O: Observer + ?Sized>(n: usize, piece: Piece, observer: &mut O) -> Flow {
        Search { n, piece, ..Search::default() }.fill(observer)
    }
}

#[derive(Default)]
struct Search {
    n: usize,
    piece: Piece,
    board: Vec<u8>,
    columns: HashSet<i32>,
    falling: HashSet<i32>,
    rising: HashSet<i32>,
}

impl Search {
    fn fill<O: Observer + ?Sized>(&mut self, observer: &mut O) -> Flow {
        let row = self.board.len();
        if row == self.n {
            return observer.see(Event::Solution(&self.board), &|| self.state());
        }
        for column in 0..self.n {
            if !observer.allows(row, column) {
                continue;
            }
            observer.checked(row);
            let (r, c) = (row as i32, column as i32);
            if self.columns.contains(&c) || self.falling.contains(&(r - c)) || self.rising.contains(&(r + c)) {
                observer.see(Event::Skip(row, column), &|| self.state())?;
                continue;
            }

            self.board.push(column as u8);
            self.columns.insert(c);
            if self.piece.moves_diagonally() {
                self.falling.insert(r - c);
                self.rising.insert(r + c);
            }
            observer.see(Event::Place(row, column), &|| self.state())?;

            self.fill(observer)?;

            self.board.pop();
            self.columns.remove(&c);
            self.falling.remove(&(r - c));
            self.rising.remove(&(r + c));
            observer.see(Event::Remove(row, column), &|| self.state())?;
        }
        Flow::Continue(())
    }

    fn state(&self) -> State {
        let sorted = |set: &HashSet<i32>| {
            let mut lines: Vec<i32> = set.iter().copied().collect();
            lines.sort_unstable();
            StateValue::Set(lines)
        };
        vec![
            ("columns", sorted(&self.columns)),
            ("row − column", sorted(&self.falling)),
            ("row + column", sorted(&self.rising)),
        ]
    }
}
