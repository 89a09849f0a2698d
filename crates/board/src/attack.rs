//! Which pieces attack which, in time linear in the pieces and the sides.
//!
//! A *segment* is a row, column or diagonal from edge to edge. One pass over the pieces in reading order meets each
//! segment's pieces in order, so it finds the neighbours within segments. On a wrapped surface a line is a chain of
//! segments: from the last piece of each, follow the chain to the first piece of the next that has one.

use std::fmt;
use std::ops::ControlFlow;

use queens_core::Piece;

use crate::{Board, Chessman, Surface};

/// The line along which an attack leaves its first square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Line {
    /// Left to right.
    Row,
    /// Top to bottom.
    Column,
    /// The diagonal that goes down to the right, `\`.
    Falling,
    /// The diagonal that goes up to the right, `/`.
    Rising,
    /// No line, but the knight's move by which an amazon attacks too.
    Leap,
}

impl Line {
    const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    /// `row`, `column`, `falling diagonal`, `rising diagonal` or `knight's move`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Falling => "falling diagonal",
            Self::Rising => "rising diagonal",
            Self::Leap => "knight's move",
        }
    }
}

/// Two pieces with nothing between them on a line. Squares are (row, column), counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Attack {
    /// One piece's square.
    pub from: (usize, usize),
    /// The other's.
    pub to: (usize, usize),
    /// The line that joins them.
    pub along: Line,
    /// Whether the line crosses a joined edge on its way.
    pub wraps: bool,
}

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} and {:?} attack each other along ", self.from, self.to)?;
        match self.along {
            Line::Row => write!(f, "row {}", self.from.0)?,
            Line::Column => write!(f, "column {}", self.from.1)?,
            diagonal => write!(f, "a {}", diagonal.name())?,
        }
        f.write_str(if self.wraps { ", across the joined edge" } else { "" })
    }
}

/// Marks a segment with no piece. Pieces are numbered from 1 here, so that a fresh table is zeroed memory.
const NONE: u32 = 0;

impl Board {
    /// Whether no queen or rook attacks another.
    pub fn is_peaceful(&self, surface: Surface) -> bool {
        self.visit_attacks(surface, |_| ControlFlow::Break(())).is_continue()
    }

    /// Whether it is square and peaceful, with a queen or a rook in every row and no pawn.
    pub fn is_solution(&self, surface: Surface) -> bool {
        self.rows() == self.cols() && self.has_one_a_row() && self.is_peaceful(surface)
    }

    /// Every attack. Two pieces that see each other both ways round a wrapped surface make two.
    pub fn attacks(&self, surface: Surface) -> Vec<Attack> {
        let mut attacks = Vec::new();
        let _ = self.visit_attacks(surface, |attack| {
            attacks.push(attack);
            ControlFlow::Continue(())
        });
        attacks
    }

