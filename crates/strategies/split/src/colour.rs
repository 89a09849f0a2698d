//! One colour within one unit: its roots, the searches from them, and the work done.

use std::sync::atomic::{AtomicBool, Ordering};

use queens_core::{MAX_N, Stats};

use crate::cache::Cache;
use crate::lister::{Key, Share};
use crate::search::{Leaves, MOST_ROWS, Query, Search};
use crate::shape::Fork;

pub(crate) struct Colour {
    pub(crate) roots: Cache,
    /// The roots that are searched from.
    pub(crate) share: Share,
    /// The second part's placements, by the number of this colour's queens that were already on the board.
    nodes: [u64; MAX_N],
}

impl Colour {
    pub(crate) fn new(n: u32, cache_bytes: usize) -> Self {
        Self { roots: Cache::new(n, cache_bytes), share: Share::ALL, nodes: [0; _] }
    }

    /// Starts afresh, on these keys.
    pub(crate) fn begin(&mut self, keys: impl IntoIterator<Item = Key>) {
        self.roots.begin(keys);
        self.nodes = [0; _];
    }

    /// Hands `leaves` every placement of this colour on each side of the fork and on any of its keys. Returns what they
    /// add up to, or `None` if `stop` was raised.
    pub(crate) fn search(
        &mut self,
        fork: Fork,
        search: &mut Search,
        mut leaves: Leaves<'_>,
        stop: &AtomicBool,
    ) -> Option<u128> {
        let (mut rows, mut placed, mut total) = ([0; MOST_ROWS + 1], [0; MOST_ROWS], 0);
        let (rows, sides) = (fork.second_rows(&mut rows), fork.sides());
        self.roots.visit(fork.first_rows(), self.share, |roots| {
            total +=
                search.complete(Query { roots, rows, sides, leaves: leaves.reborrow(), placed: &mut placed, stop });
            (!stop.load(Ordering::Relaxed)).then_some(())
        })?;
        let by_depth = placed[..rows.len() + 1 - sides].iter().rev();
        self.nodes[fork.first_rows().count_ones() as usize..]
            .iter_mut()
            .zip(by_depth)
            .for_each(|(all, new)| *all += new);
        Some(total)
    }

    pub(crate) fn add_work_to(&self, stats: &mut Stats) {
        for (depth, &nodes) in self.roots.nodes.iter().enumerate().chain(self.nodes.iter().enumerate()) {
            stats.add_nodes(depth, nodes);
        }
    }
}
