//! What a replay shows of a log.

use queens_grade::{Demand, Step, Task, Verdict, judge};

fn replayed(demand: Demand, n: usize, text: &str) -> Verdict {
    judge(&Task { log: true, ..Task::new(demand, n) }, text.as_bytes())
}

/// The log of a search that goes row by row, and tests its squares or not.
fn log(n: usize, prunes: bool, columns: &mut Vec<usize>) -> String {
    let row = columns.len();
    let mut text = String::new();
    for col in (0..n).filter(|_| row < n) {
        if !prunes || columns.iter().enumerate().all(|(r, &c)| c != col && c.abs_diff(col) != row - r) {
            columns.push(col);
            text += &format!("place {row} {col}\n{}remove {row} {col}\n", log(n, prunes, columns));
            columns.pop();
        }
    }
    text
}

fn nodes(verdict: &Verdict, name: &str) -> (u128, bool) {
    verdict
        .replay()
        .unwrap()
        .rungs
        .iter()
        .find(|rung| rung.name == name)
        .map(|rung| (rung.nodes, rung.is_more))
        .unwrap()
}

#[test]
fn the_nodes_of_a_log_are_those_of_the_rung_that_it_follows() {
    let whole = replayed(Demand::Any, 8, &log(8, true, &mut Vec::new()));
    assert_eq!((whole.replay().unwrap().nodes, nodes(&whole, "hashset")), (2056, (2056, false)));
    assert_eq!(nodes(&whole, "naive"), (19_173_960, false));
    assert_eq!(whole.reason(), "no wrong step among 4112 steps, which reach 92 solutions");

    let naive = replayed(Demand::All, 4, &log(4, false, &mut Vec::new()));
    assert_eq!((naive.replay().unwrap().nodes, nodes(&naive, "naive")), (340, (340, false)));

    // The first solution of n = 8 is the 113th placement.
    let first = replayed(Demand::Any, 8, "place 0 0");
    assert_eq!([nodes(&first, "bitmask"), nodes(&first, "naive")], [(113, false), (300_002, true)]);
}

#[test]
fn the_report_has_the_step_the_board_and_the_nodes() {
    let verdict = replayed(Demand::All, 4, "put 1 2\nput 2 4\nundo 2 4\nundo 1 2\n");
    let expected = "\
Wrong: line 3: the search has skipped (3, 1), although the solution [2, 4, 1, 3] lies beyond it.

The board at line 3:
      1  2  3  4
   1  .  Q  .  .
   2  .  .  .  Q
   3  .  .  .  .
   4  .  .  .  .

The solution that is lost:
      1  2  3  4
   1  .  Q  .  .
   2  .  .  .  Q
   3  Q  .  .  .
   4  .  .  Q  .

Nodes, which are queens placed, in the whole search:
  this log             2
  naive              340  ";
    assert!(verdict.to_string().starts_with(expected), "{verdict}");
    assert!(!verdict.to_string().contains("as many"));
    let record = serde_json::to_value(&verdict).unwrap();
    assert_eq!((&record["log"]["line"], &record["log"]["queens"]), (&3.into(), &serde_json::json!([[0, 1], [1, 3]])));

    let right = replayed(Demand::All, 4, &log(4, true, &mut Vec::new())).to_string();
    assert!(right.starts_with("Right: ") && right.matches("(as many as this log)").count() >= 2, "{right}");
}

#[test]
fn the_attacker_and_the_reported_board_are_drawn() {
    let attacked = replayed(Demand::Any, 4, "put 0 0\nput 1 2\nput 2 2").wrong_boards();
    assert_eq!((attacked.len(), attacked[0].board.pieces().len(), attacked[0].attacks.len()), (1, 3, 2));
    let reported = replayed(Demand::Any, 4, "put 0 1\nput 1 3\nput 2 0\nput 3 2\n2 0 3 1").wrong_boards();
    assert_eq!(reported[1].board, "2 0 3 1".parse().unwrap());
}

#[test]
fn a_large_search_that_stops_early_is_judged_at_once() {
    let verdict = replayed(Demand::All, 32, "place 0 0\nplace 1 31");
    assert!(verdict.reason().starts_with("line 2: the search has skipped (2, "), "{}", verdict.reason());
}

#[test]
fn the_steps_have_the_removals_that_a_log_implies_and_stop_before_the_wrong_one() {
    use Step::{Place, Remove, Solution};
    let verdict = replayed(Demand::Any, 4, "put 1 2\nput 2 4\nput 3 1\nput 4 3\nput 1 3\nput 2 3\nput 3 1");
    let (lines, steps): (Vec<_>, Vec<_>) = verdict.replay().unwrap().steps().unzip();
    let queens = [(0, 1), (1, 3), (2, 0), (3, 2)];
    let back = queens.into_iter().rev().map(Remove);
    assert_eq!(
        steps,
        Vec::from_iter(queens.map(Place).into_iter().chain([Solution]).chain(back).chain([Place((0, 2))]))
    );
    assert_eq!(lines, [1, 2, 3, 4, 4, 5, 5, 5, 5, 5]);
}
