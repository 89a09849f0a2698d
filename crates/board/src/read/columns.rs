//! Lists of columns: each row's queen as a number.
//!
//! ```text
//! 1 3 0 2      Solution 2: [3, 1, 4, 2]      Result: 2413      or a number to a line
//! ```
//!
//! Columns count from 1 if no list of the file has a 0, and one has its own length.

use std::ops::Range;

use super::phrase::{Phrases, phrase};
use super::reader::{Found, Reader};
use super::text::{Line, Place};
use super::tokens::{Token, UNSET, counts_up, is_grouped, numbers, runs, tokens};
use super::{Form, Step, refuse};
use crate::{Board, MAX_SIDE};

/// The lengths of a list that is written without separators. Fewer digits are a count.
const DIGIT_STRINGS: Range<usize> = 4..11;

#[derive(Default)]
pub(super) struct Columns<'a> {
    lists: Vec<List>,
    /// Lines of one number each, since the last line of any other kind.
    lone: Vec<u32>,
    /// The first two of those, and whether the rest are as long as the first.
    lone_lines: Vec<Line<'a>>,
    is_ragged: bool,
    /// A list that was wrapped at the margin and still lacks numbers, and the length that it must reach.
    wrapped: Option<(List, usize)>,
    /// How many columns a heading such as `q1,q2,q3,q4` names.
    headed: Option<usize>,
    /// Whether a list was a string of digits.
    has_digit_string: bool,
}

struct List {
    place: Place,
    columns: Vec<u32>,
    /// Whether it has no brackets, so that a label could be part of it.
    is_bare: bool,
}

impl<'a> Reader<'a> for Columns<'a> {
    fn take(&mut self, line: Line<'a>, found: &mut Found<'a, '_>) -> Step {
        let text = line.text.trim().trim_end_matches(',');
        let inner = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
        match plain_numbers(inner.unwrap_or(text)) {
            Some(columns) if columns.len() == 1 && inner.is_none() && self.wrapped.is_none() => {
                // A total may stand just above or below strings of digits.
                let is_string = |text: &str| DIGIT_STRINGS.contains(&text.len()) && found.side == Some(text.len());
                if self.lone_lines.first().is_some_and(|first| is_string(first.text) != is_string(text)) {
                    self.end_lone(found)?;
                }
                self.is_ragged |= self.lone_lines.first().is_some_and(|first| first.text.len() != text.len());
                self.lone_lines.extend((self.lone.len() < 2).then_some(line.with(text)));
                self.lone.push(columns[0]);
                Ok(())
            }
            Some(columns) if columns.len() > 3 || self.wrapped.is_some() => {
                let stated = self.lone.last().map(|&size| size as usize);
                self.end_lone(found)?;
                self.add(List { place: line.place, columns, is_bare: inner.is_none() }, stated, found)
            }
            _ => {
                self.end_lone(found)?;
                self.end_wrapped()?;
                self.take_tokens(line, found)
            }
        }
    }

    fn finish(&mut self, found: &mut Found<'a, '_>) -> Step {
        self.end_lone(found)?;
        self.end_wrapped()?;
        if found.options.last {
            let base = self.base();
            self.lists.drain(..self.lists.len().saturating_sub(1));
            return self.lists.pop().map_or(Ok(()), |last| place(last, base, found));
        }
        if let ([only], None, true) = (&self.lists[..], found.options.size, self.has_digit_string)
            && !is_permutation(&only.columns)
        {
            found.own_lines = 1;
            refuse!(only.place.number(), [Size], "this number could be a count, or a board's columns");
        }
        self.drop_labels(found.options.size)?;
        self.refuse_a_matrix(found)?;
        let base = self.base();
        found.entries.reserve_exact(self.lists.len());
        self.lists.drain(..).try_for_each(|list| place(list, base, found))
    }

    fn held(&self) -> (usize, usize) {
        (self.lists.len(), self.lone.len() + self.wrapped.as_ref().map_or(0, |(list, _)| list.columns.len()))
    }
}

