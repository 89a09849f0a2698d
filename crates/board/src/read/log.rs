//! A search's log: lines with a row and a column, which place a queen or take one back.
//!
//! Lines that differ only in their numbers have one *wording*, and each wording means one thing. Where its words are
//! not known, its first line says what: a wording that first names the square of a standing queen takes it back.

use std::collections::{HashMap, HashSet};
use std::io;

use super::captions::quoted;
use super::phrase::{Phrases, phrase};
use super::text::{self, Line, Lines};
use super::tokens::{Kind, Token, UNSET, numbers, runs, tokens};
use super::{
    Counted, Entry, Expect, Options, ReadError, Stated, Step, counts, grids, reader, refuse, squares, trouble,
};

/// What a line with a square does, by its words. `None` is a line that tells of a square and places no queen.
static VERBS: Phrases<Option<Verb>> = Phrases::new(&[
    ("REMOVE", Some(Verb::Does(Action::Remove))),
    ("^ - q|queen|row|col|(? #", Some(Verb::Does(Action::Remove))),
    ("REFUSE", None),
    ("TRY", Some(Verb::Tries)),
    ("PLACE", Some(Verb::Does(Action::Place))),
    ("^ + q|queen|row|col|(? #", Some(Verb::Does(Action::Place))),
    ("TEST", None),
]);
/// Every line of a log has one of a few outlines. A text with more is no log.
const MOST_OUTLINES: usize = 100_000;
/// Room is asked for once in this many steps.
const ROOM_STEP: usize = 1 << 16;

/// What a log says.
#[derive(Debug)]
#[non_exhaustive]
pub struct Log {
    /// The steps.
    pub moves: Vec<Move>,
    /// The numbers, 0 or 1, from which it counts its rows and its columns.
    pub bases: [u32; 2],
    /// The boards that it shows between its steps.
    pub reports: Vec<Entry>,
    /// The number of solutions that it states.
    pub total: Option<Stated>,
    /// Its placements are called tries and are not each taken back, so they could be only squares that were tested.
    pub is_tentative: bool,
    /// The first sign that the program failed, or a report that cannot be read.
    pub crash: Option<ReadError>,
}

/// One step of a search. Its square counts from 0, and may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Counted from 1.
    pub line: u32,
    /// What happens.
    pub action: Action,
    /// The row and the column.
    pub square: [u32; 2],
}

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A queen goes on the square.
    Place,
    /// The queen comes off it.
    Remove,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Does(Action),
    Tries,
    Unknown,
}

struct Wording<'a> {
    first: Line<'a>,
    verb: Verb,
    /// Whether brackets or names show that its two numbers are a square.
    is_sure: bool,
    lines: usize,
}

/// What the lines of one outline are. An outline is a line with each run of digits made a `0`.
#[derive(Clone, Copy)]
enum Role {
    /// Its wording, and which runs of digits are the row and the column.
    Step(u32, [usize; 2]),
    /// It may show a board or a total.
    Report,
    Remark,
}

/// A line with a square, before its wording is understood.
struct Mention {
    line: u32,
    wording: u32,
    square: [u32; 2],
}

#[derive(Default)]
struct Survey<'a> {
    wordings: Vec<Wording<'a>>,
    by_words: HashMap<String, u32>,
    mentions: Vec<Mention>,
    /// The reports, each on its own line of an otherwise blank text.
    reports: String,
    crash: Option<ReadError>,
}

