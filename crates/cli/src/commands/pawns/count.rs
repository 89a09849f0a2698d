//! `queens pawns count`.

use anyhow::Result;
use queens::counted;
use queens::pawns::Error;
use serde::Serialize;

use super::search::Arrangements;
use crate::arguments::Format;
use crate::{Outcome, output};

/// Count the arrangements of queens and pawns
///
/// A count that Ctrl-C or --seconds cuts short prints no number. Its caches take at most 1 GiB.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens pawns count 10\n  queens pawns count 8 --queens 9 --pawns 1 --distinct")]
pub(super) struct Arguments {
    #[command(flatten)]
    arrangements: Arrangements,
    /// How to print the count
    #[arg(long, default_value = "text")]
    format: Format,
}

/// A count, as `--format json` prints it.
#[derive(Serialize)]
struct Json {
    rows: usize,
    cols: usize,
    surface: &'static str,
    queens: usize,
    pawns: usize,
    distinct: bool,
    arrangements: String,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Outcome> {
        let Arrangements { search, pawns: asked, distinct } = self.arrangements;
        let (count, pawns) = match search.solve(asked, |solver| Ok((solver.count(distinct)?, solver.pawns()?)))? {
            Err(Error::Stopped) => {
                search.question.note_assumed_queens();
                return Ok(super::search::cut_short("the count was not finished"));
            }
            found => found.map_err(super::search::explain)?,
        };
        let problem = search.question.problem();
        let (rows, cols, surface, queens) =
            (problem.rows(), problem.cols(), problem.surface().name(), problem.queens());
        let json = Json { rows, cols, surface, queens, pawns, distinct, arrangements: count.to_string() };
        output::print_line(match self.format {
            Format::Text => json.arrangements,
            Format::Json => serde_json::to_string(&json)?,
        })?;
        match asked {
            Some(_) => search.question.note_assumed_queens(),
            None => output::note(format_args!(
                "with {} and {}, the fewest",
                counted(queens, "queen"),
                counted(pawns, "pawn")
            )),
        }
        Ok(Outcome::Done)
    }
}
