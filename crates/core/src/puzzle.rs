//! A board on which some queens are given and some squares are blocked.

use std::fmt;

use crate::{Ability, About, Direction, Line, Open, Piece, Unsupported};

/// A row and a column, in half the memory.
type Packed = (u32, u32);

/// An n × n board with given queens, which every solution must keep, and blocked squares, which it must leave empty.
///
/// Squares are (row, column), counted from 0 at the top left. A blocked square does not stop an attack. The board
/// displays as rows of `Q`, `#` and `.`, and its open squares cost no memory.
///
/// ```
/// # use queens_core::Puzzle;
/// let puzzle = Puzzle::new(4, [(0, 1)], [(2, 2), (3, 0)])?;
/// assert_eq!(puzzle.to_string(), ".Q..\n....\n..#.\n#...\n");
/// # Ok::<(), queens_core::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    n: usize,
    /// In reading order, each once.
    given: Vec<Packed>,
    /// In reading order, each once.
    blocked: Vec<Packed>,
}

/// Why a puzzle cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board is larger than [`Puzzle::MAX_N`].
    #[error("n = {n} is too large for a puzzle; the most is {}", Puzzle::MAX_N)]
    #[non_exhaustive]
    TooLarge {
        /// The size that was asked for.
        n: usize,
    },
    /// A square is outside the board.
    #[error("square {row},{column} is off the {n}×{n} board, whose rows and columns count from 0")]
    #[non_exhaustive]
    OffBoard {
        /// The square's row.
        row: usize,
        /// The square's column.
        column: usize,
        /// The side of the board.
        n: usize,
    },
    /// A queen is given on a blocked square.
    #[error("square {row},{column} is both given and blocked")]
    #[non_exhaustive]
    GivenAndBlocked {
        /// The square's row.
        row: usize,
        /// The square's column.
        column: usize,
    },
}

impl Puzzle {
    /// The largest side of a puzzle. Counting and listing stop at [`MAX_N`](crate::MAX_N).
    pub const MAX_N: usize = 100_000_000;

    /// A puzzle with these squares, in any order. Given queens may attack each other, and then it has no solution.
    pub fn new(
        n: usize,
        given: impl IntoIterator<Item = (usize, usize)>,
        blocked: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, PuzzleError> {
        if n > Self::MAX_N {
            return Err(PuzzleError::TooLarge { n });
        }
        let puzzle = Self { n, given: pack(n, given)?, blocked: pack(n, blocked)? };
        let both = puzzle.given().find(|&(row, column)| puzzle.is_blocked(row, column));
        both.map_or(Ok(puzzle), |(row, column)| Err(PuzzleError::GivenAndBlocked { row, column }))
    }

    /// The board with nothing given and nothing blocked.
    pub fn empty(n: usize) -> Result<Self, PuzzleError> {
        Self::new(n, [], [])
    }

    /// The side of the board.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The given queens, in reading order.
    pub fn given(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone + '_ {
        self.given.iter().map(unpack)
    }

    /// The blocked squares, in reading order.
    pub fn blocked(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone + '_ {
        self.blocked.iter().map(unpack)
    }

    /// Whether nothing is given and nothing is blocked.
    pub fn is_empty(&self) -> bool {
        self.given.is_empty() && self.blocked.is_empty()
    }

    /// Whether this square is blocked.
    #[inline]
    pub fn is_blocked(&self, row: usize, column: usize) -> bool {
        self.blocked.binary_search_by_key(&(row, column), unpack).is_ok()
    }

    /// Whether a queen on this square keeps to the puzzle: it is not blocked, and no other square of its row is given.
    /// A solution of the empty board solves the puzzle if this holds for each of its queens.
    pub fn allows(&self, row: usize, column: usize) -> bool {
        !self.is_blocked(row, column) && self.given_in(row).all(|given| given == column)
    }

    /// Two given pieces that attack each other, if any do.
    pub fn clash(&self, piece: Piece) -> Option<[(usize, usize); 2]> {
        Direction::ALL.into_iter().filter(|&direction| piece.moves_along(direction)).find_map(|direction| {
            let line = |square: &Packed| direction.line(self.n, unpack(square));
            let mut given = self.given.clone();
            given.sort_by_key(line);
            given.array_windows().find(|[a, b]| line(a) == line(b)).map(|pair| pair.each_ref().map(unpack))
        })
    }

    /// A row or column in which every square is blocked or attacked by a given piece. It proves that there is no
    /// solution. The time grows with the squares that the puzzle names, so above n = 2,000 such a line may be missed.
    /// None is looked for if there is a [`clash`](Self::clash).
    pub fn closed_line(&self, piece: Piece) -> Option<Line> {
        self.may_close_a_line().then(|| self.open(piece).closed_line())?
    }

    /// Whether it names enough squares to close a line, of which a given piece takes at most one in each direction.
    pub(crate) fn may_close_a_line(&self) -> bool {
        Direction::ALL.len() * self.given.len() + self.blocked.len() >= self.n
    }

    /// The squares that are left for a search.
    pub fn open(&self, piece: Piece) -> Open<'_> {
        Open::new(self, piece)
    }

