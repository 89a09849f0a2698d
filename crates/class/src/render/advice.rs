//! The file that a student gets: what to do next. It names no other student.

use queens_report::showing::{Table, plain_table, time};

use super::{MARK, tables, task};
use crate::Grades;
use crate::grades::{Evidence, Mark, Student, Verdict};
use crate::standing::Growth;

/// Narrow enough to stand beside a plot, or in an email.
const WIDTH: usize = 70;

pub(crate) fn advice(grades: &Grades, student: &Student) -> String {
    let ran = student
        .program
        .as_ref()
        .map(|(file, _)| format!(" It was run from {file}, with n as its argument and on stdin."));
    let mut parts = vec![
        format!("{MARK}, for {}", student.name),
        wrap(&format!("Your program had to {}.{}", task(grades), ran.unwrap_or_default())),
        next_step(grades, student),
    ];
    if student.program.is_some() {
        let mut table = Table::new("Every size", &["n", "Verdict", "Time", "Reason"], 4);
        for Mark { n, verdict, seconds, evidence, .. } in &student.marks {
            let reason =
                if *verdict == Verdict::Right { String::new() } else { textwrap::fill(&evidence.fault, WIDTH) };
            table.rows.push(vec![n.to_string(), verdict.to_string(), seconds.map(time).unwrap_or_default(), reason]);
        }
        parts.push(plain_table(&table));
    }
    parts.join("\n\n") + "\n"
}

/// The smallest size that fails, and all that is known of why.
pub(super) fn next_step(grades: &Grades, student: &Student) -> String {
    let Some(Mark { n, verdict, evidence, .. }) = student.first_failure() else {
        return wrap(&format!("It is right at every size.{}", growth(grades, student)));
    };
    let Evidence { fault, hints, boards, printed, stderr, .. } = evidence;
    let mut parts = vec![wrap(&match verdict {
        Verdict::Unbuilt => format!("It could not be run, since {fault}"),
        _ => format!("Start at n = {n}, the smallest size that fails. The verdict there is `{verdict}`: {fault}"),
    })];
    parts.extend(boards.iter().cloned());
    parts.extend(hints.iter().map(|hint| wrap(&format!("The likely mistake: {hint}"))));
    let general = match verdict {
        Verdict::Wrong if is_wrong_on_odd_boards_only(student) => {
            "It is wrong only at odd sizes. If it searches half of the first row and doubles the result, the likely \
             mistake is the middle column, which is its own mirror image and must count once."
                .into()
        }
        Verdict::Wrong if hints.is_empty() => format!(
            "To find the first wrong step, print a line each time that you place a queen or take one back, with its row \
             and column. Then give that log to `queens check --size {n} --log --all`."
        ),
        Verdict::Unreadable => {
            "Print the count on a line such as `Solutions: 92`, or each solution as a list of columns or as a grid."
                .into()
        }
        Verdict::Crashed => {
            "A program must end with status 0, whatever it has printed. It can write only in the folder \
                             that it starts in, and has no network."
                .into()
        }
        Verdict::Timeout if matches!(n, 2 | 3) => {
            format!("There is no solution at n = {n}. Check that your program can give up and say so.")
        }
        Verdict::Timeout => format!(
            "Look for a loop that never ends. If there is none, reject a square as soon as it is attacked, and not once \
             the board is full.{}",
            growth(grades, student)
        ),
        _ => String::new(),
    };
    parts.push(wrap(&general));
    let source = if *verdict == Verdict::Unbuilt { "The compiler said:" } else { "The start of what it printed:" };
    for (heading, text) in [(source, printed), ("The end of its stderr:", stderr)] {
        parts.extend((!text.is_empty()).then(|| format!("{heading}\n{}", textwrap::indent(text, "    "))));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn is_wrong_on_odd_boards_only(student: &Student) -> bool {
    let telling = Vec::from_iter(student.marks.iter().filter(|mark| mark.n >= 4 && mark.verdict != Verdict::Timeout));
    telling.len() >= 3 && telling.iter().all(|mark| mark.verdict == [Verdict::Right, Verdict::Wrong][mark.n % 2])
}

/// A sentence that sets its growth beside ours, if it has one.
fn growth(grades: &Grades, student: &Student) -> String {
    let Some(own) = Growth::of(student) else { return String::new() };
    let ours =
        grades.rungs.iter().filter_map(|rung| Some(format!("`{}` {}", rung.name, tables::growth(Some(rung.growth?)))));
    let (own, ours) = (tables::growth(Some(own)), Vec::from_iter(ours).join(", "));
    format!(" With each size its time grows {own}. Ours grow: {ours}.")
}

fn wrap(text: &str) -> String {
    textwrap::fill(text, WIDTH)
}
