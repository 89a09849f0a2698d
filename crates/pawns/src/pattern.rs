//! Layouts of the most queens on the plane: the paper's four, corrected, and one that beats them.
//!
//! With q queens, `stripe` takes q − 2 pawns, `corner` q − 3, and `dartboard` and `chain` q − 4. The paper's patterns
//! first pair every queen with a pawn, and then take away the few *spare* pawns that block nothing.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::fmt;

use queens_board::Chessman::{Pawn, Queen};
use queens_board::{Board, Chessman};
use queens_run::require_memory;

use crate::shape::Shape;
use crate::{Error, Problem, bounds};

/// The most squares that [`build`] lays out.
pub(crate) const MAX_BUILD_SQUARES: usize = 100_000_000;

/// The memory that it takes to make a board: its pieces are listed and then packed, in lists that grow by doubling.
pub(crate) fn board_bytes(pieces: usize) -> u64 {
    20 * pieces.next_power_of_two() as u64
}

/// A way to lay out the most queens on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// Queens on even rows and columns, and pawns on every square between. It fits two odd sides, a single line, and 2×2.
    Grid,
    /// Every other column alternates queens and pawns. It needs an even side, and the other side 3 or more.
    Stripe,
    /// Stripes that turn a corner on the main diagonal. On a rectangle it is cut from the square. It needs two even
    /// sides of 4 or more.
    Corner,
    /// Four corners, turned about the centre, on a square whose side is a multiple of 4.
    Dartboard,
    /// A link of six columns, repeated along a board of 4 by 10, 16, 22, … It takes fewer pawns than Chatham's patterns.
    Chain,
}

/// A board laid out by a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Construction {
    /// The pattern that was used.
    pub pattern: Pattern,
    /// The queens and pawns.
    pub board: Board,
    /// How many queens: the most that fit.
    pub queens: usize,
    /// How many pawns.
    pub pawns: usize,
    /// It is proved, without search, that no fewer pawns than this will do.
    pub lower_bound: usize,
}

impl Construction {
    /// Whether a proof shows that no arrangement has fewer pawns. If not, a [`Solver`](crate::Solver) may.
    pub fn is_proved(&self) -> bool {
        self.pawns == self.lower_bound
    }
}

/// Lays out the most queens on a flat board, by the pattern that takes the fewest pawns.
pub fn build(rows: usize, cols: usize) -> Result<Construction, Error> {
    Pattern::fitting(rows, cols).next().ok_or(Error::NoSquares)?.build(rows, cols)
}

