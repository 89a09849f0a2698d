//! Sets two stored runs side by side, and says whether the newer is worse.

mod deciding;
mod moved;
mod noise;

use std::fmt;

use moved::Moved;
use noise::Noise;

use queens_core::counted;

use crate::first::Search;
use crate::render::{Table, plain_table, reason};
use crate::results::{Count, Row, Status};
use crate::timing::Timing;
use crate::units::{grouped, percent, time};
use crate::{Error, Results};

/// A size that once took less than the budget divided by this is not lost by chance.
const CLEARLY_WITHIN: f64 = 2.0;

/// The differences between two runs. It displays as a table of them and a verdict.
#[derive(Debug)]
pub struct Comparison {
    changes: Vec<Change>,
    warnings: Vec<String>,
    rows: usize,
    /// The commands that would decide the undecided changes, each once.
    deciding: Vec<String>,
    threshold: f64,
}

#[derive(Debug)]
struct Change {
    row: String,
    what: String,
    old: String,
    new: String,
    weight: Weight,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Weight {
    Harmless,
    /// It is slower by more than the threshold, but noise could explain that.
    Undecided,
    Regression,
}

/// Compares the rows that two runs share. `threshold` is the least change in time that matters: 0.1 is 10%.
pub fn compare(old: &Results, new: &Results, threshold: f64) -> Result<Comparison, Error> {
    if old.run.question != new.run.question {
        return Err(Error::OtherQuestion(old.run.question, new.run.question));
    }
    let judge = Judge { old, new, noise: (Noise::of(old), Noise::of(new)), threshold };
    let mut comparison =
        Comparison { changes: Vec::new(), warnings: warnings(old, new), rows: 0, deciding: Vec::new(), threshold };
    let mut unmatched = 0;
    for before in &old.rows {
        if let Some(after) = judge.counterpart(before) {
            judge.pair(old.label(before), (before, after), 0.0, &mut comparison);
        } else if let Some(Moved { expected, after, noise }) = judge.moved(before) {
            let label = format!("{}, scaled from n = {}", new.label(after), before.n);
            judge.pair(label, (&expected, after), noise, &mut comparison);
        } else if before.status == Status::Ok {
            unmatched += 1;
        }
    }
    for row in new.rows.iter().filter(|row| row.status.is_fault()) {
        let before = old.rows.iter().find(|before| judge.counterpart(before) == Some(row));
        let what = if row.is_wrong() { "wrong count" } else { reason(row.status) };
        let shown = (before.map(answer).unwrap_or_default(), answer(row));
        comparison.add(new.label(row), what, shown, Weight::Regression);
    }
    new.first.searches.iter().for_each(|after| judge.first_solution(after, &mut comparison));
    if comparison.rows == 0 {
        return Err(Error::NothingInCommon);
    }
    if judge.drift() > threshold {
        comparison.warnings.push(format!("the machine itself was {} slower in the new run", percent(judge.drift())));
    }
    if unmatched > 0 {
        comparison.warnings.push(format!("the new run lacks {} of the old one", counted(unmatched, "row")));
    }
    Ok(comparison)
}

struct Judge<'a> {
    old: &'a Results,
    new: &'a Results,
    noise: (Noise<'a>, Noise<'a>),
    threshold: f64,
}

