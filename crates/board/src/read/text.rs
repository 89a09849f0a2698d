//! Bytes to text, and text to the lines that the readers take.

use std::io::Read;
use std::iter;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr2, memchr2_iter, memmem, memrchr2};

use super::tokens::is_among;
use super::{Options, ReadError, Refusal, Step, refuse};
use crate::Surface;

/// It holds the longest list of columns. Nothing is parsed until the input ends, so an endless one is refused quickly.
const MAX_BYTES: usize = 1 << 30;
const CHUNK: usize = 1 << 20;
pub(super) const MAX_DEPTH: usize = 32;
/// A longer line is cut between its items, so that a listing on one line costs no more than one on many.
pub(super) const LONG_LINE: usize = 4096;
/// A prompt for the size may follow a title of a few lines.
const PROMPT_LINES: usize = 8;

/// The input with its lines ended by `\n`, and without colours, prompts and the lines to skip.
pub(super) fn clean(input: impl Read, options: &Options) -> Result<String, ReadError> {
    let mut text = whole(input, options)?;
    if memchr2(b'\r', 0x1b, text.as_bytes()).is_some() {
        options.require_room(1, 3 * text.len())?;
        text = anstream::adapter::strip_str(&text).to_string();
        // Windows makes the first of these out of a CRLF that is written as text.
        for end in ["\r\r\n", "\r\n", "\r"] {
            text = text.replace(end, "\n");
        }
    }
    if !options.skip.is_empty() {
        options.require_room(1, 2 * text.len())?;
        let is_skipped = |line: &str| options.skip.iter().any(|skip| line.contains(skip));
        text = text.split_inclusive('\n').map(|line| if is_skipped(line) { "\n" } else { line }).collect();
    }
    if let Some(prompt) = prompt(&text) {
        text.replace_range(prompt, "");
    }
    Ok(text)
}

fn whole(input: impl Read, options: &Options) -> Result<String, ReadError> {
    let mut input = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(input);
    let (mut bytes, mut chunk) = (Vec::new(), Vec::new());
    let last_line = |bytes: &[u8]| 1 + memchr::memchr_iter(b'\n', bytes).count();
    while input.by_ref().take(CHUNK as u64).read_to_end(&mut chunk)? > 0 {
        if let Some(zero) = memchr(0, &chunk) {
            let cause = "a zero byte: this is not text, or it is UTF-16 with no byte-order mark; save it as UTF-8";
            return Err(Refusal::new(last_line(&bytes) + last_line(&chunk[..zero]) - 1, cause.into()).into());
        }
        if bytes.len() + chunk.len() > MAX_BYTES {
            return Err(ReadError::TooLong);
        }
        if bytes.capacity() - bytes.len() < chunk.len() {
            let more = chunk.len() + bytes.len() / 4;
            options.require_room(0, more).map_err(|lack| Refusal { line: last_line(&bytes), ..lack })?;
            bytes.reserve_exact(more);
        }
        bytes.append(&mut chunk);
    }
    bytes.shrink_to_fit();
    // The decoder may cut short its replacement for a bad byte at the very end.
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into()))
}

/// Where a program asks for the size, as in `Enter N: `. Its answer goes on from there, on the same line.
fn prompt(text: &str) -> Option<std::ops::Range<usize>> {
    let mut start = 0;
    for line in text.split_inclusive('\n').take(PROMPT_LINES) {
        let first_word = line.split_whitespace().next().unwrap_or_default();
        if is_among(first_word, "enter input please type give choose how what") {
            let sentence = || line.find(|c: char| c.is_ascii_digit()).is_none().then_some(line.trim_end().len());
            let end = line.find([':', '?']).or(line.find('=')).map(|mark| mark + 1).or_else(sentence)?;
            return Some(start..start + end);
        }
        start += line.len();
    }
    None
}

/// Where a line is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub line: u32,
    /// The surface that the JSON around it names.
    pub surface: Option<Surface>,
}

impl Place {
    pub(super) fn number(self) -> usize {
        self.line as usize
    }
}

/// A line or a part of one. A list that is wrapped within its brackets is one line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub place: Place,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn number(&self) -> usize {
        self.place.number()
    }

    /// Another text in the same place.
    pub(super) fn with(self, text: &'a str) -> Self {
        Self { text, ..self }
    }
}

