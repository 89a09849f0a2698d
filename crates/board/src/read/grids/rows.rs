//! The cells of one line.

use super::super::tokens::{Kind, Token, counts_up, is_among, numbers, tokens};
use super::symbols::chessman;

/// The cell of a number with several digits, which can only be a row's label.
pub(super) const LABEL: char = '№';
/// The cell that `None` and `null` stand for.
pub(super) const UNSET: char = '∅';
const BARS: [char; 4] = ['|', '│', '║', '┃'];
const QUOTES: [char; 2] = ['"', '\''];

/// What a whole line is.
pub(super) enum Shape {
    Blank,
    /// `+---+---+` or `┌────┐`.
    Frame,
    /// The names of the columns: `0 1 2 3` or `a b c d`.
    Heading,
    /// `[ ][Q][ ][ ]`.
    Boxed(Vec<char>),
    Other,
}

/// One row or several, all of one width.
pub(super) struct Rows {
    pub cells: Vec<char>,
    pub width: usize,
    /// Whether each row is a string of its own.
    pub are_strings: bool,
    pub is_plain: bool,
}

/// Whether a row is just as this crate writes it.
pub(super) fn is_plain(text: &str) -> bool {
    !text.is_empty() && text.bytes().fold(true, |all, byte| all & matches!(byte, b'.' | b'P'..=b'R'))
}

/// The rows of a board of several columns, if the line is just as this crate writes one in JSON.
pub(super) fn plain_strings(text: &str) -> Option<Vec<&str>> {
    let list = text.strip_prefix(" [\"")?.strip_suffix("\"],")?;
    let width = list.find('"').filter(|&width| width > 1)?;
    let (mut rows, mut rest) = (Vec::with_capacity(list.len() / width), list);
    while let Some((row, after)) = rest.split_at_checked(width).filter(|(row, _)| is_plain(row)) {
        rows.push(row);
        if after.is_empty() {
            return Some(rows);
        }
        rest = after.strip_prefix("\", \"")?;
    }
    None
}

pub(super) fn shape(text: &str) -> Shape {
    let trimmed = text.trim();
    let is_drawn = |c: char| "+-=|:* ".contains(c) || ('─'..='╿').contains(&c);
    let is_corner = |end: Option<char>| end.is_some_and(|end| !"-=*".contains(end));
    // A chess diagram's frame has only its left corner.
    let has_corners =
        is_corner(trimmed.chars().next()) && (is_corner(trimmed.chars().last()) || trimmed.ends_with("-------"));
    let has_edge = || ["--", "==", "-+", "─", "═", "━"].iter().any(|edge| trimmed.contains(edge));
    let is_crossed = || trimmed.matches("--+--").count() + trimmed.matches("-|-").count() > 1;
    if trimmed.is_empty() && !text.contains('\t') {
        Shape::Blank
    } else if trimmed.chars().all(is_drawn) && has_edge() && (has_corners && !trimmed.contains('*') || is_crossed()) {
        Shape::Frame
    } else if let Some(cells) = boxed(trimmed) {
        Shape::Boxed(cells)
    } else if is_heading(trimmed) {
        Shape::Heading
    } else {
        Shape::Other
    }
}

fn boxed(text: &str) -> Option<Vec<char>> {
    let boxes = text.strip_prefix('[')?.strip_suffix(']')?.split(']');
    let cells =
        boxes.enumerate().map(|(at, text)| cell(if at == 0 { text } else { text.trim_start().strip_prefix('[')? }));
    cells.collect::<Option<Vec<_>>>().filter(|cells| cells.len() > 1)
}

fn is_heading(text: &str) -> bool {
    let names = text.rsplit(':').next().unwrap_or(text);
    // A row of a matrix, or a bracketed list, is none. R's heading is `[,1] [,2]`.
    if names.contains(['.', 'Q']) || names.replace("[,", "").contains(['[', '(']) {
        return false;
    }
    let tokens = tokens(names);
    let is_named = tokens.iter().all(|token| token.kind != Kind::Word || token.is("c col"));
    let is_numbered = numbers(&tokens).count() > 2 && numbers(&tokens).next() <= Some(1) && counts_up(numbers(&tokens));
    is_named && is_numbered || is_lettered_heading(&tokens)
}