    /// Checks that a strategy that is described by `about` can look for one solution.
    pub fn check_hunt(&self, about: &About) -> Result<(), Unsupported> {
        about.require(Ability::Find)?;
        if self.n > about.finds_up_to {
            return Err(Unsupported::too_large(about, self.n, about.finds_up_to));
        }
        if self.is_empty() { Ok(()) } else { about.require(Ability::Puzzles) }
    }

    /// The columns of a row's given queens, from left to right.
    #[inline]
    pub fn given_in(&self, row: usize) -> impl Iterator<Item = usize> + '_ {
        in_row(&self.given, row)
    }

    /// The columns of a row's blocked squares, from left to right.
    pub fn blocked_in(&self, row: usize) -> impl Iterator<Item = usize> + '_ {
        in_row(&self.blocked, row)
    }
}

fn pack(n: usize, squares: impl IntoIterator<Item = (usize, usize)>) -> Result<Vec<Packed>, PuzzleError> {
    let on_board = |(row, column): (usize, usize)| match row.max(column) < n {
        true => Ok((row as u32, column as u32)),
        false => Err(PuzzleError::OffBoard { row, column, n }),
    };
    let mut squares = squares.into_iter().map(on_board).collect::<Result<Vec<_>, _>>()?;
    squares.sort_unstable();
    squares.dedup();
    Ok(squares)
}

#[inline]
fn unpack(&(row, column): &Packed) -> (usize, usize) {
    (row as usize, column as usize)
}

#[inline]
fn in_row(squares: &[Packed], row: usize) -> impl Iterator<Item = usize> + '_ {
    let from = squares.partition_point(|&(other, _)| (other as usize) < row);
    squares[from..].iter().map(unpack).take_while(move |&(other, _)| other == row).map(|(_, column)| column)
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.n).try_for_each(|row| {
            let mut cells = vec!['.'; self.n];
            self.given_in(row).for_each(|column| cells[column] = 'Q');
            self.blocked_in(row).for_each(|column| cells[column] = '#');
            writeln!(f, "{}", String::from_iter(cells))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_squares_and_their_repeats_do_not_matter() {
        assert_eq!(Puzzle::new(4, [(1, 3), (0, 1), (1, 3)], []), Puzzle::new(4, [(0, 1), (1, 3)], []));
    }

    #[test]
    fn impossible_puzzles_name_their_fault() {
        assert_eq!(Puzzle::new(4, [], [(1, 4)]), Err(PuzzleError::OffBoard { row: 1, column: 4, n: 4 }));
        assert_eq!(Puzzle::new(4, [(4, 1)], []), Err(PuzzleError::OffBoard { row: 4, column: 1, n: 4 }));
        assert_eq!(Puzzle::new(4, [(1, 2)], [(1, 2)]), Err(PuzzleError::GivenAndBlocked { row: 1, column: 2 }));
        assert_eq!(Puzzle::empty(Puzzle::MAX_N + 1), Err(PuzzleError::TooLarge { n: Puzzle::MAX_N + 1 }));
    }

    #[test]
    fn given_pieces_clash_along_their_own_lines() {
        for (other, rooks_clash) in [((2, 4), true), ((4, 2), true), ((4, 4), false), ((3, 1), false)] {
            let puzzle = Puzzle::new(5, [(2, 2), other], []).unwrap();
            assert_eq!(puzzle.clash(Piece::Queen), Some([(2, 2), other]));
            assert_eq!(puzzle.clash(Piece::Rook).is_some(), rooks_clash);
        }
        assert_eq!(Puzzle::new(5, [(2, 2), (3, 4)], []).unwrap().clash(Piece::Queen), None);
    }
}
