//! What was asked for, and how to read the answer.

use queens_board::Surface;
use queens_board::read::{CountPattern, Expect, Form, Options};
use queens_core::{Piece, Puzzle, Unsupported};

use crate::problem::Problem;

/// What an answer must give. Whatever else it shows or states must be right too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Demand {
    /// Any number of solutions, or their count.
    #[default]
    Any,
    /// At least one solution, or the word that there is none.
    One,
    /// The number of solutions.
    Count,
    /// Every solution.
    All,
    /// The number of solutions, or every solution.
    CountOrAll,
    /// Rows of a size and its count.
    Table,
}

/// What was asked for, and how to read the answer. The default asks for full solutions of any size, each once.
///
/// Fields may be added, so end a literal with `..Task::default()` or `..Task::new(demand, n)`.
#[derive(Clone, Debug, Default)]
pub struct Task {
    /// What the answer must give.
    pub demand: Demand,
    /// The size of the board. A count cannot be judged without it.
    pub size: Option<usize>,
    /// The puzzle that the solutions keep to. Its size is used for `size`.
    pub puzzle: Option<Puzzle>,
    /// What every piece but the pawns is, whatever its symbol.
    pub piece: Piece,
    /// The surface, whichever the answer names.
    pub surface: Option<Surface>,
    /// Boards may lack pieces or come twice, so long as no two pieces attack. It cannot go with [`Demand::All`].
    pub partial: bool,
    /// Only the last board is judged.
    pub last: bool,
    /// The answer is a search's log, which is replayed. With [`Demand::All`] it must lose no solution.
    pub log: bool,
    /// The answer is all that a program printed before it ended well, so a blank one lists no solutions.
    pub ended_well: bool,
    /// Where the count is, if the answer does not label it plainly.
    pub count_pattern: Option<CountPattern>,
    /// The form of the boards, if it is not to be told from the text.
    pub form: Option<Form>,
    /// The symbol that stands for a queen in a grid.
    pub queen: Option<char>,
    /// Lines that contain any of these are left out.
    pub skip: Vec<String>,
    /// The verdict lists the lines that were taken as captions.
    pub captions: bool,
    /// Says whether there is room for so many more bytes, as `queens::require_memory` does. With none, it is assumed.
    pub room: Option<fn(u64) -> Result<(), Unsupported>>,
}

impl Task {
    /// A task for `n` queens on the plane.
    pub fn new(demand: Demand, n: usize) -> Self {
        Self { demand, size: Some(n), ..Self::default() }
    }

    pub(crate) fn n(&self) -> Option<usize> {
        self.puzzle.as_ref().map(Puzzle::n).or(self.size)
    }

    pub(crate) fn problem(&self, n: usize, surface: Surface) -> Problem<'_> {
        let puzzle = self.puzzle.as_ref().filter(|puzzle| !puzzle.is_empty());
        Problem { n, piece: self.piece, surface, puzzle }
    }

    /// All that the readers are told.
    pub(crate) fn reading(&self) -> Options {
        let expect = match self.demand {
            Demand::Any => Expect::Either,
            Demand::One | Demand::All => Expect::Boards,
            Demand::Count | Demand::CountOrAll => Expect::Count,
            Demand::Table => Expect::Table,
        };
        Options {
            expect,
            size: self.n(),
            form: self.form,
            queen: self.queen,
            count_pattern: self.count_pattern.clone(),
            skip: self.skip.clone(),
            last: self.last,
            partial: self.partial,
            has_blocked: self.puzzle.as_ref().is_some_and(|puzzle| puzzle.blocked().next().is_some()),
            captions: self.captions,
            room: self.room,
        }
    }
}
