//! The `compare --run` line that would decide a slowdown which two stored runs cannot.

use crate::Results;
use crate::results::{Kind, Row};

/// A count of this many seconds outweighs the start of its process, and still leaves time for many rounds.
const LONG_ENOUGH: f64 = 0.03;
/// About how many times as long each size takes as the one before.
const GROWTH: f64 = 6.0;

/// The line for a row of the new run.
pub(super) fn line(old: &Results, new: &Results, row: &Row, threshold: f64) -> String {
    let commands = [(old, "OLD"), (new, "NEW")].map(|(results, build)| {
        let command = command(results, build, row);
        shlex::try_quote(&command).map_or_else(|_| format!("{command:?}"), String::from)
    });
    let percent = (threshold * 1e6).round() / 1e4;
    format!(
        "queens compare --run {} --size {} --threshold {percent}{}",
        commands.join(" "),
        size(new, row),
        new.run.question.flags()
    )
}

fn command(results: &Results, build: &str, row: &Row) -> String {
    match results.solvers.iter().find(|solver| solver.name == row.strategy).map(|solver| &solver.kind) {
        Some(Kind::Peer { command, .. }) => command.clone(),
        _ => {
            // A stored file may come from anybody, and this line is meant to be pasted into a shell.
            let word = |name: &str| shlex::try_quote(name).unwrap_or_default().into_owned();
            let kernel = row.kernel.as_ref().map(|kernel| format!(" --kernel {}", word(kernel))).unwrap_or_default();
            format!(
                "{build}/queens count {{n}} --strategy {} --threads {}{kernel}{}",
                word(&row.strategy),
                row.threads,
                results.run.question.flags()
            )
        }
    }
}

/// The solver's first size that is long enough, even if the run ended below it.
fn size(results: &Results, row: &Row) -> usize {
    let climb = results.rows.iter().filter(|other| other.strategy == row.strategy && !results.is_variant(other));
    let timed = Vec::from_iter(climb.filter_map(|other| Some((other.n, other.median()?))));
    // A peer's time has its start-up in it.
    let start_up = timed.iter().map(|&(_, seconds)| seconds).reduce(f64::min).filter(|_| timed.len() > 1);
    let enough = LONG_ENOUGH.max(3.0 * start_up.unwrap_or(0.0)) * row.threads as f64;
    let found = timed.iter().find(|&&(_, seconds)| seconds >= enough).or(timed.last());
    let Some(&(mut n, mut seconds)) = found else { return row.n };
    let question = results.run.question;
    while (seconds < enough || !question.has_size(n)) && question.published(n + 1).is_some() {
        (n, seconds) = (n + 1, seconds * GROWTH);
    }
    n
}
