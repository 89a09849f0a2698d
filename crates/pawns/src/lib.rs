//! The maximum queens problem with pawns: constructions and exact search.
//!
//! A pawn between two queens stops them attacking each other, so with enough pawns a quarter of the board can be
//! queens. How few pawns will do, and in how many ways? The questions are from Doug Chatham, "The maximum queens
//! problem with pawns", Recreational Mathematics Magazine 6 (2016).
//!
//! ```text
//! . Q P . . Q P Q . .      Ten queens, the most that fit on 4×10,
//! . . . Q . . P . . Q      and six pawns, the fewest that keep the peace.
//! Q . . P . . Q . . .
//! . . Q P Q P . . Q .
//! ```
//!
//! [`build`] lays out a known pattern in time linear in the squares. A [`Solver`] searches exactly, in exponential time
//! and at most 1 GiB. [`cnf`] lets a SAT solver check an answer, and [`table`] answers every board up to a size.
//!
//! ```
//! use queens_pawns::{Problem, Solver, build};
//! use queens_run::Control;
//!
//! let built = build(4, 10)?;
//! assert_eq!((built.queens, built.pawns, built.is_proved()), (10, 6, true));
//! assert_eq!(Solver::new(Problem::new(4, 10), &Control::new())?.count(false)?, 18);
//! # Ok::<(), queens_pawns::Error>(())
//! ```

mod bounds;
pub mod cnf;
mod counting;
mod engine;
mod error;
mod few;
mod opening;
mod pattern;
mod problem;
mod rings;
mod settled;
mod shape;
mod solver;
mod sweep;
pub mod table;

pub use error::Error;
pub use pattern::{Construction, Pattern, build};
pub use problem::Problem;
use queens_run::{Control, Progress};
pub use solver::{Fewest, Solver};
