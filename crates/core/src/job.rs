//! What to count, and what that needs of a strategy.

use std::fmt;

use crate::{Ability, About, Kernel, Puzzle, Surface, Unsupported};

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
    /// Attacks as a queen, and as a knight. It is also called a superqueen.
    Amazon,
}

impl Piece {
    /// Every piece.
    pub const ALL: &[Self] = &[Self::Queen, Self::Rook, Self::Amazon];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Queen => "queen",
            Self::Rook => "rook",
            Self::Amazon => "amazon",
        }
    }

    /// The letter on a board. An amazon is drawn as the queen that it also is.
    pub const fn letter(self) -> char {
        match self {
            Self::Queen | Self::Amazon => 'Q',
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
    /// How the board's edges are joined: not at all, or as a torus.
    pub surface: Surface,
    /// How many pawns stand on the board. Each lets one more queen stand on it too.
    pub pawns: usize,
    /// Whether solutions that a rotation or reflection turns into one another count once. On the torus, so do those
    /// that differ by a shift.
    pub distinct: bool,
    /// The vector kernel, or `None` for the best that this processor has. Most strategies use none.
    pub kernel: Option<Kernel>,
}

impl Job {
    /// Every solution with `n` queens.
    pub const fn new(n: usize) -> Self {
        Self { n, piece: Piece::Queen, surface: Surface::Plane, pawns: 0, distinct: false, kernel: None }
    }

    /// The same job with another piece.
    #[must_use]
    pub const fn with_piece(self, piece: Piece) -> Self {
        Self { piece, ..self }
    }

    /// The same job on another surface.
    #[must_use]
    pub const fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// The same job with `n + pawns` queens, and that many pawns to keep them apart.
    #[must_use]
    pub const fn with_pawns(self, pawns: usize) -> Self {
        Self { pawns, ..self }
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

    /// Whether it asks for more than a piece's moves along the lines of a flat board: for amazons, a torus or pawns.
    pub fn is_variant(&self) -> bool {
        !self.piece.leaps().is_empty() || self.surface != Surface::Plane || self.pawns > 0
    }

    /// The number of solutions up to symmetry, from the number that each symmetry fixes, added up over all of them.
    /// `None` if that leaves a remainder, as no true sum does.
    pub fn up_to_symmetry(&self, fixed: u128) -> Option<u128> {
        let shifts = if self.surface == Surface::Torus { (self.n as u128).pow(2).max(1) } else { 1 };
        fixed.is_multiple_of(8 * shifts).then(|| fixed / (8 * shifts))
    }

    /// The job's board with nothing on it.
    pub fn empty_puzzle(&self) -> Result<Puzzle, Unsupported> {
        Puzzle::empty(self.n).map_err(|_| Unsupported::TooLarge { n: self.n })
    }

    /// Checks that a strategy that is described by `about` can count the job, on this machine.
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
        let Self { n, piece, surface, pawns, distinct, kernel } = *self;
        if n > MAX_N {
            return Err(Unsupported::TooLarge { n });
        }
        if n != puzzle.n() {
            return Err(Unsupported::OtherSize { job: n, puzzle: puzzle.n() });
        }
        match surface {
            Surface::Plane => about.require(Ability::Plane)?,
            Surface::Torus => about.require(Ability::Torus)?,
            Surface::Cylinder | Surface::Mobius => return Err(Unsupported::Surface(surface)),
        }
        match piece {
            Piece::Queen => {}
            Piece::Rook if distinct => return Err(Unsupported::DistinctRooks),
            Piece::Rook => about.require(Ability::Rooks)?,
            Piece::Amazon => about.require(Ability::Amazons)?,
        }
        match pawns {
            0 => {}
            _ if piece != Piece::Queen || surface != Surface::Plane => return Err(Unsupported::PawnsAmongOthers),
            _ => about.require(Ability::Pawns)?,
        }
        match distinct {
            false => {}
            true if puzzle.is_empty() => about.require(Ability::Distinct)?,
            true => return Err(Unsupported::DistinctPuzzle),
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

/// The question in words, such as `n = 8`, `n = 13 on the torus` or `n = 9 with 2 pawns`.
impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n = {}", self.n)?;
        if self.piece != Piece::Queen {
            write!(f, " with {}s", self.piece.name())?;
        }
        if self.pawns > 0 {
            write!(f, " with {}", crate::counted(self.pawns, "pawn"))?;
        }
        if self.surface == Surface::Plane { Ok(()) } else { write!(f, " on the {}", self.surface) }
    }
}
