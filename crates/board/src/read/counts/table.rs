//! Rows of a size and its count.
//!
//! ```text
//! 8 92            n = 8: 92 solutions            n,total,unique,seconds
//!                                                8,92,12,0.25
//! ```

use std::collections::HashSet;

use super::super::captions::{could_hold_a_board, quoted};
use super::super::phrase::phrase;
use super::super::text::{Line, Lines};
use super::super::tokens::tokens;
use super::super::{Step, refuse};
use super::sentence::{Label, Sentence, column_label, value};
use super::{Counted, Stated};

/// A longer line is no row.
const LONGEST_ROW: usize = 10_000;

/// The counts in a row.
type Counts = Vec<(Label, u128)>;

/// A heading: which column is the size, and which are counts.
struct Heading {
    separator: Option<u8>,
    size: usize,
    labels: Vec<Option<Label>>,
}

/// Every row of a table. Each size that it names must have a count.
pub(in super::super) fn table(lines: &Lines<'_>) -> Step<Vec<Stated>> {
    let (mut counts, mut heading, mut named) = (Vec::new(), None::<Heading>, Vec::new());
    for line in lines.iter().filter(|line| line.text.contains(char::is_alphanumeric)) {
        let (text, number) = (line.text.trim(), line.number());
        if text.len() > LONGEST_ROW {
            return not_a_row(line);
        }
        let starts_with_size = text.trim_start_matches(['|', '│', '"', ' ']).starts_with(|c: char| c.is_ascii_digit());
        if let Some(new) = Heading::of(text) {
            heading = Some(new);
            continue;
        }
        let sentence = Sentence::of(text);
        let row = match &heading {
            Some(heading) => heading.row(text),
            None => bare_row(text).filter(|_| sentence.size.is_none()),
        };
        let (size, row) = match (row, sentence.size, named.last()) {
            _ if is_comment(text) => continue,
            (Some(row), ..) => row,
            (_, Some(size), _) if sentence.counts.is_empty() => {
                named.extend((sentence.sets_size || starts_with_size).then_some((line, size)));
                continue;
            }
            (_, Some(size), _) => (size, sentence.counts),
            (.., Some(&(_, size))) if !sentence.counts.is_empty() => (size, sentence.counts),
            _ if starts_with_size || !sentence.counts.is_empty() || could_hold_a_board(text, None, false) => {
                return not_a_row(line);
            }
            _ if (heading.is_some() || !counts.is_empty()) && lacks_only_its_size(text, heading.as_ref()) => {
                return not_a_row(line);
            }
            _ => continue,
        };
        named.extend(row.iter().all(|count| count.0 == Label::Reference).then_some((line, size)));
        for (label, count) in row.into_iter().filter(|count| count.0 != Label::Reference) {
            let of = if label == Label::Distinct { Counted::Distinct } else { Counted::All };
            counts.push(Stated { line: number, size: Some(size), count, of });
        }
    }
    let counted = HashSet::<_>::from_iter(counts.iter().filter_map(|stated| stated.size));
    match named.into_iter().find(|(_, size)| !counted.contains(size)) {
        Some((line, size)) => refuse!(line.number(), [Skip], "n = {size} has no count"),
        None if counts.is_empty() => refuse!(1, "no row of a size and its count found, such as `8 92`"),
        None => Ok(counts),
    }
}

/// The rows of a text that is a table with a row for this size.
pub(in super::super) fn table_with_size(lines: &Lines<'_>, size: Option<usize>) -> Option<Vec<Stated>> {
    size.and_then(|_| table(lines).ok()).filter(|counts| counts.iter().any(|stated| stated.size == size))
}

/// A spreadsheet's `#N/A` is no comment.
fn is_comment(text: &str) -> bool {
    text.strip_prefix(['#', '%']).is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_uppercase()))
}

/// Whether a line would be a row if its size could be read, as `n/a,92` would.
fn lacks_only_its_size(text: &str, heading: Option<&Heading>) -> bool {
    let is_row_after = |mark| text.find(mark).is_some_and(|at| bare_row(&format!("0{}", &text[at..])).is_some());
    match heading {
        _ if phrase!("^ MEASURE :|=? # $").is_in(&tokens(text)) => false,
        Some(heading) => heading.cells_and_counts(text).is_some(),
        None => [' ', '\t', ',', ';'].into_iter().any(is_row_after),
    }
}

