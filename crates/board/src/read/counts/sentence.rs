//! What one line says about counts. Only the words around a number decide whether it is one, never its value.
//!
//! ```text
//! n = 8: 92 solutions (12 unique) in 15 ms
//! '---'  '----------'  '-------'     '---'
//! size   a count       a count up to symmetry, and a number that is no count
//! ```

use super::super::phrase::{Phrases, phrase};
use super::super::tokens::{Kind, Token, is_among, numbers, tokens};

/// How a number is labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    /// As the solutions or the total.
    Total,
    /// As the distinct solutions.
    Distinct,
    /// As what the answer ought to be.
    Reference,
    /// As the answer, or not at all. Above a board it may be the board's number or its size.
    Lone,
    /// It is `None`, `false` or `-1`, which programs print for other reasons too.
    Nothing,
}

/// Stands for the number whose label is sought. No text has a zero byte.
const IT: Token<'_> = Token { kind: Kind::Number(0), text: "\0", is_glued: false };

/// What a number is, by its clause.
static LABELS: Phrases<Option<Label>> = Phrases::new(&[
    ("MEASURE ANY* @", None),
    ("@ WORD? MEASURE", None),
    ("in|after|took|within|HASH @", None),
    ("solution number|no MARK? @", None),
    ("REFERENCE KNOWN|MARK|)* @ $|KNOWN", Some(Label::Reference)),
    ("REFERENCE ANY* @ WORD? NOUN", Some(Label::Reference)),
    ("@ WORD? expected", Some(Label::Reference)),
    ("@ QUALITY? DISTINCT", Some(Label::Distinct)),
    ("@ NOUN up to symmetry", Some(Label::Distinct)),
    ("@ QUALITY* NOUN|total", Some(Label::Total)),
    ("@ !KNOWN WORD", None),
    ("DISTINCT|symmetry KNOWN|MARK|(|)* @", Some(Label::Distinct)),
    ("SOLUTIONS ANY* @", Some(Label::Total)),
    ("solution (|TOTAL s? )? KNOWN|MARK* @", Some(Label::Total)),
    ("number of solution ANY* @", Some(Label::Total)),
    ("^ KNOWN|MARK* TOTAL KNOWN|MARK* @", Some(Label::Total)),
    ("^ KNOWN|MARK* RESULT KNOWN* :|=|→|is @ $", Some(Label::Lone)),
    ("^ KNOWN|MARK* FOUND .* @ $", Some(Label::Lone)),
]);

/// Ways to name the size, and whether each sets it for the lines below. `8 queens` may be said in passing.
static SIZES: Phrases<bool> = Phrases::new(&[
    ("( n =? # )", true),
    ("n :|=? #", true),
    ("^|board|grid|chessboard|problem|of|for size :|=? #", true),
    ("# - queens|queen", true),
    ("# x|by|× #", false),
    ("# queens|queen", false),
    ("WRAPPED :|=|→", false),
]);

#[derive(Debug, Default)]
pub(super) struct Sentence {
    /// The size that it names.
    pub size: Option<usize>,
    /// Whether that holds for the lines below.
    pub sets_size: bool,
    pub counts: Vec<(Label, u128)>,
    /// The number in a title such as `Solution 3:`.
    pub announces: Option<u32>,
}

impl Sentence {
    pub(super) fn of(text: &str) -> Self {
        let mut sentence = Self::default();
        // R prints `[1]` before every value.
        let tokens = sentence.without_sizes(&grouped(text.strip_prefix("[1] ").unwrap_or(text)));
        let is_alone = phrase!("^ :|=|→|,|queens* !WRAPPED # .|,|;? $").is_in(&tokens);
        let mut from = 0;
        for (at, number) in
            tokens.iter().enumerate().filter(|(_, token)| matches!(token.kind, Kind::Number(_) | Kind::Figure))
        {
            let (before, after) = (clause(&tokens[from..at]), own_words(&tokens[at + 1..]));
            from = at + 1 + after.len();
            if phrase!("solution HASH? $").ends(before) {
                sentence.announces = number.number();
                continue;
            }
            // In `found 88 of 92 solutions` and `solutions: 88/92`, each number must agree with the other.
            let is_share = phrase!("# out? of|/ # QUALITY? NOUN").at(&tokens, at).is_some();
            let label = match LABELS.find(&[before, &[IT], after].concat()) {
                _ if is_alone => Some(Label::Lone),
                _ if is_share => (!phrase!("MEASURE").is_in(before)).then_some(Label::Reference),
                _ if phrase!("NOUN :|= # / $").ends(&tokens[..at]) => Some(Label::Reference),
                label => label.flatten(),
            };
            sentence.counts.extend(match label {
                Some(Label::Lone) if is_among(number.text, "-1 none null nil") => {
                    Some((if is_alone { Label::Nothing } else { Label::Total }, 0))
                }
                // `Result: 1.234` is more likely a time.
                Some(Label::Lone) if number.kind == Kind::Figure => None,
                label => label.zip(value(number.text)),
            });
        }
        sentence.counts.extend(says_none(&tokens).map(|label| (label, 0)));
        sentence
    }

