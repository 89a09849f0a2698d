//! The torus, amazons and n + k queens, through each command that takes them.

use serde_json::Value;

use crate::checkpoint::{assert_says, run_in};
use crate::{assert_refused, queens, stdout};

#[test]
fn a_variant_gets_its_own_counter_unless_another_is_named() {
    for (arguments, strategy, solutions) in [
        ("13 --surface torus", "triples", "4524"),
        ("13 --surface torus --distinct", "triples", "11"),
        ("24 --surface torus", "triples", "0"),
        ("12 --piece amazon", "lanes", "156"),
        ("12 --piece amazon --distinct --strategy hashset", "hashset", "22"),
        ("11 --piece amazon --surface torus", "bitmask", "44"),
        ("7 --surface torus --given 0,0", "bitmask", "4"),
        ("6 --surface torus --piece rook", "formula", "720"),
    ] {
        let answer: Value = serde_json::from_str(&stdout(&format!("count {arguments} --format json"))).unwrap();
        assert_eq!([&answer["strategy"], &answer["solutions"]], [strategy, solutions], "{arguments}");
    }
    assert_refused(&mut queens("count 13 --surface torus --strategy split"), "`split` cannot take the torus");
    assert_refused(&mut queens("count 12 --piece amazon --classes"), "--distinct counts the others");
}

#[test]
fn solve_and_find_keep_to_the_variant() {
    assert_eq!(stdout("solve 5 --surface torus --distinct --format columns"), "0 2 4 1 3\n");
    assert_eq!(stdout("solve 10 --piece amazon --format columns").lines().count(), 4);
    assert_eq!(stdout("solve 10 --piece amazon --any --format columns"), "2 5 8 0 3 6 9 1 4 7\n");
    assert_eq!(stdout("find 7 --surface torus --format columns"), "0 2 4 6 1 3 5\n");
    let none = queens("find 1000000 --surface torus").assert().code(1).stdout("");
    assert_says(&none.get_output().stderr, &["no solution for n = 1000000 on the torus"]);
    assert_refused(&mut queens("solve 14 --piece amazon --any"), "no formula");
    assert_refused(&mut queens("find 12 --piece amazon --strategy repair"), "cannot place amazons");
}

#[test]
fn pawns_count_saves_shards_that_merge_and_verify() {
    let folder = tempfile::tempdir().unwrap();
    for shard in 1..=2 {
        let arguments = format!("pawns count 10 --queens 12 --pawns 2 --shard {shard}/2 --checkpoint {shard}");
        run_in(folder.path(), &arguments).success().stdout("");
    }
    run_in(folder.path(), "merge 1 2").success().stdout("1304\n");
    run_in(folder.path(), "merge 1 2 --distinct").success().stdout("164\n");
    assert_says(&run_in(folder.path(), "verify 1 2 --mod8").success().get_output().stdout, &["1304 agrees"]);
    run_in(folder.path(), "pawns count 9 --queens 10 --pawns 1 --checkpoint whole").success().stdout("396\n");
    for (arguments, cause) in [
        ("count 9 --checkpoint whole", "it holds n = 9 with 1 pawn, not n = 9"),
        ("pawns count 9 --checkpoint other", "--checkpoint is for n + k queens"),
    ] {
        assert_refused(queens(arguments).current_dir(&folder), cause);
    }
}

#[test]
fn estimate_takes_each_variant() {
    for arguments in ["17 --surface torus", "14 --piece amazon", "12 --pawns 1"] {
        let json: Value =
            serde_json::from_str(&stdout(&format!("estimate {arguments} --seconds 0.2 --format json"))).unwrap();
        assert!(json["solutions"]["estimate"].as_f64() > Some(0.0), "{json}");
    }
}
