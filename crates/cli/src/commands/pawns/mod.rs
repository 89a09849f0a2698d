//! `queens pawns`, and the arguments that its commands share.

mod answer;
mod build;
mod cnf;
mod count;
mod list;
mod min;
mod search;
mod table;

use anyhow::Result;
use clap::builder::TypedValueParser;
use queens::board::Format;

use crate::{Outcome, arguments};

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
    Cnf(cnf::Arguments),
    Table(table::Arguments),
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        match self.command {
            Command::Build(arguments) => arguments.run(),
            Command::Min(arguments) => arguments.run(),
            Command::Count(arguments) => arguments.run(),
            Command::List(arguments) => arguments.run(),
            Command::Cnf(arguments) => arguments.run(),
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

fn format() -> impl TypedValueParser<Value = Format> {
    let formats = Format::ALL.iter().filter(|&&format| format != Format::Columns);
    arguments::one_of(formats.map(|&format| (format.name(), format)))
}
