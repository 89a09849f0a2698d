//! Some of a unit's work, with a sum of its own, so that two counters can be compared on the largest boards in a moment.

use crate::division::Unit;
use crate::lister::Share;
use crate::rows::Stretch;

/// A part of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// It has at most this many of the unit's row sets, from the first.
    pub row_sets: usize,
    /// It has one root in this many, of each colour.
    pub one_in: usize,
}

impl Part {
    /// All of the unit.
    pub const WHOLE: Self = Self { row_sets: usize::MAX, one_in: 1 };

    pub(crate) fn share(self) -> Share {
        Share { one_in: self.one_in, first: 0 }
    }

    pub(crate) fn stretches(self, unit: Unit<'_>) -> impl Iterator<Item = Stretch> + use<> {
        let mut left = self.row_sets;
        unit.stretches().into_iter().map_while(move |mut stretch| {
            stretch.rows.truncate(left);
            left -= stretch.rows.len();
            (!stretch.rows.is_empty()).then_some(stretch)
        })
    }
}