impl<'a> Columns<'a> {
    fn take_tokens(&mut self, line: Line<'a>, found: &mut Found<'a, '_>) -> Step {
        let (tokens, mut from) = (tokens(line.text), 0);
        if self.lists.is_empty() && is_heading(&tokens) {
            self.headed = Some(numbers(&tokens).count());
            return Ok(());
        } else if line.number() == 1 && super::grids::is_lettered_heading(&tokens) {
            return Ok(());
        }
        for run in runs(&tokens) {
            let Some((columns, is_bare)) = list(&tokens, run.clone(), found) else { continue };
            found.own_lines += 1;
            self.has_digit_string |= columns.len() > run.len();
            found.caption(line.with(&line.text[from..tokens[run.start].span(line.text).start]))?;
            from = tokens[run.end - 1].span(line.text).end;
            self.add(List { place: line.place, columns, is_bare }, None, found)?;
        }
        found.caption(line.with(&line.text[from..]))
    }

    /// Adds a list, or a part of a wrapped one. `stated` is the number that stands alone on the line above.
    fn add(&mut self, mut list: List, stated: Option<usize>, found: &mut Found<'a, '_>) -> Step {
        found.own_lines += 1;
        let length = list.columns.len();
        let whole = found.options.size.or(stated).filter(|&whole| list.is_bare && length < whole);
        match (self.wrapped.take(), whole) {
            (Some((mut start, whole)), _) => {
                start.columns.append(&mut list.columns);
                if start.columns.len() == whole { self.lists.push(start) } else { self.wrapped = Some((start, whole)) }
            }
            (None, Some(whole)) if list.columns.iter().any(|&column| column as usize > length) => {
                self.wrapped = Some((list, whole));
            }
            (None, _) => {
                found.side = found.options.size.or(Some(length));
                self.lists.push(list);
            }
        }
        Ok(())
    }

    fn end_wrapped(&mut self) -> Step {
        let Some((List { place, columns, .. }, whole)) = self.wrapped.take() else { return Ok(()) };
        refuse!(place.number(), "the list that starts here has {} numbers, not {whole}", columns.len())
    }

    /// Settles lines of one number each: strings of digits, a list with a number to a line, or captions.
    fn end_lone(&mut self, found: &mut Found<'a, '_>) -> Step {
        let Some(&first) = self.lone_lines.first() else { return Ok(()) };
        let (lone, lines) = (std::mem::take(&mut self.lone), std::mem::take(&mut self.lone_lines));
        let at = |index: usize| Place { line: first.place.line + index as u32, ..first.place };
        let width = first.text.len();
        if !std::mem::take(&mut self.is_ragged) && digit_string(&tokens(first.text), 0, found.side).is_some() {
            self.has_digit_string = true;
            let string =
                |number: &u32| format!("{number:0width$}").bytes().map(|digit| u32::from(digit - b'0')).collect();
            let mut lists = lone.iter().map(string).enumerate();
            return lists.try_for_each(|(index, columns)| {
                self.add(List { place: at(index), columns, is_bare: true }, None, found)
            });
        }
        if lone.len() < 3 {
            return lines.into_iter().try_for_each(|line| found.caption(line));
        }
        found.own_lines += lone.len();
        let starts_with_size = lone[0] as usize + 1 == lone.len();
        let (skipped, length) = match found.options.size.filter(|&size| size > 1) {
            Some(size) if lone.len() % size == 0 => (0, size),
            Some(size) if lone.len() % size == 1 && lone[0] as usize == size => (1, size),
            None if starts_with_size && !is_permutation(&lone) && is_permutation(&lone[1..]) => {
                refuse!(first.number(), [Size], "this number could be the size, or the first column");
            }
            None => (0, lone.len()),
            Some(size) => {
                refuse!(
                    first.number(),
                    [CountPattern],
                    "{} lines of one number start here: no count, and no list of {size}",
                    lone.len()
                )
            }
        };
        for (index, columns) in lone[skipped..].chunks(length).enumerate() {
            self.lists.push(List { place: at(skipped + index * length), columns: columns.to_vec(), is_bare: false });
        }
        Ok(())
    }

    /// Rows of mostly 0s are a matrix, perhaps with obstacles or numbered queens in it, and never lists.
    fn refuse_a_matrix(&self, found: &mut Found<'a, '_>) -> Step {
        let Some(first) = self.lists.first() else { return Ok(()) };
        let (length, count) = (first.columns.len(), self.lists.len());
        let is_sparse = |list: &List| {
            let zeros = list.columns.iter().filter(|&&column| column == 0).count();
            2 * zeros > list.columns.len() || list.columns.iter().all(|&column| column <= 2 && length > 3)
        };
        let could_be_rows = length > 2 && (count > 1 || length > 8) && found.options.form != Some(Form::Columns);
        let is_too_few = found.options.size == Some(length) && count < length;
        // A list may stand above each matrix.
        if could_be_rows && !is_too_few && self.lists.iter().filter(|list| !is_sparse(list)).nth(count / 4).is_none() {
            // The reader of grids can say what is wrong with it.
            found.own_lines = found.own_lines.min(2);
            refuse!(first.place.number(), [Queen], "these look like rows of a grid, but not of one with only 0 and 1");
        }
        Ok(())
    }

