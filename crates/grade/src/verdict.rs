//! What the judge says of one answer.

use std::fmt::Display;

use queens_board::Doubt;
use queens_board::read::{Counted, Form, Remedy};
use queens_core::counted;

use crate::{Census, Count, Exhibit, Hint, Judged, Replay, Task};

/// How many wrong boards are given to draw.
const EXHIBITS: usize = 12;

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

/// Why an answer cannot be judged.
#[derive(Clone, Debug)]
pub(crate) struct Unreadable {
    pub cause: String,
    pub remedies: &'static [Remedy],
}

impl Unreadable {
    pub(crate) fn new(cause: impl Display, remedies: &'static [Remedy]) -> Self {
        Self { cause: cause.to_string(), remedies }
    }
}

/// The verdict on one answer. It displays as the full report, and serialises as `queens check --format verdict` does.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub(crate) unreadable: Option<Unreadable>,
    pub(crate) n: Option<usize>,
    pub(crate) form: Option<Form>,
    pub(crate) boards: Vec<Judged>,
    pub(crate) counts: Vec<Count>,
    pub(crate) census: Option<Census>,
    pub(crate) replay: Option<Replay>,
    pub(crate) hints: Vec<Hint>,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) captions: Vec<(usize, String)>,
    /// Whether boards were asked for, and only their number was given.
    pub(crate) lacks_boards: bool,
    /// Whether pieces written `R` were judged as queens.
    pub(crate) could_be_rooks: bool,
    pub(crate) has_puzzle: bool,
    pub(crate) is_partial: bool,
}

impl Verdict {
    pub(crate) fn blank(task: &Task) -> Self {
        let has_puzzle = task.puzzle.as_ref().is_some_and(|puzzle| !puzzle.is_empty());
        Self {
            unreadable: None,
            n: task.n(),
            form: None,
            boards: Vec::new(),
            counts: Vec::new(),
            census: None,
            replay: None,
            hints: Vec::new(),
            doubts: Vec::new(),
            captions: Vec::new(),
            lacks_boards: false,
            could_be_rooks: false,
            has_puzzle,
            is_partial: task.partial,
        }
    }

    /// The verdict on an answer that could not be had at all, such as a file that does not open.
    pub fn unreadable(cause: impl Display) -> Self {
        Self { unreadable: Some(Unreadable::new(cause, &[])), ..Self::blank(&Task::default()) }
    }

    /// Right, wrong or unreadable.
    pub fn outcome(&self) -> Outcome {
        match self.unreadable {
            Some(_) => Outcome::Unreadable,
            None if self.first_fault().is_some() => Outcome::Wrong,
            None => Outcome::Right,
        }
    }

    /// Whether the answer is what was asked for.
    pub fn is_right(&self) -> bool {
        self.outcome() == Outcome::Right
    }

    /// Why, as a clause on one line. It names no setting and no hint.
    pub fn reason(&self) -> String {
        let cause = self.unreadable.as_ref().map(|unreadable| unreadable.cause.clone());
        cause.or_else(|| self.first_fault()).unwrap_or_else(|| self.praise())
    }

    /// The reason, the hints, and each remedy for which `name` gives the name of a control, on one line.
    ///
    /// ```
    /// # use queens_grade::{Demand, Task, judge};
    /// let verdict = judge(&Task::new(Demand::Count, 8), "Lösungen: 92".as_bytes());
    /// assert!(verdict.explain(|remedy| Some(remedy.flag())).ends_with("say where the count is with --count-pattern"));
    /// assert_eq!(verdict.explain(|_| None), verdict.reason());
    /// ```
    pub fn explain(&self, name: impl Fn(Remedy) -> Option<&'static str>) -> String {
        let hints = String::from_iter(self.hints.iter().map(|hint| format!("; likely mistake: {hint}")));
        format!("{}{hints}{}", self.reason(), advice(self.remedies(), name))
    }

