//! Runs a plan's units on threads.
//!
//! Each thread takes the next unit from one shared counter, counts it with a worker of its own, and sends the result
//! down a channel to the caller, who adds up, shows progress or saves it. Nothing else is shared.

mod count;
mod pool;

pub use count::{Counted, Progress, Total};
pub use pool::{Pool, Shortfall, default_threads};
