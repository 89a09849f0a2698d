//! The lesson page, and traces of searches for other programs.
//!
//! A [`Page`] is one HTML file. It holds the strategies and the judge as WebAssembly, and runs them as they are asked
//! for. A [`Trace`] is everything that one strategy told an observer, and is written as JSON.
//!
//! ```
//! use queens_core::{Job, Puzzle};
//! use queens_viewer::Trace;
//!
//! // 39 placements and 27 full boards.
//! assert_eq!(Trace::record(&queens_naive::Naive, &Puzzle::empty(3)?, Job::new(3), 0)?.steps(), 66);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod destination;
mod page;
mod trace;

pub use destination::destination;
pub use page::Page;
pub use queens_folder::Destination;
pub use trace::{Error, MAX_STEPS, Trace};
