//! What grading found.

use std::fmt;

use serde::Serialize;

use crate::Options;
use crate::rungs::Rung;

/// Every student's marks.
pub struct Grades {
    pub(crate) options: Options,
    pub(crate) students: Vec<Student>,
    pub(crate) rungs: Vec<Rung>,
    pub(crate) faults: Vec<String>,
}

pub(crate) struct Student {
    pub name: String,
    /// The file that was run, and its language if that is known.
    pub program: Option<(String, Option<String>)>,
    /// One for each size, smallest first.
    pub marks: Vec<Mark>,
}

/// One program at one size.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub n: usize,
    pub verdict: Verdict,
    /// The time of its whole process, with no other running. A run that did not end by itself has none.
    pub seconds: Option<f64>,
    /// On one line.
    pub reason: String,
    pub evidence: Evidence,
}

/// What a student needs to find the fault.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// The reason, without the likely mistakes and the advice for a teacher.
    pub fault: String,
    pub hints: Vec<String>,
    /// Wrong and missing boards, each drawn under its caption.
    pub boards: Vec<String>,
    /// The start of its output, or of what the compiler said.
    pub printed: String,
    /// The end of its stderr.
    pub stderr: String,
    pub lists_boards: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Right,
    Wrong,
    Unreadable,
    Crashed,
    Timeout,
    Unbuilt,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Grades {
    /// Whether every program that was graded is right at every size.
    pub fn are_all_right(&self) -> bool {
        self.students.iter().all(|student| student.first_failure().is_none())
    }

    /// What the teacher must put right, such as a missing compiler, with the students who have no marks because of it.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }
}

impl Student {
    pub(crate) fn first_failure(&self) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.verdict != Verdict::Right)
    }

    pub(crate) fn right(&self) -> impl DoubleEndedIterator<Item = &Mark> {
        self.marks.iter().filter(|mark| mark.verdict == Verdict::Right)
    }

    /// Its time at each size, where it is right.
    pub(crate) fn times(&self) -> Vec<Option<f64>> {
        self.marks.iter().map(|mark| mark.seconds.filter(|_| mark.verdict == Verdict::Right)).collect()
    }
}

impl Mark {
    /// A mark with no run of its own behind it.
    pub(crate) fn without_a_run(n: usize, verdict: Verdict, reason: String) -> Self {
        let evidence = Evidence { fault: reason.clone(), ..Evidence::default() };
        Self { n, verdict, seconds: None, reason, evidence }
    }
}
