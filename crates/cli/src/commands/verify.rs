//! `queens verify`.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};
use queens::{Job, Kernel};
use queens_checkpoint::{Error, Mismatch, Run, Sample};
use queens_core::published;
use queens_run::Pool;

use crate::long_runs::{self, STRATEGY, rotations};
use crate::{Outcome, arguments, output, progress, signals};

const LIMITS: &str = "a recount cannot detect a wrong record outside the sample, or a mistake that every kernel \
                      shares, such as one in dividing or weighting the work";

/// Check a count's checkpoints by recounting a random sample of their records on another kernel
#[derive(clap::Args)]
#[command(after_help = "It ends with status 1 if any check fails.\n\n\
    Example:\n  queens count 16 --checkpoint q16.ckpt\n  queens verify q16.ckpt --mod8")]
pub(crate) struct Arguments {
    /// The checkpoints of some or all of a run's shards, or a folder of .ckpt files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// How many records to recount
    #[arg(long, value_name = "K", default_value = "16", allow_negative_numbers = true, value_parser = arguments::at_least_zero)]
    sample: usize,
    /// Where the random choices start [default: a new one each time]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Also check a whole run's total modulo 8, by counting the symmetric solutions
    #[arg(long)]
    mod8: bool,
    /// How many threads to recount on [default: every core allowed]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = arguments::at_least_one)]
    threads: Option<usize>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let run = long_runs::read(&self.files)?;
        let (n, total) = (run.n(), run.solutions(&*STRATEGY.plan(Job::new(run.n()))?));
        // An impossible sum is a finding, and the recount may yet show where it comes from.
        let total = match total {
            Err(Error::ImpossibleSum(sum)) => Err(sum),
            other => Ok(other?),
        };
        if total == Ok(None) {
            ensure!(!self.mod8, "--mod8 needs every shard finished, but {}", long_runs::how_far(&run));
            ensure!(run.done() > 0 && self.sample > 0, "there is nothing to check: {}", long_runs::how_far(&run));
        }
        let checkable = self.sample > 0 || self.mod8 || published::solutions(n).is_some();
        ensure!(checkable, "there is nothing to check: n = {n} has no published value; give --sample or --mod8");
        let (pool, stop) = (arguments::pool(self.threads, false), signals::stop_flag()?);
        let seed = arguments::seed(self.seed);
        let sample = Sample::draw(&run, self.sample, seed, &Vec::from_iter(Kernel::available()));
        say("seed", seed)?;
        state_cost(&run, &sample, stop);
        if self.mod8 {
            rotations::state_cost(n, &pool, stop)?;
        }

        let Some(mismatches) = recount(n, &sample, &pool, stop)? else {
            output::note("stopped before the sample was recounted");
            return Ok(Outcome::Stopped);
        };
        report_recount(&run, &sample, &mismatches)?;
        let mut sound = mismatches.is_empty();
        match total {
            Ok(Some(total)) => sound &= check_published(n, total)?,
            Ok(None) => say("total", format_args!("not checked: {}", long_runs::how_far(&run)))?,
            Err(sum) => {
                sound = false;
                say("total", format_args!("MISMATCH: the records add up to {sum}, which no true count can"))?;
            }
        }
        if let (true, Ok(Some(total))) = (self.mod8, total) {
            let Some(fixed) = rotations::count(n, &pool, stop)? else { return Ok(Outcome::Stopped) };
            let (found, needed) = (total % 8, (8 - fixed % 8) % 8);
            let verdict = if found == needed { "agrees" } else { "MISMATCH" };
            say(
                "mod 8",
                format_args!("{verdict}: the total is {found} modulo 8, and the symmetric solutions need {needed}"),
            )?;
            sound &= found == needed;
        }
        say("limits", LIMITS)?;
        say("verdict", if sound { "no error found" } else { "a check FAILED" })?;
        Ok(if sound { Outcome::Done } else { Outcome::No })
    }
}