impl Judge<'_> {
    fn drift(&self) -> f64 {
        self.noise.1.drift(&self.noise.0)
    }

    /// The new run's row for an old one: the same case or, where the climb ended below it, the row that says so.
    fn counterpart(&self, before: &Row) -> Option<&Row> {
        let series = || self.new.rows.iter().filter(|after| self.is_same_series(before, after));
        let is_climbed = !self.old.is_variant(before) && before.n <= self.new.run.max_n;
        let ended_below = |after: &&Row| is_climbed && after.n < before.n && after.status.is_over_budget();
        series().find(|after| after.n == before.n).or_else(|| series().find(ended_below))
    }

    /// Each run's own kernel counts as the same, so that falling back to a slower one shows as a slowdown.
    fn is_same_series(&self, before: &Row, after: &Row) -> bool {
        (&before.strategy, before.threads, self.old.other_kernel(before))
            == (&after.strategy, after.threads, self.new.other_kernel(after))
    }

    /// `scaling` is noise that neither row shows.
    fn pair(&self, label: String, (before, after): (&Row, &Row), scaling: f64, comparison: &mut Comparison) {
        if before.status.is_over_budget() && after.status.is_over_budget() {
            return;
        }
        comparison.rows += 1;
        if after.status.is_fault() {
            return;
        }
        if before.status.is_fault() {
            return comparison.add(label, "count", (answer(before), answer(after)), Weight::Harmless);
        }
        // A row on more threads or another kernel only repeats the numbers of the climb's.
        let work = [("nodes", before.nodes, after.nodes), ("checks", before.checks, after.checks)];
        for (what, old, new) in work.into_iter().filter(|_| !self.new.is_variant(after)) {
            if let (Some(Count(old)), Some(Count(new))) = (old, new)
                && old != new
            {
                let weight = if what == "nodes" && new > old { Weight::Regression } else { Weight::Harmless };
                let what = format!("{} {what}", if new > old { "more" } else { "fewer" });
                comparison.add(label.clone(), &what, (grouped(old), grouped(new)), weight);
            }
        }
        let Some((what, shown, weight)) = self.time(before, after, scaling) else { return };
        comparison.add(label, &what, shown, weight);
        if weight == Weight::Undecided {
            let line = deciding::line(self.old, self.new, after, self.threshold);
            if !comparison.deciding.contains(&line) {
                comparison.deciding.push(line);
            }
        }
    }

    /// The change in a row's time, if it is worth a line: in words, as the two values, and its weight.
    fn time(&self, before: &Row, after: &Row, scaling: f64) -> Option<(String, (String, String), Weight)> {
        let Some(old) = before.timing() else {
            return Some(("size gained".into(), (answer(before), time(after.median()?)), Weight::Harmless));
        };
        // A row that did not fit took at least its limit.
        let new = after.timing().or_else(|| Timing::of(&[self.new.limit(after).max(1e-12)]))?;
        let noise = self.noise.0.of_row(before, &old) + self.noise.1.of_row(after, &new) + scaling;
        let (ratio, is_timed) = (new.fastest() / old.fastest(), after.status == Status::Ok);
        // The forecast that leaves a size out is rough.
        let least = if is_timed { 1.0 } else { CLEARLY_WITHIN };
        let weight = match ratio > 1.0 + self.threshold {
            false => Weight::Harmless,
            true if ratio > least.max((1.0 + noise) * (1.0 + self.drift())) => Weight::Regression,
            true => Weight::Undecided,
        };
        let what = match (is_timed, weight) {
            (false, Weight::Regression) => "size lost".into(),
            (false, _) => "size not reached; it was near or past the budget".into(),
            (true, Weight::Harmless) if 1.0 / ratio <= 1.0 + self.threshold.max(noise) => return None,
            (true, Weight::Harmless) => format!("{} faster", percent(1.0 / ratio - 1.0)),
            (true, _) => format!("{} slower", percent(ratio - 1.0)),
        };
        let over = if is_timed { "" } else { "over " };
        Some((what, (time(old.fastest()), format!("{over}{}", time(new.fastest()))), weight))
    }

    /// The times of first solutions are too rough to compare, but their boards and nodes are exact. Where a seed
    /// matters, a new way of drawing numbers changes them by luck, so the luckiest new seed must lose to every old one.
    fn first_solution(&self, after: &Search, comparison: &mut Comparison) {
        let label = format!("{} at n = {}, first solution", after.strategy, after.n);
        if after.status == Status::Wrong {
            return comparison.add(label, "wrong first solution", (String::new(), "wrong".into()), Weight::Regression);
        }
        let before = self.old.first.searches.iter().find(|old| (&old.strategy, old.n) == (&after.strategy, after.n));
        let Some((old, new)) = before.and_then(Search::work).zip(after.work()) else { return };
        comparison.rows += 1;
        let shown = (grouped(old.median() as u128), grouped(new.median() as u128));
        if new.quantile(0.0) > old.quantile(1.0) {
            comparison.add(label, "more nodes", shown, Weight::Regression);
        } else if new.quantile(1.0) < old.quantile(0.0) {
            comparison.add(label, "fewer nodes", shown, Weight::Harmless);
        }
    }
}