    /// Drops a heading of numbers, and each list's first number if it numbers the list or fills an unused slot 0.
    fn drop_labels(&mut self, size: Option<usize>) -> Step {
        if let [heading, next, ..] = &self.lists[..]
            && heading.columns.len() + 1 == next.columns.len()
            && counts_up(heading.columns.iter().copied())
        {
            self.headed = Some(self.lists.remove(0).columns.len());
        }
        let Some(first) = self.lists.first() else { return Ok(()) };
        let (lists, line, rest) = (&self.lists, first.place.number(), first.columns.len() - 1);
        if lists.iter().any(|list| list.columns.len() != rest + 1) {
            return Ok(());
        }
        let (is_longer, is_bare) = (size.or(self.headed) == Some(rest), lists.iter().all(|list| list.is_bare));
        let is_numbered = is_bare && first.columns[0] <= 1 && counts_up(lists.iter().map(|list| list.columns[0]));
        let starts_with = |value| lists.iter().all(|list| list.columns[0] == value && !list.columns[1..].contains(&0));
        let has_one_too_many = |list: &List| !is_permutation(&list.columns) && is_permutation(&list.columns[1..]);
        if is_longer && lists.len() == 1 && starts_with(0) {
            refuse!(line, "this could be a board of {}, or a board of {rest} after an unused slot 0", rest + 1);
        } else if is_longer && (is_numbered || starts_with(0) || starts_with(UNSET)) {
            self.lists.iter_mut().for_each(|list| _ = list.columns.remove(0));
        } else if size.is_none() && is_numbered && lists.iter().any(has_one_too_many) {
            refuse!(line, [Size], "the first number of each list could be its label, or a column");
        }
        Ok(())
    }

    fn base(&self) -> u32 {
        let has_zero = self.lists.iter().any(|list| list.columns.contains(&0));
        u32::from(!has_zero && self.lists.iter().any(|list| list.columns.contains(&(list.columns.len() as u32))))
    }
}

fn place(List { place, mut columns, .. }: List, base: u32, found: &mut Found<'_, '_>) -> Step {
    let (line, length) = (place.number(), columns.len());
    let is_several = |size: usize| {
        size > 3 && length > size && length % size == 0 && columns.iter().all(|&column| column as usize <= size)
    };
    match columns.iter().find(|&&column| column.wrapping_sub(base) as usize >= length) {
        _ if length > MAX_SIDE => refuse!(line, "the list is longer than the limit of {MAX_SIDE} columns"),
        None if found.options.size.is_some_and(is_several) => {
            refuse!(line, "these {length} numbers could be several boards; put each on a line of its own");
        }
        Some(&UNSET) => refuse!(line, "a negative or unset value is no column"),
        Some(column) => {
            refuse!(line, "column {column} is off the board: the list has {length} numbers, counted from {base}")
        }
        None => columns.iter_mut().for_each(|column| *column -= base),
    }
    found.add(place, Board::of_queens(columns));
    Ok(())
}

/// The numbers of a text that holds nothing else, with a comma between each two or between none. It needs no tokens,
/// which is what makes a long listing quick.
fn plain_numbers(text: &str) -> Option<Vec<u32>> {
    let (mut numbers, mut number, mut commas) = (Vec::with_capacity(text.len().min(64).div_ceil(2)), None::<u32>, 0);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' => number = Some(number.unwrap_or(0).checked_mul(10)?.checked_add(u32::from(byte - b'0'))?),
            b' ' | b'\t' | b'\n' | b',' => numbers.extend(number.take()),
            _ => return None,
        }
        commas += usize::from(byte == b',');
    }
    numbers.extend(number);
    (!numbers.is_empty() && (commas == 0 || commas + 1 == numbers.len())).then_some(numbers)
}

/// Whether a long line starts as a list of columns does, so that no other reader need go through it.
pub(super) fn starts_plainly(text: &str) -> bool {
    let start = text[..text.floor_char_boundary(200)].trim_start().trim_start_matches('[').trim_end_matches([',', ' ']);
    plain_numbers(start).is_some_and(|numbers| numbers.iter().filter(|&&number| number > 1).count() > 2)
}

