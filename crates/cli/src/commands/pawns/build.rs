//! `queens pawns build`.

use anyhow::Result;
use queens::board::{Format, Surface};
use queens::counted;
use queens::pawns::{Construction, Pattern};

use super::Size;
use super::answer::Answer;
use crate::{Outcome, arguments, output};

/// Lay out the most queens on a flat board of any size, by a known pattern
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens pawns build 12 --format svg > dartboard.svg")]
pub(super) struct Arguments {
    #[command(flatten)]
    size: Size,
    /// The pattern [default: the one that takes the fewest pawns]
    #[arg(long, value_name = "P", value_parser = arguments::one_of(Pattern::ALL.iter().map(|&one| (one.name(), one))))]
    pattern: Option<Pattern>,
    /// How to print the board
    #[arg(long, default_value = "text", value_parser = super::format())]
    format: Format,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Outcome> {
        let (rows, cols) = self.size.sides();
        let built = self.pattern.map_or_else(|| queens::pawns::build(rows, cols), |one| one.build(rows, cols))?;
        let Construction { pattern, queens, pawns, lower_bound, ref board, .. } = built;
        Answer { queens, pawns, lower_bound, surface: Surface::Plane, pattern: Some(pattern), board }
            .print(self.format)?;
        let standing = match Pattern::fitting(rows, cols).next().filter(|&best| best != pattern) {
            Some(best) => format!("not the fewest: {best} takes fewer"),
            None if built.is_proved() => "proved least".into(),
            None => format!("the best known pattern; at least {lower_bound} are needed"),
        };
        output::note(format_args!(
            "{pattern}: {} and {}, {standing}",
            counted(queens, "queen"),
            counted(pawns, "pawn")
        ));
        Ok(Outcome::Done)
    }
}
