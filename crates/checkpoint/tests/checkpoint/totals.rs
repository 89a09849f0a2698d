//! Real counts, whose totals are known: OEIS A000170 and A002562.

use queens_checkpoint::{Audit, Checkpoint, Options, Residues, Run};
use queens_core::{Job, Kernel};
use queens_run::Control;

use crate::{Squares, scratch, warned};

#[test]
fn the_symmetric_solutions_give_the_distinct_count_and_the_total_modulo_8() {
    for (n, all, distinct) in [(4, 2, 1), (5, 10, 2), (7, 40, 6), (8, 92, 12), (12, 14_200, 1_787)] {
        let (folder, control) = (scratch(), Control::new());
        let path = folder.path().join("run");
        let mut checkpoint =
            Checkpoint::open(&path, Job::new(n).with_distinct(true), Options::new(), &control).unwrap();
        checkpoint.count(&control).unwrap();
        assert_eq!(warned(|control| checkpoint.solutions(control).unwrap()), (Some(distinct), String::new()));

        let run = Run::read(&[&path], &control).unwrap();
        let audit = Audit::new(&run, 0, 0, true).unwrap();
        let mut findings = audit.recount(&control).unwrap();
        audit.add_residues(&mut findings, &control).unwrap();
        assert_eq!(findings.residues, Some(Residues { found: all % 8, needed: all % 8 }), "n = {n}");
    }
}

#[test]
fn only_a_whole_and_finished_file_has_a_total() {
    let (folder, control) = (scratch(), Control::new());
    for (name, shard, units, done) in [("half", "1/2", u64::MAX, 4), ("begun", "1/1", 3, 3)] {
        let checkpoint = Squares(8).advance(&folder.path().join(name), shard, Kernel::Avx2, &control, units).unwrap();
        assert_eq!(checkpoint.solutions(&control).unwrap(), None);
        assert!(format!("{checkpoint:?}").contains(&format!("done: {done}")));
    }
}
