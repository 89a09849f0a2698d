//! Runs the real binary as a user would. A module for each command keeps them in one test program, which links once.

mod check;
mod checkpoint;
mod count;
mod docs;
mod estimate;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod limits;
mod merge;
mod pawns;
mod puzzles;
mod report;
#[cfg(unix)]
mod signals;
mod solve;
mod trace;
mod variants;
mod verify;

use assert_cmd::Command;

/// The binary, with these space-separated arguments.
fn queens(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    command.args(arguments.split_whitespace());
    command
}

/// The status with which a process ended, or minus the number of the signal by which it died.
#[cfg(unix)]
fn ending(status: std::process::ExitStatus) -> i32 {
    status.code().unwrap_or_else(|| -std::os::unix::process::ExitStatusExt::signal(&status).unwrap())
}

/// What a command that must succeed prints on stdout.
fn stdout(arguments: &str) -> String {
    String::from_utf8(queens(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

/// Asserts that a command ends with status 2, prints no result, and names `cause` on stderr.
fn assert_refused(command: &mut Command, cause: &str) {
    let output = command.assert().code(2).stdout("").get_output().clone();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(stderr.contains(cause), "expected {cause:?} in {stderr:?}");
}
