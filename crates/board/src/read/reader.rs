//! Runs the readers, and settles between them.

use super::text::{LONG_LINE, Line, Lines, Place};
use super::{Entry, Form, Options, Refusal, Step, captions, columns, fen, grids, refuse, squares};
use crate::Board;

/// Every solution of n = 15 fits, and so do ten rooks.
const MAX_BOARDS: usize = 4_000_000;
/// Room is asked for once in this many bytes of text.
const ROOM_STEP: usize = 1 << 16;
/// The most memory that a byte of text can take up: as tokens, or as a part of a tiny board.
pub(super) const BYTES_A_BYTE: usize = 100;
/// What may still be allocated for a board that has been read: its entry, or the growth of the list of them.
const BYTES_A_BOARD: usize = size_of::<Entry>() + 16;
/// The same for a number of a list that is still being read.
const BYTES_A_PIECE: usize = 8;

/// A reader of one form. It is shown each line in turn.
pub(super) trait Reader<'a> {
    /// Takes a line as boards, a part of one, or a caption.
    fn take(&mut self, line: Line<'a>, found: &mut Found<'a, '_>) -> Step;

    /// Gives the boards that it still holds.
    fn finish(&mut self, found: &mut Found<'a, '_>) -> Step;

    /// The boards that it holds, and the memory that it will need for its pieces, in units of a list's number.
    fn held(&self) -> (usize, usize);
}

/// What one reader has made of a text.
pub(super) struct Found<'a, 'o> {
    pub options: &'o Options,
    pub entries: Vec<Entry>,
    pub captions: Vec<Line<'a>>,
    pub form: Option<Form>,
    /// How many lines the reader has taken for its own. The one that took most has the cause that is worth telling.
    pub own_lines: usize,
    /// The side of the last board seen.
    pub side: Option<usize>,
}

impl<'a, 'o> Found<'a, 'o> {
    fn new(options: &'o Options) -> Self {
        Self { options, entries: Vec::new(), captions: Vec::new(), form: None, own_lines: 0, side: options.size }
    }

    pub(super) fn add(&mut self, place: Place, board: Board) {
        self.side = self.options.size.or(Some(board.rows()));
        self.entries.push(Entry { board, line: place.number(), surface: place.surface });
    }

    /// Takes text as a caption, unless it could hold a board.
    pub(super) fn caption(&mut self, line: Line<'a>) -> Step {
        let above = self.captions.last().filter(|above| above.number() + 1 == line.number());
        let is_repeated = above.is_some_and(|above| above.text == line.text);
        if captions::could_hold_a_board(line.text, self.side, is_repeated) {
            let (shown, number) = (captions::quoted(line.text), line.number());
            match self.own_lines {
                0 => refuse!(
                    number,
                    [Skip, CountPattern],
                    "{shown} could hold a board or a damaged row, in no known form"
                ),
                _ => refuse!(
                    number,
                    [Skip],
                    "{shown} could hold a board or a damaged row, but not in the form of the rest"
                ),
            }
        }
        self.captions.extend(captions::is_worth_keeping(line.text).then_some(line));
        Ok(())
    }
}

/// The boards of a text, of which there may be none, and its captions.
pub(super) fn read_boards<'a, 'o>(lines: &Lines<'a>, options: &'o Options) -> Step<Found<'a, 'o>> {
    lines.check_brackets()?;
    let forms = match options.form {
        None | Some(Form::Json) => vec![Form::Grid, Form::Columns, Form::Squares, Form::Fen],
        Some(form) => vec![form],
    };
    let mut found = match agreed(&forms, &|| lines.iter(), options) {
        Err(declined) if forms.len() > 1 && !declined.is_final => shown_twice(lines, options).ok_or(declined)?,
        found => found?,
    };
    if found.entries.is_empty() {
        captions::take_tiny_board(&mut found)?;
    }
    if options.last {
        found.entries.drain(..found.entries.len().saturating_sub(1));
    }
    Ok(found)
}

type Source<'s, 'a> = &'s dyn Fn() -> Box<dyn Iterator<Item = Line<'a>> + 'a>;

/// What the readers that accept have found, if they have found the same.
fn agreed<'a, 'o>(forms: &[Form], lines: Source<'_, 'a>, options: &'o Options) -> Step<Found<'a, 'o>> {
    let (mut accepted, mut all_captions, mut best) = (None::<Found<'_, '_>>, None, None::<(usize, Refusal)>);
    for &form in forms {
        let mut found = Found { form: Some(form), ..Found::new(options) };
        match (run(form, lines, &mut found), &accepted) {
            (Err(refusal), _) if refusal.is_final => return Err(refusal),
            (Err(refusal), _) if best.as_ref().is_none_or(|best| found.own_lines > best.0) => {
                best = Some((found.own_lines, refusal));
            }
            (Err(_), _) => {}
            (Ok(()), _) if found.entries.is_empty() => all_captions = Some(Found { form: None, ..found }),
            (Ok(()), Some(first)) => require_agreement(first, &found)?,
            (Ok(()), None) => accepted = Some(found),
        }
    }
    match (accepted, all_captions, best) {
        (Some(found), ..) => Ok(found),
        // Several lines that one reader took for boards are not captions just because another reader says so.
        (_, Some(found), None | Some((0 | 1, _))) => Ok(found),
        (.., best) => Err(best.expect("a reader that does not accept declines").1),
    }
}

