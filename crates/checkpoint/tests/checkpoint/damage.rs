//! However a file is cut, flipped or half-compacted, the answer is right or the file is refused.

use std::fs;
use std::path::Path;

use queens_checkpoint::{Audit, Options};
use queens_core::Kernel;
use queens_run::Control;

use crate::{Squares, scratch, sealed, warned};

const PLAN: Squares = Squares(6);

fn finished(path: &Path) -> Vec<u8> {
    PLAN.finish(path, "1/1").unwrap();
    fs::read(path).unwrap()
}

/// Merges and then resumes these bytes. Returns whether resuming accepted them.
fn survives(path: &Path, bytes: &[u8]) -> bool {
    fs::write(path, bytes).unwrap();
    let merged = || PLAN.merge(&[path]);
    let text = String::from_utf8_lossy(bytes);
    assert!(merged().ok().flatten().is_none_or(|answer| answer == PLAN.answer()), "{text}");
    match PLAN.finish(path, "1/1") {
        Ok(answer) => {
            assert_eq!((answer, merged().unwrap()), (Some(PLAN.answer()), Some(PLAN.answer())), "{text}");
            true
        }
        Err(_) => {
            assert_eq!(fs::read(path).unwrap(), bytes, "a refused file was changed");
            false
        }
    }
}

#[test]
fn a_file_cut_at_any_byte_is_finished_again_unless_too_little_is_left_to_know_it() {
    let folder = scratch();
    let path = folder.path().join("run");
    let whole = finished(&path);
    for len in 0..=whole.len() {
        let unknown = (1.."queens-checkpoint ".len()).contains(&len);
        assert_eq!(survives(&path, &whole[..len]), !unknown, "cut to {len} bytes");
    }
}

#[test]
fn any_flipped_bit_is_recounted_in_a_record_and_refused_in_the_header() {
    let folder = scratch();
    let path = folder.path().join("run");
    let whole = finished(&path);
    let header_end = whole.iter().position(|&byte| byte == b'\n').unwrap();
    for bit in 0..8 * whole.len() {
        let mut flipped = whole.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(survives(&path, &flipped), bit / 8 > header_end, "bit {bit}");
    }
}

