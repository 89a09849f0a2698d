//! `queens pawns min`.

use anyhow::Result;
use queens_board::{Board, Format, Surface};
use queens_pawns::{Fewest, Pattern};
use serde::Serialize;

use super::{Search, many};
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
        Answer { queens, pawns, lower_bound, surface: self.search.surface, pattern: None, board }.print(self.format)?;
        let most = if self.search.queens.is_none() { " (the most that fit)" } else { "" };
        let found = format!("{}{most} and {}", many(queens, "queen"), many(pawns, "pawn"));
        if fewest.is_proved() {
            output::note(format_args!("{found}, proved least"));
            return Ok(Outcome::Done);
        }
        Ok(super::cut_short(format_args!("{found}, unproved; the fewest are from {lower_bound} to {pawns}")))
    }
}

/// A board, and how good it is.
pub(super) struct Answer<'a> {
    pub(super) queens: usize,
    pub(super) pawns: usize,
    pub(super) lower_bound: usize,
    pub(super) surface: Surface,
    pub(super) pattern: Option<Pattern>,
    pub(super) board: &'a Board,
}

#[derive(Serialize)]
struct Json {
    queens: usize,
    pawns: usize,
    lower_bound: usize,
    proved: bool,
    surface: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<&'static str>,
    board: Vec<String>,
}

impl Answer<'_> {
    /// JSON has the numbers too. The other formats are the board alone, so that they can be piped on.
    pub(super) fn print(self, format: Format) -> Result<()> {
        let Self { queens, pawns, lower_bound, surface, pattern, board } = self;
        if format != Format::Json {
            return super::print_board(board, format);
        }
        let (surface, pattern, board) = (surface.name(), pattern.map(Pattern::name), board.row_strings().collect());
        let json = Json { queens, pawns, lower_bound, proved: pawns == lower_bound, surface, pattern, board };
        output::print_line(serde_json::to_string(&json)?)
    }
}
