//! `queens pawns`, and the arguments that its commands share.

mod build;
mod count;
mod list;
mod min;
mod table;

use std::io;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use clap::builder::TypedValueParser;
use queens_board::{Board, Format, Surface, Writer};
use queens_pawns::{Control, Error, Problem, Progress, Solver};

use crate::progress::{self, Meter};
use crate::{Outcome, arguments, output, signals};

/// Fit more queens on a board by putting pawns between them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens pawns min 8 --queens 12")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Build(build::Arguments),
    Min(min::Arguments),
    Count(count::Arguments),
    List(list::Arguments),
    Table(table::Arguments),
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        match self.command {
            Command::Build(arguments) => arguments.run(),
            Command::Min(arguments) => arguments.run(),
            Command::Count(arguments) => arguments.run(),
            Command::List(arguments) => arguments.run(),
            Command::Table(arguments) => arguments.run(),
        }
    }
}

#[derive(clap::Args)]
struct Size {
    /// The board's rows
    #[arg(value_parser = arguments::at_least_one, allow_negative_numbers = true)]
    rows: usize,
    /// The board's columns [default: as many as the rows]
    #[arg(value_parser = arguments::at_least_one, allow_negative_numbers = true)]
    cols: Option<usize>,
}

impl Size {
    fn sides(&self) -> (usize, usize) {
        (self.rows, self.cols.unwrap_or(self.rows))
    }
}

/// What every exact search takes.
#[derive(clap::Args)]
struct Search {
    #[command(flatten)]
    size: Size,
    /// How many queens [default: the most that fit]
    #[arg(long, value_name = "Q", value_parser = pieces, allow_negative_numbers = true)]
    queens: Option<usize>,
    /// How the board's edges are joined
    #[arg(long, value_name = "S", default_value = "plane", value_parser = surface())]
    surface: Surface,
    /// Threads to search on [default: all allowed cores]
    #[arg(long, value_name = "T", value_parser = arguments::at_least_one, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Stop searching after this long; the status is then 1
    #[arg(long, value_name = "S", value_parser = arguments::seconds, allow_negative_numbers = true)]
    seconds: Option<Duration>,
}

impl Search {
    /// Hands `job` a solver that tells `meter` its progress, and that stops on a signal or when its time is up.
    fn solver<T>(&self, pawns: Option<usize>, meter: &Meter, job: impl FnOnce(&mut Solver<'_>) -> T) -> Result<T> {
        let (rows, cols) = self.size.sides();
        let problem = Problem::new(rows, cols).on(self.surface);
        let problem = self.queens.map_or(problem, |queens| problem.queens(queens));
        let problem = pawns.map_or(problem, |pawns| problem.pawns(pawns));
        let (pool, stop) = (arguments::pool(self.threads, false), signals::stop_flag()?);
        let deadline = self.seconds.map(|seconds| Instant::now() + seconds);
        let show = |progress| {
            meter.set_message(match progress {
                Progress::Bounds { lower, upper } => format!("the fewest pawns are from {lower} to {upper}"),
                Progress::Arrangements(pawns) => format!("arrangements with {}", many(pawns, "pawn")),
            });
        };
        let control = Control { pool: Some(&pool), stop: Some(stop), deadline, progress: Some(&show) };
        match Solver::new(problem, control) {
            Ok(mut solver) => Ok(job(&mut solver)),
            Err(error @ Error::TooLargeToSearch(_)) => {
                Err(anyhow!("{error}\n`queens pawns build {rows} {cols}` lays out the most queens on the plane"))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Runs `job` with progress on show.
    fn solve<T>(&self, pawns: Option<usize>, job: impl FnOnce(&mut Solver<'_>) -> T) -> Result<T> {
        progress::show("searching", |meter| self.solver(pawns, meter, job))
    }
}

/// Which arrangements `count` and `list` go through.
#[derive(clap::Args)]
struct Arrangements {
    #[command(flatten)]
    search: Search,
    /// Exactly this many pawns, even if some block nothing [default: the fewest that the queens need]
    #[arg(long, value_name = "P", value_parser = pieces, allow_negative_numbers = true)]
    pawns: Option<usize>,
    /// Up to symmetry: mirrors, turns of a square, and shifts round a wrapped board
    #[arg(long)]
    distinct: bool,
}

/// Says why a search ended early and what follows from that.
fn cut_short(consequence: impl std::fmt::Display) -> Outcome {
    let was_signalled = signals::exit_status() > 128;
    output::note(format_args!("{}: {consequence}", if was_signalled { "stopped" } else { "out of time" }));
    if was_signalled { Outcome::Stopped } else { Outcome::No }
}

fn print_board(board: &Board, format: Format) -> Result<()> {
    output::print(|out| -> io::Result<()> {
        let mut writer = Writer::new(out, format);
        writer.write(board)?;
        writer.finish().map(drop)
    })
}

fn many(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn pieces(text: &str) -> Result<usize, String> {
    arguments::whole_number(text, 0, usize::MAX)
}

fn surface() -> impl TypedValueParser<Value = Surface> {
    arguments::one_of(Surface::ALL.iter().map(|&surface| (surface.name(), surface)))
}

fn format() -> impl TypedValueParser<Value = Format> {
    arguments::one_of([Format::Text, Format::Json, Format::Fen, Format::Svg].map(|format| (format.name(), format)))
}
