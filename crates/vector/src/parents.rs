//! The nodes in the lanes. A node stays in its lane until it has had all its children, and the lane then takes another
//! from the same queue. So every lane is busy in every turn, and no branch depends on a board.

// Each body needs only what the type passes on to its callers.
#![allow(unsafe_op_in_unsafe_fn)]

use crate::{Lanes, Nodes, Place, Queues, VECTORS, Word};

/// The nodes that are being stepped, and the queue that they come from.
///
/// # Safety
/// Every method needs the processor to have `V`'s instructions, and the queue to exist and have `WIDTH + 1` fields.
pub struct Parents<W, V, const WIDTH: usize> {
    /// The nodes.
    pub vectors: [Nodes<V, WIDTH>; VECTORS],
    start: Place<W>,
    end: Place<W>,
    /// Whether to go on when the queue cannot fill every lane, since no more nodes will come to it.
    drains: bool,
    /// The queens that have been placed.
    placed: usize,
}

impl<W: Word, V: Lanes<W>, const WIDTH: usize> Parents<W, V, WIDTH> {
    /// No nodes yet, from queue `t`.
    #[inline(always)]
    pub unsafe fn new(queues: &mut Queues<W>, t: usize, drains: bool) -> Self {
        let vectors = [Nodes { index: V::splat(0.into()), free: [V::splat(0.into()); WIDTH] }; VECTORS];
        Self { vectors, start: queues.place(t, 0), end: queues.end(t), drains, placed: 0 }
    }

    /// Gives a node, or else a blank, to each lane that is done. Returns whether to take another turn.
    #[inline(always)]
    pub unsafe fn refill(&mut self) -> bool {
        let [one, other] = &mut self.vectors;
        self.end.pop(one);
        self.end.pop(other);
        if self.end.is_before(self.start) {
            let blanks = self.start.since(self.end);
            self.end = self.start;
            if !self.drains || blanks == VECTORS * V::COUNT {
                return false;
            }
            self.placed = self.placed.wrapping_sub(blanks);
        }
        self.placed = self.placed.wrapping_add(VECTORS * V::COUNT);
        true
    }

    /// Puts the nodes that are not done back in queue `t`. Returns the number of queens that were placed.
    #[inline(always)]
    pub unsafe fn put_back(mut self, queues: &mut Queues<W>, t: usize) -> u64 {
        let [one, other] = self.vectors;
        self.end.push(one.index, &one.free, one.free[WIDTH - 1]);
        self.end.push(other.index, &other.free, other.free[WIDTH - 1]);
        queues.set_end(t, self.end);
        self.placed as u64
    }
}

impl<V, const WIDTH: usize> Nodes<V, WIDTH> {
    /// Takes each lane's lowest free square out of its next row. The processor must have `V`'s instructions.
    #[inline(always)]
    pub unsafe fn take_square<W: Word>(&mut self) -> V
    where
        V: Lanes<W>,
    {
        let all = self.free[WIDTH - 1];
        self.free[WIDTH - 1] = all.without_lowest();
        all.xor(self.free[WIDTH - 1])
    }
}
