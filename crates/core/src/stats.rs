//! The work that a search did.

use std::ops::AddAssign;

use crate::MAX_N;

/// Nodes and checks. Neither depends on the number of threads or on the kernel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    nodes_by_depth: [u128; MAX_N],
    checks: u128,
}

impl Stats {
    /// Placements: one piece put on one square. The empty board is not a node.
    pub fn nodes(&self) -> u128 {
        self.nodes_by_depth.iter().sum()
    }

    /// Nodes by the number of pieces that were already on their board, up to the last depth that has any.
    pub fn nodes_by_depth(&self) -> &[u128] {
        let depths = self.nodes_by_depth.iter().rposition(|&nodes| nodes != 0).map_or(0, |last| last + 1);
        &self.nodes_by_depth[..depths]
    }

    /// The work of rejecting: full boards validated, or squares tested.
    pub fn checks(&self) -> u128 {
        self.checks
    }

    /// Records `nodes` placements on boards that held `depth` pieces, which is below [`MAX_N`].
    #[inline]
    pub fn add_nodes(&mut self, depth: usize, nodes: u64) {
        self.nodes_by_depth[depth] += u128::from(nodes);
    }

    /// Records checks.
    #[inline]
    pub fn add_checks(&mut self, checks: u64) {
        self.checks += u128::from(checks);
    }
}

impl AddAssign<&Self> for Stats {
    fn add_assign(&mut self, other: &Self) {
        self.checks += other.checks;
        for (ours, theirs) in self.nodes_by_depth.iter_mut().zip(other.nodes_by_depth) {
            *ours += theirs;
        }
    }
}
