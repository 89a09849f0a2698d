//! Reads boards as programs print them and as people type them.
//!
//! Every form goes through the same steps:
//!
//! ```text
//! bytes -text-> lines and brackets -cells-> rows -block-> grids or lists -squares-> boards
//! ```
//!
//! Only titles, labels and frames are ever skipped. Anything else that is no part of a board is an error.

mod algebraic;
mod block;
mod brackets;
mod cells;
mod claims;
mod fen;
mod grid;
mod lines;
mod lists;
mod objects;
mod spaced;
mod squares;
mod text;
mod titles;

use std::str::FromStr;
use std::{fmt, io};

use crate::{Board, Chessman, Surface};

/// Every solution of n = 15 fits, and so do ten rooks.
const MAX_BOARDS: usize = 4_000_000;

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The boards, in the file's order. There is at least one.
    pub entries: Vec<Entry>,
    /// Where the file could mean two things, or speaks of boards that it does not hold.
    pub doubts: Vec<Doubt>,
}

/// A reason to look at a file again, although it could be read. It displays as its line and its message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// Counted from 1.
    pub line: usize,
    /// How the line was read, and what else it could mean.
    pub message: String,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// A board, and what the file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board.
    pub board: Board,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// The `surface` of the JSON object that holds it.
    pub surface: Option<Surface>,
}

/// Why boards cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input failed.
    #[error(transparent)]
    #[non_exhaustive]
    Io {
        /// What the system said.
        #[from]
        error: io::Error,
    },
    /// The input is longer than 1 GiB.
    #[error("the input is longer than the limit of 1 GiB; check it in parts")]
    TooLong,
    /// The input is empty, or holds only titles.
    #[error(
        "line 1: no board found; the input is empty, or has no rows such as `.Q..` and no columns such as `1 3 0 2`"
    )]
    NoBoard,
    /// The input is a list of no boards, `[]`, which is what a size with no solution gives.
    #[error("line {line}: the list is empty, so there is no board to check")]
    #[non_exhaustive]
    EmptyList {
        /// Counted from 1.
        line: usize,
    },
    /// A line is damaged, ambiguous or past a limit.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Line {
        /// Counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
}

type Result<T> = std::result::Result<T, ReadError>;

fn fail<T>(line: usize, cause: impl Into<String>) -> Result<T> {
    Err(ReadError::Line { line, cause: cause.into() })
}

/// Reads every board of a file, telling its form from its content: grids, lists of columns or squares, JSON or FEN.
///
/// ```
/// # use queens_board::{Surface, read};
/// let reading = read("Solution 1: [2, 4, 1, 3]\nSolution 2: [1, 2, 3, 4]".as_bytes())?;
/// let [good, bad] = &reading.entries[..] else { panic!("two boards") };
/// assert_eq!(good.board, ".Q..\n...Q\nQ...\n..Q.".parse()?);
/// assert!(good.board.is_peaceful(Surface::Plane));
/// assert_eq!(bad.board.attacks(Surface::Plane)[0].to, (1, 1));
/// # Ok::<(), queens_board::ReadError>(())
/// ```
pub fn read(input: impl io::Read) -> std::result::Result<Reading, ReadError> {
    let mut reader = Reader::default();
    reader.lines(&text::decode(input)?)?;
    reader.finish()
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads exactly one board, in any form that [`read`] takes. A [`Doubt`] is an error here.
    fn from_str(text: &str) -> Result<Self> {
        let Reading { entries, doubts } = read(text.as_bytes())?;
        if let Some(Doubt { line, message }) = doubts.into_iter().next() {
            return fail(line, message);
        }
        let mut entries = entries.into_iter();
        match (entries.next(), entries.next()) {
            (_, Some(second)) => fail(second.line, "a second board starts here, where one was expected"),
            (first, None) => first.map(|entry| entry.board).ok_or(ReadError::NoBoard),
        }
    }
}

/// A board that may yet be changed by what the rest of the file holds.
struct Draft {
    entry: Entry,
    origin: Origin,
}

enum Origin {
    /// Its extent is certain.
    Exact,
    /// Rows in brackets of their own.
    Closed,
    /// Rows of text, which may be part of a board that a blank line broke.
    Grid { after_blank_line: bool, is_plain: bool },
    /// Each row's column, as written: the whole file decides whether they count from 0 or 1.
    Columns(Vec<u32>),
}

#[derive(Default)]
struct Reader {
    /// The rows since the last break.
    block: block::Block,
    drafts: Vec<Draft>,
    doubts: Vec<Doubt>,
    claims: claims::Claims,
    /// The first line with a `[]` that is in no other list.
    empty_list: Option<usize>,
    /// The first line with an object that should hold a board, and does not.
    empty_object: Option<usize>,
    /// Whether nothing but blank lines has come since the last board.
    after_blank_line: bool,
    /// Lines that hold one number alone, and that number.
    lone_numbers: Vec<(usize, u32)>,
}

impl Reader {
    fn add(&mut self, line: usize, board: Board, origin: Origin) -> Result<()> {
        if self.drafts.len() == MAX_BOARDS {
            return fail(line, format!("there are more than the limit of {MAX_BOARDS} boards; check them in parts"));
        }
        self.drafts.push(Draft { entry: Entry { board, line, surface: None }, origin });
        Ok(())
    }

    fn finish(mut self) -> Result<Reading> {
        self.settle_lone_numbers()?;
        lists::place_columns(&mut self.drafts)?;
        let entries = squares::join(spaced::join(self.drafts, &mut self.doubts)?, &mut self.doubts)?;
        let first_with = |man| entries.iter().find(|entry| entry.board.count(man) > 0).map(|entry| entry.line);
        if let Some(rook) = first_with(Chessman::Rook)
            && let Some(queen) = first_with(Chessman::Queen)
        {
            return fail(rook, format!("this board has a rook, `R`, but the one on line {queen} has a queen; use one"));
        }
        if entries.is_empty() {
            return Err(self.empty_list.map_or(ReadError::NoBoard, |line| ReadError::EmptyList { line }));
        }
        if let Some(line) = self.empty_list {
            return fail(line, "an empty list stands among the boards");
        }
        if let Some(line) = self.empty_object {
            return objects::no_board(line);
        }
        self.doubts.extend(self.claims.doubts(&entries));
        Ok(Reading { entries, doubts: self.doubts })
    }
}
