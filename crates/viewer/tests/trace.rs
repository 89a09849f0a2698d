//! Traces against the solvers' own tallies, the stored sample, and a strategy that the viewer has never met.

use std::sync::atomic::AtomicBool;

use queens_bitmask::Bitmask;
use queens_core::{About, Event, Flow, Job, Observer, Piece, RowByRow, StateValue, Stats, Strategy};
use queens_hashset::HashSets;
use queens_naive::Naive;
use queens_viewer::{Error, MAX_STEPS, Page, Trace};
use serde_json::{Value, json};

const STRATEGIES: [&dyn Strategy; 3] = [&Naive, &HashSets, &Bitmask];

fn as_json(strategy: &dyn Strategy, n: usize, piece: Piece) -> Value {
    let mut bytes = Vec::new();
    Trace::record(strategy, n, piece).unwrap().write_json(&mut bytes).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}

fn as_html(strategy: &dyn Strategy, n: usize, piece: Piece) -> String {
    let mut bytes = Vec::new();
    Page::record(&[strategy], n, piece).unwrap().write_html(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The one search that a page carries, found as a browser finds it.
fn reel(html: &str) -> Value {
    let (data, _) = html.split_once("id=\"reels\">").unwrap().1.split_once("</script").unwrap();
    serde_json::from_str::<Value>(data).unwrap()[0].take()
}

fn small_jobs() -> impl Iterator<Item = (&'static dyn Strategy, usize, Piece)> {
    let on_every_board =
        |strategy| (0..=4).flat_map(move |n| Piece::ALL.iter().map(move |&piece| (strategy, n, piece)));
    STRATEGIES.into_iter().flat_map(on_every_board)
}

#[test]
fn a_page_carries_the_solvers_own_tallies() {
    for (strategy, n, piece) in small_jobs() {
        let plan = strategy.plan(Job::new(n).with_piece(piece)).unwrap();
        let (mut worker, mut stats, stop) = (plan.worker(), Stats::default(), AtomicBool::new(false));
        let solutions = (0..plan.units()).map(|unit| worker.count(unit, Some(&mut stats), &stop).unwrap()).sum();

        let reel = reel(&as_html(strategy, n, piece));
        let steps = reel["steps"].as_array().unwrap();
        let of_kind = |kind: u8| steps.iter().filter(|step| step[0] == kind).count() as u128;
        let checks = u128::from(steps.last().unwrap()[3].as_u64().unwrap());
        let case = (strategy.about().name, n, piece);
        assert_eq!((of_kind(0), checks, of_kind(2)), (stats.nodes(), stats.checks(), solutions), "{case:?}");
    }
}

#[test]
fn json_replays_on_a_stack() {
    for (strategy, n, piece) in small_jobs() {
        let mut board: Vec<Value> = Vec::new();
        for step in as_json(strategy, n, piece)["steps"].as_array().unwrap() {
            match step["event"].as_str().unwrap() {
                "place" => {
                    assert_eq!(step["row"], board.len());
                    board.push(step["col"].clone());
                }
                "skip" => assert_eq!(step["row"], board.len()),
                "remove" => {
                    assert_eq!(step["col"], board.pop().unwrap());
                    assert_eq!(step["row"], board.len());
                }
                _ => {
                    assert_eq!((board.len(), &step["columns"]), (n, &json!(board)));
                    assert_eq!((&step["row"], &step["col"]), (&json!(n.checked_sub(1)), &json!(board.last())));
                }
            }
        }
        assert!(board.is_empty());
    }
}

#[test]
fn json_is_still_version_1() {
    let sample: Value = serde_json::from_str(include_str!("trace-v1.json")).unwrap();
    assert_eq!(as_json(&HashSets, 2, Piece::Rook), sample);
}

#[test]
fn the_size_that_a_refusal_names_does_fit() {
    let refusal = Trace::record(&Naive, 7, Piece::Queen).unwrap_err();
    assert_eq!(refusal, Error::TooLong { strategy: "naive", n: 7, largest: 6 });
    let steps = |n: usize| (1..=n as u32).map(|rows| n.pow(rows)).sum::<usize>() + n.pow(n as u32);
    assert_eq!(Trace::record(&Naive, 6, Piece::Queen).unwrap().steps(), steps(6));
    assert!(steps(7) > MAX_STEPS);
    assert_eq!(Page::record(&[], 4, Piece::Queen).unwrap_err(), Error::NoStrategy);
}

/// Has markup in all its text, and makes a check after its last step.
#[derive(Debug)]
struct Stranger;

impl RowByRow for Stranger {
    const ABOUT: About = About::new("<b>\"odd\"", "a < b </script><!--", "O(1)", "O(1)");

    fn search<O: Observer + ?Sized>(_: usize, _: Piece, observer: &mut O) -> Flow {
        let state = || vec![("</script>", StateValue::Set(vec![7]))];
        for event in [Event::Place(0, 0), Event::Solution(&[0]), Event::Remove(0, 0)] {
            observer.see(event, &state)?;
        }
        observer.checked(0);
        Flow::Continue(())
    }
}

#[test]
fn a_new_strategy_needs_no_edit_and_its_text_stays_text() {
    let html = as_html(&Stranger, 1, Piece::Queen);
    assert!(!html.contains("<b>") && !html.contains("<!--"));
    let expected = json!({
        "name": Stranger::ABOUT.name,
        "idea": Stranger::ABOUT.idea,
        "steps": [[0, 0, 0, 0, 0], [2, 0, 0, 1, 0]],
        "states": [[[0, [7]]]],
        "labels": [{"name": "</script>", "shape": "set"}],
    });
    assert_eq!(reel(&html), expected);
}