/// Whether a line is `a b c d`.
pub(in super::super) fn is_lettered_heading(tokens: &[Token<'_>]) -> bool {
    let names = tokens.iter().filter(|token| !matches!(token.kind, Kind::Mark(_)));
    let letters = names.map(|name| if name.text.len() == 1 { u32::from(name.text.as_bytes()[0] | 0x20) } else { 0 });
    letters.clone().next() == Some('a'.into()) && counts_up(letters)
}

/// The rows of a text that has no brackets, and the length of any label before them, such as `Row 0:`.
pub(super) fn labelled(text: &str, is_bracketed: bool) -> Option<(usize, Rows)> {
    let label = text.rfind([':', '=']).filter(|&at| text[..at].contains(char::is_alphanumeric)).map_or(0, |at| at + 1);
    if label > 0
        && text[label..].trim().parse::<u64>().is_ok()
        && !tokens(&text[..label]).iter().any(|word| word.is("row"))
    {
        return None;
    }
    // One letter after a label, as in `Piece: Q`, is a word.
    let rows = rows(&text[label..], is_bracketed).filter(|rows| label == 0 || rows.cells.len() > 2)?;
    Some((label, rows))
}

fn rows(text: &str, is_bracketed: bool) -> Option<Rows> {
    let fields = fields(text);
    if let Some(cells) = single_cells(&fields) {
        let is_row = match cells[..] {
            [] => false,
            [only] => chessman(only).is_some(),
            // `1 0` is more likely a list, and `1,` an index.
            [_, _] => !cells.iter().any(char::is_ascii_digit) && !cells.contains(&' '),
            _ => is_numbered_at_most_at_its_ends(&cells),
        };
        let are_strings = cells.len() == 1 && is_bracketed;
        return is_row.then_some(Rows { width: cells.len(), cells, are_strings, is_plain: false });
    }
    let strings = Vec::from_iter(
        fields.iter().map(|field| field.trim().trim_matches(QUOTES).trim()).filter(|field| !field.is_empty()),
    );
    let is_label = |field: &&&str| field.len() < 4 && field.trim_end_matches(['.', ')']).parse::<u32>().is_ok();
    let (left, right) = (strings.first().filter(is_label), strings.last().filter(is_label));
    let strings = strings.get(usize::from(left.is_some())..strings.len() - usize::from(right.is_some()))?;
    let (mut cells, mut width) = (Vec::new(), None);
    for string in strings {
        let before = cells.len();
        match string.contains(' ') {
            true => cells.extend(single_cells(&Vec::from_iter(string.split_whitespace()))?),
            false => cells.extend(Some(symbols(string)).filter(|_| is_drawn(string))?),
        }
        if *width.get_or_insert(cells.len() - before) != cells.len() - before {
            return None;
        }
    }
    // Strings that are as many as they are long are one board. Others stand side by side, unless they are listed.
    let are_strings = is_bracketed || text.contains(QUOTES) || strings.len() == width?;
    let width = if are_strings { width? } else { cells.len() };
    (width > 2 * usize::from(left.or(right).is_some())).then(|| Rows {
        cells,
        width,
        are_strings,
        is_plain: strings.iter().all(|string| is_plain(string)),
    })
}

/// The fields between bars. The bars at the ends are a frame, unless a blank cell stands outside each.
fn barred(text: &str) -> Vec<&str> {
    let mut fields = Vec::from_iter(
        text.split(BARS)
            .map(|field| if field.len() > 1 && !field.contains(' ') { field.trim_matches('_') } else { field }),
    );
    let (first, last) = (fields[0], fields[fields.len() - 1]);
    let is_framed = last.trim().is_empty() && (first.is_empty() || last.len() < 2);
    fields.truncate(fields.len() - usize::from(is_framed));
    let has_label_after = last.trim().parse::<u32>().is_ok();
    fields.drain(..usize::from(first.is_empty() || first.trim().is_empty() && (is_framed || has_label_after)));
    // `4 | . Q . . |` has bars only at its ends.
    match fields.iter().any(|field| field.trim().contains(' ')) {
        true => {
            fields.iter().flat_map(|field| field.split([' ', ',', '\n'])).filter(|field| !field.is_empty()).collect()
        }
        false => fields,
    }
}

/// A line's fields, parted by the first kind of separator that it has.
fn fields(text: &str) -> Vec<&str> {
    if text.contains(BARS) {
        return barred(text);
    }
    let trimmed = text.trim();
    let text = text.trim_end_matches("\\\\");
    let Some(separator) = [',', ';', '\t', '&'].into_iter().find(|&separator| text.contains(separator)) else {
        return match trimmed.starts_with(QUOTES) {
            true if trimmed.matches(QUOTES).count() > 2 => trimmed.split(QUOTES).skip(1).step_by(2).collect(),
            _ => trimmed.trim_matches(QUOTES).split_whitespace().collect(),
        };
    };
    let mut fields = Vec::from_iter(text.split(separator));
    // A separator at an end leaves no cell, unless other cells are blank too.
    let inner = fields.get(1..fields.len() - 1).unwrap_or_default();
    if inner.iter().all(|field| !field.trim().is_empty())
        && (fields.len() != 3 || separator == '\t' || fields[1].len() > 1)
    {
        fields.retain(|field| !field.trim().is_empty());
    }
    match fields[..] {
        [only] => only.trim().trim_matches(QUOTES).split_whitespace().collect(),
        _ => fields,
    }
}

/// The cells, if each field is one.
fn single_cells(fields: &[&str]) -> Option<Vec<char>> {
    let is_label =
        |at: usize| (at == 0 || at + 1 == fields.len()) && fields.len() > 9 && fields[at].trim().parse::<u16>().is_ok();
    (0..fields.len()).map(|at| cell(fields[at]).or(is_label(at).then_some(LABEL))).collect()
}

fn cell(field: &str) -> Option<char> {
    let field = field.trim().trim_matches(QUOTES);
    let mut symbols = symbols(field);
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(' '),
        (only, None) => only,
        _ if is_among(field, "true 1. 1.0") => Some('1'),
        _ if is_among(field, "false 0. 0.0") => Some('0'),
        _ if is_among(field, "none null nil") => Some(UNSET),
        _ if is_among(field, "__ --") => Some('.'),
        _ => None,
    }
}

