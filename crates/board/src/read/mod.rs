//! Reads what an answer says: its boards, and the counts that it states.
//!
//! Nothing here knows a right count or looks for an attack, so no reading can be chosen because it is right.
//!
//! ```text
//!                    .--> grids   --.
//! text --> lines ----+--> columns --+--> boards, if the readers that accept agree
//!   |        ^       +--> squares --+
//!   '- json -'       '--> fen     --'--> captions --> counts
//! ```
//!
//! Each reader takes every line as a board of its own form or as a *caption*, or else declines with the line and the
//! cause. A caption is text that could not hold a board in any form, so no reader can pass over another's board.

mod captions;
mod columns;
mod counts;
mod error;
mod fen;
mod grids;
mod json;
mod log;
mod options;
mod phrase;
mod reader;
mod squares;
mod text;
mod tokens;
mod trouble;
mod vocabulary;

use std::str::FromStr;
use std::{fmt, io};

pub use counts::{Counted, Stated};
pub use error::{ReadError, Remedy};
pub use log::{Action, Log, Move, log};
pub use options::{CountPattern, Expect, Form, Options, PatternError};

use self::error::{Refusal, Step, refuse};
use self::reader::Found;
use self::text::Lines;
use crate::{Board, Surface};

/// What a file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The boards, in the file's order. [`read`] gives at least one.
    pub entries: Vec<Entry>,
    /// The form in which they are written.
    pub form: Option<Form>,
    /// The counts that it states: at most one of each kind for a size.
    pub counts: Vec<Stated>,
    /// Each caption and its line, if they were asked for.
    pub captions: Vec<(usize, String)>,
    /// Where the file speaks of boards that it does not hold. Only [`read`] gives these.
    pub doubts: Vec<Doubt>,
}

/// A reason to look at a file again, although it could be read. It displays as its line and its message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// Counted from 1.
    pub line: usize,
    /// What is odd about the line.
    pub message: String,
}

impl Doubt {
    /// A doubt about this line.
    pub fn new(line: usize, message: String) -> Self {
        Self { line, message }
    }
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
pub fn read(input: impl io::Read) -> Result<Reading, ReadError> {
    let mut reading = answer(input, &Options::default())?;
    let held = reading.entries.len();
    match reading.counts[..] {
        [Stated { line, count: 0, .. }] if held == 0 => return Err(ReadError::EmptyList { line }),
        _ if held == 0 => return Err(ReadError::NoBoard),
        [Stated { line, count, of: Counted::All, .. }, ..] if count != held as u128 => {
            let message = format!("the total here is {count}, but the input holds {held}");
            reading.doubts.push(Doubt { line, message });
        }
        _ => {}
    }
    Ok(reading)
}

/// Reads an answer's boards and counts. It has neither only if it is blank.
pub fn answer(input: impl io::Read, options: &Options) -> Result<Reading, ReadError> {
    let text = text::clean(input, options)?;
    // A crash is the cause of whatever else is amiss.
    let first_cause = |refusal| trouble::check(Lines::Text(&text).iter()).err().unwrap_or(refusal);
    let reading = read_text(&text, options).map_err(first_cause)?;
    match reading.counts.iter().find(|stated| stated.size >= Some(tokens::HUGE as usize)) {
        Some(stated) => Err(Refusal::new(stated.line, "the size here is not that of any board".into()).into()),
        None => Ok(reading),
    }
}

fn read_text(text: &str, options: &Options) -> Step<Reading> {
    let unwrapped = json::unwrap(text, options)?;
    let lines = &unwrapped.as_deref().map_or(Lines::Text(text), Lines::Unwrapped);
    if options.expect == Expect::Table {
        trouble::check(lines.iter())?;
        return Ok(Reading { counts: counts::table(lines)?, ..Reading::default() });
    }
    let found = match reader::read_boards(lines, options) {
        Ok(found) => found,
        // A table of counts looks like damaged lists or squares, and a pattern is for text that nothing else reads.
        Err(declined) if !declined.is_final && options.expect != Expect::Boards => {
            trouble::check(lines.iter())?;
            let counts = match &options.count_pattern {
                Some(pattern) => counts::matched(text, pattern)?,
                None => counts::table_with_size(lines, options.size).ok_or(declined)?,
            };
            return Ok(Reading { counts, ..Reading::default() });
        }
        Err(declined) => return Err(declined),
    };
    // What comes before the last board is not among its captions.
    if options.last { trouble::check(lines.iter()) } else { trouble::check(found.captions.iter().copied()) }?;
    let counts = match &options.count_pattern {
        Some(pattern) => counts::matched(text, pattern)?,
        None => counts::stated(&found, lines, options)?,
    };
    let Found { entries, captions, form, .. } = found;
    let listed = captions.iter().filter(|_| options.captions).map(|line| (line.number(), line.text.trim().into()));
    let form = form.map(|form| if unwrapped.is_some() { Form::Json } else { form });
    Ok(Reading { entries, form, counts, captions: listed.collect(), doubts: Vec::new() })
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads exactly one board, in any form that [`read`] takes. A [`Doubt`] is an error here.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let Reading { mut entries, doubts, .. } = read(text.as_bytes())?;
        if let Some(Doubt { line, message }) = doubts.into_iter().next() {
            return Err(Refusal::new(line, message).into());
        }
        if let Some(second) = entries.get(1) {
            return Err(Refusal::new(second.line, "a second board starts here, where one was expected".into()).into());
        }
        Ok(entries.swap_remove(0).board)
    }
}
