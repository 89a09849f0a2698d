//! `queens verify`, on true files and on ones with a wrong sum under a true checksum.

use std::fs;

use queens::Kernel;
use tempfile::TempDir;

use crate::checkpoint::{assert_says, run_in};
use crate::merge::{SAMPLES, samples};
use crate::{assert_refused, queens};

/// A checkpoint of size `n`, with `excess` added to its first record. Twelve of it make one solution.
fn forged(text: &str, n: usize, excess: u128) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let fingerprint = &lines[0].split_once("fingerprint=").unwrap().1[..16];
    let [units, sum, counted_by, _] = Vec::from_iter(lines[1].split(' '))[..] else { panic!("not a record") };
    let text = format!("{units} {} {counted_by}", sum.parse::<u128>().unwrap() + excess);
    lines[1] = format!("{text} {:08x}", crc32fast::hash(format!("{n} {fingerprint} {text}").as_bytes()));
    lines.join("\n")
}

/// The samples, with the first forged.
fn miscounted(excess: u128) -> TempDir {
    let folder = samples();
    fs::write(folder.path().join("1"), forged(SAMPLES[0], 12, excess)).unwrap();
    folder
}

#[test]
fn no_command_prints_a_total_that_contradicts_a_confirmed_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("q");
    run_in(folder.path(), "count 13 --checkpoint q").success();
    // Eight more solutions pass every other check.
    fs::write(&path, forged(&fs::read_to_string(&path).unwrap(), 13, 8 * 12)).unwrap();
    for command in ["merge q", "count 13 --checkpoint q"] {
        for options in ["", "--distinct", "--format json"] {
            let refused = run_in(folder.path(), &format!("{command} {options}")).code(1).stdout("");
            assert_says(&refused.get_output().stderr, &["not the published value, 73712", "`queens verify`"]);
            assert!(!String::from_utf8_lossy(&refused.get_output().stderr).contains("73720"));
        }
    }
    let verified = run_in(folder.path(), "verify q --sample 1000 --mod8").code(1);
    assert_says(&verified.get_output().stdout, &["MISMATCH   q has", "for units 0..1,", "mod 8      agrees"]);
    assert!(!String::from_utf8_lossy(&verified.get_output().stdout).contains("73720"));
}

#[test]
fn a_true_run_passes_every_check() {
    let verified = run_in(samples().path(), "verify 1 2 --sample 1000 --seed 42 --mod8").success();
    let said =
        ["seed       42\n", "100.0% of", "14200 agrees with the published", "mod 8      agrees", "cannot detect"];
    assert_says(&verified.get_output().stdout, &said);
    assert_says(&verified.get_output().stderr, &["symmetric solutions will cost"]);
}

#[test]
fn it_takes_another_kernel_or_says_that_it_cannot() {
    // The first shard was counted by the portable kernel.
    let verified = run_in(samples().path(), "verify 1 --sample 2").success();
    let stdout = &verified.get_output().stdout;
    assert_says(stdout, &[&format!("by {}: 2 agree", Kernel::best().name()), "total      not checked"]);
    assert_eq!(String::from_utf8_lossy(stdout).contains("caution"), Kernel::best() == Kernel::Portable);
}

#[test]
fn each_check_finds_a_wrong_sum() {
    for (excess, options, finding) in [
        (96, "1 --sample 1000", "MISMATCH   1 has"),
        (96, "1 2 --sample 0", "MISMATCH: the total is not the published value, 14200"),
        (12, "1 2 --sample 0 --mod8", "mod 8      MISMATCH"),
        (5, "1 2 --sample 0", "which no true count can"),
    ] {
        let verified = run_in(miscounted(excess).path(), &format!("verify {options}")).code(1);
        assert_says(&verified.get_output().stdout, &[finding, "FAILED"]);
    }
    for (excess, options, finding) in [(5, "", "no true count"), (12, "--distinct", "not the published value")] {
        let merged = run_in(miscounted(excess).path(), &format!("merge 1 2 {options}")).code(1).stdout("");
        assert_says(&merged.get_output().stderr, &[finding]);
    }
}

#[test]
fn a_damaged_line_fails_until_the_shard_is_resumed() {
    let folder = samples();
    for damaged in [SAMPLES[0].replacen("12528", "12529", 1), SAMPLES[0][..SAMPLES[0].len() - 4].into()] {
        fs::write(folder.path().join("1"), damaged).unwrap();
        let verified = run_in(folder.path(), "verify 1 2").code(1);
        assert_says(&verified.get_output().stdout, &["DAMAGED    1 has 1 line with no sound record", "FAILED"]);
        run_in(folder.path(), "count 12 --shard 1/2 --checkpoint 1").success();
        run_in(folder.path(), "verify 1 2").success();
    }
}

#[test]
fn a_kernel_that_is_named_recounts_every_record() {
    let verified = run_in(samples().path(), "verify 1 --sample 3 --kernel portable").success();
    assert_says(&verified.get_output().stdout, &["by portable: 3 agree", "caution    3 of them"]);
}

#[test]
fn two_sums_for_the_same_units_are_a_mismatch() {
    let folder = miscounted(12);
    let wrong = fs::read_to_string(folder.path().join("1")).unwrap();
    fs::write(folder.path().join("1"), format!("{wrong}\n{}", SAMPLES[0])).unwrap();
    for command in ["merge 1 2", "verify 1 2", "count 12 --shard 1/2 --checkpoint 1"] {
        assert_says(&run_in(folder.path(), command).code(1).stdout("").get_output().stderr, &["records disagree"]);
    }
}

#[test]
fn checks_that_cannot_be_made_are_refused() {
    let folder = samples();
    assert_refused(queens("verify 1 --mod8").current_dir(&folder), "needs every shard");
    assert_refused(queens("verify 1 --sample 0").current_dir(&folder), "nothing to check");
    assert_refused(queens("verify 1 2 --sample -1").current_dir(&folder), "at least 0");
    fs::write(folder.path().join("2"), SAMPLES[1].lines().next().unwrap()).unwrap();
    assert_refused(queens("verify 2").current_dir(&folder), "nothing to check");
    fs::write(folder.path().join("2"), &SAMPLES[1][..30]).unwrap();
    assert_refused(queens("verify 1 2").current_dir(&folder), "2: its header");
}