impl Pattern {
    /// Every pattern. On any board, those that fit are in order of pawns, fewest first.
    pub const ALL: &[Self] = &[Self::Chain, Self::Dartboard, Self::Corner, Self::Stripe, Self::Grid];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Stripe => "stripe",
            Self::Corner => "corner",
            Self::Dartboard => "dartboard",
            Self::Chain => "chain",
        }
    }

    /// The patterns that fit a board, fewest pawns first. Every board with a square has one.
    pub fn fitting(rows: usize, cols: usize) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |pattern| pattern.fits(rows, cols))
    }

    fn fits(self, rows: usize, cols: usize) -> bool {
        let (short, long) = (rows.min(cols), rows.max(cols));
        let even_sides = [rows, cols].into_iter().filter(|side| side.is_multiple_of(2)).count();
        match self {
            _ if short == 0 => false,
            Self::Grid => even_sides == 0 || short == 1 || long == 2,
            Self::Stripe => !Self::Grid.fits(rows, cols),
            Self::Corner => even_sides == 2 && short >= 4,
            Self::Dartboard => rows == cols && rows.is_multiple_of(4),
            Self::Chain => short == 4 && long >= 10 && long % 6 == 4,
        }
    }

    pub(crate) const fn needs(self) -> &'static str {
        match self {
            Self::Grid => "two odd sides, a single line, or 2×2",
            Self::Stripe => "an even side, and the other side 3 or more",
            Self::Corner => "two even sides of 4 or more",
            Self::Dartboard => "a square whose side is a multiple of 4",
            Self::Chain => "one side of 4, and the other 10, 16, 22, …",
        }
    }

    /// The pawns that it takes on a board that it fits.
    pub(crate) fn pawns(self, shape: Shape) -> usize {
        let queens = shape.most_queens();
        match self {
            Self::Grid if shape.squares() % 2 == 1 => shape.squares() - queens,
            Self::Grid => queens - 1,
            Self::Stripe => queens - 2,
            Self::Corner => queens - 3,
            Self::Dartboard | Self::Chain => queens - 4,
        }
    }

    /// Lays out the most queens on a flat board by this pattern.
    pub fn build(self, rows: usize, cols: usize) -> Result<Construction, Error> {
        let shape = Problem::new(rows, cols).shape;
        match shape.squares() {
            0 => return Err(Error::NoSquares),
            squares if squares > MAX_BUILD_SQUARES => return Err(Error::TooLargeToBuild { rows, cols }),
            _ if !self.fits(rows, cols) => return Err(Error::Unfit { pattern: self, rows, cols }),
            _ => require_memory(board_bytes(shape.most_queens() + self.pawns(shape)))?,
        }
        let board = self.board(rows, cols);
        let (queens, pawns) = (board.count(Queen), board.count(Pawn));
        Ok(Construction { pattern: self, board, queens, pawns, lower_bound: bounds::fewest_possible(shape, queens) })
    }

    /// Its pieces, on a board that it fits.
    pub(crate) fn board(self, rows: usize, cols: usize) -> Board {
        let transpose = match self {
            Self::Grid | Self::Dartboard => false,
            Self::Stripe => rows % 2 == 1 || cols == 2,
            // The square is cut to fewer rows if the short side is a multiple of 4, and otherwise to fewer columns.
            Self::Corner if rows.min(cols) % 4 == 2 => rows < cols,
            Self::Corner | Self::Chain => rows > cols,
        };
        let turn = |row, col| if transpose { (col, row) } else { (row, col) };
        let (m, n) = turn(rows, cols);
        let spare = self.spare_pawns(m, n);
        let pieces = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))).filter_map(|(row, col)| {
            let square = turn(row, col);
            self.piece(square, m, n).filter(|_| !spare.contains(&square)).map(|man| (row, col, man))
        });
        Board::new(rows, cols, pieces).expect("each square of the board is visited once")
    }

    /// What stands on a square of m×n while the spare pawns remain.
    fn piece(self, (row, col): (usize, usize), m: usize, n: usize) -> Option<Chessman> {
        match self {
            Self::Grid if row % 2 == 0 && col % 2 == 0 => Some(Queen),
            Self::Grid => (row + row % 2 < m && col + col % 2 < n).then_some(Pawn),
            Self::Stripe => (col % 2 == 0).then_some(queen_if((row + col / 2) % 2 == 0)),
            Self::Corner => corner(row, col),
            Self::Dartboard => {
                let (row, col) = quarter_turns((row, col), n).find(|&(row, col)| row.min(col) >= n / 2)?;
                corner(row - n / 2, col - n / 2)
            }
            Self::Chain => {
                const ONE_LINK: [&[u8; 10]; 4] = [b".QP..QPQ..", b"...Q..P..Q", b"Q..P..Q...", b"..QPQP..Q."];
                let col = match col {
                    0 | 1 => col,
                    _ if col + 2 >= n => col + 10 - n,
                    _ => 2 + (col - 2) % 6,
                };
                Some(ONE_LINK[row][col]).filter(|&letter| letter != b'.').map(|letter| queen_if(letter == b'Q'))
            }
        }
    }

    fn spare_pawns(self, m: usize, n: usize) -> Vec<(usize, usize)> {
        match self {
            Self::Grid | Self::Chain => Vec::new(),
            Self::Stripe => {
                let last = (n - 1) / 2 * 2;
                vec![(m - 1, 0), (if last.is_multiple_of(4) { m - 1 } else { 0 }, last)]
            }
            Self::Corner => match (m.cmp(&n), m % 4, n % 4) {
                (Equal, 0, _) => vec![(0, 1), (n - 1, 0), (n - 1, n - 2)],
                (Equal, _, _) => vec![(0, 1), (0, n - 1), (n - 2, n - 1)],
                (Less, _, 2) => vec![(0, 1), (m - 1, 0), (0, n - 1)],
                (Less, _, _) => vec![(0, 1), (m - 1, 0), (m - 1, n - 1)],
                (Greater, 2, _) => vec![(0, 1), (0, n - 1), (m - 1, n - 1)],
                (Greater, _, _) => vec![(0, 1), (0, n - 1), (m - 1, 0)],
            },
            Self::Dartboard => quarter_turns(if n.is_multiple_of(8) { (0, 1) } else { (1, 0) }, n).collect(),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Below the diagonal, odd rows alternate queens and pawns. Above it stands the mirror image, with the two exchanged.
fn corner(row: usize, col: usize) -> Option<Chessman> {
    let (stripe, along) = (row.max(col), row.min(col));
    (row != col && stripe % 2 == 1).then_some(queen_if(((stripe / 2 + along) % 2 == 0) == (row > col)))
}

fn quarter_turns(square: (usize, usize), n: usize) -> impl Iterator<Item = (usize, usize)> {
    std::iter::successors(Some(square), move |&(row, col)| Some((col, n - 1 - row))).take(4)
}

const fn queen_if(is_queen: bool) -> Chessman {
    if is_queen { Queen } else { Pawn }
}
