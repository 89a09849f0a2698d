//! What programs print gets the verdict that `answers.txt` gives it.

use queens_core::{Piece, Puzzle};
use queens_grade::{Demand, Form, Task, judge};

/// The task that a heading's options describe.
pub(crate) fn task(options: &str) -> Task {
    let mut task = Task::default();
    let square = |text: &str| text.split_once(',').map(|(row, col)| (row.parse().unwrap(), col.parse().unwrap()));
    for option in options.split_whitespace() {
        match option.split_once('=').unwrap_or((option, "")) {
            ("size", n) => task.size = n.parse().ok(),
            ("given", at) => task.puzzle = Some(Puzzle::new(task.size.unwrap(), square(at), []).unwrap()),
            ("blocked", at) => task.puzzle = Some(Puzzle::new(task.size.unwrap(), [], square(at)).unwrap()),
            ("surface", name) => {
                task.surface = queens_board::Surface::ALL.iter().copied().find(|one| one.name() == name)
            }
            ("form", name) => task.form = Form::ALL.iter().copied().find(|form| form.name() == name),
            ("pattern", regex) => task.count_pattern = Some(regex.parse().unwrap()),
            ("queen", symbol) => task.queen = symbol.parse().ok(),
            ("skip", text) => task.skip.push(text.into()),
            ("rooks", _) => task.piece = Piece::Rook,
            ("amazons", _) => task.piece = Piece::Amazon,
            ("partial", _) => task.partial = true,
            ("log", _) => task.log = true,
            ("last", _) => task.last = true,
            ("all", _) => task.demand = Demand::All,
            ("one", _) => task.demand = Demand::One,
            ("count", _) => task.demand = Demand::Count,
            ("counts", _) => task.demand = Demand::Table,
            ("solver", _) => (task.demand, task.ended_well) = (Demand::CountOrAll, true),
            ("ran", _) => task.ended_well = true,
            _ => panic!("unknown option {option}"),
        }
    }
    task
}

#[test]
fn each_answer_gets_its_verdict() {
    let answers = Vec::from_iter(include_str!("answers.txt").split("\n=== ").skip(1));
    let mut failures = Vec::new();
    for answer in &answers {
        let (heading, text) = answer.split_once('\n').unwrap_or((answer, ""));
        let (heading, cause) = heading.split_once(" | ").unwrap_or((heading, ""));
        let (outcome, rest) = heading.split_once(' ').unwrap_or((heading, ""));
        let options = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let boards = rest[..rest.len() - options.len()].parse::<usize>().ok();
        let verdict = judge(&task(options), format!("{text}\n").as_bytes());
        let (read, reason) = (verdict.boards_read(), verdict.explain(|remedy| Some(remedy.flag())));
        if verdict.outcome().name() != outcome || boards.is_some_and(|boards| boards != read) || !reason.contains(cause)
        {
            failures.push(format!("=== {answer}\n--> {} {read}: {reason}", verdict.outcome().name()));
        }
    }
    assert!(answers.len() > 100 && failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}
