//! `queens merge`, on the sample files of format 1 and on new ones.

use std::fs;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::checkpoint::{assert_says, run_in};
use crate::{assert_refused, queens};

/// Released files must keep their meaning: never write these again to make a test pass.
pub(crate) const SAMPLES: [&str; 2] =
    [include_str!("checkpoints/v1-q12-1-of-2.ckpt"), include_str!("checkpoints/v1-q12-2-of-2.ckpt")];

/// A folder with the two shards of n = 12, as files `1` and `2`.
pub(crate) fn samples() -> TempDir {
    let folder = tempdir().unwrap();
    (1..).zip(SAMPLES).for_each(|(shard, text)| fs::write(folder.path().join(shard.to_string()), text).unwrap());
    folder
}

#[test]
fn format_1_is_merged_and_resumed() {
    let folder = samples();
    run_in(folder.path(), "merge 2 1").success().stdout("14200\n").stderr("");
    run_in(folder.path(), "merge 1 2 --distinct").success().stdout("1787\n");
    fs::write(folder.path().join("2"), &SAMPLES[1][..SAMPLES[1].len() / 2]).unwrap();
    run_in(folder.path(), "count 12 --shard 2/2 --checkpoint 2").success().stdout("");
    let merged = run_in(folder.path(), "merge 1 2 --format json").success();
    let object: Value = serde_json::from_slice(&merged.get_output().stdout).unwrap();
    assert_eq!((&object["n"], &object["solutions"], &object["finished"]), (&json!(12), &json!("14200"), &json!(true)));
}

#[test]
fn a_folder_stands_for_its_checkpoints() {
    let folder = samples();
    fs::write(folder.path().join("._1.ckpt"), "left by macOS").unwrap();
    assert_refused(queens("merge .").current_dir(&folder), "has no .ckpt file");
    for shard in ["1", "2"] {
        fs::copy(folder.path().join(shard), folder.path().join(shard).with_extension("ckpt")).unwrap();
    }
    run_in(folder.path(), "merge .").success().stdout("14200\n");
}

#[cfg(unix)]
#[test]
fn a_pipe_in_a_folder_is_not_waited_for() {
    let folder = tempdir().unwrap();
    (1..).zip(SAMPLES).for_each(|(shard, text)| fs::write(folder.path().join(format!("{shard}.ckpt")), text).unwrap());
    assert!(std::process::Command::new("mkfifo").arg(folder.path().join("3.ckpt")).status().unwrap().success());
    for command in ["merge .", "verify ."] {
        let ran = queens(command).current_dir(&folder).timeout(std::time::Duration::from_secs(60)).assert().success();
        assert_says(&ran.get_output().stderr, &["3.ckpt is not a regular file"]);
    }
}

#[test]
fn files_that_passed_through_windows_merge() {
    let folder = samples();
    let windows = |text: &str| format!("\u{feff}{}\r\n\r\n", text.lines().collect::<Vec<_>>().join(" \r\n"));
    fs::write(folder.path().join("1"), windows(SAMPLES[0])).unwrap();
    let utf16: Vec<u8> = windows(SAMPLES[1]).encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("2"), utf16).unwrap();
    run_in(folder.path(), "merge 1 2").success().stdout("14200\n").stderr("");
}

#[test]
fn an_unfinished_run_gives_the_shards_left_and_no_count() {
    let folder = tempdir().unwrap();
    for shard in [1, 4, 5] {
        run_in(folder.path(), &format!("count 13 --shard {shard}/7 --checkpoint {shard}")).success().stdout("");
    }
    let text = fs::read_to_string(folder.path().join("5")).unwrap();
    fs::write(folder.path().join("5"), &text[..text.len() - 5]).unwrap();

    let merged = run_in(folder.path(), "merge 5 1 4 --distinct").code(1).stdout("");
    let said = [
        "shards 2-3,6-7 of 7 are missing",
        "shard 5/7 is unfinished",
        "% counted",
        "--array=2-3,5-7 --export=ALL,QUEENS_OFFSET=0\n",
    ];
    assert_says(&merged.get_output().stderr, &said);
    let merged = run_in(folder.path(), "merge 5 1 4 --format json").code(1);
    let object: Value = serde_json::from_slice(&merged.get_output().stdout).unwrap();
    assert_eq!((object.get("solutions"), &object["array"]), (None, &json!("2-3,5-7")));
}

#[test]
fn files_that_do_not_belong_are_named() {
    let folder = samples();
    run_in(folder.path(), "count 11 --shard 2/2 --checkpoint eleven").success();
    fs::write(folder.path().join("notes"), "to do\n").unwrap();
    fs::write(folder.path().join("empty"), "").unwrap();
    for (files, cause) in [
        ("1 2 1", "shard 1/2 is doubled"),
        ("eleven 1 2", "eleven is foreign"),
        ("1 2 notes", "notes: it is not a queens checkpoint"),
        ("1 absent", "absent: cannot open"),
        ("empty", "every file is empty"),
    ] {
        assert_refused(queens(&format!("merge {files}")).current_dir(&folder), cause);
    }
}

#[test]
fn a_torn_header_is_a_shard_left_and_count_mends_it() {
    let folder = samples();
    fs::write(folder.path().join("1"), format!("\n{}", SAMPLES[0])).unwrap();
    fs::write(folder.path().join("2"), &SAMPLES[1][..9]).unwrap();
    let merged = run_in(folder.path(), "merge 1 2 --format json").code(1);
    assert_says(&merged.get_output().stderr, &["2: its header", "--mend", "--array=2 --export=ALL,QUEENS_OFFSET=0\n"]);
    assert_eq!(serde_json::from_slice::<Value>(&merged.get_output().stdout).unwrap()["array"], "2");
    run_in(folder.path(), "count 12 --shard 2/2 --checkpoint 2 --mend").success();
    run_in(folder.path(), "merge 1 2").success().stdout("14200\n").stderr("");
}

#[test]
fn the_shards_left_fit_in_slurms_arrays() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "count 13 --shard 1/1024 --checkpoint q").success();
    let merged = run_in(folder.path(), "merge q --format json").code(1);
    assert_says(
        &merged.get_output().stderr,
        &["--array=2-1000 --export=ALL,QUEENS_OFFSET=0\n", "--array=1-24 --export=ALL,QUEENS_OFFSET=1000\n"],
    );
    let object: Value = serde_json::from_slice(&merged.get_output().stdout).unwrap();
    assert_eq!(object["arrays"], json!([{ "array": "2-1000", "offset": 0 }, { "array": "1-24", "offset": 1000 }]));
    assert_says(
        &run_in(folder.path(), "merge q --max-array-size 1025").code(1).get_output().stderr,
        &["--array=2-1024 --export=ALL,QUEENS_OFFSET=0\n"],
    );
}
