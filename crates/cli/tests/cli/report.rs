//! `queens report` and `queens compare`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::{assert_refused, queens};

/// A run that takes a moment, with a budget that no busy machine will meet.
const SMALL: &str = "report --strategy bitmask --min-n 4 --max-n 5 --threads 1 --budget 60";

fn inside(folder: &TempDir, arguments: &str) -> Command {
    let mut command = queens(arguments);
    command.current_dir(folder);
    command
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())).collect()
}

fn latest(folder: &TempDir) -> BTreeMap<String, String> {
    files(&folder.path().join("reports/latest"))
}

#[test]
fn measures_every_strategy_and_from_gives_the_same_bytes() {
    let folder = TempDir::new().unwrap();
    let measured = inside(&folder, "report --min-n 3 --max-n 4 --threads 2 --budget 60").assert().success();
    let (table, written) = (String::from_utf8(measured.get_output().stdout.clone()).unwrap(), latest(&folder));
    assert!(written["results.csv"].starts_with("strategy,n,threads,solutions,nodes,seconds,"));
    assert!(
        written["results.csv"].contains("\nnaive,3,1,0,39,") && written["results.csv"].contains("\nhashset,4,1,2,16,")
    );
    for name in queens::strategies().iter().map(|strategy| strategy.about().name) {
        assert!(table.contains(name) && written["results.csv"].contains(&format!("\n{name},4,2,2,")), "{name}");
    }

    assert!(written["first.csv"].starts_with("strategy,n,nodes,seconds,"));
    for name in queens::finders().map(|finder| finder.about().name) {
        assert!(written["first.csv"].contains(&format!("\n{name},4,")), "{name}");
    }
    assert!(!written["first.csv"].contains("bitmask,5,") && !written["results.csv"].contains("repair"));

    inside(&folder, "report --from reports/latest/results.json --out again").assert().success().stdout(table);
    assert_eq!(files(&folder.path().join("again")), written);
}

#[test]
fn a_strategy_that_only_finds_has_a_report_too() {
    let folder = TempDir::new().unwrap();
    inside(&folder, "report --strategy repair --max-n 5 --budget 60").assert().success();
    let written = latest(&folder);
    assert_eq!([&written["results.csv"], &written["first.csv"]].map(|csv| csv.lines().count()), [1, 3]);
    assert!(written["README.md"].contains("## First solutions") && !written["README.md"].contains("## Complexity"));
}

#[test]
fn first_solutions_go_beyond_the_published_counts() {
    let folder = TempDir::new().unwrap();
    inside(&folder, "report --min-n 30 --max-n 120 --strategy forward --strategy repair --budget 60")
        .assert()
        .success();
    let written = latest(&folder);
    let sizes = written["first.csv"].lines().filter_map(|line| line.strip_prefix("repair,")?.split(',').next());
    assert_eq!(Vec::from_iter(sizes), ["30", "31", "32", "50", "100", "120"]);
    assert!(written["README.md"].contains("| n | Soonest | forward | repair |"));
    assert!(
        written["index.html"].contains("href=\"#first-solutions\"")
            && written["index.html"].contains("id=\"first-solutions\"")
    );
}

#[test]
fn a_variant_is_measured_by_the_strategies_that_count_it_and_says_which_it_is() {
    let folder = TempDir::new().unwrap();
    let counts = |out: &str, arguments: &str| {
        inside(&folder, &format!("report --threads 1 --budget 60 --out {out} {arguments}")).assert().success();
        let csv = files(&folder.path().join(out))["results.csv"].clone();
        let mut rows =
            Vec::from_iter(csv.lines().skip(1).map(|line| Vec::from_iter(line.split(',').take(4)).join(" ")));
        rows.dedup();
        rows
    };
    let torus = counts("torus", "--surface torus --min-n 4 --max-n 6");
    assert_eq!(torus, ["naive", "hashset", "bitmask", "triples"].map(|name| format!("{name} 5 1 10")));
    assert_eq!(
        counts("amazons", "--piece amazon --strategy lanes --min-n 10 --max-n 11"),
        ["lanes 10 1 4", "lanes 11 1 44"]
    );
    assert_eq!(
        counts("both", "--piece amazon --surface torus --strategy bitmask --min-n 11 --max-n 11"),
        ["bitmask 11 1 44"]
    );
    assert_eq!(counts("plain", "--strategy lanes --min-n 8 --max-n 8"), ["lanes 8 1 92"]);

    let written = files(&folder.path().join("torus"));
    for name in ["index.html", "README.md", "complexity.tex", "time.svg"] {
        assert!(written[name].contains("queens on the torus"), "{name}");
    }
    assert!(
        !written.contains_key("first.csv") && !files(&folder.path().join("plain"))["results.json"].contains("question")
    );
    inside(&folder, "report --from torus --out again").assert().success();
    assert_eq!(files(&folder.path().join("again")), written);
    assert_refused(&mut inside(&folder, "compare plain amazons"), "the new one amazons on the plane");
}

