//! Shards cover a run exactly, merge in any order, and can be audited.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use queens_checkpoint::{Run, Sample, Shard};
use queens_core::Kernel;
use queens_run::Pool;

use crate::{Squares, scratch, sealed};

fn finish_shards(plan: Squares, folder: &Path, of: u32) -> Vec<PathBuf> {
    let finish = |number| {
        let path = folder.join(format!("{}-{number}-of-{of}", plan.0));
        plan.finish(&path, &format!("{number}/{of}")).unwrap();
        path
    };
    (1..=of).map(finish).collect()
}

#[test]
fn shards_add_up_in_any_order_even_when_some_have_no_units() {
    let folder = scratch();
    for (units, of) in [(0, 1), (0, 3), (5, 9), (1000, 7), (30_011, 16)] {
        let mut files = finish_shards(Squares(units), folder.path(), of);
        fastrand::Rng::with_seed(units).shuffle(&mut files);
        let run = Run::read(&files).unwrap();
        assert_eq!(run.solutions(&Squares(units)).unwrap(), Some(Squares(units).answer()));
        assert!(run.parts().iter().all(|part| part.header.shard_units().abs_diff(units / u64::from(of)) <= 1));
    }
}

#[test]
fn only_a_true_fraction_is_a_shard() {
    for text in ["", "3", "0/4", "5/4", "1/0", "-1/4", "1/2/3", "a/b", "1/4294967295"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
    assert_eq!("1000000000/1000000000".parse::<Shard>().unwrap().range(u64::MAX).end, u64::MAX);
}

#[test]
fn the_shards_left_are_named() {
    let (folder, plan) = (scratch(), Squares(900));
    let mut files = finish_shards(plan, folder.path(), 9);
    fs::remove_file(&files[3]).unwrap();
    plan.advance(&files[3], "4/9", Kernel::Avx2, &Pool::new(1, false), 25).unwrap();
    fs::write(&files[8], "").unwrap();
    files.drain(4..6);
    files.remove(0);

    let run = Run::read(&files).unwrap();
    assert_eq!((run.solutions(&plan).unwrap(), run.done(), run.left().to_string()), (None, 425, "1,4-6,9".into()));
    let unfinished = format!("shard 4/9 is unfinished: {} has 25 of its 100 units", files[2].display());
    assert_eq!(run.shortfalls(), ["shards 1,5-6,9 of 9 are missing", &unfinished]);
}

#[test]
fn doubled_and_foreign_files_are_all_named() {
    let (folder, plan) = (scratch(), Squares(90));
    let ours = finish_shards(plan, folder.path(), 3);
    let (halves, redivided) = (finish_shards(plan, folder.path(), 2), finish_shards(Squares(91), folder.path(), 3));
    let files = [&halves[0], &ours[0], &ours[1], &redivided[2], &ours[1]].map(PathBuf::clone);
    let error = Run::read(&files).unwrap_err().to_string();
    for cause in ["90-1-of-2 is foreign", "91-3-of-3 is foreign", "shard 2/3 is doubled", "shard 3/3 is missing"] {
        assert!(error.contains(cause), "{error}");
    }
    let error = Run::read(&redivided).unwrap().solutions(&plan).unwrap_err().to_string();
    assert!(error.contains("divided the work differently"), "{error}");
}

#[test]
fn a_seed_fixes_the_sample_and_every_record_can_be_drawn() {
    let folder = scratch();
    let run = Run::read(&finish_shards(Squares(30), folder.path(), 3)).unwrap();
    let draw = |seed| -> BTreeSet<u64> {
        Sample::draw(&run, 5, seed, &[Kernel::Avx2]).drawn().iter().map(|drawn| drawn.record.units.start).collect()
    };
    assert_eq!((draw(1).len(), draw(1)), (5, draw(1)));
    assert_eq!(BTreeSet::from_iter((0..100).flat_map(draw)).len(), 30);
}

#[test]
fn a_recount_takes_another_kernel_and_finds_the_wrong_record() {
    let (folder, plan) = (scratch(), Squares(2560));
    let files = finish_shards(plan, folder.path(), 2);
    let forge = |line: &str| match line.starts_with("70..80 ") {
        true => sealed(plan, "70..80 1200 0.1.0/portable"),
        false => format!("{line}\n"),
    };
    fs::write(&files[0], fs::read_to_string(&files[0]).unwrap().lines().map(forge).collect::<String>()).unwrap();

    let (run, pool, stop) = (Run::read(&files).unwrap(), Pool::new(3, false), AtomicBool::new(false));
    let sample = Sample::draw(&run, usize::MAX, 0, &[Kernel::Avx2, Kernel::Portable]);
    assert_eq!((sample.units_on(Kernel::Avx2), sample.units_on(Kernel::Portable)), (10, 2550));
    assert!(sample.recount(&plan, Kernel::Portable, &pool, &stop, &mut || {}).unwrap().is_empty());
    let wrong = sample.recount(&plan, Kernel::Avx2, &pool, &stop, &mut || {}).unwrap();
    let found = Vec::from_iter(wrong.iter().map(|wrong| (wrong.drawn.record.units.clone(), wrong.sum)));
    assert_eq!(found, [(70..80, 12 * (Squares(80).answer() - Squares(70).answer()))]);
    assert!(sample.recount(&plan, Kernel::Avx2, &pool, &AtomicBool::new(true), &mut || {}).is_none());
}
