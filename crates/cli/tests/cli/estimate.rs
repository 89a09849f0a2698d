use serde_json::Value;

use crate::{assert_refused, queens, stdout};

#[test]
fn json_holds_two_intervals_at_any_size() {
    for n in [0, 2, 14, 25, 32] {
        let json: Value =
            serde_json::from_str(&stdout(&format!("estimate {n} --seconds 0.2 --seed 1 --format json"))).unwrap();
        for name in ["solutions", "core_seconds"] {
            let [low, estimate, high] = ["low", "estimate", "high"].map(|end| json[name][end].as_f64().unwrap());
            assert!(0.0 <= low && low <= estimate && estimate <= high && (estimate > 0.0) == (n != 2), "{json}");
        }
    }
}

#[test]
fn more_cores_than_are_here_share_the_time_and_are_not_started() {
    let output = queens("estimate 14 --seconds 0.1 --threads 100000 --format json").assert().success().stderr("");
    let json: Value = serde_json::from_slice(&output.get_output().stdout).unwrap();
    assert_eq!(json["wall_seconds"].as_f64(), json["core_seconds"]["estimate"].as_f64().map(|seconds| seconds / 1e5));
}

#[test]
fn bad_allowances_are_refused() {
    for seconds in ["0", "-1", "nan", "inf", "soon"] {
        assert_refused(&mut queens(&format!("estimate 20 --seconds {seconds}")), "seconds above 0");
    }
}
