//! Exact search on the cylinder, torus and Möbius strip.
//!
//! Where lines come round again, a sweep has too much to remember. But these boards have many symmetries, which a
//! search that places only the queens can use in full ([`tree`]). The pawns follow from the queens ([`gaps`]).
//!
//! Queens go down ring by ring ([`layout`]), and the bound has three parts that share no square: the pawns in finished
//! rings, one for each queen of a ring that holds several, and the fewest for the smaller board that is left. Those
//! smaller boards are solved first, by the same search, like Russian dolls.

mod gaps;
mod layout;
mod squares;
mod tickets;
mod tree;

use queens_board::Surface;

use self::gaps::Blocked;
use self::layout::Layout;
use self::squares::Squares;
use self::tickets::Dispenser;
use self::tree::{Leaf, Tree};
use crate::Control;
use crate::engine::{self, Engine, Flow, Halt, Pieces, Visit};
use crate::shape::{Arrangement, Shape, Symmetry};

/// The most squares that a wrapped board may have.
pub(crate) const MAX_SQUARES: usize = 256;

/// The most memory that the tables of a board, and of the smaller ones that bound it, take.
pub(crate) fn bytes(shape: Shape) -> u64 {
    512 * (shape.squares() as u64).pow(2)
}

/// More pawns than any board has squares, yet small enough to add to.
const IMPOSSIBLE: usize = 1 << 20;

/// The engine for a wrapped board, and that board as it will be searched.
pub(crate) fn engine(shape: Shape) -> (Shape, Box<dyn Engine>) {
    // A torus goes the way whose pairs of rings leave less room, and then the way with shorter rings.
    let looseness = |shape: Shape| (shape.rows * (shape.cols / 2).max(1), shape.cols);
    let turns = shape.surface == Surface::Torus && looseness(shape.transposed()) < looseness(shape);
    let shape = if turns { shape.transposed() } else { shape };
    match shape.squares().div_ceil(64) {
        1 => (shape, Box::new(Rings::<1>::new(shape))),
        2 => (shape, Box::new(Rings::<2>::new(shape))),
        _ => (shape, Box::new(Rings::<{ MAX_SQUARES / 64 }>::new(shape))),
    }
}

/// The pawns within a ring of this many queens.
const fn ring_pawns(queens: usize) -> usize {
    if queens > 1 { queens } else { 0 }
}

struct Rings<const W: usize> {
    layout: Layout<W>,
    /// For the board that starts at each ring, and each number of queens: no fewer pawns will do.
    floors: Vec<Vec<usize>>,
    /// Which of those are known to be enough.
    is_exact: Vec<Vec<bool>>,
}

impl<const W: usize> Rings<W> {
    fn new(shape: Shape) -> Self {
        let layout = Layout::new(shape);
        let (rings, counts) = (layout.rings.len(), shape.most_queens() + 1);
        let mut floors = vec![vec![0; counts]; rings + 1];
        floors[rings][1..].fill(IMPOSSIBLE);
        Self { layout, floors, is_exact: vec![vec![false; counts]; rings] }
    }

    /// Raises the floors as far as a search for `pieces` can use.
    fn solve_dolls(&mut self, pieces: Pieces, control: &Control<'_>) -> Flow {
        let whole = self.layout.shape;
        // A crowded Möbius strip has few ways to go on from its edge. Its dolls are looser, and far harder than it is.
        let needs_dolls = whole.surface != Surface::Mobius || !self.layout.is_crowded(pieces.queens);
        for ring in (1..self.layout.rings.len()).rev() {
            let shape = self.layout.shape_after(ring);
            // A doll has fewer symmetries than a torus, so it must be smaller still to repay its cost.
            let is_small =
                shape.squares() * 10 <= whole.squares() * if whole.surface == Surface::Torus { 6 } else { 8 };
            let doll = (needs_dolls && is_small).then(|| Layout::<W>::new(shape));
            let room_before = ring.div_ceil(2) * self.layout.ring_room(0);
            for queens in 0..=pieces.queens {
                let split = |here| ring_pawns(here) + self.floors[ring + 1][queens - here];
                let by_rings = (0..=queens.min(self.layout.ring_room(ring))).map(split).min();
                let by_rings = by_rings.filter(|_| queens <= shape.most_queens()).unwrap_or(IMPOSSIBLE);
                let mut pawns = by_rings.max(self.floors[ring][queens]);
                let before = pieces.queens - queens;
                if let Some(doll) = doll.as_ref().filter(|_| before <= room_before) {
                    while !self.is_exact[ring][queens] && pawns + before.saturating_sub(ring) <= pieces.pawns {
                        match find(doll, &self.floors[ring..], Pieces { queens, pawns }, control)? {
                            Some(_) => self.is_exact[ring][queens] = true,
                            None => pawns += 1,
                        }
                    }
                }
                self.floors[ring][queens] = pawns;
            }
        }
        Ok(())
    }

