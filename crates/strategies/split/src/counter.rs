//! Counts one unit: along each stretch of row sets, tally one colour and let the other look its partners up.
//!
//! All the tallies that one side of a looking search would meet are added together, and it searches once.
//!
//! # No counter overflows
//!
//! | counter | bits | bound |
//! |---|---|---|
//! | table index | 16 | keys × column sets is at most 2¹⁴, or 2¹⁶ with a single key; halved, it leaves a bit for the side |
//! | tally | 32 | checked to be below [`TALLY_LIMIT`] = 2²² after every search |
//! | weighted sum | 32 | at most 32 tallies × a weight of 24 × 2²² < 2³² |
//! | a step's look-ups | 64 | a queue has fewer than 2¹² nodes, with at most 16 leaves each |
//! | a unit, and the total | 128 | 12 × Q(32) ≤ 12 × 32! < 2¹²² |

use std::sync::atomic::AtomicBool;

use queens_core::Stats;

use crate::class::MOST_WEIGHT;
use crate::colour::Colour;
use crate::division::Unit;
use crate::lister::Key;
use crate::part::Part;
use crate::route::{Route, Term};
use crate::rows::Rows;
use crate::search::{Leaves, SIDE, Search, Table, new_table};
use crate::shape::Fork;

/// No tally may reach this.
const TALLY_LIMIT: u32 = 1 << 22;
/// The most tallies that are added together.
const LONGEST_RUN: usize = 32;
const _: () = assert!(TALLY_LIMIT as u64 * MOST_WEIGHT as u64 * LONGEST_RUN as u64 <= 1 << 32);

/// One thread's tables, and the unit that they are set for.
pub(crate) struct Counter {
    pub(crate) search: Search,
    pub(crate) tallied: Colour,
    pub(crate) looking: Colour,
    /// Whether X is the colour that is tallied.
    pub(crate) tallies_x: bool,
    /// The weight of each entry that the unit uses, on one side of a table.
    pub(crate) weights: Vec<u32>,
    /// The tallies of a route's first search, which its end may meet again, and those of its latest.
    pub(crate) tallies: [Box<Table>; 2],
    pub(crate) sums: Box<Table>,
}

impl Counter {
    /// A counter for n × n boards, which gives each colour `cache_bytes` for its roots.
    pub(crate) fn new(n: u32, search: Search, cache_bytes: usize) -> Self {
        let [tallied, looking] = [(); 2].map(|()| Colour::new(n, cache_bytes));
        let (tallies, sums) = ([new_table(), new_table()], new_table());
        Self { search, tallied, looking, tallies_x: true, weights: Vec::new(), tallies, sums }
    }

    /// The unit's sum, or `None` if `stop` was raised. Its nodes are added to `stats`, if given.
    pub(crate) fn count(&mut self, unit: Unit<'_>, stats: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        let sum = self.count_part(unit, Part::WHOLE, stop)?;
        if let Some(stats) = stats {
            self.tallied.add_work_to(stats);
            self.looking.add_work_to(stats);
        }
        Some(sum)
    }

    /// The sum of a part of the unit, or `None` if `stop` was raised.
    pub(crate) fn count_part(&mut self, unit: Unit<'_>, part: Part, stop: &AtomicBool) -> Option<u128> {
        self.begin(unit);
        (self.tallied.share, self.looking.share) = (part.share(), part.share());
        let mut sum = 0;
        for stretch in part.stretches(unit) {
            sum += self.count_along(&stretch.rows, stop)? * u128::from(stretch.weight);
        }
        Some(sum * u128::from(unit.class.factor()))
    }

    /// Sets the colours' keys and the weights for a unit.
    pub(crate) fn begin(&mut self, Unit { class, ranks, keys }: Unit<'_>) {
        // The colour with more queens has fewer placements.
        self.tallies_x = 2 * class.queens >= class.n;
        let [x, y] = if self.tallies_x {
            [&mut self.tallied, &mut self.looking]
        } else {
            [&mut self.looking, &mut self.tallied]
        };

        // An index is a key's number, then X's odd columns. Y starts with all of them and takes its own away. The
        // lowest column follows from the others, so a leaf's index is halved, and so is the table.
        let (bits, all_odd) = ((class.n / 2).max(1), (1u32 << (class.n / 2)) - 1);
        let numbered = || (0u32..).zip(keys);
        for (number, (colour, start)) in [(x, 0), (y, all_odd)].into_iter().enumerate() {
            colour.begin(numbered().flat_map(|(k, &key)| {
                let sets = std::mem::take(&mut class.column_sets(key)[number]);
                sets.into_iter().map(move |columns| Key { columns, index: (k << bits | start) as u16 })
            }));
        }

        self.weights.clear();
        self.weights.resize(keys.len() << bits >> 1, 0);
        for (k, &key) in numbered() {
            for (rank, family) in class.seconds.iter().enumerate() {
                let weight = class.weight(ranks, key, rank);
                family.iter().for_each(|set| self.weights[(k << bits | set.bits) as usize / 2] = weight);
            }
        }
    }

    /// The weighted number of solutions in which X has any of these row sets.
    pub(crate) fn count_along(&mut self, stretch: &[Rows], stop: &AtomicBool) -> Option<u128> {
        let (route, used) = (Route::new(stretch, self.tallies_x), self.weights.len());
        let (mut tallies_made, mut found, mut sum) = (0, [0; 2], 0);

        let runs = route.terms.chunk_by(|a, b| a.looking.search == b.looking.search);
        for run in runs.flat_map(|run| run.chunks(LONGEST_RUN)) {
            let (fork, mut is_begun, mut any) = (route.looking[run[0].looking.search], [false; 2], false);
            for &Term { tallied, looking } in run {
                let slot = tallied.search.min(1);
                if tallied.search == tallies_made {
                    found[slot] = self.tally(route.tallied[tallied.search], slot, stop)?;
                    tallies_made += 1;
                }
                if found[slot] > 0 {
                    let counts = &self.tallies[slot][tallied.side * SIDE..][..used];
                    let sums = &mut self.sums[looking.side * SIDE..][..used];
                    let keeps = std::mem::replace(&mut is_begun[looking.side], true);
                    any |= self.search.add_weighted(sums, keeps, counts, &self.weights);
                }
            }
            if any {
                for side in (0..fork.sides()).filter(|&side| !is_begun[side]) {
                    self.sums[side * SIDE..][..used].fill(0);
                }
                sum += self.looking.search(fork, &mut self.search, Leaves::LookUp(&self.sums), stop)?;
            }
        }
        Some(sum)
    }

    /// Tallies a fork's placements afresh in one of the two tables, and returns how many there are.
    fn tally(&mut self, fork: Fork, slot: usize, stop: &AtomicBool) -> Option<u128> {
        let (table, used) = (&mut *self.tallies[slot], self.weights.len());
        table.chunks_mut(SIDE).take(fork.sides()).for_each(|side| side[..used].fill(0));
        let found = self.tallied.search(fork, &mut self.search, Leaves::Tally(table), stop)?;
        if found >= TALLY_LIMIT.into() {
            // A counter that had wrapped round would leave the sum short.
            let counts = table.chunks(SIDE).take(fork.sides()).flat_map(|side| &side[..used]);
            let sum: u64 = counts.filter(|&&count| count < TALLY_LIMIT).map(|&count| u64::from(count)).sum();
            assert_eq!(u128::from(sum), found, "a tally passed its limit");
        }
        Some(found)
    }
}