#[test]
fn bad_options_are_refused_and_leave_the_previous_report_whole() {
    let folder = TempDir::new().unwrap();
    inside(&folder, SMALL).assert().success();
    fs::write(folder.path().join("file"), "{").unwrap();
    let before = latest(&folder);
    for (arguments, cause) in [
        ("--min-n -1", "at least 0"),
        ("--max-n 99999999999", "too large"),
        ("--max-n eight", "not a whole number"),
        ("--min-n 9 --max-n 8", "above the largest"),
        ("--min-n 32 --strategy split", "no published count"),
        ("--min-n 30 --peer a=x", "no published count"),
        ("--count-pattern (", "count-pattern"),
        ("--strategy triples", "triples"),
        ("--strategy split --surface torus", "split"),
        ("--strategy repair --piece amazon", "repair"),
        ("--surface torus --min-n 8 --max-n 10", "prime to 6"),
        ("--piece amazon --first-peer a=x", "only for queens on the plane"),
        ("--from file --piece amazon", "cannot be used with"),
        ("--budget 0", "above 0"),
        ("--threads 0", "at least 1"),
        ("--strategy best", "possible values"),
        ("--peer solver", "NAME=COMMAND"),
        ("--peer =solver", "NAME=COMMAND"),
        ("--peer naive=solver", "already taken"),
        ("--peer a=x --peer a=y", "already taken"),
        ("--out file/report", "cannot write into"),
        ("--from missing", "cannot read missing"),
        ("--from file", "damaged"),
        ("--from file --max-n 8", "cannot be used with"),
    ] {
        assert_refused(&mut inside(&folder, &format!("report {arguments}")), cause);
    }
    let lacking = queens::Kernel::ALL.iter().find(|kernel| !kernel.is_available()).unwrap().name();
    assert_refused(&mut inside(&folder, &format!("report --kernel {lacking}")), "cannot run");
    assert_eq!(latest(&folder), before);
}

#[test]
fn compare_gives_its_verdict_as_a_status() {
    let folder = TempDir::new().unwrap();
    inside(&folder, &format!("{SMALL} --out old")).assert().success();
    let mut stored: serde_json::Value =
        serde_json::from_str(&files(&folder.path().join("old"))["results.json"]).unwrap();
    for (name, seconds) in [("fast.json", 0.001), ("slow.json", 0.00125)] {
        // No measured sample is left, since its noise would decide the verdict.
        stored["rows"].as_array_mut().unwrap().iter_mut().for_each(|row| row["seconds"] = vec![seconds; 21].into());
        fs::write(folder.path().join(name), stored.to_string()).unwrap();
    }
    inside(&folder, "compare old old/results.json").assert().success();
    inside(&folder, "compare fast.json slow.json").assert().code(1);
    inside(&folder, "compare fast.json slow.json --threshold 30%").assert().success();
    inside(&folder, "compare slow.json fast.json").assert().success();

    stored["rows"][0]["solutions"] = "77".into();
    fs::write(folder.path().join("wrong.json"), stored.to_string()).unwrap();
    inside(&folder, "compare slow.json wrong.json").assert().code(1);
    inside(&folder, "report --from wrong.json --out wrong").assert().code(1);

    inside(&folder, "report --strategy naive --max-n 1 --threads 1 --out other").assert().success();
    assert_refused(&mut inside(&folder, "compare old other"), "no rows in common");
    assert_refused(&mut inside(&folder, "compare old old/results.csv"), "damaged");
    assert_refused(&mut inside(&folder, "compare old old --threshold -5"), "0 or more");
}

#[cfg(unix)]
mod peers {
    use super::*;

    /// The report's CSV and what went to stderr, for one peer.
    fn with_peer(arguments: &str, peer: &str, status: i32) -> (TempDir, String, String) {
        let folder = TempDir::new().unwrap();
        let ran = inside(&folder, arguments).args(["--peer", peer]).assert();
        assert_eq!(crate::ending(ran.get_output().status), status, "{ran}");
        let (csv, stderr) = (latest(&folder)["results.csv"].clone(), ran.get_output().stderr.clone());
        (folder, csv, String::from_utf8(stderr).unwrap())
    }

    #[test]
    fn only_a_right_answer_gets_a_time() {
        let (folder, csv, stderr) = with_peer(SMALL, "my solver=echo n={n}: 10 solutions in 15 ms", 0);
        assert!(csv.contains("\nmy solver,4,1,,,,,,0,,wrong\nmy solver,5,1,10,,0."), "{csv}");
        assert!(stderr.contains("`my solver`") && stderr.contains("n=4: 10 solutions in 15 ms"), "{stderr}");
        assert!(latest(&folder)["README.md"].contains("start-up is included"));
    }

