//! `index.html`: the whole class as one page that needs no other file and runs no script.

use askama::Template;
use queens_report::showing::{STYLE, Table, time, time_plot};

use super::{MARK, advice, tables, task};
use crate::Grades;
use crate::grades::{Mark, Student, Verdict};

#[derive(Template)]
#[template(path = "class.html")]
struct Page<'a> {
    grades: &'a Grades,
    sizes: &'a [usize],
    leaderboard: Option<Table>,
    sections: Vec<Section<'a>>,
}

/// What the page says of one student.
struct Section<'a> {
    student: &'a Student,
    advice: String,
    plot: Option<String>,
}

pub(crate) fn page(grades: &Grades) -> String {
    let sizes = Vec::from_iter(grades.options.sizes.clone());
    let section =
        |student| Section { student, advice: advice::next_step(grades, student), plot: plot(grades, student, &sizes) };
    let sections = grades.students.iter().map(section).collect();
    format!("{}\n", Page { grades, sizes: &sizes, leaderboard: tables::leaderboard(grades), sections })
}

/// Its times beside ours, if it has any.
fn plot(grades: &Grades, student: &Student, sizes: &[usize]) -> Option<String> {
    student.right().next()?;
    let ours = grades.rungs.iter().map(|rung| (rung.name, rung.times.clone()));
    time_plot("Time by board size", sizes, &Vec::from_iter([("the program", student.times())].into_iter().chain(ours)))
}

/// A right answer's time, or else the verdict.
fn cell(mark: &Mark) -> String {
    mark.seconds.filter(|_| mark.verdict == Verdict::Right).map_or_else(|| mark.verdict.to_string(), time)
}
