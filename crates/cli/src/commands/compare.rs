//! `queens compare`.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use queens::grade::{CountPattern, Demand};
use queens_report::{Decision, Question, Results, Turns};

use super::{grade, report};
use crate::{Outcome, arguments, output, progress};

/// Compare two reports, or run two commands in turns; the status is 1 if the new one is slower or wrong
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens compare reports/before reports/latest --threshold 5")]
pub(crate) struct Arguments {
    /// The earlier report's folder or its results.json; with --run, a shell command
    old: OsString,
    /// The same for the later one
    new: OsString,
    /// The least change in time that matters
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = share, allow_negative_numbers = true)]
    threshold: f64,
    // clap would print a literal n in braces as a line break.
    /// Run OLD and NEW in turns until the answer is clear, or end with status 2. An n in curly brackets stands for the size
    #[arg(long, requires = "size")]
    run: bool,
    /// The size to run them at; choose one that takes from 0.03 to 0.5 seconds
    #[arg(long, value_name = "N", requires = "run", value_parser = report::size, allow_negative_numbers = true)]
    size: Option<usize>,
    /// The time allowed for all the rounds [default: 18, or enough for 15 rounds]
    #[arg(long, value_name = "S", requires = "run", value_parser = arguments::seconds, allow_negative_numbers = true)]
    seconds: Option<Duration>,
    /// What both must print [default: the count, or all the solutions]
    #[arg(long, requires = "run", value_parser = grade::task())]
    task: Option<Demand>,
    /// Where the count is in their output: a regular expression, whose first group is the count
    #[arg(long, value_name = "REGEX", requires = "run")]
    count_pattern: Option<CountPattern>,
    #[command(flatten)]
    rules: arguments::Rules,
}

fn share(percent: &str) -> Result<f64, &'static str> {
    let number = percent.trim().trim_end_matches('%').parse::<f64>().ok();
    let number = number.filter(|number| number.is_finite() && number.is_sign_positive());
    number.map(|number| number / 100.0).ok_or("it must be a percentage of 0 or more, such as 10")
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let question = Question { piece: self.rules.piece, surface: self.rules.surface };
        match self.size {
            Some(n) => self.take_turns(question, n),
            None if !question.is_plain() => bail!("--piece and --surface go with --run; a report says what it counted"),
            None => self.compare_stored(),
        }
    }

    fn compare_stored(self) -> Result<Outcome> {
        let (old, new) = (Results::read(Path::new(&self.old))?, Results::read(Path::new(&self.new))?);
        let comparison = queens_report::compare(&old, &new, self.threshold)?;
        comparison.warnings().iter().for_each(output::warn);
        output::unless_closed(output::print_line(&comparison))?;
        Ok(if comparison.has_regression() { Outcome::No } else { Outcome::Done })
    }

    fn take_turns(self, question: Question, n: usize) -> Result<Outcome> {
        let [old, new] = [&self.old, &self.new].map(|command| command.to_str().context("a command must be UTF-8"));
        let mut turns = Turns::new(old?, new?, n);
        (turns.threshold, turns.time, turns.count_pattern) = (self.threshold, self.seconds, self.count_pattern);
        (turns.question, turns.demand) = (question, self.task.unwrap_or(turns.demand));
        let control = arguments::control(Some(1), false)?;
        let rounds = progress::show("taking turns", &control, |control| queens_report::take_turns(&turns, control))?;
        output::unless_closed(output::print_line(&rounds))?;
        Ok(match rounds.decision() {
            Decision::NotSlower => Outcome::Done,
            Decision::Slower | Decision::Wrong(_) => Outcome::No,
            Decision::Undecided if control.is_stopped() => Outcome::Stopped,
            Decision::Undecided => Outcome::Unreadable,
        })
    }
}
