//! What every strategy must do. A new one is tested as soon as it is listed.
//!
//! In `reference.tsv`, `solutions` is OEIS A000170, then Webb's and Cherepanov's counts; `distinct` is A002562; and
//! `pruned_nodes` is the size of the row-by-row search tree without its root.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use queens::{
    Ability, Event, Flow, Job, Kernel, MAX_N, Piece, Strategy, Unsupported, count_with, strategies, tally, watch,
};
use queens_core::published;
use queens_run::Control;

const SOLUTIONS: usize = 1;
const DISTINCT: usize = 2;
const PRUNED_NODES: usize = 3;

fn reference(n: usize, column: usize) -> Option<u128> {
    include_str!("reference.tsv").lines().nth(n + 1)?.split('\t').nth(column)?.parse().ok()
}

fn named(name: &str) -> &'static dyn Strategy {
    queens::strategy(name).unwrap()
}

/// The sizes from 0 up to the first that takes this strategy more than `nodes`.
fn sizes(strategy: &dyn Strategy, nodes: u128) -> std::ops::RangeInclusive<usize> {
    let work = |n| tally(strategy, Job::new(n), 2).unwrap().nodes();
    assert!(work(6) > work(4), "`{}` must tally its nodes, or no size would be too large", strategy.about().name);
    0..=(0..).find(|&n| work(n) > nodes).unwrap()
}

fn row_by_row() -> impl Iterator<Item = &'static dyn Strategy> {
    strategies().iter().copied().filter(|strategy| strategy.about().can(Ability::InOrder))
}

fn listed(strategy: &dyn Strategy, job: Job) -> Vec<Vec<u8>> {
    let mut boards = Vec::new();
    let flow = watch(strategy, job, |event| {
        if let Event::Solution(columns) = event {
            boards.push(columns.to_vec());
        }
        Flow::Continue(())
    });
    assert_eq!(flow, Ok(Flow::Continue(())));
    boards
}

fn is_solution(columns: &[usize]) -> bool {
    let n = columns.len();
    let lines =
        columns.iter().enumerate().flat_map(|(row, &column)| [(0, column), (1, row + column), (2, n + row - column)]);
    columns.iter().all(|&column| column < n) && lines.collect::<HashSet<_>>().len() == 3 * n
}

#[test]
fn counts_agree_with_the_reference_on_any_number_of_threads() {
    for &strategy in strategies() {
        for n in sizes(strategy, if strategy.about().can(Ability::Steps) { 100_000 } else { 10_000_000 }) {
            for (distinct, column, threads) in [(false, SOLUTIONS, 1), (false, SOLUTIONS, 7), (true, DISTINCT, 2)] {
                let count = count_with(strategy, Job::new(n).with_distinct(distinct), threads).ok();
                assert_eq!(count, reference(n, column), "{} at n = {n}, distinct: {distinct}", strategy.about().name);
            }
        }
    }
}

#[test]
fn the_published_counts_are_the_reference() {
    for n in 0..=MAX_N {
        assert_eq!(
            (published::solutions(n), published::distinct(n)),
            (reference(n, SOLUTIONS), reference(n, DISTINCT))
        );
    }
}

#[test]
fn nodes_and_checks_are_those_of_the_textbook_trees() {
    let work = |name, n| tally(named(name), Job::new(n), 2).map(|stats| (stats.nodes(), stats.checks())).unwrap();
    for n in 0..=8u128 {
        assert_eq!(work("naive", n as usize), ((1..=n as u32).map(|row| n.pow(row)).sum(), n.pow(n as u32)));
    }
    for n in 0..=11 {
        let (nodes, solutions) = (reference(n, PRUNED_NODES).unwrap(), reference(n, SOLUTIONS).unwrap());
        // Every board that is not full has all the squares of its next row tested.
        assert_eq!(work("hashset", n), (nodes, (1 + nodes - solutions) * n as u128));
    }
    for n in 0..=14 {
        assert_eq!(work("bitmask", n), (reference(n, PRUNED_NODES).unwrap(), 0));
    }
    for (name, n) in ["symmetry", "split"].into_iter().flat_map(|name| (13..=15).map(move |n| (name, n))) {
        assert!((1..reference(n, PRUNED_NODES).unwrap() / 2).contains(&work(name, n).0), "{name} at n = {n}");
    }
}

#[test]
fn work_depends_on_neither_threads_nor_kernel() {
    for &strategy in strategies() {
        let job = Job::new(*sizes(strategy, 100_000).end());
        let run = |threads, kernel| {
            let plan = strategy.plan(job.with_kernel(kernel)).unwrap();
            let total = Control::new().with_threads(threads).count(&*plan, true).unwrap();
            (plan.fingerprint(), total.solutions, total.stats)
        };
        let alone = run(1, Kernel::Portable);
        for (threads, kernel) in
            [2, 5].into_iter().flat_map(|threads| Kernel::available().map(move |kernel| (threads, kernel)))
        {
            assert_eq!(run(threads, kernel), alone, "{}", strategy.about().name);
        }
    }
}

