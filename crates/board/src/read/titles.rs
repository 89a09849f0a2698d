//! Tells the text that may be skipped, a label or a title, from text that holds a row.

use super::cells::{self, has_words, is_padding, is_separator, terms};
use super::{algebraic, fen};

/// Splits off `Solution 1:`, `board =`, `Solution 1 is`, `3:`, `3.`, `3)` or `[3]`. No label holds a row.
pub(super) fn split_label(text: &str) -> (&str, &str) {
    if let Some(end) = marked_label(text).or_else(|| worded_label(text))
        && !holds_a_row(&text[..end])
    {
        return text.split_at(end);
    }
    let (first, body) = text.trim_start().split_once([' ', '\t']).unwrap_or(("", text));
    let boxed = first.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(|_| !body.contains('['));
    let count = boxed.or(first.strip_suffix(['.', ')'])).or(first.strip_prefix('#'));
    let is_float = first.ends_with('.')
        && body.split_whitespace().next().is_some_and(|w| w != "." && w.ends_with('.') && cells::number(w).is_some());
    if count.and_then(cells::number).is_some() && !is_float { (first, body) } else { ("", text) }
}

/// The length of a label that ends in `:`, `=` or `>`.
fn marked_label(text: &str) -> Option<usize> {
    let label = &text[..=text.rfind([':', '=', '>'])?];
    let once = label.matches([':', '=']).count() == 1;
    let is_name = label.contains(char::is_alphanumeric) && !label.contains(['Q', '.']);
    (has_words(label) || once && is_name).then_some(label.len())
}

/// The length of a label that ends in a word or a dash. With no mark to end it, only columns may follow.
fn worded_label(text: &str) -> Option<usize> {
    let word = text.trim_start().starts_with(char::is_alphabetic).then(|| cells::words(text).last())??;
    let after_word = word.as_ptr().addr() - text.as_ptr().addr() + word.len();
    let dash = text[after_word..].split_once(" - ").filter(|(index, _)| index.split_whitespace().count() <= 1);
    let body = dash.map_or(&text[after_word..], |(_, body)| body);
    let mut items = body.split(|c| is_padding(c) || c == ',').filter(|item| !item.is_empty());
    let is_list = items.clone().nth(3).is_some() && items.all(|item| cells::number(item).is_some());
    let is_digits = (dash.is_some() || word == "is") && is_permutation(body.trim());
    (is_list || is_digits || is_dashed(body)).then_some(text.len() - body.len())
}

/// Whether a line with no words after its label still only describes boards: `Total: 4`, `n = 8`, `8x8`, `#2`, `0.02`.
pub(super) fn is_caption(label: &str, body: &str) -> bool {
    let body = body.trim_matches(|c| is_padding(c) || is_separator(c));
    let groups =
        |between: &[char]| body.split(between).map(|group| group.trim()).map(cells::number).collect::<Vec<_>>();
    if body.len() < 40 {
        let is_size = matches!(groups(&['x', '×'])[..], [Some(2..), Some(2..)]);
        let is_date =
            matches!(groups(&['/', '-'])[..], [Some(1000..), Some(_), Some(_)] | [Some(_), Some(_), Some(1000..)]);
        let bare = body.trim_matches(|c| " -=*#[]().".contains(c));
        let is_count = bare != body
            && cells::number(bare).is_some_and(|count| count > 0)
            && body.contains(|c| " #[(".contains(c))
            && body.split_whitespace().count() <= 3;
        let is_fraction = matches!(groups(&['/'])[..], [Some(a), Some(b)] if a <= b);
        let is_ordinal = body
            .strip_suffix(['.', ')'])
            .is_some_and(|n| !n.starts_with('0') && n.len() < 4 && n.parse::<u8>().is_ok());
        let is_decimal = body.starts_with(|c: char| c.is_ascii_digit())
            && body.contains('.')
            && cells::number(body).is_none()
            && body.parse::<f64>().is_ok();
        let is_verdict = ["true", "false"].iter().any(|word| body.eq_ignore_ascii_case(word));
        if is_size || is_date || is_count || is_fraction || is_ordinal || is_decimal || is_verdict {
            return true;
        }
    }
    if label.is_empty() || body.is_empty() {
        return !label.is_empty();
    }
    let names_a_row = !label.contains(char::is_alphabetic) || label.trim().to_lowercase().starts_with("row");
    let has_piece = cells::has_piece(body);
    let numbers = cells::fields(body).filter(|word| cells::number(word).is_some());
    let names_a_board = || {
        cells::words(label)
            .last()
            .is_some_and(|word| ["solution", "board"].iter().any(|name| word.eq_ignore_ascii_case(name)))
    };
    let is_digits = body.len() >= 4
        && body.bytes().all(|b| b.is_ascii_digit())
        && (label.contains(|c: char| c.is_ascii_digit())
            || body.starts_with('0')
            || is_permutation(body)
            || names_a_board());
    !(names_a_row || has_piece || is_digits || numbers.take(3).count() == 3 && !is_thousands(body))
}

