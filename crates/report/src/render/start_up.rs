//! Parts a peer's work from its start-up.
//!
//! A C program starts in 1 ms and counts n = 8 in 0.01 ms. Its 1.01 ms say nothing of its search, so they get no ratio
//! and no growth. At n = 13 it takes 45 ms, and the 44 ms that are left after start-up get both.

use crate::Results;
use crate::results::{Kind, Row, Solver};
use crate::timing::Timing;
use crate::units::time;

/// Stands in a cell whose value would be mostly start-up.
pub(super) const MARK: &str = "start-up";

/// A peer's start-up, and whether that was measured. Where the results lack it, the peer's shortest time stands in,
/// which is too long if anything.
fn of(solver: &Solver, results: &Results) -> Option<(f64, bool)> {
    let Kind::Peer { start_up_seconds, .. } = &solver.kind else { return None };
    match Timing::of(start_up_seconds) {
        Some(timing) => Some((timing.median(), true)),
        None => Some((results.climb(solver).filter_map(Row::median).reduce(f64::min)?, false)),
    }
}

/// A peer's start-up in words: `1.20 ms`, or `at most 1.20 ms`.
pub(super) fn shown(solver: &Solver, results: &Results) -> Option<String> {
    of(solver, results)
        .map(|(seconds, is_measured)| format!("{}{}", if is_measured { "" } else { "at most " }, time(seconds)))
}

/// A row's time less start-up, unless start-up is more than half of it. A strategy has no start-up, and a peer
/// that gives its own time is taken at its word.
pub(super) fn without(solver: &Solver, results: &Results, row: &Row) -> Option<f64> {
    let start_up = of(solver, results).map_or(0.0, |(seconds, _)| seconds);
    row.own.median_seconds().or(row.median().map(|seconds| seconds - start_up).filter(|&rest| rest >= start_up))
}

/// Whether a row has a time, of which more than half is start-up.
pub(super) fn dominates(solver: &Solver, results: &Results, row: &Row) -> bool {
    !row.seconds.is_empty() && without(solver, results, row).is_none()
}
