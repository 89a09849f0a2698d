//! `queens count --checkpoint`: a count, or a shard of one, that saves as it goes.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use queens::{Job, Piece};
use queens_checkpoint::{Checkpoint, Header, Shard};

use super::{Answer, Arguments};
use crate::long_runs::{self, STRATEGY, rotations};
use crate::{Outcome, arguments, forecast, output, progress, signals};

impl Arguments {
    pub(super) fn run_saved(&self, path: &Path) -> Result<Outcome> {
        let (strategy, n) = (STRATEGY, self.sizes[0]);
        let name = strategy.about().name;
        ensure!(self.sizes.len() == 1, "--checkpoint takes one size; give each size a run and a file of its own");
        ensure!(self.piece == Piece::Queen, "--checkpoint is for queens only; the count for rooks, n!, needs none");
        ensure!(
            self.strategy.is_none_or(|chosen| chosen.about().name == name),
            "--checkpoint works with `{name}` only; leave out --strategy"
        );
        let (began, stop) = (Instant::now(), signals::stop_flag()?);
        report_size_limits()?;

        // The file always holds every solution, so it serves with and without --distinct.
        let job = Job::new(n).with_kernel(self.kernel);
        let plan = strategy.plan(job)?;
        let header = Header::new(n, self.shard.unwrap_or(Shard::WHOLE), &*plan);
        let mut checkpoint = Checkpoint::open(path, header)?;
        let (file, units, done) = (path.display(), header.shard_units(), checkpoint.done());
        if let Some(error) = checkpoint.lock_failure() {
            output::warn(format_args!("{file} cannot be locked ({error}); see that no other run is using it"));
        }
        long_runs::warn_of_damage(path, checkpoint.damaged_lines());

        let pool = arguments::pool(self.threads, self.pin);
        if done < units {
            if done > 0 {
                output::note(format_args!("resuming {header} from {file}: {done} of {units} units are saved"));
            }
            let share_left = (units - done) as f64 / header.units as f64;
            forecast::warn_if_long(strategy, job, &pool, stop, Some(share_left));
            progress::show(header.to_string(), |meter| {
                meter.set_done(done, units);
                checkpoint.count(&*plan, self.kernel, &pool, stop, &mut |done| meter.set_done(done, units))
            })?;
        }
        let done = checkpoint.done();
        if done < units {
            output::note(format_args!("stopped: {done} of {units} units are saved in {file}; run it again to resume"));
            return Ok(Outcome::Stopped);
        }
        let Some(mut solutions) = checkpoint.solutions(&*plan)?.filter(|_| self.shard.is_none()) else {
            let merge = if self.distinct { "queens merge --distinct" } else { "queens merge" };
            output::note(format_args!("{header} is finished; `{merge}` adds up the shards' files"));
            return Ok(Outcome::Done);
        };
        if self.distinct {
            let Some(distinct) = rotations::up_to_symmetry(n, solutions, &pool, stop)? else {
                return Ok(Outcome::Stopped);
            };
            solutions = distinct;
        }
        self.print(&Answer {
            n,
            strategy: name,
            piece: self.piece.name(),
            distinct: self.distinct,
            solutions: solutions.to_string(),
            seconds: began.elapsed().as_secs_f64(),
            threads: pool.threads(),
            kernel: Some(self.kernel.name()),
            nodes: None,
            checks: None,
        })?;
        Ok(Outcome::Done)
    }
}

/// Makes a write past `ulimit -f` fail as one to a full disk does, where it would otherwise end the process.
fn report_size_limits() -> Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    Ok(())
}
