//! Any step of a search of any length, quickly and in bounded memory.
//!
//! No step is recorded. The search is *surveyed* a short leg at a time, which counts its steps and leaves *bookmarks*:
//! placements from which it can be taken up again. A step is found by running on from the bookmark before it.

use queens_core::{Ability, Event, Flow, Job, Observer, Puzzle, State, StateValue, Strategy};
use serde::Serialize;

use crate::Result;
use crate::position::Position;
use crate::step::{Act, Follower, Step};

/// The steps in a leg. The page has its turn between legs, and a seek runs up to one leg again.
const LEG: u64 = 4096;
/// At this many bookmarks every second one is dropped, which makes a seek twice as long.
const MOST_BOOKMARKS: usize = if cfg!(test) { 4 } else { 1 << 14 };

pub(crate) struct Search {
    strategy: &'static dyn Strategy,
    job: Job,
    puzzle: Puzzle,
    seed: u64,
    /// The first is the start.
    bookmarks: Vec<Step>,
    /// The fewest steps between two bookmarks.
    spacing: u64,
    /// The last step that has been surveyed.
    frontier: Step,
    ended: bool,
}

/// What a search keeps within.
#[derive(Serialize)]
pub(crate) struct Bounds {
    /// For each row, the columns that the puzzle leaves open.
    open: Vec<Vec<usize>>,
    /// The rows and columns apart at which pieces attack by a leap or a wrapped diagonal, and along no straight line.
    further: Vec<(usize, usize)>,
    /// How many layouts `repair` would try, and how many turns it would give each.
    layouts: usize,
    turns: usize,
}

/// How much of a search is known.
#[derive(Serialize)]
pub(crate) struct Extent {
    steps: u64,
    nodes: u64,
    solutions: u64,
    ended: bool,
}

/// A step, with all that the page needs to explain it.
#[derive(Serialize)]
pub(crate) struct Scene {
    step: Step,
    variables: Vec<Variable>,
    /// Whether another step follows with no piece taken off first.
    onward: bool,
}

#[derive(Serialize)]
struct Variable {
    name: &'static str,
    #[serde(flatten)]
    value: Value,
}

#[derive(Serialize)]
#[serde(tag = "shape", content = "value", rename_all = "lowercase")]
enum Value {
    List(Vec<i32>),
    Set(Vec<i32>),
    Mask(u32),
    Masks(Vec<u32>),
    Grid(Vec<Vec<i32>>),
}

