//! Which squares a piece attacks, and where a line goes when it meets an edge.
//!
//! The searches take the rules from here. The checker in `board` has its own, so that one mistake cannot pass both.
//!
//! ```text
//!   falling   column   rising
//!         \     |     /            A rook moves along the row and the column,
//!   row  -      Q      -           a queen in all four directions,
//!         /     |     \            and an amazon also leaps as a knight does.
//! ```

use crate::{Job, MAX_N, Piece, Surface};

/// A row and a column, counted from 0 at the top left.
pub type Square = (usize, usize);

/// One of the four ways in which a line crosses the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Along a row.
    Row,
    /// Along a column.
    Column,
    /// Along a diagonal that goes down to the right, `\`.
    Falling,
    /// Along a diagonal that goes up to the right, `/`.
    Rising,
}

impl Direction {
    /// Every direction.
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    /// The direction of the line that joins two different squares of a flat board, if one does.
    pub const fn between(a: Square, b: Square) -> Option<Self> {
        if a.1 == b.1 {
            Some(Self::Column)
        } else if a.0 == b.0 {
            Some(Self::Row)
        } else if a.0.abs_diff(b.0) != a.1.abs_diff(b.1) {
            None
        } else if (a.0 < b.0) == (a.1 < b.1) {
            Some(Self::Falling)
        } else {
            Some(Self::Rising)
        }
    }

    /// The number of the line through a square of the flat `n` × `n` board. It is below `2 * n`.
    #[inline]
    pub const fn line(self, n: usize, (row, column): Square) -> usize {
        match self {
            Self::Row => row,
            Self::Column => column,
            Self::Falling => n + row - column,
            Self::Rising => row + column,
        }
    }

    /// One step each way, as rows down and columns to the right.
    pub const fn steps(self) -> [(isize, isize); 2] {
        match self {
            Self::Row => [(0, 1), (0, -1)],
            Self::Column => [(1, 0), (-1, 0)],
            Self::Falling => [(1, 1), (-1, -1)],
            Self::Rising => [(1, -1), (-1, 1)],
        }
    }
}

impl Piece {
    /// Whether it attacks along the diagonals. Every piece attacks along its row and its column.
    #[inline]
    pub const fn moves_diagonally(self) -> bool {
        match self {
            Self::Queen | Self::Amazon => true,
            Self::Rook => false,
        }
    }

    /// The squares that it attacks by a jump, as rows down and columns to the right.
    #[inline]
    pub const fn leaps(self) -> &'static [(isize, isize)] {
        match self {
            Self::Queen | Self::Rook => &[],
            Self::Amazon => &[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)],
        }
    }

    /// Whether it attacks in this direction.
    #[inline]
    pub const fn moves_along(self, direction: Direction) -> bool {
        matches!(direction, Direction::Row | Direction::Column) || self.moves_diagonally()
    }

    /// Whether it attacks a square that is so many rows and columns away on a flat board, along an open line.
    ///
    /// ```
    /// # use queens_core::Piece;
    /// assert!(Piece::Queen.attacks(2, 2) && !Piece::Rook.attacks(2, 2));
    /// ```
    #[inline]
    pub const fn attacks(self, rows_apart: usize, columns_apart: usize) -> bool {
        columns_apart == 0 || rows_apart == 0 || self.moves_diagonally() && columns_apart == rows_apart
    }
}

impl Job {
    /// Every square that the job's piece attacks from one, along lines that end at the `pawns` and by its leaps. Each
    /// row's squares are a bit each, with column 0 in the lowest.
    pub fn attacks_from(&self, from: Square, pawns: &[Square]) -> [u32; MAX_N] {
        let ray = |step| self.surface.ray((self.n, self.n), from, step);
        let directions = Direction::ALL.into_iter().filter(|&direction| self.piece.moves_along(direction));
        let lines =
            directions.flat_map(Direction::steps).flat_map(|step| ray(step).take_while(|to| !pawns.contains(to)));
        let leaps = self.piece.leaps().iter().flat_map(|&leap| ray(leap).take(1));
        lines.chain(leaps).fold([0; MAX_N], |mut rows, (row, column)| {
            rows[row] |= 1 << column;
            rows
        })
    }

