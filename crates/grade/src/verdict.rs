//! What the judge says of one answer.

use std::{fmt, io};

use queens_board::{Board, Grade, Question};
use queens_core::Piece;

use crate::{Demand, Hint, Task};

/// The verdict in one word. They are ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The answer is what was asked for.
    Right,
    /// What the answer says is plain, and it is not what was asked for.
    Wrong,
    /// What the answer says is not plain, or cannot be judged.
    Unreadable,
}

impl Outcome {
    /// `right`, `wrong` or `unreadable`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Unreadable => "unreadable",
        }
    }
}

/// A setting of the task that could make an answer readable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Say where the count is.
    CountPattern,
}

/// A board that shows why an answer is wrong. It displays as its caption and a drawing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exhibit {
    /// What it shows.
    pub caption: String,
    /// The board.
    pub board: Board,
}

impl fmt::Display for Exhibit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.caption, self.board)
    }
}

/// The verdict on one answer. It displays as the full report.
#[derive(Debug)]
pub struct Verdict(Result<Grade, String>, Outcome);

/// Reads an answer and judges it.
pub fn judge(task: &Task, mut answer: impl io::Read) -> Verdict {
    let mut bytes = Vec::new();
    if let Err(error) = answer.read_to_end(&mut bytes) {
        return Verdict(Err(error.to_string()), Outcome::Unreadable);
    }
    if let Some(CountPattern(regex)) = &task.count_pattern {
        let text = String::from_utf8_lossy(&bytes).into_owned();
        bytes = regex.captures(&text).and_then(|found| found.get(1)).map_or("?", |count| count.as_str()).into();
    }
    if task.ended_well && bytes.trim_ascii().is_empty() {
        bytes = "[]".into();
    }
    let mut question = Question { size: task.size, all: task.demand == Demand::All, ..Question::default() };
    let mut grade = queens_board::grade(&bytes[..], &question);
    if task.demand == Demand::CountOrAll && grade.as_ref().is_ok_and(|grade| !grade.boards.is_empty()) {
        question.all = true;
        grade = queens_board::grade(&bytes[..], &question);
    }
    let outcome = match &grade {
        Ok(grade) if grade.is_right() => Outcome::Right,
        Ok(_) => Outcome::Wrong,
        Err(_) => Outcome::Unreadable,
    };
    Verdict(grade.map_err(|error| error.to_string()), outcome)
}

use crate::CountPattern;

impl Verdict {
    /// Right, wrong or unreadable.
    pub fn outcome(&self) -> Outcome {
        self.1
    }

    /// Whether the answer is what was asked for.
    pub fn is_right(&self) -> bool {
        self.1 == Outcome::Right
    }

    /// Why, as a clause on one line. It names no setting and no hint.
    pub fn reason(&self) -> String {
        let reason = self.0.as_ref().map_or_else(String::clone, Grade::reason);
        reason.split("; likely").next().unwrap_or_default().into()
    }

    /// The reason, the hints, and each remedy for which `name` gives the name of a control, on one line.
    pub fn explain(&self, name: impl Fn(Remedy) -> Option<&'static str>) -> String {
        let hints = self.hints().iter().map(|hint| format!("; likely mistake: {hint}"));
        let remedy = name(Remedy::CountPattern).filter(|_| self.1 == Outcome::Unreadable);
        let remedy = remedy.map(|name| format!("; say where the count is with {name}"));
        [self.reason()].into_iter().chain(hints).chain(remedy).collect()
    }

    /// The mistakes that the answer shows.
    pub fn hints(&self) -> &[Hint] {
        self.0.as_ref().map_or(&[], |grade| grade.mistake.as_slice())
    }

    /// The first few wrong boards.
    pub fn wrong_boards(&self) -> Vec<Exhibit> {
        let wrong = self.0.iter().flat_map(|grade| &grade.boards).filter_map(|one| Some((one, one.fault?)));
        let exhibit = |(one, fault): (&queens_board::Judged, _)| Exhibit {
            caption: format!("The board on line {} {fault}", one.line),
            board: one.board.clone(),
        };
        wrong.take(12).map(exhibit).collect()
    }

    /// The first few solutions that are missing.
    pub fn missing_boards(&self) -> Vec<Exhibit> {
        let missing = self.0.iter().flat_map(|grade| &grade.census).flat_map(|census| &census.missing);
        let boards = missing.filter_map(|columns| Board::from_columns(columns, Piece::Queen).ok());
        boards.map(|board| Exhibit { caption: "Missing".into(), board }).collect()
    }

    /// The count that the answer states, if it states one.
    pub fn stated_count(&self) -> Option<u128> {
        Some(self.0.as_ref().ok()?.counts.first()?.stated)
    }

    /// How many boards were read.
    pub fn boards_read(&self) -> usize {
        self.0.as_ref().map_or(0, |grade| grade.boards.len())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Ok(grade) => grade.fmt(f),
            Err(cause) => writeln!(f, "Unreadable: {cause}."),
        }
    }
}
