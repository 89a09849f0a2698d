//! Compares made-up runs, whose samples are known exactly.

use queens_core::published;
use queens_report::{Error, Results, compare};
use serde_json::{Value, json};

/// A run of one strategy with a budget of a second. Each size from 6 up has these samples.
fn run(samples: &[Vec<f64>]) -> Value {
    let row = |(n, seconds)| {
        json!({
            "strategy": "bitmask", "n": n, "threads": 1, "status": "ok", "repeats": 1, "seconds": seconds,
            "solutions": published::solutions(n).unwrap().to_string(), "nodes": "100", "nodes_by_depth": [],
        })
    };
    json!({
        "format": "queens report", "version": 1, "pace": [1000], "crowding": [1.0],
        "machine": {
            "processor": "A", "cores": 2, "system": "linux", "compiler": "rustc", "optimised": true,
            "queens_version": "0.1.0",
        },
        "run": { "kernel": "avx2", "threads": 2, "budget_seconds": 1.0, "min_n": 6, "max_n": 32, "interrupted": false },
        "solvers": [{ "name": "bitmask", "kind": "strategy", "idea": "", "time": "", "space": "", "row_by_row": true }],
        "rows": (6..).zip(samples).map(row).collect::<Vec<_>>(),
    })
}

/// 21 samples within 2%.
fn steady(seconds: f64) -> Vec<f64> {
    (0..21).map(|sample| seconds * (1.0 + f64::from(sample) / 1000.0)).collect()
}

/// The same, with all but four taken in a slow spell.
fn disturbed(seconds: f64) -> Vec<f64> {
    steady(seconds)
        .into_iter()
        .enumerate()
        .map(|(index, sample)| if index < 4 { sample } else { sample * 1.7 })
        .collect()
}

fn over_budget(mut run: Value, index: usize) -> Value {
    let rows = run["rows"].as_array_mut().unwrap();
    rows.truncate(index + 1);
    for (field, value) in [("status", json!("left_out")), ("seconds", json!([])), ("solutions", Value::Null)] {
        rows[index][field] = value;
    }
    run
}

fn results(run: &Value) -> Results {
    let file = tempfile::NamedTempFile::new().unwrap();
    serde_json::to_writer(&file, run).unwrap();
    Results::read(file.path()).unwrap()
}

#[track_caller]
fn assert_verdict(old: &Value, new: &Value, is_regression: bool, says: &str) {
    let comparison = compare(&results(old), &results(new), 0.1).unwrap();
    let text = format!("{comparison}\n{}", comparison.warnings().join("\n"));
    assert!(comparison.has_regression() == is_regression && text.contains(says), "{text}");
}

#[test]
fn a_change_must_pass_the_threshold() {
    let old = run(&[steady(1e-3)]);
    assert_verdict(&old, &run(&[steady(1.08e-3)]), false, "No regression in 1 row");
    assert_verdict(&old, &run(&[steady(1.25e-3)]), true, "25% slower");
    assert_verdict(&old, &run(&[steady(0.5e-3)]), false, "100% faster");
    assert!(!compare(&results(&old), &results(&run(&[steady(1.25e-3)])), 0.3).unwrap().has_regression());
}

#[test]
fn slow_spells_make_no_regression() {
    assert_verdict(&run(&[steady(1e-3)]), &run(&[disturbed(1e-3)]), false, "No regression");
}

#[test]
fn a_slowdown_that_noise_could_explain_is_undecided_with_the_line_that_decides_it() {
    let (old, new) = (run(&[disturbed(1e-3), disturbed(5e-3)]), run(&[disturbed(1.5e-3), disturbed(9e-3)]));
    let text = compare(&results(&old), &results(&new), 0.1).unwrap().to_string();
    assert!(!text.contains("No regression") && text.matches("compare --run").count() == 1, "{text}");
    assert_verdict(&old, &new, false, "2 undecided slowdowns in 2 rows");
    let command = |build| format!("'{build}/queens count {{n}} --strategy bitmask --threads 1'");
    assert_verdict(&old, &new, false, &format!("--run {} {} --size 8 --threshold 10", command("OLD"), command("NEW")));
    assert_verdict(&old, &run(&[disturbed(3.11e-3), disturbed(5e-3)]), true, "211% slower");
}

#[test]
fn more_nodes_are_a_regression_however_noisy_the_times() {
    let with = |nodes: &str, first: &[&str]| {
        let mut run = run(&[disturbed(1e-3)]);
        run["rows"][0]["nodes"] = json!(nodes);
        run["first"] = json!({
            "finders": [{ "name": "repair", "randomised": true }],
            "searches": [{ "strategy": "repair", "n": 6, "status": "ok", "nodes": first, "seconds": [1.0, 1.0] }],
        });
        run
    };
    let old = with("100", &["10", "30"]);
    assert_verdict(&old, &with("101", &["10", "30"]), true, "more nodes");
    assert_verdict(&old, &with("99", &["20", "50"]), false, "fewer nodes");
    assert_verdict(&old, &with("100", &["31", "50"]), true, "n = 6, first solution");
}

