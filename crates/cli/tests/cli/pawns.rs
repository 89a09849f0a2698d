//! `queens pawns`.

use queens::board::{Board, Chessman, Surface};
use serde_json::{Value, json};

use crate::{assert_refused, queens, stdout};

/// What a command prints on stdout and stderr, given that it ends with `status`.
fn run(arguments: &str, status: i32) -> (String, String) {
    let output = queens(arguments).assert().code(status).get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// Asserts that the board of `min`'s JSON is what the rest of it says.
fn assert_consistent(answer: &Value, surface: Surface) {
    let rows: Vec<&str> = answer["board"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
    let men = rows.iter().enumerate().flat_map(|(row, text)| {
        let man = move |(col, letter)| (row, col, if letter == "Q" { Chessman::Queen } else { Chessman::Pawn });
        text.match_indices(['Q', 'P']).map(man)
    });
    let board = Board::new(rows.len(), rows[0].len(), men).unwrap();
    assert!(board.is_peaceful(surface), "{answer}");
    assert_eq!(answer["queens"], board.count(Chessman::Queen));
    assert_eq!(answer["pawns"], board.count(Chessman::Pawn));
    assert_eq!(answer["surface"], surface.name());
}

#[test]
fn build_prints_the_board_alone_and_says_how_good_it_is() {
    let (board, note) = run("pawns build 4 10", 0);
    assert_eq!(board, ".QP..QPQ..\n...Q..P..Q\nQ..P..Q...\n..QPQP..Q.\n");
    assert_eq!(note, "chain: 10 queens and 6 pawns, proved least\n");
    assert!(run("pawns build 20", 0).1.starts_with("dartboard: 100 queens and 96 pawns, the best known"));
    assert!(run("pawns build 8 --pattern stripe", 0).1.contains("14 pawns, not the fewest: dartboard takes fewer"));
    assert_eq!(stdout("pawns build 1 3 --format fen"), "QPQ w - - 0 1\n");
    assert!(stdout("pawns build 6 --format svg").starts_with("<svg"));
    assert_consistent(&serde_json::from_str(&stdout("pawns build 6 9 --format json")).unwrap(), Surface::Plane);
}

#[test]
fn min_finds_the_most_queens_and_the_fewest_pawns() {
    let answer: Value = serde_json::from_str(&stdout("pawns min 5 7 --surface mobius --format json")).unwrap();
    assert_consistent(&answer, Surface::Mobius);
    let numbers = ["queens", "pawns", "lower_bound", "proved"].map(|field| answer[field].clone());
    assert_eq!(json!(numbers), json!([10, 17, 17, true]));
    let (board, note) = run("pawns min 5 --queens 6 --threads 3", 0);
    assert_eq!((board.lines().count(), board.matches('P').count()), (5, 3));
    assert_eq!(note, "6 queens and 3 pawns, proved least\n");
}

#[test]
fn count_says_how_many_pawns_it_chose() {
    assert_eq!(run("pawns count 6", 0), ("80\n".into(), "with 9 queens and 6 pawns, the fewest\n".into()));
    assert_eq!(run("pawns count 6 --queens 9 --pawns 6", 0), ("80\n".into(), String::new()));
}

#[test]
fn queens_that_were_assumed_are_named() {
    for command in ["count 8 --pawns 1", "list 8 --pawns 1", "list 8", "min 8", "cnf 8 --pawns 1"] {
        assert!(run(&format!("pawns {command}"), 0).1.contains("16 queens (the most that fit)"), "{command}");
    }
}

#[test]
fn count_as_json_has_the_whole_question() {
    let answer: Value = serde_json::from_str(&stdout("pawns count 4 10 --distinct --format json")).unwrap();
    let expected = json!({"rows": 4, "cols": 10, "surface": "plane", "queens": 10, "pawns": 6, "distinct": true, "arrangements": "6"});
    assert_eq!(answer, expected);
}

#[test]
fn a_forced_board_is_listed_at_any_size() {
    assert_eq!(stdout("pawns list 41 --limit 1"), stdout("pawns build 41"));
}

#[test]
fn a_solvers_answer_is_read_back() {
    let read = |model: &str| queens("pawns cnf 1 3 --pawns 1 --model -").write_stdin(model).assert();
    read("s SATISFIABLE\nv 1 -2 3 -4 5 -6 0\n").success().stdout("QPQ\n");
    read("s UNSATISFIABLE\n").code(1).stdout("");
    read("s SATISFIABLE\nv 1 -2 3 -4 -5 -6 0\n").code(2).stdout("");
}

#[test]
fn out_of_time_min_is_unproved_and_count_prints_nothing() {
    let (answer, note) = run("pawns min 24 --seconds 0.1 --format json", 1);
    let answer: Value = serde_json::from_str(&answer).unwrap();
    assert_consistent(&answer, Surface::Plane);
    assert_eq!((&answer["proved"], &answer["pawns"]), (&json!(false), &json!(140)));
    assert!(note.contains("unproved"), "{note}");
    assert_eq!(run("pawns count 24 --seconds 0.1", 1).0, "");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_list_with_whole_boards() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    let arguments = "pawns list 2 40 --format json".split(' ');
    let mut child = Command::new(env!("CARGO_BIN_EXE_queens")).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
    // Once there is output, the handler is in place.
    let (mut out, mut text) = (child.stdout.take().unwrap(), vec![0]);
    out.read_exact(&mut text).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    out.read_to_end(&mut text).unwrap();
    assert_eq!(crate::ending(child.wait().unwrap()), -2);
    assert!(!serde_json::from_slice::<Vec<[String; 2]>>(&text).unwrap().is_empty());
}

#[test]
fn count_prints_the_number_alone() {
    assert_eq!(stdout("pawns count 4 10"), "18\n");
    assert_eq!(stdout("pawns count 2 40"), "59005936166130\n");
    assert_eq!(stdout("pawns count 8 --queens 8 --pawns 0"), "92\n");
    assert_eq!(stdout("pawns count 8 --queens 9 --pawns 1 --distinct"), "16\n");
    assert_eq!(stdout("pawns count 8 --queens 9 --pawns 0"), "0\n");
    assert_eq!(stdout("pawns count 5 9 --surface torus --threads 2"), "2160\n");
}

#[test]
fn list_gives_the_boards_that_count_counts() {
    let boards =
        |options| serde_json::from_str::<Vec<Vec<String>>>(&stdout(&format!("pawns list {options} --format json")));
    assert_eq!(boards("4 10").unwrap().len(), 18);
    assert_eq!(boards("4 10 --distinct").unwrap().len(), 6);
    assert_refused(&mut queens("pawns list 4 10 --limit 0"), "at least 1");
    assert_eq!(stdout("pawns list 2 40 --limit 3").split("\n\n").count(), 3);
    assert_eq!(run("pawns list 3 --queens 4 --pawns 1", 0), (String::new(), "there is no such arrangement\n".into()));
    let (picture, note) = run("pawns list 2 12 --format svg", 0);
    assert!(picture.contains("100 boards") && note.contains("only the first 100"), "{note}");
}

#[test]
fn drawings_name_the_surface_that_was_searched() {
    for command in ["pawns min 5 --queens 5", "pawns list 5 --queens 5 --limit 2"] {
        for format in ["svg", "latex"] {
            for surface in ["plane", "cylinder"] {
                let drawing = stdout(&format!("{command} --surface {surface} --format {format}"));
                assert!(
                    drawing.contains(&format!("5 {surface}")) && drawing.contains("5 queens, 0 pawns"),
                    "{drawing}"
                );
            }
        }
    }
    assert_refused(&mut queens("pawns build 100 --format latex"), "at most 1000 pieces");
}

#[test]
fn table_writes_the_chosen_surfaces() {
    let folder = tempfile::tempdir().unwrap();
    queens("pawns table --max-size 4 --surface torus").current_dir(&folder).assert().success().stdout("");
    let csv = std::fs::read_to_string(folder.path().join("reports/latest/pawns/pawns.csv")).unwrap();
    assert!(csv.contains("torus,4,4,4,true,4,4,true,8,1,,") && !csv.contains("plane"), "{csv}");
    let beneath_a_file = folder.path().join("reports/latest/pawns/pawns.csv/tables");
    assert_refused(queens("pawns table --max-size 16 --out").arg(beneath_a_file), "cannot write into");
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason() {
    for (arguments, cause) in [
        ("build 6 --pattern dartboard", "6×6 takes corner or stripe"),
        ("build 0", "at least 1"),
        ("build 3 -1", "at least 1"),
        ("build 100000", "too large to build"),
        ("min 8 --queens 17", "the most is 16"),
        ("count 5 --queens 6 --surface torus", "the most is 5"),
        ("min 100", "queens pawns build 100 100"),
        ("list 20 --surface cylinder", "too large for exact search"),
        ("count 2 300", "too large for exact search"),
        ("list 2 300 --format json", "too large for exact search"),
        ("cnf 33 --pawns 1", "1024 squares"),
        ("cnf 4", "--pawns"),
        ("cnf 4 --pawns 0 --model no-such-file", "no-such-file"),
        ("count 4 --pawns -1", "at least 0"),
        ("table --max-size 17", "the most is 16"),
    ] {
        assert_refused(&mut queens(&format!("pawns {arguments}")), cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in ["build 8", "min 4", "count 4", "list 2 40", "cnf 4 --pawns 0"] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_queens"));
        command.arg("pawns").args(arguments.split(' ')).stdout(std::fs::File::create("/dev/full").unwrap());
        assert_eq!(command.output().unwrap().status.code(), Some(2), "{arguments}");
    }
}

#[test]
fn a_drawing_says_if_its_pawns_are_not_proved_fewest() {
    for (arguments, status, is_marked) in
        [("build 4 10", 0, false), ("build 8", 0, true), ("min 8", 0, false), ("min 24 --seconds 0.05", 1, true)]
    {
        for format in ["svg", "latex"] {
            let (drawing, _) = run(&format!("pawns {arguments} --format {format}"), status);
            assert_eq!(drawing.contains("not proved fewest"), is_marked, "{arguments} as {format}");
        }
    }
}
