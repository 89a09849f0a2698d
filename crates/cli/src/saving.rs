//! `--checkpoint` and its companions: a count, or a shard of one, that saves as it goes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use queens::checkpoint::{Checkpoint, Options, Shard};
use queens::{Control, Count, Job, Total};

use crate::signals::{self, unless_stopped};
use crate::{Outcome, arguments, forecast, output, overrun, progress};

#[derive(clap::Args)]
pub(crate) struct Saving {
    /// Save the count in this file as it goes, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    pub(crate) checkpoint: Option<PathBuf>,
    /// Count only share I of K, from 1/K to K/K; `queens merge` adds up their checkpoints
    #[arg(long, value_name = "I/K", requires = "checkpoint", allow_hyphen_values = true)]
    shard: Option<Shard>,
    /// Wait this long for a locked checkpoint, and take it over if nothing is written to it in that time
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", overrides_with = "wait")]
    #[arg(allow_negative_numbers = true, value_parser = arguments::seconds)]
    wait: Option<Duration>,
    /// Give a checkpoint with a damaged header a new one; its sound records are kept, and so is a copy of it
    #[arg(long, requires = "checkpoint", overrides_with = "mend")]
    mend: bool,
}

impl Saving {
    /// Counts `job` into the file at `path`. If that finishes the whole count, `print` is given the total.
    pub(crate) fn count(
        &self,
        path: &Path,
        job: Job,
        control: &Control<'static>,
        print: impl FnOnce(Total) -> Result<()>,
    ) -> Result<Outcome> {
        let cut_short = || Ok(if signals::received().is_some() { Outcome::Stopped } else { Outcome::No });
        let options = Options::new().with_shard(self.shard.unwrap_or(Shard::WHOLE));
        let options = options.with_wait(self.wait.unwrap_or_default()).with_mend(self.mend);
        let Some(mut checkpoint) = unless_stopped(Checkpoint::open(path, job, options, control))? else {
            return cut_short();
        };

        let (file, header, units, done) = (path.display(), checkpoint.header(), checkpoint.units(), checkpoint.done());
        if done < units {
            if done > 0 {
                output::note(format_args!("resuming {header} from {file}: {done} of {units} units are saved"));
            }
            let count = Count::new(job).with_strategy(Checkpoint::strategy(job));
            forecast::warn_if_long(&count, job, control, Some((units - done) as f64 / header.units as f64));
        }
        if unless_stopped(progress::show(&header.to_string(), control, |control| checkpoint.count(control)))?.is_none()
        {
            let done = checkpoint.done();
            output::note(format_args!("stopped: {done} of {units} units are saved in {file}; run it again to resume"));
            return cut_short();
        }

        // Until now a signal had to wait for the save.
        overrun::watch(control);
        if self.shard.is_some() {
            let merge = if job.distinct { "queens merge --distinct" } else { "queens merge" };
            output::note(format_args!("{header} is finished; `{merge}` adds up the shards' files"));
            return Ok(Outcome::Done);
        }
        if job.distinct {
            forecast::state_symmetric_cost(job, false, control);
        }
        let solutions = progress::show("adding up", control, |control| checkpoint.solutions(control));
        let Some(solutions) = unless_stopped(solutions)?.flatten() else {
            output::note("stopped before the symmetric solutions were counted");
            return cut_short();
        };
        let mut total = Total::default();
        (total.solutions, total.kernel) = (solutions, Some(checkpoint.kernel()));
        print(total).map(|()| Outcome::Done)
    }
}
