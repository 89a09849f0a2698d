//! The same search as with hash sets, on three integers: bit `c` says that column `c` of the next row is attacked.
//!
//! A diagonal moves one column a row, so going down a row shifts its mask by one bit:
//!
//! ```text
//! . Q . .     columns  . x . .
//!             falling  . . x .     moved right
//!             rising   x . . .     moved left
//! . . . ?     free     . . . x     one OR and one NOT test the whole row
//! ```
//!
//! The tree is the same, node for node, but no attacked square is ever looked at, and nothing has to be undone.
//!
//! **Time** O(n!) at most. **Space** O(n).

mod solutions;

use queens_core::{About, Event, Flow, MAX_N, Observer, Piece, RowByRow, State, StateValue};
pub use solutions::Solutions;

/// Backtracking with three bit masks.
#[derive(Clone, Copy, Debug)]
pub struct Bitmask;

impl RowByRow for Bitmask {
    const ABOUT: About = About::new("bitmask", "The same tree, with the three sets as bit masks", "O(n!)", "O(n)")
        .improving_on("hashset");

    fn search<O: Observer + ?Sized>(n: usize, piece: Piece, observer: &mut O) -> Flow {
        let diagonals = if piece.moves_diagonally() { u32::MAX } else { 0 };
        Search { n, whole_row: whole_row(n), diagonals, board: [0; MAX_N], observer }.fill(0, 0, 0, 0)
    }
}

struct Search<'a, O: ?Sized> {
    n: usize,
    whole_row: u32,
    /// All ones for queens, and none for rooks.
    diagonals: u32,
    board: [u8; MAX_N],
    observer: &'a mut O,
}

impl<O: Observer + ?Sized> Search<'_, O> {
    fn fill(&mut self, row: usize, columns: u32, falling: u32, rising: u32) -> Flow {
        let whole_row = self.whole_row;
        let here = || state(whole_row, columns, falling, rising);
        if row == self.n {
            return self.observer.see(Event::Solution(&self.board[..row]), &here);
        }
        let mut free = whole_row & !(columns | falling | rising);
        while free != 0 {
            let square = free & free.wrapping_neg();
            free ^= square;
            let column = square.trailing_zeros() as usize;
            if !self.observer.allows(row, column) {
                continue;
            }
            self.board[row] = column as u8;
            let diagonal = square & self.diagonals;
            let below = (columns | square, (falling | diagonal) << 1, (rising | diagonal) >> 1);
            self.observer.see(Event::Place(row, column), &|| state(whole_row, below.0, below.1, below.2))?;
            self.fill(row + 1, below.0, below.1, below.2)?;
            self.observer.see(Event::Remove(row, column), &here)?;
        }
        Flow::Continue(())
    }
}

fn whole_row(n: usize) -> u32 {
    ((1u64 << n) - 1) as u32
}

fn state(whole_row: u32, columns: u32, falling: u32, rising: u32) -> State {
    [("columns", columns), ("falling ↘", falling), ("rising ↙", rising)]
        .map(|(name, mask)| (name, StateValue::Mask(mask & whole_row)))
        .into()
}
