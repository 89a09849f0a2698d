//! The `queens` command, as a function that both the binary and the Python package call.

mod arguments;
mod commands;
mod forecast;
mod output;
mod overrun;
mod progress;
mod puzzle;
mod saving;
mod signals;

use std::ffi::OsString;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

/// Solve N-Queens by eight strategies, from brute force to a vector search, and measure them.
#[derive(Parser)]
#[command(name = "queens", version, after_help = "Example:\n  queens count 16")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Count(commands::count::Arguments),
    Solve(commands::solve::Arguments),
    Find(commands::find::Arguments),
    Puzzle(commands::puzzle::Arguments),
    Check(commands::check::Arguments),
    Grade(commands::grade::Arguments),
    Strategies(commands::strategies::Arguments),
    Report(commands::report::Arguments),
    Compare(commands::compare::Arguments),
    Trace(commands::trace::Arguments),
    Estimate(commands::estimate::Arguments),
    Merge(commands::merge::Arguments),
    Verify(commands::verify::Arguments),
    Pawns(commands::pawns::Arguments),
    Completions(commands::completions::Arguments),
}

/// How a command that met no error ended.
enum Outcome {
    Done,
    /// A verdict of no: an attack, a regression, a mismatch, or no proof in the time allowed.
    No,
    /// Some of several inputs could not be read, and the output says why.
    Unreadable,
    /// A signal came.
    Stopped,
}

/// Runs the command that `words` give, of which the first is the program's name, and returns its exit status.
///
/// It takes over the process: it handles signals, and may end the process without returning. So call it once, and exit.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = match Cli::try_parse_from(words) {
        Ok(cli) => signals::report_size_limits().and_then(|()| run(cli.command)),
        Err(usage) if usage.use_stderr() => usage.exit(),
        // Left to itself, clap would ignore a failure to write help.
        Err(help) => help.print().map(|()| Outcome::Done).context("cannot write to standard output"),
    };
    let status = match outcome {
        Ok(Outcome::Done) => 0,
        Ok(Outcome::No | Outcome::Stopped) => 1,
        Ok(Outcome::Unreadable) => 2,
        Err(error) if output::is_closed_pipe(&error) => 0,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            let is_verdict = error.downcast_ref().is_some_and(queens::checkpoint::Error::is_miscount);
            return if is_verdict { 1 } else { 2 };
        }
    };
    // Even where the command had finished, a script that was interrupted must not go on.
    signals::received().map_or(status, signals::die_by)
}

fn run(command: Command) -> Result<Outcome> {
    match command {
        Command::Count(arguments) => arguments.run(),
        Command::Solve(arguments) => arguments.run(),
        Command::Find(arguments) => arguments.run(),
        Command::Puzzle(arguments) => arguments.run(),
        Command::Check(arguments) => arguments.run(),
        Command::Grade(arguments) => arguments.run(),
        Command::Strategies(arguments) => arguments.run(),
        Command::Report(arguments) => arguments.run(),
        Command::Compare(arguments) => arguments.run(),
        Command::Trace(arguments) => arguments.run(),
        Command::Estimate(arguments) => arguments.run(),
        Command::Merge(arguments) => arguments.run(),
        Command::Verify(arguments) => arguments.run(),
        Command::Pawns(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(),
    }
}
