//! Brute force: put a queen on any column of every row, and look at the board only when it is full.
//!
//! ```text
//! Q . .     Q . .     Q . .           . . Q
//! Q . .     Q . .     Q . .    ...    . . Q      all 27 boards of n = 3 are built,
//! Q . .     . Q .     . . Q           . . Q      and all 27 are rejected
//! ```
//!
//! The first two queens above already clash, but nothing notices until the last is placed.
//!
//! **Time** O(nⁿ) boards, with up to n² / 2 pairs to compare on each. **Space** O(n).

use queens_core::{About, Event, Flow, Observer, Piece, RowByRow, State, StateValue};

/// The brute-force strategy.
#[derive(Clone, Copy, Debug)]
pub struct Naive;

impl RowByRow for Naive {
    const ABOUT: About = About::new("naive", "Any column in every row; validate the full board", "O(nⁿ)", "O(n)");

    fn search<O: Observer + ?Sized>(n: usize, piece: Piece, observer: &mut O) -> Flow {
        fill(n, piece, &mut Vec::with_capacity(n), observer)
    }
}

fn fill<O: Observer + ?Sized>(n: usize, piece: Piece, board: &mut Vec<u8>, observer: &mut O) -> Flow {
    let row = board.len();
    if row == n {
        observer.checked(row);
        let verdict = if is_peaceful(board, piece) { Event::Solution(board) } else { Event::Reject(board) };
        return observer.see(verdict, &|| state(board));
    }
    for column in 0..n {
        if !observer.allows(row, column) {
            continue;
        }
        board.push(column as u8);
        observer.see(Event::Place(row, column), &|| state(board))?;
        fill(n, piece, board, observer)?;
        board.pop();
        observer.see(Event::Remove(row, column), &|| state(board))?;
    }
    Flow::Continue(())
}

/// Compares every pair.
fn is_peaceful(board: &[u8], piece: Piece) -> bool {
    (0..board.len()).all(|upper| {
        (upper + 1..board.len()).all(|lower| !piece.attacks(lower - upper, board[upper].abs_diff(board[lower]).into()))
    })
}

fn state(board: &[u8]) -> State {
    vec![("board", StateValue::List(board.iter().map(|&column| column.into()).collect()))]
}
