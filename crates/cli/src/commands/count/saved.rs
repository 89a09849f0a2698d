//! `queens count --checkpoint`: a count, or a shard of one, that saves as it goes.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use queens::checkpoint::{Checkpoint, Options, Shard};
use queens::{Count, Piece, Total};

use super::Arguments;
use crate::arguments::Sizes;
use crate::signals::unless_stopped;
use crate::{Outcome, arguments, forecast, output, overrun, progress};

impl Arguments {
    pub(super) fn run_saved(&self, path: &Path) -> Result<Outcome> {
        let strategy = Checkpoint::STRATEGY;
        let name = strategy.about().name;
        let [Sizes::One(n)] = self.sizes[..] else {
            bail!("--checkpoint takes one size; give each size a run and a file of its own")
        };
        ensure!(self.piece == Piece::Queen, "--checkpoint is for queens only; the count for rooks, n!, needs none");
        ensure!(
            self.strategy.is_none_or(|chosen| chosen.about().name == name),
            "--checkpoint works with `{name}` only; leave out --strategy"
        );
        let (began, job, control) = (Instant::now(), self.job(n), arguments::control(self.threads, self.pin)?);
        let options = Options::new().with_shard(self.shard.unwrap_or(Shard::WHOLE));
        let options = options.with_wait(self.wait.unwrap_or_default()).with_mend(self.mend);
        let Some(mut checkpoint) = unless_stopped(Checkpoint::open(path, job, options, &control))? else {
            return Ok(Outcome::Stopped);
        };

        let (file, header, units, done) = (path.display(), checkpoint.header(), checkpoint.units(), checkpoint.done());
        if done < units {
            if done > 0 {
                output::note(format_args!("resuming {header} from {file}: {done} of {units} units are saved"));
            }
            let count = Count::new(job).with_strategy(strategy);
            forecast::warn_if_long(&count, job, &control, Some((units - done) as f64 / header.units as f64));
        }
        if unless_stopped(progress::show(&header.to_string(), &control, |control| checkpoint.count(control)))?.is_none()
        {
            let done = checkpoint.done();
            output::note(format_args!("stopped: {done} of {units} units are saved in {file}; run it again to resume"));
            return Ok(Outcome::Stopped);
        }

        // Until now a signal had to wait for the save.
        overrun::watch(&control);
        if self.shard.is_some() {
            let merge = if self.distinct { "queens merge --distinct" } else { "queens merge" };
            output::note(format_args!("{header} is finished; `{merge}` adds up the shards' files"));
            return Ok(Outcome::Done);
        }
        if self.distinct {
            forecast::state_symmetric_cost(n, false, &control);
        }
        let solutions = progress::show("adding up", &control, |control| checkpoint.solutions(control));
        let Some(solutions) = unless_stopped(solutions)?.flatten() else {
            output::note("stopped before the symmetric solutions were counted");
            return Ok(Outcome::Stopped);
        };
        let mut total = Total::default();
        (total.solutions, total.kernel) = (solutions, Some(self.kernel));
        self.print(&self.answer(n, Some(strategy), total, began.elapsed(), &control))?;
        Ok(Outcome::Done)
    }
}
