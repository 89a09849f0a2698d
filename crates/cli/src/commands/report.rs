//! `queens report`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use queens::grade::CountPattern;
use queens::{Kernel, Puzzle, Strategy};
use queens_report::{Folder, Options, Peer, Question, Results};

use crate::{Outcome, arguments, output, progress};

/// Measure the strategies, and write the complexity report with its plots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens report --max-n 8 --budget 0.5")]
pub(crate) struct Arguments {
    /// The folder to write into; other files in it are left alone
    #[arg(long, value_name = "DIR", default_value = "reports/latest")]
    out: PathBuf,
    /// Render an earlier run's results.json, or its folder, and measure nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["Measuring", "piece", "surface"])]
    from: Option<PathBuf>,
    #[command(flatten)]
    measuring: Measuring,
    #[command(flatten)]
    rules: arguments::Rules,
}

#[derive(clap::Args)]
struct Measuring {
    /// The smallest size [default: 1, or 0 if that is the largest]
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true)]
    min_n: Option<usize>,
    /// The largest size; above 29 only first solutions are measured [default: as far as the budget allows]
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true)]
    max_n: Option<usize>,
    /// The time allowed for one count or first solution; each strategy climbs until its next size would take longer [default: 1.5]
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds, allow_negative_numbers = true)]
    budget: Option<Duration>,
    /// Measure only this strategy; may be repeated [default: all that suit the question]
    #[arg(long, value_name = "S", value_parser = arguments::strategy())]
    strategy: Vec<&'static dyn Strategy>,
    /// The most threads to measure the speed-up on; strategies are compared on one [default: all allowed cores]
    #[arg(long, value_name = "T", value_parser = arguments::at_least_one, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// The vector kernel that strategies are compared on [default: auto]
    #[arg(long, value_name = "K", value_parser = arguments::kernel())]
    kernel: Option<Kernel>,
    // clap would print a literal n in braces as a line break.
    /// Time another program too; COMMAND runs in the shell and must print the count. An n in curly brackets stands for the size
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<Peer>,
    /// The same, for a program that prints one solution: it races the strategies for the first
    #[arg(long, value_name = "NAME=COMMAND")]
    first_peer: Vec<Peer>,
    /// Where the count is in a peer's output: a regular expression, whose first group is the count
    #[arg(long, value_name = "REGEX")]
    count_pattern: Option<CountPattern>,
}

/// The side of a board on which a first solution can be looked for.
pub(super) fn size(text: &str) -> Result<usize, String> {
    arguments::whole_number(text, 0, Puzzle::MAX_N)
}

impl Measuring {
    fn options(self, question: Question) -> Options<'static> {
        let is_among =
            |some: &[&dyn Strategy], one: &dyn Strategy| some.iter().any(|it| it.about().name == one.about().name);
        let is_chosen = |&strategy: &&dyn Strategy| match &self.strategy[..] {
            [] if question.is_plain() => !is_among(queens::variant_counters(), strategy),
            [] => question.check(strategy).is_ok(),
            named => is_among(named, strategy),
        };
        let mut options = Options::new(queens::every_strategy().filter(is_chosen).collect());
        options.question = question;
        options.max_n = self.max_n.unwrap_or(options.max_n.max(self.min_n.unwrap_or(0)));
        options.max_first_n = self.max_n.unwrap_or(options.max_first_n);
        options.min_n = self.min_n.unwrap_or(options.min_n.min(options.max_n));
        options.budget = self.budget.unwrap_or(options.budget);
        options.threads = self.threads.unwrap_or(options.threads);
        options.kernel = self.kernel.unwrap_or(options.kernel);
        (options.peers, options.first_peers, options.count_pattern) = (self.peer, self.first_peer, self.count_pattern);
        options
    }
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        if let Some(from) = &self.from {
            let results = Results::read(from)?;
            publish(&results, &Folder::prepare(&self.out)?, false)?;
            return Ok(if results.has_wrong_strategy() { Outcome::No } else { Outcome::Done });
        }
        let options = self.measuring.options(Question { piece: self.rules.piece, surface: self.rules.surface });
        options.check()?;
        // The report starts threads of its own, as it varies their number.
        let (folder, control) = (Folder::prepare(&self.out)?, arguments::control(Some(1), false)?);
        let results = progress::show("measuring", &control, |control| queens_report::measure(&options, control))?;
        if results.is_empty() {
            output::note("stopped before anything was measured; no report was written");
            return Ok(Outcome::Stopped);
        }
        publish(&results, &folder, results.was_interrupted())?;
        Ok(match results {
            _ if results.was_interrupted() => Outcome::Stopped,
            _ if results.has_wrong_strategy() => Outcome::No,
            _ => Outcome::Done,
        })
    }
}

fn publish(results: &Results, folder: &Folder, interrupted: bool) -> Result<()> {
    // The table is shown even if the disk has filled, and the files are written even if the reader has gone.
    let (written, shown) = (folder.write(results, interrupted), output::print_line(queens_report::terminal(results)));
    let page = written?;
    match shown {
        Err(error) if output::is_closed_pipe(&error) => {}
        Err(error) => return Err(error),
        Ok(()) => output::note(format_args!("\nThe full report is {}", page.display())),
    }
    Ok(())
}
