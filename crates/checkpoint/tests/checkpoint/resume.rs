//! Stopping, resuming, locking, and the files that must be left alone.

use std::fs;
use std::sync::atomic::AtomicBool;

use queens_checkpoint::{Checkpoint, Header, Run};
use queens_core::Kernel;
use queens_run::Pool;

use crate::{Squares, scratch};

const PLAN: Squares = Squares(20_000);

#[test]
fn it_resumes_with_any_threads_and_kernel() {
    let (folder, mut random) = (scratch(), fastrand::Rng::with_seed(2));
    let (path, pools) = (folder.path().join("run"), [1, 1, 1, 8].map(|threads| Pool::new(threads, false)));
    let (mut done, mut answer) = (0, None);
    for turn in 0.. {
        let (pool, kernel) = (&pools[turn % pools.len()], *random.choice(Kernel::ALL).unwrap());
        let checkpoint = PLAN.advance(&path, "1/1", kernel, pool, random.u64(1..500)).unwrap();
        assert!(checkpoint.done() > done);
        (done, answer) = (checkpoint.done(), checkpoint.solutions(&PLAN).unwrap());
        assert_eq!(Run::read(std::slice::from_ref(&path)).unwrap().done(), done);
        if done == PLAN.0 {
            break;
        }
    }
    assert_eq!(answer, Some(PLAN.answer()));
}

#[test]
fn a_record_names_every_kernel_that_had_a_part_in_it() {
    let (folder, pool) = (scratch(), Pool::new(1, false));
    let path = folder.path().join("run");
    PLAN.advance(&path, "1/1", Kernel::Neon, &pool, 100).unwrap();
    PLAN.finish(&path, "1/1").unwrap();
    let (run, version) = (Run::read(&[path]).unwrap(), env!("CARGO_PKG_VERSION"));
    let found = run.parts()[0].records[..3].iter().map(|record| (record.units.clone(), record.counted_by.clone()));
    let (neon, avx2) = (format!("{version}/neon"), format!("{version}/avx2"));
    assert_eq!(Vec::from_iter(found), [(0..64, neon.clone()), (64..128, format!("{avx2},{neon}")), (128..192, avx2)]);
}

#[test]
fn a_finished_file_is_neither_counted_nor_written() {
    let folder = scratch();
    let path = folder.path().join("run");
    PLAN.finish(&path, "1/1").unwrap();
    let (before, mut checkpoint) = (fs::read(&path).unwrap(), Checkpoint::open(&path, PLAN.header("1/1")).unwrap());
    let (pool, stop) = (Pool::new(1, false), AtomicBool::new(false));
    checkpoint.count(&PLAN, Kernel::Neon, &pool, &stop, &mut |_| panic!("a unit was counted")).unwrap();
    assert_eq!(checkpoint.solutions(&PLAN).unwrap(), Some(PLAN.answer()));
    drop(checkpoint);
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn other_files_are_refused_and_left_untouched() {
    let folder = scratch();
    let (path, wanted) = (folder.path().join("run"), PLAN.header("1/2"));
    let file_of = |header: Header| {
        let path = folder.path().join("other");
        drop(Checkpoint::open(&path, header).unwrap());
        let text = fs::read_to_string(&path).unwrap();
        fs::remove_file(&path).unwrap();
        text
    };
    let utf16 = format!("\u{feff}{}", file_of(wanted)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(Vec<u8>, &str); 12] = [
        (b"queens".into(), "not a queens checkpoint"),
        (b"my thesis\n".into(), "not a queens checkpoint"),
        (vec![0; 100_000], "not a queens checkpoint"),
        (file_of(Header { n: 29, ..wanted }).into(), "holds shard 1/2 of n = 29"),
        (file_of(PLAN.header("2/2")).into(), "holds shard 2/2 of n = 30"),
        (file_of(Header { fingerprint: 1, ..wanted }).into(), "divided the work differently"),
        (file_of(wanted).replace("checkpoint 1", "checkpoint 2").into(), "format 2"),
        (file_of(wanted).replace("checkpoint 1", "checkpoint 0").into(), "header, on line 1, is damaged"),
        (file_of(wanted).replace("n=30", "n=31").into(), "header, on line 1, is damaged"),
        ((file_of(wanted) + &file_of(PLAN.header("2/2"))).into(), "line 2 starts another checkpoint"),
        (file_of(wanted).replace('\n', "\r0..1\r").into(), "CR alone"),
        (utf16, "UTF-16"),
    ];
    for (bytes, cause) in files {
        fs::write(&path, &bytes).unwrap();
        let error = PLAN.finish(&path, "1/2").unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn a_file_from_a_windows_editor_resumes() {
    let (folder, pool) = (scratch(), Pool::new(1, false));
    let path = folder.path().join("run");
    PLAN.advance(&path, "1/1", Kernel::Avx2, &pool, 1000).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, format!("\u{feff}{text}\n \n").replace('\n', "\r\n")).unwrap();
    let checkpoint = Checkpoint::open(&path, PLAN.header("1/1")).unwrap();
    assert_eq!((checkpoint.done(), checkpoint.damaged_lines()), (1000, 0));
    drop(checkpoint);
    PLAN.finish(&path, "1/1").unwrap();
    let run = Run::read(&[path]).unwrap();
    assert_eq!((run.solutions(&PLAN).unwrap(), run.parts()[0].damaged_lines), (Some(PLAN.answer()), 0));
}

#[test]
fn a_second_writer_is_refused_until_the_first_has_gone() {
    let folder = scratch();
    let path = folder.path().join("run");
    let first = Checkpoint::open(&path, PLAN.header("1/1")).unwrap();
    assert!(PLAN.finish(&path, "1/1").unwrap_err().to_string().contains("another process"));
    drop(first);
    assert_eq!(PLAN.finish(&path, "1/1").unwrap(), Some(PLAN.answer()));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_deleted_under_a_run_is_written_again() {
    let (folder, pool) = (scratch(), Pool::new(1, false));
    let path = folder.path().join("run");
    let mut checkpoint = PLAN.advance(&path, "1/1", Kernel::Avx2, &pool, 1000).unwrap();
    fs::remove_file(&path).unwrap();
    checkpoint.count(&PLAN, Kernel::Avx2, &pool, &AtomicBool::new(false), &mut |_| {}).unwrap();
    assert_eq!(Run::read(&[path]).unwrap().solutions(&PLAN).unwrap(), Some(PLAN.answer()));
}
