//! Recounts find wrong records, and every check has its say in the verdict.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use queens_checkpoint::{Audit, Findings, Residues, Sample, TotalCheck};
use queens_core::{About, Job, Kernel, Plan, Stats, Strategy, Unsupported, Worker};
use queens_run::Control;

use crate::shards::finish_shards;
use crate::{ABOUT, Squares, read_by, scratch, sealed};

#[test]
fn a_seed_fixes_the_sample_and_every_record_can_be_drawn() {
    let folder = scratch();
    let run = Squares(30).read(&finish_shards(Squares(30), folder.path(), 3)).unwrap();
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

    let (run, control) = (plan.read(&files).unwrap(), Control::new().with_threads(3));
    let sample = Sample::draw(&run, usize::MAX, 0, &[Kernel::Avx2, Kernel::Portable]);
    assert_eq!(Vec::from_iter(sample.loads()), [(Kernel::Avx2, 10), (Kernel::Portable, 2550)]);
    let wrong = sample.recount(&control).unwrap();
    let found = Vec::from_iter(wrong.iter().map(|wrong| (wrong.drawn.record.units.clone(), wrong.sum)));
    assert_eq!(found, [(70..80, 12 * (Squares(80).answer() - Squares(70).answer()))]);
    assert!(sample.recount(&control.with_time_limit(Duration::ZERO)).unwrap_err().is_stopped());
}

/// `Squares(8)`, on a machine whose NEON kernel is faulty.
#[derive(Clone, Copy, Debug)]
struct FaultyNeon(Option<Kernel>);

impl Strategy for FaultyNeon {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn plan(&self, job: Job) -> Result<Box<dyn Plan>, Unsupported> {
        Ok(Box::new(Self(job.kernel)))
    }
}

impl Plan for FaultyNeon {
    fn units(&self) -> u64 {
        8
    }

    fn fingerprint(&self) -> Option<u64> {
        Squares(8).fingerprint()
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(*self)
    }
}

impl Worker for FaultyNeon {
    fn count(&mut self, unit: u64, _: Option<&mut Stats>, stop: &std::sync::atomic::AtomicBool) -> Option<u128> {
        Some(Squares(8).count(unit, None, stop)? + u128::from(self.0 == Some(Kernel::Neon)))
    }
}

#[test]
fn counts_and_recounts_run_on_the_kernels_that_they_name() {
    let (folder, control) = (scratch(), Control::new());
    for (counter, recounter, mismatches) in
        [(Kernel::Neon, Kernel::Portable, 8), (Kernel::Portable, Kernel::Neon, 8), (Kernel::Portable, Kernel::Avx2, 0)]
    {
        let (path, job) = (folder.path().join(recounter.name()), Job::new(crate::N).with_kernel(counter));
        let opened =
            queens_checkpoint::Checkpoint::open_by(&FaultyNeon(None), &path, job, Default::default(), &control);
        opened.unwrap().count(&control).unwrap();
        let run = read_by(FaultyNeon(None), &[path]).unwrap();
        assert_eq!(Sample::draw(&run, 8, 0, &[counter, recounter]).recount(&control).unwrap().len(), mismatches);
    }
}

#[test]
fn any_one_failed_check_makes_a_run_unsound() {
    let stands = |published| TotalCheck::Stands { total: 10, published };
    let residues = |needed| Some(Residues { found: 2, needed });
    for (total, residues, is_sound) in [
        (stands(None), residues(2), true),
        (stands(Some(10)), None, true),
        (TotalCheck::Unfinished, None, true),
        (stands(None), residues(4), false),
        (stands(Some(11)), residues(2), false),
        (TotalCheck::Contradicts(11), None, false),
        (TotalCheck::Impossible(5), None, false),
    ] {
        assert_eq!(
            Findings { damaged: Vec::new(), mismatches: Vec::new(), total, residues }.is_sound(),
            is_sound,
            "{total:?} {residues:?}"
        );
    }
}

#[test]
fn a_size_with_no_published_value_needs_some_other_check() {
    let folder = scratch();
    let run = Squares(8).read(&finish_shards(Squares(8), folder.path(), 1)).unwrap();
    assert!(Audit::new(&run, 0, 0, false).unwrap_err().to_string().contains("no published value"));
    assert!(Audit::new(&run, 0, 0, true).is_ok());
    let findings = Audit::new(&run, 1, 0, false).unwrap().recount(&Control::new()).unwrap();
    assert_eq!(findings.total, TotalCheck::Stands { total: Squares(8).answer(), published: None });
}

#[test]
fn an_audit_can_be_kept_to_one_kernel() {
    let folder = scratch();
    let run = Squares(8).read(&finish_shards(Squares(8), folder.path(), 1)).unwrap();
    let audit = Audit::new(&run, 3, 0, false).unwrap().with_kernel(Kernel::Neon);
    assert_eq!(Vec::from_iter(audit.sample.loads()), [(Kernel::Neon, 3)]);
}