    #[test]
    fn start_up_is_measured_even_if_the_smallest_board_is_not() {
        let peer = "slow=echo {n} >> sizes; case {n} in 4) echo 2;; 5) echo 10;; *) exit 1;; esac";
        let (folder, ..) = with_peer(SMALL, peer, 0);
        let stored: serde_json::Value = serde_json::from_str(&latest(&folder)["results.json"]).unwrap();
        let runs = fs::read_to_string(folder.path().join("sizes")).unwrap().lines().filter(|&n| n == "1").count();
        assert!(runs >= 3 && stored["solvers"][1]["start_up_seconds"].as_array().unwrap().len() == runs, "{stored}");
        assert!(!latest(&folder)["README.md"].contains("(failed)"));
    }

    #[test]
    fn a_crash_gets_no_time() {
        let (folder, csv, stderr) = with_peer(SMALL, "broken=echo 2 10; echo oops >&2; exit 3", 0);
        assert_eq!(csv.matches(",failed\n").count(), 2);
        assert!(stderr.contains("oops") && stderr.contains("exit status: 3"), "{stderr}");
        let page = &latest(&folder)["README.md"];
        assert!(page.contains("| broken (failed) |") && page.contains("| 4 | 2 | exit status: 3 |"), "{page}");
    }

    #[test]
    fn a_peer_is_judged_on_the_question_of_the_run() {
        let torus = "report --surface torus --strategy bitmask --min-n 7 --max-n 7 --threads 1 --budget 60";
        assert!(with_peer(torus, "plane=echo 40", 0).1.ends_with(",wrong\n"));
        assert!(with_peer(torus, "torus=echo 28", 0).1.contains("\ntorus,7,1,28,"));
    }

    #[test]
    fn the_end_of_stderr_is_shown() {
        let peer = "loud=i=0; while [ $i -lt 200 ]; do echo frame $i; i=$((i+1)); done >&2; echo the cause >&2; exit 1";
        let (folder, _, stderr) = with_peer(SMALL, peer, 0);
        assert!(stderr.contains("the cause") && latest(&folder)["README.md"].contains("the cause"), "{stderr}");
    }

    #[test]
    fn an_answer_that_cannot_be_read_is_not_wrong() {
        let (folder, csv, _) = with_peer(SMALL, "vague=echo check = passed", 0);
        assert!(
            csv.matches(",unreadable\n").count() == 2 && latest(&folder)["README.md"].contains("vague (unreadable)")
        );
        let (_, csv, _) = with_peer(&format!(r"{SMALL} --count-pattern b=(\d+)"), "two=echo a=7 b=10", 0);
        assert!(csv.contains("\ntwo,4,1,,,,,,0,,wrong\ntwo,5,1,10,"), "{csv}");
    }

    #[test]
    fn a_peer_that_starts_slowly_is_judged() {
        let (folder, csv, _) =
            with_peer("report --strategy bitmask --max-n 3 --threads 1 --budget 0.2", "slow=sleep 0.3; echo 1", 0);
        assert!(
            csv.contains("\nslow,2,1,,,,,,0,,wrong") && latest(&folder)["README.md"].contains("slow (wrong)"),
            "{csv}"
        );
    }

    #[test]
    fn a_lone_zero_is_a_board_only_from_a_peer_that_lists_boards() {
        let sizes = "report --strategy bitmask --max-n 4 --threads 1 --budget 60";
        assert!(with_peer(sizes, "zero=echo 0", 0).1.contains("\nzero,1,1,,,,,,0,,wrong"));
        let (_, csv, stderr) = with_peer(sizes, "list=case {n} in 1) echo 0;; 4) echo 1 3 0 2; echo 2 0 3 1;; esac", 0);
        assert!(!csv.contains("wrong") && !stderr.contains("`list`"), "{csv}{stderr}");
    }

