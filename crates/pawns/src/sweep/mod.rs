//! Exact search on the plane: a sweep down the long side that remembers what it has seen.
//!
//! All that the rows below need to know of those above is which lines a queen still sees: a [`Frontier`] of three bit
//! masks. Boards with the same frontier have the same endings, so each is worked out once and cached. That is how
//! 2×40's 59 million million arrangements are counted at once.
//!
//! ```text
//! . . Q P Q . .
//! . . P . . P .      The pawns shut a column and a diagonal, so four lines enter the next row:
//! / . / . * . .      two going left, and at * a column and a diagonal going right.
//! ```
//!
//! On wide boards there are far too many frontiers. Nearly all are cut off by a look [`ahead`], which only decides
//! whether a board can be finished, and so can learn about many frontiers at once. It does most of the work.
//!
//! Threads all search the whole tree, each in an order of its own, and skip what the others have cached.

mod ahead;
mod frontier;
mod halves;
mod ledger;
mod lines;
mod memo;
mod symmetric;
mod walk;

use std::sync::atomic::{AtomicBool, Ordering};

use self::ahead::Place;
use self::frontier::{Frontier, Purpose};
use self::halves::Halves;
use self::ledger::Ledger;
use self::memo::Memo;
use self::symmetric::Orbits;
use queens_run::require_memory;

use crate::Control;
use crate::engine::{self, Engine, Flow, Halt, Pieces, Visit};
use crate::shape::{Arrangement, Shape, bits};

/// The most squares. It keeps the short side within the 32 bits that a key has for each mask.
pub(crate) const MAX_SQUARES: usize = 1024;
/// The longest side, which bounds the depth of recursion.
pub(crate) const MAX_SIDE: usize = 256;
/// The most bytes that a search's caches grow to, on any number of threads. Once they are full it forgets and slows.
const MEMORY_CAP: usize = 1 << 30;

/// Steps between looks at the clock and the stop flag.
const STEPS_PER_LOOK: u64 = 1 << 12;

/// The engine for a flat board, and that board turned so that its rows are the short way. Under a limit on memory, the
/// caches take at most two thirds of the room.
pub(crate) fn engine(shape: Shape, control: &Control<'_>) -> (Shape, Box<dyn Engine>) {
    let shape = if shape.cols > shape.rows { shape.transposed() } else { shape };
    let mut halves = std::iter::successors(Some(MEMORY_CAP), |bytes| Some(bytes / 2));
    let bytes = halves.find(|&bytes| require_memory(bytes as u64 * 3 / 2).is_ok()).expect("a small request is granted");
    // Threads should seldom want the same lock, or even one that another has just had. A shard needs room for its lists.
    let shards = (if control.threads() > 1 { 1 << 12 } else { 1 << 6 }).min(bytes >> 17).max(1);
    (shape, Box::new(Sweep::new(shape, Pieces { queens: 0, pawns: 0 }, bytes / 16, shards)))
}

struct Sweep {
    shape: Shape,
    /// The last question, for which the caches hold.
    pieces: Pieces,
    bounds: Memo<Bounds>,
    counts: Memo<u128>,
    without_diagonals: Ledger<u64>,
    with_diagonals: Ledger<u128>,
    /// The locks of each ledger.
    shards: usize,
    /// A sixteenth of the bytes that the caches may take.
    share: usize,
}

/// What is known of the fewest pawns that finish a board.
#[derive(Clone, Copy)]
struct Bounds {
    lower: u16,
    upper: u16,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { lower: 0, upper: u16::MAX }
    }
}

/// What a search has shown about a number of pawns.
enum Fact {
    Enough(u32),
    Needed(u32),
}

/// One thread's search.
struct Worker<'a> {
    sweep: &'a Sweep,
    control: &'a Control<'a>,
    /// Raised when another thread has the answer.
    answered: &'a AtomicBool,
    /// Decides the order in which columns are tried.
    seed: u32,
    halves: Halves,
    width: u32,
    /// A bit for each column.
    full: u64,
    steps: u64,
}

