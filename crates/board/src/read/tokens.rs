//! A line as numbers, words, brackets and marks. Spaces, quotes and underscores only part them.
//!
//! ```text
//! Mine: [np.int64(1), 3.0, None] 0.25 s    Word Mark Open Number Mark Number Mark Number Close Figure Word
//! ```

use std::ops::Range;

/// The value of a number that is negative or unset, as `-1` and `None` are. It is on no board.
pub(super) const UNSET: u32 = u32::MAX;
/// The value of every number that is too large for a board.
pub(super) const HUGE: u32 = UNSET - 1;
/// Stands for `->` and `=>`.
pub(super) const ARROW: char = '→';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A whole number, however it is spelt: `3`, `3.0`, `3e+00` or `Some(3)`.
    Number(u32),
    /// A decimal, a version, a time or a date.
    Figure,
    Word,
    Open,
    Close,
    Mark(char),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Whether no space comes before it.
    pub is_glued: bool,
}

impl Token<'_> {
    pub(super) fn number(&self) -> Option<u32> {
        if let Kind::Number(value) = self.kind { Some(value) } else { None }
    }

    pub(super) fn is_number(&self) -> bool {
        self.number().is_some()
    }

    /// Whether it is one of these words, which spaces part, in any case.
    pub(super) fn is(&self, words: &str) -> bool {
        self.kind == Kind::Word && is_among(self.text, words)
    }

    pub(super) fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }

    /// Whether it is a number written as `name(3)`.
    pub(super) fn is_wrapped(&self) -> bool {
        self.is_number() && self.text.ends_with(')')
    }

    /// Where it stands in the line that it was cut from.
    pub(super) fn span(&self, line: &str) -> Range<usize> {
        let start = self.text.as_ptr().addr() - line.as_ptr().addr();
        start..start + self.text.len()
    }
}

/// Whether a word is one of these, which spaces part, in any case.
pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|other| other.eq_ignore_ascii_case(word.as_bytes()))
}

pub(super) fn tokens(line: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut at, mut is_glued) = (Vec::new(), 0, false);
    while let Some(first) = line[at..].chars().next() {
        let rest = &line[at..];
        let (kind, length) = match first {
            '0'..='9' => numeral(rest),
            '-' if is_minus(&line[..at], rest) => match numeral(&rest[1..]) {
                (Kind::Number(_), length) => (Kind::Number(UNSET), 1 + length),
                (figure, length) => (figure, 1 + length),
            },
            '-' | '=' if rest[1..].starts_with('>') => (Kind::Mark(ARROW), 2),
            '(' | '[' | '{' | '<' => (Kind::Open, 1),
            ')' | ']' | '}' | '>' => (Kind::Close, 1),
            _ if first.is_alphabetic() => word(rest),
            _ => (Kind::Mark(first), first.len_utf8()),
        };
        at += length;
        match kind {
            Kind::Mark(space) if space.is_whitespace() => is_glued = false,
            Kind::Mark('"' | '\'' | '_' | '`' | '“' | '”' | '‘' | '’') => {}
            _ => {
                tokens.push(Token { kind, text: &rest[..length], is_glued });
                is_glued = true;
                unwrap_number(&mut tokens, line);
            }
        }
    }
    tokens
}

fn word(text: &str) -> (Kind, usize) {
    let length = text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len());
    let is_unset = is_among(&text[..length], "none null nil nan undefined");
    (if is_unset { Kind::Number(UNSET) } else { Kind::Word }, length)
}

