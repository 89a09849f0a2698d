//! `queens check`.

use std::path::Path;

use crate::{assert_refused, queens};

/// The status and the output for this input.
fn check(options: &str, input: &str) -> (i32, String) {
    let output = queens(&format!("check {options}")).write_stdin(input).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn assert_says((status, text): (i32, String), expected_status: i32, parts: &[&str]) {
    assert_eq!(status, expected_status, "{text}");
    parts.iter().for_each(|part| assert!(text.contains(part), "expected {part:?} in {text}"));
}

#[test]
fn each_sample_gets_its_folders_verdict() {
    for (folder, command, status, words) in [
        ("all-six", "check --all", 0, "Complete: 4 solutions for n = 6"),
        ("not-all", "check --all", 1, "4 2 0 5 3 1"),
        ("peaceful", "check", 0, "no attacks"),
        ("attacks", "check", 1, "attack each other"),
        ("errors", "check", 2, ": line "),
    ] {
        let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/boards").join(folder).read_dir().unwrap();
        for file in files.map(|file| file.unwrap().path()) {
            let output = queens(command).arg(&file).output().unwrap();
            let text = String::from_utf8(if status == 2 { output.stderr } else { output.stdout }).unwrap();
            assert_eq!((output.status.code(), text.contains(words)), (Some(status), true), "{file:?}: {text}");
        }
    }
}

#[test]
fn attacks_are_named_and_drawn() {
    let expected = "\
Board 2 (line 2): 4×4 plane, 4 queens
  (2, 0) and (3, 1) attack each other along a falling diagonal
  (0, 2) and (2, 0) attack each other along a rising diagonal
  (1, 3) and (3, 1) attack each other along a rising diagonal
";
    assert_says(check("", "1 3 0 2\n2 3 0 1\n"), 1, &[expected.lines().next().unwrap(), "1 of 2 boards has attacks"]);
    assert_says(check("", "2 3 0 1\n"), 1, &expected.lines().skip(1).collect::<Vec<_>>());
    assert_says(check("", "Q.Q\n...\nPQ.\n"), 1, &["      0  1  2\n   0 [Q] . [Q]\n   1  .  .  .\n   2  P  Q  .\n"]);
}

#[test]
fn many_bad_boards_are_counted() {
    let (status, text) = check("", &"0 1 2 3\n".repeat(40));
    assert_eq!(text.matches("Board ").count(), 5);
    assert_says((status, text), 1, &["35 more boards with attacks, at lines 6, 7,", "35, ….", "40 of 40 boards"]);
}

#[test]
fn a_peaceful_board_that_lacks_a_queen_is_pointed_out() {
    assert_says(check("", "1 3 0 2\n\n.Q..\n...Q\nQ...\n....\n"), 0, &["n-queens solution: line 3."]);
    assert!(!check("", "1 3 0 2").1.contains("n-queens solution"));
}

#[test]
fn json_has_an_object_for_each_board() {
    let (status, text) = check("--format json", "QPQ\n\nQ.Q\n");
    let verdicts: serde_json::Value = serde_json::from_str(&text).unwrap();
    let fields =
        |index: usize| ["rows", "cols", "queens", "pawns", "valid"].map(|key| verdicts[index][key].to_string());
    assert_eq!((status, fields(0).join(" "), fields(1).join(" ")), (1, "1 3 2 1 true".into(), "1 3 2 0 false".into()));
    assert_eq!(verdicts[1]["attacks"][0]["to"], serde_json::json!([0, 2]));
}

#[test]
fn the_piece_and_the_surface_change_the_verdict() {
    let on_a_torus = r#"{"queens": 4, "surface": "torus", "board": [".Q..", "...Q", "Q...", "..Q."]}"#;
    assert_says(check("", on_a_torus), 1, &["torus", "across the joined edge"]);
    assert_eq!(check("--surface plane", on_a_torus).0, 0);
    assert_eq!([check("", "0 1 2").0, check("--piece rook", "0 1 2").0], [1, 0]);
    assert_eq!([check("", "R.\n.R").0, check("--piece queen", "R.\n.R").0], [0, 1]);
}

#[test]
fn all_names_what_is_missing_doubled_and_wrong() {
    let parts = ["1 missing", "2 0 3 1", "board 2 (line 2) repeats board 1", "board 3 (line 3) has an attack"];
    assert_says(check("--all", "1 3 0 2\n1 3 0 2\n0 1 2 3\n"), 1, &parts);
    assert_says(check("--all", "1 3 0 2\n2 0 3 1\n\nQ...\n....\n....\n....\n"), 1, &["has an empty row"]);
    assert_says(check("--all --piece rook", "0 1 2\n"), 1, &["5 missing", "2 1 0    ..R .R. R.."]);
    assert_says(check("--all", "Q\n\nQ\n"), 1, &["No solution for n = 1 is absent", "1 doubled"]);
    assert_says(check("--all --surface torus", "0 2 4 1 3\n"), 1, &["9 missing"]);
    assert_refused(queens("check --all").write_stdin("QPQ"), "square boards");
}

#[test]
fn all_answers_for_one_huge_board() {
    // Steps of two solve any n that is prime to 6.
    let columns: Vec<String> = (0..1001).map(|row| (2 * row % 1001).to_string()).collect();
    assert_says(check("--all", &columns.join(" ")), 1, &["Solutions are missing"]);
}

#[test]
fn unreadable_input_is_refused() {
    assert_refused(&mut queens("check no-such-file.txt"), "no-such-file.txt");
    assert_refused(queens("check").write_stdin("[".repeat(100_000)), "limit of 32");
}

fn boards(arguments: &str, format: &str) -> Vec<queens_board::Board> {
    let reading = queens_board::read(crate::stdout(&format!("{arguments} --format {format}")).as_bytes()).unwrap();
    reading.entries.into_iter().map(|entry| entry.board).collect()
}

#[test]
fn what_solve_prints_reads_back() {
    for (size, piece, count) in [(1, "queen", 1), (4, "queen", 2), (8, "queen", 92), (2, "rook", 2), (4, "rook", 24)] {
        let arguments = format!("solve {size} --piece {piece}");
        let chessman = if piece == "rook" { queens::Piece::Rook } else { queens::Piece::Queen };
        for format in ["text", "json", "columns", "fen"] {
            let read: Vec<_> =
                boards(&arguments, format).into_iter().map(|board| board.with_attackers_as(chessman)).collect();
            assert_eq!(read, boards(&arguments, "fen"), "{arguments} as {format}");
            let printed = crate::stdout(&format!("{arguments} --format {format}"));
            assert_says(
                check(&format!("--all --piece {piece}"), &printed),
                0,
                &[&format!("Complete: {count} solution")],
            );
        }
    }
    assert_refused(queens("check").write_stdin(crate::stdout("solve 3 --format json")), "the list is empty");
}

#[test]
fn what_pawns_prints_reads_back() {
    for lone_queen in ["pawns list 1 5 --queens 1", "pawns list 1 6 --queens 1"] {
        assert_eq!(boards(lone_queen, "text"), boards(lone_queen, "fen"));
    }
    for size in ["1", "1 2", "2 1", "1 4", "4 1", "5 1", "2 3", "2 4", "5 2", "4", "4 7", "9 4"] {
        for command in ["build", "min", "list"] {
            let arguments = format!("pawns {command} {size}");
            let exact = boards(&arguments, "fen");
            assert_eq!(boards(&arguments, "text"), exact, "{arguments}");
            // As JSON, n boards of n rows and one column are a square, cell by cell.
            if exact[0].cols() > 1 || exact[0].rows() != exact.len() {
                assert_eq!(boards(&arguments, "json"), exact, "{arguments}");
            }
            assert_eq!(check("", &crate::stdout(&arguments)).0, 0, "{arguments}");
        }
    }
}
