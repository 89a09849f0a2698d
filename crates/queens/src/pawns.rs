//! The maximum queens problem: a pawn between two queens stops them attacking, so how few pawns will do?
//! The question, and every [`Pattern`] but one, is from Doug Chatham's "The maximum queens problem with pawns" (2016).
//!
//! ```
//! use queens::Control;
//! use queens::board::Surface;
//! use queens::pawns::{self, Problem, Solver};
//!
//! let built = pawns::build(4, 10)?;
//! assert_eq!((built.queens, built.pawns), (10, 6));
//!
//! let control = Control::new().with_threads(2);
//! let fewest = Solver::new(Problem::new(5, 5).with_queens(6), &control)?.fewest();
//! assert_eq!(fewest.pawns, 3);
//! assert!(fewest.board.is_peaceful(Surface::Plane));
//!
//! let mut solver = Solver::new(Problem::new(8, 8).with_queens(9).with_pawns(1), &control)?;
//! assert_eq!((solver.count(false)?, solver.count(true)?), (128, 16));
//! # Ok::<(), pawns::Error>(())
//! ```
//!
//! Exact search takes boards of up to 1,024 squares on the plane and 256 on other surfaces, with no side over 256. Its
//! time is exponential, so many of those are out of reach. Larger boards are answered where a proof settles them, and
//! up to four queens are counted on them. Where a board may be out of reach, set a limit:
//!
//! ```
//! use std::time::Duration;
//!
//! use queens::Control;
//! use queens::pawns::{self, Problem, Solver};
//!
//! let control = Control::new().with_time_limit(Duration::from_millis(50));
//! let best = Solver::new(Problem::new(24, 24), &control)?.fewest();
//! assert!(!best.is_proved());
//! println!("144 queens need from {} to {} pawns", best.lower_bound, best.pawns);
//! # Ok::<(), pawns::Error>(())
//! ```
//!
//! [`cnf`] writes a question for a SAT solver to check, and [`table`] answers every board up to a size.

pub use queens_pawns::{Construction, Error, Fewest, Pattern, Problem, Solver, build, cnf, table};
