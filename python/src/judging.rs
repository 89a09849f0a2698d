//! Hands an answer to the judge.

use pyo3::prelude::*;
use queens::Puzzle;
use queens::grade::{self, Demand, Form, Remedy, Task};

use crate::question::Question;
use crate::running::interruptibly;
use crate::source::Source;
use crate::{drawing, names, refusal};

const DEMANDS: &[(&str, Demand)] = &[
    ("any", Demand::Any),
    ("one", Demand::One),
    ("count", Demand::Count),
    ("all", Demand::All),
    ("table", Demand::Table),
];

/// The arguments of `check` that make a [`Task`].
#[derive(FromPyObject)]
pub(crate) struct Asked {
    task: String,
    /// `None` if no size was given.
    board: Option<Question>,
    piece: String,
    surface: Option<String>,
    partial: bool,
    last: bool,
    log: bool,
    count_pattern: Option<String>,
    input_format: Option<String>,
    queen: Option<char>,
    skip: Vec<String>,
}

impl Asked {
    fn task(self) -> PyResult<Task> {
        let form = |name: String| names::one_of("input_format", &name, Form::ALL, Form::name);
        let pattern = |text: String| text.parse().map_err(|why| refusal(format_args!("count_pattern: {why}")));
        Ok(Task {
            demand: names::one_of("task", &self.task, DEMANDS, |(name, _)| name)?.1,
            size: self.board.as_ref().map(|board| board.job.n),
            puzzle: self.board.map(|board| Puzzle::clone(&board.puzzle)).filter(|puzzle| !puzzle.is_empty()),
            piece: names::piece(&self.piece)?,
            surface: self.surface.as_deref().map(names::surface).transpose()?,
            partial: self.partial,
            last: self.last,
            log: self.log,
            count_pattern: self.count_pattern.map(pattern).transpose()?,
            form: self.input_format.map(form).transpose()?,
            queen: self.queen,
            skip: self.skip,
            room: Some(queens::require_memory),
            ..Task::default()
        })
    }
}

/// The argument of `check` that gives a remedy.
fn argument(remedy: Remedy) -> Option<&'static str> {
    Some(match remedy {
        Remedy::Size => "size=",
        Remedy::Counts => "task='table'",
        Remedy::CountPattern => "count_pattern=",
        Remedy::InputFormat => "input_format=",
        Remedy::Queen => "queen=",
        Remedy::Rooks => "piece='rook'",
        Remedy::Partial => "partial=True",
        Remedy::Skip => "skip=",
        Remedy::Last => "last=True",
        Remedy::Log => "log=True",
        _ => return None,
    })
}

/// All that a verdict says.
#[derive(IntoPyObject)]
pub(crate) struct Judgement {
    outcome: &'static str,
    reason: String,
    hints: Vec<String>,
    advice: Vec<String>,
    report: String,
    boards_read: usize,
    /// Each is a caption, its attacks in words, and a drawing.
    exhibits: Vec<(String, Vec<String>, String)>,
}

#[pyfunction]
pub(crate) fn judge(py: Python<'_>, answer: Source, asked: Asked) -> PyResult<Judgement> {
    let task = asked.task()?;
    interruptibly(py, move || {
        let verdict = grade::judge(&task, answer.open()?);
        let surface = task.surface.or(verdict.boards().first().map(|judged| judged.surface)).unwrap_or_default();
        let exhibits = verdict.wrong_boards().into_iter().chain(verdict.missing_boards()).map(|exhibit| {
            let svg = drawing::with_attacks(&exhibit.board, surface, &exhibit.attacks)?;
            Ok((exhibit.caption, exhibit.attacks.iter().map(ToString::to_string).collect(), svg))
        });
        let advice = |&remedy: &Remedy| Some(format!("{} with {}", remedy.purpose(), argument(remedy)?));
        Ok(Judgement {
            outcome: verdict.outcome().name(),
            reason: verdict.reason(),
            hints: verdict.hints().iter().map(ToString::to_string).collect(),
            advice: verdict.remedies().iter().filter_map(advice).collect(),
            report: verdict.to_string(),
            boards_read: verdict.boards_read(),
            exhibits: exhibits.collect::<PyResult<_>>()?,
        })
    })
}
