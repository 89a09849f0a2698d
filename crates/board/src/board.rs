//! A rectangular board, stored as its pieces alone.

use std::fmt;

use queens_core::{Piece, Solution};

/// The most rows, and the most columns, that a board may have.
pub const MAX_SIDE: usize = 100_000_000;

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Chessman {
    /// Attacks along rows, columns and diagonals.
    Queen,
    /// Attacks along rows and columns.
    Rook,
    /// Blocks a line. It neither attacks nor is attacked.
    Pawn,
}

impl Chessman {
    /// `queen`, `rook` or `pawn`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Queen => "queen",
            Self::Rook => "rook",
            Self::Pawn => "pawn",
        }
    }

    /// `Q`, `R` or `P`.
    pub const fn letter(self) -> char {
        match self {
            Self::Queen => 'Q',
            Self::Rook => 'R',
            Self::Pawn => 'P',
        }
    }
}

impl From<Piece> for Chessman {
    fn from(piece: Piece) -> Self {
        if piece == Piece::Rook { Self::Rook } else { Self::Queen }
    }
}

/// Why a board cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is longer than [`MAX_SIDE`], or just one of the two is 0.
    #[error("a board cannot be {rows} by {cols}; each side is from 1 to {MAX_SIDE}")]
    #[non_exhaustive]
    Size {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// A piece is outside the board.
    #[error("square ({row}, {col}) is off the board")]
    #[non_exhaustive]
    OffBoard {
        /// The piece's row.
        row: usize,
        /// The piece's column, or `usize::MAX` for a number that is no `usize`, such as -1.
        col: usize,
    },
    /// Two pieces are on one square.
    #[error("square ({row}, {col}) holds two pieces")]
    #[non_exhaustive]
    Crowded {
        /// The square's row.
        row: usize,
        /// The square's column.
        col: usize,
    },
}

/// A rectangular board. Squares are (row, column), counted from 0 at the top left.
///
/// It displays as rows of `Q`, `R`, `P` and `.`. Empty squares cost no memory, and a piece at most eight bytes.
///
/// Boards are ordered so that they can be sorted or kept in a `BTreeSet`. Which order that is, is unspecified and may change.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    rows: usize,
    cols: usize,
    /// Each piece in reading order, as `column << 2 | chessman`.
    men: Vec<u32>,
    /// Each piece's row. It stays empty for as long as piece i is in row i, which halves a list of columns.
    men_rows: Vec<u32>,
}

impl Board {
    /// A board with these pieces, each a row, a column and a chessman, in any order.
    pub fn new(
        rows: usize,
        cols: usize,
        pieces: impl IntoIterator<Item = (usize, usize, Chessman)>,
    ) -> Result<Self, BoardError> {
        let mut board = Self::empty(rows, cols)?;
        let on_board = |(row, col, man)| {
            if row < rows && col < cols {
                Ok((row as u32, col as u32, man))
            } else {
                Err(BoardError::OffBoard { row, col })
            }
        };
        let mut pieces = pieces.into_iter().map(on_board).collect::<Result<Vec<_>, _>>()?;
        pieces.sort_unstable();
        if let Some([(row, col, _), _]) = pieces.array_windows().find(|[a, b]| (a.0, a.1) == (b.0, b.1)) {
            return Err(BoardError::Crowded { row: *row as usize, col: *col as usize });
        }
        pieces.into_iter().for_each(|(row, col, man)| board.push(row as usize, col as usize, man));
        Ok(board)
    }

    /// A square board with one piece in each row, in the column given for that row.
    pub fn from_columns<C: Copy + TryInto<usize>>(columns: &[C], piece: Piece) -> Result<Self, BoardError> {
        let mut board = Self::empty(columns.len(), columns.len())?;
        board.men.reserve_exact(columns.len());
        for (row, &col) in columns.iter().enumerate() {
            match col.try_into().unwrap_or(usize::MAX) {
                col if col < board.cols => board.push(row, col, piece.into()),
                col => return Err(BoardError::OffBoard { row, col }),
            }
        }
        Ok(board)
    }

    /// A board to be filled by `push`.
    pub(crate) fn with_room_for(pieces: usize) -> Self {
        Self { men: Vec::with_capacity(pieces), ..Self::default() }
    }

