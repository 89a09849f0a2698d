//! What a verdict says and shows, besides its one word.

use queens_grade::{Outcome, Verdict, judge};
use serde_json::json;

fn judged(options: &str, text: &str) -> Verdict {
    judge(&crate::answers::task(options), text.as_bytes())
}

#[test]
fn a_wrong_board_is_drawn_with_its_attacks_and_the_missing_are_listed() {
    let expected = "\
Board 2 (line 2): 4×4 plane, 4 queens
  it repeats board 1 (line 1)
      0  1  2  3
   0  .  Q  .  .
   1  .  .  .  Q
   2  Q  .  .  .
   3  .  .  Q  .

Board 3 (line 3): 4×4 plane, 4 queens
  (2, 0) and (3, 0) attack each other along column 0
      0  1  2  3
   0  .  Q  .  .
   1  .  .  .  Q
   2 [Q] .  .  .
   3 [Q] .  .  .

1 of 3 boards has attacks. Squares are (row, column), counted from 0.
1 missing, of the 2 solutions for n = 4.
Missing, as each row's column from 0:
  2 0 3 1    ..Q. Q... ...Q .Q..
Wrong: board 2 (line 2) repeats board 1 (line 1), and 1 more of the 3 is wrong.
";
    let verdict = judged("all", "1 3 0 2\n1 3 0 2\n1 3 0 0");
    assert_eq!(verdict.to_string(), expected);
    let captions =
        Vec::from_iter(verdict.wrong_boards().into_iter().chain(verdict.missing_boards()).map(|one| one.caption));
    assert_eq!(captions[1..], ["Board 3, on line 3, has an attack", "Missing: [2, 0, 3, 1]"]);
    assert!(
        verdict.missing_boards()[0]
            .to_string()
            .starts_with("Missing: [2, 0, 3, 1]\n      0  1  2  3\n   0  .  .  Q  .\n")
    );
}

#[test]
fn each_report_has_its_parts() {
    let diagonal = |n: usize| format!("{:?}\n", Vec::from_iter(0..n));
    let steps_of_two = |n: usize| format!("{:?}\n", Vec::from_iter((0..n).map(|row| 2 * row % n)));
    let sizes = String::from_iter([5, 7, 11, 13, 17, 19, 23, 25, 29, 31, 35, 37].map(steps_of_two));
    for (options, text, parts) in [
        ("", "1 3 0 2\n2 0 3 1".into(), &["2 boards, no attacks: 4×4 plane, 4 queens.\n"][..]),
        ("rooks", "RPR".into(), &["1×3 plane, 2 rooks, 1 pawn.\n"]),
        ("", sizes, &["12 boards, no attacks:\n  1 board from line 1: 5×5", "31×31 plane, 31 queens\n  and 2 more\n"]),
        ("all", "1 3 0 2\n2 0 3 1".into(), &["Complete: 2 solutions for n = 4, each exactly once.\nRight: all 2"]),
        ("all", "1 3 0 2\n2 0 3 1\nTotal: 3".into(), &["No solution for n = 4 is missing.\nWrong: n = 4 has 2"]),
        (
            "all",
            "0 2 5 7 1 3 8 6 4".into(),
            &["351 missing", "  0 2 6 1 7 4 8 3 5\n", "  and 341 more\nWrong", "Likely mistake: only"],
        ),
        (
            "all",
            steps_of_two(35),
            &["Solutions are missing: n = 35 has more than the 1 here.\nWrong: only 1 of the solutions"],
        ),
        ("all", format!("{}1 3 0 2\n2 0 3 1", steps_of_two(5)), &["is 5×5, not 4×4"]),
        ("all", format!("1 3 0 2\n{}", steps_of_two(5)), &["is 5×5, not 4×4"]),
        ("all", "QPQ\n\n\nQ.\nPP".into(), &["is 1×3, not 2×2"]),
        ("all", "QPQ".into(), &["Unreadable: line 1: a listing of every solution needs square boards"]),
        ("all surface=torus", "0 2 4 1 3".into(), &["9 missing, of the 10 solutions"]),
        ("all surface=torus", steps_of_two(11), &["87 missing, of the 88 solutions"]),
        (
            "amazons",
            "Q..\n..Q".into(),
            &["2×3 plane, 2 amazons\n  (0, 0) and (1, 2) attack each other along a knight's move\n", "[Q]"],
        ),
        ("all surface=cylinder", steps_of_two(11), &["87 missing, of the 88 solutions", "  and 77 more\n"]),
        ("all surface=torus", steps_of_two(35), &["Unreadable: n = 35 is too large to list"]),
        ("all surface=torus", diagonal(35), &["Wrong: board 1 (line 1) has an attack.\n"]),
        ("all rooks", "0 1 2".into(), &["5 missing", "2 1 0    ..R .R. R.."]),
        ("size=4 given=0,1 all", "1 3 0 2".into(), &["all 1 solution for n = 4 that keeps to the puzzle, each once"]),
        ("size=5 given=0,0", "0 2 4 1 3\n0 3 1 4 2".into(), &["Right: 2 solutions for n = 5 that keep to the puzzle."]),
        ("size=4 partial", "1 3 0 2".into(), &["Right: 1 board, no attacks."]),
        (
            "",
            diagonal(4).repeat(40),
            &[
                "Not shown: 35 more boards with attacks, at lines 6, 7,",
                "35, ….\n40 of 40 boards have",
                "39 more of the 40 are",
            ],
        ),
        ("", "1 3 0 2\n".repeat(7), &["Not shown: 1 more board with faults, at line 7."]),
        ("", diagonal(11), &["(10, 10) attack each other along a falling diagonal\n      0"]),
        ("", diagonal(41), &["  and 30 more attacks\n\n1 of 1"]),
        ("counts", "4 3\n5 10\n6 5".into(), &["Line 1: n = 4 has 2 solutions, not 3.\nLine 3: ", "; 2 wrong of 3."]),
        ("counts", "4 2".into(), &["Right: n = 4 has 2 solutions."]),
        ("size=8", "92 solutions, 12 unique".into(), &["Right: n = 8 has 92 solutions."]),
        ("size=5", "n=4: 2\nn=5: 10".into(), &["Right: n = 5 has 10 solutions."]),
        ("size=3", "0".into(), &["Right: n = 3 has no solution."]),
        ("size=4 rooks", "24".into(), &["Right: n = 4 has 24 solutions."]),
        ("size=20 rooks", "2432902008176640000".into(), &["Right: n = 20 has 2432902008176640000 solutions."]),
        ("size=4", "1 3 0 2\n2 0 3 1\nTotal: 2".into(), &["Right: 2 solutions for n = 4."]),
        ("size=40 rooks", "0".into(), &["Wrong: n = 40 has a solution, and"]),
    ] {
        let report = judged(options, &text).to_string();
        parts.iter().for_each(|part| assert!(report.contains(part), "{options}: expected {part:?} in\n{report}"));
    }
}