/// Reads the log of a search on a board of `options.size`.
pub fn log(input: impl io::Read, options: &Options) -> Result<Log, ReadError> {
    let text = text::clean(input, options)?;
    let mut survey = Survey::default();
    survey.go_through(&text, options)?;
    let (actions, is_tentative) = match survey.actions() {
        Ok(understood) => understood,
        Err(refusal) => return Err(survey.crash.unwrap_or(refusal.into())),
    };
    let mut last = None;
    let step = |Mention { line, wording, square }| {
        let action = actions[wording as usize]?;
        // `Backtracking from (1, 2)` and then `Removing (1, 2)` are one step.
        let is_echo = last
            .replace((wording, action, square))
            .is_some_and(|last| last.0 != wording && (last.1, last.2) == (action, square));
        (!is_echo).then_some(Move { line, action, square })
    };
    options.require_room(1, survey.mentions.len() * size_of::<Move>())?;
    let mut moves = Vec::from_iter(survey.mentions.into_iter().filter_map(step));
    let has = |axis: usize, value: usize| moves.iter().any(|step| step.square[axis] as usize == value);
    let bases = [0, 1]
        .map(|axis| u32::from(!has(axis, 0) && (!has(1 - axis, 0) || options.size.is_some_and(|n| has(axis, n)))));
    moves.iter_mut().for_each(|step| step.square = [0, 1].map(|axis| step.square[axis] - bases[axis]));

    let (lines, options) = (Lines::Text(&survey.reports), &Options { expect: Expect::Count, ..options.clone() });
    let mut log = Log { moves, bases, reports: Vec::new(), total: None, is_tentative, crash: survey.crash };
    match reader::read_boards(&lines, options) {
        Ok(found) => {
            // Running totals differ, and then there is none to judge.
            let counts = counts::stated(&found, &lines, options).unwrap_or_default();
            (log.reports, log.total) = (found.entries, counts.into_iter().find(|stated| stated.of == Counted::All));
        }
        // The steps before a damaged report may well show its cause.
        Err(refusal) => {
            log.moves.retain(|step| (step.line as usize) < refusal.line);
            log.crash = Some(refusal.into());
        }
    }
    Ok(log)
}

impl<'a> Survey<'a> {
    fn go_through(&mut self, text: &'a str, options: &Options) -> Step {
        let (mut roles, mut outline, mut values) = (HashMap::<Vec<u8>, Role>::new(), Vec::new(), Vec::new());
        let mut reported_lines = 1;
        for (number, text) in (1..).zip(text.lines()) {
            let line = Line { place: text::Place { line: number, surface: None }, text: text.trim_start() };
            if number as usize % ROOM_STEP == 1 || text.len() > ROOM_STEP {
                let growth = self.mentions.len() * size_of::<Mention>() + self.reports.len();
                options.require_room(line.number(), growth + reader::BYTES_A_BYTE * text.len().max(ROOM_STEP))?;
            }
            outline_of(line.text, &mut outline, &mut values);
            let role = match roles.get(&outline) {
                Some(&role) => role,
                None if roles.len() == MOST_OUTLINES => {
                    refuse!(line.number(), "a log has at most {MOST_OUTLINES} kinds of line")
                }
                None => *roles.entry(outline.clone()).or_insert(self.role(line, options.size.unwrap_or(0))?),
            };
            match role {
                Role::Step(wording, places) => {
                    self.wordings[wording as usize].lines += 1;
                    self.mentions.push(Mention { line: number, wording, square: places.map(|at| values[at]) });
                }
                Role::Report => {
                    self.reports.extend(std::iter::repeat_n('\n', (number - reported_lines) as usize));
                    self.reports.push_str(text);
                    reported_lines = number;
                }
                Role::Remark => {}
            }
        }
        Ok(())
    }

    fn role(&mut self, line: Line<'a>, n: usize) -> Step<Role> {
        if let Err(crash) = trouble::check([line].into_iter()) {
            self.crash.get_or_insert(crash.into());
            return Ok(Role::Remark);
        }
        let tokens = tokens(line.text);
        let verb = VERBS.find(&tokens).unwrap_or(Some(Verb::Unknown));
        let sure = squares::first_square(&tokens);
        let is_list = |run: std::ops::Range<usize>| {
            numbers(&tokens[run.clone()]).count() >= n.max(3) && numbers(&tokens[run]).all(|value| value != UNSET)
        };
        let shows_a_board =
            sure.is_some_and(|(_, squares)| squares >= n.max(3)) || runs(&tokens).into_iter().any(is_list);
        // With no verb, a total, a size and a list of the queens so far are no square.
        let is_other = shows_a_board
            || phrase!(
                "NOUN|TOTAL|UNIT|found|nodes|steps|placements|time|size|n|queens",
                "# x #",
                "^ board|state|cols|MARK* [",
                "# MARK? # MARK? #"
            )
            .is_in(&tokens);
        let square = verb
            .filter(|&verb| verb != Verb::Unknown || !is_other)
            .zip(sure.map(|sure| sure.0).or(last_two_numbers(&tokens)));
        let Some((verb, square)) = square else {
            let is_report =
                shows_a_board || phrase!("solution|solutions|total").is_in(&tokens) || grids::is_drawing(line.text);
            return Ok(if is_report { Role::Report } else { Role::Remark });
        };
        if square.iter().any(|&at| tokens[at].kind == Kind::Number(UNSET)) {
            refuse!(line.number(), [Skip], "a negative or unset value is no row or column");
        }
        let words = String::from_iter(tokens.iter().filter(|token| token.kind == Kind::Word).map(|token| token.text));
        let key = format!("{words}{}", u8::from(verb == Verb::Does(Action::Remove)));
        let wording = *self.by_words.entry(key).or_insert_with(|| {
            self.wordings.push(Wording { first: line, verb, is_sure: sure.is_some(), lines: 0 });
            self.wordings.len() as u32 - 1
        });
        // In `np.int64(3)` the number is the last run of digits, and in `3.0` the first.
        let place = |at: usize| {
            let (span, mut values) = (tokens[at].span(line.text), Vec::new());
            outline_of(
                &line.text[..if tokens[at].is_wrapped() { span.end } else { span.start + 1 }],
                &mut Vec::new(),
                &mut values,
            );
            values.len() - 1
        };
        Ok(Role::Step(wording, square.map(place)))
    }

