//! The tuned search against the readable one, and on boards that are too large for that.

use std::sync::atomic::{AtomicBool, AtomicU64};

use fastrand::Rng;
use queens_core::{Event, Finding, Flow, Hunt, Job, Kernel, Line, Piece, Puzzle, Stats, Strategy, any_solution};
use queens_puzzle::{Kind, generate};

use crate::board::Board;
use crate::guide::Guide;
use crate::hunt::Find;
use crate::search::{Goal, Search};
use crate::shape::Shape;
use crate::{Forward, MOST_FREE_ROWS, matching, moments, units};

/// The readable search's solutions and nodes.
fn walked(puzzle: &Puzzle) -> (u128, Stats) {
    let (mut solutions, mut stats, mut depth) = (0, Stats::default(), 0);
    let flow = Forward.walk_puzzle(Job::new(puzzle.n()), puzzle, 0, &mut |event: Event<'_>| {
        match event {
            Event::Place(..) => {
                stats.add_nodes(depth, 1);
                depth += 1;
            }
            Event::Remove(..) => depth -= 1,
            Event::Solution(_) => solutions += 1,
            _ => {}
        }
        Flow::Continue(())
    });
    assert_eq!(flow, Ok(Flow::Continue(())));
    (solutions, stats)
}

fn counted(puzzle: &Puzzle, kernel: Kernel) -> (u128, Stats) {
    let plan = Forward.plan_puzzle(Job::new(puzzle.n()).with_kernel(kernel), puzzle).unwrap();
    let (mut worker, mut stats, stop) = (plan.worker(), Stats::default(), AtomicBool::new(false));
    ((0..plan.units()).map(|unit| worker.count(unit, Some(&mut stats), &stop).unwrap()).sum(), stats)
}

fn assert_solves(puzzle: &Puzzle, columns: &[u32]) {
    let queens = Vec::from_iter(columns.iter().map(|&column| column as usize).enumerate());
    assert!(queens.len() == puzzle.n() && queens.iter().all(|&(row, column)| puzzle.allows(row, column)));
    assert_eq!(Puzzle::new(puzzle.n(), queens, []).unwrap().clash(Piece::Queen), None);
}

/// What one worker finds, which is checked if it is a solution, and its nodes.
fn hunted(puzzle: &Puzzle, seed: u64, kernel: Kernel) -> (Finding, u64) {
    let nodes = AtomicU64::new(0);
    let finding = Find::new(puzzle, seed, 1, kernel).work(0, &AtomicBool::new(false), &nodes);
    if let Finding::Found(columns) = &finding {
        assert_solves(puzzle, columns);
    }
    assert_ne!(finding, Finding::Unknown, "nothing stopped it");
    (finding, nodes.into_inner())
}

fn finds(puzzle: &Puzzle, seed: u64, kernel: Kernel) -> bool {
    hunted(puzzle, seed, kernel).0 != Finding::None
}

fn blocking(n: usize, mut is_blocked: impl FnMut(usize, usize) -> bool) -> Puzzle {
    let squares = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
    Puzzle::new(n, [], Vec::from_iter(squares.filter(|&(row, column)| is_blocked(row, column)))).unwrap()
}

fn shape(puzzle: &Puzzle) -> Shape {
    Shape::unfilled(&puzzle.open(Piece::Queen), &AtomicBool::new(false)).unwrap()
}

/// Every solution of a puzzle with no given queens, by the plainest search that is fast enough at any size.
fn complete(free: &[(usize, usize)], columns: &mut [Option<u32>], solutions: &mut Vec<Vec<u32>>) {
    let empty = (0..columns.len()).filter(|&row| columns[row].is_none());
    let Some(next) = empty.min_by_key(|&row| free.iter().filter(|square| square.0 == row).count()) else {
        return solutions.push(columns.iter().flatten().copied().collect());
    };
    for &(row, column) in free.iter().filter(|square| square.0 == next) {
        let is_safe = |&&(r, c): &&(usize, usize)| r != row && c != column && r.abs_diff(row) != c.abs_diff(column);
        columns[row] = Some(column as u32);
        complete(&Vec::from_iter(free.iter().filter(is_safe).copied()), columns, solutions);
    }
    columns[next] = None;
}

impl Goal for Vec<Vec<u32>> {
    fn placed(&mut self, _: u64) -> Flow {
        Flow::Continue(())
    }

    fn solved(&mut self, columns: &dyn Fn() -> Vec<u32>) -> Flow {
        self.push(columns());
        Flow::Continue(())
    }
}

/// A puzzle with about `per_row` open squares in each row, and up to two given queens.
fn random(n: usize, per_row: f64, rng: &mut Rng) -> Puzzle {
    let squares = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
    let (open, blocked): (Vec<_>, Vec<_>) = squares.partition(|_| rng.f64() * (n as f64) < per_row);
    let given = rng.usize(..3);
    Puzzle::new(n, rng.choose_multiple(open, given), blocked).unwrap()
}