    /// Takes the sizes out, so that the words around them come together.
    fn without_sizes<'a>(&mut self, tokens: &[Token<'a>]) -> Vec<Token<'a>> {
        let (mut kept, mut at) = (Vec::new(), 0);
        while at < tokens.len() {
            let Some((sets_size, end)) = SIZES.at(tokens, at) else {
                kept.push(tokens[at]);
                at += 1;
                continue;
            };
            self.size = self.size.or(numbers(&tokens[at..end]).next().map(|size| size as usize));
            (self.sets_size, at) = (self.sets_size | sets_size, end);
        }
        kept
    }
}

/// A line's tokens, where a number with its thousands parted is one.
fn grouped(text: &str) -> Vec<Token<'_>> {
    let mut all = Vec::<Token<'_>>::new();
    for token in tokens(text) {
        let start = (all.len().saturating_sub(2)..all.len())
            .rfind(|&at| matches!(all[at].kind, Kind::Number(_) | Kind::Figure));
        let joined = start.map(|start| (start, &text[all[start].span(text).start..token.span(text).end]));
        // In `n = 9 352` the first number is a size.
        match joined.filter(|&(start, joined)| value(joined).is_some() && !phrase!("^ n :|=? $").ends(&all[..start])) {
            Some((start, text)) => {
                all.truncate(start + 1);
                all[start] = Token { text, kind: Kind::Number(0), ..all[start] };
            }
            None => all.push(token),
        }
    }
    all
}

/// A count as it is written: `92`, `92.0`, or with one kind of mark between its thousands.
pub(super) fn value(text: &str) -> Option<u128> {
    let Some(mark) = text.chars().find(|c| !c.is_ascii_digit()) else { return text.parse().ok() };
    let (first, rest) = text.split_once(mark)?;
    match (mark, first.as_bytes(), rest) {
        ('.', _, "0") => first.parse().ok(),
        // `92.000` could be either.
        ('.', _, "000") => None,
        (',' | '.' | '_' | '\'' | '’' | ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}', [b'1'..=b'9', more @ ..], _) => {
            let is_grouped = more.len() < 3 && rest.split(mark).all(|group| group.len() == 3);
            text.replace(mark, "").parse().ok().filter(|_| is_grouped)
        }
        _ => None,
    }
}

/// The last clause of some tokens. In `92 (all found), time: 3` it is `time:`, and `solution(s)` is not cut.
fn clause<'a, 'b>(before: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let is_cut = |at: &usize| {
        phrase!(",|;|BAR", "( ANY? !)").at(before, *at).is_some() && phrase!("( ANY )").at(before, *at).is_none()
    };
    &before[(0..before.len()).rfind(is_cut).map_or(0, |at| at + 1)..]
}

/// The words that follow a number and are its own. In `nodes: 9 solutions: 2` they are the next number's.
fn own_words<'a, 'b>(rest: &'a [Token<'b>]) -> &'a [Token<'b>] {
    static OWN: Phrases<usize> = Phrases::new(&[
        ("UNIT", 1),
        ("WORD :|= #|FIGURE", 0),
        ("QUALITY|DISTINCT NOUN WORD WORD* :|= #|FIGURE", 2),
        ("WORD WORD WORD* :|= #|FIGURE", 1),
    ]);
    let words = rest.iter().take_while(|token| token.kind == Kind::Word).count();
    &rest[..OWN.at(rest, 0).map_or(words, |(own, _)| own)]
}

/// The label of a table's column, by its name.
pub(super) fn column_label(name: &str) -> Option<Label> {
    let name = tokens(name);
    match phrase!("^ all $", "^ q ( n ) $").is_in(&name) {
        true => Some(Label::Total),
        false => LABELS.find(&[&name[..], &tokens(":"), &[IT]].concat()).flatten(),
    }
}

/// Whether a line says that there is no solution, and how surely.
fn says_none(tokens: &[Token<'_>]) -> Option<Label> {
    static NONE: Phrases<Option<Label>> = Phrases::new(&[
        ("implemented|yet|more|other|further|this|row|column|col|here|branch", None),
        ("no|zero QUALITY* NOUN|answer|placement|placements", Some(Label::Total)),
        ("NOUN does|do|is|was|could|can? not|doesn", Some(Label::Total)),
        ("cannot be? place|placed|solved", Some(Label::Total)),
        ("not possible|solvable", Some(Label::Total)),
        ("^ ANY* unsat|unsatisfiable|infeasible|impossible|unsolvable ANY* $", Some(Label::Total)),
        ("^ KNOWN|#|MARK|(|)* [ ] MARK|)? $", Some(Label::Total)),
        ("^ no|false|nothing .? $", Some(Label::Nothing)),
    ]);
    NONE.find(tokens).flatten()
}
