//! What `count --checkpoint`, `merge` and `verify` share.

pub(crate) mod rotations;

use std::path::{Path, PathBuf};

use anyhow::Result;
use queens::Strategy;
use queens_checkpoint::Run;

use crate::output;

/// The strategy whose units checkpoints hold. Stored files tie it down, whichever is the fastest.
pub(crate) const STRATEGY: &dyn Strategy = &queens_split::Split;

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