    /// The stretches into which `pawns` cut the rows, in reading order: each one's row, and its squares a bit each. A
    /// solution has one piece in each, so there is none if a pawn is at an edge or beside another.
    pub fn stretches<'a>(&self, pawns: &'a [Square]) -> impl Iterator<Item = (usize, u32)> + use<'a> {
        let n = self.n;
        (0..n).flat_map(move |row| {
            let (mut start, ends) = (0, (0..=n).filter(move |&column| column == n || pawns.contains(&(row, column))));
            ends.map(move |end| (row, ((1u64 << end) - (1 << std::mem::replace(&mut start, end + 1))) as u32))
        })
    }

    /// Whether queens have any solution on a torus of this side. Pólya proved that they do just when it is prime to 6.
    pub const fn torus_has_solutions(&self) -> bool {
        self.n == 0 || matches!(self.n % 6, 1 | 5)
    }
}

impl Surface {
    /// The squares that a piece passes on a board of `rows` by `columns`, by one of the [`Direction::steps`] again and
    /// again, until it meets an edge or comes home.
    ///
    /// ```
    /// # use queens_core::Surface;
    /// assert_eq!(Vec::from_iter(Surface::Cylinder.ray((3, 4), (0, 3), (1, 1))), [(1, 0), (2, 1)]);
    /// ```
    pub fn ray(
        self,
        (rows, columns): (usize, usize),
        from: Square,
        step: (isize, isize),
    ) -> impl Iterator<Item = Square> {
        let (rows, columns) = (rows as isize, columns as isize);
        let ((mut down, right), mut row, mut column) = (step, from.0 as isize, from.1 as isize);
        let step = move || {
            (row, column) = (row + down, column + right);
            if self == Self::Torus {
                row = row.rem_euclid(rows);
            }
            if self != Self::Plane && !(0..columns).contains(&column) {
                column = column.rem_euclid(columns);
                if self == Self::Mobius {
                    (row, down) = (rows - 1 - row, -down);
                }
            }
            ((0..rows).contains(&row) && (0..columns).contains(&column)).then_some((row as usize, column as usize))
        };
        std::iter::from_fn(step).take_while(move |&square| square != from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_steps_and_pairs_of_squares_agree() {
        let squares = || (0..25).map(|square| (square / 5, square % 5));
        for (from, to) in squares().flat_map(|from| squares().map(move |to| (from, to))).filter(|(a, b)| a != b) {
            for direction in Direction::ALL {
                let mut passed = direction.steps().into_iter().flat_map(|step| Surface::Plane.ray((5, 5), from, step));
                let is_in_line = passed.any(|square| square == to);
                assert_eq!(direction.line(5, from) == direction.line(5, to), is_in_line);
                assert_eq!(Direction::between(from, to) == Some(direction), is_in_line);
            }
            for &piece in Piece::ALL {
                let along = Direction::between(from, to);
                assert_eq!(
                    piece.attacks(from.0.abs_diff(to.0), from.1.abs_diff(to.1)),
                    along.is_some_and(|direction| piece.moves_along(direction))
                );
            }
        }
    }

    #[test]
    fn from_the_middle_of_a_chessboard_a_queen_attacks_27_squares_and_a_rook_14() {
        let others = (0..64_usize).map(|square| (square / 8, square % 8)).filter(|&square| square != (3, 3));
        let attacked =
            |piece: Piece| others.clone().filter(|to| piece.attacks(to.0.abs_diff(3), to.1.abs_diff(3))).count();
        assert_eq!([Piece::Queen, Piece::Rook].map(attacked), [27, 14]);
    }

    #[test]
    fn a_ray_crosses_each_joined_edge() {
        let ray = |surface: Surface| Vec::from_iter(surface.ray((4, 3), (0, 2), (1, 1)).take(5));
        assert_eq!(ray(Surface::Plane), []);
        assert_eq!(ray(Surface::Cylinder), [(1, 0), (2, 1), (3, 2)]);
        assert_eq!(ray(Surface::Torus), [(1, 0), (2, 1), (3, 2), (0, 0), (1, 1)]);
        assert_eq!(ray(Surface::Mobius), [(2, 0), (1, 1)]);
    }
}
