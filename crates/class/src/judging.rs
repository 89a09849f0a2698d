//! Turns one run into a mark.

use queens_grade::{Outcome, Remedy, Task, judge};
use queens_program::{Ending, Run};

use crate::grades::{Evidence, Mark, Verdict};

/// How much a student is shown of the start of the output and the end of stderr, and how many boards of each kind.
const PRINTED_BYTES: usize = 600;
const STDERR_BYTES: usize = 2000;
const BOARDS: usize = 2;
const LONGEST_LINE: usize = 160;

/// `allowed` is the seconds that it was given.
pub(crate) fn mark(run: &Run, n: usize, task: Task, allowed: f64) -> Mark {
    let (printed, stderr) = (run.stdout.start(PRINTED_BYTES), run.stderr.end(STDERR_BYTES));
    let mut mark = match (run.ending, run.stdout.whole()) {
        (Ending::TimedOut { .. }, _) => {
            Mark::without_a_run(n, Verdict::Timeout, format!("it had not ended after {allowed} s"))
        }
        (ending, Some(answer)) if ending.code() == Some(0) => judged(n, task, answer),
        (Ending::Passed(_), _) => Mark::without_a_run(n, Verdict::Crashed, format!("it {}", run.ending)),
        (ending, _) => {
            let cause = cause(&stderr).map(|line| format!(": {line}")).unwrap_or_default();
            Mark::without_a_run(n, Verdict::Crashed, format!("it {ending}{cause}"))
        }
    };
    mark.seconds = matches!(run.ending, Ending::Exited(_)).then_some(run.time.as_secs_f64().max(1e-6));
    if mark.verdict != Verdict::Right {
        (mark.evidence.printed, mark.evidence.stderr) = (printed, stderr);
    }
    mark
}

fn judged(n: usize, task: Task, answer: &[u8]) -> Mark {
    let judged = judge(&Task { ended_well: true, ..task }, answer);
    let verdict = match judged.outcome() {
        Outcome::Right => Verdict::Right,
        Outcome::Wrong => Verdict::Wrong,
        Outcome::Unreadable => Verdict::Unreadable,
    };
    let exhibits =
        judged.wrong_boards().into_iter().take(BOARDS).chain(judged.missing_boards().into_iter().take(BOARDS));
    let evidence = Evidence {
        fault: one_line(&judged.reason()),
        hints: judged.hints().iter().map(ToString::to_string).collect(),
        boards: exhibits.map(|exhibit| exhibit.to_string().trim_end().into()).collect(),
        lists_boards: judged.boards_read() > 0,
        ..Evidence::default()
    };
    let reason = one_line(&judged.explain(|remedy| (remedy == Remedy::CountPattern).then_some("--count-pattern")));
    Mark { n, verdict, seconds: None, reason, evidence }
}

/// The line of a crash's stderr that most likely says why: the last that names an error, or else the very last.
fn cause(stderr: &str) -> Option<String> {
    let lines = || stderr.lines().rev().filter(|line| !line.trim().is_empty());
    let names_an_error = |line: &&str| {
        !line.starts_with(' ') && ["Error", "Exception", "error", "panic"].iter().any(|word| line.contains(word))
    };
    Some(lines().find(names_an_error).or_else(|| lines().next())?.trim().chars().take(LONGEST_LINE).collect())
}

/// The judge may quote what a program printed.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