    /// The settings that could change the verdict, because they say what the answer means.
    pub fn remedies(&self) -> &'static [Remedy] {
        match &self.unreadable {
            Some(unreadable) => unreadable.remedies,
            None if self.could_be_rooks && self.boards.iter().any(|judged| !judged.peaceful) => &[Remedy::Rooks],
            None => &[],
        }
    }

    /// The mistakes that the answer shows.
    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }

    /// The first few wrong boards. For a log, the board at its wrong step, and any that was reported or lost there.
    pub fn wrong_boards(&self) -> Vec<Exhibit> {
        let wrong = self.wrong().take(EXHIBITS).filter_map(|(number, judged)| Exhibit::wrong(number, judged));
        wrong.chain(self.replay.iter().flat_map(Replay::exhibits).flatten()).collect()
    }

    /// The first few solutions that are missing.
    pub fn missing_boards(&self) -> Vec<Exhibit> {
        self.census.iter().flat_map(|census| &census.missing).map(Exhibit::missing).collect()
    }

    /// The count that the answer states for the size that was asked for, if it states one.
    pub fn stated_count(&self) -> Option<u128> {
        self.own_count().map(|count| count.stated)
    }

    /// How many boards were read.
    pub fn boards_read(&self) -> usize {
        self.boards.len()
    }

    /// The boards that were read, in the answer's order.
    pub fn boards(&self) -> &[Judged] {
        &self.boards
    }

    /// The counts that were read.
    pub fn counts(&self) -> &[Count] {
        &self.counts
    }

    /// What is missing, if the boards had to be every solution.
    pub fn census(&self) -> Option<&Census> {
        self.census.as_ref()
    }

    /// The steps of a log, and the first that is wrong.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// Where the task overrules the answer. They leave the outcome alone.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    /// Each caption and its line, if the task asked for them.
    pub fn captions(&self) -> &[(usize, String)] {
        &self.captions
    }

    /// Each wrong board, and its number from 1.
    pub(crate) fn wrong(&self) -> impl Iterator<Item = (usize, &Judged)> + Clone {
        (1..).zip(&self.boards).filter(|(_, judged)| judged.fault.is_some())
    }

    fn own_count(&self) -> Option<&Count> {
        self.counts.iter().find(|count| count.of == Counted::All && self.n.is_none_or(|n| n == count.n))
    }

    /// What makes a readable answer wrong, if anything does.
    fn first_fault(&self) -> Option<String> {
        if let Some(replay) = &self.replay {
            return replay.fault();
        }
        if let Some((number, Judged { line, fault: Some(fault), .. })) = self.wrong().next() {
            let first = format!("board {number} (line {line}) {fault}");
            return Some(match self.wrong().count() - 1 {
                0 => first,
                1 => format!("{first}, and 1 more of the {} is wrong", self.boards.len()),
                more => format!("{first}, and {more} more of the {} are wrong", self.boards.len()),
            });
        }
        if let Some(Census { n, present, expected, .. }) = self.census.as_ref().filter(|census| !census.is_complete()) {
            let expected = expected.map_or(String::new(), |expected| format!("{expected} "));
            return Some(format!("only {present} of the {expected}solutions for n = {n}, each once"));
        }
        let mut wrong = self.counts.iter().filter(|count| !count.is_right());
        match wrong.next() {
            Some(count) if self.counts.len() == 1 => Some(count.to_string()),
            Some(count) => {
                Some(format!("line {}: {count}; {} wrong of {}", count.line, 1 + wrong.count(), self.counts.len()))
            }
            None => self.own_count().filter(|_| self.lacks_boards).map(|count| format!("{count}, but none is listed")),
        }
    }

    fn praise(&self) -> String {
        if let Some(replay) = &self.replay {
            return replay.praise();
        }
        let solutions = counted(self.boards.len(), "solution");
        let puzzle = match (self.has_puzzle, self.boards.len()) {
            (false, _) => "",
            (true, 1) => " that keeps to the puzzle",
            (true, _) => " that keep to the puzzle",
        };
        match (self.n, self.own_count()) {
            (None, _) if self.boards.is_empty() && self.counts.len() > 1 => {
                format!("all {} counts are as they should be", self.counts.len())
            }
            (_, Some(count)) if self.boards.is_empty() => count.to_string(),
            (Some(n), _) if self.census.is_some() => format!("all {solutions} for n = {n}{puzzle}, each once"),
            (Some(n), _) if !self.is_partial => format!("{solutions} for n = {n}{puzzle}"),
            _ => format!("{}, no attacks", counted(self.boards.len(), "board")),
        }
    }
}

/// `; give the size with --size, or …`, for the remedies that have a name.
pub(crate) fn advice(remedies: &[Remedy], name: impl Fn(Remedy) -> Option<&'static str>) -> String {
    let named = remedies.iter().filter_map(|&remedy| Some(format!("{} with {}", remedy.purpose(), name(remedy)?)));
    named.enumerate().map(|(at, advice)| format!("{} {advice}", if at == 0 { ";" } else { ", or" })).collect()
}