fn not_a_row<T>(line: Line<'_>) -> Step<T> {
    let shown = quoted(line.text);
    refuse!(
        line.number(),
        [Skip],
        "{shown} is no row of a size and its count, such as `8 92`; more columns need a heading"
    )
}

/// `8 92`, `8: 92 solutions` or `12,"14,200"`, perhaps with a time after it. Another whole number could be a count too.
fn bare_row(text: &str) -> Option<(usize, Counts)> {
    let text = text.trim_matches(['|', '│', ' ']);
    let (size, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    // In `8,92,153` the second comma parts columns as the first does.
    let is_whole = |count: &&str| !(rest.starts_with(',') && count.contains(',') && !count.starts_with('"'));
    let rest = rest
        .strip_prefix([' ', '\t', ',', ';', ':', '|'])?
        .trim_start_matches([' ', '\t', ':', '|', '│', '-', '>', '=']);
    let is_time = |time: &str| {
        phrase!("^ FIGURE $", "^ #|FIGURE UNIT $").is_in(&tokens(time))
            || time.parse::<f64>().is_ok() && time.contains('.')
    };
    let mut cuts =
        rest.match_indices([' ', '\t', ',', ';', '|']).map(|(at, _)| at).filter(|&at| is_time(&rest[at + 1..]));
    let mut texts = [rest].into_iter().chain(cuts.next().map(|at| &rest[..at])).filter(is_whole);
    let counts = match texts.find_map(|count| value(count.trim_matches(['"', ' ', '\t', '|']))) {
        Some(count) => vec![(Label::Total, count)],
        None => Vec::from_iter(
            Sentence::of(rest).counts.into_iter().filter(|count| matches!(count.0, Label::Total | Label::Distinct)),
        ),
    };
    Some((size.parse().ok()?, counts)).filter(|row| !row.1.is_empty())
}

impl Heading {
    fn of(text: &str) -> Option<Self> {
        let text =
            Some(text.trim_start_matches(['#', '%'])).filter(|text| !text.contains(|c: char| c.is_ascii_digit()))?;
        let separator =
            b"|\t;,".iter().copied().find(|&separator| text.replace('│', "|").contains(char::from(separator)));
        let names = cells(text, separator, text.trim().contains("  "));
        let is_size = |name: &String| phrase!("^ n|size|board|queens|order n|size|MARK|(|)* $").is_in(&tokens(name));
        let size = names.iter().position(is_size)?;
        let labels = Vec::from_iter(names.iter().map(|name| column_label(name).filter(|_| !is_size(name))));
        // A sentence is no heading, though it has `n` and `solutions` among its words.
        let is_sentence = separator.is_none() && names.iter().any(|name| ["of", "for", "the"].contains(&name.as_str()));
        let has_no_count = names.len() == 2 && names.iter().any(|name| phrase!("MEASURE").is_in(&tokens(name)));
        ((labels.iter().any(Option::is_some) || has_no_count) && !is_sentence).then_some(Self {
            separator,
            size,
            labels,
        })
    }

    fn row(&self, text: &str) -> Option<(usize, Counts)> {
        let (cells, counts) = self.cells_and_counts(text)?;
        Some((tokens(&cells[self.size]).first()?.number()? as usize, counts))
    }

    /// `None` unless there is a cell for each column, and a number in each that counts.
    fn cells_and_counts(&self, text: &str) -> Option<(Vec<String>, Counts)> {
        let mut cells = cells(text, self.separator, false);
        if self.separator.is_none() {
            cells.retain(|cell| !phrase!("^ UNIT $").is_in(&tokens(cell)));
        }
        let counts = self.labels.iter().zip(&cells).filter_map(|(label, cell)| Some((label.as_ref()?, cell)));
        let counts = counts.map(|(&label, cell)| Some((label, value(cell)?))).collect::<Option<_>>()?;
        (cells.len() == self.labels.len()).then_some((cells, counts))
    }
}

/// A line's cells. With no separator they are parted by spaces: by two or more, if `has_wide_gaps`.
fn cells(text: &str, separator: Option<u8>, has_wide_gaps: bool) -> Vec<String> {
    let Some(separator) = separator else {
        let cells = text.split(if has_wide_gaps { "  " } else { " " }).map(str::trim);
        return cells.filter(|cell| !cell.is_empty()).map(String::from).collect();
    };
    let text = text.replace('│', "|");
    let mut reader = csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(text.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().into()).collect()
}