impl Sweep {
    fn new(shape: Shape, pieces: Pieces, share: usize, shards: usize) -> Self {
        // One share is for `Orbits`, and one for the allocator's waste.
        let (without_diagonals, with_diagonals) = (Ledger::new(8 * share, shards), Ledger::new(2 * share, shards));
        let (bounds, counts) = (Memo::new(2 * share), Memo::new(2 * share));
        Self { shape, pieces, bounds, counts, without_diagonals, with_diagonals, shards, share }
    }

    /// The frontier above the first row. What is cached for the top half depends on the question, through [`Halves`].
    /// More pawns only raise the reserve, and then lower bounds still hold and upper bounds are still real boards.
    fn start(&mut self, pieces: Pieces) -> Frontier {
        if pieces.queens != self.pieces.queens || pieces.pawns < self.pieces.pawns {
            *self = Self::new(self.shape, pieces, self.share, self.shards);
        } else if pieces != self.pieces {
            let halves = Halves::new(self.shape, pieces);
            if halves.at_middle() != Halves::new(self.shape, self.pieces).at_middle() {
                // These endings would hide the higher reserve, which is most of what prunes the top half.
                let is_in_top_half = |key| Place::rows_below(key) >= halves.rows;
                self.without_diagonals.forget_endings(is_in_top_half);
                self.with_diagonals.forget_endings(is_in_top_half);
            }
            (self.pieces, self.counts) = (pieces, Memo::new(2 * self.share));
        }
        Frontier::start(self.shape, pieces)
    }

    fn worker<'a>(&'a self, thread: usize, control: &'a Control<'a>, answered: &'a AtomicBool) -> Worker<'a> {
        let (halves, width) = (Halves::new(self.shape, self.pieces), self.shape.cols as u32);
        Worker { sweep: self, control, answered, seed: thread as u32, halves, width, full: (1 << width) - 1, steps: 0 }
    }

    /// The answer of whichever thread finishes first.
    fn race<T: Send>(&self, control: &Control<'_>, search: impl Fn(&mut Worker<'_>) -> Flow<T> + Sync) -> Flow<T> {
        let answered = AtomicBool::new(false);
        let results = control.on_each_thread(|thread| {
            let result = search(&mut self.worker(thread, control, &answered));
            answered.store(true, Ordering::Relaxed);
            result
        });
        results.into_iter().find(|result| !matches!(result, Err(Halt::Stopped))).unwrap_or(Err(Halt::Stopped))
    }
}

impl Engine for Sweep {
    fn find(&mut self, pieces: Pieces, control: &Control<'_>) -> Flow<Option<Arrangement>> {
        let (start, mut found) = (self.start(pieces), None);
        if self.race(control, |worker| worker.can_finish(start))? {
            engine::had_enough(self.list(pieces, false, control, &mut |first| {
                found = Some(first.clone());
                Err(Halt::Enough)
            }))?;
        }
        Ok(found)
    }

    fn count(&mut self, pieces: Pieces, distinct: bool, control: &Control<'_>) -> Flow<u128> {
        let start = self.start(pieces);
        let mut total = self.race(control, |worker| worker.count(start))?;
        if !distinct {
            return Ok(total);
        }
        // Burnside's lemma: the mean, over the symmetries, of the arrangements that each leaves unchanged.
        let (symmetries, undecided) = (self.shape.symmetries(), (start.queens, start.pawns));
        for orbits in symmetries[1..].iter().map(|symmetry| Orbits::new(self.shape, symmetry, self.share)) {
            let fixed = self.race(control, |worker| worker.count_symmetric(&orbits, start, &mut Vec::new(), undecided));
            engine::add(&mut total, fixed?)?;
        }
        Ok(total / symmetries.len() as u128)
    }

    fn list(&mut self, pieces: Pieces, distinct: bool, control: &Control<'_>, visit: Visit<'_>) -> Flow {
        let (start, symmetries) = (self.start(pieces), if distinct { self.shape.symmetries() } else { Vec::new() });
        self.worker(0, control, &AtomicBool::new(false)).list(start, &symmetries, visit)
    }
}

