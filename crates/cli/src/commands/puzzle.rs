//! `queens puzzle`.

use anyhow::Result;
use queens::puzzles::{self, Kind};

use crate::{Outcome, arguments, output};

/// Make a puzzle from a seed, and print it as a puzzle file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens puzzle 8\n  queens puzzle 48 --kind blocked --seed 1")]
pub(crate) struct Arguments {
    /// The side of the board, from 4 to 256 for an exercise, and to 1000 for the other kinds
    #[arg(allow_negative_numbers = true, value_parser = arguments::at_least_zero)]
    n: usize,
    /// An exercise has given queens and exactly one completion. The others are hard, and may have no solution
    #[arg(long, default_value = "exercise", value_parser = arguments::one_of(Kind::ALL.iter().map(|&kind| (kind.name(), kind))))]
    kind: Kind,
    /// The same seed makes the same puzzle [default: a new one, which stderr gives]
    #[arg(long, value_name = "X", value_parser = |text: &str| text.replace(',', "").parse::<u64>())]
    seed: Option<u64>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let seed = arguments::seed(self.seed);
        if self.kind.sizes().contains(&self.n) {
            queens::require_memory(self.kind.bytes(self.n))?;
        }
        let puzzle = puzzles::generate(self.kind, self.n, seed)?;
        output::print(|out| write!(out, "{puzzle}"))?;
        if self.seed.is_none() {
            output::note(format_args!("--seed {seed} makes this puzzle again"));
        }
        Ok(Outcome::Done)
    }
}
