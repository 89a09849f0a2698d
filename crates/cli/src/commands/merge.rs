//! `queens merge`.

use std::path::PathBuf;

use anyhow::Result;
use queens::Job;
use serde_json::json;

use crate::arguments::{self, Format};
use crate::long_runs::{self, STRATEGY, how_far, rotations};
use crate::{Outcome, output, signals};

/// Add up the checkpoints of a count's shards, or say how far along they are
#[derive(clap::Args)]
#[command(after_help = "While any shard is left, it prints no count and ends with status 1.\n\n\
    Example:\n  queens count 16 --shard 1/2 --checkpoint q16-1.ckpt\n  \
    queens count 16 --shard 2/2 --checkpoint q16-2.ckpt\n  queens merge q16-1.ckpt q16-2.ckpt")]
pub(crate) struct Arguments {
    /// Each shard's checkpoint, in any order, or a folder of .ckpt files; they may still be growing
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Count up to symmetry: rotations and reflections of a solution count once
    #[arg(long)]
    distinct: bool,
    /// How to print the count
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let run = long_runs::read(&self.files)?;
        let mut solutions = run.solutions(&*STRATEGY.plan(Job::new(run.n()))?)?;
        if let Some(all) = solutions.filter(|_| self.distinct) {
            solutions = rotations::up_to_symmetry(run.n(), all, &arguments::pool(None, false), signals::stop_flag()?)?;
            if solutions.is_none() {
                return Ok(Outcome::Stopped);
            }
        }
        let mut object = json!({
            "n": run.n(), "distinct": self.distinct, "shards": run.shards(), "finished": solutions.is_some(),
            "units": run.units(), "units_done": run.done(),
        });
        match solutions {
            Some(solutions) => object["solutions"] = solutions.to_string().into(),
            None => {
                run.shortfalls().iter().for_each(output::note);
                output::note(format_args!("no count yet: {}", how_far(&run)));
                output::note(format_args!("shards left: --array={}", run.left()));
                object["array"] = run.left().to_string().into();
            }
        }
        output::unless_closed(match self.format {
            Format::Json => output::print_line(object),
            Format::Text => solutions.iter().try_for_each(output::print_line),
        })?;
        Ok(if solutions.is_some() { Outcome::Done } else { Outcome::No })
    }
}