/// A run's columns and whether it is bare, if it is a list: all that a pair of brackets holds, or the end of a line.
fn list(tokens: &[Token<'_>], run: Range<usize>, found: &Found<'_, '_>) -> Option<(Vec<u32>, bool)> {
    let (before, columns) = (&tokens[..run.start], Vec::from_iter(numbers(&tokens[run.clone()])));
    let goes_on = |phrase: &Phrases| phrase.at(tokens, run.end).is_some();
    let is_bare = !phrase!("( BAR? $").ends(before);
    // `2 0 x 1`, `[1, 3, 0, 2, ...]` and `0, 1 3 0 2` are damaged. Lisp's `(list 4 1 3 2)` is not.
    let is_whole = match is_bare {
        true => goes_on(phrase!("MARK? (|)", "MARK? MARK? $")) && !phrase!("# , $", "( WORD , $").ends(before),
        false => goes_on(phrase!(".? MARK? )")),
    };
    let is_list = match (&columns[..], found.options.size) {
        ([_], _) if digit_string(tokens, run.start, found.side).is_some() => {
            return digit_string(tokens, run.start, found.side).zip(Some(true));
        }
        // In `[1] 2 4 1 3` and `q[0] = 1` it is an index.
        ([0 | 1], None | Some(1)) => phrase!("[ $").ends(before) && goes_on(phrase!(") )|,|;|.* $")),
        ([_, _], Some(2)) => true,
        ([0 | 1, 0 | 1], None) => phrase!("^ (* $").ends(before),
        ([_] | [_, _], _) => false,
        _ => !is_grouped(&tokens[run.clone()]),
    };
    (is_list && is_whole && !is_measured(tokens, run)).then_some((columns, is_bare))
}

/// The columns of a number such as `2413`, if it stands where a board would and has as many digits as `side`.
pub(super) fn digit_string(tokens: &[Token<'_>], at: usize, side: Option<usize>) -> Option<Vec<u32>> {
    let text = Some(tokens[at].text).filter(|text| DIGIT_STRINGS.contains(&text.len()))?;
    let columns: Vec<u32> = text.chars().map(|digit| digit.to_digit(10)).collect::<Option<_>>()?;
    let label =
        phrase!("^ #|MARK|(|)* $", "solution|result|answer|board|case|cols|columns|queens #|HASH|found* :|=|→|is $");
    // `#1234` and `1234:` are titles.
    let is_title =
        phrase!("HASH $").ends(&tokens[..at]) || phrase!(":|.|solutions", "~WORD").at(tokens, at + 1).is_some();
    let fits = side.map_or(columns.iter().all(|&column| column as usize <= text.len()), |side| side == text.len());
    (fits && label.ends(&tokens[..at]) && !is_title).then_some(columns)
}

/// Whether a run is of measurements, as in `nodes by depth: [4, 6, 4, 2]` and `size: [4, 4]`.
pub(super) fn is_measured(tokens: &[Token<'_>], run: Range<usize>) -> bool {
    // In `12 nodes: 1 3 0 2` the word has its own number.
    let label = match numbers(&tokens[run.clone()]).count() {
        2 => phrase!("size|shape MARK|(* $"),
        _ => phrase!("^|ANY sizes|times|seconds|nodes|depth|level|seeds MARK|(* $"),
    };
    label.ends(&tokens[..run.start])
}

/// Whether a line names columns, as `id,q1,q2,q3,q4` does. `a1 a2 a3 a4` could be a board.
fn is_heading(tokens: &[Token<'_>]) -> bool {
    let names = Vec::from_iter(tokens.array_windows().filter(|[_, number]| number.is_number()).map(|[name, _]| *name));
    let is_named = phrase!("^ c c c", "^ !FILE WORD WORD WORD").is_in(&names);
    is_named && names.iter().all(|name| name.text == names[0].text) && counts_up(numbers(tokens))
}

/// Whether a line has a run of three numbers or more.
pub(super) fn holds_a_list(text: &str) -> bool {
    let tokens = tokens(text);
    runs(&tokens).into_iter().any(|run| numbers(&tokens[run]).count() > 2)
}

/// It is only ever a reason to decline, when a list could be read in two ways.
pub(super) fn is_permutation(columns: &[u32]) -> bool {
    let mut sorted = columns.to_vec();
    sorted.sort_unstable();
    sorted.first().is_some_and(|&least| least <= 1) && counts_up(sorted.into_iter())
}
