//! The maximum queens problem: a pawn between two queens stops them attacking, so how few pawns will do?
//!
//! ```
//! use queens::board::Surface;
//! use queens::pawns::{self, Problem};
//!
//! let built = pawns::build(4, 10)?;
//! assert_eq!((built.queens, built.pawns), (10, 6));
//!
//! let fewest = pawns::fewest_pawns(Problem::new(5, 5).queens(6))?;
//! assert_eq!(fewest.pawns, 3);
//! assert!(fewest.board.is_peaceful(Surface::Plane));
//!
//! assert_eq!(pawns::count(Problem::new(8, 8).queens(9).pawns(1))?, 128);
//! # Ok::<(), pawns::Error>(())
//! ```

pub use queens_pawns::{Construction, Error, Fewest, Pattern, Problem, build, count, count_distinct, fewest_pawns};
