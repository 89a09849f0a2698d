//! Tells what each line is: a break, a title, a rule, a FEN, the start of brackets, or a row.

use super::block::Kind;
use super::cells::{self, Cell, excerpt, has_words, is_padding, is_separator};
use super::{Origin, Reader, Result, brackets, fail, fen};

impl Reader {
    pub(super) fn lines(&mut self, mut text: &str) -> Result<()> {
        let mut line = 1;
        while !text.is_empty() {
            let (this, rest) = text.split_once('\n').unwrap_or((text, ""));
            text = if cells::is_plain(this) {
                self.block.push_plain(line, this)?;
                rest
            } else if cells::is_plain_list(this) {
                self.block.push_list(line, this, Kind::Cells)?;
                rest
            } else if let Some(start) = brackets::start(this) {
                self.brackets(text, start, &mut line)?
            } else {
                self.line(line, this)?;
                rest
            };
            line += 1;
        }
        self.end_block()
    }

    /// Takes a line that opens no brackets.
    pub(super) fn line(&mut self, line: usize, text: &str) -> Result<()> {
        if text.chars().all(|c| c != '\t' && is_padding(c)) {
            return self.blank_line();
        }
        if is_rule(text) {
            return self.block.push(line, text, Kind::Rule);
        }
        let (label, body) = split_label(text);
        if let Some(ranks) = fen::ranks(body) {
            self.end_block()?;
            return self.add(line, fen::board(line, ranks)?, Origin::Exact);
        }
        if has_words(body) || is_caption(label, body) {
            return self.title(line, text);
        }
        // With separators, a `1` is a queen among blank cells.
        let alone = body.trim_matches(|c| is_padding(c) || is_separator(c));
        let is_cell = alone == "1" && body.contains(is_separator);
        if !alone.is_empty() && alone.bytes().all(|byte| byte.is_ascii_digit()) && !is_cell {
            return self.digits(line, alone);
        }
        if let Some(rows) = square_on_a_line(body) {
            self.end_block()?;
            rows.into_iter().try_for_each(|row| self.line(line, row))?;
            return self.end_block();
        }
        if body.contains(['[', '(']) {
            // `[Q][ ][ ]` is a row whose cells are boxed.
            let barred = body.replace(['[', '('], "").replace([']', ')'], "|");
            return self.block.push(line, &format!("|{}", barred.trim()), Kind::Cells);
        }
        self.block.push(line, body, Kind::Cells)
    }

    /// Skips a line of words, unless it may be a row that was damaged.
    pub(super) fn title(&mut self, line: usize, text: &str) -> Result<()> {
        if holds_a_row(text) {
            return fail(
                line,
                format!("{} is part row and part text; mend it, or end the text with `:`", excerpt(text)),
            );
        }
        self.block.title_after = Some((line, text.chars().take(200).collect()));
        self.end_block()?;
        self.block.title_before = Some((line, text.chars().take(200).collect()));
        self.after_blank_line = false;
        Ok(())
    }
}

/// The rows of a line such as `.Q.. ...Q Q... ..Q.`: n words of n squares each.
fn square_on_a_line(text: &str) -> Option<Vec<&str>> {
    let words = || text.split(|c| is_padding(c) || is_separator(c)).filter(|word| !word.is_empty());
    let n = words().next()?.chars().count();
    let is_row =
        |word: &str| word.chars().count() == n && word.chars().all(|c| matches!(c, '0' | '1') || !c.is_ascii_digit());
    (n > 3 && words().all(is_row) && words().count() == n).then(|| words().collect())
}

/// A frame, or a line that is drawn between boards.
fn is_rule(text: &str) -> bool {
    let is_box = |c| ('─'..='╿').contains(&c) && !cells::is_bar(c);
    let mut strokes = text.chars().filter(|&c| !(is_padding(c) || is_separator(c) || c == '+'));
    let Some(first) = strokes.next() else { return text.contains('+') };
    if is_box(first) {
        return strokes.all(is_box);
    }
    "-=_*#~`—–‾¯".contains(first) && text.trim().chars().nth(2).is_some() && strokes.all(|c| c == first)
}

/// Splits off `Solution 1:`, `board =`, `3:`, `3.`, `3)` or `[3]`.
pub(super) fn split_label(text: &str) -> (&str, &str) {
    if let Some(end) = text.rfind([':', '=', '>']) {
        let (label, body) = text.split_at(end + 1);
        let once = label.matches([':', '=']).count() == 1;
        let is_name = label.contains(char::is_alphanumeric) && !label.contains(['Q', '.']);
        if has_words(label) || once && is_name {
            return (label, body);
        }
    }
    let (first, body) = text.trim_start().split_once([' ', '\t']).unwrap_or(("", text));
    let boxed = first.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(|_| !body.contains('['));
    let count = boxed.or(first.strip_suffix(['.', ')'])).or(first.strip_prefix('#'));
    let is_float = first.ends_with('.')
        && body.split_whitespace().next().is_some_and(|w| w != "." && w.ends_with('.') && cells::number(w).is_some());
    if count.and_then(cells::number).is_some() && !is_float { (first, body) } else { ("", text) }
}

/// Whether a line with no words after its label still only describes boards: `Total: 4`, `n = 8`, `8x8`, `#2`.
fn is_caption(label: &str, body: &str) -> bool {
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
        if is_size || is_date || is_count || is_fraction || is_ordinal {
            return true;
        }
    }
    if label.is_empty() || body.is_empty() {
        return !label.is_empty();
    }
    let names_a_row = !label.contains(char::is_alphabetic) || label.trim().to_lowercase().starts_with("row");
    let is_thousands = body.split(',').skip(1).all(|group| group.len() == 3) && !body.contains(' ');
    let has_piece = body.chars().any(|c| Cell::symbol(c).chessman().is_some());
    let numbers = body.split(|c| is_padding(c) || is_separator(c)).filter(|word| cells::number(word).is_some());
    let is_digits =
        body.len() >= 4 && label.contains(|c: char| c.is_ascii_digit()) && body.bytes().all(|b| b.is_ascii_digit());
    !(names_a_row || has_piece || is_digits || numbers.take(3).count() == 3 && !is_thousands)
}

/// Whether a line of words also holds what looks like squares or columns.
pub(super) fn holds_a_row(text: &str) -> bool {
    let (mut numbers, mut others, mut squares, mut queens) = (0, 0, 0, 0);
    for word in text.split(|c| is_padding(c) || is_separator(c) || "[](){}".contains(c)).filter(|word| !word.is_empty())
    {
        let count = |among: &str| word.chars().filter(|&c| among.contains(c)).count();
        if count("Qq♛♕") > 0 && count("._·") >= 2 && count("Qq♛♕._·/12345678") * 2 >= word.chars().count() {
            return true;
        }
        let is_number = word.len() < 10 && word.bytes().all(|byte| byte.is_ascii_digit());
        numbers += usize::from(is_number);
        others += usize::from(!is_number);
        if word.chars().nth(1).is_none() {
            squares += count("._·Qq♛♕");
            queens += count("Qq♛♕");
        }
    }
    let is_timed = text.matches(':').count() > 1;
    numbers >= 3 && numbers > others + 1 && !is_timed || squares >= 3 && squares > queens && squares * 2 > others
}
