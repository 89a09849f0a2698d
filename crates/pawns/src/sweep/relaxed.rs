//! The sweep's lower bound: the fewest pawns if queens attacked only along rows and columns, and where they touch.
//!
//! This easier problem weighs rows and columns together, and mostly comes within two pawns of the real one. It is far
//! smaller, for two reasons. A frontier has no diagonals to remember. And there is no need to guess where pawns go: one
//! that parts two queens in a row may also reopen one column between them, and any other can wait until a queen needs
//! its column.
//!
//! It is solved on demand by the same kind of cached search. Its own bound is the same rows with every column open, so
//! the answers for shorter boards nest inside those for longer ones, like Russian dolls.

use super::{Fact, Worker, left_of, touched};
use crate::engine::Flow;

/// More pawns than any board has squares, yet small enough to add to and to cache.
const IMPOSSIBLE: u32 = 1 << 14;
/// Sets these keys apart from those of frontiers.
const TAG: u128 = 1 << 127;

/// The squares from some column of a row to the end of the board, and the queens to put there.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    /// The whole rows after this one.
    pub(super) below: u32,
    pub(super) col: u32,
    /// Whether a queen two columns before `col` sees along the row.
    pub(super) is_seen: bool,
    /// The columns that a queen sees down.
    pub(super) columns: u64,
    /// Squares that touch a queen: in this row from `col` on, and in the next row before `col`.
    pub(super) barred: u64,
    pub(super) queens: u32,
}

impl Worker<'_> {
    /// A number of pawns that is enough, if `pawns` are. If not, a number above `pawns` that is needed.
    pub(super) fn relax(&mut self, mut rest: Rest, pawns: u32) -> Flow<u32> {
        if rest.queens == 0 {
            return Ok(0);
        }
        let mut reserve = self.reserve(rest);
        while self.open_squares(rest) == 0 {
            if rest.below == 0 {
                return Ok(IMPOSSIBLE);
            }
            reserve = reserve.max(self.halves.reserve(rest.below, rest.queens));
            let (columns, barred) = (rest.columns, rest.barred & left_of(rest.col));
            rest = Rest { below: rest.below - 1, col: 0, is_seen: false, columns, barred, queens: rest.queens };
        }
        if rest.queens > self.room(rest) {
            return Ok(IMPOSSIBLE);
        }
        let open_lines = (self.width - rest.columns.count_ones()).min(rest.below + u32::from(!rest.is_seen));
        let needed = rest.queens.saturating_sub(open_lines).max(reserve);
        if needed > pawns {
            return Ok(needed);
        }
        if rest.col == 0 {
            let mirrored = (self.mirror(rest.barred), self.mirror(rest.columns));
            (rest.barred, rest.columns) = mirrored.min((rest.barred, rest.columns));
        }
        let place = rest.queens | rest.below << 10 | rest.col << 20 | u32::from(rest.is_seen) << 26;
        let key = TAG | u128::from(place) << 64 | u128::from(rest.barred << 32 | rest.columns);
        self.step()?;
        match self.sweep.bounds.get(key) {
            Some(known) if u32::from(known.lower) > pawns => return Ok(known.lower.into()),
            Some(known) if u32::from(known.upper) <= pawns => return Ok(needed.max(known.upper.into())),
            _ => {}
        }
        let began = self.steps;
        let found = self.place_next(rest, pawns)?;
        self.learn(key, began, if found <= pawns { Fact::Enough(found) } else { Fact::Needed(found) });
        Ok(needed.max(found))
    }

    /// Tries each square of this row for the next queen, and then the rows below.
    #[inline]
    fn place_next(&mut self, rest: Rest, pawns: u32) -> Flow<u32> {
        if rest.col == 0 && rest.columns != 0 {
            let doll = self.relax(Rest { columns: 0, ..rest }, pawns)?;
            if doll > pawns {
                return Ok(doll);
            }
        }
        let (behind, salt, mut best) = (left_of(rest.col), rest.barred << 32 | rest.columns, IMPOSSIBLE);
        for queen in self.shuffled(self.open_squares(rest), salt) {
            let cost = u32::from(rest.is_seen) + (rest.columns >> queen & 1) as u32;
            if cost > pawns {
                best = best.min(cost);
                continue;
            }
            let col = (queen + 2).min(self.width);
            let barred = (rest.barred & (behind | !left_of(col)) | touched(1 << queen)) & self.full;
            let between = if rest.is_seen { rest.columns & left_of(queen) & !(behind >> 1) } else { 0 };
            let reopened = self.shuffled(between, salt).map(|column| 1 << column).chain((between == 0).then_some(0));
            for reopened in reopened {
                let (columns, queens) = (rest.columns ^ reopened | 1 << queen, rest.queens - 1);
                let next = Rest { below: rest.below, col, is_seen: true, columns, barred, queens };
                best = best.min(cost + self.relax(next, pawns - cost)?);
                if best <= pawns {
                    return Ok(best);
                }
            }
        }
        Ok(best.min(self.relax(Rest { col: self.width, barred: rest.barred & behind, ..rest }, pawns)?))
    }

    #[inline]
    fn reserve(&self, rest: Rest) -> u32 {
        let is_past_middle = rest.below < self.halves.rows && rest.col > 0;
        if is_past_middle { 0 } else { self.halves.reserve(rest.below + u32::from(!rest.is_seen), rest.queens) }
    }

    #[inline]
    fn open_squares(&self, rest: Rest) -> u64 {
        self.full & !rest.barred & !left_of(rest.col)
    }

    /// No more queens than this fit, since two adjacent rows hold no more than one does.
    #[inline]
    fn room(&self, rest: Rest) -> u32 {
        let (here, per_pair) = (self.open_squares(rest), self.width.div_ceil(2));
        if rest.below.is_multiple_of(2) {
            return most_apart(here) + rest.below / 2 * per_pair;
        }
        let next = self.full & !(rest.barred & left_of(rest.col));
        most_apart(here | next) + rest.below / 2 * per_pair
    }
}

/// The most of these columns that can be chosen with no two adjacent: every other one of each run.
#[inline]
fn most_apart(columns: u64) -> u32 {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let starts = columns & !(columns << 1);
    // Adding 1 at the start of a run carries through it and clears it.
    let from_even = columns & !(columns + (starts & EVEN));
    (from_even & EVEN | columns & !from_even & !EVEN).count_ones()
}
