//! Runs long work so that Python stays alive.
//!
//! Python handles Ctrl-C only on its main thread, and only while that holds the GIL. So the work gets a thread of its
//! own, and the caller's thread waits without the GIL, taking it now and then to look for signals and report progress.

use std::ffi::CString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, panic, thread};

use pyo3::exceptions::{PyRuntimeError, PyRuntimeWarning, PyTimeoutError};
use pyo3::prelude::*;
use queens::{Control, CountError, Progress};

use crate::refusal;

const POLL: Duration = Duration::from_millis(100);
/// How long stopped work has to end. A part that cannot be stopped is then left to finish by itself.
const GRACE: Duration = Duration::from_millis(300);
/// What a main thread has on Linux, where the command does the same work.
const STACK_BYTES: usize = 8 << 20;

/// How work is to be run.
#[derive(FromPyObject)]
pub(crate) struct Settings {
    /// `None` for every core allowed.
    threads: Option<usize>,
    seconds: Option<f64>,
    /// Is called with each [`Standing`].
    listener: Option<Py<PyAny>>,
}

/// How far work has come.
#[derive(Clone, Default, IntoPyObject)]
struct Standing {
    stage: String,
    done: Option<u64>,
    total: Option<u64>,
    nodes: Option<u64>,
    bounds: Option<(usize, usize)>,
}

/// What the work and its caller share.
#[derive(Default)]
struct Shared {
    stop: AtomicBool,
    standing: Mutex<Standing>,
    warnings: Mutex<Vec<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn hear(&self, progress: Progress<'_>) {
        let mut standing = lock(&self.standing);
        match progress {
            Progress::Stage(stage) => *standing = Standing { stage: stage.into(), ..Standing::default() },
            Progress::Units { done, units } => (standing.done, standing.total) = (Some(done), Some(units)),
            Progress::Nodes(nodes) => standing.nodes = Some(nodes),
            Progress::Bounds { lower, upper } => standing.bounds = Some((lower, upper)),
            Progress::Warning(warning) => lock(&self.warnings).push(warning.into()),
            _ => {}
        }
    }

    /// Lets Python act on what has happened. A signal's handler, a warning or the listener may raise an exception.
    fn report(&self, py: Python<'_>, listener: Option<&Py<PyAny>>) -> PyResult<()> {
        py.check_signals()?;
        let warnings = mem::take(&mut *lock(&self.warnings));
        for warning in warnings {
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(warning)?, 2)?;
        }
        let standing = lock(&self.standing).clone();
        listener.map_or(Ok(()), |listener| listener.call1(py, (standing,)).map(drop))
    }
}

impl Settings {
    /// Runs `work` under a control that keeps to these settings, and that an exception stops.
    pub(crate) fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Control<'_>) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let Self { threads, seconds, listener } = self;
        let (shared, (sender, outcome)) = (Arc::new(Shared::default()), mpsc::channel());
        let (theirs, limit) = (Arc::clone(&shared), seconds.map_or(Duration::MAX, Duration::from_secs_f64));
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let hear = |progress: Progress<'_>| theirs.hear(progress);
            let control = Control::new().with_stop(&theirs.stop).with_progress(&hear).with_time_limit(limit);
            let control = control.with_threads(threads.unwrap_or_else(queens::default_threads));
            lock(&theirs.warnings).extend(control.shortfalls().iter().map(ToString::to_string));
            let _ = sender.send(work(&control));
        })?;
        let outcome = Mutex::new(outcome);
        let wait = |time| py.detach(|| lock(&outcome).recv_timeout(time));
        loop {
            let waited = wait(POLL);
            if let Err(exception) = shared.report(py, listener.as_ref()) {
                shared.stop.store(true, Ordering::Relaxed);
                let _ = wait(GRACE);
                return Err(exception);
            }
            match waited {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    panic::resume_unwind(worker.join().expect_err("only a panic leaves no result"))
                }
            }
        }
    }
}

/// Runs work that takes no control. Ctrl-C ends the wait for it.
pub(crate) fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    Settings { threads: Some(1), seconds: None, listener: None }.run(py, |_| work())
}

/// The exception for work that was stopped. Only its time limit can be the cause, since Ctrl-C has raised its own.
pub(crate) fn out_of_time(consequence: &str) -> PyErr {
    PyTimeoutError::new_err(format!("time ran out; {consequence}"))
}

pub(crate) fn count_error(error: CountError) -> PyErr {
    match error {
        CountError::Stopped => out_of_time("the count was not finished"),
        _ if error.is_miscount() => PyRuntimeError::new_err(error.to_string()),
        _ => refusal(error),
    }
}
