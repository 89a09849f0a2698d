//! Puzzle files: a grid, or CSPLib's form.

mod csplib;
mod grid;
mod title;

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use queens_core::{Puzzle, PuzzleError, Unsupported};

/// The longest puzzle file: 64 MiB, which holds a grid of 8,000 rows. CSPLib's form can name a larger board.
pub const MAX_BYTES: usize = 1 << 26;

/// Why a file holds no puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is longer than [`MAX_BYTES`].
    #[error("it is too large: the most for a puzzle file is {} MiB", MAX_BYTES >> 20)]
    TooLong,
    /// It has nothing in it but blank lines.
    #[error("it is empty")]
    Empty,
    /// Something is wrong on one line.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Malformed {
        /// Counted from 1.
        line: usize,
        /// What is wrong.
        reason: String,
    },
    /// What it describes is no puzzle.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// More diagonals were to be excluded than it lists.
    #[error("it lists {listed} diagonals, so {asked} cannot be excluded")]
    #[non_exhaustive]
    TooFewDiagonals {
        /// How many it lists.
        listed: usize,
        /// How many were to be excluded.
        asked: usize,
    },
    /// A limit on the process's memory leaves no room for it.
    #[error(transparent)]
    Memory(#[from] Unsupported),
}

/// Is asked whether there is room for so many more bytes, before each large allocation.
pub type Room = fn(u64) -> std::result::Result<(), Unsupported>;

/// A puzzle's square takes eight bytes, in a list that grows by doubling.
const BYTES_PER_SQUARE: u64 = 16;

type Result<T> = std::result::Result<T, ReadError>;

fn fail<T>(line: usize, reason: impl Into<String>) -> Result<T> {
    Err(ReadError::Malformed { line, reason: reason.into() })
}

/// Reads a puzzle file, which is a grid or is in CSPLib's form. Of the diagonals that it lists, it excludes the first
/// `diagonals`, or else all.
pub fn read(input: impl Read, diagonals: Option<usize>, room: Room) -> Result<Puzzle> {
    let bytes = read_all(
        DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(input),
        room,
    )?;
    let text = String::from_utf8_lossy(&bytes);
    if let Some(start) = csplib::start(lines(&text)) {
        return csplib::read(lines(&text), start, diagonals, room);
    }
    let grid = grid::read(lines(&text), room)?;
    diagonals.filter(|&asked| asked > 0).map_or(Ok(grid), |asked| Err(ReadError::TooFewDiagonals { listed: 0, asked }))
}

/// Reads in pieces that double, and asks for the room of each.
fn read_all(mut input: impl Read, room: Room) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while bytes.len() <= MAX_BYTES {
        let piece = bytes.len().max(1 << 12).min(MAX_BYTES + 1 - bytes.len());
        room(piece as u64)?;
        bytes.reserve_exact(piece);
        if input.by_ref().take(piece as u64).read_to_end(&mut bytes)? < piece {
            return Ok(bytes);
        }
    }
    Err(ReadError::TooLong)
}

#[derive(Clone, Copy)]
struct Line<'a> {
    /// Counted from 1.
    number: usize,
    text: &'a str,
}

/// Lines end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r'))).map(|(number, text)| Line { number, text })
}

/// Whether a character takes no part in what a file means: a space of any kind, or the mark that ends a DOS file.
fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{200b}' | '\u{feff}' | '\u{1a}')
}