fn say(label: &str, text: impl std::fmt::Display) -> Result<()> {
    output::unless_closed(output::print_line(format_args!("{label:<10} {text}")))
}

/// Each kernel that has records to recount, and how many units those hold.
fn loads(sample: &Sample) -> impl Iterator<Item = (Kernel, u64)> {
    Kernel::available().map(|kernel| (kernel, sample.units_on(kernel))).filter(|&(_, units)| units > 0)
}

/// It says nothing for a size that is counted in minutes.
fn state_cost(run: &Run, sample: &Sample, stop: &AtomicBool) {
    for (kernel, units) in loads(sample) {
        let job = Job::new(run.n()).with_kernel(kernel);
        if let Some(whole) = queens_run::rough_core_seconds(STRATEGY, job, stop) {
            let (cost, kernel) = (output::duration(whole * units as f64 / run.units() as f64), kernel.name());
            output::note(format_args!("recounting {units} units by {kernel} will cost roughly {cost} of core time"));
        }
    }
}

fn recount<'a>(n: usize, sample: &Sample<'a>, pool: &Pool, stop: &AtomicBool) -> Result<Option<Vec<Mismatch<'a>>>> {
    let (mut mismatches, mut done, units) = (Vec::new(), 0, loads(sample).map(|(_, units)| units).sum());
    progress::show("recounting", |meter| {
        meter.set_done(0, units);
        for (kernel, _) in loads(sample) {
            let plan = STRATEGY.plan(Job::new(n).with_kernel(kernel))?;
            let mut progress = || {
                done += 1;
                meter.set_done(done, units);
            };
            let Some(found) = sample.recount(&*plan, kernel, pool, stop, &mut progress) else { return Ok(None) };
            mismatches.extend(found);
        }
        Ok(Some(mismatches))
    })
}

fn report_recount(run: &Run, sample: &Sample, mismatches: &[Mismatch]) -> Result<()> {
    let (drawn, records) = (sample.drawn().len(), run.parts().iter().map(|part| part.records.len()).sum::<usize>());
    if drawn == 0 {
        return say("recounted", format_args!("0 of {records} records, 0% of the saved work"));
    }
    let percent = 100.0 * loads(sample).map(|(_, units)| units).sum::<u64>() as f64 / run.done() as f64;
    let decimals = if percent < 0.1 { 4 } else { 1 };
    let kernels = Vec::from_iter(loads(sample).map(|(kernel, _)| kernel.name())).join(" and ");
    let agree = drawn - mismatches.len();
    say(
        "recounted",
        format_args!(
            "{drawn} of {records} records, {percent:.decimals$}% of the saved work, by {kernels}: {agree} agree"
        ),
    )?;
    let same = sample.drawn().iter().filter(|drawn| drawn.record.was_counted_on(drawn.kernel)).count();
    if same > 0 {
        let why = "this machine has no other, so a fault in that kernel would not show";
        say("caution", format_args!("{same} of them were recounted by a kernel that had counted them: {why}"))?;
    }
    mismatches.iter().try_for_each(|Mismatch { drawn, sum, .. }| {
        let (path, record, kernel) = (drawn.path.display(), drawn.record, drawn.kernel.name());
        let saved = format!("{path} has {} for units {:?}, by {}", record.sum, record.units, record.counted_by);
        say("MISMATCH", format_args!("{saved}, but {kernel} finds {sum}; delete that line and resume the shard"))
    })
}

fn check_published(n: usize, total: u128) -> Result<bool> {
    let value = published::solutions(n);
    let unconfirmed = if n > published::LAST_CONFIRMED { ", which nobody had confirmed" } else { "" };
    match value {
        None => say("total", format_args!("{total}; there is no published value for n = {n}")),
        Some(value) if value == total => {
            say("total", format_args!("{total} agrees with the published value{unconfirmed}"))
        }
        Some(value) => say("total", format_args!("MISMATCH: {total} is not the published value, {value}{unconfirmed}")),
    }?;
    Ok(value.is_none_or(|value| value == total))
}
