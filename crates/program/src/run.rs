//! What came of one run.

use std::fmt;
use std::process::ExitStatus;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::process::POLL;
use crate::{Error, Limit, Printed, Stop};

/// One run of a program.
#[derive(Debug)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// The time on the clock from its start to its end.
    pub time: Duration,
    /// What it printed as its answer.
    pub stdout: Printed,
    /// What it printed beside that. Only the two ends are kept.
    pub stderr: Printed,
}

impl Run {
    /// Hands it to `examine` on another thread. Judging a long output takes seconds, which a stop need not wait for.
    pub fn examine<T: Send + 'static>(
        self,
        stop: Stop<'_>,
        examine: impl FnOnce(Self) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let (working, ended) = mpsc::channel::<()>();
        let examiner = thread::Builder::new().spawn(move || {
            let _working = working;
            examine(self)
        })?;
        while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            if stop() {
                return Err(Error::Stopped);
            }
        }
        Ok(examiner.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

/// How a run ended. It displays as what the program did: `ended with status 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself.
    Exited(ExitStatus),
    /// Its time ran out.
    TimedOut {
        /// Whether it spent much of that time waiting for a processor, so that it might do better alone.
        starved: bool,
    },
    /// It passed another limit.
    Passed(Limit),
}

impl Ending {
    /// The status that the program chose, if it ended by itself and not by a signal.
    pub fn code(self) -> Option<i32> {
        match self {
            Self::Exited(status) => status.code(),
            _ => None,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.code()) {
            (_, Some(code)) => write!(f, "ended with status {code}"),
            (Self::Exited(status), _) => write!(f, "was ended by {}", status.to_string().replacen(':', "", 1)),
            (Self::TimedOut { .. }, _) => write!(f, "ran out of time"),
            (Self::Passed(limit), _) => write!(f, "{limit}, and was ended"),
        }
    }
}
