//! Where nodes wait: a queue for each number of queens left to place, stored field by field. The newest leave first.
//!
//! Below each queue's oldest node lie a few *blanks*, which have no free squares. They fill the lanes that a queue
//! has no node for.

use crate::{Lanes, MOST_LANES, Word};

/// The vectors that are stepped side by side. Each must wait for its own refill, so one alone leaves the processor idle.
pub const VECTORS: usize = 2;
/// Enough blanks for every lane.
pub const BLANKS: usize = VECTORS * MOST_LANES;
/// The most queens that a search may have to place.
pub const MOST_QUEUES: usize = 40;

/// Room for the blanks, a batch, two children for each lane from one more turn, and a vector past their end.
const fn room<W: Word>() -> usize {
    BLANKS + W::BATCH + 2 * VECTORS * MOST_LANES + MOST_LANES
}

/// Queue `t`, from 1 up, holds the nodes with `t` queens left to place. Its fields are a fixed distance apart, and the first is
/// the nodes' index.
pub struct Queues<W> {
    memory: Vec<W>,
    /// The fields of queue 1, and how many more each queue has than the one below.
    fields: (usize, usize),
    top: usize,
    len: [usize; MOST_QUEUES + 1],
}

impl<W: Word> Queues<W> {
    /// Queues whose nodes have `fields` with one queen left, and `more_fields` for each further queen.
    pub fn new(fields: usize, more_fields: usize) -> Self {
        Self { memory: Vec::new(), fields: (fields, more_fields), top: 0, len: [0; _] }
    }

    /// Makes queues 1 to `top` exist, and be empty. `blank_index` gives the index of each of queue 1's blanks.
    pub fn prepare(&mut self, top: usize, blank_index: impl Fn(usize) -> W) {
        self.top = top;
        self.len[..=top].fill(0);
        if self.memory.len() < self.start(top + 1) {
            self.memory.resize(self.start(top + 1), 0.into());
            self.memory[..BLANKS].iter_mut().enumerate().for_each(|(lane, index)| *index = blank_index(lane));
        }
    }

    /// Makes a node with these fields the only one in the top queue.
    pub fn seed(&mut self, fields: &[W]) {
        let first = self.start(self.top) + BLANKS;
        fields.iter().enumerate().for_each(|(k, &field)| self.memory[first + k * room::<W>()] = field);
        self.len[self.top] = 1;
    }

    /// Empties queue `t`, and returns how many nodes it had.
    pub fn clear(&mut self, t: usize) -> usize {
        std::mem::take(&mut self.len[t])
    }

    /// The queue to step next, and whether it *drains*: whether no more nodes will come to it. `None` if the top queue
    /// needs more nodes, or if there are none left and `is_all_in`.
    ///
    /// The deepest queue with half a batch goes first, which bounds the memory as depth-first search does.
    #[inline(always)]
    pub fn next(&self, is_all_in: bool) -> Option<(usize, bool)> {
        let lens = &self.len[..=self.top];
        let last = lens.iter().rposition(|&len| len > 0).filter(|_| is_all_in);
        lens.iter().position(|&len| len >= W::BATCH / 2).or(last).map(|t| (t, Some(t) == last))
    }

    /// The place in queue `t` after its first `len` nodes.
    #[inline(always)]
    pub fn place(&mut self, t: usize, len: usize) -> Place<W> {
        Place(self.memory.as_mut_ptr().wrapping_add(self.start(t) + BLANKS + len))
    }

    /// The place after the last node of queue `t`.
    #[inline(always)]
    pub fn end(&mut self, t: usize) -> Place<W> {
        self.place(t, self.len[t])
    }

    /// The place at which queue `t` holds a batch. No turn may begin that would add to it from there on.
    #[inline(always)]
    pub fn full(&mut self, t: usize) -> Place<W> {
        self.place(t, W::BATCH)
    }

    /// Makes queue `t` end at one of its places.
    #[inline(always)]
    pub fn set_end(&mut self, t: usize, end: Place<W>) {
        self.len[t] = end.since(self.place(t, 0));
    }

    /// Where queue `t` begins in the memory.
    #[inline(always)]
    fn start(&self, t: usize) -> usize {
        let (below, (fields, more_fields)) = (t - 1, self.fields);
        (below * fields + (below * below - below) / 2 * more_fields) * room::<W>()
    }
}

/// A vector of nodes, in registers. The last row is the next to be filled, and a node is *done* when that has no square.
#[derive(Clone, Copy)]
pub struct Nodes<V, const WIDTH: usize> {
    /// The columns that each has used, or has left.
    pub index: V,
    /// Its other fields.
    pub free: [V; WIDTH],
}

/// A place in a queue.
///
/// # Safety
/// Every unsafe method needs the processor to have `V`'s instructions, the queue to have the rows that are named, and a
/// vector before this place and one after it to lie within the queue's room.
#[derive(Clone, Copy)]
pub struct Place<W>(*mut W);

// Each body needs only what the type passes on to its callers.
#[allow(unsafe_op_in_unsafe_fn)]
impl<W: Word> Place<W> {
    /// Whether it comes before another in the same queue.
    #[inline(always)]
    pub fn is_before(self, other: Self) -> bool {
        self.0 < other.0
    }

    /// The number of nodes between an earlier place and this one.
    #[inline(always)]
    pub(crate) fn since(self, earlier: Self) -> usize {
        (self.0.addr() - earlier.0.addr()) / size_of::<W>()
    }

    /// Moves back over as many nodes as are done in `nodes`, and puts them in those lanes.
    #[inline(always)]
    pub(crate) unsafe fn pop<V: Lanes<W>, const WIDTH: usize>(&mut self, nodes: &mut Nodes<V, WIDTH>) {
        let (pick, bytes) = nodes.free[WIDTH - 1].vacant();
        self.0 = self.0.byte_sub(bytes);
        // Plain loops, throughout the search: a closure that was not inlined would lose the vector instructions.
        for k in (0..WIDTH).rev() {
            nodes.free[k] = nodes.free[k].refill(pick, self.0.add((k + 1) * room::<W>()));
        }
        nodes.index = nodes.index.refill(pick, self.0);
    }

    /// Writes the nodes whose lane of `chosen` is not zero side by side, and moves past them.
    #[inline(always)]
    pub unsafe fn push<V: Lanes<W>>(&mut self, index: V, rows: &[V], chosen: V) {
        let (pick, bytes) = chosen.nonzero();
        index.pack(pick, self.0);
        for (k, row) in rows.iter().enumerate() {
            row.pack(pick, self.0.add((k + 1) * room::<W>()));
        }
        self.0 = self.0.byte_add(bytes);
    }
}
