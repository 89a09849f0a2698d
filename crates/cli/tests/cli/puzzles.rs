//! Puzzles in `count`, `solve` and `find`, and `queens puzzle`.

use serde_json::{Value, json};

use crate::{assert_refused, queens, stdout};

const NAUCK: &str = "--given b4 --given d5";

/// The status, stdout and stderr.
fn run(arguments: &str, stdin: &str) -> (i32, String, String) {
    let output = queens(arguments).write_stdin(stdin).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// The status, and the object without its time.
fn find(arguments: &str) -> (i32, Value) {
    let (status, stdout, _) = run(&format!("find {arguments} --format json"), "");
    let mut answer: Value = serde_json::from_str(&stdout).unwrap();
    assert!(answer.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
    (status, answer)
}

#[test]
fn naucks_puzzle_has_two_solutions_however_it_is_given() {
    assert_eq!(stdout(&format!("count 8 {NAUCK}")), "2\n");
    assert_eq!(stdout("count 8 --given 4,1 --given 3,3 --strategy naive"), "2\n");
    assert_eq!(run("count --puzzle - --given d5", "letting n = 8\nletting init = [[4,1]]").1, "2\n");
    let listed = stdout(&format!("solve 8 {NAUCK} --format columns"));
    assert_eq!(listed.lines().count(), 2);
    assert!(listed.lines().all(|board| board[6..9] == *"3 1"));
    assert!(listed.contains(&stdout(&format!("find 8 {NAUCK} --format columns"))));
}

#[test]
fn rooks_keep_to_a_puzzle() {
    // With the main diagonal blocked, they are the derangements.
    assert_eq!(stdout("count 4 --piece rook --blocked 0,0 --blocked 1,1 --blocked 2,2 --blocked 3,3"), "9\n");
    assert_eq!(stdout("count 4 --piece rook --given 0,0 --given 1,1"), "2\n");
}

#[test]
fn chess_squares_follow_each_size_of_a_range() {
    assert_eq!(stdout("count 4..6 --given a2"), "4 1\n5 2\n6 1\n");
}

#[test]
fn given_queens_that_clash_mean_no_solution_and_stderr_says_why() {
    for (command, status, printed) in [("count", 0, "0\n"), ("solve", 0, ""), ("find", 1, "")] {
        let (code, stdout, stderr) = run(&format!("{command} 30 --given a1 --given c3"), "");
        assert_eq!((code, stdout.as_str()), (status, printed));
        assert!(stderr.contains("the given queens on c3 and a1 attack each other along a diagonal"), "{stderr}");
    }
}

#[test]
fn a_line_with_no_open_square_means_no_solution_and_stderr_says_why() {
    for (grid, why) in [
        (
            ".....\n.....\n#####\n.....\n.....",
            "every square of row 2 (from 0) is blocked, and a solution needs a queen in each row",
        ),
        ("...#\n...#\n...#\n...#", "every square of column 3 (from 0) is blocked,"),
        ("Q...\n..##\n....\n....", "every square of row 1 (from 0) is blocked, or attacked by a given queen,"),
        (".Q.\n...\n...", "every square of row 1 (from 0) is attacked by a given queen,"),
    ] {
        for (command, status, printed) in [("count", 0, "0\n"), ("solve", 0, ""), ("find", 1, "")] {
            let (code, stdout, stderr) = run(&format!("{command} --puzzle -"), grid);
            assert!(code == status && stdout == printed && stderr.contains(why), "{command}: {stderr}");
        }
    }
}

#[test]
fn diagonals_chooses_how_many_of_a_files_diagonals_are_excluded() {
    // Of the ten solutions of n = 5, two have a queen on 0,0, and all have one on the long diagonal from there.
    let file = "n =  5\nnumdiags =  2\ndiags =  [[0, 1], [4, 0]]\n";
    for (flag, solutions) in [("--diagonals 0", 10), ("--diagonals 1", 8), ("", 0)] {
        let run = |command| run(&format!("{command} --puzzle - {flag}"), file);
        assert_eq!(run("count").1, format!("{solutions}\n"));
        assert_eq!(run("solve --format columns").1.lines().count(), solutions);
        assert_eq!(run("find").0 == 0, solutions > 0);
    }
    assert_refused(queens("count --puzzle - --diagonals 3").write_stdin(file), "it lists 2 diagonals");
    assert_refused(&mut queens("count 4 --diagonals 1"), "--puzzle");
}

#[test]
fn a_bad_puzzle_is_refused_by_every_command() {
    for command in ["count", "solve", "find"] {
        let refused = |arguments: &str, stdin: &str, cause| {
            assert_refused(queens(&format!("{command} {arguments}")).write_stdin(stdin), cause);
        };
        refused("8 --given i4", "", "square i4 is off the 8×8 board");
        refused("8 --blocked -1,4", "", "square -1,4 is off the 8×8 board");
        refused("8 --given b4 --blocked 4,1", "", "square b4 is both given and blocked");
        refused("8 --given four", "", "`four` is not one square");
        refused("--given b4", "", "N");
        refused("--puzzle missing.txt", "", "cannot read the puzzle in missing.txt");
        refused("--puzzle -", "..\n.", "line 2: the grid is ragged");
        refused("--puzzle -", "..\n..\ngiven: 0,1", "line 3: `given: 0,1` may be a rule");
        refused("3 --puzzle -", "..\n..", "the size is 3, but the puzzle in standard input has n = 2");
        refused("--puzzle -", "letting n = 100000001", "too large for a puzzle");
        refused("8 --given b4 --strategy split", "", "`split`");
    }
}

#[test]
fn what_cannot_keep_to_a_puzzle_refuses_it() {
    for (arguments, cause) in [
        ("count 8 --distinct", "a puzzle has fewer symmetries"),
        ("count 8 --classes", "a puzzle has fewer symmetries"),
        ("solve 8 --distinct", "a puzzle has fewer symmetries"),
        ("count 8 --strategy symmetry", "`symmetry` cannot take given queens or blocked squares"),
        ("count 8 --checkpoint unmade.ckpt", "--checkpoint"),
        ("solve 8 --any", "--any"),
        ("count 8 --strategy repair", "`repair` cannot count"),
        ("solve 8 --strategy repair", "`repair` cannot list solutions"),
        ("solve 33", "`queens find`"),
        ("find 33 --strategy bitmask", "n = 33 is too large for `bitmask`; the most is 32"),
    ] {
        assert_refused(&mut queens(&format!("{arguments} --given b4")), cause);
    }
    assert_refused(queens("count --puzzle -").write_stdin("letting n = 33"), "the most is 32");
}

#[test]
fn find_says_found_none_or_unknown() {
    let columns = [0, 4, 7, 5, 2, 6, 1, 3];
    assert_eq!(
        find("8 --strategy bitmask --stats"),
        (0, json!({"n": 8, "strategy": "bitmask", "status": "found", "columns": columns, "nodes": "113"}))
    );
    assert_eq!(
        find("3 --strategy links"),
        (1, json!({"n": 3, "strategy": "links", "status": "none", "columns": null}))
    );
    for (arguments, remark) in
        [("3 --strategy repair", "gave up"), ("20 --strategy naive --seconds 0.05", "time ran out")]
    {
        let (status, answer) = find(arguments);
        assert_eq!((status, &answer["status"]), (1, &json!("unknown")));
        let (status, stdout, stderr) = run(&format!("find {arguments}"), "");
        assert!(status == 1 && stdout.is_empty() && stderr.contains(remark), "{stderr}");
    }
}

#[test]
fn find_prints_boards_as_solve_does() {
    for format in ["text", "columns", "fen", "svg"] {
        let (found, first) = (
            stdout(&format!("find 6 --strategy hashset --format {format}")),
            stdout(&format!("solve 6 --limit 1 --format {format}")),
        );
        assert_eq!(found, first);
    }
    let large = stdout("find 5000 --seed 3 --threads 1");
    assert_eq!(large.split(' ').count(), 5000);
    queens("check").write_stdin(large.clone()).assert().success();
    assert_eq!(large, stdout("find 5000 --seed 3 --threads 1"));
    assert_ne!(large, stdout("find 5000 --seed 4 --threads 1"));
}

#[test]
fn a_new_exercise_has_one_completion_and_names_its_seed() {
    let (_, exercise, stderr) = run("puzzle 10", "");
    assert_eq!(run("count --puzzle -", &exercise).1, "1\n");
    assert_eq!(stdout(&format!("puzzle 10 {}", stderr.strip_suffix(" makes this puzzle again\n").unwrap())), exercise);
    assert_eq!(stdout("puzzle 28 --kind blocked --seed 1").matches('#').count(), 595);
    assert_refused(&mut queens("puzzle 3"), "from n = 4 to 256");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_ends_a_search_as_unknown() {
    use std::process::{Command, Stdio};

    let arguments = "find 30 --strategy naive --threads 2 --format json".split(' ');
    let child = Command::new(env!("CARGO_BIN_EXE_queens"))
        .args(arguments)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The threads start after the signals' handlers are in place.
    while std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 2 {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((crate::ending(output.status), &answer["status"]), (-2, &json!("unknown")));
}