    /// The leaf's pawns, none of them placed yet.
    fn unblocked(&self, leaf: &Leaf<'_, W>, pawns: usize) -> Blocked<W> {
        Blocked { pawns: Squares::NONE, free: self.layout.all() - leaf.queens, idle: pawns }
    }

    /// The symmetries that map the leaf's queens onto themselves. The identity is first.
    fn stabiliser(&self, leaf: &Leaf<'_, W>) -> Vec<&Symmetry> {
        let all = self.layout.symmetries.iter().zip(leaf.images);
        all.filter(|&(_, &image)| image == leaf.queens).map(|(symmetry, _)| symmetry).collect()
    }
}

/// The first arrangement in the search's order with no more pawns than asked.
fn find<const W: usize>(
    layout: &Layout<W>,
    floors: &[Vec<usize>],
    pieces: Pieces,
    control: &Control<'_>,
) -> Flow<Option<Arrangement>> {
    let dispenser = Dispenser::new();
    let results = control.on_each_thread(|_| {
        let mut found = None;
        let flow = Tree::new(layout, floors, pieces, &dispenser, control).search(|_, leaf| {
            dispenser.close_after(leaf.ticket);
            found = Some((leaf.ticket, layout.arrangement(leaf.queens, leaf.pawns)));
            Err(Halt::Enough)
        });
        engine::had_enough(flow).map(|_| found)
    });
    let first = results.iter().flatten().flatten().min_by_key(|&(ticket, _)| ticket);
    match first {
        Some((_, arrangement)) => Ok(Some(arrangement.clone())),
        None => results.into_iter().try_for_each(|result| result.map(drop)).map(|()| None),
    }
}

impl<const W: usize> Engine for Rings<W> {
    fn find(&mut self, pieces: Pieces, control: &Control<'_>) -> Flow<Option<Arrangement>> {
        self.solve_dolls(pieces, control)?;
        find(&self.layout, &self.floors, pieces, control)
    }

    fn count(&mut self, pieces: Pieces, distinct: bool, control: &Control<'_>) -> Flow<u128> {
        self.solve_dolls(pieces, control)?;
        let (dispenser, mut total) = (Dispenser::new(), 0);
        let shares = control.on_each_thread(|_| {
            let mut share = 0;
            let flow = Tree::new(&self.layout, &self.floors, pieces, &dispenser, control).search(|blocker, leaf| {
                let (stabiliser, mut ways) = (self.stabiliser(&leaf), 0);
                for symmetry in if distinct { &stabiliser[..] } else { &stabiliser[..1] } {
                    let mut tally = |_: &mut _, class: Blocked<W>| engine::add(&mut ways, class.completions(symmetry)?);
                    blocker.each_way(leaf.gaps, self.unblocked(&leaf, pieces.pawns), symmetry, &mut tally)?;
                }
                // Burnside's lemma for the pawns of these queens; or else these pawns for each image of the queens.
                let images = (leaf.images.len() / stabiliser.len()) as u128;
                let ways = if distinct { Some(ways / stabiliser.len() as u128) } else { ways.checked_mul(images) };
                engine::add(&mut share, ways.ok_or(Halt::Overflow)?)
            });
            flow.inspect_err(|_| dispenser.close_after(0)).map(|()| share)
        });
        // One thread's failure calls the others off, and it is that failure which must be told.
        shares
            .into_iter()
            .filter(|&share| share != Err(Halt::Enough))
            .try_for_each(|share| engine::add(&mut total, share?))?;
        Ok(total)
    }

    fn list(&mut self, pieces: Pieces, distinct: bool, control: &Control<'_>, visit: Visit<'_>) -> Flow {
        self.solve_dolls(pieces, control)?;
        let layout = &self.layout;
        Tree::new(layout, &self.floors, pieces, &Dispenser::new(), control).search(|blocker, leaf| {
            let stabiliser = self.stabiliser(&leaf);
            let mut images: Vec<_> = leaf.images.iter().copied().zip(&layout.symmetries).collect();
            images.sort_by_key(|&(queens, _)| queens);
            images.dedup_by_key(|&mut (queens, _)| queens);
            let mut show = |pawns: Squares<W>| {
                if !distinct {
                    images.iter().try_for_each(|&(queens, to)| visit(&layout.arrangement(queens, pawns.image(to))))
                } else if stabiliser.iter().any(|to| pawns.image(to).precedes(pawns)) {
                    Ok(())
                } else {
                    visit(&layout.arrangement(leaf.queens, pawns))
                }
            };
            let start = self.unblocked(&leaf, pieces.pawns);
            blocker.each_way(leaf.gaps, start, stabiliser[0], &mut |blocker, class| {
                blocker.each_completion(class, &mut show)
            })
        })
    }
}
