//! What to count, and what that needs of a strategy.

use crate::{Ability, About, Kernel, Puzzle, Unsupported};

/// The largest board that is searched: a row must fit in 32 bits.
pub const MAX_N: usize = 32;

/// The piece to place, one in each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// Attacks along rows, columns and diagonals.
    #[default]
    Queen,
    /// Attacks along rows and columns.
    Rook,
}

impl Piece {
    /// Every piece.
    pub const ALL: &[Self] = &[Self::Queen, Self::Rook];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Queen => "queen",
            Self::Rook => "rook",
        }
    }

    /// The letter on a board.
    pub const fn letter(self) -> char {
        match self {
            Self::Queen => 'Q',
            Self::Rook => 'R',
        }
    }
}

/// One question about an n × n board. It starts from [`Job::new`], which means every solution with queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Job {
    /// The side of the board, at most [`MAX_N`].
    pub n: usize,
    /// The piece to place.
    pub piece: Piece,
    /// Whether solutions that a rotation or reflection turns into one another count once.
    pub distinct: bool,
    /// The vector kernel, or `None` for the best that this processor has. Most strategies use none.
    pub kernel: Option<Kernel>,
}

impl Job {
    /// Every solution with `n` queens.
    pub const fn new(n: usize) -> Self {
        Self { n, piece: Piece::Queen, distinct: false, kernel: None }
    }

    /// The same job with another piece.
    #[must_use]
    pub const fn with_piece(self, piece: Piece) -> Self {
        Self { piece, ..self }
    }

    /// The same job, up to symmetry or not.
    #[must_use]
    pub const fn with_distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// The same job on a chosen kernel.
    #[must_use]
    pub const fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// The job's board with nothing on it.
    pub fn empty_puzzle(&self) -> Result<Puzzle, Unsupported> {
        Puzzle::empty(self.n).map_err(|_| Unsupported::TooLarge { n: self.n })
    }

    /// Checks that a strategy that is described by `about` can count the job, on this machine.
    #[doc(hidden)]
    pub fn check(&self, about: &About) -> Result<(), Unsupported> {
        self.check_puzzle(about, &self.empty_puzzle()?)
    }

    /// Checks that it can count the job on a puzzle.
    #[doc(hidden)]
    pub fn check_puzzle(&self, about: &About, puzzle: &Puzzle) -> Result<(), Unsupported> {
        self.check_for(Ability::Count, about, puzzle)
    }

    /// Checks that it can show its steps through the job on a puzzle.
    #[doc(hidden)]
    pub fn check_walk(&self, about: &About, puzzle: &Puzzle) -> Result<(), Unsupported> {
        self.check_for(Ability::Steps, about, puzzle)
    }

    fn check_for(&self, task: Ability, about: &About, puzzle: &Puzzle) -> Result<(), Unsupported> {
        // Every field and piece is named, so a new one does not compile until it says what it needs of a strategy.
        let Self { n, piece, distinct, kernel } = *self;
        if n > MAX_N {
            return Err(Unsupported::TooLarge { n });
        }
        if n != puzzle.n() {
            return Err(Unsupported::OtherSize { job: n, puzzle: puzzle.n() });
        }
        match (piece, distinct) {
            (Piece::Queen, false) => {}
            (Piece::Queen, true) if puzzle.is_empty() => about.require(Ability::Distinct)?,
            (Piece::Queen, true) => return Err(Unsupported::DistinctPuzzle),
            (Piece::Rook, false) => about.require(Ability::Rooks)?,
            (Piece::Rook, true) => return Err(Unsupported::DistinctRooks),
        }
        about.require(task)?;
        if !puzzle.is_empty() {
            about.require(Ability::Puzzles)?;
        }
        match kernel {
            Some(Kernel::Gpu(_)) => about.require(Ability::Cards),
            Some(kernel) if !kernel.is_available() => Err(Unsupported::Kernel(kernel)),
            _ => Ok(()),
        }
    }
}
