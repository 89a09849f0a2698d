//! Tells a title, which is ignored, from a rule, which would change the puzzle and so must not be.
//!
//! ```text
//! Exercise 3, for Monday     a title
//! 0 1 2 3                    a title: it numbers the columns
//! given: 0,1                 a rule: it names a square
//! row 2 is blocked           a rule: it names a line
//! ```

use super::{Line, Result, fail};
use crate::square;

/// A number after one of these makes a rule.
const BEFORE_A_PLACE: [&str; 9] = ["given", "init", "block", "blocks", "blocked", "row", "col", "column", "square"];
/// These name squares with no number.
const PLACES: [&str; 5] = ["diagonal", "diagonals", "diags", "corner", "corners"];

/// Refuses a line that stands beside the puzzle of an `n` × `n` board, if it could be a rule.
pub(super) fn refuse_rule(line: Line, n: usize) -> Result<()> {
    if could_be_a_rule(line.text, n) { refuse(line) } else { Ok(()) }
}

pub(super) fn refuse(line: Line) -> Result<()> {
    let text = line.text.trim();
    fail(
        line.number,
        format!(
            "`{text:.60}` may be a rule, which cannot stand beside the puzzle: put its squares in the puzzle, or give them with \
         --given and --blocked; if it is only a title, take it out"
        ),
    )
}

fn could_be_a_rule(text: &str, n: usize) -> bool {
    // A date or a decimal is one word, and no number.
    let words = text.split(|symbol: char| !symbol.is_alphanumeric() && !"./-".contains(symbol));
    let words = words.map(|word| word.trim_matches(['.', '/', '-'])).filter(|word| !word.is_empty());
    let counts = |numbers: &mut dyn Iterator<Item = usize>| words.clone().map(str::parse).eq(numbers.map(Ok));
    if counts(&mut (0..n)) || counts(&mut (1..=n)) || counts(&mut [n, n].into_iter()) {
        return false;
    }
    let is_one_of = |names: &[&str], word: &str| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    // Rows and columns may be counted from 0 or from 1. The `05` of a time is neither.
    let is_line = |word: &str| word.parse().is_ok_and(|line: usize| line <= n && line.to_string() == word);
    words.clone().zip(words.skip(1).chain([""])).any(|(word, next)| {
        square(word, n).is_ok()
            || is_line(word) && is_line(next)
            || is_one_of(&BEFORE_A_PLACE, word) && next.contains(|symbol: char| symbol.is_ascii_digit())
            || is_one_of(&PLACES, word)
    })
}
