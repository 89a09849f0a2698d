//! The torus, amazons and n + k queens, against a brute force that shares no code with any strategy.

use std::collections::BTreeSet;

use queens::checkpoint::{Audit, Checkpoint, Options, Run, Shard};
use queens::{Ability, Control, Count, Estimate, Find, Finding, Job, Kernel, Piece, Puzzle, Surface, count_with};

type Square = (i32, i32);
/// The queens and the pawns.
type Arrangement = (BTreeSet<Square>, BTreeSet<Square>);

fn torus(n: usize) -> Job {
    Job::new(n).with_surface(Surface::Torus)
}

fn amazons(n: usize) -> Job {
    Job::new(n).with_piece(Piece::Amazon)
}

fn fastest(job: Job) -> u128 {
    Count::new(job).run(&Control::new()).unwrap().solutions
}

fn attack(job: Job, a: Square, b: Square, pawns: &BTreeSet<Square>) -> bool {
    let n = job.n as i32;
    let copies = if job.surface == Surface::Torus { &[-n, 0, n][..] } else { &[0] };
    let mut ways =
        copies.iter().flat_map(|down| copies.iter().map(move |across| (b.0 - a.0 + down, b.1 - a.1 + across)));
    ways.any(|(down, across)| {
        let between = |step| (a.0 + step * down.signum(), a.1 + step * across.signum());
        let is_open = (1..down.abs().max(across.abs())).all(|step| !pawns.contains(&between(step)));
        is_open && (down == 0 || across == 0 || down.abs() == across.abs())
            || job.piece == Piece::Amazon && (down * across).abs() == 2
    })
}

/// Goes through the squares in reading order, and leaves each empty or puts a queen or a pawn on it. It knows only that a
/// row has at most one queen more than it has pawns.
fn brute_force(job: Job, square: i32, so_far: &mut Arrangement, found: &mut Vec<Arrangement>) {
    let (n, here) = (job.n as i32, (square / job.n.max(1) as i32, square % job.n.max(1) as i32));
    let pawns_above = so_far.1.iter().filter(|pawn| pawn.0 < here.0).count();
    if here.1 == 0 && so_far.0.len() < here.0 as usize + pawns_above {
        return;
    }
    if square == n * n {
        return found.extend((so_far.1.len() == job.pawns).then(|| so_far.clone()));
    }
    brute_force(job, square + 1, so_far, found);
    if so_far.0.iter().all(|&queen| !attack(job, queen, here, &so_far.1)) {
        so_far.0.insert(here);
        brute_force(job, square + 1, so_far, found);
        so_far.0.remove(&here);
    }
    if so_far.1.len() < job.pawns {
        so_far.1.insert(here);
        brute_force(job, square + 1, so_far, found);
        so_far.1.remove(&here);
    }
}

/// How many arrangements there are, and how many up to symmetry.
fn by_brute_force(job: Job) -> [u128; 2] {
    let (n, mut found) = (job.n as i32, Vec::new());
    brute_force(job, 0, &mut Arrangement::default(), &mut found);
    let shifts = if job.surface == Surface::Torus { (n * n).max(1) } else { 1 };
    let least_image = |(queens, pawns): &Arrangement| {
        let image = |symmetry: i32| {
            let (way, shift) = (symmetry % 8, symmetry / 8);
            let moved = |&(row, column): &Square| {
                let (row, column) = if way & 4 == 0 { (row, column) } else { (column, row) };
                let flipped = |line, bit: i32| if way & bit == 0 { line } else { n - 1 - line };
                ((flipped(row, 1) + shift / n) % n, (flipped(column, 2) + shift) % n)
            };
            [queens, pawns].map(|men| BTreeSet::from_iter(men.iter().map(moved)))
        };
        (0..8 * shifts).map(image).min()
    };
    [found.len() as u128, BTreeSet::from_iter(found.iter().map(least_image)).len() as u128]
}

#[test]
fn every_strategy_that_takes_a_variant_agrees_with_brute_force() {
    let small = (0..=11).flat_map(|n| [torus(n), amazons(n), amazons(n).with_surface(Surface::Torus)]);
    let with_pawns = (0..=8).flat_map(|n| (1..=3).map(move |pawns| Job::new(n).with_pawns(pawns)));
    for job in small.chain(with_pawns) {
        let (right, mut takers) = (by_brute_force(job), 0);
        for &strategy in queens::strategies().iter().chain(queens::variant_counters()) {
            let about = strategy.about();
            if job.check(about).is_ok() && (job.n <= 8 || about.name != "naive") {
                let counts =
                    [false, true].map(|distinct| count_with(strategy, job.with_distinct(distinct), 1).unwrap());
                assert_eq!(counts, right, "{job} by {}", about.name);
                takers += 1;
            }
        }
        assert!(takers > 0 && fastest(job) == right[0], "{job}");
    }
}

/// `Count` itself refuses a total that is not the published one, so these are written out again.
#[test]
fn every_kernel_gives_the_published_counts() {
    for kernel in Kernel::available() {
        for (job, all, distinct) in [
            (amazons(15), 32_516, 4_089),
            (Job::new(12).with_pawns(1), 65_712, 8_214),
            (Job::new(11).with_pawns(2), 12_452, 1_572),
            (Job::new(10).with_pawns(3), 528, 66),
        ] {
            assert_eq!([false, true].map(|it| fastest(job.with_kernel(kernel).with_distinct(it))), [all, distinct]);
        }
        assert_eq!([13, 17, 19].map(|n| fastest(torus(n).with_kernel(kernel))), [4_524, 140_692, 820_496]);
    }
    assert_eq!(count_with(queens::strategy("lanes").unwrap(), Job::new(13), 1), Ok(73_712));
}

