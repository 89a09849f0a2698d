//! `queens grade`, on classes of shell scripts. `.ci/languages` grades the languages that need more than Rust.

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::{assert_refused, ending, queens};

const RIGHT: &str = "case $1 in 1) echo 1;; 4) echo 2;; 5) echo 10;; *) echo 0;; esac";

/// A folder with these files in its `class`.
fn class(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    folder
}

fn grade(folder: &TempDir, arguments: &str) -> Command {
    let unconfined = if cfg!(target_os = "linux") { "" } else { "--unconfined" };
    let mut command = queens(&format!("grade class {unconfined} {arguments}"));
    command.current_dir(folder);
    command
}

/// The status, and a line for each student with the verdict at each size.
fn verdicts(command: &mut Command) -> (i32, Vec<String>) {
    let ran = command.args(["--format", "csv"]).output().unwrap();
    let mut reader = csv::Reader::from_reader(&ran.stdout[..]);
    assert_eq!(reader.headers().unwrap(), &["student", "n", "verdict", "seconds", "reason"][..], "{ran:?}");
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let line =
        |rows: &[csv::StringRecord]| rows.iter().fold(format!("{}:", &rows[0][0]), |line, row| line + " " + &row[2]);
    (ending(ran.status), rows.chunk_by(|one, next| one[0] == next[0]).map(line).collect())
}

fn written(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join("marks").join(name)).unwrap()
}

#[test]
fn each_verdict_is_given_and_each_student_is_told_what_to_do() {
    let folder = class(&[
        ("attacks.sh", "[ $1 = 4 ] && printf '1 3 0 2\\n0 1 2 3\\n' || echo 0"),
        ("crashes/main.sh", "echo 0; echo 'Error: the cause' >&2; exit 1"),
        ("empty/.keep", ""),
        ("hangs.sh", "[ $1 = 3 ] && sleep 60; echo 0"),
        ("right.sh", RIGHT),
        ("stdin.sh", &format!("read n; set -- $n; {RIGHT}")),
        ("vague.sh", "echo finished"),
    ]);
    let expected = [
        "attacks: right right wrong",
        "crashes: crashed crashed crashed",
        "empty: unbuilt unbuilt unbuilt",
        "hangs: right timeout timeout",
        "right: right right right",
        "stdin: right right right",
        "vague: unreadable unreadable unreadable",
    ];
    assert_eq!(
        verdicts(&mut grade(&folder, "--sizes 2..4 --seconds 2 --run sh --out marks")),
        (1, expected.map(String::from).into())
    );
    let attacks = written(&folder, "attacks.txt");
    assert!(
        attacks.contains("Start at n = 4") && attacks.matches('Q').count() >= 4 && !attacks.contains("hangs"),
        "{attacks}"
    );
    assert!(written(&folder, "crashes.txt").contains("    Error: the cause"));
    assert!(written(&folder, "grades.csv").contains("hangs,4,timeout,,\"not run, since n = 3"));
    let json: serde_json::Value = serde_json::from_str(&written(&folder, "grades.json")).unwrap();
    assert_eq!((&json["leaderboard"]["n"], json["leaderboard"]["places"].as_array().unwrap().len()), (&4.into(), 2));
    for text in ["Leaderboard at n = 4", ">naive<", ">hashset<", ">bitmask<", ">the program<"] {
        assert!(written(&folder, "index.html").contains(text), "{text}");
    }
}

#[test]
fn the_task_says_what_is_right() {
    let folder = class(&[("all.sh", "echo 1 3 0 2; echo 2 0 3 1"), ("count.sh", "echo 2"), ("one.sh", "echo 1 3 0 2")]);
    let right = |task: &str| {
        let (_, lines) = verdicts(&mut grade(&folder, &format!("--sizes 4 --run sh {task}")));
        Vec::from_iter(lines.iter().filter_map(|line| line.strip_suffix(": right"))).join(" ")
    };
    assert_eq!([right(""), right("--task all")], ["all count", "all"]);
    assert!(right("--task one").contains("one") && !right("--task one").contains("count"));
    assert!(right("--task count").contains("count") && !right("--task count").contains("one"));
}

