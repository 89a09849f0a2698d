//! Limits that a shell or a scheduler sets, and terminals that can do little.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use tempfile::tempdir;

use crate::assert_refused;
use crate::checkpoint::{Background, assert_says, run_in};

/// The binary, with these arguments, under the limit that `ulimit` sets with these options.
fn limited(options: &str, arguments: &str) -> assert_cmd::Command {
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", &format!(r#"ulimit {options} && exec "$0" {arguments}"#), env!("CARGO_BIN_EXE_queens")]);
    shell
}

#[test]
fn a_file_that_cannot_grow_keeps_what_it_has() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "count 16 --checkpoint q").success();
    let start = fs::read(folder.path().join("q")).unwrap()[..300].to_vec();
    fs::write(folder.path().join("q"), &start).unwrap();

    assert_refused(limited("-f 1", "count 16 --checkpoint q").current_dir(&folder), "cannot save");
    assert!(fs::read(folder.path().join("q")).unwrap().starts_with(&start));
    let resumed = run_in(folder.path(), "count 16 --checkpoint q").success().stdout("14772512\n");
    assert_says(&resumed.get_output().stderr, &["resuming n = 16", "torn or damaged"]);
}

#[test]
fn a_limit_on_file_size_leaves_the_old_files_and_no_temporary_ones() {
    let old = crate::stdout("trace 1 --format json").into_bytes();
    for arguments in [
        "trace 6 --out old",
        "pawns table --max-size 4 --out .",
        "report --min-n 4 --max-n 4 --threads 1 --strategy split --out .",
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("old"), &old).unwrap();
        let ended = limited("-f 1", arguments).current_dir(&folder).assert().code(2);
        assert_says(&ended.get_output().stderr, &["File too large"]);
        let left = Vec::from_iter(fs::read_dir(&folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).ok()));
        assert_eq!(left, [Some(old.clone())], "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn under_a_limit_on_memory_it_counts_on_fewer_threads_or_refuses() {
    for limit in ["-v 1000000", "-v 300000", "-v 80000", "-d 60000"] {
        let counted = limited(limit, "count 16 --threads 32").assert().success().stdout("14772512\n");
        assert_says(&counted.get_output().stderr, &["the limit on memory"]);
    }
    limited("-v 1000000", "pawns count 8 --threads 32").assert().success().stdout(crate::stdout("pawns count 8"));
    for arguments in ["count 32 --threads 1", "estimate 32 --threads 1 --seconds 0.1"] {
        assert_refused(&mut limited("-v 100000", arguments), "the limit here is 97 MB");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_job_that_memory_has_no_room_for_says_what_it_needs() {
    for arguments in [
        "find 100000000",
        "solve 100000000 --any --format fen",
        "pawns build 10000",
        "pawns min 9999",
        "pawns list 9999",
    ] {
        assert_refused(&mut limited("-v 300000", arguments), "MB of memory, and the limit here is 292 MB");
    }
    let diagonals = format!("n = 10000000\ndiags = [{}]", "[9999999,1],".repeat(5));
    assert_refused(limited("-v 300000", "find --puzzle -").write_stdin(diagonals), "the limit here is 292 MB");
    for arguments in ["find 10000 --strategy forward", "puzzle 1000 --kind blocked", "pawns count 100 --queens 3"] {
        assert_refused(&mut limited("-d 20000", arguments), "the limit here is 19 MB");
    }
    for arguments in ["find 300000", "pawns build 500"] {
        limited("-v 300000", arguments).assert().success();
    }
}

#[test]
fn no_more_threads_are_started_than_can_be_used() {
    let counted = crate::queens("count 12 --threads 1000000").assert().success().stdout("14200\n");
    let most = std::thread::available_parallelism().unwrap().get().max(64);
    assert_says(&counted.get_output().stderr, &[&format!("going on with {most}")]);
}

/// The binary, with an input that never ends and an output that is not read until it has ended.
fn blocked(arguments: &str) -> Background {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Background(command.spawn().unwrap())
}

/// Waits for its end, which only a limit or a signal can bring.
fn ending(Background(child): &mut Background) -> i32 {
    let _input = child.stdin.take();
    crate::ending(child.wait().unwrap())
}

const ENDLESS_OUTPUTS: [&str; 3] = ["find 2000 --format text", "pawns min 999", "pawns list 8 --queens 4"];

#[test]
fn a_time_limit_holds_while_the_input_or_the_output_is_blocked() {
    let mut reading = blocked("find --puzzle - --format json --seconds 0.1");
    let mut printing = ENDLESS_OUTPUTS.map(|arguments| blocked(&format!("{arguments} --seconds 0.5")));
    assert_eq!((ending(&mut reading), printing.each_mut().map(ending)), (1, [1; 3]));
    let answer: serde_json::Value = serde_json::from_reader(reading.0.stdout.take().unwrap()).unwrap();
    assert_eq!(answer["status"], "unknown");
}

#[test]
fn a_signal_is_obeyed_while_the_output_is_blocked() {
    for arguments in ENDLESS_OUTPUTS.into_iter().chain(["solve 12", "pawns build 999", "pawns cnf 16 --pawns 60"]) {
        let mut printing = blocked(arguments);
        printing.0.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        Command::new("sh").args(["-c", &format!("kill -TERM {}", printing.0.id())]).status().unwrap();
        assert_eq!(ending(&mut printing), -signal_hook::consts::SIGTERM, "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_that_cannot_redraw_gets_lines_of_progress() {
    use std::io::{BufRead, BufReader};

    use rustix::pty::{self, OpenptFlags};

    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let screen = pty::openpt(flags).unwrap();
    pty::unlockpt(&screen).unwrap();
    let terminal = fs::File::options().write(true).open(pty::ptsname(&screen, []).unwrap().to_str().unwrap()).unwrap();
    // The limit ends a count that shows nothing, and with it the reading below.
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -t 8 && exec "$0" count 23 --threads 1"#, env!("CARGO_BIN_EXE_queens")]);
    let _count = Background(command.env("TERM", "dumb").stderr(terminal).spawn().unwrap());
    drop(command);
    let mut lines = BufReader::new(fs::File::from(screen)).lines().map_while(Result::ok);
    let line = lines.find(|line| line.contains("% in")).expect("there is a line of progress");
    assert!(line.starts_with("n = 23: ") && !line.contains('\x1b'), "{line:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn two_counts_are_never_pinned_to_one_core() {
    use crate::checkpoint::saved;

    let pinned = [(); 2].map(|()| {
        let folder = tempdir().unwrap();
        let mut count = Background::start(folder.path(), "count 22 --checkpoint q --threads 1 --pin");
        count.until(|| saved(folder.path()) > 0);
        let cpu = |thread: std::io::Result<fs::DirEntry>| {
            let status = fs::read_to_string(thread.unwrap().path().join("status")).unwrap();
            status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")?.trim().parse::<usize>().ok())
        };
        (fs::read_dir(format!("/proc/{}/task", count.0.id())).unwrap().find_map(cpu), count, folder)
    });
    // A count that finds no core free is not pinned at all.
    let [first, second] = [pinned[0].0, pinned[1].0];
    assert!(first.is_none() || first != second || queens::default_threads() == 1, "both are on CPU {first:?}");
}
