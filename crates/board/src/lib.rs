//! Boards with queens and pawns: reading, writing, drawing and checking.
//!
//! The checker shares no attack logic with the solvers, so it can judge them.
//!
//! ```
//! use queens_board::{Board, Chessman, Surface};
//!
//! let men = [(0, 0, Chessman::Queen), (0, 1, Chessman::Pawn), (0, 2, Chessman::Queen)];
//! let board = Board::new(1, 4, men)?;
//! assert_eq!(board.to_string(), "QPQ.\n");
//! assert!(board.is_peaceful(Surface::Plane));
//! assert!(!board.is_peaceful(Surface::Cylinder));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attack;
mod board;
mod draw;
pub mod read;
mod write;

pub use attack::{Attack, Line};
pub use board::{Board, BoardError, Chessman, MAX_SIDE};
pub use queens_core::Surface;
pub use read::{Doubt, Entry, ReadError, Reading, read};
pub use write::{Format, MAX_SVG_BOARDS, Writer};
