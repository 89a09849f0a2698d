//! Whether the sizes beside a slower row are slower too.
//!
//! Where quiet moments are few, some rows miss them all, and their samples agree on a time that is too long. Each row
//! does so by its own bad luck, whereas slower code is slower at one size after another.

use super::Judge;
use crate::results::Row;

/// So many sizes in a row are seldom unlucky together.
const IN_A_ROW: usize = 3;

impl Judge<'_> {
    /// Whether `before` is one of [`IN_A_ROW`] sizes, or of all that were timed, that passed the threshold.
    pub(super) fn is_slower_with_its_neighbours(&self, before: &Row) -> bool {
        let is_alike = |row: &&Row| {
            (&row.strategy, row.threads, &row.kernel) == (&before.strategy, before.threads, &before.kernel)
        };
        let ratio = |row: &Row| Some(self.counterpart(row)?.timing()?.fastest() / row.timing()?.fastest());
        let mut series: Vec<_> =
            self.old.rows.iter().filter(is_alike).filter_map(|row| Some((row.n, ratio(row)?))).collect();
        series.sort_by_key(|&(n, _)| n);
        let mut stretches = series.split(|&(_, ratio)| ratio <= 1.0 + self.threshold);
        let own = stretches.find(|stretch| stretch.iter().any(|&(n, _)| n == before.n));
        own.map_or(0, <[_]>::len) >= IN_A_ROW.min(series.len())
    }
}