/// A string's characters, without the one that asks for an emoji.
fn symbols(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&c| c != '\u{fe0f}')
}

/// Whether cells are no list of columns.
fn is_numbered_at_most_at_its_ends(cells: &[char]) -> bool {
    let inner = &cells[1..cells.len() - 1];
    let are_bits = cells.iter().filter(|cell| matches!(cell, '0' | '1')).count() * 2 > cells.len();
    // `- 1 -` and `8 x 8`.
    let is_title = cells.len() == 3 && (cells[1].is_ascii_digit() && !are_bits || matches!(cells[2], '2'..='9'));
    !is_title
        && (are_bits && inner.iter().filter(|cell| matches!(cell, '2'..='9')).count() < 2
            || !inner.iter().any(|cell| matches!(cell, '2'..='9')))
}

/// Whether a string is squares, and no word or number.
fn is_drawn(string: &str) -> bool {
    let is_familiar = |c: char| !c.is_alphanumeric() || "QPRXOqpx".contains(c);
    let (first, length) = (string.chars().next(), symbols(string).count());
    let second = symbols(string).find(|&c| Some(c) != first);
    let has_two_symbols = symbols(string).all(|c| [first, second].contains(&Some(c)));
    if string.contains(|c: char| c.is_ascii_digit()) {
        let is_number = string.parse::<f64>().is_ok() && string.contains('.');
        return has_two_symbols && length > 3 && !is_number && !string.contains(|c| matches!(c, '2'..='9'));
    }
    // Short strings such as `>>` and `?-` are prompts.
    match length {
        0..3 => symbols(string).all(|c| ".XO".contains(c) || chessman(c).is_some()),
        3 if string.chars().all(char::is_alphabetic) => symbols(string).all(is_familiar),
        _ => has_two_symbols || symbols(string).all(is_familiar) && !string.contains(['<', '>', '/', '`', '$', '%']),
    }
}

fn pieces_with_rows(text: &str) -> impl Iterator<Item = Rows> {
    text.split(super::BRACKETS).filter_map(|piece| Some(labelled(piece, false)?.1))
}

/// Whether a line is a part of a drawing: a row, a frame or a heading. A list that has a 0 or a 1 twice is none.
pub(in super::super) fn is_drawing(text: &str) -> bool {
    let is_list =
        |rows: &Rows| rows.cells.iter().all(char::is_ascii_digit) && rows.cells.iter().any(|&cell| cell > '1');
    match shape(text) {
        Shape::Other => pieces_with_rows(text).any(|rows| !is_list(&rows)),
        Shape::Heading => !text.contains(':'),
        shape => !matches!(shape, Shape::Blank),
    }
}

/// Whether a text has a row in it, even a damaged one. A row of one symbol is a rule, unless it `is_repeated`.
pub(in super::super) fn looks_drawn(text: &str, is_repeated: bool) -> bool {
    let is_row = |Rows { cells, .. }: Rows| {
        let is_number = cells.iter().all(char::is_ascii_digit) && !text.trim().starts_with('0');
        let is_rule = cells.iter().all(|&cell| cell == cells[0]) && chessman(cells[0]).is_none();
        if is_rule { is_repeated && cells[0] != ' ' } else { !is_number && cells.len() > 2 }
    };
    // `Q... oops` and `Q - - -  first` start as rows do, and `Q.K.` has a queen among empty squares.
    let is_string = |word: &str| {
        word.contains(['Q', '♛', '♕']) && word.matches(['.', '-', '_', '·']).count() * 2 >= word.chars().count().max(4)
    };
    let words =
        Vec::from_iter(text.split(|c: char| c.is_whitespace() || ",|\"'".contains(c)).filter(|word| !word.is_empty()));
    let are_cells = |words: &[&str; 4]| {
        words.iter().all(|word| word.chars().count() == 1 && !matches!(word.as_bytes(), [b'2'..=b'9' | b'=']))
            && words.iter().any(|word| is_among(word, "Q X ♛ ♕"))
    };
    let is_framed = matches!(shape(text), Shape::Frame);
    !is_framed && (pieces_with_rows(text).any(is_row) || boxed(text.trim()).is_some())
        || words.iter().any(|word| is_string(word))
        || words.array_windows().any(are_cells)
}
