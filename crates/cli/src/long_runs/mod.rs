//! What `count --checkpoint`, `merge` and `verify` share.

pub(crate) mod rotations;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use queens::Strategy;
use queens_checkpoint::Run;

use crate::output;

/// The strategy whose units checkpoints hold. Stored files tie it down, whichever is the fastest.
pub(crate) const STRATEGY: &dyn Strategy = &queens_split::Split;

/// Reads a run, and warns of whatever in its files is of no use.
pub(crate) fn read(files: &[PathBuf]) -> Result<Run> {
    let run = Run::read(&files.iter().map(|path| checkpoints_at(path)).collect::<Result<Vec<_>>>()?.concat())?;
    run.empty_files().iter().for_each(|path| output::warn(format_args!("{} is empty", path.display())));
    run.parts().iter().for_each(|part| warn_of_damage(&part.path, part.damaged_lines));
    Ok(run)
}

/// A file stands for itself, and a folder for what `*.ckpt` matches in it.
fn checkpoints_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.with_context(|| format!("cannot read {}", path.display()))?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".ckpt") && !name.starts_with('.')
    });
    files.sort();
    ensure!(!files.is_empty(), "the folder {} has no .ckpt file; name the checkpoints themselves", path.display());
    Ok(files)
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