#[test]
fn spans_that_are_zeroed_dropped_or_doubled_never_change_the_answer() {
    let (folder, mut random) = (scratch(), fastrand::Rng::with_seed(1));
    let path = folder.path().join("run");
    let (whole, mut accepted) = (finished(&path), 0);
    for _ in 0..600 {
        let (mut bytes, start) = (whole.clone(), random.usize(..whole.len()));
        let span = start..random.usize(start..=whole.len());
        match random.u8(..3) {
            0 => bytes[span].fill(0),
            1 => drop(bytes.drain(span)),
            _ => bytes.extend_from_within(span),
        }
        accepted += u32::from(survives(&path, &bytes));
    }
    assert!((400..600).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn a_crash_at_any_byte_of_a_compaction_loses_nothing() {
    let (folder, plan, control) = (scratch(), Squares(1024), Control::new());
    let (path, shard) = (folder.path().join("run"), "1/64");
    for _ in 0..15 {
        plan.advance(&path, shard, Kernel::Avx2, &control, 1).unwrap();
    }
    let last = sealed(plan, &format!("15..16 {} {}/avx2", 12 * ((1_u128 << 60) + 225), env!("CARGO_PKG_VERSION")));
    let before = [fs::read(&path).unwrap(), last.into()].concat();
    plan.finish(&path, shard).unwrap();
    let after = fs::read(&path).unwrap();
    assert!(after.len() < before.len() / 2);

    let body = &after[after.iter().position(|&byte| byte == b'\n').unwrap() + 1..];
    let copied = [&before, body].concat();
    let appending = (before.len()..=copied.len()).map(|len| copied[..len].to_vec());
    let overwriting = (0..=after.len()).map(|len| [&after[..len], &copied[len..]].concat());
    for state in appending.chain(overwriting) {
        fs::write(&path, &state).unwrap();
        let run = plan.read(&[&path]).unwrap();
        let sum: u128 = run.parts()[0].records.iter().map(|record| record.sum).sum();
        assert_eq!((run.done(), sum), (16, 12 * Squares(16).answer()), "{}", String::from_utf8_lossy(&state));
    }
}

#[test]
fn records_that_overlap_or_stray_are_not_added() {
    let folder = scratch();
    let path = folder.path().join("run");
    let header = String::from_utf8(finished(&path)).unwrap().lines().next().unwrap().to_owned() + "\n";
    let record = |start: u64, end: u64| {
        let sum = 12 * (Squares(end).answer() - Squares(start).answer());
        sealed(PLAN, &format!("{start}..{end} {sum} 0.1.0/neon"))
    };
    let overlapping = [record(0, 3), record(2, 5), record(0, 3), record(1, 2)].concat();
    let stray = [record(5, 7), sealed(Squares(7), "5..6 12 0.1.0/neon"), sealed(PLAN, "4..4 12 0.1.0/neon")].concat();
    let huge = sealed(PLAN, &format!("3..4 {} 0.1.0/neon", u128::MAX));
    let text = [header, overlapping, stray, huge].concat();
    fs::write(&path, &text).unwrap();
    let (done, warnings) = warned(|control| PLAN.open(&path, Options::new(), control).unwrap().done());
    assert!(done == 3 && warnings.contains(": 4 lines are torn or damaged"), "{done} {warnings}");
    assert!(survives(&path, text.as_bytes()));
}

#[test]
fn sound_records_that_cannot_be_true_are_refused() {
    let folder = scratch();
    let path = folder.path().join("run");
    let whole = String::from_utf8(finished(&path)).unwrap();
    for (extra, cause) in [("2..3 12 0.1.0/neon", "disagree about units 2..3"), ("0..6 13 0.1.0/neon", "no true count")]
    {
        fs::write(&path, whole.clone() + &sealed(PLAN, extra)).unwrap();
        let error = PLAN.finish(&path, "1/1").unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn any_damage_to_the_header_is_mended_and_the_old_file_kept() {
    let whole = finished(&scratch().path().join("run"));
    let header_end = whole.iter().position(|&byte| byte == b'\n').unwrap();
    let cut = (1..header_end).map(|len| ([&whole[..len], b"\n"].concat(), 0));
    let zeroed = (1..=header_end).map(|len| ([&vec![0; len], &whole[len..]].concat(), 6));
    let spoilt = (0..header_end).map(|place| ([&whole[..place], b"~", &whole[place + 1..]].concat(), 6));
    for (bytes, kept) in cut.chain(zeroed).chain(spoilt).chain([(vec![0; 9000], 0), (b"que".into(), 0)]) {
        let (folder, text) = (scratch(), String::from_utf8_lossy(&bytes));
        let path = folder.path().join("run");
        fs::write(&path, &bytes).unwrap();
        assert!(PLAN.finish(&path, "1/1").unwrap_err().to_string().contains("--mend"), "{text}");
        let (done, warnings) =
            warned(|control| PLAN.open(&path, Options::new().with_mend(true), control).unwrap().done());
        let copy = warnings.trim_end().rsplit(' ').next().unwrap();
        assert_eq!((done, fs::read(copy).unwrap()), (kept, bytes.clone()), "{text}");
        assert_eq!(PLAN.finish(&path, "1/1").unwrap(), Some(PLAN.answer()));
    }
}

#[test]
fn a_file_that_was_never_a_checkpoint_is_not_mended() {
    let folder = scratch();
    let path = folder.path().join("thesis");
    fs::write(&path, "My thesis\n1 2 3 4\n").unwrap();
    assert!(PLAN.open(&path, Options::new().with_mend(true), &Control::new()).is_err());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn blank_lines_may_come_before_the_header_at_any_stage() {
    let folder = scratch();
    let path = folder.path().join("run");
    let whole = finished(&path);
    for (blank, len) in
        ["\n", "\u{feff}\r\n  \r\n"].into_iter().flat_map(|blank| [0, 30, 130, whole.len()].map(|len| (blank, len)))
    {
        assert!(survives(&path, &[blank.as_bytes(), &whole[..len]].concat()), "{blank:?} and {len} bytes");
    }
}

#[test]
fn a_header_that_comes_again_is_no_damage_and_a_sum_at_the_limit_is() {
    let folder = scratch();
    let path = folder.path().join("run");
    let whole = String::from_utf8(finished(&path)).unwrap();
    let too_large = sealed(PLAN, &format!("0..1 {} 0.1.0/neon", 1u128 << 88));
    for (more, damaged_lines) in [(&whole, &[][..]), (&too_large, &[8])] {
        fs::write(&path, whole.clone() + more).unwrap();
        let run = PLAN.read(&[&path]).unwrap();
        assert_eq!((&run.parts()[0].damaged_lines[..], run.shortfalls()), (damaged_lines, Vec::new()));
        let findings = Audit::new(&run, 1, 0, false).unwrap().recount(&Control::new()).unwrap();
        assert_eq!((findings.damaged.len(), findings.is_sound()), (damaged_lines.len(), damaged_lines.is_empty()));
    }
}

#[test]
fn a_record_saved_after_a_torn_one_has_a_line_of_its_own() {
    let (folder, plan) = (scratch(), Squares(90));
    let path = folder.path().join("run");
    drop(plan.advance(&path, "1/1", Kernel::Avx2, &Control::new(), 30).unwrap());
    fs::write(&path, fs::read_to_string(&path).unwrap() + "30..3").unwrap();
    let done = plan.advance(&path, "1/1", Kernel::Avx2, &Control::new(), 10).unwrap().done();
    assert_eq!((done, plan.open(&path, Options::new(), &Control::new()).unwrap().done()), (40, 40));
    assert!(!fs::read_to_string(&path).unwrap().contains("\n\n"));
}
