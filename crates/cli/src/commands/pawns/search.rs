//! The arguments that the exact searches share, and the solver that they set up.

use std::mem::ManuallyDrop;
use std::time::Duration;

use anyhow::{Result, anyhow};
use queens::Control;
use queens::board::Surface;
use queens::counted;
use queens::pawns::{Error, Problem, Solver};

use super::Size;
use crate::{Outcome, arguments, output, overrun, progress, signals};

/// A board and its queens.
#[derive(clap::Args)]
pub(super) struct Question {
    #[command(flatten)]
    size: Size,
    /// How many queens [default: the most that fit]
    #[arg(long, value_name = "Q", value_parser = arguments::at_least_zero, allow_negative_numbers = true)]
    pub(super) queens: Option<usize>,
    /// How the board's edges are joined
    #[arg(long, value_name = "S", default_value = "plane", value_parser = arguments::surface())]
    pub(super) surface: Surface,
}

impl Question {
    pub(super) fn problem(&self) -> Problem {
        let (rows, cols) = self.size.sides();
        let problem = Problem::new(rows, cols).with_surface(self.surface);
        self.queens.map_or(problem, |queens| problem.with_queens(queens))
    }

    /// The queens in words, with the reason for their number if it was not given.
    pub(super) fn describe_queens(&self) -> String {
        let most = if self.queens.is_none() { " (the most that fit)" } else { "" };
        format!("{}{most}", counted(self.problem().queens(), "queen"))
    }

    /// Says how many queens were assumed, if any were.
    pub(super) fn note_assumed_queens(&self) {
        if self.queens.is_none() {
            output::note(format_args!("with {}; --queens asks for another number", self.describe_queens()));
        }
    }
}

/// What every exact search takes.
#[derive(clap::Args)]
pub(super) struct Search {
    #[command(flatten)]
    pub(super) question: Question,
    /// Threads to search on [default: all allowed cores]
    #[arg(long, value_name = "T", value_parser = arguments::at_least_one, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Stop searching after this long; the status is then 1
    #[arg(long, value_name = "S", value_parser = arguments::seconds, allow_negative_numbers = true)]
    seconds: Option<Duration>,
}

impl Search {
    /// Hands `job` a solver that stops on a signal or when its time is up, and whose progress is shown.
    pub(super) fn solve<T>(&self, pawns: Option<usize>, job: impl FnOnce(&mut Solver<'_>) -> T) -> Result<T> {
        progress::show("searching", &self.control()?, |control| self.solve_under(control, pawns, job))
    }

    /// Starts the threads, and the clock.
    pub(super) fn control(&self) -> Result<Control<'static>> {
        self.patient_control().inspect(overrun::watch)
    }

    /// The same, for work that must be left to save what it has.
    pub(super) fn patient_control(&self) -> Result<Control<'static>> {
        Ok(arguments::control(self.threads, false)?.with_time_limit(self.seconds.unwrap_or(Duration::MAX)))
    }

    /// Hands `job` a solver under `control`.
    pub(super) fn solve_under<T>(
        &self,
        control: &Control<'_>,
        pawns: Option<usize>,
        job: impl FnOnce(&mut Solver<'_>) -> T,
    ) -> Result<T> {
        let problem = self.question.problem();
        let problem = pawns.map_or(problem, |pawns| problem.with_pawns(pawns));
        // Freeing a gigabyte of caches would hold the answer back for seconds, and the process is about to end.
        Ok(job(&mut ManuallyDrop::new(Solver::new(problem, control).map_err(explain)?)))
    }
}

/// The error, with what to try instead if there is something.
pub(super) fn explain(error: Error) -> anyhow::Error {
    let Error::TooLargeToSearch { problem, .. } = error else { return error.into() };
    let (rows, cols) = (problem.rows(), problem.cols());
    anyhow!("{error}\n`queens pawns build {rows} {cols}` lays out the most queens on the plane")
}

/// Which arrangements `count` and `list` go through.
#[derive(clap::Args)]
pub(super) struct Arrangements {
    #[command(flatten)]
    pub(super) search: Search,
    /// Exactly this many pawns, even if some block nothing [default: the fewest that the queens need]
    #[arg(long, value_name = "P", value_parser = arguments::at_least_zero, allow_negative_numbers = true)]
    pub(super) pawns: Option<usize>,
    /// Up to symmetry: mirrors, turns of a square, and shifts round a wrapped board
    #[arg(long)]
    pub(super) distinct: bool,
}

/// Says why a search ended early and what follows from that.
pub(super) fn cut_short(consequence: impl std::fmt::Display) -> Outcome {
    output::note(format_args!("{}: {consequence}", overrun::cause()));
    if signals::received().is_some() { Outcome::Stopped } else { Outcome::No }
}
