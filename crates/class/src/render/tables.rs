//! The tables that the terminal and the page share.

use queens_core::counted;
use queens_report::showing::{Table, plain_table, time, times};

use crate::Grades;
use crate::grades::Student;
use crate::standing::{Growth, Leaderboard};

const NONE: &str = "–";
/// A reason is wrapped to this many columns on a terminal.
const REASON_WIDTH: usize = 64;

pub(super) const GROWTH_KEY: &str = "Times are of whole processes, each run alone; ours have no start-up. Growth is how \
    many times as long each size takes as the one before, without start-up. A program that is mostly start-up has none.";

impl Grades {
    /// A line for each student, and then the leaderboard, for a terminal.
    pub fn table(&self) -> String {
        let mut table = Table::new("Marks", &["Student", "Right", "Verdict", "Reason"], 4);
        for student in &self.students {
            let reason = student.first_failure().map(|mark| textwrap::fill(&mark.reason, REASON_WIDTH));
            table.rows.push(vec![student.name.clone(), score(student), verdict(student), reason.unwrap_or_default()]);
        }
        let mut parts = vec![plain_table(&table), summary(self)];
        if let Some(leaderboard) = leaderboard(self) {
            parts.push(format!("{}\n{}", leaderboard.title, plain_table(&leaderboard)));
            parts.push(textwrap::fill(GROWTH_KEY, 100));
        }
        parts.join("\n\n") + "\n"
    }
}

/// `8 of 10`.
pub(super) fn score(student: &Student) -> String {
    format!("{} of {}", student.right().count(), student.marks.len())
}

/// `right`, or the first failure: `wrong at n = 5`.
pub(super) fn verdict(student: &Student) -> String {
    match student.first_failure() {
        None => "right".into(),
        Some(mark) if student.program.is_none() => mark.verdict.to_string(),
        Some(mark) => format!("{} at n = {}", mark.verdict, mark.n),
    }
}

pub(super) fn summary(grades: &Grades) -> String {
    let right = grades.students.iter().filter(|student| student.first_failure().is_none()).count();
    format!("Right at every size: {right} of {}.", counted(grades.students.len(), "program"))
}

/// The right programs by their time, and below them our own strategies.
pub(super) fn leaderboard(grades: &Grades) -> Option<Table> {
    let Leaderboard { n, places } = Leaderboard::of(&grades.students)?;
    let header = ["Place", "Program", "Language", "Time", "Growth", "Largest n"];
    let mut table = Table::new(format!("Leaderboard at n = {n}"), &header, 3);
    let smallest = *grades.options.sizes.start();
    let largest = |times: &[Option<f64>]| {
        times.iter().rposition(Option::is_some).map_or(NONE.into(), |place| (smallest + place).to_string())
    };
    for (place, (student, seconds)) in (1..).zip(places) {
        let language = student.program.clone().and_then(|(_, language)| language).unwrap_or(NONE.into());
        let (growth, largest) = (growth(Growth::of(student)), largest(&student.times()));
        table.rows.push(vec![format!("{place}"), student.name.clone(), language, time(seconds), growth, largest]);
    }
    for rung in &grades.rungs {
        let (seconds, growth) = (rung.times[n - smallest].map_or(NONE.into(), time), growth(rung.growth));
        table.rows.push(vec!["ours".into(), rung.name.into(), "Rust".into(), seconds, growth, largest(&rung.times)]);
    }
    Some(table)
}

/// `5.2× at 8–10`.
pub(super) fn growth(growth: Option<Growth>) -> String {
    growth.map_or(NONE.into(), |Growth { factor, from, to }| format!("{} at {from}–{to}", times(factor)))
}