impl Search {
    pub(crate) fn new(strategy: &'static dyn Strategy, position: &Position, seed: u64) -> Result<Self> {
        let (job, puzzle) = (position.job()?, position.puzzle()?);
        let _broken_at_once = strategy.walk_puzzle(job, &puzzle, seed, &mut |_: Event<'_>| Flow::Break(()))?;
        let start = Step::default();
        Ok(Self {
            strategy,
            job,
            puzzle,
            seed,
            bookmarks: vec![start.clone()],
            spacing: LEG,
            frontier: start,
            ended: false,
        })
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let open = self.puzzle.open(self.job.piece);
        let (layouts, turns) = queens_repair::patience(&open);
        let Job { n, piece, .. } = self.job;
        let attacked = if n == 0 { Default::default() } else { self.job.attacks_from((0, 0), &[]) };
        let apart = (0..n).flat_map(|rows| (0..n).map(move |columns| (rows, columns)));
        let further =
            apart.filter(|&(rows, columns)| attacked[rows] >> columns & 1 == 1 && !piece.attacks(rows, columns));
        let open = (0..n).map(|row| open.row(row).collect()).collect();
        Bounds { open, further: further.collect(), layouts, turns }
    }

    /// Surveys one more leg. A search that is no tree cannot be taken up again, so it is one leg: it gives up early.
    pub(crate) fn survey(&mut self) -> Extent {
        if !self.ended {
            let far_enough = if self.is_tree() { self.frontier.number + LEG } else { u64::MAX };
            let (reached, flow) = self.follow(&self.frontier, |step, _| {
                until(step.number >= far_enough && matches!(step.act, Act::Place { .. }))
            });
            (self.frontier, self.ended) = (reached, flow.is_continue());
            if !self.ended && self.frontier.number >= self.bookmark(|_| true).number + self.spacing {
                self.bookmarks.push(self.frontier.clone());
            }
            if self.bookmarks.len() > MOST_BOOKMARKS {
                self.bookmarks = self.bookmarks.drain(..).step_by(2).collect();
                self.spacing *= 2;
            }
        }
        let Step { number: steps, nodes, solutions, .. } = self.frontier;
        Extent { steps, nodes, solutions, ended: self.ended }
    }

    /// The step with this number, or `None` if the search ends before it.
    pub(crate) fn scene(&self, number: u64) -> Option<Scene> {
        let scene = |step: &Step, state| Scene { step: step.clone(), variables: variables(state), onward: false };
        let mut found = (number == 0).then(|| scene(&self.bookmarks[0], self.first_state()));
        let (last, flow) = self.follow(self.bookmark(|step| step.number < number), |step, state| {
            match &mut found {
                Some(found) => found.onward = step.removed.is_empty(),
                None if step.number == number => found = Some(scene(step, state())),
                None => {}
            }
            until(step.number > number)
        });
        if let Some(found) = found.as_mut().filter(|_| flow.is_continue()) {
            // A search may go on checking after its last step.
            found.step.checks = last.checks;
        }
        found
    }

    /// What each of these steps does, and how many pieces stand after it.
    pub(crate) fn stretch(&self, first: u64, last: u64) -> Vec<(Act, usize)> {
        let mut acts = Vec::new();
        let _ = self.follow(self.bookmark(|step| step.number < first), |step, _| {
            acts.extend((step.number >= first).then_some((step.act, step.pieces.len())));
            until(step.number >= last)
        });
        acts
    }

    /// The step that finds this solution, counted from 1, if the survey has come to it.
    pub(crate) fn solution(&self, number: u64) -> Option<Step> {
        let from = self.bookmark(|step| step.solutions < number);
        (1..=self.frontier.solutions)
            .contains(&number)
            .then(|| self.follow(from, |step, _| until(step.solutions == number)).0)
    }

    /// Shows `visit` each step after `from` until it breaks. Returns the last step, and whether it broke.
    pub(crate) fn follow(&self, from: &Step, visit: impl FnMut(&Step, &dyn Fn() -> State) -> Flow) -> (Step, Flow) {
        let mut follower = Follower::after(from, visit);
        let flow = self.walk(&mut follower);
        (follower.step, flow)
    }

    fn walk(&self, observer: &mut dyn Observer) -> Flow {
        self.strategy.walk_puzzle(self.job, &self.puzzle, self.seed, observer).expect("`new` was not refused")
    }

    fn is_tree(&self) -> bool {
        self.strategy.about().can(Ability::Count)
    }

    /// The last bookmark that is early enough, or else the start.
    fn bookmark(&self, is_early: impl Fn(&Step) -> bool) -> &Step {
        &self.bookmarks[self.bookmarks.partition_point(is_early).saturating_sub(1)]
    }

    fn first_state(&self) -> State {
        let mut glance = Glance::default();
        if self.is_tree() {
            let _ = self.walk(&mut glance);
        }
        glance.state
    }
}

/// Ends a search once `done`.
pub(crate) fn until(done: bool) -> Flow {
    if done { Flow::Break(()) } else { Flow::Continue(()) }
}

fn variables(state: State) -> Vec<Variable> {
    let variable = |(name, value)| {
        let value = match value {
            StateValue::List(numbers) => Value::List(numbers),
            StateValue::Set(numbers) => Value::Set(numbers),
            StateValue::Mask(bits) => Value::Mask(bits),
            StateValue::Masks(rows) => Value::Masks(rows),
            StateValue::Grid(rows) => Value::Grid(rows),
        };
        Variable { name, value }
    };
    state.into_iter().map(variable).collect()
}

/// Finds the variables of the empty board. No event need come before the first placement, so it allows that one alone,
/// and looks once the piece is off again.
#[derive(Default)]
struct Glance {
    placed: bool,
    state: State,
}

impl Observer for Glance {
    fn see(&mut self, event: Event<'_>, state: &dyn Fn() -> State) -> Flow {
        self.placed |= matches!(event, Event::Place(..));
        if !self.placed || matches!(event, Event::Remove(..)) {
            self.state = state();
            return Flow::Break(());
        }
        Flow::Continue(())
    }

    fn allows(&mut self, _row: usize, _column: usize) -> bool {
        !self.placed
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Sizes at which each search has several legs, whatever its strategy.
    fn long_searches() -> impl Iterator<Item = Search> {
        let trees = queens_ladder::strategies().iter().filter(|strategy| strategy.about().can(Ability::Steps));
        trees.flat_map(|&strategy| {
            let n = if strategy.about().improves_on.is_none() { 6 } else { 10 };
            [json!([]), json!([[0, 0], [3, 2]])].map(|blocked| {
                let position = json!({ "n": n, "piece": "queen", "given": [], "blocked": blocked });
                Search::new(strategy, &serde_json::from_value(position).unwrap(), 0).unwrap()
            })
        })
    }

    #[test]
    fn a_search_taken_up_from_bookmarks_is_the_search_run_straight_through() {
        for mut search in long_searches() {
            let name = search.strategy.about().name;
            let (mut samples, mut solutions) = (Vec::new(), Vec::new());
            let (last, _) = search.follow(&Step::default(), |step, state| {
                // Steps on both sides of the first bookmark, and a few from everywhere.
                if step.number.abs_diff(LEG) < 12 || step.number % 9973 == 0 {
                    samples.push((step.number, json!([step, variables(state())])));
                }
                solutions.extend((step.act == Act::Solution).then_some(step.number));
                Flow::Continue(())
            });
            while !search.survey().ended {
                assert!(search.bookmarks.len() <= MOST_BOOKMARKS);
            }
            assert!(search.spacing > LEG, "{name} is too short to lose a bookmark");
            assert_eq!(json!(search.frontier), json!(last), "{name}");
            for (number, expected) in samples {
                let scene = search.scene(number).unwrap();
                assert_eq!(json!([scene.step, scene.variables]), expected, "{name}");
                assert_eq!(search.stretch(number, number), [(scene.step.act, scene.step.pieces.len())]);
            }
            for (number, &step) in (1..).zip(&solutions).step_by(solutions.len().div_ceil(10)) {
                assert_eq!(search.solution(number).unwrap().number, step, "{name}");
            }
            assert!(search.scene(last.number + 1).is_none() && search.solution(last.solutions + 1).is_none());
        }
    }
}