/// Lines that each reader can go through afresh.
#[derive(Clone, Copy)]
pub(super) enum Lines<'a> {
    Text(&'a str),
    /// What a JSON text holds.
    Unwrapped(&'a [(Place, String)]),
}

impl<'a> Lines<'a> {
    pub(super) fn iter(self) -> Box<dyn Iterator<Item = Line<'a>> + 'a> {
        let lines: Box<dyn Iterator<Item = Line<'a>>> = match self {
            Self::Text(text) if memchr2(b'[', b'\\', text.as_bytes()).is_none() => Box::new(split(text, false)),
            Self::Text(text) => Box::new(split(text, true).flat_map(unescaped)),
            Self::Unwrapped(all) => {
                Box::new(all.iter().map(|(place, text)| Line { place: *place, text }).flat_map(unescaped))
            }
        };
        lines
    }

    /// Refuses a text that was cut short within its brackets.
    pub(super) fn check_brackets(self) -> Step {
        let Self::Text(text) = self else { return Ok(()) };
        let line = |at| 1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..at]).count();
        let mut open = Vec::new();
        for at in memchr2_iter(b'[', b']', text.as_bytes()) {
            match text.as_bytes()[at] {
                b'[' if open.len() == MAX_DEPTH => refuse!(line(at), "brackets nest past the limit of {MAX_DEPTH}"),
                b'[' => open.push(at),
                _ if open.pop().is_none() => refuse!(line(at), "a bracket here was never opened"),
                _ => {}
            }
        }
        match open.pop() {
            Some(at) => refuse!(line(at), "a bracket here is never closed; the input is cut short"),
            None => Ok(()),
        }
    }
}

fn split(mut rest: &str, has_brackets: bool) -> impl Iterator<Item = Line<'_>> {
    // The rest of the line at hand, whose end is kept so that a long one is searched only once.
    let (mut number, mut left) = (1, None);
    iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let place = Place { line: number, surface: None };
        let end = left.take().unwrap_or_else(|| line_end(rest, 0));
        if let Some(cut) = item_end(&rest[..end]) {
            let text;
            ((text, rest), left) = (rest.split_at(cut), Some(end - cut));
            return Some(Line { place, text });
        }
        let end = match has_brackets.then(|| wrapped_list_end(rest, end)).flatten() {
            Some(close) => {
                number += rest[..close].matches('\n').count() as u32;
                line_end(rest, close)
            }
            None => end,
        };
        let text = &rest[..end];
        (rest, number) = (rest.get(end + 1..).unwrap_or_default(), number + 1);
        Some(Line { place, text })
    })
}

fn line_end(text: &str, from: usize) -> usize {
    memchr(b'\n', &text.as_bytes()[from..]).map_or(text.len(), |length| from + length)
}

/// Where to cut a long line: after the first closing bracket past [`LONG_LINE`] that a comma or a space follows.
fn item_end(line: &str) -> Option<usize> {
    let tail = line.as_bytes().get(LONG_LINE..)?;
    let close = memchr2_iter(b']', b')', tail).find(|&at| matches!(tail.get(at + 1), Some(b',' | b' ')))?;
    // `np.int64(3),` is one number of a list, which must stay whole.
    let item = &line.as_bytes()[..LONG_LINE + close];
    let is_wrapper = item.iter().rev().find(|byte| !byte.is_ascii_digit()) == Some(&b'(');
    (!is_wrapper).then_some(LONG_LINE + close + 2)
}

/// Where a list closes, if the line that ends at `end` leaves it open and it holds no other list.
fn wrapped_list_end(text: &str, end: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let open = memrchr2(b'[', b']', &bytes[..end]).filter(|&at| bytes[at] == b'[')?;
    let close = memchr2(b'[', b']', &bytes[end..]).map(|at| end + at).filter(|&at| bytes[at] == b']')?;
    // Lines under a bare bracket are items of their own, unless commas part them.
    let mut inner = text[end..close].trim().lines();
    let is_one_list = inner.next().is_some_and(|first| first.trim_end().ends_with(',')) || inner.next().is_none();
    (is_one_list || !text[open + 1..end].trim().is_empty()).then_some(close)
}

/// The lines of a string as a REPL shows it, with `\n` written out.
fn unescaped(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let mut rest = Some(line.text);
    iter::from_fn(move || {
        let text = rest.take()?;
        let escape = memchr(b'\\', text.as_bytes()).and_then(|_| memmem::find(text.as_bytes(), b"\\n"));
        rest = escape.map(|at| &text[at + 2..]);
        Some(line.with(&text[..escape.unwrap_or(text.len())]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_save_a_text_gives_the_same_text() {
        let utf16: Vec<u8> = "\u{feff}♛ .\r\n. .\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let others = ["\u{feff}♛ .\n. .\n", "♛ .\r. .\r", "♛ .\r\r\n. .\r\r\n", "\x1b[1;31m♛\x1b[0m .\n. .\n"];
        for bytes in others.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
            assert_eq!(clean(bytes, &Options::default()).unwrap(), "♛ .\n. .\n");
        }
    }

    #[test]
    fn a_bad_last_byte_is_replaced() {
        assert_eq!(clean(&b" 226(8\xce"[..], &Options::default()).unwrap(), " 226(8\u{fffd}");
    }

    #[test]
    fn a_wrapped_list_is_one_line_and_later_lines_keep_their_numbers() {
        let lines = Vec::from_iter(Lines::Text("a\n[1,\n2] b\nc\\nd").iter().map(|line| (line.number(), line.text)));
        assert_eq!(lines, [(1, "a"), (2, "[1,\n2] b"), (4, "c"), (4, "d")]);
    }
}
