//! One step of the search: the nodes of one queue get their next queen, a vector at a time.
//!
//! A node is a table index and the free squares of each row that is still empty. In one turn, every lane takes the
//! lowest free square of its next row, and strikes what that queen attacks from its other rows:
//!
//! ```text
//!     lane           0       1       2       3
//!     next row     0110    1000    0011    0100
//!     queen        0010    1000    0001    0100      the lowest bit
//!     other row    1101    1100    1110    0101      one row away
//!     child        1000    0000    1100    0001      lanes 0, 2 and 3 send a child to the next queue
//!     untried      0100    0000    0010    0000      lanes 1 and 3 are done, and take a new node from this queue
//! ```

// Every function here needs only what `admit`, `step` and `finish` ask of their callers. No vector leaves its field,
// because a queue is added to only while it holds less than a batch, and a turn takes no more nodes than it has blanks.
#![allow(unsafe_op_in_unsafe_fn)]

use std::array::from_fn;

use queens_vector::{BLANKS, Narrow, Nodes, Parents, Place, Queues, VECTORS};

use super::leaves::{Leaves, SIDE, load, look_up, no_leaf, tally};

/// Gives each node its next child, and queues those that live at `next`.
#[inline(always)]
unsafe fn bear<V: Narrow, const WIDTH: usize, const SIDES: usize>(
    nodes: &mut Nodes<V, WIDTH>,
    gaps: &[V::Gap; WIDTH],
    next: &mut Place<u16>,
) {
    let queen = nodes.take_square();
    let (index, mut free) = (nodes.index.xor(queen), nodes.free);
    for k in 0..WIDTH - 1 {
        free[k] = free[k].without(queen.attacks(gaps[k]));
    }
    if WIDTH - 1 > SIDES {
        return next.push(index, &free[..WIDTH - 1], alive(&free[..WIDTH - 1], SIDES));
    }
    // Queue 1 holds each side of a fork as a node of its own, with its index halved.
    next.push(index.halved(), &[free[0]], free[0]);
    if SIDES == 2 {
        next.push(index.halved().or(V::splat(SIDE as u16)), &[free[1]], free[1]);
    }
}

/// Gives each node its last queen. Returns the table indices.
#[inline(always)]
unsafe fn leaves<V: Narrow>(nodes: &mut Nodes<V, 1>) -> V {
    let queen = nodes.take_square();
    nodes.index.xor(queen.halved())
}

/// Zero in the lanes that have no square for some queen. A fork lives while either of its sides has one.
#[inline(always)]
unsafe fn alive<V: Narrow>(free: &[V], sides: usize) -> V {
    let mut least = free[0].or(free[sides - 1]);
    for &row in &free[sides..] {
        least = least.min(row);
    }
    least
}

/// Queues the roots from `next` on that leave a square for every queen, until there is a batch. Returns the next root.
///
/// # Safety
/// The processor must have `V`'s instructions, and the queue for this width must exist. Every row must have the length
/// of `indices`, which like `next` is a whole number of vectors.
pub(super) unsafe fn admit<V: Narrow, const WIDTH: usize, const SIDES: usize>(
    queues: &mut Queues<u16>,
    indices: &[u16],
    free: &[&[u16]],
    mut next: usize,
) -> usize {
    let (t, free): (_, [_; WIDTH]) = (WIDTH + 1 - SIDES, from_fn(|k| free[k].as_ptr()));
    V::compile(
        #[inline(always)]
        move || {
            let (mut end, full, mut rows) = (queues.end(t), queues.full(t), [V::splat(0); WIDTH]);
            while next < indices.len() && end.is_before(full) {
                for k in 0..WIDTH {
                    rows[k] = V::load(free[k].add(next));
                }
                end.push(V::load(indices.as_ptr().add(next)), &rows, alive(&rows, SIDES));
                next += V::COUNT;
            }
            queues.set_end(t, end);
            next
        },
    )
}

/// Steps the queue whose nodes have `WIDTH` rows, until it runs out or the next queue holds a batch. With `SIDES = 2`,
/// rows 0 and 1 are the two sides of a fork. Returns the number of queens placed.
///
/// # Safety
/// The processor must have `V`'s instructions. The queue must exist, and not be queue 1.
pub(super) unsafe fn step<V: Narrow, const WIDTH: usize, const SIDES: usize>(
    queues: &mut Queues<u16>,
    rows: &[i32],
    drains: bool,
) -> u64 {
    V::compile(
        #[inline(always)]
        move || {
            let (t, mut gaps) = (WIDTH + 1 - SIDES, [V::gap(1); WIDTH]);
            for k in 0..WIDTH - 1 {
                gaps[k] = V::gap(rows[k].abs_diff(rows[WIDTH - 1]) / 2);
            }
            let mut parents = Parents::<u16, V, WIDTH>::new(queues, t, drains);
            let (mut next, full) = (queues.end(t - 1), queues.full(t - 1));
            while next.is_before(full) && parents.refill() {
                let [one, other] = &mut parents.vectors;
                bear::<V, WIDTH, SIDES>(one, &gaps, &mut next);
                bear::<V, WIDTH, SIDES>(other, &gaps, &mut next);
            }
            queues.set_end(t - 1, next);
            parents.put_back(queues, t)
        },
    )
}

/// Steps queue 1 until it runs out. Returns the number of queens placed, and what their leaves add up to.
///
/// # Safety
/// The processor must have `V`'s instructions, and queue 1 must exist.
pub(super) unsafe fn finish<V: Narrow>(queues: &mut Queues<u16>, leaves: Leaves<'_>, drains: bool) -> (u64, u64) {
    match leaves {
        Leaves::Tally(table) => V::compile(
            #[inline(always)]
            move || {
                let placed = for_each_leaf::<V>(queues, drains, |leaf| tally(table, leaf));
                (placed, placed)
            },
        ),
        Leaves::LookUp(table) => V::compile(
            #[inline(always)]
            move || {
                let mut sum = 0;
                (for_each_leaf::<V>(queues, drains, |leaf| sum += look_up(table, leaf)), sum)
            },
        ),
    }
}

/// Hands `take` the leaves of queue 1, among some that stand for none. Returns the number of true ones.
#[inline(always)]
unsafe fn for_each_leaf<V: Narrow>(queues: &mut Queues<u16>, drains: bool, mut take: impl FnMut(u16)) -> u64 {
    let mut parents = Parents::<u16, V, 1>::new(queues, 1, drains);
    // Leaves are taken a turn late, so that their scalar work need not wait for this turn's vector work.
    // They are read in pairs, because loads are what that work runs short of.
    let mut late: [u32; BLANKS / 2] = from_fn(|i| u32::from(no_leaf(2 * i)) | u32::from(no_leaf(2 * i + 1)) << 16);
    loop {
        let goes_on = parents.refill();
        for pair in &late[..VECTORS * V::COUNT / 2] {
            let pair = load(pair);
            take(pair as u16);
            take((pair >> 16) as u16);
        }
        if !goes_on {
            return parents.put_back(queues, 1);
        }
        let [one, other] = &mut parents.vectors;
        leaves(one).store(late.as_mut_ptr().cast());
        leaves(other).store(late.as_mut_ptr().cast::<u16>().add(V::COUNT));
    }
}
