//! Rows on more threads or another kernel, when the two runs have them at different sizes.
//!
//! Such a row runs at one size only, which follows the end of the climb. What can be compared is its speed-up over
//! the climb's row of its own size.

use super::Judge;
use crate::Results;
use crate::results::Row;

/// Further apart than this, two sizes have different speed-ups by nature.
const MOST_APART: usize = 2;

/// An old row, carried over to the new run's size.
pub(super) struct Moved<'a> {
    /// Its times are those that the old speed-up would give at that size.
    pub expected: Row,
    pub after: &'a Row,
    /// The noise of the two rows that it was scaled by.
    pub noise: f64,
}

impl Judge<'_> {
    pub(super) fn moved(&self, before: &Row) -> Option<Moved<'_>> {
        before.timing().filter(|_| self.old.is_variant(before))?;
        let is_near = |after: &&Row| self.is_same_series(before, after) && after.n.abs_diff(before.n) <= MOST_APART;
        let after = self.new.rows.iter().find(is_near)?;
        let (old_base, new_base) = (base(self.old, before)?, base(self.new, after)?);
        let (old, new) = (old_base.timing()?, new_base.timing()?);
        let seconds = before.seconds.iter().map(|seconds| seconds * new.fastest() / old.fastest()).collect();
        let expected = Row { n: after.n, seconds, solutions: None, nodes: None, checks: None, ..before.clone() };
        Some(Moved {
            expected,
            after,
            noise: self.noise.0.of_row(old_base, &old) + self.noise.1.of_row(new_base, &new),
        })
    }
}

fn base<'a>(results: &'a Results, variant: &Row) -> Option<&'a Row> {
    results.rows.iter().find(|row| (&row.strategy, row.n) == (&variant.strategy, variant.n) && !results.is_variant(row))
}