/// Whether a line of words also holds what looks like squares or columns.
pub(super) fn holds_a_row(text: &str) -> bool {
    let (mut run, mut numbers, mut others, mut squares, mut queens) = (0, 0, 0, 0, 0);
    let ends_a_chunk = |c| is_padding(c) || "[](){}=".contains(c);
    for chunk in text.split(ends_a_chunk).filter(|chunk| !chunk.is_empty()) {
        if is_time(chunk) || is_thousands(chunk) {
            (run, others) = (0, others + 1);
            continue;
        }
        for word in chunk.split(is_separator).filter(|word| !word.is_empty()) {
            let count = |among: &str| word.chars().filter(|&c| among.contains(c)).count();
            let is_squares =
                count("Qq♛♕") > 0 && count("._·") >= 2 && count("Qq♛♕._·/12345678") * 2 >= word.chars().count();
            // A column that a solver never filled in is printed as a word.
            let is_unset =
                ["undefined", "none", "null", "nil", "nan"].iter().any(|name| word.eq_ignore_ascii_case(name));
            let is_number = is_unset || cells::number(word.strip_prefix('-').unwrap_or(word)).is_some();
            run = if is_number { run + 1 } else { 0 };
            if is_squares || run == 3 || is_dashed(word) || is_permutation(word) && !is_index(text, word) {
                return true;
            }
            numbers += usize::from(is_number);
            others += usize::from(!is_number);
            if word.chars().nth(1).is_none() {
                squares += count("._·Qq♛♕");
                queens += count("Qq♛♕");
            }
        }
        if chunk.ends_with(':') {
            run = 0;
        }
    }
    let opens_a_list =
        |rest: &str| rest.split_once(',').is_some_and(|(first, _)| cells::number(first.trim()).is_some());
    // The 4 of `n=4` has a name, so it is no stray column.
    numbers >= 3 && numbers > others + 1 + text.matches('=').count()
        || squares >= 3 && squares > queens && squares * 2 > others
        || text.split('[').skip(1).any(opens_a_list)
        || algebraic::is_among(text)
        || fen::is_among(text, 3)
}

/// What a title may be besides.
pub(super) enum Spelled {
    /// `Dan: B D A C`, or `row 1 col 2, row 2 col 4, …`.
    Board,
    /// `Col: A B C D` or `Col: c1 c2 c3 c4`.
    BoardOrHeading,
}

/// Whether a title spells out a board in a form that is not read.
pub(super) fn spelled(text: &str) -> Option<Spelled> {
    let numbered = |names: &[&str]| {
        let is_name = |term: &str| names.iter().any(|name| term.eq_ignore_ascii_case(name));
        terms(text).zip(terms(text).skip(1)).filter(|&(a, b)| is_name(a) && cells::number(b).is_some()).count()
    };
    let (label, body) = split_label(text);
    let letter = |term: &str| <[u8; 1]>::try_from(term.as_bytes()).ok().filter(|[byte]| byte.is_ascii_alphabetic());
    let letters: Vec<[u8; 1]> = terms(body).take(26).map(letter).collect::<Option<_>>().unwrap_or_default();
    if !label.is_empty() && letters.len() >= 4 {
        let is_alphabet = letters.array_windows().all(|[[a], [b]]| *b == a + 1);
        Some(if is_alphabet { Spelled::BoardOrHeading } else { Spelled::Board })
    } else if numbered(&["row"]) >= 3 && numbered(&["col", "column"]) >= 3 {
        Some(Spelled::Board)
    } else {
        algebraic::squares(body).map(|_| Spelled::BoardOrHeading)
    }
}

/// Whether digits within `text` count something, as in `Solution 1234` or `1234:`, and so are no columns.
fn is_index(text: &str, digits: &str) -> bool {
    let (before, after) = text.split_at(digits.as_ptr().addr() - text.as_ptr().addr());
    let (before, after) = (before.trim_end(), after[digits.len()..].trim_start());
    let is_value = before.ends_with([':', '=', '>']);
    !is_value && (after.starts_with([':', '=', '-', ']', ')']) || !before.is_empty() && !digits.starts_with('0'))
}

/// `2413` or `1302`: four or more digits that count up from 0 or 1, in any order.
fn is_permutation(word: &str) -> bool {
    let holds_from = |first: u8| (first..first + word.len() as u8).all(|digit| word.as_bytes().contains(&digit));
    (4..=10).contains(&word.len()) && word.bytes().all(|b| b.is_ascii_digit()) && (holds_from(b'0') || holds_from(b'1'))
}

/// `1-3-0-2`. Three numbers would be a date.
pub(super) fn is_dashed(text: &str) -> bool {
    let numbers = || text.trim().split('-').map(cells::number);
    numbers().all(|number| number.is_some()) && numbers().count() > 3 && numbers().any(|number| number != Some(1))
}

/// `9:48`, `09:48:48` or `09:48:48.125`.
fn is_time(chunk: &str) -> bool {
    let clock = chunk.trim_end_matches(':').split(['.', ',']).next().unwrap_or_default();
    let is_below = |part: &str, end| part.len() <= 2 && cells::number(part).is_some_and(|number| number < end);
    clock.split_once(':').is_some_and(|(hours, rest)| {
        is_below(hours, 24) && rest.len() <= 5 && rest.split(':').all(|part| part.len() == 2 && is_below(part, 60))
    })
}

/// `14,200`.
fn is_thousands(chunk: &str) -> bool {
    chunk.trim_end_matches(['.', ',']).split_once(',').is_some_and(|(first, rest)| {
        let is_group = |group: &str| group.len() == 3 && cells::number(group).is_some();
        first.len() <= 3 && cells::number(first).is_some() && rest.len() < 24 && rest.split(',').all(is_group)
    })
}
