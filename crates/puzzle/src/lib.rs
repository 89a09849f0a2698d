//! Reads puzzles from files, and makes them from a seed.
//!
//! ```
//! let puzzle = queens_puzzle::read(".Q..\n....\n..#.\n....\n".as_bytes(), None, |_| Ok(()))?;
//! assert_eq!(Vec::from_iter(puzzle.given()), [queens_puzzle::square("b4", 4)?]);
//! assert!(puzzle.is_blocked(2, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here uses threads, clocks or files, so it also compiles to WebAssembly.

mod generate;
mod read;
mod square;

pub use generate::{Kind, SizeError, generate};
pub use read::{MAX_BYTES, ReadError, Room, read};
pub use square::{SquareError, square};