/// Whether a dash is a sign, and not as in `2-4-1-3` or `--2--`.
fn is_minus(before: &str, rest: &str) -> bool {
    digits(&rest[1..]) > 0 && !before.ends_with(|c: char| c.is_alphanumeric() || c == '-')
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn numeral(text: &str) -> (Kind, usize) {
    let whole = digits(text);
    let after = |at: usize, marks: &[&str]| {
        let length = marks.iter().find(|mark| text[at..].starts_with(**mark))?.len();
        Some(digits(&text[at + length..])).filter(|&digits| digits > 0).map(|digits| at + length + digits)
    };
    // `08:30:10`, `2021/06/09` and `5.6.2`.
    for mark in [":", "/", "-", "."] {
        let Some(second) = after(whole, &[mark]) else { continue };
        let Some(third) = after(second, &[mark]) else { continue };
        let (middle, last) = (second - whole - 1, third - second - 1);
        let is_figure = match mark {
            ":" => (middle, last) == (2, 2),
            "." => true,
            _ => (whole == 4 || last == 4) && middle <= 2,
        };
        if is_figure && after(third, &["/", "-"]).is_none() {
            return (Kind::Figure, after(third, &[".", ","]).filter(|_| mark == ":").unwrap_or(third));
        }
    }
    let end = after(whole, &["."]).unwrap_or(whole);
    let end = after(end, &["e+", "e-", "E+", "E-"]).unwrap_or(end);
    match end == whole {
        true => (Kind::Number(text[..end].parse().map_or(HUGE, |value: u32| value.min(HUGE))), end),
        false => match text[..end].parse::<f64>() {
            Ok(value) if value.fract() == 0.0 => (Kind::Number((value as u32).min(HUGE)), end),
            _ => (Kind::Figure, end),
        },
    }
}

/// Makes one token of a number in a wrapper, such as `np.int64(3)`, if the tokens end with one.
fn unwrap_number<'a>(tokens: &mut Vec<Token<'a>>, line: &'a str) {
    let [before @ .., open, number, close] = &tokens[..] else { return };
    if (open.text, close.text, open.is_glued, number.is_number()) != ("(", ")", true, true) {
        return;
    }
    let mut start = None;
    for (index, token) in before.iter().enumerate().rev() {
        match token.kind {
            Kind::Word => start = Some(index),
            Kind::Number(_) | Kind::Mark('.') if !token.is_wrapped() => {}
            _ => break,
        }
        if !token.is_glued {
            break;
        }
    }
    if let Some(start) = start {
        let text = &line[tokens[start].span(line).start..close.span(line).end];
        let token = Token { kind: number.kind, text, is_glued: tokens[start].is_glued };
        tokens.truncate(start);
        tokens.push(token);
    }
}

/// Each stretch of numbers that one separator parts, such as `1, 3, 0 and 2`, in order. A number alone is one too.
///
/// They are found from the right, so that the label in `1 - 1 3 0 2` takes nothing from the list.
pub(super) fn runs(tokens: &[Token<'_>]) -> Vec<Range<usize>> {
    let (mut runs, mut separator) = (Vec::<Range<usize>>::new(), None);
    for at in (0..tokens.len()).rev().filter(|&at| tokens[at].is_number()) {
        let gap = runs.last().map(|run| &tokens[at + 1..run.start]);
        let between = match gap {
            Some([] | [Token { kind: Kind::Mark('.'), .. }]) => Some(' '),
            Some([word] | [Token { text: ",", .. }, word]) if word.is("and") => Some(','),
            Some([mark] | [Token { text: ".", .. }, mark]) if mark.is_mark(",;|-→/&│") => mark.text.chars().next(),
            _ => None,
        };
        // In `1. 1 3 0 2` the point ends a label, and in `[1. 3. 0. 2.]` every number has one.
        let has_point = |at: usize| tokens.get(at + 1).is_some_and(|next| next.text == ".");
        match runs.last_mut() {
            Some(run)
                if between.is_some()
                    && separator.is_none_or(|mark| between == Some(mark))
                    && has_point(at) <= has_point(run.start) =>
            {
                (run.start, separator) = (at, between);
            }
            _ => {
                runs.push(at..at + 1);
                separator = None;
            }
        }
    }
    runs.reverse();
    runs
}

/// The values of the numbers among some tokens.
pub(super) fn numbers<'a>(tokens: &'a [Token<'_>]) -> impl Iterator<Item = u32> + Clone + 'a {
    tokens.iter().filter_map(Token::number)
}

/// Whether a run is one number with its thousands parted, as `2,279,184` and `14 200` are.
pub(super) fn is_grouped(run: &[Token<'_>]) -> bool {
    let mut groups = run.iter().filter(|token| token.is_number()).map(|token| token.text);
    groups.next().is_some_and(|first| first.len() <= 3) && groups.all(|group| group.len() == 3 && digits(group) == 3)
}

/// Whether there are at least two values, each one more than the last.
pub(super) fn counts_up(values: impl Iterator<Item = u32> + Clone) -> bool {
    let mut steps = values.clone().zip(values.skip(1)).map(|(value, next)| next.wrapping_sub(value)).peekable();
    steps.peek().is_some() && steps.all(|step| step == 1)
}
