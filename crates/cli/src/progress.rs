//! Shows how far a long job has come: a bar on a terminal, and an occasional plain line in a log.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::output;

/// A job that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(200);
/// A log's lines come at twice the age of the one before, from this age on, and at least hourly.
const FIRST_LINE: Duration = Duration::from_secs(10);
const LONGEST_SILENCE: Duration = Duration::from_secs(3600);
const BAR_STEPS: u64 = 10_000;

/// What a job tells of itself. It may be updated from any thread.
#[derive(Default)]
pub(crate) struct Meter {
    status: Mutex<Status>,
    bar: Mutex<Option<ProgressBar>>,
}

#[derive(Default)]
struct Status {
    message: String,
    /// The share of the job that is done.
    share: Option<f64>,
    /// The share that was done before this run began.
    head_start: f64,
}

impl Meter {
    /// Says what is being done.
    pub(crate) fn set_message(&self, message: impl Into<String>) {
        lock(&self.status).message = message.into();
    }

    /// Says how much is done, from which the time left is worked out. The first call marks where this run began.
    pub(crate) fn set_done(&self, done: u64, of: u64) {
        let (mut status, share) = (lock(&self.status), done as f64 / of.max(1) as f64);
        if status.share.replace(share).is_none() {
            status.head_start = share;
        }
    }

    /// Writes a line to stderr without tearing the bar.
    pub(crate) fn note(&self, line: impl std::fmt::Display) {
        match &*lock(&self.bar) {
            Some(bar) => bar.suspend(|| output::note(line)),
            None => output::note(line),
        }
    }

    fn describe(&self, elapsed: Duration) -> (String, Option<f64>) {
        let Status { message, share, head_start } = &*lock(&self.status);
        let mut line = format!("{message}: ");
        if let Some(share) = share {
            line += &format!("{:.1}% in ", (share * 1e3).floor() / 10.0);
        }
        line += &output::duration(elapsed.as_secs_f64());
        if let Some(share) = share.filter(|share| share > head_start) {
            let left = elapsed.as_secs_f64() * (1.0 - share) / (share - head_start);
            line += &format!(", about {} left", output::duration(left));
        }
        (line, *share)
    }

    fn draw(&self, elapsed: Duration) {
        let (line, share) = self.describe(elapsed);
        let mut bar = lock(&self.bar);
        let bar = bar.get_or_insert_with(|| ProgressBar::new(BAR_STEPS));
        let template = if share.is_some() { "{bar:24} {wide_msg}" } else { "{spinner} {wide_msg}" };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is a valid constant"));
        bar.set_position((share.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
        bar.set_message(line);
        bar.tick();
    }
}

/// Runs `job`, showing what it tells the meter until it returns.
pub(crate) fn show<T>(message: impl Into<String>, job: impl FnOnce(&Meter) -> T) -> T {
    let (meter, began) = (&Meter::default(), Instant::now());
    meter.set_message(message);
    let (running, ended) = mpsc::channel::<()>();
    let watch = move || {
        let on_terminal = io::stderr().is_terminal();
        let mut wait = if on_terminal { QUIET } else { FIRST_LINE };
        while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            if on_terminal {
                meter.draw(began.elapsed());
                wait = REDRAW;
            } else {
                output::note(meter.describe(began.elapsed()).0);
                wait = began.elapsed().min(LONGEST_SILENCE);
            }
        }
        lock(&meter.bar).iter().for_each(ProgressBar::finish_and_clear);
    };
    thread::scope(|scope| {
        // Under a process limit the job matters more than its bar.
        let _ = thread::Builder::new().spawn_scoped(scope, watch);
        let _running = running;
        job(meter)
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
