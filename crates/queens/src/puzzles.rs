//! Reading a [`Puzzle`] from a file, and making one from a seed.
//!
//! ```
//! use queens::puzzles::{self, Kind};
//! use queens::{Puzzle, count_puzzle};
//!
//! let nauck = Puzzle::new(8, [puzzles::square("b4", 8)?, puzzles::square("d5", 8)?], [])?;
//! assert_eq!(count_puzzle(&nauck)?, 2);
//! assert_eq!(puzzles::read("letting n = 8\nletting init = [[4,1],[3,3]]".as_bytes())?, nauck);
//!
//! let exercise = puzzles::generate(Kind::Exercise, 10, 1850)?;
//! assert_eq!(count_puzzle(&exercise)?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::Read;

pub use queens_core::Open;
pub use queens_puzzle::{Kind, MAX_BYTES, ReadError, SizeError, SquareError, generate, square};
use queens_run::require_memory;

use crate::Puzzle;

/// Reads a puzzle file, which is a grid or is in CSPLib's form. These two are the same puzzle:
///
/// ```text
/// .Q..        letting n = 4
/// ....        letting init = [[0,1]]       $ given queens, counted from 0
/// ..#.        letting blocks = [[3,3]]     $ blocked squares, counted from 1
/// ....
/// ```
pub fn read(input: impl Read) -> Result<Puzzle, ReadError> {
    read_with_diagonals(input, None)
}

/// The same as [`read`]. Of the diagonals that a file of CSPLib's problem 079 lists, it excludes the first `diagonals`,
/// or else all.
///
/// ```
/// let file = "n = 3\nnumdiags = 2\ndiags = [[1, 1], [2, 0]]";
/// assert_eq!(queens::puzzles::read_with_diagonals(file.as_bytes(), Some(1))?.to_string(), ".#.\n#..\n...\n");
/// # Ok::<(), queens::puzzles::ReadError>(())
/// ```
pub fn read_with_diagonals(input: impl Read, diagonals: Option<usize>) -> Result<Puzzle, ReadError> {
    queens_puzzle::read(input, diagonals, require_memory)
}
