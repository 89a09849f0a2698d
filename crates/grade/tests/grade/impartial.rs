//! What an answer says is settled before anyone looks at whether it is right.

use fastrand::Rng;
use queens_board::read::{self, Options};
use queens_core::published;

use crate::styles::{self, Style};

const TEXTS: u64 = 2_000;

/// Ways to print a number, which stands at the `@`. Some are counts, and some are not.
const PHRASES: [&str; 28] = [
    "@",
    "@ solutions",
    "Found @ solutions",
    "Total: @",
    "Total solutions: @",
    "count = @",
    "Result: @",
    "Answer @",
    "got @",
    "expected @",
    "Correct answer: @",
    "reference solutions: @",
    "@ unique",
    "distinct solutions: @",
    "nodes: @",
    "Total time: @",
    "@ ms",
    "in @ steps",
    "Zeit: @",
    "Lösungen: @",
    "line @",
    "Homework @",
    "Solution @",
    "(@)",
    "n = N: @",
    "N @",
    "{\"solutions\": @}",
    "@ of",
];

/// The right count and a wrong one change places, in a text of random phrases. The place that is read must stay.
#[test]
fn which_number_is_the_count_does_not_depend_on_which_is_right() {
    let mut read_at_all = 0;
    for seed in 0..TEXTS {
        let rng = &mut Rng::with_seed(seed);
        // Both have as many digits, since the length of a number is part of how it is written.
        let (n, wrong) = [(7, rng.u128(41..100)), (8, rng.u128(13..92)), (9, rng.u128(353..1000))][rng.usize(..3)];
        let right = published::solutions(n).unwrap();
        let phrase = |_| {
            let phrase =
                PHRASES[rng.usize(..PHRASES.len())].replace("N ", &format!("{n} ")).replace("N:", &format!("{n}:"));
            phrase.replace('@', ["<a>", "<b>"][rng.usize(..2)]) + ["\n", "\n", ", ", " "][rng.usize(..4)]
        };
        let text = String::from_iter((0..=seed % 4).map(phrase));
        let places = |a: u128, b: u128| {
            let text = text.replace("<a>", &a.to_string()).replace("<b>", &b.to_string());
            let counts = read::answer(text.as_bytes(), &Options { size: Some(n), ..Options::default() }).ok()?.counts;
            Some(Vec::from_iter(
                counts.iter().map(|stated| (stated.line, stated.of, [a, b].map(|one| one == stated.count))),
            ))
        };
        assert_eq!(places(right, wrong), places(wrong, right), "{text}");
        read_at_all += u64::from(places(right, wrong).is_some());
    }
    assert!(read_at_all > TEXTS / 5, "only {read_at_all} texts have a count");
}

/// One queen moves along her row. The boards keep their number, their lines and their sizes, or the file is refused.
#[test]
fn moving_a_queen_does_not_change_how_a_file_is_cut() {
    let mut compared = 0;
    for seed in 0..TEXTS {
        let rng = &mut Rng::with_seed(seed);
        let (n, style) = (rng.usize(4..=7), Style::random(rng));
        let mut boards = Vec::from_iter((0..rng.usize(1..=4)).map(|_| styles::solution(rng, n)));
        let (size, has_gaps) = (rng.bool().then_some(n), rng.bool());
        let cut = |boards: &[Vec<usize>]| {
            let texts = (1..).zip(boards).map(|(k, columns)| style.write(k, columns));
            let texts = Vec::from_iter(texts.map(|text| if has_gaps { text } else { text.replace("\n\n", "\n") }));
            let text = styles::file(seed, n, &texts);
            let entries =
                read::answer(text.as_bytes(), &Options { size, ..Options::default() }).map(|read| read.entries);
            let cut =
                entries.map(|all| Vec::from_iter(all.iter().map(|one| (one.line, one.board.rows(), one.board.cols()))));
            (cut.ok(), text)
        };
        let (before, _) = cut(&boards);
        let moved = rng.usize(..boards.len());
        boards[moved][rng.usize(..n)] = rng.usize(..n);
        if let (Some(before), (Some(after), text)) = (before, cut(&boards)) {
            assert_eq!(before, after, "{text}");
            compared += 1;
        }
    }
    assert!(compared > TEXTS * 9 / 10, "only {compared} files were read both times");
}