#[test]
fn a_slowdown_on_threads_counts_only_if_the_cores_were_free() {
    let threaded = |seconds, crowding| {
        let mut run = run(&[steady(seconds)]);
        (run["rows"][0]["threads"], run["crowding"]) = (json!(2), json!([crowding]));
        run
    };
    assert_verdict(&threaded(0.1, 1.0), &threaded(0.18, 1.0), true, "on 2 threads");
    assert_verdict(&threaded(0.1, 1.0), &threaded(0.18, 2.0), false, "1 undecided slowdown");
}

#[test]
fn a_machine_that_is_slow_throughout_is_not_a_slower_build() {
    let on_slow_machine = |seconds| {
        let mut run = run(&[steady(seconds)]);
        run["pace"] = json!([667]);
        run
    };
    assert_verdict(&run(&[steady(1e-3)]), &on_slow_machine(1.5e-3), false, "the machine itself was 50% slower");
    assert_verdict(&run(&[steady(1e-3)]), &on_slow_machine(2.5e-3), true, "150% slower");
    assert_verdict(&on_slow_machine(1.5e-3), &on_slow_machine(1.875e-3), true, "25% slower");
}

#[test]
fn a_size_is_lost_only_if_it_used_to_fit_with_room() {
    let roomy = run(&[steady(0.002), steady(0.02), steady(0.2)]);
    assert_verdict(&roomy, &over_budget(roomy.clone(), 1), true, "2 regressions");
    assert_verdict(&over_budget(roomy.clone(), 2), &roomy, false, "size gained");

    let tight = run(&[steady(0.1), steady(0.8)]);
    assert_verdict(&tight, &over_budget(tight.clone(), 1), false, "size not reached");
    let alone = run(&[steady(0.8)]);
    assert_verdict(&alone, &over_budget(alone.clone(), 0), false, "1 undecided slowdown");

    let mut smaller_budget = over_budget(roomy.clone(), 2);
    smaller_budget["run"]["budget_seconds"] = json!(0.1);
    assert_verdict(&roomy, &smaller_budget, false, "size not reached");
    assert_verdict(&roomy, &run(&[steady(0.002)]), false, "lacks 2 rows");
}

/// Adds a row on two threads at the largest size. With no samples it was cut off.
fn with_threads(mut run: Value, seconds: Vec<f64>) -> Value {
    let rows = run["rows"].as_array_mut().unwrap();
    let mut row = rows.last().unwrap().clone();
    row["status"] = json!(if seconds.is_empty() { "cut_off" } else { "ok" });
    (row["threads"], row["seconds"]) = (json!(2), json!(seconds));
    rows.push(row);
    run
}

#[test]
fn the_speed_up_is_compared_when_the_largest_size_moves() {
    let old = with_threads(run(&[steady(0.1), steady(0.9)]), steady(0.45));
    let new = |seconds| with_threads(run(&[steady(0.1)]), seconds);
    assert_verdict(&old, &new(steady(0.05)), false, "No regression in 2 rows");
    assert_verdict(&old, &new(steady(0.5)), true, "n = 6 on 2 threads, scaled from n = 7");
    assert_verdict(&old, &new(Vec::new()), true, "size lost");
}

#[test]
fn a_row_on_threads_is_lost_at_twice_the_budget() {
    let with = |seconds| with_threads(run(&[steady(0.9)]), seconds);
    assert_verdict(&with(steady(0.7)), &with(Vec::new()), true, "over 2");
}

#[test]
fn counts_fail_and_machines_are_shown() {
    let old = run(&[steady(1e-3)]);
    let changed = |pointer, value: &str| {
        let mut new = old.clone();
        *new.pointer_mut(pointer).unwrap() = json!(value);
        new
    };
    assert_verdict(&old, &changed("/rows/0/solutions", "5"), true, "wrong count");
    assert_verdict(&changed("/rows/0/solutions", "5"), &old, false, "count");
    assert_verdict(&old, &changed("/machine/processor", "B"), false, "machines differ");
}

#[test]
fn runs_with_nothing_in_common_are_an_error() {
    let (old, mut new) = (run(&[steady(1e-3)]), run(&[steady(1e-3)]));
    new["rows"][0]["threads"] = json!(2);
    assert!(matches!(compare(&results(&old), &results(&new), 0.1), Err(Error::NothingInCommon)));
}

#[test]
fn a_wrong_first_solution_fails() {
    let old = run(&[steady(0.001)]);
    let mut new = old.clone();
    new["first"] = json!({
        "finders": [{ "name": "bitmask", "randomised": false }],
        "searches": [{ "strategy": "bitmask", "n": 6, "status": "wrong", "nodes": [], "seconds": [] }],
    });
    assert_verdict(&old, &new, true, "wrong first solution");
    assert_verdict(&new, &old, false, "No regression");
}
