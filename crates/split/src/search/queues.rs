//! The search itself: a queue of nodes for each depth, stepped a vector at a time.
//!
//! Children are packed side by side as they are queued, and a finished node's lane is refilled at once, so every
//! vector is full of live nodes and no branch depends on a board. The deepest queue with a batch waiting goes first,
//! which bounds the memory as depth-first search does.

use std::array::from_fn;
use std::sync::atomic::{AtomicBool, Ordering};

use super::lanes::Lanes;
use super::nodes::Nodes;
use super::{Leaves, MOST_LANES, MOST_ROWS};
use crate::roots::Roots;

/// The nodes that a queue gathers before it is stepped. More spreads the cost of changing queue; fewer stay in L1.
const BATCH: usize = 1024;
/// How many vectors at the front of a queue are stepped in turn. Each waits for its own last step, so fewer leave the
/// processor idle; more make the slow end of a search longer.
const FRONT: usize = 4;
/// Room for a queue that is one short of a batch, the children of a low queue, and a vector written past their end.
pub(super) const ROOM: usize = BATCH + (FRONT + 3) * MOST_LANES;

/// A queue is low when it has too few nodes to fill its front and to refill a vector.
const fn low<V: Lanes>() -> usize {
    (FRONT + 1) * V::COUNT
}

/// One field of every node in a queue.
#[derive(Clone)]
#[repr(C, align(64))]
struct Field([u16; ROOM]);

/// Queue `t` holds the nodes with `t` rows left, as `t + 1` fields: the index, then rows `0..t`. Queue 0 holds leaves.
///
/// A queue is stepped only while the one below it holds less than a batch, so none outgrows [`ROOM`].
#[derive(Default)]
pub(super) struct Queues {
    fields: Vec<Field>,
    len: [usize; MOST_ROWS + 1],
    rows: [i32; MOST_ROWS],
    placed: [u64; MOST_ROWS],
}

/// The number of fields in the queues below queue `t`.
const fn fields_below(t: usize) -> usize {
    t * (t + 1) / 2
}

impl Queues {
    /// How many queens the last search placed in each row.
    pub(super) fn placed(&self) -> &[u64] {
        &self.placed
    }

    /// # Safety
    /// The processor must have the instructions that `V` uses.
    #[inline(always)]
    pub(super) unsafe fn search<V: Lanes>(
        &mut self,
        roots: &Roots,
        rows: &[i32],
        leaves: &mut Leaves<'_>,
        stop: &AtomicBool,
    ) {
        let top = rows.len();
        if top == 0 {
            return roots.indices[..roots.len].iter().for_each(|index| leaves.take(&[index / 2]));
        }
        self.rows[..top].copy_from_slice(rows);
        (self.len, self.placed) = Default::default();
        if self.fields.len() < fields_below(top + 1) {
            self.fields.resize(fields_below(top + 1), Field([0; ROOM]));
        }
        let free: [&[u16]; MOST_ROWS] = from_fn(|k| roots.free(rows[k.min(top - 1)]));

        // Queue `open` is the highest that is still in use. Once the roots are all in, each is emptied in turn.
        let (mut next_root, mut open, mut t) = (0, top, top);
        while !stop.load(Ordering::Relaxed) {
            let all_in = next_root == roots.indices.len();
            if t > 0 && self.len[t - 1] >= BATCH {
                t -= 1;
            } else if t < open && self.len[t] < low::<V>() {
                t += 1;
                continue;
            } else if t == open && !all_in && self.len[t] < BATCH {
                // SAFETY: the caller vouches for the instructions, and the queue holds less than a batch.
                next_root = unsafe { self.admit::<V>(&roots.indices, &free[..top], next_root) };
                continue;
            } else if self.len[t] == 0 {
                let Some(lower) = open.checked_sub(1) else { return };
                (open, t) = (lower, lower);
                continue;
            }
            macro_rules! step {
                ($($t:literal)*) => {
                    match t {
                        // SAFETY: the caller vouches for the instructions, queues up to `top` have their fields, and
                        // the loop has left every queue below `t` with less than a batch.
                        $($t => unsafe { self.step::<V, $t>() },)*
                        _ => leaves.take(&self.fields[0].0[..std::mem::take(&mut self.len[0])]),
                    }
                };
            }
            step!(1 2 3 4 5 6 7 8 9 10 11 12);
        }
    }

