use std::io::Read;
use std::process::{Command, Stdio};

use crate::{assert_refused, queens, stdout};

#[test]
fn each_format_lists_the_boards_in_order() {
    assert_eq!(stdout("solve 4"), ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n");
    assert_eq!(stdout("solve 4 --format columns --strategy naive"), "1 3 0 2\n2 0 3 1\n");
    assert_eq!(stdout("solve 2 --piece rook --limit 1"), "R.\n.R\n");
    assert_eq!(stdout("solve 6 --distinct --format columns"), "1 3 5 0 2 4\n");
    let json = |arguments| serde_json::from_str::<Vec<Vec<String>>>(&stdout(arguments)).unwrap();
    assert_eq!(json("solve 4 --format json"), [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]);
    assert_eq!(json("solve 0 --format json"), [Vec::<String>::new()]);
}

#[test]
fn no_solution_is_said_on_stderr_and_is_no_error() {
    for arguments in ["solve 3", "solve 2 --any"] {
        let output = queens(arguments).assert().success().stdout("").get_output().clone();
        assert!(String::from_utf8_lossy(&output.stderr).contains("no solution"));
    }
    assert_eq!(stdout("solve 3 --format json"), "[]\n");
}

#[test]
fn an_svg_says_when_it_holds_only_some() {
    let note = |arguments| String::from_utf8(queens(arguments).assert().success().get_output().stderr.clone()).unwrap();
    assert!(note("solve 9 --format svg").contains("100 boards"));
    assert_eq!(note("solve 9 --format svg --limit 100"), "");
}

#[test]
fn a_constructed_board_passes_the_checker() {
    assert_eq!(stdout("solve 100 --any").lines().count(), 100);
    for n in [101, 104, 5000] {
        let columns = stdout(&format!("solve {n} --any"));
        assert_eq!((columns.lines().count(), columns.split(' ').count()), (1, n));
        queens("check").write_stdin(columns).assert().success();
    }
}

#[test]
fn impossible_requests_are_refused_before_any_output() {
    assert_refused(&mut queens("solve 33"), "--any");
    assert_refused(&mut queens("solve 100000001 --any"), "the most is 100000000");
    assert_refused(&mut queens("solve 8 --strategy split --format json"), "row-by-row");
    assert_refused(&mut queens("solve 8 --limit 0"), "at least 1");
}

fn solve_into(stdout: impl Into<Stdio>) -> std::process::Child {
    Command::new(env!("CARGO_BIN_EXE_queens"))
        .args(["solve", "19"])
        .stdout(stdout)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = solve_into(Stdio::piped());
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let output = solve_into(std::fs::File::create("/dev/full").unwrap()).wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
}