#[test]
fn a_lone_zero_is_a_board_only_from_a_program_that_lists_boards() {
    let folder =
        class(&[("list.sh", "case $1 in 1) echo 0;; 4) echo 1 3 0 2; echo 2 0 3 1;; esac"), ("zero.sh", "echo 0")]);
    let (_, lines) = verdicts(&mut grade(&folder, "--sizes 1..4 --run sh"));
    assert_eq!(lines, ["list: right right right right", "zero: wrong right right wrong"]);
}

#[test]
fn a_log_is_no_part_of_the_answer_but_shows_where_it_went_wrong() {
    let script = |board: [usize; 4]| {
        let steps = |verb| (0..4).map(move |row| format!("echo '{verb} queen at ({row}, {})'", board[row]));
        let lines = steps("Placing").chain([format!("echo 'Solution: {board:?}'")]).chain(steps("Removing").rev());
        Vec::from_iter(lines).join("\n")
    };
    let folder = class(&[
        ("attacks.sh", &script([1, 3, 2, 0])),
        ("none.sh", "echo 0 solutions"),
        ("right.sh", &script([1, 3, 0, 2])),
    ]);
    let (_, lines) = verdicts(&mut grade(&folder, "--sizes 4 --task one --run sh --out marks"));
    assert_eq!(lines, ["attacks: wrong", "none: wrong", "right: right"]);
    assert!(written(&folder, "attacks.txt").contains("its log goes wrong at line 3"));
    assert!(written(&folder, "none.txt").contains("  .  Q  .  .\n"));
}

#[test]
fn names_and_output_stay_text() {
    let script = "printf '<script>x</script>\\033[2J\\n'; exit 1";
    let folder = class(&[
        ("=1+1 <b>Zoë.sh", script),
        ("$(echo); 'a\".sh", RIGHT),
        ("line\nbreak\x1b.sh", RIGHT),
        ("-n.sh", RIGHT),
    ]);
    let ran = grade(&folder, "--sizes 4 --run sh --out marks").assert().code(1);
    let table = String::from_utf8_lossy(&ran.get_output().stdout).into_owned();
    assert!(table.contains("3 of 4 programs") && !table.contains('\x1b'), "{table}");
    let (page, csv) = (written(&folder, "index.html"), written(&folder, "grades.csv"));
    assert!(!page.contains("<b>") && !page.contains("<script") && page.contains("Zoë"));
    assert!(csv.starts_with('\u{feff}') && csv.contains("\n'=1+1 <b>Zoë,4,crashed"), "{csv}");
    assert!(!written(&folder, "=1+1 <b>Zoë.txt").contains('\x1b'));
}

#[test]
fn a_missing_compiler_is_no_mark_against_a_student() {
    let folder = class(&[("gopher.go", "package main"), ("right.sh", RIGHT)]);
    let tools = folder.path().join("tools");
    fs::create_dir(&tools).and_then(|()| std::os::unix::fs::symlink("/bin/sh", tools.join("sh"))).unwrap();
    let mut command = grade(&folder, "--sizes 4 --run sh");
    let stderr = command.env("PATH", &tools).output().unwrap().stderr;
    assert!(
        String::from_utf8(stderr)
            .unwrap()
            .contains("Go needs `go`, which is not installed or not on the PATH. Not graded: gopher")
    );
    assert_eq!(verdicts(&mut command), (2, vec!["right: right".into()]));
    assert_refused(&mut grade(&folder, "--sizes 4 --run no-such-interpreter"), "needs `no-such-interpreter`");
}

