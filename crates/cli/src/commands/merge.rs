//! `queens merge`.

pub(crate) mod rotations;

use std::path::{Path, PathBuf};

use anyhow::Result;
use queens::Job;
use queens_checkpoint::Run;
use serde_json::json;

use crate::arguments::{self, Format};
use crate::{Outcome, output, signals};

/// Add up the checkpoints of a count's shards, or say how far along they are
#[derive(clap::Args)]
#[command(after_help = "While any shard is left, it prints no count and ends with status 1.\n\n\
    Example:\n  queens count 16 --shard 1/2 --checkpoint q16-1.ckpt\n  \
    queens count 16 --shard 2/2 --checkpoint q16-2.ckpt\n  queens merge q16-1.ckpt q16-2.ckpt")]
pub(crate) struct Arguments {
    /// Each shard's checkpoint, in any order; they may still be growing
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
        let run = read(&self.files)?;
        let mut solutions = run.solutions(&*queens::fastest().plan(Job::new(run.n()))?)?;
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
        match self.format {
            Format::Json => output::print_line(object)?,
            Format::Text => solutions.iter().try_for_each(output::print_line)?,
        }
        Ok(if solutions.is_some() { Outcome::Done } else { Outcome::No })
    }
}

/// Reads a run, and warns of whatever in its files is of no use.
pub(crate) fn read(files: &[PathBuf]) -> Result<Run> {
    let run = Run::read(files)?;
    run.empty_files().iter().for_each(|path| output::warn(format_args!("{} is empty", path.display())));
    run.parts().iter().for_each(|part| warn_of_damage(&part.path, part.damaged_lines));
    Ok(run)
}

pub(crate) fn warn_of_damage(path: &Path, lines: u64) {
    let lines = match lines {
        0 => return,
        1 => "1 line is".into(),
        _ => format!("{lines} lines are"),
    };
    output::warn(format_args!("{}: {lines} torn or damaged, and will not be used", path.display()));
}

/// How much of an unfinished run is counted.
pub(crate) fn how_far(run: &Run) -> String {
    // Rounded down, so that only a run with every unit counted shows 100%.
    let percent = (run.done() as f64 * 1e3 / run.units().max(1) as f64).floor() / 10.0;
    format!("n = {} is {percent:.1}% counted ({} of {} units)", run.n(), run.done(), run.units())
}
