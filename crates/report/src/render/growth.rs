//! How fast nodes and time grow with n, compared at the same sizes.
//!
//! Growth rises with n: the pruned tree grows 4.9× a step from n = 10 to 12, and 5.7× from 12 to 14. Taken where each
//! strategy stopped, it would make the faster of two that search that tree seem to scale worse.

use std::collections::BTreeSet;
use std::fmt;

use super::document::{NONE, Table};
use super::{faults, start_up};
use crate::Results;
use crate::results::{Kind, Row, Solver};
use crate::units::times;

/// Two steps even out the difference between odd and even sizes.
const STEPS: usize = 2;

/// The sizes that a growth is taken between.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Quantity {
    Nodes,
    Time,
}

impl Span {
    /// The largest sizes that every strategy reached. One that does not prune stops too early to set them, since on
    /// such small boards the others spend their time setting up.
    pub(super) fn common(results: &Results) -> Option<Self> {
        let last = |solver| Some((!prunes(results, solver), Self::last(results, solver)?));
        results.strategies().filter_map(last).min().map(|(_, span)| span)
    }

    /// A strategy's own sizes, if it does not prune and stopped before these.
    pub(super) fn own(self, results: &Results, solver: &Solver) -> Option<Self> {
        Self::last(results, solver).filter(|own| own.to < self.to && !prunes(results, solver))
    }

    /// A solver's last steps within the budget.
    fn last(results: &Results, solver: &Solver) -> Option<Self> {
        let mut sizes = results.climb(solver).filter(|row| row.n > 0 && !row.status.is_over_budget()).map(|row| row.n);
        let (first, to) = (sizes.next()?, sizes.next_back()?);
        Some(Self { from: sizes.rfind(|n| n + STEPS <= to).unwrap_or(first), to })
    }

    /// The factor for each step, or why there is none.
    pub(super) fn cell(self, results: &Results, solver: &Solver, quantity: Quantity) -> String {
        let ends = [self.from, self.to].map(|n| results.at(solver, n));
        let value = |row: Option<&Row>| match quantity {
            Quantity::Nodes => row?.some_nodes(),
            Quantity::Time => start_up::without(solver, results, row?),
        };
        let within = results.climb(solver).filter(|row| (self.from..=self.to).contains(&row.n));
        match (faults::mark(within.map(|row| row.status)), ends.map(value)) {
            _ if solver.is_peer() && matches!(quantity, Quantity::Nodes) => NONE.into(),
            (Some(mark), _) => mark.into(),
            (_, [Some(first), Some(last)]) => times((last / first).powf(1.0 / (self.to - self.from) as f64)),
            _ if solver.is_peer() && ends.iter().all(|row| row.and_then(Row::median).is_some()) => {
                start_up::MARK.into()
            }
            _ => NONE.into(),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n\u{a0}=\u{a0}{}–{}", self.from, self.to)
    }
}

/// Whether a solver's largest tree has fewer than nⁿ nodes, and it does not declare that time. A peer is taken to prune.
fn prunes(results: &Results, solver: &Solver) -> bool {
    let largest = results.climb(solver).rev().find_map(|row| Some((row.n as f64, row.some_nodes()?)));
    let tries_all = matches!(&solver.kind, Kind::Strategy { time, .. } if time == "O(nⁿ)");
    !tries_all && largest.is_none_or(|(n, nodes)| nodes < n.powf(n))
}

/// The growth of nodes and of time, with a column wherever some solver stopped. With one column they would say nothing new.
pub(super) fn tables(results: &Results) -> Option<[Table; 2]> {
    let timed_to_its_end =
        |solver| Span::last(results, solver).filter(|span| results.at(solver, span.to).and_then(Row::median).is_some());
    let spans: BTreeSet<Span> = results.solvers.iter().filter_map(timed_to_its_end).collect();
    let table = |title: &str, quantity, solvers: Vec<&Solver>| {
        let mut table = Table::new(format!("{title} by size"), &[title], 1);
        table.header.extend(spans.iter().map(Span::to_string));
        table.rows.extend(solvers.into_iter().map(|solver| {
            let cells = spans.iter().map(|span| span.cell(results, solver, quantity));
            [faults::marked(results, solver)].into_iter().chain(cells).collect()
        }));
        table
    };
    (spans.len() > 1).then(|| {
        [
            table("Node growth", Quantity::Nodes, results.strategies().collect()),
            table("Time growth", Quantity::Time, results.solvers.iter().collect()),
        ]
    })
}
