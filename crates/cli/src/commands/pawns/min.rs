//! `queens pawns min`.

use anyhow::Result;
use queens::board::Format;
use queens::counted;
use queens::pawns::Fewest;

use super::answer::Answer;
use super::search::Search;
use crate::{Outcome, output};

/// Find the fewest pawns that keep the queens apart, by exact search
///
/// If Ctrl-C or --seconds ends the search, it prints the best board and bounds so far, marked as unproved. Its caches
/// take at most 1 GiB.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens pawns min 4 10\n  queens pawns min 7 --queens 10 --surface torus")]
pub(super) struct Arguments {
    #[command(flatten)]
    search: Search,
    /// How to print the board
    #[arg(long, default_value = "text", value_parser = super::format())]
    format: Format,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Outcome> {
        let fewest = self.search.solve(None, |solver| solver.fewest())?;
        let Fewest { queens, pawns, lower_bound, ref board, .. } = fewest;
        output::unless_closed(
            Answer { queens, pawns, lower_bound, surface: self.search.question.surface, pattern: None, board }
                .print(self.format),
        )?;
        let found = format!("{} and {}", self.search.question.describe_queens(), counted(pawns, "pawn"));
        if fewest.is_proved() {
            output::note(format_args!("{found}, proved least"));
            return Ok(Outcome::Done);
        }
        Ok(super::search::cut_short(format_args!("{found}, unproved; the fewest are from {lower_bound} to {pawns}")))
    }
}
