//! `queens merge`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Result;
use queens::checkpoint::Run;
use serde_json::{Value, json};

use crate::arguments::{self, Format};
use crate::{Outcome, forecast, output, overrun, progress, signals};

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
    /// Slurm's MaxArraySize, or its max_array_tasks + 1 if that is less: the shards left are given as job arrays whose indices stay below it
    #[arg(long, value_name = "M", default_value = "1001", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 2, u32::MAX as usize))]
    max_array_size: usize,
    /// How to print the count
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        // Only the symmetric solutions need threads.
        let control = arguments::control((!self.distinct).then_some(1), false)?;
        overrun::watch(&control);
        let run = Run::read(&self.files, &control)?;
        if self.distinct && run.is_finished() {
            forecast::state_symmetric_cost(run.job(), false, &control);
        }
        let solutions = progress::show("adding up", &control, |control| run.solutions(self.distinct, control));
        let Some(solutions) = signals::unless_stopped(solutions)? else {
            output::note("stopped before the symmetric solutions were counted");
            return Ok(Outcome::Stopped);
        };
        let mut object = json!({
            "n": run.n(), "distinct": self.distinct, "shards": run.shards(), "finished": solutions.is_some(),
            "piece": run.job().piece.name(), "surface": run.job().surface.name(), "pawns": run.job().pawns,
            "units": run.units(), "units_done": run.done(),
        });
        match solutions {
            Some(solutions) => object["solutions"] = solutions.to_string().into(),
            None => {
                run.shortfalls().iter().for_each(output::note);
                output::note(format_args!("no count yet: {}", run.how_far()));
                object["array"] = run.left().to_string().into();
                object["arrays"] = self.name_arrays(&run);
            }
        }
        output::unless_closed(match self.format {
            Format::Json => output::print_line(object),
            Format::Text => solutions.iter().try_for_each(output::print_line),
        })?;
        Ok(if solutions.is_some() { Outcome::Done } else { Outcome::No })
    }

    /// Notes the options that make `sbatch` count the shards left, a line for each job array, and returns them as JSON.
    fn name_arrays(&self, run: &Run) -> Value {
        let largest = NonZeroU32::new(self.max_array_size as u32 - 1).expect("the size is at least 2");
        let arrays = run.left().arrays(largest).into_iter().map(|(offset, array)| {
            // Without ALL, a site that exports nothing by default would hide $QUEENS from the tasks.
            output::note(format_args!("shards left: --array={array} --export=ALL,QUEENS_OFFSET={offset}"));
            json!({ "array": array.to_string(), "offset": offset })
        });
        arrays.collect()
    }
}
