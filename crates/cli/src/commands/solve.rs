//! `queens solve`.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail, ensure};
use queens::board::{Board, Format, MAX_SVG_BOARDS, Writer};
use queens::{Ability, Construction, Event, Flow, Job, MAX_N, Puzzle, Strategy};

use crate::arguments::Rules;
use crate::puzzle::PuzzleArguments;
use crate::{Outcome, arguments, output};

/// The largest board that `--any` constructs.
const MAX_ANY: usize = 100_000_000;
/// From this size on, solutions come too seldom to wait for a buffer of them.
const UNBUFFERED_FROM: usize = 20;

/// Print the solutions, by the column in row 0, then in row 1, and so on
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens solve 6\n  queens solve 8 --given b4 --given d5\n  queens solve 1000 --any")]
pub(crate) struct Arguments {
    /// The side of the board, from 0 to 32, or to 100000000 with --any
    #[arg(required_unless_present = "puzzle", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 0, MAX_ANY))]
    n: Option<usize>,
    /// How to search; one that does not go row by row lists in an order of its own [default: bitmask; for a puzzle,
    /// forward, with its boards sorted]
    #[arg(long, value_parser = arguments::strategy())]
    strategy: Option<&'static dyn Strategy>,
    #[command(flatten)]
    rules: Rules,
    /// List up to symmetry: leave out the rotations and reflections of earlier solutions, and on the torus their shifts
    #[arg(long)]
    distinct: bool,
    /// Stop after this many solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = arguments::at_least_one)]
    limit: Option<usize>,
    /// Construct one solution by formula, with no search
    #[arg(long, conflicts_with_all = ["strategy", "distinct", "puzzle", "given", "blocked"])]
    any: bool,
    /// How to print the boards [default: text; columns for --any above n = 100]
    #[arg(long, value_parser = arguments::board_format())]
    format: Option<Format>,
    #[command(flatten)]
    puzzle: PuzzleArguments,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let puzzle = self.puzzle.resolve(self.n, self.rules.piece)?;
        let n = puzzle.n();
        let format = arguments::board_format_for(self.format, n);
        let found_any = if self.any { self.construct(n, format)? } else { self.search(&puzzle, format)? };
        if !found_any {
            output::note(crate::puzzle::no_solution(self.rules.job(n), &puzzle));
        }
        Ok(Outcome::Done)
    }

    fn search(&self, puzzle: &Puzzle, format: Format) -> Result<bool> {
        let (n, piece, strategy) = (
            puzzle.n(),
            self.rules.piece,
            self.strategy.or(queens::strategy("bitmask")).expect("the default is a strategy"),
        );
        let instead = if self.puzzle.is_given() { "`queens find` looks for" } else { "--any constructs" };
        ensure!(n <= MAX_N, "n = {n} is too large to search, the most is {MAX_N}; {instead} one solution");
        let about = strategy.about();
        ensure!(about.can(Ability::Count), "`{}` cannot list solutions; `queens find` looks for one", about.name);
        let job = self.rules.job(n).with_distinct(self.distinct);
        let is_sorted_puzzle = self.strategy.is_none() && job == Job::new(n) && !puzzle.is_empty();
        let sorted = is_sorted_puzzle.then(|| queens::completions(puzzle)).transpose()?;

        let (mut written, mut overflowed) = (0, false);
        output::print(|out| {
            let flushes = if n >= UNBUFFERED_FROM || io::stdout().is_terminal() { usize::MAX } else { 0 };
            let (mut boards, mut result) = (Writer::new(output::Prompt { out, flushes }, format), Ok(()));
            let mut write = |columns: &[u8]| {
                overflowed = Some(written) == format.most_boards();
                if !overflowed {
                    result = Board::from_columns(columns, piece)
                        .map_err(io::Error::other)
                        .and_then(|board| boards.write(&board));
                    written += 1;
                }
                if overflowed || result.is_err() || Some(written) == self.limit {
                    Flow::Break(())
                } else {
                    Flow::Continue(())
                }
            };
            let searched = match sorted {
                Some(mut solutions) => Ok(solutions.try_for_each(|solution| write(solution.columns()))),
                None => queens::watch_puzzle(strategy, job, puzzle, |event| match event {
                    Event::Solution(columns) => write(columns),
                    _ => Flow::Continue(()),
                }),
            };
            if searched.is_ok() {
                result.and_then(|()| boards.finish())?;
            }
            Ok(searched)
        })?
        .map(drop)?;
        if overflowed {
            output::note(format_args!(
                "note: a drawing holds {MAX_SVG_BOARDS} boards, so only the first of them are drawn"
            ));
        }
        Ok(written > 0)
    }

    fn construct(&self, n: usize, format: Format) -> Result<bool> {
        let job = self.rules.job(n);
        let columns = match job.construct() {
            Construction::Solution(columns) => Some(columns),
            Construction::Impossible => None,
            Construction::Unknown => bail!("no formula is known for {job}; `queens find` searches up to n = {MAX_N}"),
        };
        match columns {
            // The one format that is usable at the largest sizes needs no board in memory.
            Some(columns) if format == Format::Columns => output::print(|out| {
                columns
                    .enumerate()
                    .try_for_each(|(row, column)| write!(out, "{}{column}", if row == 0 { "" } else { " " }))?;
                writeln!(out).map(|()| true)
            }),
            columns => {
                // The columns, the board, and a drawing's copy of it.
                queens::require_memory(12 * n as u64)?;
                let columns = columns.map(|columns| columns.map(|column| column as u32).collect::<Vec<_>>());
                let board = columns.map(|columns| Board::from_columns(&columns, self.rules.piece)).transpose()?;
                output::print(|out| {
                    let mut boards = Writer::new(out, format);
                    board.iter().try_for_each(|board| boards.write(board))?;
                    boards.finish().map(|_| board.is_some())
                })
            }
        }
    }
}