#[test]
fn rust_is_built_however_the_file_was_saved() {
    let folder = class(&[("broken.rs", "fn main() { missing }")]);
    let utf16 = "\u{feff}fn main() {\r\n    println!(\"2\");\r\n}".encode_utf16().flat_map(u16::to_le_bytes);
    fs::write(folder.path().join("class/my program.rs"), Vec::from_iter(utf16)).unwrap();
    assert_eq!(verdicts(&mut grade(&folder, "--sizes 4 --out marks")).1, ["broken: unbuilt", "my program: right"]);
    assert!(written(&folder, "broken.txt").contains("missing"));
}

#[test]
fn marks_never_replace_other_files_and_are_not_taken_for_a_student() {
    let folder = class(&[("ann/main.sh", RIGHT), ("bob.sh", RIGHT)]);
    fs::create_dir(folder.path().join("notes"))
        .and_then(|()| fs::write(folder.path().join("notes/bob.txt"), "mine"))
        .unwrap();
    for (arguments, cause) in [
        ("--sizes 4 --out notes", "would be lost"),
        ("--sizes 4 --out class", "holds students' work"),
        ("--sizes 4 --out class/ann/new", "holds students' work"),
        ("--sizes 28..31", "no published count"),
        ("--sizes 4 --allow-read missing", "cannot read missing"),
    ] {
        assert_refused(&mut grade(&folder, arguments), cause);
    }
    assert_refused(queens("grade --sizes 4").arg(folder.path().join("class/bob.sh")), "not a folder");
    for _ in 0..2 {
        assert_eq!(
            verdicts(&mut grade(&folder, "--sizes 4 --run sh --out class/marks")),
            (0, vec!["ann: right".into(), "bob: right".into()])
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_student_reads_neither_a_classmate_nor_the_teachers_home() {
    let folder = class(&[("ann/answer", "2"), ("ann/main.sh", "cat answer")]);
    let root = folder.path().display();
    fs::create_dir(folder.path().join("home"))
        .and_then(|()| fs::write(folder.path().join("home/answer"), "2"))
        .unwrap();
    fs::write(folder.path().join("class/copies.sh"), format!("cat {root}/class/ann/answer")).unwrap();
    fs::write(folder.path().join("class/pries.sh"), format!("cat {root}/home/answer")).unwrap();
    let with = |flags: &str| {
        verdicts(grade(&folder, &format!("--sizes 4 --run sh {flags}")).env("HOME", folder.path().join("home"))).1
    };
    assert_eq!(with("--allow-read ."), ["ann: right", "copies: crashed", "pries: crashed"]);
    assert_eq!(with("--unconfined"), ["ann: right", "copies: right", "pries: right"]);
}

#[cfg(target_os = "linux")]
#[test]
fn programs_end_with_the_grader_however_it_ends() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::time::{Duration, Instant};

    let wait_for = |is_so: &dyn Fn() -> bool| {
        let began = Instant::now();
        while !is_so() {
            assert!(began.elapsed() < Duration::from_secs(20));
            std::thread::sleep(Duration::from_millis(10));
        }
    };
    for (signal, number) in [(Signal::INT, 2), (Signal::KILL, 9)] {
        let folder = class(&[("hangs.sh", "setsid sleep 40 & echo $! > child.new; mv child.new child; wait")]);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_queens"));
        command.args("grade class --sizes 4 --seconds 40 --run sh".split(' ')).current_dir(&folder);
        let mut grader = command.env("TMPDIR", folder.path()).stderr(std::process::Stdio::null()).spawn().unwrap();
        let child = || {
            let mut files = walkdir::WalkDir::new(&folder).into_iter().flatten();
            fs::read_to_string(files.find(|file| file.file_name() == "child")?.path()).ok()
        };
        wait_for(&|| child().is_some());
        let line = std::path::Path::new("/proc").join(child().unwrap().trim()).join("cmdline");
        kill_process(Pid::from_child(&grader), signal).unwrap();
        assert_eq!(ending(grader.wait().unwrap()), -number);
        wait_for(&|| fs::read(&line).unwrap_or_default().is_empty());
    }
}