    /// Queues the roots from `next` on that leave a square in every row, until there is a batch. Returns the next root.
    ///
    /// # Safety
    /// The processor must have `V`'s instructions, and queue `free.len()` its fields. Every slice must have the length
    /// of `indices`, which like `next` is a whole number of vectors.
    #[inline(always)]
    unsafe fn admit<V: Lanes>(&mut self, indices: &[u16], free: &[&[u16]], mut next: usize) -> usize {
        let (queue, mut len) = (self.start(free.len()), self.len[free.len()]);
        while next < indices.len() && len < BATCH {
            // SAFETY: a whole vector is left at `next`, and one written at `len < BATCH` ends inside its field.
            unsafe {
                let mut least = V::splat(u16::MAX);
                for row in free {
                    least = least.min(V::load(row.as_ptr().add(next)));
                }
                let (alive, count) = least.nonzero();
                V::load(indices.as_ptr().add(next)).pack(alive, queue.add(len));
                for (k, row) in free.iter().enumerate() {
                    V::load(row.as_ptr().add(next)).pack(alive, queue.add((k + 1) * ROOM + len));
                }
                (next, len) = (next + V::COUNT, len + count);
            }
        }
        self.len[free.len()] = len;
        next
    }

    /// Steps the nodes at the front of queue `T`, until it runs low or queue `T - 1` has a batch. If it is low already,
    /// steps each of its nodes once.
    ///
    /// # Safety
    /// The processor must have `V`'s instructions, queue `T` its fields, and queue `T - 1` less than a batch.
    #[inline(always)]
    unsafe fn step<V: Lanes, const T: usize>(&mut self) {
        let (mut len, mut born) = (self.len[T], self.len[T - 1]);
        let (mut at, mut placed) = (0, 0);
        let children = self.start(T - 1);
        // SAFETY: the vectors at `at`, `kept` and `len` start no later than the end of this queue, and `born` passes a
        // batch by less than `low`. `ROOM` has space for a vector beyond either.
        unsafe {
            let parents = children.add(T * ROOM);
            let mut gaps = [V::gap(1); T];
            for (gap, row) in gaps.iter_mut().zip(&self.rows[..T - 1]) {
                *gap = V::gap(row.abs_diff(self.rows[T - 1]) / 2);
            }

            if len >= low::<V>() {
                // A node with nothing left to try gives its lane to one from the back of the queue.
                while len >= low::<V>() && born < BATCH {
                    let mut nodes = Nodes::<V, T>::load(parents.add(at));
                    born += nodes.place(&gaps, children.add(born));
                    let (holes, count) = nodes.free[T - 1].holes();
                    len -= count;
                    nodes.refill(holes, parents.add(len), parents.add(at));
                    (at, placed) = ((at + V::COUNT) % (FRONT * V::COUNT), placed + V::COUNT);
                }
            } else {
                // Lanes past the end get an empty next row, so they are not kept, and an empty row 0, so they are barren.
                V::splat(0).store(parents.add(T * ROOM + len));
                V::splat(0).store(parents.add(ROOM + len));
                let mut kept = 0;
                while at < len {
                    let mut nodes = Nodes::<V, T>::load(parents.add(at));
                    born += nodes.place(&gaps, children.add(born)).min(len - at);
                    kept += nodes.pack(T, nodes.free[T - 1], parents.add(kept));
                    at += V::COUNT;
                }
                (placed, len) = (len, kept);
            }
        }
        (self.len[T], self.len[T - 1]) = (len, born);
        self.placed[T - 1] += placed as u64;
    }

    /// The first field of queue `t`. The others follow it, [`ROOM`] apart, and then come the higher queues.
    #[inline(always)]
    fn start(&mut self, t: usize) -> *mut u16 {
        self.fields[fields_below(t)..].as_mut_ptr().cast()
    }
}
