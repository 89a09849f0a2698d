//! A board's geometry on each surface: its lines, its symmetries, and how many queens it has room for.
//!
//! Squares are numbered in reading order.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;

use queens_board::{Board, Chessman, Surface};
use queens_core::Direction;

/// Where each square goes.
pub(crate) type Symmetry = Vec<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) surface: Surface,
}

/// The squares of the queens and of the pawns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrangement {
    pub(crate) queens: Vec<usize>,
    pub(crate) pawns: Vec<usize>,
}

impl Shape {
    pub(crate) fn squares(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }

    pub(crate) fn is_flat(self) -> bool {
        self.surface == Surface::Plane
    }

    /// Only on the plane and the torus is this the same problem.
    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows, ..self }
    }

    /// Pawns can part any queens that do not touch, so this is the most kings. Two adjacent lines hold no more than
    /// one, which gives each bound; `packing` reaches it.
    pub(crate) fn most_queens(self) -> usize {
        let (m, n) = (self.rows, self.cols);
        let ring = |length: usize| (length / 2).max(1);
        match self.surface {
            _ if m == 0 || n == 0 => 0,
            Surface::Cylinder => m.div_ceil(2).saturating_mul(ring(n)),
            Surface::Torus if m == 1 || n == 1 => ring(m.max(n)),
            Surface::Torus => m.saturating_mul(n / 2).min(n.saturating_mul(m / 2)) / 2,
            Surface::Mobius if n == 1 => m.div_ceil(4),
            Surface::Mobius => m.div_ceil(2).saturating_mul(n) / 2,
            _ => m.div_ceil(2).saturating_mul(n.div_ceil(2)),
        }
    }

    /// The squares that a queen on `from` passes in each direction, until she meets an edge or comes home.
    pub(crate) fn rays(self, from: usize) -> [Vec<usize>; 8] {
        let (steps, from) = (Direction::ALL.map(Direction::steps), (from / self.cols, from % self.cols));
        std::array::from_fn(|way| {
            let ray = self.surface.ray((self.rows, self.cols), from, steps.as_flattened()[way]);
            ray.map(|(row, col)| row * self.cols + col).collect()
        })
    }

    /// The same rays, but one that crosses itself on a Möbius strip has that square only the first time.
    pub(crate) fn rays_without_repeats(self, from: usize) -> [Vec<usize>; 8] {
        let mut rays = self.rays(from);
        if self.surface == Surface::Mobius {
            for ray in &mut rays {
                let mut is_passed = vec![false; self.squares()];
                ray.retain(|&square| !std::mem::replace(&mut is_passed[square], true));
            }
        }
        rays
    }

    /// Some symmetries from which all the others follow.
    pub(crate) fn generators(self) -> Vec<Symmetry> {
        let (m, n) = (self.rows, self.cols);
        let map = |to: &dyn Fn(usize, usize) -> (usize, usize)| -> Symmetry {
            (0..m * n).map(|square| to(square / n, square % n)).map(|(row, col)| row * n + col).collect()
        };
        let mut generators = vec![map(&|row, col| (m - 1 - row, col)), map(&|row, col| (row, n - 1 - col))];
        if m == n && matches!(self.surface, Surface::Plane | Surface::Torus) {
            generators.push(map(&|row, col| (col, row)));
        }
        if self.surface == Surface::Torus {
            generators.push(map(&|row, col| ((row + 1) % m, col)));
        }
        if self.surface != Surface::Plane {
            let twists = |col| self.surface == Surface::Mobius && col + 1 == n;
            generators.push(map(&|row, col| (if twists(col) { m - 1 - row } else { row }, (col + 1) % n)));
        }
        generators
    }

    /// Every symmetry, once each. The identity is first.
    pub(crate) fn symmetries(self) -> Vec<Symmetry> {
        let generators = self.generators();
        let identity = Symmetry::from_iter(0..self.squares());
        let (mut group, mut fresh) = (BTreeSet::from([identity.clone()]), VecDeque::from([identity]));
        while let Some(symmetry) = fresh.pop_front() {
            let products =
                generators.iter().map(|next| Symmetry::from_iter(symmetry.iter().map(|&square| next[square])));
            fresh.extend(products.filter(|product| group.insert(product.clone())));
        }
        group.into_iter().collect()
    }

    /// The board that shows `arrangement`, with rows and columns exchanged if `transpose`.
    pub(crate) fn board(self, arrangement: &Arrangement, transpose: bool) -> Board {
        let turn = |row, col| if transpose { (col, row) } else { (row, col) };
        let queens = arrangement.queens.iter().map(|square| (square, Chessman::Queen));
        let pieces =
            queens.chain(arrangement.pawns.iter().map(|square| (square, Chessman::Pawn))).map(|(square, man)| {
                let (row, col) = turn(square / self.cols, square % self.cols);
                (row, col, man)
            });
        let (rows, cols) = turn(self.rows, self.cols);
        Board::new(rows, cols, pieces).expect("an arrangement's squares are distinct and on its board")
    }
}

/// The sets of squares that these symmetries connect.
pub(crate) fn orbits(symmetries: &[Symmetry]) -> Vec<Vec<usize>> {
    let (mut orbits, mut is_taken) = (Vec::new(), vec![false; symmetries[0].len()]);
    for first in 0..is_taken.len() {
        let (mut orbit, mut fresh) = (Vec::new(), vec![first]);
        while let Some(square) = fresh.pop() {
            if !std::mem::replace(&mut is_taken[square], true) {
                orbit.push(square);
                fresh.extend(symmetries.iter().map(|to| to[square]));
            }
        }
        orbits.extend(Some(orbit).filter(|orbit| !orbit.is_empty()));
    }
    orbits
}

/// The squares of a ray before its first queen, if it has one.
pub(crate) fn gap<'a>(ray: &'a [usize], is_queen: &[bool]) -> Option<&'a [usize]> {
    Some(&ray[..ray.iter().position(|&square| is_queen[square])?])
}

/// The numbers of the set bits.
#[inline]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then_some(mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        bit
    })
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.surface {
            Surface::Plane => "board",
            Surface::Mobius => "Möbius strip",
            other => other.name(),
        };
        write!(f, "{}×{} {name}", self.rows, self.cols)
    }
}
