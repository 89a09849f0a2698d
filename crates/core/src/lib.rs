//! What every N-Queens strategy shares: the job, the puzzle, the traits, node counting and the board's symmetries.
//!
//! A [`Strategy`] turns a [`Job`] into a [`Plan`]: numbered units of work that can be counted in any order, on any
//! thread. It turns a [`Puzzle`] into a [`Hunt`] for one solution. A search that fills the board row by row needs less.
//! It implements [`RowByRow`], one function that tells an [`Observer`] what it does, and that one function then counts,
//! lists, finds, tallies nodes and feeds the step viewer.

mod about;
mod attacks;
mod burnside;
mod cards;
mod classes;
mod construction;
mod counted;
mod factorial;
mod fingerprint;
mod hunt;
mod job;
mod kernel;
mod observer;
mod open;
mod prefix;
pub mod published;
mod puzzle;
mod row_by_row;
mod scatter;
mod solution;
mod stats;
mod strategy;
mod surface;
mod symmetric;
mod unsupported;
mod variant;
mod watchers;

pub use about::{Ability, About};
pub use attacks::{Direction, Square};
pub use burnside::Burnside;
pub use cards::{BadCards, CardError, Cards};
pub use classes::Classes;
pub use construction::{Construction, any_solution};
pub use counted::counted;
pub use factorial::factorial;
pub use fingerprint::fingerprint;
pub use hunt::{Finding, Hunt, Parts};
pub use job::{Job, MAX_N, Piece};
pub use kernel::Kernel;
pub use observer::{Event, Flow, Line, Observer, State, StateValue};
pub use open::Open;
pub use prefix::Prefix;
pub use puzzle::{Puzzle, PuzzleError};
pub use row_by_row::RowByRow;
pub use scatter::{Scatter, quarters};
pub use solution::{Solution, images_if_least};
pub use stats::Stats;
pub use strategy::{Clock, Counted, Plan, Strategy, Worker};
pub use surface::Surface;
pub use symmetric::Symmetric;
pub use unsupported::Unsupported;
pub use watchers::{Counter, Seeker, UpToSymmetry};
