//! Looks for the expected count among the whole numbers that a peer prints.

use std::io::{BufRead, BufReader, Read};
use std::ops::Range;

use queens_core::published;

use crate::units;

/// How much of a peer's output is kept to show.
const SHOWN_BYTES: usize = 300;
/// A longer line is searched in pieces, so that no output can fill the memory.
const LONGEST_LINE: u64 = 1 << 20;

/// What came down one of a peer's pipes.
#[derive(Default)]
pub(crate) struct Printed {
    pub has_count: bool,
    opening: Vec<u8>,
    is_cut: bool,
}

impl Printed {
    /// Reads `output` to its end, and calls `update` whenever there is more to tell.
    pub(super) fn read(output: impl Read, count: u128, mut update: impl FnMut(&dyn Fn(&mut Self))) {
        let (mut output, mut line) = (BufReader::new(output), Vec::new());
        let spellings = [count.to_string(), units::grouped(count)];
        while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0) {
            let text = without_colours(&String::from_utf8_lossy(&line));
            let has_count = spellings.iter().any(|spelling| has_number(&text, spelling, count));
            update(&|printed| {
                let room = SHOWN_BYTES - printed.opening.len();
                printed.opening.extend(text.bytes().take(room));
                printed.is_cut |= text.len() > room;
                printed.has_count |= has_count;
            });
            line.clear();
        }
    }

    /// Its opening, quoted on one line.
    pub(crate) fn quoted(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.opening);
        (!text.trim().is_empty()).then(|| format!("{:?}{}", text.trim(), if self.is_cut { " and more" } else { "" }))
    }
}

/// Whether `number` stands whole in `text`, and not as part of a longer number, a decimal or a negative one.
fn has_number(text: &str, number: &str, count: u128) -> bool {
    text.match_indices(number).any(|(at, _)| {
        let (before, after) = (&text.as_bytes()[..at], &text.as_bytes()[at + number.len()..]);
        let continues = matches!(before, [.., b'0'..=b'9'] | [.., b'0'..=b'9', b'.'] | [b'-'] | [.., b' ', b'-']);
        !continues
            && !matches!(after, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
            && !is_piece(text, at..at + number.len(), count)
    })
}

/// Whether `found` is only some of the groups of a number such as `2,680`. But `10,724` may be a size and its count.
fn is_piece(text: &str, found: Range<usize>, count: u128) -> bool {
    // No count is longer, and the bound keeps the work in step with the output.
    const LONGEST: usize = 64;
    let is_part = |byte: &u8| byte.is_ascii_digit() || *byte == b',';
    let start = found.start - text[..found.start].bytes().rev().take(LONGEST).take_while(is_part).count();
    let end = found.end + text[found.end..].bytes().take(LONGEST).take_while(is_part).count();
    let (whole, found) = (text[start..end].trim_matches(','), &text[found]);
    let is_grouped = whole.replace(',', "").parse().is_ok_and(|number| units::grouped(number) == whole);
    let follows_its_size =
        |(n, rest): (&str, &str)| rest == found && n.parse().ok().and_then(published::solutions) == Some(count);
    is_grouped && whole != found && !whole.split_once(',').is_some_and(follows_its_size)
}

/// Drops terminal escapes, which hold numbers of their own: bright green is `ESC [92m`.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    let after_escape = pieces.map(|piece| piece.split_once(char::is_alphabetic).map_or("", |(_, rest)| rest));
    [first].into_iter().chain(after_escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(output: &str, count: u128) -> Printed {
        let mut printed = Printed::default();
        Printed::read(output.as_bytes(), count, |change| change(&mut printed));
        printed
    }

    #[test]
    fn finds_the_count_among_other_text() {
        for output in ["92", "92 solutions in 15 ms\r\n", "n=8,92", "Q(8) = 92.", "found...92", "\x1b[1m92\x1b[0m"] {
            assert!(read(output, 92).has_count, "{output:?}");
        }
        assert!(read("12 queens: 14,200 solutions", 14_200).has_count);
    }

    #[test]
    fn is_not_misled_by_parts_of_numbers() {
        for output in ["", "192", "920", "91 in 0.92 s", "92.5 ms", "-92", "got -92", "9 2", "\x1b[92m91\x1b[0m"] {
            assert!(!read(output, 92).has_count, "{output:?}");
        }
    }

    #[test]
    fn a_grouped_number_counts_only_whole() {
        for (output, count) in
            [("2,680", 2), ("10,000", 10), ("1,352", 352), ("14,200,000", 14_200), ("n=4, 2,680.", 2)]
        {
            assert!(!read(output, count).has_count, "{output:?}");
        }
        for (output, count) in [("2,680", 2680), ("n=10,724", 724), ("8,92,153", 92), ("2, 680 ms", 2)] {
            assert!(read(output, count).has_count, "{output:?}");
        }
    }

    #[test]
    fn reads_past_what_it_keeps() {
        let printed = read(&("Q...\n".repeat(1000) + "92\n"), 92);
        assert!(printed.has_count);
        assert_eq!(printed.opening.len(), SHOWN_BYTES);
        assert!(printed.quoted().unwrap().ends_with(" and more"));
    }
}
