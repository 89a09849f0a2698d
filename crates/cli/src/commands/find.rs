//! `queens find`.

use std::time::{Duration, Instant};

use anyhow::Result;
use queens::board::{Board, Format, Writer};
use queens::{Find, Finding, Puzzle, Sought, Strategy};
use serde::Serialize;

use crate::arguments::Rules;
use crate::puzzle::{self, PuzzleArguments};
use crate::{Outcome, arguments, output, overrun, progress, signals};

/// Find one solution, or prove that there is none
#[derive(clap::Args)]
#[command(
    after_help = "The status is 0 if a solution is found, and 1 if there is none or the search ends without one.\n\n\
    Example:\n  queens find 8 --given b4 --given d5\n  queens find --puzzle hard.txt --seconds 60\n  queens find 1000000"
)]
pub(crate) struct Arguments {
    /// The side of the board, from 0 to 100000000
    #[arg(required_unless_present = "puzzle", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 0, Puzzle::MAX_N))]
    n: Option<usize>,
    /// How to search [default: whichever suits the puzzle]
    #[arg(long, value_parser = arguments::strategy())]
    strategy: Option<&'static dyn Strategy>,
    #[command(flatten)]
    rules: Rules,
    /// Where a search chooses at random, on one thread the same seed gives the same board
    #[arg(long, value_name = "X", default_value_t = 0)]
    seed: u64,
    /// Give up after this long, which includes reading the puzzle and printing the board
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = arguments::seconds)]
    seconds: Option<Duration>,
    /// How many threads to search on [default: every core allowed]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = arguments::at_least_one)]
    threads: Option<usize>,
    /// Give the nodes too; as text they go to stderr
    #[arg(long)]
    stats: bool,
    /// How to print the board; json is one object, with the status [default: text; columns above n = 100]
    #[arg(long, value_parser = arguments::board_format())]
    format: Option<Format>,
    #[command(flatten)]
    puzzle: PuzzleArguments,
}

/// The search, as `--format json` prints it.
#[derive(Serialize)]
struct Answer<'a> {
    /// `None` if the command was ended before it had read the puzzle.
    n: Option<usize>,
    /// `None` if the command was ended before a strategy had finished.
    strategy: Option<&'static str>,
    status: &'static str,
    columns: Option<&'a [u32]>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<String>,
}

impl Answer<'_> {
    fn print(&self) -> Result<()> {
        output::print(|out| serde_json::to_writer(&mut *out, self).map_err(Into::into).and_then(|()| writeln!(out)))
    }
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let control = arguments::control(self.threads, false)?.with_time_limit(self.seconds.unwrap_or(Duration::MAX));
        overrun::watch(&control);
        self.leave_unknown(self.n, Instant::now());
        let puzzle = self.puzzle.resolve(self.n, self.rules.piece)?;
        let find =
            Find::new(&puzzle).with_piece(self.rules.piece).with_surface(self.rules.surface).with_seed(self.seed);
        let find = self.strategy.map_or(find, |strategy| find.with_strategy(strategy));

        let began = Instant::now();
        self.leave_unknown(Some(puzzle.n()), began);
        let sought = progress::show(&format!("n = {}", puzzle.n()), &control, |control| find.run(control))?;
        let seconds = began.elapsed().as_secs_f64();
        overrun::leave(None);
        output::unless_closed(self.print(puzzle.n(), &sought, seconds))?;

        let (remark, outcome) = match sought.finding {
            Finding::Found(_) => return Ok(Outcome::Done),
            Finding::None => (puzzle::no_solution(self.rules.job(puzzle.n()), &puzzle), Outcome::No),
            Finding::Unknown if control.is_stopped() => unfinished(),
            Finding::Unknown => {
                let instead =
                    if self.strategy.is_some() { ". With no --strategy, `find` goes on to a proof" } else { "" };
                (format!("`{}` gave up; there may still be a solution{instead}", sought.strategy), Outcome::No)
            }
        };
        output::note(remark);
        Ok(outcome)
    }

    /// Leaves word that nothing was found, in case a phase that cannot be stopped overruns.
    fn leave_unknown(&self, n: Option<usize>, began: Instant) {
        let is_json = self.format == Some(Format::Json);
        overrun::leave(Some(Box::new(move || {
            if is_json {
                let seconds = began.elapsed().as_secs_f64();
                let _ = Answer { n, strategy: None, status: "unknown", columns: None, seconds, nodes: None }.print();
            }
            output::note(unfinished().0);
        })));
    }

    fn print(&self, n: usize, sought: &Sought, seconds: f64) -> Result<()> {
        let Sought { finding, strategy, nodes, .. } = sought;
        let (status, columns) = match finding {
            Finding::Found(columns) => ("found", Some(&columns[..])),
            Finding::None => ("none", None),
            Finding::Unknown => ("unknown", None),
        };
        let format = arguments::board_format_for(self.format, n);
        if format == Format::Json {
            let nodes = self.stats.then(|| nodes.to_string());
            return Answer { n: Some(n), strategy: Some(strategy), status, columns, seconds, nodes }.print();
        }
        if let Some(columns) = columns {
            let board = Board::from_columns(columns, self.rules.piece)?;
            output::print(|out| {
                let mut boards = Writer::new(out, format);
                boards.write(&board).and_then(|()| boards.finish().map(drop))
            })?;
        }
        if self.stats {
            output::note(format_args!("n = {n} by {strategy}: {nodes} nodes, {}", output::duration(seconds)));
        }
        Ok(())
    }
}

/// What to say of a search that was cut short, and how the command then ends.
fn unfinished() -> (String, Outcome) {
    match signals::received() {
        Some(_) => ("stopped before a solution was found".into(), Outcome::Stopped),
        None => ("time ran out; there may still be a solution".into(), Outcome::No),
    }
}
