//! Turns one run into a mark.

use queens_core::any_solution;
use queens_grade::{Demand, Outcome, Remedy, Task, judge};
use queens_program::{Ending, Run};
use queens_run::require_memory;

use crate::grades::{Evidence, Mark, Verdict};

/// How much a student is shown of the start of the output and the end of stderr, and how many boards.
const PRINTED_BYTES: usize = 600;
const STDERR_BYTES: usize = 2000;
const BOARDS: usize = 3;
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
    let task = Task { ended_well: true, room: Some(require_memory), ..task };
    let (mut judged, mut log) = (judge(&task, answer), None);
    if !judged.is_right()
        && let Some((rest, replayed)) = apart_from_its_log(&task, answer)
    {
        judged = judge(&task, &rest[..]);
        log = Some(replayed).filter(|log| log.outcome() == Outcome::Wrong && judged.outcome() == Outcome::Wrong);
    }
    let verdict = match judged.outcome() {
        Outcome::Right => Verdict::Right,
        Outcome::Wrong => Verdict::Wrong,
        Outcome::Unreadable => Verdict::Unreadable,
    };
    let own = || [judged.wrong_boards(), judged.missing_boards()].concat();
    let exhibits = log.as_ref().map_or_else(own, queens_grade::Verdict::wrong_boards);
    let mut boards = Vec::from_iter(exhibits.iter().take(BOARDS).map(|exhibit| exhibit.to_string().trim_end().into()));
    if boards.is_empty() && verdict == Verdict::Wrong && judged.stated_count() == Some(0) {
        boards.extend(a_missing_solution(n));
    }
    let misstep = log.map(|log| format!("its log goes wrong at {}", one_line(&log.reason())));
    let evidence = Evidence {
        fault: one_line(&judged.reason()),
        hints: misstep.map_or_else(|| judged.hints().iter().map(ToString::to_string).collect(), |step| vec![step]),
        boards,
        lists_boards: judged.boards_read() > 0,
        ..Evidence::default()
    };
    let wants_count =
        |remedy| remedy == Remedy::CountPattern && matches!(task.demand, Demand::Count | Demand::CountOrAll);
    let reason = one_line(&judged.explain(|remedy| wants_count(remedy).then_some(remedy.flag())));
    Mark { n, verdict, seconds: None, reason, evidence }
}

/// If a program prints each queen that it places and takes back, the rest of its output, and the verdict on those
/// steps. The steps are no part of its answer, but they can show where that went wrong.
fn apart_from_its_log(task: &Task, output: &[u8]) -> Option<(Vec<u8>, queens_grade::Verdict)> {
    let demand = if task.demand == Demand::One { Demand::One } else { Demand::All };
    let log = judge(&Task { log: true, demand, count_pattern: None, ..task.clone() }, output);
    let mut steps = log.replay().filter(|replay| replay.has_removals)?.moves.iter().map(|step| step.line).peekable();
    let mut rest = Vec::new();
    for (number, line) in (1..).zip(output.split_inclusive(|&byte| byte == b'\n')) {
        // A step's line is kept, blank, so that the others keep their numbers.
        let is_step = std::iter::from_fn(|| steps.next_if_eq(&number)).count() > 0;
        rest.extend(if is_step { b"\n" } else { line });
    }
    Some((rest, log))
}

fn a_missing_solution(n: usize) -> Option<String> {
    let row = |queen| String::from_iter((0..n).map(|column| if column == queen { "  Q" } else { "  ." }));
    Some(
        any_solution(n)?.fold("One solution that is missing".into(), |board: String, queen| board + "\n" + &row(queen)),
    )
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
