//! `queens check`.

use std::fs;
use std::path::Path;

use serde_json::json;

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
fn a_board_must_be_full_and_come_once_unless_partial() {
    for (answer, fault) in [(".Q..\n...Q\nQ...\n....\n", "has an empty row"), ("1 3 0 2\n1 3 0 2\n", "repeats board 1")]
    {
        assert_says(check("", answer), 1, &[fault]);
        assert_says(check("--partial", answer), 0, &["no attacks"]);
    }
}

#[test]
fn the_verdict_format_has_one_object_for_any_input() {
    let verdict = |options: &str, input: &str| {
        let (status, text) = check(&format!("--format verdict {options}"), input);
        assert_eq!(text.lines().count(), 1, "{text}");
        (status, serde_json::from_str::<serde_json::Value>(&text).unwrap())
    };
    let (status, right) = verdict("--size 4", "1 3 0 2\nTotal: 2");
    assert_eq!((status, &right["verdict"], &right["form"]), (0, &json!("right"), &json!("columns")));
    assert_eq!((&right["boards"], &right["count"]), (&json!(1), &json!(2)));
    let (status, wrong) = verdict("--all", "1 3 0 2");
    assert_eq!((status, &wrong["verdict"], &wrong["missing"]), (1, &json!("wrong"), &json!([[2, 0, 3, 1]])));
    for (options, input, cause) in
        [("--size 8", "Zeit: 92", "--count-pattern"), ("", "\0", "not text"), ("gone", "", "cannot open")]
    {
        let (status, unreadable) = verdict(options, input);
        assert_eq!((status, &unreadable["verdict"]), (2, &json!("unreadable")));
        assert!(unreadable["reason"].as_str().unwrap().contains(cause), "{unreadable}");
    }
}