#[test]
fn the_largest_size_plans_at_once_and_can_be_stopped() {
    for &strategy in strategies() {
        // A strategy that ignored the flag would never come back from the largest size.
        let small = strategy.plan(Job::new(7)).unwrap();
        let stops = |unit| small.worker().count(unit, None, &AtomicBool::new(true)).is_none();
        assert!((0..small.units()).any(stops), "`{}` must watch `stop`", strategy.about().name);
        for distinct in [false, true] {
            let plan = strategy.plan(Job::new(MAX_N).with_distinct(distinct)).unwrap();
            assert_eq!(plan.worker().count(2, None, &AtomicBool::new(true)), None, "{}", strategy.about().name);
        }
    }
}

#[test]
fn impossible_jobs_are_refused() {
    for &strategy in strategies() {
        let (about, refusal) = (strategy.about(), |job| strategy.plan(job).err());
        let rooks = Job::new(4).with_piece(Piece::Rook);
        assert!(matches!(refusal(Job::new(MAX_N + 1)), Some(Unsupported::TooLarge { n: 33, .. })));
        assert_eq!(refusal(rooks.with_distinct(true)), Some(Unsupported::DistinctRooks));
        assert_eq!(refusal(rooks).is_none(), about.can(Ability::Rooks));
        assert_eq!(watch(strategy, Job::new(4), |_| Flow::Continue(())).is_ok(), about.can(Ability::Steps));
        let lacking = Kernel::ALL.iter().copied().find(|kernel| !kernel.is_available()).unwrap();
        assert_eq!(refusal(Job::new(4).with_kernel(lacking)), Some(Unsupported::Kernel(lacking)));
    }
}

#[test]
fn a_strategy_is_refused_whatever_it_has_not_declared() {
    let (bare, job) = (queens::About::new("bare", "", "", ""), Job::new(4));
    let refusal = |job: Job| job.check(&bare).unwrap_err().to_string();
    assert_eq!(refusal(job), "`bare` cannot count");
    assert_eq!(refusal(job.with_distinct(true)), "`bare` cannot count up to symmetry");
    assert!(refusal(job.with_piece(Piece::Rook)).starts_with("`bare` cannot place rooks"));
    let on_cards = job.with_kernel(Kernel::Gpu(queens::Cards::ALL)).check(&bare.able_to(&[Ability::Count]));
    assert!(on_cards.unwrap_err().to_string().starts_with("`bare` cannot run on a graphics card"));
}

#[test]
fn each_strategy_but_the_first_improves_on_an_earlier_one() {
    let names: Vec<_> = strategies().iter().map(|strategy| strategy.about().name).collect();
    assert_eq!(strategies()[0].about().improves_on, None);
    for (place, strategy) in strategies().iter().enumerate().skip(1) {
        assert!(names[..place].contains(&strategy.about().improves_on.unwrap()), "{}", names[place]);
    }
}

#[test]
fn boards_are_solutions_and_come_in_order() {
    for n in 0..=9 {
        let boards: Vec<Vec<u8>> = queens::solutions(n).unwrap().map(|solution| solution.columns().to_vec()).collect();
        assert_eq!(Some(boards.len() as u128), reference(n, SOLUTIONS));
        assert!(boards.is_sorted_by(|a, b| a < b));
        assert!(boards.iter().all(|board| is_solution(&board.iter().map(|&column| column.into()).collect::<Vec<_>>())));
        for strategy in row_by_row().filter(|&strategy| sizes(strategy, 100_000).contains(&n)) {
            assert_eq!(listed(strategy, Job::new(n)), boards, "{}", strategy.about().name);
            let distinct = listed(strategy, Job::new(n).with_distinct(true));
            assert_eq!(Some(distinct.len() as u128), reference(n, DISTINCT));
        }
    }
}

#[test]
fn rooks_have_n_factorial_solutions() {
    for (strategy, n) in row_by_row().flat_map(|strategy| (0..=7).map(move |n| (strategy, n))) {
        assert_eq!(count_with(strategy, Job::new(n).with_piece(Piece::Rook), 2), Ok((1..=n as u128).product()));
    }
}

#[test]
fn every_placement_is_removed_after_all_below_it() {
    for strategy in row_by_row() {
        let (mut board, mut placed) = (Vec::new(), 0);
        let _ = watch(strategy, Job::new(5), |event| {
            match event {
                Event::Place(row, column) => {
                    assert_eq!(row, board.len());
                    board.push(column as u8);
                    placed += 1;
                }
                Event::Remove(row, column) => assert_eq!((board.pop(), board.len()), (Some(column as u8), row)),
                Event::Solution(columns) | Event::Reject(columns) => assert_eq!(columns, board),
                _ => {}
            }
            Flow::Continue(())
        });
        assert_eq!((board.len(), placed), (0, tally(strategy, Job::new(5), 2).unwrap().nodes()));
    }
}

#[test]
fn the_construction_solves_every_size_that_has_a_solution() {
    for n in (0..=300).chain(10_000..10_006) {
        let columns = queens::any_solution(n).map(Vec::from_iter);
        assert_eq!(
            columns.map(|columns| columns.len() == n && is_solution(&columns)),
            (n != 2 && n != 3).then_some(true)
        );
    }
}
