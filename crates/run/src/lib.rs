//! Runs a plan's units on threads, or estimates what that would find and cost.
//!
//! All long work takes a [`Control`]: its threads, when it must stop, and whom it tells of its progress.
//!
//! In a count, each thread takes the next unit from one shared counter, counts it with a worker of its own, and sends
//! the result down a channel to the caller, who adds up, shows progress or saves it. Nothing else is shared.

mod allocation;
mod clock;
mod control;
mod count;
mod estimate;
mod find;
mod forecast;
mod interval;
mod memory;
mod pinning;
mod pool;
mod probe;

pub use allocation::default_threads;
pub use control::{Control, Progress};
pub use count::{CountError, Total};
pub use forecast::rough_core_seconds;
pub use interval::Interval;
pub use memory::require_memory;
pub use pool::Shortfall;
