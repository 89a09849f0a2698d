//! Phrases: small patterns over tokens, so that the ways to say a thing are rows of a table.
//!
//! ```text
//! ROW :|=? # WORD* COLUMN #        matches   row 0 and column 1     and   Zeile: 2 Spalte 4
//! ```
//!
//! Spaces part a phrase's elements, and `|` an element's choices. A choice is a word in any case, a mark, or one of:
//!
//! | | |
//! |---|---|
//! | `#` | a whole number |
//! | `(`, `)` | any opening or closing bracket |
//! | `WORD`, `MARK`, `FIGURE`, `WRAPPED` | any word; any mark; a decimal or a time; a number such as `f(8)` |
//! | `HASH`, `BAR` | the marks that would otherwise be syntax |
//! | `ANY` | anything but a number |
//! | `@` | the number whose label is sought |
//! | `^`, `$` | the start and the end |
//! | another name in capitals | any word of that [vocabulary](super::vocabulary) |
//!
//! After an element, `?` makes it optional and `*` repeats it. Before it, `~` demands that no space comes first, and `!`
//! that it does not come next.

use std::sync::OnceLock;

use super::tokens::{Kind, Token};
use super::vocabulary;

/// How often `*` repeats at most, which keeps matching linear.
const MOST_REPEATS: usize = 16;

/// Phrases, each with its meaning. The first that matches counts.
pub(super) struct Phrases<T: 'static = ()> {
    rows: &'static [(&'static str, T)],
    parsed: OnceLock<Vec<Vec<Element>>>,
}

/// Phrases with no meaning but that one of them matches.
macro_rules! phrase {
    ($($text:expr),+ $(,)?) => {{
        static PHRASE: $crate::read::phrase::Phrases = $crate::read::phrase::Phrases::new(&[$(($text, ())),+]);
        &PHRASE
    }};
}
pub(super) use phrase;

struct Element {
    choices: Vec<Choice>,
    least: usize,
    most: usize,
    is_glued: bool,
    is_forbidden: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Text(&'static str),
    Of(Kind),
    Number,
    Wrapped,
    Mark,
    Any,
    Start,
    End,
}

impl<T: Copy> Phrases<T> {
    pub(super) const fn new(rows: &'static [(&'static str, T)]) -> Self {
        Self { rows, parsed: OnceLock::new() }
    }

    /// The meaning of the first phrase that starts at this token, and the token after its end.
    pub(super) fn at(&self, tokens: &[Token<'_>], at: usize) -> Option<(T, usize)> {
        self.each().find_map(|(elements, meaning)| Some((meaning, end(elements, tokens, at)?)))
    }

    /// The meaning of the first phrase that stands anywhere.
    pub(super) fn find(&self, tokens: &[Token<'_>]) -> Option<T> {
        let is_found = |elements| (0..=tokens.len()).any(|at| end(elements, tokens, at).is_some());
        self.each().find_map(|(elements, meaning)| is_found(elements).then_some(meaning))
    }

    pub(super) fn is_in(&self, tokens: &[Token<'_>]) -> bool {
        self.find(tokens).is_some()
    }

    /// Whether a phrase that ends with `$` is at the end of these tokens, which may be very many.
    pub(super) fn ends(&self, tokens: &[Token<'_>]) -> bool {
        (tokens.len().saturating_sub(MOST_REPEATS)..=tokens.len()).any(|at| self.at(tokens, at).is_some())
    }

    fn each(&self) -> impl Iterator<Item = (&[Element], T)> {
        let parse = |row: &(&'static str, T)| row.0.split(' ').map(Element::of).collect();
        let parsed = self.parsed.get_or_init(|| self.rows.iter().map(parse).collect());
        parsed.iter().zip(self.rows).map(|(elements, row)| (&elements[..], row.1))
    }
}

/// Where elements end, if they match from this token on.
fn end(elements: &[Element], tokens: &[Token<'_>], at: usize) -> Option<usize> {
    let Some((first, rest)) = elements.split_first() else { return Some(at) };
    let fits = tokens[at..].iter().take(first.most).take_while(|token| first.fits(token)).count();
    let is_edge = [(Choice::Start, 0), (Choice::End, tokens.len())]
        .iter()
        .any(|&(edge, there)| at == there && first.choices.contains(&edge));
    match first.is_forbidden {
        true if fits > 0 => None,
        true => end(rest, tokens, at),
        false => (if is_edge { 0 } else { first.least }..=fits).rev().find_map(|taken| end(rest, tokens, at + taken)),
    }
}

impl Element {
    fn of(text: &'static str) -> Self {
        let choices = text.trim_start_matches(['!', '~']).trim_end_matches(['?', '*']).split('|');
        let choices = choices.flat_map(vocabulary::words).map(|choice| match choice {
            "#" => Choice::Number,
            "@" => Choice::Text("\0"),
            "HASH" => Choice::Text("#"),
            "BAR" => Choice::Text("|"),
            "(" => Choice::Of(Kind::Open),
            ")" => Choice::Of(Kind::Close),
            "→" => Choice::Of(Kind::Mark('→')),
            "WORD" => Choice::Of(Kind::Word),
            "FIGURE" => Choice::Of(Kind::Figure),
            "WRAPPED" => Choice::Wrapped,
            "MARK" => Choice::Mark,
            "ANY" => Choice::Any,
            "^" => Choice::Start,
            "$" => Choice::End,
            text => Choice::Text(text),
        });
        let (least, most) = match text.chars().last() {
            Some('?') => (0, 1),
            Some('*') => (0, MOST_REPEATS),
            _ => (1, 1),
        };
        Self {
            choices: choices.collect(),
            least,
            most,
            is_glued: text.contains('~'),
            is_forbidden: text.starts_with('!'),
        }
    }

    fn fits(&self, token: &Token<'_>) -> bool {
        let is_choice = |choice: &Choice| match *choice {
            Choice::Text(text) => text.eq_ignore_ascii_case(token.text),
            Choice::Of(kind) => token.kind == kind,
            Choice::Number => token.is_number(),
            Choice::Wrapped => token.is_wrapped(),
            Choice::Mark => matches!(token.kind, Kind::Mark(_)),
            Choice::Any => !matches!(token.kind, Kind::Number(_) | Kind::Figure),
            Choice::Start | Choice::End => false,
        };
        (token.is_glued || !self.is_glued) && self.choices.iter().any(is_choice)
    }
}

#[cfg(test)]
mod tests {
    use super::super::tokens::tokens;

    #[test]
    fn each_kind_of_element_matches_what_it_says() {
        let named = phrase!("^ ROW :|=? # WORD* COLUMN ~# !ms");
        for (text, matches) in [
            ("Zeile: 2 und dann Spalte4", true),
            ("row 2 col4 s", true),
            ("row 2 col4 ms", false),
            ("row 2 col 4", false),
            ("row 2, col4", false),
            ("a row 2 col4", false),
        ] {
            assert_eq!(named.is_in(&tokens(text)), matches, "{text}");
        }
    }
}
