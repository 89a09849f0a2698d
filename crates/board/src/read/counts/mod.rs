//! The counts that an answer states: a lone number, or one that is labelled as the solutions or the total.

mod sentence;
mod table;

use std::collections::HashMap;

pub(super) use table::{table, table_with_size};

use self::sentence::{Label, Sentence};
use super::captions::quoted;
use super::reader::Found;
use super::text::Lines;
use super::tokens::tokens;
use super::{CountPattern, Entry, Options, Step, refuse};

/// By these a program says that its own count is not to be trusted.
const FAILURES: &str = "mismatch failed fail wrong incorrect incomplete todo";

/// A count that an answer states. "No solution" is a count of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stated {
    /// The line that states it, counted from 1.
    pub line: usize,
    /// The size that it is for, if the answer says.
    pub size: Option<usize>,
    /// The count.
    pub count: u128,
    /// What it counts.
    pub of: Counted,
}

/// What a count is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counted {
    /// The solutions.
    All,
    /// The distinct or unique solutions.
    Distinct,
}

/// A number that may be a count, before it is set against the others.
#[derive(Clone, Copy)]
struct Claim {
    line: usize,
    size: Option<usize>,
    label: Label,
    count: u128,
}

/// The counts in an answer's captions.
pub(super) fn stated(found: &Found<'_, '_>, lines: &Lines<'_>, options: &Options) -> Step<Vec<Stated>> {
    let boards = &found.entries[..];
    let (mut claims, mut heading, mut titles) = (Vec::new(), None, Vec::new());
    // A comment is what somebody wrote, and no program's count.
    for caption in found.captions.iter().filter(|line| !matches!(line.text.trim_start().get(..2), Some("//" | "/*"))) {
        let (line, sentence) = (caption.number(), Sentence::of(caption.text));
        if sentence.sets_size && sentence.counts.is_empty() {
            heading = sentence.size.map(|size| (line, size, caption.text));
        }
        titles.extend(sentence.announces.map(|number| (line, number)));
        // A title such as `8-Queens` may be the program's name, whatever size it was run at.
        let headed =
            heading.filter(|&(_, _, text)| options.size.is_none() || !text.contains('-')).map(|heading| heading.1);
        let size = sentence.size.or(headed).or(options.size);
        claims.extend(sentence.counts.into_iter().map(|(label, count)| Claim { line, size, label, count }));
    }
    match boards.is_empty() {
        // At n = 10, `10,724` is a size and its count.
        true if matches!(claims[..], [Claim { label: Label::Lone, count: 1000.., .. }]) => {
            if let Some(counts) = table_with_size(lines, options.size) {
                return Ok(counts);
            }
        }
        true => {
            drop_echo(&mut claims, options.size);
            check_titles(titles, 1)?;
        }
        false if options.last => claims.retain(|claim| claim.label == Label::Total && claim.line > boards[0].line),
        false => {
            claims.retain(|claim| claim.label != Label::Nothing && !is_title(claim, boards));
            check_titles(titles, boards.len())?;
        }
    }
    if let (None, Some((line, size, _))) = (options.size, heading)
        && !boards.is_empty()
        && claims.iter().all(|claim| claim.size != Some(size) || claim.count > 0)
        && boards.iter().all(|Entry { board, .. }| board.rows() != size && board.cols() != size)
    {
        refuse!(line, [Size], "the size here is {size}, but no board is of that size");
    }
    for claim in claims.iter_mut().filter(|claim| claim.size.is_none()) {
        let above = boards.partition_point(|entry| entry.line <= claim.line).saturating_sub(1);
        claim.size = boards.get(above).map(|entry| entry.board.rows());
    }
    let counts = agreed(claims)?;
    if boards.is_empty() { alone(counts, found, lines) } else { Ok(counts) }
}

