//! The vector search: the nodes of one level get their next piece, a vector at a time.
//!
//! A node is its free columns, its two masks of diagonals, for amazons its latest piece, and the squares of its level
//! that it has not tried. This is the only module of the crate with unsafe code.

// Every unsafe function here needs only that the processor has `V`'s instructions, and what `search` sets up: a queue
// with room for each level, which is added to only while it holds less than a batch.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use std::sync::atomic::{AtomicBool, Ordering};

use queens_core::{Kernel, Stats};
use queens_vector::{Nodes, Parents, Place, Queues, Wide, wide_kernel};

use crate::levels::Level;

/// The fields of a node, besides its free columns. An amazon's has one more.
const FALLING: usize = 0;
const RISING: usize = 1;
const LATEST: usize = 2;
const QUEEN_FIELDS: usize = 3;
const AMAZON_FIELDS: usize = 4;
/// A shift that leaves nothing.
const OUT_OF_REACH: u32 = 32;

type BackEnd = unsafe fn(&mut Queues<u32>, &[Level], usize, bool) -> u64;

/// One thread's queues, and the kernel that works on them.
pub(crate) struct Search {
    queues: Queues<u32>,
    fields: usize,
    /// Only ever a back end that this processor can run, for nodes with that many fields.
    step: BackEnd,
}

impl Search {
    pub(crate) fn new(kernel: Kernel, leaps: bool) -> Self {
        fn steps<V: Wide>() -> [BackEnd; 2] {
            [step::<V, QUEEN_FIELDS>, step::<V, AMAZON_FIELDS>]
        }
        let steps = match wide_kernel(kernel) {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => steps::<queens_vector::avx512::Vector>(),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => steps::<queens_vector::avx2::Vector>(),
            _ => steps::<[u32; 4]>(),
        };
        let fields = if leaps { AMAZON_FIELDS } else { QUEEN_FIELDS };
        Self { queues: Queues::new(1 + fields, 0), fields, step: steps[usize::from(leaps)] }
    }

    /// The ways to put a piece on every level, with these `columns` free, or `None` if `stop` was raised first.
    pub(crate) fn count(
        &mut self,
        levels: &[Level],
        columns: u32,
        mut stats: Option<&mut Stats>,
        stop: &AtomicBool,
    ) -> Option<u64> {
        match levels.first() {
            None => return Some(1),
            Some(_) if levels.iter().any(|level| level.open == 0) => return Some(0),
            Some(first) => {
                let mut root = [columns, 0, 0, 0, 0];
                root[self.fields] = first.open;
                self.queues.prepare(levels.len(), |_| 0);
                self.queues.seed(&root[..=self.fields]);
            }
        }
        let mut solutions = 0;
        while let Some((left, drains)) = self.queues.next(true) {
            if stop.load(Ordering::Relaxed) {
                return None;
            }
            let placed = match left {
                // One column is left, so a node that has a square there is a solution.
                1 => self.queues.clear(1) as u64,
                // SAFETY: `new` chose a back end that this processor has, and `next` a queue whose children have room.
                _ => unsafe { (self.step)(&mut self.queues, levels, left, drains) },
            };
            solutions += if left == 1 { placed } else { 0 };
            stats.iter_mut().for_each(|stats| stats.add_nodes(levels[levels.len() - left].row as usize, placed));
        }
        Some(solutions)
    }
}

/// What is the same for every node that goes from one level to the next.
struct Move<V: Wide> {
    pawn: V,
    rows_down: V::Shift,
    /// How far to each side the new piece, and the one before it, attack the next level by a leap.
    leaps: [V::Shift; 2],
    closed: V,
    not_due: V,
}

impl<V: Wide> Move<V> {
    /// The move from the level with `left` pieces to go.
    #[inline(always)]
    unsafe fn new(levels: &[Level], left: usize) -> Self {
        let at = levels.len() - left;
        let (here, next) = (levels[at], levels[at + 1]);
        let sideways = |from: Level| 3u32.checked_sub(next.row - from.row).filter(|&by| by > 0).unwrap_or(OUT_OF_REACH);
        Self {
            pawn: V::splat(here.pawn),
            rows_down: V::shift(next.row - here.row),
            leaps: [V::shift(sideways(here)), V::shift(sideways(levels[at.saturating_sub(1)]))],
            closed: V::splat(!next.open),
            not_due: V::splat(!next.due),
        }
    }

    /// Gives each node its next child, and queues those that have a square on the next level. A blank has no free column
    /// but the pawn's, which that level does not have.
    #[inline(always)]
    unsafe fn bear<const FIELDS: usize>(&self, nodes: &mut Nodes<V, FIELDS>, next: &mut Place<u32>) {
        let piece = nodes.take_square();
        let (columns, mut child) = (nodes.index.xor(piece).or(self.pawn), nodes.free);
        child[FALLING] = child[FALLING].or(piece).without(self.pawn).up(self.rows_down);
        child[RISING] = child[RISING].or(piece).without(self.pawn).down(self.rows_down);
        let mut closed = self.closed.or(child[FALLING]).or(child[RISING]);
        if FIELDS == AMAZON_FIELDS {
            let ([near, far], before) = (self.leaps, child[LATEST]);
            closed = closed.or(piece.up(near)).or(piece.down(near)).or(before.up(far)).or(before.down(far));
            child[LATEST] = piece;
        }
        child[FIELDS - 1] = columns.without(closed).narrowed_to(columns.without(self.not_due));
        next.push(columns, &child, child[FIELDS - 1]);
    }
}

/// Steps the queue with `left` pieces to go, until it runs out or the next holds a batch. Returns the pieces placed.
unsafe fn step<V: Wide, const FIELDS: usize>(
    queues: &mut Queues<u32>,
    levels: &[Level],
    left: usize,
    drains: bool,
) -> u64 {
    V::compile(
        #[inline(always)]
        move || {
            let (onward, mut parents) =
                (Move::<V>::new(levels, left), Parents::<u32, V, FIELDS>::new(queues, left, drains));
            let (mut next, full) = (queues.end(left - 1), queues.full(left - 1));
            while next.is_before(full) && parents.refill() {
                let [one, other] = &mut parents.vectors;
                onward.bear(one, &mut next);
                onward.bear(other, &mut next);
            }
            queues.set_end(left - 1, next);
            parents.put_back(queues, left)
        },
    )
}
