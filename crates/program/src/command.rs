//! Runs a shell command that the user typed.

use std::process::Command;
use std::time::Duration;

use crate::limits::MEGABYTE;
use crate::process::Launch;
use crate::{Error, Run, Stop};

/// How much of its output is kept. Every solution of n = 14 fits, drawn with spaces.
const KEPT: u64 = 256 * MEGABYTE;

/// Runs `command` in the shell, with `n` in place of each `{n}` and on stdin, for at most `time`.
///
/// It is not confined, and has this process's folder and environment.
pub fn run_command(command: &str, n: usize, time: Duration, stop: Stop<'_>) -> Result<Run, Error> {
    let command = shell(&command.replace("{n}", &n.to_string()));
    Launch { command, input: format!("{n}\n"), time, kept: KEPT, cell: None }.run(stop)
}

#[cfg(unix)]
pub(crate) fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.arg("-c").arg(line);
    command
}

#[cfg(windows)]
pub(crate) fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.args(["/S", "/C"]).raw_arg(format!("\"{line}\""));
    command
}