/// The counts of an answer with no board. It must have one, unless it is blank.
fn alone(counts: Vec<Stated>, found: &Found<'_, '_>, lines: &Lines<'_>) -> Step<Vec<Stated>> {
    let failure = found.captions.iter().find(|line| tokens(line.text).iter().any(|token| token.is(FAILURES)));
    let numbered = found.captions.iter().find(|line| line.text.contains(|c: char| c.is_ascii_digit()));
    match (failure, numbered.or(found.captions.first())) {
        (Some(line), _) if counts.iter().any(|stated| stated.count > 0) => {
            refuse!(line.number(), [CountPattern], "{} says that the count may not be right", quoted(line.text))
        }
        (_, Some(line)) if counts.is_empty() => match table_with_size(lines, found.options.size) {
            Some(counts) => Ok(counts),
            None => refuse!(
                line.number(),
                [CountPattern],
                "no board and no count found; a count stands alone on a line, or is labelled as in `92 solutions`"
            ),
        },
        _ => Ok(counts),
    }
}

/// Drops the size that a program prints first, or that somebody typed at its prompt.
fn drop_echo(claims: &mut Vec<Claim>, size: Option<usize>) {
    if matches!(claims[..], [first, _, ..] if first.label == Label::Lone && Some(first.count) == size.map(|size| size as u128))
    {
        claims.remove(0);
    }
    if claims.iter().any(|claim| claim.label != Label::Nothing) {
        claims.retain(|claim| claim.label != Label::Nothing);
    }
}

/// Whether a number is the ordinal of the board below it, from 1 or from 0, or its size.
fn is_title(claim: &Claim, boards: &[Entry]) -> bool {
    let above = boards.partition_point(|entry| entry.line < claim.line);
    let is_ordinal = claim.count == above as u128 + 1;
    let is_size =
        |next: &Entry| claim.count == next.board.rows() as u128 || claim.count == above as u128 && boards.len() > 1;
    boards.get(above).is_some_and(|next| is_ordinal || claim.label == Label::Lone && is_size(next))
}

/// Refuses a listing with more titles such as `Solution 3` than boards.
fn check_titles(mut titles: Vec<(usize, u32)>, boards: usize) -> Step {
    titles.dedup_by_key(|title| title.1);
    match titles.get(boards) {
        Some((line, _)) => {
            refuse!(*line, [Skip], "{} solutions are announced, but fewer boards can be read", titles.len())
        }
        None => Ok(()),
    }
}

/// One count of each kind for each size. Claims that differ say nothing, and nor does a reference alone.
fn agreed(claims: Vec<Claim>) -> Step<Vec<Stated>> {
    let (mut counts, mut firsts) = (Vec::<Stated>::new(), HashMap::new());
    let (references, own): (Vec<_>, Vec<_>) = claims.into_iter().partition(|claim| claim.label == Label::Reference);
    for Claim { line, size, label, count } in own.into_iter().chain(references) {
        let of = if label == Label::Distinct { Counted::Distinct } else { Counted::All };
        match firsts.get(&(size, of)).map(|&at: &usize| counts[at]) {
            Some(first) if first.count != count => {
                let (other, there) = (first.count, first.line);
                refuse!(line, [CountPattern], "the count here is {count}, but on line {there} it is {other}");
            }
            None if label != Label::Reference => {
                firsts.insert((size, of), counts.len());
                counts.push(Stated { line, size, count, of });
            }
            _ => {}
        }
    }
    Ok(counts)
}

/// The count that a pattern finds. Every match must give the same.
pub(super) fn matched(text: &str, pattern: &CountPattern) -> Step<Vec<Stated>> {
    let (mut claims, mut line, mut counted_to) = (Vec::new(), 1, 0);
    for group in pattern.0.captures_iter(text).filter_map(|groups| groups.get(1)) {
        line += text[counted_to..group.start()].matches('\n').count();
        counted_to = group.start();
        let Some(count) = sentence::value(group.as_str().trim()) else {
            refuse!(line, "the pattern finds {}, which is no count", quoted(group.as_str()));
        };
        claims.push(Claim { line, size: None, label: Label::Total, count });
        claims.dedup_by_key(|claim| claim.count);
        if claims.len() > 1 {
            break;
        }
    }
    if claims.is_empty() {
        refuse!(1, "the pattern for the count matches nothing");
    }
    agreed(claims)
}
