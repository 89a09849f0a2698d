//! What one line says about counts. Only the words around a number decide whether it is one, never its value.
//!
//! ```text
//! n = 8: 92 solutions (12 unique) in 15 ms
//! '---'  '----------'  '-------'     '---'
//! size   a count       a count up to symmetry, and a number that is no count
//! ```

use super::super::tokens::{Kind, Token, UNSET, tokens};

/// R prints it before every value.
const R_INDEX: &str = "[1] ";
const SOLUTIONS: &str = "solutions sols solns ways arrangements configurations models";
pub(super) const UNITS: &str = "s ms us µs ns sec seconds";
const SOLUTION: &str = "solution way arrangement configuration model";
const TOTALS: &str = "total count totalcount numsolutions solutioncount totalsolutions nsolutions totalnqueens";
const RESULTS: &str =
    "result answer ans output solution got found board boards mine computed calculated obtained returned actual";
const DISTINCT: &str = "distinct unique fundamental inequivalent symmetry";
/// They mark a number as what the answer ought to be.
const REFERENCES: &str = "expected expect expecting reference ref correct known should want wanted true published oeis target key official table lookup textbook literature theoretical";
/// They make a number a count of something else, or of only some solutions.
const MEASURES: &str = "time per rate sec seconds ms nodes steps first last top showing shown printed displayed more remaining \
                        limit max maximum checked tried tested explored visited partial invalid wrong rejected duplicate \
                        duplicates candidate thread worker least most about approximately estimated";
/// They change nothing.
const FILLERS: &str = "the a of is are was were there has have for in all number no num nb final grand overall my our we i it \
                       valid possible different found counted queens queen problem puzzle board exist exists s n with on and";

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

#[derive(Debug, Default)]
pub(super) struct Sentence {
    /// The size that it names.
    pub size: Option<usize>,
    /// Whether it names it as `n = 8` does, and not in passing as `8 queens` may.
    pub sets_size: bool,
    pub counts: Vec<(Label, u128)>,
    /// The number in a title such as `Solution 3:`.
    pub announces: Option<u32>,
}

impl Sentence {
    pub(super) fn of(text: &str) -> Self {
        let mut sentence = Self::default();
        let tokens = sentence.without_sizes(grouped(text.strip_prefix(R_INDEX).unwrap_or(text)));
        let mut from = 0;
        for at in (0..tokens.len()).filter(|&at| matches!(tokens[at].kind, Kind::Number(_) | Kind::Figure)) {
            let before = &tokens[from.min(at)..at];
            let after = words_after(&tokens[at + 1..]);
            let is_alone = tokens
                .iter()
                .enumerate()
                .all(|(other, token)| other == at || token.is_mark(".:=→,;") || token.is("queens"));
            from = at + 1 + after.len();
            if matches!(before, [.., word] | [.., word, Token { text: "#", .. }] if word.is("solution")) {
                sentence.announces = tokens[at].number();
                continue;
            }
            // In `found 88 of 92 solutions` both are counts of them.
            let other = at + 2 + usize::from(after.len() == 2);
            let is_share = matches!(&tokens[at + 1..other.min(tokens.len())], [word] | [_, word] if word.is("of") || word.text == "/");
            if let Some(whole) = tokens.get(other).filter(|whole| is_share && whole.is_number())
                && let Some(label) = label(before, words_after(&tokens[other + 1..]), false)
            {
                sentence.counts.extend(
                    [&tokens[at], whole]
                        .map(|number| value(number.text))
                        .into_iter()
                        .flatten()
                        .map(|count| (label, count)),
                );
            }
            let is_title = tokens.get(at + 1).is_some_and(|next| next.text == ":") && is_alone;
            let label = label(before, after, is_alone && !is_title && !tokens[at].is_wrapped());
            sentence.counts.extend(match (label, value(tokens[at].text)) {
                (Some(Label::Lone), None)
                    if tokens[at].kind == Kind::Number(UNSET)
                        && matches!(tokens[at].text.len(), 2..5)
                        && (tokens[at].text == "-1" || !tokens[at].text.starts_with('-')) =>
                {
                    Some((if is_alone { Label::Nothing } else { Label::Total }, 0))
                }
                // `1.234` alone is more likely a time.
                (Some(Label::Lone), _) if tokens[at].kind == Kind::Figure => None,
                (label, value) => label.zip(value),
            });
        }
        if says_none(&tokens) {
            sentence.counts.push((Label::Total, 0));
        } else if matches!(&tokens[..], [word] | [word, Token { text: ".", .. }] if word.is("no false nothing")) {
            sentence.counts.push((Label::Nothing, 0));
        }
        sentence
    }

