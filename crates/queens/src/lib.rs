//! N-Queens by eight strategies, from brute force to a vectorised colour split; puzzles; a checker for boards; and the maximum
//! queens problem with pawns.
//!
//! ```
//! assert_eq!(queens::count(8)?, 92);
//!
//! let first = queens::solutions(4)?.next().unwrap();
//! assert_eq!(first.to_string(), ".Q..\n...Q\nQ...\n..Q.\n");
//! # Ok::<(), queens::Unsupported>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | count solutions | [`count`], or [`count_with`] to choose how |
//! | stop a long count, limit its time, or follow its progress | [`Count`] and [`Control`] |
//! | count amazons, queens on a torus, or n + k queens | [`Job`] and [`Count`] |
//! | count on graphics cards | [`Kernel::Gpu`] and [`cards`] |
//! | learn what a count will find and cost | [`Estimate`] |
//! | save a count as it goes, or share it among machines | [`checkpoint`] |
//! | go through them | [`solutions`], or [`any_solution`] for one of any size |
//! | solve a [`Puzzle`], with given queens and blocked squares | [`find`], [`count_puzzle`], [`completions`] |
//! | read a puzzle file, or make a puzzle from a seed | [`puzzles`] |
//! | watch a search, or weigh its work | [`watch`], [`watch_puzzle`], [`tally`] |
//! | read, check and write boards | [`board`] |
//! | judge a solver's answer | [`grade`] |
//! | place more queens, with pawns between | [`pawns`] |
//!
//! What these pages show is stable. The crates that this one is built from are not, nor is any item hidden from its docs.

pub mod board;
mod cards;
pub mod checkpoint;
mod completing;
mod counting;
mod estimating;
mod finding;
pub mod grade;
mod listing;
pub mod pawns;
pub mod puzzles;
mod solving;

pub use cards::{Card, cards};
pub use completing::{Completions, completions};
pub use counting::Count;
pub use estimating::{Estimate, Estimated};
pub use finding::{Find, Sought, find};
pub use listing::{Listed, Listing};
pub use queens_bitmask::Solutions;
pub use queens_core::Line as ChosenLine;
pub use queens_core::{
    Ability, About, BadCards, CardError, Cards, Classes, Construction, Direction, Event, Finding, Flow, Job, Kernel,
    MAX_N, Piece, Puzzle, PuzzleError, Solution, Stats, Strategy, Surface, Unsupported, any_solution, counted,
    published,
};
pub use queens_ladder::{every_strategy, fastest, finders, strategies, strategy, variant_counters};
pub use queens_run::{Control, CountError, Interval, Progress, Shortfall, Total, default_threads, require_memory};
pub use solving::{count, count_puzzle, count_with, solutions, tally, watch, watch_puzzle};