fn require_agreement(first: &Found<'_, '_>, second: &Found<'_, '_>) -> Step {
    let [one, other] = [first, second].map(|found| {
        let earlier = if found.options.last { found.entries.len() - 1 } else { 0 };
        found.entries[earlier..].iter().map(|entry| &entry.board)
    });
    if !one.eq(other) {
        let [one, other] = [first, second].map(|found| found.form.map_or("", Form::name));
        refuse!(
            first.entries[0].line,
            [InputFormat],
            "this reads as {one} and as {other}, which give different boards"
        );
    }
    Ok(())
}

fn run<'a>(form: Form, lines: Source<'_, 'a>, found: &mut Found<'a, '_>) -> Step {
    let fresh = || -> Box<dyn Reader<'a> + 'a> {
        match form {
            Form::Grid => Box::<grids::Grids>::default(),
            Form::Columns => Box::<columns::Columns<'a>>::default(),
            Form::Squares => Box::<squares::Squares>::default(),
            _ => Box::new(fen::Fens),
        }
    };
    let (mut reader, mut unasked, mut passed_over) = (fresh(), 0, None);
    for line in lines() {
        let is_long_list = line.text.len() > LONG_LINE && columns::starts_plainly(line.text);
        unasked += line.text.len() + 1;
        if unasked > ROOM_STEP {
            check_limits(line, is_long_list, reader.held(), found)?;
            unasked = 0;
        }
        let taken = match is_long_list && form != Form::Columns {
            true => Err(Refusal::new(line.number(), "this is a list of columns".into())),
            false => reader.take(line, found),
        };
        match taken {
            Err(refusal) if found.options.last && !refusal.is_final => {
                (reader, passed_over) = (fresh(), Some(refusal));
                found.entries.clear();
                found.captions.clear();
            }
            taken => taken?,
        }
    }
    reader.finish(found)?;
    // What follows a damaged row is no board.
    let is_whole = found.entries.last().is_some_and(|last| last.board.rows() == last.board.cols());
    passed_over.filter(|_| !is_whole).map_or(Ok(()), Err)
}

fn check_limits(line: Line<'_>, is_long_list: bool, (boards, pieces): (usize, usize), found: &Found<'_, '_>) -> Step {
    let boards = boards + found.entries.len();
    if boards > MAX_BOARDS {
        let cause = format!("there are more than the limit of {MAX_BOARDS} boards; check them in parts");
        return Err(Refusal::past_limit(line.number(), cause));
    }
    let for_the_line = match is_long_list {
        true => {
            let gaps = [b' ', b',', b'\t', b'\n'].map(|gap| memchr::memchr_iter(gap, line.text.as_bytes()).count());
            gaps.into_iter().fold(0, usize::max).saturating_mul(BYTES_A_PIECE)
        }
        false => line.text.len().saturating_mul(BYTES_A_BYTE),
    };
    let for_captions = found.captions.len() * 2 * size_of::<Line<'_>>();
    let for_the_rest = ROOM_STEP * BYTES_A_BYTE + boards * BYTES_A_BOARD + pieces * BYTES_A_PIECE + for_captions;
    found.options.require_room(line.number(), for_the_line.saturating_add(for_the_rest))
}

/// Reads a text that shows its boards in two forms, as when each list is followed by its drawing. The lines of one
/// form go to its reader, and the rest to the others. Every board of the shorter reading must be in the longer.
fn shown_twice<'a, 'o>(lines: &Lines<'a>, options: &'o Options) -> Option<Found<'a, 'o>> {
    type IsOwn = fn(&str) -> bool;
    let parts: [(Form, IsOwn, &[Form]); 2] = [
        (Form::Grid, grids::is_drawing, &[Form::Columns, Form::Squares, Form::Fen]),
        (Form::Columns, columns::holds_a_list, &[Form::Squares, Form::Fen]),
    ];
    parts.into_iter().find_map(|(form, is_own, others)| {
        let only = |own: bool| {
            let kept = move |line: Line<'a>| if is_own(line.text) == own { line } else { line.with("") };
            move || -> Box<dyn Iterator<Item = Line<'a>> + 'a> { Box::new(lines.iter().map(kept)) }
        };
        let read = |forms, own| agreed(forms, &only(own), options).ok().filter(|found| !found.entries.is_empty());
        let own_form = [form];
        let (rest, own) = (read(others, false)?, read(&own_form, true)?);
        let (mut longer, shorter) = if rest.entries.len() > own.entries.len() { (rest, own) } else { (own, rest) };
        is_among_boards(&shorter.entries, &longer.entries).then(|| {
            longer.captions.extend(shorter.captions);
            longer.captions.sort_by_key(Line::number);
            longer
        })
    })
}

/// Whether some boards are among others, in order. A list may give each column's row, or count rows from the bottom.
fn is_among_boards(some: &[Entry], all: &[Entry]) -> bool {
    type View = fn(usize, usize, usize) -> (usize, usize);
    let views: [View; 4] = [
        |_, row, col| (row, col),
        |_, row, col| (col, row),
        |last, row, col| (last - row, col),
        |last, row, col| (last - col, row),
    ];
    views.into_iter().any(|view| {
        let mut later = all.iter();
        some.iter().all(|Entry { board, .. }| {
            let n = board.rows().max(board.cols());
            let mut seen = Vec::from_iter(board.pieces().map(|(row, col, _)| view(n - 1, row, col)));
            seen.sort_unstable();
            later.any(|Entry { board: other, .. }| {
                let squares = other.pieces().map(|(row, col, _)| (row, col));
                (other.rows(), other.cols()) == (board.rows(), board.cols()) && squares.eq(seen.iter().copied())
            })
        })
    })
}
