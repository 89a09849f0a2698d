//! Traces of N-Queens searches, and the page that plays them.
//!
//! A [`Trace`] is everything that one row-by-row strategy told an observer. A [`Page`] is one or more traces of the
//! same board in a single HTML file. The page only replays: it holds no solver, and knows no strategy by name.
//!
//! ```
//! use queens_core::Piece;
//! use queens_viewer::Trace;
//!
//! // 39 placements and 27 full boards.
//! assert_eq!(Trace::record(&queens_naive::Naive, 3, Piece::Queen)?.steps(), 66);
//! # Ok::<(), queens_viewer::Error>(())
//! ```

mod json;
mod page;
mod reel;
mod trace;

pub use page::Page;
pub use trace::{Error, MAX_STEPS, Trace};
