//! `queens count`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use queens::checkpoint::Checkpoint;
use queens::{Classes, Control, Count, Job, Kernel, Piece, Strategy, Total};
use serde::Serialize;

use crate::arguments::{self, Format, Rules, Sizes};
use crate::puzzle::PuzzleArguments;
use crate::saving::Saving;
use crate::{Outcome, forecast, output, overrun, progress, signals};

/// Count the solutions for one or more sizes
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  queens count 16\n  queens count 8..10 --strategy hashset --stats\n  queens count 8 --given b4 --given d5\n  queens count 19 --surface torus"
)]
#[command(mut_arg("checkpoint", |it| it.conflicts_with_all(["stats", "classes", "puzzle", "given", "blocked"])))]
pub(crate) struct Arguments {
    /// The side of the board, from 0 to 32, or a range such as 4..12, which includes 12
    #[arg(value_name = "N", required_unless_present = "puzzle", allow_negative_numbers = true, value_parser = Sizes::parse)]
    sizes: Vec<Sizes>,
    /// How to search [default: the fastest that can; for rooks on the empty board, the formula n!]
    #[arg(long, value_parser = arguments::strategy())]
    strategy: Option<&'static dyn Strategy>,
    #[command(flatten)]
    rules: Rules,
    /// Count up to symmetry: rotations and reflections of a solution count once, and on the torus so do its shifts
    #[arg(long)]
    distinct: bool,
    /// Also say how many solutions up to symmetry have 8, 4, 2 and 1 images, as in 92 = 11 × 8 + 1 × 4
    #[arg(long)]
    classes: bool,
    /// How many threads to count on [default: every core allowed]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = arguments::at_least_one)]
    threads: Option<usize>,
    /// Keep each thread on one core
    #[arg(long)]
    pin: bool,
    /// The instruction set for the vector search, or gpu for the graphics cards; gpu:0,2 picks some
    #[arg(long, default_value = "auto", value_parser = arguments::kernel())]
    kernel: Kernel,
    /// Tally nodes and checks too; as text they go to stderr
    #[arg(long)]
    stats: bool,
    /// How to print each count
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    puzzle: PuzzleArguments,
}

/// One count, as `--format json` prints it.
#[derive(Serialize)]
struct Answer {
    n: usize,
    strategy: &'static str,
    piece: &'static str,
    surface: &'static str,
    distinct: bool,
    solutions: String,
    seconds: f64,
    threads: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    kernel: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checks: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_images")]
    classes: Option<Classes>,
}

fn by_images<S: serde::Serializer>(classes: &Option<Classes>, serializer: S) -> Result<S::Ok, S::Error> {
    let counts = classes.iter().flat_map(Classes::by_images).map(|(images, count)| (images, count.to_string()));
    BTreeMap::from_iter(counts).serialize(serializer)
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        if let Some(path) = &self.saving.checkpoint {
            return self.run_saved(path);
        }
        let puzzles = self.puzzle.resolve_each(self.sizes.iter().flat_map(Sizes::each), self.rules.piece)?;
        let control = arguments::control(self.threads, self.pin)?;
        overrun::watch(&control);
        for puzzle in &puzzles {
            let (n, job) = (puzzle.n(), self.job(puzzle.n()));
            let count = Count::new(job).with_puzzle(puzzle).with_stats(self.stats).with_classes(self.classes);
            let count = self.strategy.map_or(count, |strategy| count.with_strategy(strategy));
            count.check()?;
            forecast::warn_if_long(&count, job, &control, None);
            let (total, time) = progress::show(&format!("n = {n}"), &control, |control| {
                let began = Instant::now();
                (count.run(control), began.elapsed())
            });
            let Some(total) = signals::unless_stopped(total)? else {
                output::note(format_args!("stopped before n = {n} was counted"));
                return Ok(Outcome::Stopped);
            };
            self.print(&self.answer(n, count.strategy(), total, time, &control))?;
        }
        Ok(Outcome::Done)
    }

    fn run_saved(&self, path: &Path) -> Result<Outcome> {
        let [Sizes::One(n)] = self.sizes[..] else {
            bail!("--checkpoint takes one size; give each size a run and a file of its own")
        };
        let (began, job) = (Instant::now(), self.job(n));
        let (strategy, name) = (Checkpoint::strategy(job), Checkpoint::strategy(job).about().name);
        ensure!(
            job.piece != Piece::Rook,
            "--checkpoint is for amazons and queens only; the count for rooks, n!, needs none"
        );
        ensure!(
            self.strategy.is_none_or(|chosen| chosen.about().name == name),
            "--checkpoint works with `{name}` only; leave out --strategy"
        );
        let control = arguments::control(self.threads, self.pin)?;
        self.saving.count(path, job, &control, |total| {
            self.print(&self.answer(n, Some(strategy), total, began.elapsed(), &control))
        })
    }

    fn job(&self, n: usize) -> Job {
        self.rules.job(n).with_distinct(self.distinct).with_kernel(self.kernel)
    }

    fn answer(
        &self,
        n: usize,
        strategy: Option<&dyn Strategy>,
        Total { solutions, stats, classes, kernel, .. }: Total,
        time: Duration,
        control: &Control<'_>,
    ) -> Answer {
        Answer {
            n,
            strategy: strategy.map_or("formula", |strategy| strategy.about().name),
            piece: self.rules.piece.name(),
            surface: self.rules.surface.name(),
            distinct: self.distinct,
            solutions: solutions.to_string(),
            seconds: time.as_secs_f64(),
            threads: control.threads(),
            kernel: kernel.map(Kernel::name),
            nodes: stats.as_ref().map(|stats| stats.nodes().to_string()),
            checks: stats.as_ref().map(|stats| stats.checks().to_string()),
            classes,
        }
    }

    fn print(&self, answer: &Answer) -> Result<()> {
        let Answer { n, strategy, solutions, seconds, .. } = answer;
        let solutions = match answer.classes {
            Some(classes) if self.distinct => format!("{solutions} ({classes})"),
            Some(classes) => classes.to_string(),
            None => solutions.clone(),
        };
        match self.format {
            Format::Json => return output::print_line(serde_json::to_string(answer)?),
            Format::Text if matches!(self.sizes[..], [] | [Sizes::One(_)]) => output::print_line(solutions)?,
            Format::Text => output::print_line(format_args!("{n} {solutions}"))?,
        }
        if let (Some(nodes), Some(checks)) = (&answer.nodes, &answer.checks) {
            let time = output::duration(*seconds);
            output::note(format_args!("n = {n} by {strategy}: {nodes} nodes, {checks} checks, {time}"));
        }
        Ok(())
    }
}