#[test]
fn the_tuned_search_has_the_readable_one_s_tree_and_verdict() {
    let (mut rng, mut solvable) = (Rng::with_seed(1), 0);
    let mut puzzles = Vec::from_iter((0..=9).map(|n| Puzzle::empty(n).unwrap()));
    puzzles.extend((1..=32).cycle().take(96).map(|n| random(n, 6.0, &mut rng)));
    // Row 0 is too long for a lane at first, and then just fits.
    puzzles.extend((15..=18).map(|n| blocking(n, |row, _| row > 0 && rng.usize(..n) >= 6)));
    for puzzle in &puzzles {
        let (solutions, stats) = walked(puzzle);
        for kernel in Kernel::available() {
            assert_eq!(counted(puzzle, kernel), (solutions, stats.clone()), "{kernel:?} on\n{puzzle}");
            assert_eq!(finds(puzzle, rng.u64(..), kernel), solutions > 0, "{kernel:?} on\n{puzzle}");
        }
        solvable += usize::from(solutions > 0);
    }
    assert!((15..95).contains(&solvable), "{solvable}");
}

#[test]
fn a_tie_goes_to_the_middle_and_a_dead_end_is_named() {
    let choices = |puzzle: &Puzzle| {
        let mut choices = Vec::new();
        let _ = Forward.walk_puzzle(Job::new(puzzle.n()), puzzle, 0, &mut |event: Event<'_>| {
            if let Event::Choose(line, free) = event {
                choices.push((line, free));
            }
            Flow::Continue(())
        });
        choices
    };
    assert_eq!(choices(&Puzzle::empty(5).unwrap())[0], (Line::Row(2), 5));
    // The example at the head of the crate. The given queens take their turns among the forced ones.
    let example = choices(&Puzzle::new(6, [(0, 1), (2, 2)], []).unwrap());
    assert!(example.ends_with(&[(Line::Row(4), 1), (Line::Column(4), 1), (Line::Row(5), 0)]), "{example:?}");
}

#[test]
fn every_number_of_vectors_lists_every_solution() {
    let mut rng = Rng::with_seed(2);
    for n in (8..=72).step_by(8).flat_map(|n| [n - 1, n]) {
        // Three solutions are left open, so that every line has a choice, and they mix to make more.
        let (mut open, empty) = (Vec::new(), Puzzle::empty(n).unwrap());
        for _ in 0..3 {
            let (Finding::Found(columns), _) = hunted(&empty, rng.u64(..), Kernel::best()) else { panic!("n = {n}") };
            open.extend(columns.into_iter().map(|column| column as usize).enumerate());
        }
        open.sort_unstable();
        open.dedup();
        let (shape, mut expected) = (shape(&blocking(n, |row, column| !open.contains(&(row, column)))), Vec::new());
        complete(&open, &mut vec![None; n], &mut expected);
        expected.sort();
        for (kernel, is_guided) in Kernel::available().flat_map(|kernel| [(kernel, false), (kernel, true)]) {
            let (guide, mut solutions) = (is_guided.then(|| Guide::new(rng.fork())), Vec::new());
            assert!(Search::new(&shape, guide, kernel).run(&[], &mut solutions).is_continue());
            solutions.sort();
            assert_eq!(solutions, expected, "n = {n} on {kernel:?}");
        }
        // So do the units into which three threads cut the tree.
        let division = units::Division::new(24);
        let help = || division.help(&mut Board::new(&shape), units::on_most_harm);
        std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(help)));
        let (mut search, mut solutions) = (Search::new(&shape, None, Kernel::best()), Vec::new());
        assert!(division.take().iter().all(|unit| search.run(&unit.queens, &mut solutions).is_continue()));
        solutions.sort();
        assert_eq!(solutions, expected, "n = {n} in units");
    }
}

#[test]
fn workers_that_share_a_hard_puzzle_reach_the_count_s_verdict() {
    let mut swept = [0, 0];
    for (kind, n, seed) in (0..24).flat_map(|seed| [(Kind::Blocked, 32, seed), (Kind::Diagonals, 17, seed)]) {
        let puzzle = generate(kind, n, seed).unwrap();
        let is_solvable = counted(&puzzle, Kernel::best()).0 > 0;
        assert_eq!(finds(&puzzle, seed, Kernel::best()), is_solvable, "{kind:?} {seed}");
        let (find, stop, nodes) =
            (&Find::new(&puzzle, seed, 3, Kernel::best()), &AtomicBool::new(false), &AtomicU64::new(0));
        let findings = std::thread::scope(|scope| {
            [0, 1, 2]
                .map(|worker| scope.spawn(move || find.work(worker, stop, nodes)))
                .map(|worker| worker.join().unwrap())
        });
        assert_eq!(findings.contains(&Finding::None), !is_solvable, "{kind:?} {seed}");
        assert_eq!(findings.iter().any(|finding| matches!(finding, Finding::Found(_))), is_solvable, "{kind:?} {seed}");
        swept[usize::from(is_solvable)] += usize::from(find.progress().is_some());
    }
    assert!(swept.iter().all(|&puzzles| puzzles >= 3), "too few outlast their first dive: {swept:?}");
}