    /// Gives a board that was filled by `push` its size, which must hold every piece.
    pub(crate) fn with_size(self, rows: usize, cols: usize) -> Self {
        Self { rows, cols, ..self }
    }

    /// A square board of queens, made in the memory of its columns, each of which is on the board.
    pub(crate) fn of_queens(mut columns: Vec<u32>) -> Self {
        columns.iter_mut().for_each(|col| *col = *col << 2 | Chessman::Queen as u32);
        Self { rows: columns.len(), cols: columns.len(), men: columns, men_rows: Vec::new() }
    }

    /// The same board with every queen and rook replaced by `piece`.
    #[must_use]
    pub fn with_attackers_as(mut self, piece: Piece) -> Self {
        let attackers = self.men.iter_mut().filter(|packed| **packed & 3 != Chessman::Pawn as u32);
        attackers.for_each(|packed| *packed = *packed & !3 | Chessman::from(piece) as u32);
        self
    }

    /// Whether each row holds one queen or rook, and nothing else.
    pub(crate) fn has_one_a_row(&self) -> bool {
        self.men_rows.is_empty() && self.men.len() == self.rows && self.count(Chessman::Pawn) == 0
    }

    fn empty(rows: usize, cols: usize) -> Result<Self, BoardError> {
        if rows.max(cols) > MAX_SIDE || (rows == 0) != (cols == 0) {
            return Err(BoardError::Size { rows, cols });
        }
        Ok(Self { rows, cols, ..Self::default() })
    }

    /// Adds a piece that is on the board, and after all the others in reading order.
    pub(crate) fn push(&mut self, row: usize, col: usize, man: Chessman) {
        if !self.men_rows.is_empty() || row != self.men.len() {
            self.men_rows.extend(self.men_rows.len() as u32..self.men.len() as u32);
            self.men_rows.push(row as u32);
        }
        self.men.push((col as u32) << 2 | man as u32);
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Every piece as `(row, column, chessman)`, in reading order.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (usize, usize, Chessman)> + Clone + '_ {
        (0..self.men.len()).map(|index| self.piece(index))
    }

    pub(crate) fn piece(&self, index: usize) -> (usize, usize, Chessman) {
        let man = match self.men[index] & 3 {
            0 => Chessman::Queen,
            1 => Chessman::Rook,
            _ => Chessman::Pawn,
        };
        (self.men_rows.get(index).map_or(index, |&row| row as usize), (self.men[index] >> 2) as usize, man)
    }

    /// How many pieces of this kind there are.
    pub fn count(&self, man: Chessman) -> usize {
        self.men.iter().filter(|&&packed| packed & 3 == man as u32).count()
    }

    /// What stands on a square, if anything.
    pub fn get(&self, row: usize, col: usize) -> Option<Chessman> {
        let in_row = if self.men_rows.is_empty() {
            row..row.checked_add(1)?
        } else {
            let through = |last: &dyn Fn(usize) -> bool| self.men_rows.partition_point(|&other| last(other as usize));
            through(&|other| other < row)..through(&|other| other <= row)
        };
        let at = self.men.get(in_row.clone())?.binary_search_by_key(&col, |&packed| (packed >> 2) as usize).ok()?;
        Some(self.piece(in_row.start + at).2)
    }

    /// Each row as a `String` of `Q`, `R`, `P` and `.`.
    pub fn row_strings(&self) -> impl Iterator<Item = String> + '_ {
        let mut pieces = self.pieces().peekable();
        (0..self.rows).map(move |row| {
            let mut text = String::with_capacity(self.cols);
            while let Some((_, col, man)) = pieces.next_if(|piece| piece.0 == row) {
                text.extend(std::iter::repeat_n('.', col - text.len()).chain([man.letter()]));
            }
            text.extend(std::iter::repeat_n('.', self.cols - text.len()));
            text
        })
    }
}

impl From<&Solution> for Board {
    fn from(solution: &Solution) -> Self {
        Self::of_queens(solution.columns().iter().map(|&column| column.into()).collect())
    }
}

impl From<Solution> for Board {
    fn from(solution: Solution) -> Self {
        Self::from(&solution)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = Vec::from_iter(self.pieces());
        f.debug_struct("Board").field("rows", &self.rows).field("cols", &self.cols).field("pieces", &pieces).finish()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.row_strings().try_for_each(|row| writeln!(f, "{row}"))
    }
}
