//! Runs a command once, and has its answer judged.

use std::time::Duration;

use queens_grade::{Demand, Outcome, Remedy, Task, judge};
use queens_program::{Ending, Error, Run, Stop, run_command};
use queens_run::require_memory;

use super::figures::{self, Figures};
use crate::results::{Fault, Status};

/// How much is shown of the start of a peer's stdout, and of the end of its stderr.
const SHOWN_BYTES: usize = 300;

/// What came of one run.
#[derive(Default)]
pub(crate) struct Answer {
    pub status: Status,
    /// Its time as a whole process, if it came to an end.
    pub seconds: Option<f64>,
    /// What it did, unless the status is `Ok`.
    pub fault: Option<Fault>,
    /// Whether the shell could not find or start it.
    pub is_missing: bool,
    pub lists_boards: bool,
    pub figures: Figures,
    /// What is wrong with the figures that it gave, which are then left out.
    pub bad_figures: Option<String>,
}

/// Runs `command` at size `n` for at most `seconds`. It gives `None` if the user stopped it.
pub(crate) fn ask(command: &str, n: usize, task: Task, seconds: f64, stop: Stop<'_>) -> Option<Answer> {
    let (limit, has_size) = (Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX), command.contains("{n}"));
    let run = run_command(command, n, limit, stop);
    match run.and_then(|run| run.examine(stop, move |run| Answer::of(&run, task, has_size))) {
        Ok(answer) => Some(answer),
        Err(Error::Stopped) => None,
        Err(error) => {
            let fault = Some(Fault { reason: error.to_string(), ..Fault::default() });
            Some(Answer { status: Status::Failed, fault, is_missing: true, ..Answer::default() })
        }
    }
}

impl Answer {
    fn of(run: &Run, task: Task, has_size: bool) -> Self {
        let seconds = run.time.as_secs_f64().max(1e-6);
        let mut answer =
            Self { seconds: matches!(run.ending, Ending::Exited(_)).then_some(seconds), ..Self::default() };
        // SAT and ASP solvers end with 10 if they found a solution, 20 if they searched everything, and 30 for both.
        let (status, reason) = match (run.ending.code(), run.stdout.whole()) {
            _ if answer.seconds.is_none() => (Status::CutOff, format!("it had not ended after {seconds:.1} s")),
            (Some(0 | 10 | 20 | 30), Some(stdout)) => {
                let (rest, line) = figures::take_line(stdout);
                match line.map(|line| Figures::parse(&line, seconds)) {
                    Some(Ok(figures)) => answer.figures = figures,
                    Some(Err(fault)) => answer.bad_figures = Some(fault),
                    None => {}
                }
                let wants_count = matches!(task.demand, Demand::Count | Demand::CountOrAll);
                let verdict = judge(&Task { ended_well: true, room: Some(require_memory), ..task }, &rest[..]);
                answer.lists_boards = verdict.boards_read() > 0;
                let reason =
                    verdict.explain(|remedy| (wants_count && remedy == Remedy::CountPattern).then_some(remedy.flag()));
                match verdict.outcome() {
                    Outcome::Right => return Self { status: Status::Ok, ..answer },
                    Outcome::Wrong if has_size => (Status::Wrong, reason),
                    Outcome::Wrong => (Status::Wrong, reason + "; put {n} in its command to pass it the size"),
                    Outcome::Unreadable => (Status::Unreadable, reason),
                }
            }
            (Some(0 | 10 | 20 | 30), None) => {
                let megabytes = run.stdout.bytes() >> 20;
                (
                    Status::Unreadable,
                    format!("its {megabytes} MB of output are too much to judge; print only the count"),
                )
            }
            _ => (Status::Failed, "it failed".into()),
        };
        let quoted = |text: String| (!text.is_empty()).then(|| format!("{text:?}"));
        let exit = if let Ending::Exited(status) = run.ending { Some(status.to_string()) } else { None };
        let (stdout, stderr) = (quoted(run.stdout.start(SHOWN_BYTES)), quoted(run.stderr.end(SHOWN_BYTES)));
        let is_missing = matches!(run.ending.code(), Some(126 | 127));
        Self { status, fault: Some(Fault { reason, exit, stdout, stderr }), is_missing, ..answer }
    }
}
