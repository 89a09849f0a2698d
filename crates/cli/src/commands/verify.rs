//! `queens verify`.

use std::path::PathBuf;

use anyhow::Result;
use queens::checkpoint::{Audit, Mismatch, Part, Residues, Run, Sample, TotalCheck};
use queens::{Kernel, counted, published};

use crate::signals::unless_stopped;
use crate::{Outcome, arguments, forecast, output, overrun, progress};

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
    /// Recount on this kernel [default: for each record, the processor's fastest that had no part in it]
    #[arg(long, value_parser = arguments::kernel())]
    kernel: Option<Kernel>,
    /// How many threads to recount on [default: every core allowed]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = arguments::at_least_one)]
    threads: Option<usize>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let (control, seed) = (arguments::control(self.threads, false)?, arguments::seed(self.seed));
        overrun::watch(&control);
        let run = Run::read(&self.files, &control)?;
        let audit = Audit::new(&run, self.sample, seed, self.mod8)?;
        let audit = self.kernel.into_iter().fold(audit, Audit::with_kernel);
        say("seed", seed)?;
        for (kernel, units, seconds) in audit.sample.costs(&control) {
            let (cost, kernel) = (output::duration(seconds), kernel.name());
            output::note(format_args!("recounting {units} units by {kernel} will cost roughly {cost} of core time"));
        }
        if self.mod8 {
            forecast::state_symmetric_cost(run.job(), true, &control);
        }

        let Some(mut findings) =
            unless_stopped(progress::show("recounting", &control, |control| audit.recount(control)))?
        else {
            output::note("stopped before the sample was recounted");
            return Ok(Outcome::Stopped);
        };
        findings.damaged.iter().copied().try_for_each(report_damage)?;
        report_recount(&run, &audit.sample, &findings.mismatches)?;
        say("total", describe_total(&run, findings.total))?;
        if unless_stopped(progress::show("checking", &control, |control| audit.add_residues(&mut findings, control)))?
            .is_none()
        {
            output::note("stopped before the symmetric solutions were counted");
            return Ok(Outcome::Stopped);
        }
        if let Some(residues @ Residues { found, needed }) = findings.residues {
            let verdict = if residues.agree() { "agrees" } else { "MISMATCH" };
            say(
                "mod 8",
                format_args!("{verdict}: the total is {found} modulo 8, and the symmetric solutions need {needed}"),
            )?;
        }
        say("limits", LIMITS)?;
        say("verdict", if findings.is_sound() { "no error found" } else { "a check FAILED" })?;
        Ok(if findings.is_sound() { Outcome::Done } else { Outcome::No })
    }
}

fn say(label: &str, text: impl std::fmt::Display) -> Result<()> {
    output::unless_closed(output::print_line(format_args!("{label:<10} {text}")))
}

fn report_damage(part: &Part) -> Result<()> {
    let (path, lines, first) = (part.path.display(), counted(part.damaged_lines.len(), "line"), part.damaged_lines[0]);
    let cure = "resume the shard to count what is missing, and delete any such line that stays";
    say("DAMAGED", format_args!("{path} has {lines} with no sound record, from line {first}; {cure}"))
}

fn report_recount(run: &Run, sample: &Sample, mismatches: &[Mismatch]) -> Result<()> {
    let (drawn, records) = (sample.drawn().len(), run.records());
    if drawn == 0 {
        return say("recounted", format_args!("0 of {records} records, 0% of the saved work"));
    }
    let percent = 100.0 * sample.units() as f64 / run.done() as f64;
    let decimals = if percent < 0.1 { 4 } else { 1 };
    let kernels = Vec::from_iter(sample.loads().map(|(kernel, _)| kernel.name())).join(" and ");
    let agree = drawn - mismatches.len();
    say(
        "recounted",
        format_args!(
            "{drawn} of {records} records, {percent:.decimals$}% of the saved work, by {kernels}: {agree} agree"
        ),
    )?;
    let same = sample.drawn().iter().filter(|drawn| drawn.record.was_counted_on(drawn.kernel)).count();
    if same > 0 {
        let why = "a fault in that kernel would not show";
        say("caution", format_args!("{same} of them were recounted by a kernel that had counted them: {why}"))?;
    }
    mismatches.iter().try_for_each(|Mismatch { drawn, sum, .. }| {
        let (path, record, kernel) = (drawn.path.display(), drawn.record, drawn.kernel.name());
        let saved = format!("{path} has {} for units {:?}, by {}", record.sum, record.units, record.counted_by);
        say("MISMATCH", format_args!("{saved}, but {kernel} finds {sum}; delete that line and resume the shard"))
    })
}

fn describe_total(run: &Run, check: TotalCheck) -> String {
    let unconfirmed = if published::is_confirmed(run.job()) { "" } else { ", which nobody had confirmed" };
    match check {
        TotalCheck::Unfinished => format!("not checked: {}", run.how_far()),
        TotalCheck::Impossible(sum) => format!("MISMATCH: the records add up to {sum}, which no true count can"),
        TotalCheck::Contradicts(value) => {
            let records = run.records();
            format!("MISMATCH: the total is not the published value, {value}; --sample {records} recounts every record")
        }
        TotalCheck::Stands { total, published: None } => {
            format!("{total}; there is no published value for {}", run.job())
        }
        TotalCheck::Stands { total, published: Some(value) } if value == total => {
            format!("{total} agrees with the published value{unconfirmed}")
        }
        TotalCheck::Stands { total, published: Some(value) } => {
            format!("MISMATCH: {total} is not the published value, {value}{unconfirmed}")
        }
    }
}
