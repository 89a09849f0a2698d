//! Follows a search's events, and keeps the board and the counters as they stand after each step.

use queens_core::{Event, Flow, Line, Observer, State};
use serde::Serialize;

/// What a step does. Taking a piece off is no step of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Act {
    #[default]
    Start,
    Place {
        row: usize,
        column: usize,
    },
    Skip {
        row: usize,
        column: usize,
    },
    Choose(Choice),
    Move {
        row: usize,
        from: usize,
        column: usize,
    },
    Restart,
    Solution,
    Reject,
}

/// A row or column that the search has turned to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Choice {
    line: &'static str,
    index: usize,
    /// How many free squares it had when it was chosen, and how many of those have been tried since.
    free: usize,
    tried: usize,
}

/// A row, a column, and the number of the step that put a piece there.
pub(crate) type Placement = (usize, usize, u64);

/// One numbered step, and how things stand after it. Step 0 is the board before the search.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Step {
    pub(crate) number: u64,
    pub(crate) act: Act,
    /// In the order that they were placed.
    pub(crate) pieces: Vec<Placement>,
    /// The pieces that came off since the step before.
    pub(crate) removed: Vec<Placement>,
    /// The line that each of the pieces was placed in, and then any that waits for one. A row-by-row search has none.
    choices: Vec<Choice>,
    restarts: u64,
    pub(crate) nodes: u64,
    pub(crate) checks: u64,
    pub(crate) solutions: u64,
}

/// An observer that takes up a search just after some step, and shows `visit` each step from there on.
///
/// A recursive search cannot be paused, but it can be led back: until the step's pieces stand again, only their own
/// squares are allowed. Every loop of the search is then where it was, at a cost of n² questions.
pub(crate) struct Follower<F> {
    pub(crate) step: Step,
    /// How many of the step's pieces have yet to be put back.
    awaited: usize,
    visit: F,
}

impl<F: FnMut(&Step, &dyn Fn() -> State) -> Flow> Follower<F> {
    /// `step` is the start or a placement.
    pub(crate) fn after(step: &Step, visit: F) -> Self {
        Self { step: Step { removed: Vec::new(), ..step.clone() }, awaited: step.pieces.len(), visit }
    }
}

impl<F: FnMut(&Step, &dyn Fn() -> State) -> Flow> Observer for Follower<F> {
    fn see(&mut self, event: Event<'_>, state: &dyn Fn() -> State) -> Flow {
        if self.awaited > 0 {
            self.awaited -= usize::from(matches!(event, Event::Place(..)));
            return Flow::Continue(());
        }
        let step = &mut self.step;
        let number = step.number + 1;
        step.act = match event {
            Event::Place(row, column) => {
                if let Some(choice) = step.choices.last_mut() {
                    choice.tried += 1;
                }
                step.pieces.push((row, column, number));
                step.nodes += 1;
                Act::Place { row, column }
            }
            Event::Move(row, from, column) => {
                step.pieces.retain(|piece| piece.0 != row);
                step.pieces.push((row, column, number));
                step.nodes += 1;
                Act::Move { row, from, column }
            }
            Event::Restart => {
                step.pieces.clear();
                step.restarts += 1;
                Act::Restart
            }
            Event::Solution(_) => {
                step.solutions += 1;
                Act::Solution
            }
            Event::Skip(row, column) => Act::Skip { row, column },
            Event::Choose(line, free) => {
                let (line, index) = match line {
                    Line::Row(index) => ("row", index),
                    Line::Column(index) => ("column", index),
                };
                let choice = Choice { line, index, free, tried: 0 };
                step.choices.push(choice);
                Act::Choose(choice)
            }
            Event::Reject(_) => Act::Reject,
            Event::Remove(..) => {
                step.choices.truncate(step.pieces.len());
                step.removed.extend(step.pieces.pop());
                return Flow::Continue(());
            }
            _ => return Flow::Continue(()),
        };
        step.number = number;
        (self.visit)(step, state)?;
        step.removed.clear();
        Flow::Continue(())
    }

    fn allows(&mut self, row: usize, column: usize) -> bool {
        let pieces = &self.step.pieces;
        pieces.get(pieces.len() - self.awaited).is_none_or(|next| (next.0, next.1) == (row, column))
    }

    fn checked(&mut self, _row: usize) {
        self.step.checks += u64::from(self.awaited == 0);
    }
}
