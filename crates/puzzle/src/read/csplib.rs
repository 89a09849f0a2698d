//! A puzzle as CSPLib's problems 079 and 080 give it, in the parameter files of the language Essence′.
//!
//! ```text
//! language ESSENCE' 1.0               Whatever comes before the first `letting` is a heading.
//! letting n = 8                       `be` may stand for `=`.
//! letting init = [[4,1], [3,3]]       Given queens, counted from 0.
//! letting blocks = [[1,1]]            Blocked squares, counted from 1.
//! ```
//!
//! Problem 079's files of excluded diagonals have no `letting`:
//!
//! ```text
//! n = 8
//! numdiags = 2
//! diags = [[3, 1], [7, 0]]            [k, 1] is row + column = k, and [k, 0] is row − column + n − 1 = k.
//! ```

use std::iter::Peekable;

use queens_core::Puzzle;

use super::{BYTES_PER_SQUARE, Line, MAX_BYTES, ReadError, Result, Room, fail, grid, is_blank, title};

/// Essence′ has the first. The others are what people type.
const COMMENTS: [char; 3] = ['$', '#', '%'];

/// A list takes at most this many bytes for each comma in it: a [`Pair`] has two, and lists grow by doubling.
const BYTES_PER_COMMA: u64 = (size_of::<Pair>() as u64 * 2 + BYTES_PER_SQUARE) / 2;

/// The number of the line on which the statements start, if the file is in this form.
pub(super) fn start<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Option<usize> {
    let has = |line: &Line, place, text| tokens(*line).nth(place).is_some_and(|token| token.is(text));
    let with_letting = lines.clone().find(|line| has(line, 0, "letting"));
    let mut bare = lines.filter(|line| has(line, 1, "="));
    let without = || bare.clone().any(|line| has(&line, 0, "diags")).then(|| bare.next())?;
    with_letting.or_else(without).map(|line| line.number)
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    start: usize,
    diagonals: Option<usize>,
    room: Room,
) -> Result<Puzzle> {
    room(BYTES_PER_COMMA * lines.clone().map(|line| line.text.matches(',').count() as u64).sum::<u64>())?;
    let mut reader = Reader { tokens: lines.clone().skip(start - 1).flat_map(tokens).peekable(), line: 0 };
    let Statements { n, init, blocks, numdiags, diags } = reader.statements()?;
    let Some(n) = n else { return fail(reader.line, "the size is missing: add a line such as `letting n = 8`") };
    for line in lines.take(start - 1) {
        let words = Line { text: line.text.split(COMMENTS).next().unwrap_or_default(), ..line };
        if grid::is_row_of(n, line.text) { title::refuse(line) } else { title::refuse_rule(words, n) }?;
    }
    let [init, blocks, diags] = [init, blocks, diags].map(Option::unwrap_or_default);
    if let Some(stated) = numdiags.filter(|&stated| stated != diags.len() as i64) {
        return fail(reader.line, format!("`numdiags` is {stated}, but `diags` lists {}", diags.len()));
    }
    let excluded = excluded(&diags, diagonals, n, room)?;
    Ok(Puzzle::new(n, on_board(&init, "init", 0, n)?, on_board(&blocks, "blocks", 1, n)?.chain(excluded))?)
}

/// What a file sets.
#[derive(Default)]
struct Statements {
    n: Option<usize>,
    init: Option<Vec<Pair>>,
    blocks: Option<Vec<Pair>>,
    numdiags: Option<i64>,
    diags: Option<Vec<Pair>>,
}

/// A square or a diagonal, as it was written.
struct Pair {
    line: usize,
    numbers: [i64; 2],
}

/// The squares of a list that counts from `first`.
fn on_board(pairs: &[Pair], name: &str, first: i64, n: usize) -> Result<impl Iterator<Item = (usize, usize)>> {
    let is_off = |pair: &&Pair| !pair.numbers.iter().all(|at| (first..first + n as i64).contains(at));
    if let Some(&Pair { line, numbers: [row, column] }) = pairs.iter().find(is_off) {
        return fail(line, format!("square [{row},{column}] is off the {n}×{n} board; `{name}` counts from {first}"));
    }
    Ok(pairs.iter().map(move |pair| pair.numbers.map(|at| (at - first) as usize).into()))
}

/// The squares of the first `count` diagonals of a list, or else of all.
fn excluded(
    pairs: &[Pair],
    count: Option<usize>,
    n: usize,
    room: Room,
) -> Result<impl Iterator<Item = (usize, usize)>> {
    let last = 2 * n as i64 - 2;
    let is_off = |pair: &&Pair| !matches!(pair.numbers, [k, 0 | 1] if (0..=last).contains(&k));
    if let Some(&Pair { line, numbers: [k, way] }) = pairs.iter().find(is_off) {
        return fail(line, format!("[{k},{way}] is no diagonal: that is [k,0] or [k,1], with k from 0 to {last}"));
    }
    let (listed, asked) = (pairs.len(), count.unwrap_or(pairs.len()));
    let pairs = pairs.get(..asked).ok_or(ReadError::TooFewDiagonals { listed, asked })?;
    let rows = move |k: usize| k.saturating_sub(n - 1)..n.min(k + 1);
    let squares: u64 = pairs.iter().map(|pair| rows(pair.numbers[0] as usize).len() as u64).sum();
    if squares > MAX_BYTES as u64 {
        return fail(pairs[0].line, format!("the diagonals have {squares} squares; the most is {MAX_BYTES}"));
    }
    room(BYTES_PER_SQUARE * squares)?;
    Ok(pairs.iter().flat_map(move |pair| {
        let [k, way] = pair.numbers.map(|number| number as usize);
        rows(k).map(move |row| (row, if way == 1 { k - row } else { row + n - 1 - k }))
    }))
}

