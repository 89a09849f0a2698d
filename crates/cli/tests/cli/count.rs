use queens::Kernel;
use serde_json::Value;

use crate::{assert_refused, queens, stdout};

#[test]
fn one_size_prints_the_number_alone_and_several_a_line_each() {
    queens("count 8").assert().success().stdout("92\n").stderr("");
    assert_eq!(stdout("count 0 2 9 4"), "0 1\n2 0\n9 352\n4 2\n");
    assert_eq!(stdout("count 8 --distinct"), "12\n");
}

#[test]
fn more_threads_than_work_or_cores_still_count_right() {
    assert_eq!(stdout("count 1 12 --threads 40 --pin"), "1 1\n12 14200\n");
    assert_eq!(stdout("count 9 --threads 40 --strategy symmetry"), "352\n");
}

#[test]
fn threads_follow_a_slurm_allocation() {
    for (per_task, on_node, threads) in [("1", "", 1), ("64", "1", 1), ("1", "2", queens::default_threads().min(2))] {
        let variables = [("SLURM_CPUS_PER_TASK", per_task), ("SLURM_CPUS_ON_NODE", on_node), ("SLURM_NTASKS", "1")];
        let output = queens("count 5 --format json").envs(variables).output().unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["threads"], threads, "{variables:?}");
    }
}

#[test]
fn json_has_counts_as_strings_and_work_only_when_asked() {
    let json = |arguments| serde_json::from_str::<Value>(&stdout(arguments)).unwrap();
    let tallied = json("count 4 --strategy hashset --stats --format json");
    for (key, value) in [("strategy", "hashset"), ("solutions", "2"), ("nodes", "16"), ("checks", "60")] {
        assert_eq!(tallied[key], value);
    }
    let plain = json("count 4 --format json");
    assert_eq!((&plain["n"], &plain["strategy"], plain.get("nodes")), (&4.into(), &"symmetry".into(), None));
    assert!(plain["seconds"].is_f64());
}

#[test]
fn json_names_the_strategy_and_the_kernel_that_ran() {
    let best = Some(Kernel::best().name());
    for (arguments, strategy, kernel) in [
        ("11", "symmetry", None),
        ("8 --distinct", "symmetry", None),
        ("12", "split", best),
        ("12 --distinct --kernel portable", "split", Some("portable")),
        ("8 --strategy split", "split", best),
        ("8 --stats", "split", best),
        ("8 --piece rook", "formula", None),
    ] {
        let answer: Value = serde_json::from_str(&stdout(&format!("count {arguments} --format json"))).unwrap();
        assert_eq!((answer["strategy"].as_str(), answer["kernel"].as_str()), (Some(strategy), kernel), "{arguments}");
    }
}

#[test]
fn a_count_on_cards_that_cannot_be_made_names_the_cause_and_starts_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let missing = if cfg!(feature = "gpu") { "there is no graphics card 63" } else { "`gpu` feature" };
    for (arguments, cause) in [
        ("count 14 --kernel gpu:63 --checkpoint q", missing),
        ("estimate 14 --kernel gpu:63", missing),
        ("count 14 --kernel gpu:first", "numbers from 0 to 63"),
        ("count 14 --kernel gpu --strategy bitmask", "`bitmask` cannot run on a graphics card"),
        ("count 8 --kernel gpu --given b4", "cannot run on a graphics card"),
    ] {
        assert_refused(queens(arguments).current_dir(&folder), cause);
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn rooks_come_from_the_formula_unless_a_search_is_named() {
    assert_eq!(stdout("count 32 --piece rook"), "263130836933693530167218012160000000\n");
    assert_eq!(stdout("count 6 --piece rook --strategy naive"), "720\n");
}

#[test]
fn bad_arguments_name_their_cause() {
    let lacking = Kernel::ALL.iter().find(|kernel| !kernel.is_available()).unwrap().name();
    let names = Vec::from_iter(queens::strategies().iter().map(|strategy| strategy.about().name)).join(", ");
    for (arguments, cause) in [
        ("count -1", "at least 0"),
        ("count 8 33", "the most is 32"),
        ("count 99999999999999999999999999999999999999999", "the most is 32"),
        ("count eight", "not a whole number"),
        ("count 8 --threads 0", "at least 1"),
        ("count 8 --strategy magic", &names),
        ("count 8 --piece rook --distinct", "queens only"),
        ("count 8 --piece rook --strategy split", "row-by-row"),
        (&format!("count 8 --kernel {lacking}"), "cannot run"),
    ] {
        assert_refused(&mut queens(arguments), cause);
    }
}

#[cfg(unix)]
#[test]
fn a_long_run_says_so_and_a_signal_ends_it_with_no_count() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    for (arguments, advice, signal, status) in
        [("20 --strategy naive", "--strategy split", "-INT", 2), ("28", "--checkpoint", "-TERM", 15)]
    {
        let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
        let mut child = command
            .arg("count")
            .args(arguments.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let notice = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(notice.contains("long run") && notice.contains(advice), "{notice}");
        assert_eq!((crate::ending(output.status), output.stdout.len()), (-status, 0));
    }
}

#[test]
fn strategies_and_completions_name_what_there_is() {
    let (list, script) = (stdout("strategies"), stdout("completions bash"));
    for name in queens::strategies().iter().map(|strategy| strategy.about().name).chain(["portable"]) {
        assert!(list.contains(name) && script.contains(name), "{name}");
    }
}

#[test]
fn a_range_includes_both_its_ends() {
    assert_eq!(stdout("count 4..6 8"), "4 2\n5 10\n6 4\n8 92\n");
    assert_eq!(stdout("count 8..8"), "8 92\n");
    for (range, cause) in [("6..4", "such as 4..6"), ("4..33", "the most is 32"), ("4..", "both its ends")] {
        assert_refused(&mut queens(&format!("count {range}")), cause);
    }
    assert_refused(&mut queens("count 4..6 --checkpoint unmade.ckpt"), "one size");
}

#[test]
fn classes_add_up_to_the_count() {
    assert_eq!(stdout("count 8 --classes"), "92 = 11 × 8 + 1 × 4\n");
    assert_eq!(stdout("count 1 3 12 --classes"), "1 1 = 1 × 1\n3 0\n12 14200 = 1765 × 8 + 18 × 4 + 4 × 2\n");
    assert_eq!(stdout("count 5 --classes --distinct --strategy links"), "2 (10 = 1 × 8 + 1 × 2)\n");
    assert!(stdout("count 8 --classes --format json").contains(r#""classes":{"1":"0","2":"0","4":"1","8":"11"}"#));
    assert_refused(&mut queens("count 8 --classes --piece rook"), "queens only");
}
