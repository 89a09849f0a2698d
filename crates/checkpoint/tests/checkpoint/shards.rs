//! Shards cover a run exactly, merge in any order, and say what is left.

use std::fs;
use std::path::{Path, PathBuf};

use queens_checkpoint::Shard;
use queens_core::Kernel;
use queens_run::Control;

use crate::{N, Squares, scratch};

pub(crate) fn finish_shards(plan: Squares, folder: &Path, of: u32) -> Vec<PathBuf> {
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
        let run = Squares(units).read(&files).unwrap();
        assert_eq!(run.solutions(false, &Control::new()).unwrap(), Some(Squares(units).answer()));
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
    plan.advance(&files[3], "4/9", Kernel::Avx2, &Control::new(), 25).unwrap();
    fs::write(&files[8], "").unwrap();
    files.drain(4..6);
    files.remove(0);

    let run = plan.read(&files).unwrap();
    assert_eq!((plan.merge(&files).unwrap(), run.done(), run.left().to_string()), (None, 425, "1,4-6,9".into()));
    let unfinished = format!("shard 4/9 is unfinished: {} has 25 of its 100 units", files[2].display());
    assert_eq!(run.shortfalls(), ["shards 1,5-6,9 of 9 are missing", &unfinished]);
}

#[test]
fn doubled_and_foreign_files_are_all_named() {
    let (folder, plan) = (scratch(), Squares(90));
    let ours = finish_shards(plan, folder.path(), 3);
    let (halves, redivided) = (finish_shards(plan, folder.path(), 2), finish_shards(Squares(91), folder.path(), 3));
    let files = [&halves[0], &ours[0], &ours[1], &redivided[2], &ours[1]].map(PathBuf::clone);
    let error = plan.read(&files).unwrap_err().to_string();
    for cause in ["90-1-of-2 is foreign", "91-3-of-3 is foreign", "shard 2/3 is doubled", "shard 3/3 is missing"] {
        assert!(error.contains(cause), "{error}");
    }
    let error = plan.read(&redivided).unwrap_err().to_string();
    assert!(error.contains("divided the work differently"), "{error}");
}

#[test]
fn a_shard_whose_header_is_torn_is_left_to_count() {
    let (folder, plan) = (scratch(), Squares(90));
    let files = finish_shards(plan, folder.path(), 3);
    for torn in [&b"que"[..], b"queens-checkpoint 1 n=30 sha", &[0; 80]] {
        fs::write(&files[1], torn).unwrap();
        assert_eq!(plan.read(&files).unwrap().left().to_string(), "2");
        assert!(plan.read(&files[1..2]).unwrap_err().to_string().contains("90-2-of-3: its header"));
    }
}

#[test]
fn job_arrays_name_each_shard_left_once_and_stay_within_their_limit() {
    let (folder, plan) = (scratch(), Squares(1024));
    let files = [1, 5, 6, 1000].map(|number| {
        let path = folder.path().join(number.to_string());
        plan.finish(&path, &format!("{number}/1024")).map(|_| path).unwrap()
    });
    let left = plan.read(&files).unwrap().left();
    let arrays = |largest: u32| {
        Vec::from_iter(
            left.arrays(largest.try_into().unwrap()).iter().map(|(offset, list)| (*offset, list.to_string())),
        )
    };
    assert_eq!(arrays(1000), [(0, "2-4,7-999".into()), (1000, "1-24".into())]);
    for largest in [1, 2, 3, 5, 512, 999, 1023, 1024, u32::MAX] {
        let mut shards = Vec::new();
        for (offset, list) in arrays(largest) {
            for ends in
                list.split(',').map(|range| Vec::from_iter(range.split('-').map(|end| end.parse::<u32>().unwrap())))
            {
                assert!(ends.iter().all(|end| (1..=largest).contains(end)), "{list}");
                shards.extend((ends[0]..=ends[ends.len() - 1]).map(|index| offset + index));
            }
        }
        assert_eq!(shards, Vec::from_iter((2..=1024).filter(|shard| ![5, 6, 1000].contains(shard))), "{largest}");
    }
}

#[test]
fn a_run_that_lacks_one_unit_is_never_said_to_be_whole() {
    let (folder, plan) = (scratch(), Squares(3000));
    let path = folder.path().join("run");
    plan.advance(&path, "1/1", Kernel::Avx2, &Control::new(), 2999).unwrap();
    let run = plan.read(&[&path]).unwrap();
    assert_eq!(run.how_far(), "n = 30 is 99.9% counted (2999 of 3000 units)");
    assert_eq!(run.records(), std::fs::read_to_string(&path).unwrap().lines().count() - 1);
}

#[test]
fn a_folder_stands_for_the_plain_checkpoints_in_it() {
    let (folder, plan) = (scratch(), Squares(900));
    for file in finish_shards(plan, folder.path(), 3) {
        fs::rename(&file, file.with_extension("ckpt")).unwrap();
    }
    fs::write(folder.path().join("notes.txt"), "no checkpoint").unwrap();
    fs::write(folder.path().join("._900.ckpt"), "what macOS leaves beside a file").unwrap();
    fs::create_dir(folder.path().join("old.ckpt")).unwrap();
    let run = plan.read(&[folder.path()]).unwrap();
    assert_eq!((run.n(), run.parts().len()), (N, 3));
    assert_eq!(run.solutions(false, &Control::new()).unwrap(), Some(plan.answer()));
}