/// A word, a number, or one other symbol.
#[derive(Clone, Copy)]
struct Token<'a> {
    line: usize,
    text: &'a str,
}

impl Token<'_> {
    fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }
}

impl std::fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{:.40}`", self.text)
    }
}

fn tokens(line: Line<'_>) -> impl Iterator<Item = Token<'_>> {
    let mut rest = line.text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_blank);
        let symbol = rest.chars().next().filter(|symbol| !COMMENTS.contains(symbol))?;
        let word = rest.find(|symbol: char| !symbol.is_alphanumeric() && symbol != '-').unwrap_or(rest.len());
        let text;
        (text, rest) = rest.split_at(word.max(symbol.len_utf8()));
        Some(Token { line: line.number, text })
    })
}

struct Reader<I: Iterator> {
    tokens: Peekable<I>,
    /// The line of the last token taken.
    line: usize,
}

impl<'a, I: Iterator<Item = Token<'a>>> Reader<I> {
    fn statements(&mut self) -> Result<Statements> {
        const SQUARE: &str = "a square is two numbers, such as [4,1]";
        const DIAGONAL: &str = "a diagonal is two numbers, such as [4,1]";
        let mut set = Statements::default();
        while let Some(first) = self.tokens.peek() {
            if first.text.starts_with(char::is_alphabetic) {
                self.skip("letting");
            } else {
                self.expect("letting")?;
            }
            let name = self.next("a name")?;
            if !self.skip("be") {
                self.expect("=")?;
            }
            let is_repeated = match name.text.to_ascii_lowercase().as_str() {
                "n" => set.n.replace(self.size()?).is_some(),
                "init" => set.init.replace(self.pairs(SQUARE)?).is_some(),
                "blocks" => set.blocks.replace(self.pairs(SQUARE)?).is_some(),
                "numdiags" => set.numdiags.replace(self.number()?).is_some(),
                "diags" => set.diags.replace(self.pairs(DIAGONAL)?).is_some(),
                _ => {
                    return fail(
                        name.line,
                        format!("{name} is unknown: a puzzle has `n`, and `init`, `blocks` or `diags`"),
                    );
                }
            };
            if is_repeated {
                return fail(name.line, format!("{name} is set twice"));
            }
            self.skip(";");
        }
        Ok(set)
    }

    fn next(&mut self, wanted: &str) -> Result<Token<'a>> {
        let Some(token) = self.tokens.next() else {
            return fail(self.line, format!("the file is cut short: it ends where {wanted} should be"));
        };
        self.line = token.line;
        Ok(token)
    }

    /// Takes the next token if it is `text`.
    fn skip(&mut self, text: &str) -> bool {
        self.tokens.next_if(|token| token.is(text)).inspect(|token| self.line = token.line).is_some()
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.skip(text) {
            return Ok(());
        }
        let token = self.next(&format!("`{text}`"))?;
        fail(token.line, format!("there is {token} where `{text}` should be"))
    }

    fn number(&mut self) -> Result<i64> {
        let token = self.next("a number")?;
        token.text.parse().or_else(|_| match token.text.bytes().all(|digit| digit.is_ascii_digit()) {
            true => fail(token.line, format!("{token} is too large; the most for n is {}", Puzzle::MAX_N)),
            false => fail(token.line, format!("there is {token} where a whole number should be")),
        })
    }

    fn size(&mut self) -> Result<usize> {
        match self.number()? {
            n if n < 0 => fail(self.line, format!("n = {n} is negative")),
            n => Ok(Puzzle::empty(n.try_into().unwrap_or(usize::MAX))?.n()),
        }
    }

    fn pairs(&mut self, form: &str) -> Result<Vec<Pair>> {
        self.list(|reader| match reader.list(Self::number)?[..] {
            [first, second] => Ok(Pair { line: reader.line, numbers: [first, second] }),
            _ => fail(reader.line, form),
        })
    }

    /// `[a, b]`, or with its indices, as tools write it: `[a, b; int(1..2)]`.
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.expect("[")?;
        while self.tokens.peek().is_some_and(|token| !token.is("]") && !token.is(";")) {
            items.push(item(self)?);
            if !self.skip(",") {
                break;
            }
        }
        if self.skip(";") {
            self.expect("int")?;
            while !self.next("`)`")?.is(")") {}
        }
        self.expect("]").map(|()| items)
    }
}
