//! `queens trace`.

mod destination;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use queens::{Piece, Strategy};
use queens_viewer::{MAX_STEPS, Page, Trace};

use self::destination::Destination;
use crate::{Outcome, arguments, output};

/// JSON holds one search. This is the simplest that prunes, and it reports the squares that it skips.
const JSON_STRATEGY: &str = "hashset";

/// Write a page that plays a search step by step, or the steps as JSON
#[derive(clap::Args)]
#[command(after_help = format!(
    "A search of more than {MAX_STEPS} steps is refused.\n\nExample:\n  queens trace 4 --out four.html"
))]
pub(crate) struct Arguments {
    /// The side of the board
    #[arg(value_parser = arguments::size, allow_negative_numbers = true)]
    n: usize,
    #[arg(long, value_parser = arguments::strategy(), hide_possible_values = true, help = strategy_help())]
    strategy: Option<&'static dyn Strategy>,
    /// The piece to place
    #[arg(long, value_parser = arguments::piece(), default_value = "queen")]
    piece: Piece,
    /// What to write [default: json if FILE ends in .json, or else html]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file, replacing it once the new one is whole [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Html,
    Json,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let destination = Destination::open(self.out.as_deref())?;
        let extension = self.out.as_deref().and_then(|path| path.extension());
        let named_json = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        match self.format.unwrap_or(if named_json { Format::Json } else { Format::Html }) {
            Format::Json => {
                let strategy = self.strategy.or(queens::strategy(JSON_STRATEGY)).expect("the default is a strategy");
                let trace = Trace::record(strategy, self.n, self.piece)?;
                destination.write(|out| trace.write_json(out))?;
            }
            Format::Html => {
                let strategies: Vec<_> = self.strategy.map_or_else(|| row_by_row().collect(), |only| vec![only]);
                let page = Page::record(&strategies, self.n, self.piece)?;
                destination.write(|out| page.write_html(out))?;
                for (strategy, largest) in page.left_out() {
                    output::note(format_args!("`{strategy}` is left out: it takes too many steps above n = {largest}"));
                }
                if self.out.is_none() && io::stdout().is_terminal() {
                    output::note("That was a web page: save it with --out FILE, and open the file in a browser.");
                }
            }
        }
        Ok(Outcome::Done)
    }
}

fn row_by_row() -> impl Iterator<Item = &'static dyn Strategy> {
    queens::strategies().iter().copied().filter(|strategy| strategy.about().row_by_row)
}

fn strategy_help() -> String {
    let names: Vec<_> = row_by_row().map(|strategy| strategy.about().name).collect();
    format!("One of {} [default: all that fit on a page; {JSON_STRATEGY} for JSON]", names.join(", "))
}
