//! Legs of units, as the arrays that the two shaders read. The shaders describe each array.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use bytemuck::{Pod, Zeroable};
use queens_split::{Fork, Leg, Outline, Part, Side};

use crate::frame::Frame;

/// A batch's roots never pass this number, which is 64 MB. It is full at half.
pub(crate) const MOST_ROOTS: usize = 1 << 23;
/// More than the tables of one leg take: under 500 searches, of at most 2¹⁴ words each.
const LEG_WORDS: u32 = 1 << 23;
/// A dispatch may have 65,535 workgroups, and the join has one for each leg.
const MOST_LEGS: usize = 1 << 15;

/// Some places in one of the arrays.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Span {
    first: u32,
    pub(crate) len: u32,
}

impl Span {
    fn to_end_of<T>(items: &[T], first: usize) -> Self {
        Self { first: first as u32, len: (items.len() - first) as u32 }
    }
}

/// A `Search` of `search.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Search {
    pub(crate) roots: Span,
    entries: Span,
    table: u32,
    colour: u32,
    /// The leg that it is for.
    pub(crate) leg: u32,
    pub(crate) frame: Frame,
}

/// A `Leg` of `join.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Join {
    terms: Span,
    entries: Span,
}

pub(crate) struct Batch {
    n: u32,
    pub(crate) searches: Vec<Search>,
    pub(crate) roots: Vec<[u32; 2]>,
    pub(crate) entries: Vec<u32>,
    pub(crate) joins: Vec<Join>,
    pub(crate) terms: Vec<[u32; 2]>,
    /// The words that the searches' tables take.
    pub(crate) table_words: u32,
    /// What the latest unit's legs share: its entries, and its roots by colour and rows.
    shared: Option<Span>,
    lists: HashMap<(usize, u32), Span>,
}

impl Batch {
    pub(crate) fn new(n: u32) -> Self {
        let (searches, roots, entries, joins, terms, lists) = Default::default();
        Self { n, searches, roots, entries, joins, terms, table_words: 0, shared: None, lists }
    }

    /// Whether another leg might not fit, where the tables have a buffer of this many bytes.
    pub(crate) fn is_full(&self, table_bytes: u64) -> bool {
        4 * u64::from(self.table_words + LEG_WORDS) > table_bytes
            || self.roots.len() > MOST_ROOTS / 2
            || self.joins.len() >= MOST_LEGS
    }

    /// Says that the legs from here on are another unit's.
    pub(crate) fn begin_unit(&mut self) {
        self.shared = None;
        self.lists.clear();
    }

    /// Adds one of a unit's legs. Returns `None`, with no search added, if `stop` was raised or the leg does not suit
    /// the card: it has too many roots, or a search that has no [`Frame`].
    pub(crate) fn add(&mut self, unit: &mut Outline<'_>, leg: &Leg, part: Part, stop: &AtomicBool) -> Option<()> {
        let (entries, mut searches) = (self.entries_of(unit), Vec::new());
        for (colour, forks) in leg.searches.iter().enumerate() {
            for &fork in forks {
                searches.push(Search {
                    frame: Frame::new(fork, self.n)?,
                    roots: self.roots_of(unit, colour, fork, part, stop)?,
                    entries,
                    table: self.table_words + searches.len() as u32 * entries.len,
                    colour: colour as u32,
                    leg: self.joins.len() as u32,
                });
            }
        }
        let (of_x, of_y) = searches.split_at(leg.searches[0].len());
        let tallies = |among: &[Search], Side { search, side }| 2 * among[search].table + side as u32;
        let first_term = self.terms.len();
        self.terms.extend(leg.terms.iter().map(|&[x, y]| [tallies(of_x, x), tallies(of_y, y)]));
        self.joins.push(Join { terms: Span::to_end_of(&self.terms, first_term), entries });
        self.table_words += searches.len() as u32 * entries.len;
        self.searches.extend(searches);
        Some(())
    }

    fn entries_of(&mut self, unit: &Outline<'_>) -> Span {
        *self.shared.get_or_insert_with(|| {
            let (first, mut entries) = (self.entries.len(), unit.entries());
            // In order of address, so that neighbouring lanes meet different banks of memory.
            entries.sort_unstable_by_key(|entry| entry.index);
            self.entries.extend(entries.iter().map(|entry| u32::from(entry.index) | entry.weight << 16));
            Span::to_end_of(&self.entries, first)
        })
    }

    fn roots_of(
        &mut self,
        unit: &mut Outline<'_>,
        colour: usize,
        fork: Fork,
        part: Part,
        stop: &AtomicBool,
    ) -> Option<Span> {
        let (name, first) = ((colour, fork.first_rows()), self.roots.len());
        if let Some(&listed) = self.lists.get(&name) {
            return Some(listed);
        }
        let listed = unit.roots(colour, fork, part, |piece| {
            let fields = piece.rising.iter().zip(&piece.falling).zip(&piece.indices);
            // From n = 28 a unit has one key, whose number is 0.
            let key_above = |key: u16| u32::from(key).unbounded_shl(self.n);
            self.roots.extend(fields.map(|((&rising, &falling), &key)| [rising | key_above(key), falling]));
            (self.roots.len() <= MOST_ROOTS && !stop.load(Ordering::Relaxed)).then_some(())
        });
        if listed.is_none() {
            self.roots.truncate(first);
            return None;
        }
        Some(*self.lists.entry(name).or_insert(Span::to_end_of(&self.roots, first)))
    }
}
