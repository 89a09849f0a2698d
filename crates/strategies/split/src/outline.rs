//! A unit spelled out as searches that need nothing from one another, which is how a graphics card counts it.
//!
//! Each search tallies one colour's placements in a table. The unit's sum is then
//!
//! ```text
//!     Σ over legs  factor × Σ over terms  Σ over entries  weight × X's tally × Y's tally
//! ```

use crate::division::Unit;
use crate::lister::{Key, Lister};
use crate::part::Part;
use crate::roots::Placements;
use crate::route::{Route, Side};
use crate::shape::Fork;

/// The most roots that are handed over at a time.
const PIECE: usize = 4096;

/// One unit. Whatever comes in pairs is for colour X, then for Y.
pub struct Outline<'a> {
    unit: Unit<'a>,
    listers: [Lister; 2],
}

/// A place in the unit's tables.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// A key's number, shifted up by n / 2 bits, and below it the odd columns that X takes.
    pub index: u16,
    /// What a solution with those columns counts for.
    pub weight: u32,
}

/// The searches for one stretch of row sets.
pub struct Leg {
    /// Each colour's searches.
    pub searches: [Vec<Fork>; 2],
    /// For each row set, the tallies of each colour that meet.
    pub terms: Vec<[Side; 2]>,
    /// What the leg's sum is multiplied by.
    pub factor: u32,
}

impl<'a> Outline<'a> {
    pub(crate) fn new(unit: Unit<'a>) -> Self {
        let listers = [0, 1].map(|colour| {
            let mut lister = Lister::default();
            lister.set_keys((0..).zip(unit.keys).flat_map(|(index, &key)| {
                let sets = std::mem::take(&mut unit.class.column_sets(key)[colour]);
                sets.into_iter().map(move |columns| Key { columns, index })
            }));
            lister
        });
        Self { unit, listers }
    }

    /// How many queens each colour has on the odd columns.
    pub fn second_queens(&self) -> [u32; 2] {
        let class = self.unit.class;
        [class.queens / 2, class.n / 2 - class.queens / 2]
    }

    /// Every place in the tables that a placement can reach.
    pub fn entries(&self) -> Vec<Entry> {
        let (Unit { class, ranks, keys }, mut entries) = (self.unit, Vec::new());
        for (number, &key) in (0u32..).zip(keys) {
            for (rank, family) in class.seconds.iter().enumerate() {
                let weight = class.weight(ranks, key, rank);
                let entry = |columns| Entry { index: (number << (class.n / 2) | columns) as u16, weight };
                entries.extend(family.iter().map(|set| entry(set.bits)));
            }
        }
        entries
    }

    /// The legs of a part of the unit.
    pub fn legs(&self, part: Part) -> Vec<Leg> {
        let legs = part.stretches(self.unit).map(|stretch| {
            let Route { tallied, looking, terms } = Route::new(&stretch.rows, true);
            Leg {
                searches: [tallied, looking],
                terms: terms.iter().map(|term| [term.tallied, term.looking]).collect(),
                factor: stretch.weight * self.unit.class.factor(),
            }
        });
        legs.collect()
    }

    /// Hands `take` the roots of one of a colour's searches, a piece at a time. Each root's index is its key's number.
    /// Returns `None` as soon as `take` does.
    pub fn roots(
        &mut self,
        colour: usize,
        search: Fork,
        part: Part,
        take: impl FnMut(&Placements) -> Option<()>,
    ) -> Option<()> {
        self.listers[colour].list(search.first_rows(), part.share(), PIECE, take).map(drop)
    }
}