#[test]
fn the_moments_rule_out_only_impossible_boards() {
    let is_ruled_out = |puzzle: &Puzzle| moments::rule_out(&Board::new(&shape(puzzle)));
    assert!(is_ruled_out(&blocking(3, |row, column| row == column || row + column == 2)));
    // With nothing open but one solution, the least and the most are both exactly what is needed.
    let mut rng = Rng::with_seed(3);
    for n in 4..40 {
        let columns = Vec::from_iter(any_solution(n).unwrap());
        let alone = blocking(n, |row, column| columns[row] != column);
        let given = rng.choose_multiple(columns.iter().copied().enumerate(), n / 2);
        assert!(!is_ruled_out(&alone) && !is_ruled_out(&Puzzle::new(n, given, alone.blocked()).unwrap()), "n = {n}");
    }
    let puzzles = (0..200).map(|seed| generate(Kind::Diagonals, 10, seed).unwrap());
    let counts = Vec::from_iter(puzzles.filter(is_ruled_out).map(|puzzle| counted(&puzzle, Kernel::best()).0));
    assert!(counts.len() > 20 && counts.iter().all(|&count| count == 0), "{counts:?}");
    // No search would ever finish this one.
    let far_out = blocking(200, |row, column| row.abs_diff(column) < 30 || (row + column).abs_diff(199) < 30);
    assert!(is_ruled_out(&far_out));
    assert_eq!(hunted(&far_out, 0, Kernel::best()), (Finding::None, 0));
}

#[test]
fn the_matching_rules_out_just_the_boards_that_rooks_cannot_fill() {
    let (mut rng, stop, mut ruled_out) = (Rng::with_seed(4), AtomicBool::new(false), 0);
    for _ in 0..300 {
        let puzzle = blocking(7, |_, _| rng.u8(..3) > 0);
        let masks = puzzle.open(Piece::Rook).masks();
        // Hall's theorem: they cannot just when some rows have fewer columns between them than they need.
        let columns = |rows: u32| (0..7).filter(|row| rows >> row & 1 == 1).fold(0, |all, row| all | masks[row]);
        let is_short = (0..1 << 7).any(|rows| columns(rows).count_ones() < rows.count_ones());
        assert_eq!(matching::rules_out(&shape(&puzzle), &stop), is_short, "{puzzle}");
        ruled_out += usize::from(is_short);
    }
    assert!((50..250).contains(&ruled_out), "{ruled_out}");
    let pigeons = blocking(150, |row, column| row % 3 == 0 && (column % 3 != 0 || column == 0));
    assert_eq!(hunted(&pigeons, 0, Kernel::best()), (Finding::None, 0));
}

#[test]
fn every_size_to_200_and_1000_is_found_with_little_backtracking() {
    for n in (4..=200).chain([1000]) {
        let (finding, nodes) = hunted(&Puzzle::empty(n).unwrap(), 0, Kernel::best());
        assert!(finding != Finding::None && nodes < 200_000, "n = {n}: {nodes} nodes");
    }
}

#[test]
fn a_large_board_is_finished_from_part_of_a_solution() {
    let mut rng = Rng::with_seed(5);
    for (n, given) in [(1000, 500), (1000, 950), (50_000, 49_950)] {
        let given = rng.choose_multiple(any_solution(n).unwrap().enumerate(), given);
        assert!(finds(&Puzzle::new(n, given, []).unwrap(), 0, Kernel::best()));
    }
}

#[test]
fn the_limit_is_on_the_rows_that_have_no_given_queen() {
    let refusal = Forward.hunt(&Puzzle::empty(MOST_FREE_ROWS + 1).unwrap(), 0, 1).err().unwrap();
    assert!(refusal.to_string().contains("the most is 10000"), "{refusal}");
    let n = 2 * MOST_FREE_ROWS;
    assert!(Forward.hunt(&Puzzle::new(n, any_solution(n).unwrap().enumerate().skip(9), []).unwrap(), 0, 1).is_ok());
}

#[test]
fn a_seed_gives_one_board_on_every_kernel_and_seeds_differ() {
    let puzzle = Puzzle::empty(40).unwrap();
    let first = hunted(&puzzle, 1, Kernel::Portable);
    assert!(Kernel::available().all(|kernel| hunted(&puzzle, 1, kernel) == first));
    assert_ne!(hunted(&puzzle, 2, Kernel::Portable).0, first.0);
}

#[test]
fn a_stopped_hunt_claims_nothing() {
    for puzzle in [Puzzle::empty(300).unwrap(), generate(Kind::Blocked, 64, 1).unwrap()] {
        let hunt = Forward.hunt(&puzzle, 0, 1).unwrap();
        assert_eq!(hunt.work(0, &AtomicBool::new(true), &AtomicU64::new(0)), Finding::Unknown);
    }
}

#[test]
fn a_plan_names_the_kernel_that_runs() {
    use Kernel::{Avx2, Avx512, Neon, Portable};
    for (asked, run) in [(Avx512, Avx2), (Avx2, Avx2), (Neon, Portable), (Portable, Portable)] {
        let plan = Forward.plan(Job::new(8).with_kernel(asked));
        assert_eq!(plan.ok().and_then(|plan| plan.kernel()), asked.is_available().then_some(run));
    }
}