#[test]
fn a_log_is_replayed() {
    let attacked = "line 2: a queen goes on (1, 1), which the queen on (0, 0) attacks along a falling diagonal";
    assert_says(check("--size 4 --log", "put 0 0\nput 1 1\n"), 1, &[attacked, "   1  . [Q] .  .", "this log"]);
    assert_says(check("--size 4 --log", "put 0 1\nput 1 3\nput 2 0\nput 3 2\n"), 0, &["1 solution"]);
    assert_says(check("--size 4 --log --all", "put 0 1\nput 1 3\nput 2 0\nput 3 2\n"), 1, &["line 4", "(0, 2)"]);
    assert_says(check("--size 4 --log --format json", "put 0 0\nput 1 1\n"), 1, &[r#""line":2"#]);
    assert_refused(queens("check --log").write_stdin("put 0 0"), "--size");
}

#[test]
fn a_pattern_or_a_form_settles_what_is_unreadable() {
    assert_refused(queens("check --size 8").write_stdin("Zeit=15 Lösungen=92"), "--count-pattern");
    assert_eq!(check(r"--size 8 --count-pattern Lösungen=(\d+)", "Zeit=15 Lösungen=92").0, 0);
    assert_eq!(check(r"--size 8 --count-pattern Lösungen=(\d+)", "Zeit=92 Lösungen=15").0, 1);
    assert_refused(queens(r"check --size 8 --count-pattern \d+").write_stdin("92"), "no group");
    assert_refused(queens("check").write_stdin("4/4/4/4"), "--input-format");
    assert_says(check("--input-format fen", "4/4/4/4"), 1, &["has an empty row"]);
}

#[test]
fn a_board_of_many_queens_may_be_written_as_pairs() {
    // Steps of two solve any n that is prime to 6.
    let pairs = String::from_iter((0..100_003).map(|row| format!("({row}, {}), ", 2 * row % 100_003)));
    for text in [format!("[{pairs}]"), pairs.replace("),", ")")] {
        assert_says(check("", &text), 0, &["100003 queens"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_answer_too_large_for_the_memory_is_refused() {
    let script = r#"ulimit -v 300000; yes '1 3 0 2' | head -n 3000000 | "$0" check"#;
    let mut command = assert_cmd::Command::new("sh");
    assert_refused(command.args(["-c", script, env!("CARGO_BIN_EXE_queens")]), "MB of memory");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_check_that_waits_for_its_input() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let mut child = Command::new(env!("CARGO_BIN_EXE_queens")).arg("check").stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // More than a pipe holds, so that the command is reading by the time that this returns.
    input.write_all("1 3 0 2\n".repeat(50_000).as_bytes()).unwrap();
    assert!(Command::new("sh").arg("-c").arg(format!("kill -TERM {}", child.id())).status().unwrap().success());
    assert_eq!(crate::ending(child.wait().unwrap()), -15);
}

#[test]
fn json_has_an_object_for_each_board() {
    let (status, text) = check("--format json", "QPQ\n\nQ.Q\n");
    let verdicts: serde_json::Value = serde_json::from_str(&text).unwrap();
    let fields =
        |index: usize| ["rows", "cols", "queens", "pawns", "valid"].map(|key| verdicts[index][key].to_string());
    assert_eq!((status, fields(0).join(" "), fields(1).join(" ")), (1, "1 3 2 1 true".into(), "1 3 2 0 false".into()));
    assert_eq!(verdicts[1]["attacks"][0]["to"], json!([0, 2]));
}

#[test]
fn the_piece_and_the_surface_change_the_verdict() {
    let on_a_torus = r#"{"queens": 4, "surface": "torus", "board": [".Q..", "...Q", "Q...", "..Q."]}"#;
    assert_says(check("", on_a_torus), 1, &["torus", "across the joined edge"]);
    assert_eq!(check("--surface plane", on_a_torus).0, 0);
    assert_eq!([check("", "0 1 2").0, check("--piece rook", "0 1 2").0], [1, 0]);
    assert_eq!([check("", "R.\n.R").0, check("--piece rook", "R.\n.R").0], [1, 0]);
}

#[test]
fn all_names_what_is_missing_doubled_and_wrong() {
    let parts = ["1 missing", "2 0 3 1", "board 2 (line 2) repeats board 1", "Board 3 (line 3)"];
    assert_says(check("--all", "1 3 0 2\n1 3 0 2\n0 1 2 3\n"), 1, &parts);
    assert_says(check("--all", "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\nQ3/4/4/4\n"), 1, &["has an empty row"]);
    assert_says(check("--all --piece rook", "0 1 2\n"), 1, &["5 missing", "2 1 0    ..R .R. R.."]);
    assert_says(check("--all", "Q\n\nQ\n"), 1, &["No solution for n = 1 is missing", "repeats board 1"]);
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

fn boards(arguments: &str, format: &str) -> Vec<queens::board::Board> {
    let reading = queens::board::read(crate::stdout(&format!("{arguments} --format {format}")).as_bytes()).unwrap();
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
    // One queen on each square of a row is also a diagonal, double-spaced.
    assert_refused(queens("check").write_stdin(crate::stdout("pawns list 1 5 --queens 1")), "double-spaced");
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

#[test]
fn each_wild_sample_gets_the_verdict_in_its_table() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/boards/wild");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), folder.read_dir().unwrap().count(), "a row for each sample");
    for row in table.lines().skip(1) {
        let [file, options, statuses, boards] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let output = queens(&format!("check {file} {options} --format json")).current_dir(&folder).output().unwrap();
        let (status, error) = (output.status.code().unwrap(), String::from_utf8_lossy(&output.stderr));
        assert!(statuses.contains(&status.to_string()), "{row}: {status} {error}");
        assert!(status != 2 || error.contains(": line "), "{row}: {error}");
        if !boards.is_empty() {
            let read: Vec<serde_json::Value> = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(read.len().to_string(), boards, "{row}");
        }
    }
}

#[test]
fn a_size_demands_full_solutions_that_keep_to_the_puzzle() {
    assert_says(check("--size 4", "1 3 0 2"), 0, &["Right: 1 solution for n = 4."]);
    assert_says(check("--size 5", "1 3 0 2"), 1, &["is 4×4, not 5×5", "the size is off by one"]);
    assert_says(check("--size 4", ".Q..\n...Q\nQ...\n...."), 1, &["has an empty row"]);
    assert_says(check("--size 4 --given 0,2", "1 3 0 2"), 1, &["lacks the given queen on (0, 2)", "exchanged"]);
    assert_says(check("--size 4 --blocked b4", "1 3 0 2"), 1, &["uses the blocked square (0, 1)"]);
    assert_says(check("--size 4 --given 0,1 --all", "1 3 0 2"), 0, &["Complete: 1 solution"]);
    assert_says(check("--size 4 --given 0,0", "No solution."), 0, &["the puzzle has no solution"]);
    assert_says(check("--size 8 --given 0,0", "No solution."), 1, &["the puzzle has a solution"]);
    assert_says(check("--size 8 --given 0,0", "4 solutions"), 0, &["the puzzle has 4 solutions"]);
    assert_refused(queens("check --given 0,0").write_stdin("1 3 0 2"), "--size");
    assert_refused(queens("check").write_stdin("92"), "--size");
}

#[test]
fn a_class_gets_a_line_each_and_the_worst_status() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("class/cara")).unwrap();
    let answers = [("class/ann", "1 3 0 2"), ("class/ben", "1 3 0"), ("class/cara/out", "0 1 2 3"), ("=1+1,x", "2")];
    answers.iter().for_each(|(file, text)| fs::write(folder.path().join(file), text).unwrap());
    let run = |arguments: &str, status: i32| {
        let ran = queens(&format!("check --size 4 {arguments}")).current_dir(&folder).assert().code(status);
        String::from_utf8_lossy(&ran.get_output().stdout).replace("class\\", "class/").replace("cara\\", "cara/")
    };
    let (text, json) = (run("class gone", 2), run("class/ann class/cara --format json", 1));
    let verdicts = Vec::from_iter(text.lines().map(|line| line.split_whitespace().nth(1).unwrap()));
    assert_eq!(verdicts, ["right", "unreadable", "wrong", "unreadable"], "{text}");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((json[1]["verdict"].as_str(), json[1]["boards"].as_u64()), (Some("wrong"), Some(1)));
    let csv = "\u{feff}file,verdict,boards,reason\n\"'=1+1,x\",right,0,n = 4 has 2 solutions\n";
    assert_eq!(run("=1+1,x --format csv", 0), csv);
}

#[test]
fn captions_can_be_listed() {
    let ran = queens("check --captions").write_stdin("By Ann\n1 3 0 2\n\nTotal: 1\n").assert().success();
    ran.stderr("caption: line 1: By Ann\ncaption: line 4: Total: 1\n");
}
