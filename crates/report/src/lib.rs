//! Measures the strategies that it is handed, and renders what was measured.
//!
//! The two halves meet in [`Results`], which is `results.json`. [`measure()`] makes it. A [`Folder`] renders every other
//! file from it alone, so the same results always give the same bytes, and [`compare()`] sets two of them side by side.
//! [`take_turns`] compares two commands by running them, which stored results cannot match on a noisy machine.

mod compare;
mod error;
mod first;
mod folder;
mod machine;
mod measure;
mod peer;
mod question;
mod render;
mod results;
mod stored;
mod timing;
mod turns;
mod units;

pub use compare::{Comparison, compare};
pub use error::Error;
pub use folder::Folder;
pub use measure::{Options, measure};
pub use peer::Peer;
pub use question::Question;
pub use render::{as_text, terminal};
pub use results::Results;
pub use turns::{Decision, Rounds, Turns, take_turns};

/// The report's way of showing numbers, tables and plots, for other pages that should look the same.
pub mod showing {
    pub use crate::render::{STYLE, Table, plain_table, time_plot};
    pub use crate::units::{time, times};
}