#[test]
fn the_torus_up_to_symmetry_is_the_same_by_listing_and_by_burnside() {
    let job = torus(13).with_distinct(true);
    assert_eq!(count_with(queens::strategy("bitmask").unwrap(), job, 1), Ok(fastest(job)));
}

/// Checkpoints hold these units, so their fingerprints and sums may never change.
#[test]
fn divisions_keep_their_meaning() {
    let jobs = [torus(23), torus(25), amazons(18), amazons(24), Job::new(17).with_pawns(2), Job::new(15).with_pawns(3)];
    let describe = |job: Job| {
        let plan = Checkpoint::strategy(job).plan(job).unwrap();
        let (mut worker, go) = (plan.worker(), false.into());
        let sums = Vec::from_iter((0..8).map(|unit| worker.count(unit, None, &go).unwrap()));
        format!("{job}: {} units, {:016x}, {sums:?}\n", plan.units(), plan.fingerprint().unwrap())
    };
    assert_eq!(String::from_iter(jobs.map(describe)), include_str!("variant-divisions.txt"));
}

#[test]
fn a_variant_is_sharded_merged_and_audited_and_resumes_no_other_question() {
    let (control, jobs) = (Control::new(), [torus(13), amazons(13), Job::new(13).with_pawns(1), Job::new(13)]);
    for job in jobs {
        let folder = tempfile::tempdir().unwrap();
        for number in 1..=2 {
            let path = folder.path().join(format!("{number}.ckpt"));
            let open =
                |job| Checkpoint::open(&path, job, Options::new().with_shard(Shard::new(number, 2).unwrap()), &control);
            open(job).unwrap().count(&control).unwrap();
            for other in jobs.into_iter().filter(|&other| other != job) {
                assert!(open(other).unwrap_err().to_string().contains("belongs to another run"), "{job}, {other}");
            }
        }
        let run = Run::read(&[folder.path()], &control).unwrap();
        for distinct in [false, true] {
            assert_eq!(run.solutions(distinct, &control).unwrap(), Some(fastest(job.with_distinct(distinct))), "{job}");
        }
        let audit = Audit::new(&run, 4, 0, true).unwrap();
        let mut findings = audit.recount(&control).unwrap();
        audit.add_residues(&mut findings, &control).unwrap();
        assert!(run.job() == job && findings.is_sound() && findings.residues.is_some(), "{job}");
    }
}

#[test]
fn a_variant_is_estimated_from_its_units() {
    let estimate = Estimate::new(amazons(16)).with_time(std::time::Duration::from_millis(100));
    let solutions = estimate.run(&Control::new()).unwrap().solutions;
    assert!(solutions.low / 2.0 < 202_900.0 && 202_900.0 < solutions.high * 2.0, "{solutions:?}");
}

#[test]
fn find_has_a_solution_just_where_there_is_one() {
    let with_given = |n| [Puzzle::empty(n).unwrap(), Puzzle::new(n, [(1, 2)], [(0, 0)]).unwrap()];
    for (job, puzzle) in (3..=13).flat_map(|n| {
        let jobs = [torus(n), amazons(n), amazons(n).with_surface(Surface::Torus)];
        jobs.into_iter().flat_map(move |job| with_given(n).map(|puzzle| (job, puzzle)))
    }) {
        let count = Count::new(job).with_puzzle(&puzzle).run(&Control::new()).unwrap().solutions;
        let find = Find::new(&puzzle).with_piece(job.piece).with_surface(job.surface);
        match find.run(&Control::new()).unwrap().finding {
            Finding::Found(columns) => {
                let queens = Vec::from_iter((0..).zip(columns).map(|(row, column)| (row, column as i32)));
                let is_safe = |a: &Square| queens.iter().all(|b| a == b || !attack(job, *a, *b, &BTreeSet::new()));
                assert!(queens.len() == job.n && queens.iter().all(is_safe), "{job}");
            }
            finding => assert_eq!((finding, count), (Finding::None, 0), "{job}"),
        }
    }
}

#[test]
fn a_strategy_that_cannot_take_a_variant_says_so() {
    for (name, job, lacking) in [
        ("split", torus(13), Ability::Torus),
        ("forward", amazons(12), Ability::Amazons),
        ("bitmask", Job::new(8).with_pawns(1), Ability::Pawns),
        ("lanes", torus(13), Ability::Torus),
        ("triples", Job::new(13), Ability::Plane),
    ] {
        let refusal = count_with(queens::strategy(name).unwrap(), job, 1).unwrap_err().to_string();
        assert!(refusal.starts_with(&format!("`{name}` cannot {}", lacking.phrase())), "{refusal}");
    }
    let refusal = |job| Count::new(job).run(&Control::new()).unwrap_err().to_string();
    assert!(refusal(Job::new(8).with_surface(Surface::Mobius)).contains("plane or the torus"));
    assert!(refusal(torus(7).with_pawns(1)).contains("on the plane"));
    assert!(refusal(Job::new(30).with_pawns(5)).contains("too many places"));
}
