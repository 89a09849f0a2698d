//! `queens pawns count`.

use anyhow::{Context, Result};
use queens::counted;
use queens::pawns::Error;
use serde::Serialize;

use super::search::Arrangements;
use crate::arguments::Format;
use crate::saving::Saving;
use crate::{Outcome, output};

/// Count the arrangements of queens and pawns
///
/// A count that Ctrl-C or --seconds cuts short prints no number. Its caches take at most 1 GiB. n + k queens with
/// k pawns on a square has a fast counter of its own, which takes --checkpoint.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens pawns count 10\n  queens pawns count 8 --queens 9 --pawns 1 --distinct")]
pub(super) struct Arguments {
    #[command(flatten)]
    arrangements: Arrangements,
    #[command(flatten)]
    saving: Saving,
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
        let Arrangements { ref search, pawns: asked, distinct } = self.arrangements;
        if let Some(path) = &self.saving.checkpoint {
            let job = asked.and_then(|pawns| search.question.problem().with_pawns(pawns).job()).context(
                "--checkpoint is for n + k queens with k pawns on a flat n × n board, such as `14 --queens 16 --pawns 2`",
            )?;
            let print = |total: queens::Total| self.print(total.solutions, job.pawns);
            return self.saving.count(path, job.with_distinct(distinct), &search.patient_control()?, print);
        }
        let (count, pawns) = match search.solve(asked, |solver| Ok((solver.count(distinct)?, solver.pawns()?)))? {
            Err(Error::Stopped) => {
                search.question.note_assumed_queens();
                return Ok(super::search::cut_short("the count was not finished"));
            }
            found => found.map_err(super::search::explain)?,
        };
        self.print(count, pawns)?;
        match asked {
            Some(_) => search.question.note_assumed_queens(),
            None => {
                let queens = counted(search.question.problem().queens(), "queen");
                output::note(format_args!("with {queens} and {}, the fewest", counted(pawns, "pawn")));
            }
        }
        Ok(Outcome::Done)
    }

    fn print(&self, count: u128, pawns: usize) -> Result<()> {
        let (problem, distinct) = (self.arrangements.search.question.problem(), self.arrangements.distinct);
        let (rows, cols, surface, queens) =
            (problem.rows(), problem.cols(), problem.surface().name(), problem.queens());
        let json = Json { rows, cols, surface, queens, pawns, distinct, arrangements: count.to_string() };
        output::print_line(match self.format {
            Format::Text => json.arrangements,
            Format::Json => serde_json::to_string(&json)?,
        })
    }
}
