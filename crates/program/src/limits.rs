//! What a program that is not trusted may use.

use std::fmt;
use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

pub(crate) const MEGABYTE: u64 = 1 << 20;

/// What one run may use, with all that it starts. Passing any of them ends it.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Time on the clock.
    pub time: Duration,
    /// Bytes of memory in use.
    pub memory: u64,
    /// Processes and threads at once.
    pub tasks: u64,
    /// Bytes printed, on stdout or on stderr.
    pub output: u64,
    /// Bytes in its scratch folder.
    pub disk: u64,
}

impl Default for Limits {
    fn default() -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get) as u64;
        Self {
            time: Duration::from_secs(10),
            memory: 1024 * MEGABYTE,
            // Room for a runtime's own threads, and for a pool of workers.
            tasks: 60 + 2 * cores,
            output: 64 * MEGABYTE,
            disk: 256 * MEGABYTE,
        }
    }
}

/// A limit that a run passed, other than its time. It displays as what the program did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// This many bytes of memory.
    Memory(u64),
    /// This many processes and threads.
    Tasks(u64),
    /// This many bytes of output.
    Output(u64),
    /// This many bytes of files.
    Disk(u64),
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Memory(bytes) => write!(f, "used more than {} MB of memory", bytes / MEGABYTE),
            Self::Tasks(tasks) => write!(f, "had more than {tasks} processes and threads at once"),
            Self::Output(bytes) => write!(f, "printed more than {} MB of output", bytes / MEGABYTE),
            Self::Disk(bytes) => write!(f, "wrote more than {} MB of files", bytes / MEGABYTE),
        }
    }
}
