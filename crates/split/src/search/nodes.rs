//! One step of the search, on a vector of nodes.
//!
//! A node is a table index and the free squares of each row that is still empty. A step gives every lane the lowest
//! free square of its next row, and strikes what that queen attacks from its other rows:
//!
//! ```text
//!     lane           0       1       2       3
//!     next row     0110    1000    0011    0100
//!     queen        0010    1000    0001    0100      the lowest bit
//!     untried      0100    0000    0010    0000      lanes 1 and 3 are finished, and are refilled
//!     other row    1101    1100    1110    0101      one row away
//!     left         1000    0000    1100    0001      lanes 0, 2 and 3 have a child for the next queue
//! ```

use super::lanes::Lanes;
use super::queues::ROOM;

/// A node in each lane, with `T` rows left. In a queue the fields lie in this order, [`ROOM`] apart.
///
/// # Safety
/// Every method needs `V`'s instructions, and room for a vector in each field at its pointers.
#[derive(Clone, Copy)]
pub(super) struct Nodes<V, const T: usize> {
    /// The root's key, and the columns taken so far.
    index: V,
    /// The next row is the last.
    pub(super) free: [V; T],
}

// Closures are avoided here: one that is not inlined would be compiled without the vector instructions.
#[allow(unsafe_op_in_unsafe_fn, clippy::needless_range_loop)]
impl<V: Lanes, const T: usize> Nodes<V, T> {
    #[inline(always)]
    pub(super) unsafe fn load(from: *const u16) -> Self {
        let index = V::load(from);
        let mut free = [index; T];
        for k in 0..T {
            free[k] = V::load(from.add((k + 1) * ROOM));
        }
        Self { index, free }
    }

    /// Tries each lane's next square. Writes the children with a square left in every row, and returns how many.
    #[inline(always)]
    pub(super) unsafe fn place(&mut self, gaps: &[V::Gap; T], children: *mut u16) -> usize {
        let untried = self.free[T - 1].without_lowest();
        let queen = self.free[T - 1].xor(untried);
        self.free[T - 1] = untried;
        let mut child = Self { index: self.index.xor(queen), free: self.free };
        if T == 1 {
            child.index.halved().store(children);
            return V::COUNT;
        }
        let mut least = V::splat(u16::MAX);
        for k in 0..T - 1 {
            child.free[k] = self.free[k].without(queen.attacks(gaps[k]));
            least = least.min(child.free[k]);
        }
        child.pack(T - 1, least, children)
    }

    /// Writes the index and the first `rows` rows of the lanes where `chosen` is not zero. Returns how many they are.
    #[inline(always)]
    pub(super) unsafe fn pack(self, rows: usize, chosen: V, to: *mut u16) -> usize {
        let (pick, count) = chosen.nonzero();
        self.index.pack(pick, to);
        for k in 0..rows {
            self.free[k].pack(pick, to.add((k + 1) * ROOM));
        }
        count
    }

    /// Writes the nodes back, with those at `spare` in the `holes`.
    #[inline(always)]
    pub(super) unsafe fn refill(self, holes: V::Holes, spare: *const u16, to: *mut u16) {
        self.index.fill(holes, spare).store(to);
        for k in 0..T {
            self.free[k].fill(holes, spare.add((k + 1) * ROOM)).store(to.add((k + 1) * ROOM));
        }
    }
}
