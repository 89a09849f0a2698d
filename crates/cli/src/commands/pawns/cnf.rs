//! `queens pawns cnf`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use queens::board::{Chessman, Format};
use queens::counted;
use queens::pawns::cnf::Formula;

use super::search::Question;
use crate::{Outcome, arguments, output};

/// Print a formula with which any SAT solver can check an answer, or read the solver's model back
///
/// The formula is in DIMACS. It is satisfiable exactly when the queens fit with at most P pawns, and its comments name
/// its variables.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens pawns cnf 8 --pawns 11 | cadical -q\n  \
                        queens pawns cnf 8 --pawns 12 | cadical | queens pawns cnf 8 --pawns 12 --model -")]
pub(super) struct Arguments {
    #[command(flatten)]
    question: Question,
    /// At most this many pawns
    #[arg(long, value_name = "P", value_parser = arguments::at_least_zero, allow_negative_numbers = true)]
    pawns: usize,
    /// Read what a solver printed for this formula (- is standard input), and check and print its board; the status is
    /// 1 if the solver found none
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// How to print the model's board
    #[arg(long, default_value = "text", value_parser = super::format(), requires = "model")]
    format: Format,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Outcome> {
        let problem = self.question.problem();
        let formula = Formula::new(problem.rows(), problem.cols(), problem.surface(), problem.queens(), self.pawns)?;
        let Some(path) = self.model else {
            output::print(|out| formula.write(out))?;
            self.question.note_assumed_queens();
            return Ok(Outcome::Done);
        };
        let board = match path == Path::new("-") {
            true => formula.read_model(io::stdin().lock()).context("cannot use the model in standard input"),
            false => (File::open(&path).map_err(Into::into).and_then(|file| formula.read_model(file)))
                .with_context(|| format!("cannot use the model in {}", path.display())),
        }?;
        let Some(board) = board else {
            output::note("the solver says that its formula is unsatisfiable, so there is no board");
            return Ok(Outcome::No);
        };
        super::answer::print_board(&board, problem.surface(), false, self.format)?;
        let pawns = counted(board.count(Chessman::Pawn), "pawn");
        output::note(format_args!("{} and {pawns}, with no attack", self.question.describe_queens()));
        Ok(Outcome::Done)
    }
}
