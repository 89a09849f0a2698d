//! What becomes of a file when a graphics card fails, or is caught miscounting.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use queens_checkpoint::{Checkpoint, Error, Options};
use queens_core::{About, CardError, Cards, Counted, Job, Kernel, Plan, Stats, Strategy, Unsupported, Worker};
use queens_run::Control;

use crate::{ABOUT, N, Squares, scratch};

const PLAN: Squares = Squares(200);
const GPU: Kernel = Kernel::Gpu(Cards::ALL);

/// [`PLAN`], on a card that meets this error at unit 150.
#[derive(Clone, Debug)]
struct Failing(CardError);

impl Strategy for Failing {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn plan(&self, _: Job) -> Result<Box<dyn Plan>, Unsupported> {
        Ok(Box::new(self.clone()))
    }
}

impl Plan for Failing {
    fn units(&self) -> u64 {
        PLAN.units()
    }

    fn fingerprint(&self) -> Option<u64> {
        PLAN.fingerprint()
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self.clone())
    }
}

impl Worker for Failing {
    fn count(&mut self, unit: u64, _: Option<&mut Stats>, stop: &AtomicBool) -> Option<u128> {
        { PLAN }.count(unit, None, stop)
    }

    fn count_several(
        &mut self,
        units: &mut dyn Iterator<Item = u64>,
        _: Option<&mut Stats>,
        stop: &AtomicBool,
    ) -> Result<Vec<Counted>, CardError> {
        match units.next() {
            Some(150) => Err(self.0.clone()),
            unit => { PLAN }.count_several(&mut unit.into_iter(), None, stop),
        }
    }
}

/// The processor counts 40 units, a card counts `earlier` more in a run that ends well, and then one fails.
fn fail(path: &Path, earlier: u64, error: CardError) -> (Error, u64) {
    let control = Control::new();
    PLAN.advance(path, "1/1", Kernel::Avx2, &control, 40).unwrap();
    PLAN.advance(path, "1/1", GPU, &control, earlier).unwrap();
    let job = Job::new(N).with_kernel(GPU);
    let mut checkpoint = Checkpoint::open_by(&Failing(error), path, job, Options::new(), &control).unwrap();
    (checkpoint.count(&control).unwrap_err(), checkpoint.done())
}

fn miscounted() -> CardError {
    CardError::Miscounted { card: "card 1".into(), unit: 150 }
}

#[test]
fn a_lost_card_loses_nothing_that_it_had_counted() {
    let folder = scratch();
    let path = folder.path().join("run");
    let (error, done) = fail(&path, 30, CardError::Failed { card: "card 1".into(), cause: "lost".into() });
    assert_eq!((error.to_string(), error.is_miscount(), done), ("card 1 failed: lost".into(), false, 150));
    assert_eq!(PLAN.read(&[&path]).unwrap().done(), 150);
}

#[test]
fn a_miscount_takes_the_cards_records_out_until_they_are_counted_again() {
    let folder = scratch();
    let path = folder.path().join("run");
    let (error, done) = fail(&path, 30, miscounted());
    assert!(error.is_miscount() && error.to_string().starts_with("card 1 miscounts"), "{error}");
    assert!(error.to_string().contains("has given up the 30 units"), "{error}");
    let Error::Distrusted { copy: Ok(copy), .. } = error else { panic!("{error}") };
    assert_eq!([done, PLAN.read(&[&path]).unwrap().done(), PLAN.read(&[copy]).unwrap().done()], [40, 40, 70]);
    assert!(!fs::read_to_string(&path).unwrap().contains("gpu"));
    assert_eq!(PLAN.finish(&path, "1/1").unwrap(), Some(PLAN.answer()));
}

#[test]
fn a_miscount_before_any_save_leaves_the_file_alone() {
    let folder = scratch();
    let (error, done) = fail(&folder.path().join("run"), 0, miscounted());
    assert_eq!((error.to_string(), done), (miscounted().to_string(), 40));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