    /// Takes out `n = 8`, `size 8`, `8x8`, `8 queens` and `Q(8)`, so that the words around them come together.
    fn without_sizes<'a>(&mut self, tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
        let (mut kept, mut rest) = (Vec::<Token<'_>>::new(), &tokens[..]);
        while let Some(first) = rest.first() {
            let names_the_board = kept
                .last()
                .is_none_or(|last| last.kind != Kind::Word || last.is("board grid chessboard problem of for the with"));
            let is_name = first.is("n") || first.is("size") && names_the_board;
            let (number, length, sets_size) = match rest {
                [_, mark, number, ..] if is_name && mark.is_mark(":=") && number.is_number() => (number, 3, true),
                [_, number, ..] if is_name && number.is_number() => (number, 2, true),
                [number, dash, queens, ..] if number.is_number() && dash.text == "-" && queens.is("queens queen") => {
                    (number, 3, true)
                }
                [number, by, other, ..]
                    if number.is_number() && number.kind == other.kind && (by.is("x by") || by.is_mark("×*")) =>
                {
                    (number, 3, false)
                }
                [number, queens, ..] if number.is_number() && queens.is("queens queen") => (number, 2, false),
                [queens, mark, number, next, ..]
                    if queens.is("queens")
                        && kept.is_empty()
                        && mark.is_mark(":=")
                        && number.is_number()
                        && next.text == "," =>
                {
                    (number, 3, false)
                }
                [number, mark, ..] if number.is_wrapped() && mark.is_mark(":=→") => (number, 1, false),
                _ => {
                    kept.push(*first);
                    rest = &rest[1..];
                    continue;
                }
            };
            self.size = self.size.or(number.number().map(|size| size as usize));
            self.sets_size |= sets_size;
            rest = &rest[length..];
            // The brackets of `solutions (n = 8): 92` go too.
            if kept.last().is_some_and(|last| last.text == "(") && rest.first().is_some_and(|next| next.text == ")") {
                kept.pop();
                rest = &rest[1..];
            }
        }
        kept
    }
}

/// A line's tokens, where a number with its thousands parted is one.
fn grouped(text: &str) -> Vec<Token<'_>> {
    let mut all = Vec::<Token<'_>>::new();
    for token in tokens(text) {
        let parts = all.iter().rev().take(2).position(|earlier| matches!(earlier.kind, Kind::Number(_) | Kind::Figure));
        let start =
            parts.map(|back| all.len() - 1 - back).filter(|_| token.text.starts_with(|c: char| c.is_ascii_digit()));
        let joined = start.map(|start| (start, &text[all[start].span(text).start..token.span(text).end]));
        // In `n = 9 352` the first number is a size.
        let is_size = |start: usize| {
            all[..start].iter().rev().take(2).any(|name| name.is("n"))
                && all[..start].iter().rev().take(3).all(|word| !word.is("for"))
        };
        match joined.filter(|&(start, joined)| value(joined).is_some() && !is_size(start)) {
            Some((start, text)) => {
                all[start] = Token { text, kind: Kind::Number(UNSET - 1), ..all[start] };
                all.truncate(start + 1);
            }
            None => all.push(token),
        }
    }
    all
}

/// A count as it is written: `92`, `92.0`, or with one kind of mark between its thousands.
pub(super) fn value(text: &str) -> Option<u128> {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok()).flatten();
    let Some(mark) = text.chars().find(|c| !c.is_ascii_digit()) else { return digits(text) };
    let (first, rest) = text.split_once(mark)?;
    match mark {
        '.' if rest == "0" => digits(first),
        // `92.000` could be either.
        '.' if rest == "000" => None,
        ',' | '.' | '_' | '\'' | '’' | ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' => {
            let is_grouped = (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.split(mark).all(|group| group.len() == 3);
            digits(&text.replace(mark, "")).filter(|_| is_grouped)
        }
        _ => None,
    }
}

/// The words that follow a number and are its own. In `nodes: 9 solutions: 2` they are the next number's.
fn words_after<'a, 'b>(rest: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let words = rest.iter().take_while(|token| token.kind == Kind::Word).count();
    let has_value = matches!(&rest[words..], [mark, value, ..] if mark.is_mark(":=") && !matches!(value.kind, Kind::Open | Kind::Word));
    let noun = rest[..words].iter().position(|word| word.is(SOLUTIONS) || word.is(SOLUTION));
    match noun {
        // `92 solutions for n = 8` and `92 solutions in 15 ms`.
        Some(noun) if !has_value || noun + 1 < words => &rest[..words - usize::from(has_value)],
        _ if has_value => &rest[..usize::from(words > 1 || words == 1 && rest[0].is(UNITS))],
        _ => &rest[..words],
    }
}