fn answer(row: &Row) -> String {
    match row.solutions {
        Some(Count(solutions)) => grouped(solutions),
        None if row.status.is_over_budget() => "over budget".into(),
        None if row.is_wrong() => "wrong".into(),
        None => "no answer".into(),
    }
}

fn warnings(old: &Results, new: &Results) -> Vec<String> {
    let facts = |Results { machine, run, .. }: &Results| {
        [
            ("machines differ in processor", machine.processor.clone()),
            ("machines differ in cores", machine.cores.to_string()),
            ("machines differ in system", machine.system.clone()),
            ("kernels differ", run.kernel.clone()),
            ("compilers differ", machine.compiler.clone()),
            ("builds differ", machine.build().into()),
        ]
    };
    let differing = facts(old).into_iter().zip(facts(new)).filter(|(old, new)| old != new);
    let differing =
        differing.map(|((what, old), (_, new))| format!("the {what} ({old:?}, then {new:?}), so times may too"));
    let interrupted = [("old", old), ("new", new)].into_iter().filter(|(_, results)| results.run.interrupted);
    differing
        .chain(interrupted.map(|(which, _)| format!("the {which} run was interrupted, and has few samples")))
        .collect()
}

impl Comparison {
    /// Whether the new run has a wrong count, more nodes, or a slowdown that noise cannot explain.
    pub fn has_regression(&self) -> bool {
        self.count(Weight::Regression) > 0
    }

    fn count(&self, weight: Weight) -> usize {
        self.changes.iter().filter(|change| change.weight == weight).count()
    }

    /// Reasons to doubt that the two runs are comparable.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn add(&mut self, row: String, what: &str, (old, new): (String, String), weight: Weight) {
        self.changes.push(Change { row, what: what.into(), old, new, weight });
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.changes.is_empty() {
            let mut table = Table::new("Changes", &["Verdict", "Case", "Change", "Old", "New"], 3);
            table.rows.extend(self.changes.iter().map(|Change { row, what, old, new, weight }| {
                let verdict = match weight {
                    Weight::Harmless => "ok",
                    Weight::Undecided => "undecided",
                    Weight::Regression => "FAIL",
                };
                [verdict, row, what, old, new].map(String::from).into()
            }));
            writeln!(f, "{}\n\nTimes are each row's fastest sample.", plain_table(&table))?;
        }
        let (regressions, undecided) = (self.count(Weight::Regression), self.count(Weight::Undecided));
        let [failed, slower] = [counted(regressions, "regression"), counted(undecided, "undecided slowdown")];
        let verdict = match (regressions, undecided) {
            (0, 0) => "No regression".into(),
            (0, _) => slower,
            (_, 0) => failed,
            _ => format!("{failed} and {slower}"),
        };
        write!(f, "{verdict} in {}, at a threshold of {}.", counted(self.rows, "row"), percent(self.threshold))?;
        if undecided > 0 {
            write!(f, "\nNoise could explain what is undecided. To decide it, run the two builds in turns")?;
            let has_builds = self.deciding.iter().any(|line| line.contains("OLD/queens"));
            write!(f, "{}", if has_builds { ", with their folders for OLD and NEW:" } else { ":" })?;
            self.deciding.iter().try_for_each(|line| write!(f, "\n  {line}"))?;
        }
        Ok(())
    }
}
