//! Runs a plan's units on threads, or estimates what that would find and cost.
//!
//! Each thread takes the next unit from one shared counter, counts it with a worker of its own, and sends the result
//! down a channel to the caller, who adds up, shows progress or saves it. Nothing else is shared.

mod count;
mod estimate;
mod forecast;
mod interval;
mod pool;
mod probe;

pub use count::{Counted, Progress, Total};
pub use forecast::rough_core_seconds;
pub use interval::Interval;
pub use pool::{Pool, Shortfall, default_threads};