    #[test]
    fn a_peer_races_for_the_first_solution_and_its_own_figures_are_marked() {
        let (folder, own) = (TempDir::new().unwrap(), "echo queens-report nodes=77 seconds=0.00002");
        let (counts, finds) = (format!("mine={own}; echo 2"), format!("mine=echo 1 3 0 2; {own}"));
        inside(&folder, SMALL).args(["--peer", &counts, "--first-peer", &finds]).assert().success();
        let written = latest(&folder);
        assert_eq!(
            written["peers.csv"],
            "peer,task,n,own_nodes,own_seconds\nmine,count,4,77,0.00002\nmine,one,4,77,0.00002\n"
        );
        assert!(written["first.csv"].contains("\nmine,4,,0.") && written["first.csv"].ends_with(",wrong\n"));
        for marked in ["| Its own nodes |", "mine (wrong) (own time)", "mine (wrong) (own count)", "| 20.0 µs |"] {
            assert!(written["README.md"].contains(marked), "{marked}");
        }
        inside(&folder, "report --from reports/latest --out again").assert().success();
        assert_eq!(files(&folder.path().join("again")), written);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_hung_peer_is_ended_with_its_children() {
        // One child is orphaned, and one leaves the process group.
        let peer = "hung=(sleep 60 & echo $! > orphan); setsid sleep 60 & echo $! > apart; wait";
        let (folder, csv, stderr) = with_peer(&SMALL.replace("60", "0.5"), peer, 0);
        assert!(csv.contains("\nhung,4,1,,,,,,0,,cut_off") && stderr.contains("`hung`"), "{csv}{stderr}");
        assert!(latest(&folder)["README.md"].contains("hung (timed out)"));
        for child in ["orphan", "apart"] {
            let id = fs::read_to_string(folder.path().join(child)).unwrap();
            // A dead process has no command line, even before it is reaped.
            assert_eq!(fs::read(format!("/proc/{}/cmdline", id.trim())).unwrap_or_default(), b"", "{child}");
        }
    }

    #[test]
    fn ctrl_c_keeps_what_was_measured() {
        let (folder, csv, _) = with_peer(SMALL, "keyboard=kill -INT $PPID; sleep 60", -2);
        assert!(csv.contains("\nbitmask,5,1,10,53,") && !csv.contains("keyboard"), "{csv}");
        assert!(latest(&folder)["README.md"].contains("This run was interrupted"));
    }

    #[test]
    fn ctrl_c_leaves_an_earlier_report_whole() {
        let folder = TempDir::new().unwrap();
        let read = |name| fs::read_to_string(folder.path().join("reports/latest").join(name)).unwrap();
        inside(&folder, SMALL).assert().success();
        let earlier = read("results.json");
        inside(&folder, SMALL).args(["--peer", "keyboard=kill -INT $PPID; sleep 60"]).assert().interrupted();
        assert_eq!(read("results.json"), earlier);
        assert!(read("interrupted/README.md").contains("This run was interrupted"));
    }
}

#[cfg(unix)]
mod turns {
    use super::*;

    /// The status and all that was printed. The thresholds here are so wide that no load can change a decision.
    fn compare(old: &str, new: &str, more: &str) -> (i32, String) {
        let ran = queens(&format!("compare --size 8 {more} --run")).args([old, new]).output().unwrap();
        (crate::ending(ran.status), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
    }

    #[test]
    fn a_command_is_not_slower_than_itself_and_the_order_varies() {
        let log = tempfile::NamedTempFile::new().unwrap();
        let [old, new] = ["o", "n"].map(|name| format!("printf {name} >> {}; echo 92", log.path().display()));
        for _ in 0..3 {
            let (status, said) = compare(&old, &new, "--threshold 10000 --seconds 300");
            assert!(status == 0 && ["ratio", "interval", "rounds"].iter().all(|word| said.contains(word)), "{said}");
        }
        let order = fs::read(log.path()).unwrap();
        assert!(order.chunks(2).any(|round| round == b"no") && order.chunks(2).all(|round| round[0] != round[1]));
    }

    #[test]
    fn a_slower_command_is_caught_and_so_is_one_that_hangs() {
        for (new, says) in [("sleep 0.2; echo 92", "Slower"), ("sleep 60", "ended unfinished")] {
            let (status, said) = compare("echo 92", new, "");
            assert!(status == 1 && said.contains(says), "{said}");
        }
    }

    #[test]
    fn both_answers_are_checked() {
        for (old, new, expected, says) in [
            ("echo 92", "echo 91", 1, "not 91"),
            ("echo 92", "echo 92; echo oops >&2; exit 3", 1, "oops"),
            ("echo 91", "echo 92", 2, "the old command"),
            ("echo 92", "echo done", 2, "the new command"),
            ("echo 92", "./no-such-program", 2, "the new command"),
        ] {
            let (status, said) = compare(old, new, "--seconds 300");
            assert!(status == expected && said.contains(says), "{new}: {said}");
        }
    }

    #[test]
    fn running_out_of_time_decides_nothing() {
        let (status, said) = compare("sleep 60", "echo 92", "--seconds 0.2");
        assert!(status == 2 && said.contains("Undecided"), "{said}");
        assert_eq!(compare("kill -INT $PPID; sleep 60", "echo 92", "").0, -2);
        assert_refused(&mut queens("compare --run a b"), "--size");
        assert_refused(&mut queens("compare --run a b --size 30"), "no published count");
    }
}