    /// What each wording does, if anything, and whether the placements are only called tries.
    fn actions(&self) -> Step<(Vec<Option<Action>>, bool)> {
        let lines_of = |verb| {
            self.wordings.iter().filter(|wording| wording.verb == verb).map(|wording| wording.lines).sum::<usize>()
        };
        let tries_place = lines_of(Verb::Does(Action::Place)) == 0;
        let known = |wording: &Wording<'_>| match wording.verb {
            Verb::Does(action) => Some(Some(action)),
            Verb::Tries => Some(tries_place.then_some(Action::Place)),
            // Two numbers that come once among many steps are a title's.
            Verb::Unknown => (wording.lines == 1 && !wording.is_sure && self.mentions.len() > 2).then_some(None),
        };
        let mut actions = Vec::from_iter(self.wordings.iter().map(known));
        let (mut standing, mut unsettled) = (HashSet::new(), actions.iter().filter(|action| action.is_none()).count());
        for &Mention { wording, square, .. } in &self.mentions {
            let (at, first) = (wording as usize, self.wordings[wording as usize].first);
            if unsettled == 0 {
                break;
            } else if actions[at].is_none() {
                let action = if standing.contains(&square) { Action::Remove } else { Action::Place };
                if actions.contains(&Some(Some(action))) {
                    refuse!(
                        first.number(),
                        [Skip],
                        "{} has a square, but other lines already place and remove",
                        quoted(first.text)
                    );
                }
                (actions[at], unsettled) = (Some(Some(action)), unsettled - 1);
            }
            match actions[at].flatten() {
                Some(Action::Place) => _ = standing.insert(square),
                Some(Action::Remove) => _ = standing.remove(&square),
                None => {}
            }
        }
        let actions = Vec::from_iter(actions.into_iter().map(Option::flatten));
        if !actions.contains(&Some(Action::Place)) {
            refuse!(1, "no step found; a log has lines such as `place (0, 1)` and `remove (0, 1)`");
        }
        let (tries, removals) = (
            lines_of(Verb::Tries),
            self.mentions.iter().filter(|one| actions[one.wording as usize] == Some(Action::Remove)).count(),
        );
        Ok((actions, tries_place && tries > 2 * removals))
    }
}

/// Where a line's square is if nothing marks it: `place 0 1`, or `step 7: place queen 2 at 1 3`.
fn last_two_numbers(tokens: &[Token<'_>]) -> Option<[usize; 2]> {
    let numbers = Vec::from_iter((0..tokens.len()).filter(|&at| tokens[at].is_number()));
    let &[.., first, second] = &numbers[..] else { return None };
    // `Row 2 is full; back to row 1` names no column, and nor does `Step 7: back to row 1`.
    let has_no_column = phrase!("row # ANY* row # ANY* $", "step|node # ANY* # ANY* $").ends(tokens);
    (!has_no_column).then_some(if tokens[second - 1].is("row") { [second, first] } else { [first, second] })
}

/// A line's outline, and the value of each run of digits.
fn outline_of(line: &str, outline: &mut Vec<u8>, values: &mut Vec<u32>) {
    outline.clear();
    values.clear();
    for byte in line.bytes() {
        match (byte, values.last_mut().filter(|_| outline.last() == Some(&b'0'))) {
            (b'0'..=b'9', Some(value)) => *value = value.saturating_mul(10).saturating_add(u32::from(byte - b'0')),
            (b'0'..=b'9', None) => {
                outline.push(b'0');
                values.push(u32::from(byte - b'0'));
            }
            _ => outline.push(byte),
        }
    }
}
