//! Which puzzle a run is about: the piece, and the surface.

use std::fmt;

use queens_core::{Job, Piece, Strategy, Surface, Unsupported, factorial, published};
use queens_grade::{Demand, Task};
use serde::{Deserialize, Serialize};

/// What is counted, at every size. The default is queens on the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Names", try_from = "Names")]
pub struct Question {
    /// The piece to place.
    pub piece: Piece,
    /// How the board's edges are joined.
    pub surface: Surface,
}

/// A question as `results.json` holds it.
#[derive(Serialize, Deserialize)]
struct Names {
    piece: String,
    surface: String,
}

impl Question {
    /// Whether it is queens on the plane.
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// Checks that a strategy can be measured on it. Only for the plain question is it enough to find one solution.
    pub fn check(self, strategy: &dyn Strategy) -> Result<(), Unsupported> {
        let about = strategy.about();
        if self.is_plain() && about.can(queens_core::Ability::Find) { Ok(()) } else { self.job(1).check(about) }
    }

    pub(crate) fn job(self, n: usize) -> Job {
        Job::new(n).with_piece(self.piece).with_surface(self.surface)
    }

    pub(crate) fn task(self, demand: Demand, n: usize) -> Task {
        let surface = Some(self.surface).filter(|&surface| surface != Surface::Plane);
        Task { piece: self.piece, surface, ..Task::new(demand, n) }
    }

    pub(crate) fn published(self, n: usize) -> Option<u128> {
        if self.piece == Piece::Rook { factorial(n) } else { published::answer(self.job(n)) }
    }

    /// Whether a size is worth timing. A torus has solutions only if its side is prime to 6, and a counter that knows
    /// this answers the other sizes at once.
    pub(crate) fn has_size(self, n: usize) -> bool {
        self.surface != Surface::Torus || self.piece == Piece::Rook || matches!(n % 6, 1 | 5)
    }

    /// The options that ask it on the command line, each after a space.
    pub(crate) fn flags(self) -> String {
        if self.is_plain() {
            String::new()
        } else {
            format!(" --piece {} --surface {}", self.piece.name(), self.surface)
        }
    }
}

/// `amazons on the plane`.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s on the {}", self.piece.name(), self.surface)
    }
}

impl From<Question> for Names {
    fn from(Question { piece, surface }: Question) -> Self {
        Self { piece: piece.name().into(), surface: surface.name().into() }
    }
}

impl TryFrom<Names> for Question {
    type Error = String;

    fn try_from(names: Names) -> Result<Self, String> {
        let piece = Piece::ALL.iter().find(|piece| piece.name() == names.piece);
        let surface = Surface::ALL.iter().find(|surface| surface.name() == names.surface);
        let unknown = || format!("the piece {:?} or the surface {:?} is unknown", names.piece, names.surface);
        piece.zip(surface).map(|(&piece, &surface)| Self { piece, surface }).ok_or_else(unknown)
    }
}
