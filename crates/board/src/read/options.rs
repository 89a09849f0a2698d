//! What a reader may be told. None of it says what the right answer is.

use std::str::FromStr;

use queens_core::Unsupported;

use super::{Refusal, Step};

/// How to read an answer.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What the answer may hold.
    pub expect: Expect,
    /// The size that was asked for.
    pub size: Option<usize>,
    /// The form of the boards, if it is not to be told from the text.
    pub form: Option<Form>,
    /// The symbol that stands for a queen in a grid.
    pub queen: Option<char>,
    /// Where the count is.
    pub count_pattern: Option<CountPattern>,
    /// Leave out the lines that contain any of these.
    pub skip: Vec<String>,
    /// Keep only the last board, and pass over whatever cannot be read before it.
    pub last: bool,
    /// Boards may lack queens.
    pub partial: bool,
    /// A grid may mark a puzzle's blocked squares.
    pub has_blocked: bool,
    /// List the captions.
    pub captions: bool,
    /// Says whether there is room for so many more bytes. It is asked before each large allocation.
    pub room: Option<fn(u64) -> Result<(), Unsupported>>,
}

impl Options {
    pub(super) fn require_room(&self, line: usize, bytes: usize) -> Step {
        self.room.map_or(Ok(()), |room| room(bytes as u64)).map_err(|lack| Refusal::no_room(line, lack))
    }
}

/// What an answer may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Expect {
    /// Boards, a count, or both.
    #[default]
    Either,
    /// Boards, and perhaps their total.
    Boards,
    /// A count, and perhaps boards. At n = 1, a lone `0` is then the count and not the board.
    Count,
    /// Rows of a size and its count.
    Table,
}

/// A family of ways to write a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// A symbol for each square: `.Q..`.
    Grid,
    /// Each row's column: `1 3 0 2`.
    Columns,
    /// Each queen's row and column: `(0, 1) (1, 3) (2, 0) (3, 2)`.
    Squares,
    /// Forsyth–Edwards Notation: `1Q2/3Q/Q3/2Q1`.
    Fen,
    /// JSON that holds one of the others.
    Json,
}

impl Form {
    /// Every form.
    pub const ALL: &[Self] = &[Self::Grid, Self::Columns, Self::Squares, Self::Fen, Self::Json];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Columns => "columns",
            Self::Squares => "squares",
            Self::Fen => "fen",
            Self::Json => "json",
        }
    }
}

/// A regular expression whose first group is the count, such as `found (\d+)`. `^` and `$` match at each line.
#[derive(Clone, Debug)]
pub struct CountPattern(pub(super) regex_lite::Regex);

/// Why a text is no [`CountPattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// It is no regular expression, for this reason.
    #[error("it is no regular expression: {0}")]
    Syntax(String),
    /// It has no group.
    #[error(r"it has no group; put brackets round the count, as in `found (\d+)`")]
    NoGroup,
}

impl FromStr for CountPattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        let regex = regex_lite::RegexBuilder::new(text).multi_line(true).build();
        let regex = regex.map_err(|error| PatternError::Syntax(error.to_string()))?;
        if regex.captures_len() > 1 { Ok(Self(regex)) } else { Err(PatternError::NoGroup) }
    }
}