fn label(before: &[Token<'_>], after: &[Token<'_>], is_alone: bool) -> Option<Label> {
    // `Total: 92 (all found), time: 3` has two clauses. `solution(s)` and `no. of` are not cut.
    let start = (0..before.len()).rev().find(|&at| {
        before[at].is_mark(",;|")
            || before[at].kind == Kind::Open && !before.get(at + 2).is_some_and(|close| close.kind == Kind::Close)
    });
    let clause = &before[start.map_or(0, |at| at + 1)..];
    let words = Vec::from_iter(clause.iter().filter(|token| token.kind == Kind::Word).copied());
    let noun = after.iter().position(|word| word.is(SOLUTIONS) || word.is(SOLUTION));
    // What follows the noun, as in `solutions in 15 ms`, says little about it.
    let (own, tail) = after.split_at(noun.map_or(after.len().min(2), |noun| noun + 1));
    let has = |list: &str| words.iter().chain(own).any(|word| word.is(list));
    let is_known = |word: &Token<'_>| {
        [SOLUTIONS, SOLUTION, TOTALS, RESULTS, DISTINCT, REFERENCES, FILLERS].iter().any(|list| word.is(list))
    };
    let is_a_time = words.last().is_some_and(|last| last.is("in after took within"));
    let is_numbering = clause.last().is_some_and(|last| last.text == "#")
        || words.last().is_some_and(|last| last.is("number no")) && has("solution");
    if has(MEASURES)
        || tail.first().is_some_and(|word| word.is(MEASURES))
        || is_a_time
        || is_numbering
        || noun.is_none() && !own.first().is_none_or(is_known)
    {
        return None;
    }
    let is_plain = words.iter().all(is_known);
    let is_solutions = noun.is_some()
        || words.iter().any(|word| word.is(SOLUTIONS))
        || has("solution") && (has("s number") || has(TOTALS));
    let is_total = is_solutions || is_plain && has(TOTALS);
    let is_reference = has(REFERENCES) && !own.iter().any(|word| word.is("correct"))
        || tail.first().is_some_and(|word| word.is("expected"));
    match () {
        _ if is_reference && (is_total || is_plain) => Some(Label::Reference),
        _ if (has(DISTINCT) || tail.iter().any(|word| word.is(DISTINCT))) && (is_total || is_plain) => {
            Some(Label::Distinct)
        }
        _ if is_total => Some(Label::Total),
        _ if is_alone
            || is_plain
                && words.iter().any(|word| word.is(RESULTS))
                && own.is_empty()
                && (has("got found computed calculated obtained returned")
                    || clause.last().is_some_and(|last| last.is_mark(":=→") || last.is("is"))) =>
        {
            Some(Label::Lone)
        }
        _ => None,
    }
}

/// The label of a table's column, by its name.
pub(super) fn column_label(name: &str) -> Option<Label> {
    let words = tokens(name);
    let is_total = matches!(&words[..], [word] if word.is("all")) || name.trim().eq_ignore_ascii_case("q(n)");
    if is_total { Some(Label::Total) } else { label(&[&words[..], &tokens(":")].concat(), &[], false) }
}

/// Whether a column's name is that of a time or the like.
pub(super) fn is_measure(name: &str) -> bool {
    tokens(name).iter().any(|word| word.is(MEASURES))
}

/// Whether a line says that there is no solution.
fn says_none(tokens: &[Token<'_>]) -> bool {
    let words = Vec::from_iter(tokens.iter().filter(|token| {
        token.kind == Kind::Word
            && !token.is("valid possible feasible such any a is are does do did be been was could can queens")
    }));
    let is_noun = |word: &Token<'_>| word.is(SOLUTIONS) || word.is(SOLUTION) || word.is("answer placement placements");
    let denies = |[first, second]: &[&Token<'_>; 2]| {
        first.is("no zero") && is_noun(second)
            || is_noun(first) && second.is("not doesn")
            || first.is("cannot") && second.is("place placed solved")
    };
    let is_unfinished =
        words.iter().any(|word| word.is("implemented yet more other further this row column col here branch"));
    let is_empty_list = matches!(tokens, [label @ .., Token { text: "[", .. }, Token { text: "]", .. }] | [label @ .., Token { text: "[", .. }, Token { text: "]", .. }, Token { kind: Kind::Mark(_) | Kind::Close, .. }] if label.iter().all(|token| token.kind != Kind::Word || is_noun(token) || token.is(RESULTS) || token.is("all the for")) );
    let is_impossible = tokens.array_windows().any(|[not, word]| not.is("not") && word.is("possible solvable"));
    // clingo's statistics have `Unsat: 0.00s`.
    let is_unsatisfiable = words.iter().any(|word| word.is("unsat unsatisfiable infeasible impossible unsolvable"))
        && tokens.iter().all(|token| !matches!(token.kind, Kind::Number(_) | Kind::Figure));
    is_empty_list || !is_unfinished && (is_impossible || words.array_windows().any(denies) || is_unsatisfiable)
}
