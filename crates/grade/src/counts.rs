//! Sets the counts that an answer states against the true ones.

use std::collections::HashMap;
use std::fmt;

use queens_board::read::{Counted, Stated};
use queens_core::{Flow, counted};

use crate::problem::Problem;

/// A count that an answer states, and the truth. It displays as a clause that sets one against the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The line that states it, counted from 1.
    pub line: usize,
    /// The size.
    pub n: usize,
    /// The count. "No solution" is 0.
    pub stated: u128,
    /// What it was taken to count: [`Counted::Distinct`] is the solutions up to symmetry.
    pub of: Counted,
    /// How many there are.
    pub total: Total,
    /// Whether it counts the solutions of a puzzle.
    pub of_a_puzzle: bool,
}

/// How many solutions there are, as far as it takes to judge a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Total {
    /// This many.
    Exactly(u128),
    /// More than were stated.
    More,
    /// The count is that of the boards shown, and the task does not ask for the number of all solutions.
    Shown,
}

impl Count {
    /// Whether the count is a true one.
    pub fn is_right(&self) -> bool {
        [Total::Exactly(self.stated), Total::Shown].contains(&self.total)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = if self.of_a_puzzle { "the puzzle".into() } else { format!("n = {}", self.n) };
        match self.total {
            Total::Shown => write!(f, "the answer shows {}", counted(self.stated, "solution")),
            Total::More if self.stated == 0 => write!(f, "{subject} has a solution"),
            Total::More => return write!(f, "{subject} has more solutions than {}", self.stated),
            Total::Exactly(0) => write!(f, "{subject} has no solution"),
            Total::Exactly(total) => write!(f, "{subject} has {}", counted(total, "solution")),
        }?;
        f.write_str(if self.of == Counted::Distinct { " up to symmetry" } else { "" })?;
        match self.stated {
            _ if self.is_right() => Ok(()),
            0 => write!(f, ", and the answer says that it has none"),
            stated => write!(f, ", not {stated}"),
        }
    }
}

/// The true counts. A search may take a second, and a table may repeat a size, so each is made once.
#[derive(Default)]
pub(crate) struct Truths {
    is_solvable: HashMap<usize, Option<bool>>,
    /// The count, if the search came to its end, and the solutions that it met.
    searched: HashMap<usize, (Option<u128>, u128)>,
}

impl Truths {
    /// `None` if the truth is neither known nor quick to find.
    pub(crate) fn total(&mut self, stated: &Stated, problem: &Problem<'_>) -> Option<Total> {
        if stated.of == Counted::Distinct {
            return problem.known_distinct().map(Total::Exactly);
        }
        if let Some(count) = problem.known_count() {
            return Some(Total::Exactly(count));
        }
        if stated.count == 0 {
            let is_solvable = *self.is_solvable.entry(problem.n).or_insert_with(|| problem.is_solvable());
            return Some(if is_solvable? { Total::More } else { Total::Exactly(0) });
        }
        let &mut (count, met) = self.searched.entry(problem.n).or_insert_with(|| {
            let mut met = 0;
            let count = problem.search(0, |_| {
                met += 1;
                Flow::Continue(())
            });
            (count, met)
        });
        count.map(Total::Exactly).or((met > stated.count).then_some(Total::More))
    }
}
