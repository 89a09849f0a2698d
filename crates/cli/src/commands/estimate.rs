//! `queens estimate`.

use std::time::Duration;

use anyhow::Result;
use queens::{Estimate, Estimated, Interval, Kernel, counted};
use serde_json::json;

use crate::arguments::{self, Format, Rules};
use crate::{Outcome, output, overrun, progress, signals};

/// Estimate a count, and how long it would take, from a random sample
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens estimate 28 --seconds 2\n  queens estimate 27 --threads 1024")]
pub(crate) struct Arguments {
    /// The side of the board, from 0 to 32
    #[arg(allow_negative_numbers = true, value_parser = arguments::size)]
    n: usize,
    #[command(flatten)]
    rules: Rules,
    /// Estimate n + K queens with K pawns, as `queens pawns count` counts them
    #[arg(long, value_name = "K", default_value = "0", allow_negative_numbers = true)]
    #[arg(value_parser = arguments::size)]
    pawns: usize,
    /// The time to spend sampling; a handful of samples are taken however short it is
    #[arg(long, value_name = "S", default_value = "10", allow_negative_numbers = true, value_parser = arguments::seconds)]
    seconds: Duration,
    /// How many cores the count will have in all; sampling uses no more than are here [default: every core allowed]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = arguments::at_least_one)]
    threads: Option<usize>,
    /// The instruction set whose time is estimated, or gpu for the graphics cards; gpu:0,2 picks some
    #[arg(long, default_value = "auto", value_parser = arguments::kernel())]
    kernel: Kernel,
    /// Where the random choices start [default: a new one each time]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// How to print the estimates
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let (n, job) = (self.n, self.rules.job(self.n).with_pawns(self.pawns).with_kernel(self.kernel));
        // More threads than cores would crowd one another out of the caches.
        let control = arguments::control(self.threads.map(|threads| threads.min(queens::default_threads())), false)?;
        overrun::watch(&control);
        let seed = arguments::seed(self.seed);
        let estimate = Estimate::new(job).with_time(self.seconds).with_seed(seed);
        let estimated = progress::show(&format!("sampling {job}"), &control, |control| estimate.run(control));
        let Some(Estimated { solutions, core_seconds: time, kernel, .. }) = signals::unless_stopped(estimated)? else {
            return Ok(Outcome::Stopped);
        };

        let kernel = kernel.unwrap_or(Kernel::Portable);
        // More cores would shorten a count in proportion, but more threads to feed the same cards would not.
        let threads = self.threads.filter(|_| !kernel.is_gpu()).unwrap_or(control.threads());
        let wall_seconds = time.estimate / threads as f64;
        match self.format {
            Format::Json => {
                // Counts can pass 2⁵³, but an estimate has nowhere near that many digits, so these stay numbers.
                let interval = |of: Interval| json!({ "estimate": of.estimate, "low": of.low, "high": of.high, "samples": of.samples });
                output::print_line(json!({
                    "n": n, "piece": job.piece.name(), "surface": job.surface.name(), "pawns": job.pawns,
                    "solutions": interval(solutions), "core_seconds": interval(time),
                    "kernel": kernel.name(), "threads": threads, "wall_seconds": wall_seconds, "seed": seed.to_string(),
                }))?;
            }
            Format::Text => {
                let count = |count: f64| if count < 1e4 { format!("{count:.0}") } else { format!("{count:.3e}") };
                let range = |of: Interval, show: &dyn Fn(f64) -> String| {
                    format!("about {} (95%: {} to {})", show(of.estimate), show(of.low), show(of.high))
                };
                output::print(|out| {
                    writeln!(out, "solutions  {}", range(solutions, &count))?;
                    if kernel.is_gpu() {
                        let wall = range(time, &|seconds| output::duration(seconds / threads as f64));
                        let threads = counted(threads, "thread");
                        return writeln!(
                            out,
                            "wall time  {wall} with the gpu kernel on this machine, fed by {threads}"
                        );
                    }
                    writeln!(out, "core time  {}, with the {} kernel", range(time, &output::duration), kernel.name())?;
                    let cores = counted(threads, "core");
                    writeln!(
                        out,
                        "wall time  about {} on {cores} as fast as this machine's",
                        output::duration(wall_seconds)
                    )
                })?;
                output::note(format_args!(
                    "from {} samples of the count and {} timings, seed {seed}",
                    solutions.samples, time.samples
                ));
            }
        }
        Ok(Outcome::Done)
    }
}