    /// Shows `visit` each of [`attacks`](Self::attacks) without storing them, until it breaks.
    pub fn visit_attacks(&self, surface: Surface, mut visit: impl FnMut(Attack) -> ControlFlow<()>) -> ControlFlow<()> {
        let mut neighbours = |from: u32, to: u32, line, wraps| {
            let (a, b) = (self.piece(from as usize - 1), self.piece(to as usize - 1));
            if from != to && hostile(a.2, b.2, line) {
                visit(Attack { from: (a.0, a.1), to: (b.0, b.1), along: line, wraps })?;
            }
            ControlFlow::Continue(())
        };
        let wrapped = surface != Surface::Plane;
        let (mut firsts, mut lasts): ([Vec<u32>; 4], [Vec<u32>; 4]) = Default::default();
        for line in Line::ALL {
            if !wrapped && !self.shares_a_segment(line) {
                continue;
            }
            let mut top = vec![NONE; if wrapped { self.segments(line) } else { 0 }];
            let mut bottom = vec![NONE; self.segments(line)];
            for (piece, (row, col, _)) in (1..).zip(self.pieces()) {
                let segment = self.segment(line, row, col);
                match std::mem::replace(&mut bottom[segment], piece) {
                    NONE if wrapped => top[segment] = piece,
                    NONE => {}
                    before => neighbours(before, piece, line, false)?,
                }
            }
            if wrapped {
                // Chains are followed rightwards, which on a rising diagonal is against the reading order.
                (firsts[line as usize], lasts[line as usize]) =
                    if line == Line::Rising { (bottom, top) } else { (top, bottom) };
            }
        }
        for line in Line::ALL {
            for (segment, &last) in lasts[line as usize].iter().enumerate().filter(|&(_, &last)| last != NONE) {
                // A chain that does not end comes back to this segment, which has a piece.
                let chain = std::iter::successors(Some((line, segment)), |&link| self.next_segment(link, surface));
                let mut firsts = chain.skip(1).map(|(line, segment)| firsts[line as usize][segment]);
                if let Some(first) = firsts.find(|&first| first != NONE) {
                    neighbours(last, first, line, true)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether no two attack, where the pieces are `piece`. A board draws amazons as queens, so it must be told.
    pub fn is_peaceful_as(&self, piece: Piece, surface: Surface) -> bool {
        self.visit_attacks_as(piece, surface, |_| ControlFlow::Break(())).is_continue()
    }

    /// As [`visit_attacks`](Self::visit_attacks), and then the knight's moves if the pieces are amazons.
    pub fn visit_attacks_as(
        &self,
        piece: Piece,
        surface: Surface,
        mut visit: impl FnMut(Attack) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.visit_attacks(surface, &mut visit)?;
        if piece != Piece::Amazon {
            return ControlFlow::Continue(());
        }
        let (rows, cols) = (self.rows() as isize, self.cols() as isize);
        for (row, col, _) in self.pieces().filter(|piece| piece.2 != Chessman::Pawn) {
            // Each leap is looked at from its left end.
            for (down, right) in [(-2, 1), (-1, 2), (1, 2), (2, 1)] {
                let (to_row, to_col) = (row as isize + down, col as isize + right);
                let wraps = to_col >= cols || !(0..rows).contains(&to_row);
                let to_row = match surface {
                    Surface::Plane if wraps => continue,
                    Surface::Torus => to_row.rem_euclid(rows),
                    Surface::Mobius if to_col / cols % 2 == 1 => rows - 1 - to_row,
                    _ => to_row,
                };
                let Ok(to_row) = usize::try_from(to_row) else { continue };
                let (from, to) = ((row, col), (to_row, (to_col % cols) as usize));
                if from != to && self.get(to.0, to.1).is_some_and(|man| man != Chessman::Pawn) {
                    visit(Attack { from, to, along: Line::Leap, wraps })?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether any two pieces are on one segment. A bit a segment settles most boards, in a 32nd of the memory.
    fn shares_a_segment(&self, line: Line) -> bool {
        // A listing has millions of small boards, which should not each go to the heap.
        let (mut small, mut large) = ([0_u64], Vec::new());
        let seen = match self.segments(line).div_ceil(64) {
            0 | 1 => &mut small[..],
            words => {
                large.resize(words, 0);
                &mut large[..]
            }
        };
        self.pieces().map(|(row, col, _)| self.segment(line, row, col)).any(|segment| {
            let before = seen[segment / 64];
            seen[segment / 64] |= 1 << (segment % 64);
            seen[segment / 64] == before
        })
    }

    fn segments(&self, line: Line) -> usize {
        match line {
            Line::Row => self.rows(),
            Line::Column => self.cols(),
            _ => self.rows() + self.cols(),
        }
    }

    fn segment(&self, line: Line, row: usize, col: usize) -> usize {
        match line {
            Line::Row => row,
            Line::Column => col,
            Line::Falling => row + self.cols() - col,
            _ => row + col,
        }
    }

    /// The segment on which a line goes on after leaving this one at its right or bottom end.
    fn next_segment(&self, (line, segment): (Line, usize), surface: Surface) -> Option<(Line, usize)> {
        let (rows, cols, segment) = (self.rows() as isize, self.cols() as isize, segment as isize);
        // The first square past the segment's end.
        let (mut row, col) = match line {
            Line::Row => (segment, cols),
            Line::Column => (rows, segment),
            Line::Falling => (segment.min(rows), (rows + cols - segment).min(cols)),
            _ => ((segment - cols).max(-1), (segment + 1).min(cols)),
        };
        if surface == Surface::Torus {
            row = row.rem_euclid(rows);
        } else if !(0..rows).contains(&row) {
            return None;
        }
        let (line, row) = match (surface, line) {
            (Surface::Mobius, Line::Falling) => (Line::Rising, rows - 1 - row),
            (Surface::Mobius, Line::Rising) => (Line::Falling, rows - 1 - row),
            (Surface::Mobius, _) => (line, rows - 1 - row),
            _ => (line, row),
        };
        Some((line, self.segment(line, row as usize, (col % cols) as usize)))
    }
}

/// Whether either of two neighbours on a line attacks the other.
fn hostile(a: Chessman, b: Chessman, line: Line) -> bool {
    match (a, b) {
        (Chessman::Pawn, _) | (_, Chessman::Pawn) => false,
        (Chessman::Rook, Chessman::Rook) => matches!(line, Line::Row | Line::Column),
        _ => true,
    }
}