#[test]
fn a_wrong_board_is_shown_up_to_forty_squares_a_side() {
    let shown = |n: usize| judged("", &format!("{:?}", Vec::from_iter(0..n))).wrong_boards().len();
    assert_eq!([shown(40), shown(41)], [1, 0]);
}

#[test]
fn a_verdict_is_one_record() {
    let record = |options, text| serde_json::to_value(judged(options, text)).unwrap();
    let attack = json!({ "from": [2, 0], "to": [3, 0], "along": "column", "wraps": false });
    let board = json!({
        "rows": 4, "cols": 4, "queens": 4, "pawns": 0, "rooks": 0, "valid": false, "surface": "plane", "line": 2,
        "attacks": [attack]
    });
    let expected = json!({
        "verdict": "wrong", "reason": "board 2 (line 2) has an attack", "hints": [], "remedies": [], "size": 4,
        "form": "columns", "boards": 2, "count": 2, "wrong": [board], "missing": [[2, 0, 3, 1]],
        "counts": [{ "line": 3, "n": 4, "count": 2, "distinct": false, "right": true }]
    });
    assert_eq!(record("all", "1 3 0 2\n1 3 0 0\nTotal: 2"), expected);
    assert_eq!(record("size=8", "12")["hints"][0]["kind"], "up-to-symmetry");
    assert_eq!(
        [&record("", "1 3 0 2\nTotal: 1")["count"], &record("counts", "4 2")["count"]],
        [&json!(1), &json!(null)]
    );
    assert_eq!(record("", "92")["remedies"], json!(["--size", "--counts"]));
    assert!(
        record("", "92")["reason"]
            .as_str()
            .unwrap()
            .ends_with("; give the size with --size, or judge a table of counts with --counts")
    );
    assert_eq!(record("", "Homework")["remedies"], json!(["--size", "--count-pattern", "--counts"]));
    assert_eq!(record("size=4", "Homework")["remedies"], json!(["--count-pattern"]));
    assert_eq!(record("", "Q.\n..")["wrong"][0]["fault"], "has an empty row");
}

#[test]
fn rooks_are_suggested_only_for_attacks_between_pieces_written_as_rooks() {
    let remedies = |options, text| judged(options, text).remedies().len();
    assert_eq!(
        [remedies("", "R.\n.R"), remedies("", "Q.\n.Q"), remedies("rooks", "RR\n.."), remedies("", "R.\n..")],
        [1, 0, 0, 0]
    );
}

#[test]
fn a_surface_that_is_overruled_is_doubted_and_two_cannot_be_one_listing() {
    let torus = r#"{"surface": "torus", "board": [1, 3, 0, 2]}"#;
    assert_eq!([judged("surface=plane", torus).doubts().len(), judged("surface=torus", torus).doubts().len()], [1, 0]);
    assert!(judged("all", &format!("{torus}\n[2, 0, 3, 1]")).reason().contains("not both torus and plane"));
}

#[test]
fn only_attacks_are_counted_as_attacks() {
    assert!(!judged("", "1 3 0 2\n1 3 0 2").to_string().contains("attacks. Squares"));
}

#[test]
fn an_answer_that_cannot_be_had_is_unreadable() {
    let verdict = Verdict::unreadable("no such file");
    assert_eq!((verdict.outcome(), verdict.reason()), (Outcome::Unreadable, "no such file".into()));
}

#[test]
fn captions_are_listed_on_request() {
    let task = queens_grade::Task { captions: true, ..Default::default() };
    assert_eq!(judge(&task, "By Ann\n1 3 0 2".as_bytes()).captions(), [(1, "By Ann".into())]);
}

#[test]
fn an_answer_that_needs_more_memory_than_there_is_says_so() {
    let needs = |options: &str, room: fn(u64) -> _| {
        let task = queens_grade::Task { room: Some(room), ..crate::answers::task(options) };
        judge(&task, format!("{:?}", Vec::from_iter(0..1000)).as_bytes()).reason()
    };
    let room = |bytes| if bytes > 20_000 { Err(queens_core::Unsupported::memory(bytes, 20_000)) } else { Ok(()) };
    assert!(needs("surface=torus", room).starts_with("to judge these boards, this needs"));
    assert_eq!(needs("", room), "board 1 (line 1) has an attack");
}
