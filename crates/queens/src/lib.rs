//! N-Queens by five strategies.

mod strategies;

pub use queens_core::{
    About, Event, Flow, Job, Kernel, MAX_N, Observer, Piece, Solution, Stats, Strategy, Unsupported,
};
pub use strategies::{fastest, strategies, strategy};
