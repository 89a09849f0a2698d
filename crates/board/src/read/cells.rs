//! Cuts a row's text into cells, and says what each symbol can mean.

use std::fmt;

use crate::Chessman;

/// A number or a symbol, in four bytes because a row may have a hundred million.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(u32);

const SYMBOL: u32 = 1 << 31;
/// A little over the longest list of columns.
pub(super) const MAX_CELLS: usize = 1 << 27;

impl Cell {
    /// Nothing between two separators.
    pub(super) const BLANK: Self = Self::symbol(' ');
    /// Stands for every number too large to be a column.
    pub(super) const HUGE: u32 = SYMBOL - 1;

    pub(super) const fn symbol(symbol: char) -> Self {
        Self(SYMBOL | symbol as u32)
    }

    pub(super) const fn of(number: u32) -> Self {
        Self(number)
    }

    pub(super) fn number(self) -> Option<u32> {
        (self.0 < SYMBOL).then_some(self.0)
    }

    pub(super) fn char(self) -> Option<char> {
        self.0.checked_sub(SYMBOL).and_then(char::from_u32)
    }

    pub(super) fn chessman(self) -> Option<Chessman> {
        match self.char()? {
            'Q' | 'q' | '♛' | '♕' | '👑' | '👸' => Some(Chessman::Queen),
            'P' | 'p' | '♟' | '♙' => Some(Chessman::Pawn),
            'R' | 'r' | '♜' | '♖' => Some(Chessman::Rook),
            _ => None,
        }
    }

    /// Whether it never stands for a piece, however rare it is.
    pub(super) fn is_surely_empty(self) -> bool {
        matches!(self.char(), Some(' ' | '.' | '-' | '_' | '·' | '⋅' | '∙' | '–' | '—'))
    }

    /// Whether it can stand for an empty square beside `Q`. Most letters and digits would be some other piece.
    pub(super) fn can_be_empty(self) -> bool {
        self.char().map_or(self.0 == 0, |c| "oOxXeE".contains(c) || !(c.is_alphanumeric() || ('♔'..='♟').contains(&c)))
    }

    /// Whether `next` follows it in a run of labels that goes by `step`: 1, 2, 3 or c, b, a.
    pub(super) fn is_followed_by(self, next: Self, step: i32) -> bool {
        self.char().is_none_or(|c| c.is_ascii_alphabetic()) && self.0.wrapping_add_signed(step) == next.0
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.char() {
            Some(' ') => f.write_str("a blank cell"),
            Some(symbol) => write!(f, "`{}`", symbol.escape_debug()),
            None => write!(f, "`{}`", self.0),
        }
    }
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '¦' | '┆' | '┊')
}

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | ':' | '&') || is_bar(c)
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// Spaces, quotes, and the invisible marks that editors and emoji leave.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || is_quote(c) || matches!(c, '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{1a}')
}

/// What stands between padding and separators.
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_padding(c) || is_separator(c)).filter(|field| !field.is_empty())
}

/// The runs of letters and digits.
pub(super) fn terms(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|term| !term.is_empty())
}

pub(super) fn has_piece(text: &str) -> bool {
    text.chars().any(|c| Cell::symbol(c).chessman().is_some())
}

/// A whole number, also as floating point prints it: `3`, `3.`, `3.0`.
pub(super) fn number(word: &str) -> Option<u32> {
    let (digits, rest) = word.as_bytes().split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let whole =
        rest.split_first().is_none_or(|(&point, zeros)| point == b'.' && zeros.iter().all(|&zero| zero == b'0'));
    let add = |sum: u32, digit: &u8| sum.saturating_mul(10).saturating_add(u32::from(digit - b'0')).min(Cell::HUGE);
    (whole && !digits.is_empty()).then(|| digits.iter().fold(0, add))
}

/// The cell that a whole word stands for.
pub(super) fn word_cell(word: &str) -> Option<Cell> {
    let words = [("true", Cell::of(1)), ("false", Cell::of(0)), ("none", Cell::BLANK), ("null", Cell::BLANK)];
    let named = || words.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|&(_, cell)| cell);
    number(word).map(Cell::of).or_else(named)
}

/// The runs of letters that are words, unlike `QPQ`, `xxQx` and `true`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|run| {
        let foreign = run.chars().filter(|c| !"QPRXOqprxo".contains(*c)).count();
        // `QNNN` and `BBWB` are rows, even if their symbols turn out to be unknown.
        let on_a_grid = || {
            let mut letters = run.chars().filter(|c| !"QPqp".contains(*c));
            let first = letters.next();
            let second = letters.find(|&c| Some(c) != first);
            let has_piece = run.contains(['Q', 'P']) && !run.contains(char::is_lowercase);
            run.chars().nth(3).is_some()
                && (second.is_none() || has_piece || first.is_some_and(|c| run.matches(c).count() > 2))
                && letters.all(|c| [first, second].contains(&Some(c)))
        };
        (foreign >= 2 || foreign == 1 && run.chars().nth(1).is_some() && !run.contains(['Q', 'q']))
            && word_cell(run).is_none()
            && !on_a_grid()
    })
}

pub(super) fn has_words(text: &str) -> bool {
    words(text).next().is_some()
}

/// Whether text is a row as this crate writes it, which needs none of the grammar.
pub(super) fn is_plain(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| matches!(byte, b'.' | b'Q' | b'P' | b'R'))
}

/// Whether text is four or more short numbers, parted by spaces and single commas: a list that needs none of it either.
pub(super) fn is_plain_list(text: &str) -> bool {
    let (mut numbers, mut digits, mut comma) = (0, 0, true);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' if digits < 9 => {
                (numbers, digits, comma) = (numbers + usize::from(digits == 0), digits + 1, false)
            }
            b' ' => digits = 0,
            b',' if !comma => (digits, comma) = (0, true),
            _ => return false,
        }
    }
    // A wide number first may be a row of bits, as in `0100 0001 1000 0010`.
    numbers > 3 && !comma && (numbers > 64 || text.trim_start().bytes().take_while(u8::is_ascii_digit).count() < 4)
}

/// Appends a row's cells, stopping soon after [`MAX_CELLS`].
pub(super) fn cut(text: &str, cells: &mut Vec<Cell>) {
    // Tabs beside other separators are only padding.
    let tabs_separate = !text.contains(|c| c != '\t' && is_separator(c));
    let separates = |c| if c == '\t' { tabs_separate } else { is_separator(c) };
    for field in text.split(separates) {
        let before = cells.len();
        for word in field.split(is_padding).filter(|word| !word.is_empty()) {
            match word_cell(word) {
                Some(cell) => cells.push(cell),
                None => {
                    cells.extend(word.chars().take(MAX_CELLS).map(|c| c.to_digit(10).map_or(Cell::symbol(c), Cell::of)))
                }
            }
            if cells.len() >= MAX_CELLS {
                return;
            }
        }
        if cells.len() == before {
            cells.push(Cell::BLANK);
        }
        if cells.len() >= MAX_CELLS {
            return;
        }
    }
}

/// The start of a line, fit to be quoted in a message.
pub(super) fn excerpt(text: &str) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(40).collect();
    format!("`{start}{}`", if chars.next().is_some() { "…" } else { "" })
}