impl Worker<'_> {
    /// Whether the queens that are left can be placed with no more than the pawns that are left.
    fn can_finish(&mut self, frontier: Frontier) -> Flow<bool> {
        if frontier.queens == 0 || frontier.rows == 0 {
            return Ok(frontier.queens == 0);
        }
        let (key, pawns) = (self.key(frontier), frontier.pawns as u16);
        match key.and_then(|key| self.sweep.bounds.get(key)) {
            Some(known) if known.lower > pawns => return Ok(false),
            Some(known) if known.upper <= pawns => return Ok(true),
            _ => {}
        }
        let began = self.steps;
        let can = engine::had_enough(self.each_row(frontier, Purpose::Decide, &mut |worker, _, next| {
            if worker.can_finish(next)? { Err(Halt::Enough) } else { Ok(()) }
        }))?;
        if let Some(key) = key {
            self.learn(key, began, if can { Fact::Enough(frontier.pawns) } else { Fact::Needed(frontier.pawns + 1) });
        }
        Ok(can)
    }

    /// The ways to place exactly the queens and pawns that are left.
    fn count(&mut self, frontier: Frontier) -> Flow<u128> {
        if frontier.rows == 0 {
            return Ok(u128::from(frontier.queens == 0 && frontier.pawns == 0));
        }
        let key = self.key(frontier);
        let with_pawns = |key: u128| frontier::with_pawns(key, frontier);
        if let Some(key) = key {
            if self.sweep.bounds.get(key).is_some_and(|known| u32::from(known.lower) > frontier.pawns) {
                return Ok(0);
            } else if let Some(ways) = self.sweep.counts.get(with_pawns(key)) {
                return Ok(ways);
            }
        }
        let (began, mut ways) = (self.steps, 0);
        self.each_row(frontier, Purpose::Count, &mut |worker, _, next| engine::add(&mut ways, worker.count(next)?))?;
        let ways = self.weigh(frontier, ways)?;
        match key {
            // There is always room to add an idle pawn, so no way with these pawns means no way with fewer.
            Some(key) if ways == 0 => self.learn(key, began, Fact::Needed(frontier.pawns + 1)),
            Some(key) => self.sweep.counts.update(with_pawns(key), self.steps - began, |known| *known = ways),
            None => {}
        }
        Ok(ways)
    }

    fn doubles(&self, frontier: Frontier) -> bool {
        self.halves.doubles(frontier.rows, frontier.queens, frontier.pawns)
    }

    /// Adds in the mirror images that the sweep does not visit.
    fn weigh(&self, frontier: Frontier, ways: u128) -> Flow<u128> {
        ways.checked_mul(1 + u128::from(self.doubles(frontier))).ok_or(Halt::Overflow)
    }

    /// Caches the outcome of a search that started at step `began`.
    fn learn(&self, key: u128, began: u64, fact: Fact) {
        self.sweep.bounds.update(key, self.steps - began, |known| match fact {
            Fact::Enough(enough) => known.upper = known.upper.min(enough as u16),
            Fact::Needed(needed) => known.lower = known.lower.max(needed as u16),
        });
    }

    #[inline]
    fn step(&mut self) -> Flow {
        let looks = self.steps.is_multiple_of(STEPS_PER_LOOK);
        self.steps += 1;
        if looks && (self.answered.load(Ordering::Relaxed) || self.control.is_stopped()) {
            return Err(Halt::Stopped);
        }
        Ok(())
    }

    #[inline]
    fn mirror(&self, columns: u64) -> u64 {
        columns.reverse_bits() >> (u64::BITS - self.width)
    }

    /// The set columns, starting from one that depends on `salt` and the thread. Besides parting the threads, this
    /// finds a first board far sooner than going from left to right does.
    #[inline]
    fn shuffled(&self, columns: u64, salt: u64) -> impl Iterator<Item = u32> + use<> {
        let first = ((self.draw(salt) * u64::from(self.width)) >> 32) as u32;
        bits(columns.rotate_right(first)).map(move |bit| (bit + first) % u64::BITS)
    }

    /// 32 bits that look random, but depend only on `salt` and the thread.
    #[inline]
    fn draw(&self, salt: u64) -> u64 {
        salt.wrapping_add(self.seed.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
    }
}

/// The columns to the left of `col`.
#[inline]
const fn left_of(col: u32) -> u64 {
    (1 << col) - 1
}

/// The columns that pieces on these columns touch.
#[inline]
const fn touched(columns: u64) -> u64 {
    columns | columns << 1 | columns >> 1
}
