//! `queens trace`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use queens::{Ability, Strategy};
use queens_viewer::{Destination, MAX_STEPS, Page, Trace};

use crate::puzzle::PuzzleArguments;
use crate::{Outcome, arguments, output, signals};

/// JSON holds one search. This is the simplest that prunes, and it reports the squares that it skips.
const JSON_STRATEGY: &str = "hashset";

/// Write the lesson page, which plays searches beside their code, or one search's steps as JSON
#[derive(clap::Args)]
#[command(after_help = format!(
    "A page plays a search of any length. JSON holds at most {MAX_STEPS} steps.\n\n\
     Example:\n  queens trace 4 --out four.html\n  queens trace 8 --given b4 --given d5 --strategy links --out nauck.html"
))]
pub(crate) struct Arguments {
    /// The side of the board
    #[arg(value_parser = arguments::size, allow_negative_numbers = true, required_unless_present = "puzzle")]
    n: Option<usize>,
    #[arg(long, value_parser = arguments::strategy(), hide_possible_values = true, help = strategy_help())]
    strategy: Option<&'static dyn Strategy>,
    #[command(flatten)]
    rules: arguments::Rules,
    /// Where a search chooses at random, the same seed gives the same steps
    #[arg(long, value_name = "X", default_value_t = 0)]
    seed: u32,
    /// What to write [default: json if FILE ends in .json, or else html]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file, which must be new, or an earlier page or trace [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Html,
    Json,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let named = self.out.as_deref().filter(|path| path.as_os_str() != "-");
        let destination = named.map(queens_viewer::destination).transpose()?;
        let puzzle = self.puzzle.resolve(self.n, self.rules.piece)?;
        let job = self.rules.job(puzzle.n());
        let extension = self.out.as_deref().and_then(|path| path.extension());
        let named_json = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        match self.format.unwrap_or(if named_json { Format::Json } else { Format::Html }) {
            Format::Json => {
                let strategy = self.strategy.or(queens::strategy(JSON_STRATEGY)).expect("the default is a strategy");
                let trace = Trace::record(strategy, &puzzle, job, self.seed)?;
                write_to(destination, |out| trace.write_json(out))?;
            }
            Format::Html => {
                let strategies: Vec<_> = self.strategy.map_or_else(|| row_by_row().collect(), |only| vec![only]);
                let page = Page::open(&strategies, &puzzle, job, self.seed)?;
                write_to(destination, |out| page.write_html(out))?;
                if self.out.is_none() && io::stdout().is_terminal() {
                    output::note("That was a web page: save it with --out FILE, and open the file in a browser.");
                }
            }
        }
        Ok(Outcome::Done)
    }
}

/// Writes to the destination, or without one to stdout.
fn write_to(destination: Option<Destination>, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let Some(destination) = destination else { return output::print(write) };
    if destination.is_file() {
        // A signal waits until the draft has been put in place or removed.
        signals::stop_flag()?;
    }
    Ok(destination.write(write)?)
}

fn row_by_row() -> impl Iterator<Item = &'static dyn Strategy> {
    queens::strategies().iter().copied().filter(|strategy| strategy.about().can(Ability::InOrder))
}

fn strategy_help() -> String {
    let watchable = queens::every_strategy().map(|strategy| strategy.about()).filter(|about| about.can(Ability::Steps));
    let names = watchable.map(|about| about.name).collect::<Vec<_>>().join(", ");
    format!("One of {names} [default: for a page, the simplest whose search is short; {JSON_STRATEGY} for JSON]")
}
