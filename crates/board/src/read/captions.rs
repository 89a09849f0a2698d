//! What a reader may pass over: text that could not hold a board, or a damaged part of one, in any form.

use super::phrase::phrase;
use super::reader::Found;
use super::text::Line;
use super::tokens::{Kind, Token, is_grouped, numbers, runs, tokens};
use super::{Expect, Options, Step, columns, fen, grids, refuse, squares};
use crate::Board;

/// How many characters of a line a message shows.
const QUOTED: usize = 40;

/// Whether text looks like a list, a square, a FEN or a row. `side` is that of the boards around it, and `is_repeated`
/// says that the line above is the same.
pub(super) fn could_hold_a_board(text: &str, side: Option<usize>, is_repeated: bool) -> bool {
    if text.bytes().all(|byte| b" \t,[]()".contains(&byte)) {
        return false;
    }
    let tokens = tokens(text);
    let is_board = |digits: Vec<u32>| side.is_some() || columns::is_permutation(&digits);
    let strays = phrase!(
        // An item beside the boards of a list, as in `[[1, 3, 0, 2], null]`.
        "^ )* , # ,|#* )|( )|(* $",
        "^ ( # , ( (* $",
        // Columns as letters.
        "FILE FILE FILE FILE $",
    );
    has_a_list(&tokens)
        || (0..tokens.len()).filter_map(|at| columns::digit_string(&tokens, at, side)).any(is_board)
        || strays.is_in(&tokens)
        || squares::holds_a_square(&tokens)
        || fen::find(text).is_some()
        || grids::looks_drawn(text, is_repeated)
}

/// Whether three numbers stand together, or two of three in a text that is little else, as in `2 0 x 1`.
fn has_a_list(tokens: &[Token<'_>]) -> bool {
    let mut runs = runs(tokens);
    runs.retain(|run| !columns::is_measured(tokens, run.clone()));
    let lengths = runs.into_iter().map(|run| match numbers(&tokens[run.clone()]).count() {
        _ if is_grouped(&tokens[run.clone()]) => 1,
        // `Solution 1/92`.
        2 if tokens[run.start + 1].text == "/" => 1,
        // `[0, 1, <2 empty items>]`.
        2 if phrase!("[ $").ends(&tokens[..run.start]) => 3,
        length => length,
    });
    let count = |kind| tokens.iter().filter(|token| token.kind == kind).count();
    match lengths.fold((0, count(Kind::Figure)), |(longest, all), length| (length.max(longest), all + length)) {
        (3.., _) => true,
        (2, 3..) => count(Kind::Word) < 2,
        _ => phrase!("^ # FIGURE # $").is_in(tokens),
    }
}

/// Whether a caption could say anything.
pub(super) fn is_worth_keeping(text: &str) -> bool {
    text.contains(|c: char| !" \t\n,;[](){}".contains(c)) || text.replace(' ', "").contains("[]")
}

/// The start of a text, for a message.
pub(super) fn quoted(text: &str) -> String {
    let start = String::from_iter(text.trim().chars().take(QUOTED).map(|c| if c.is_control() { ' ' } else { c }));
    format!("`{start}{}`", if text.trim().chars().nth(QUOTED).is_some() { "…" } else { "" })
}

/// Finds the board of one square, or of none, which is too small to have a form: `0`, `Solution 1: 1`, `X` or `[[]]`.
pub(super) fn take_tiny_board(found: &mut Found<'_, '_>) -> Step {
    fn content(text: &str) -> &str {
        let is_title = |title| tokens(title).first().is_some_and(|word| word.is("solution"));
        text.split_once(':')
            .filter(|(title, _)| is_title(title))
            .map_or(text, |(_, rest)| rest)
            .trim_matches([' ', '\t', '|'])
    }
    let Options { size, expect, .. } = *found.options;
    let is_total = |line: &Line<'_>| phrase!("^ 1 $", "solution|solutions|total").is_in(&tokens(line.text));
    let wanted = match (size, &found.captions[..]) {
        (Some(0) | None, [only]) if only.text.trim() == "[[]]" => &["[[]]"][..],
        (None, [_]) => &["0", "1"],
        // A 0 is the board if there is one, since a 1 beside it is the total.
        (Some(1), _) if expect == Expect::Boards => &["0", "1", "Q", "[Q]", "X", "*"],
        (Some(1), captions) if captions.iter().any(is_total) => &["0", "Q", "[Q]", "X", "*"],
        (Some(1), [only]) if expect == Expect::Either && only.text.trim() == "0" => {
            refuse!(only.number(), "a lone 0 could be the board [0], or a count of none");
        }
        (Some(1), _) => &["Q", "[Q]", "X", "*"],
        _ => &[],
    };
    let at = wanted.iter().find_map(|&wanted| found.captions.iter().position(|line| content(line.text) == wanted));
    if let Some(line) = at.map(|at| found.captions.remove(at)) {
        found.add(line.place, Board::of_queens(vec![0; usize::from(line.text.trim() != "[[]]")]));
    }
    Ok(())
}
