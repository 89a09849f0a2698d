//! Ends a command that outlives its time limit or a signal.
//!
//! A search stops by itself, and says what it has. But a read or a write can block for ever, and checking a hundred
//! million queens takes seconds. Where a command has nothing to save, it is enough to end the process.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{process, thread};

use queens::Control;

use crate::{output, signals};

const POLL: Duration = Duration::from_millis(20);
/// How long a stopped command has to end by itself.
const GRACE: Duration = Duration::from_millis(500);
/// How long the last words may take, since their write can block too.
const FAREWELL: Duration = Duration::from_millis(100);

type LastWords = Box<dyn FnOnce() + Send>;

static LAST_WORDS: Mutex<Option<LastWords>> = Mutex::new(None);

/// From now on, the process ends within a second of `control` being stopped: by the signal, or else with status 1.
pub(crate) fn watch(control: &Control<'static>) {
    let control = control.clone();
    // Under a process limit there is no watch, and the searches still stop by themselves.
    let _ = thread::Builder::new().spawn(move || {
        while !control.is_stopped() {
            thread::sleep(POLL);
        }
        thread::sleep(GRACE);
        // The lock is kept, so that a command which is about to print waits for the end.
        let mut last_words = LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner);
        let (say, signal) = (last_words.take(), signals::received());
        let _ = thread::Builder::new().spawn(move || match say {
            Some(say) => say(),
            None => output::note(format_args!("{}: the answer is not complete", cause())),
        });
        thread::sleep(FAREWELL);
        process::exit(signal.map_or(1, signals::die_by).into());
    });
}

/// Sets what is said if the process has to be ended, in place of a note that the answer is not complete.
pub(crate) fn leave(last_words: Option<LastWords>) {
    *LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner) = last_words;
}

/// Why work was stopped.
pub(crate) fn cause() -> &'static str {
    if signals::received().is_some() { "stopped" } else { "out of time" }
}
