//! What a file's titles say of its boards, `Solution 3:` and `Total: 3`, set against the boards that it holds.

use super::cells;
use super::{Doubt, Entry, MAX_BOARDS};

/// Words that may stand between a total and what it counts.
const FILLERS: [&str; 10] = ["found", "for", "is", "are", "valid", "possible", "total", "of", "count", "in"];

#[derive(Default)]
pub(super) struct Claims {
    /// The lines that announce a board, and its number.
    headings: Vec<(usize, u32)>,
    /// The lines that state a total, and that total.
    totals: Vec<(usize, u32)>,
}

impl Claims {
    /// Notes what a title claims.
    pub(super) fn note(&mut self, line: usize, title: &str) {
        if title.len() > 200 || self.headings.len() + self.totals.len() == MAX_BOARDS {
            return;
        }
        let title = title.to_lowercase();
        let heading = |text| match terms(text)[..] {
            [.., "solution" | "board", number] => cells::number(number),
            _ => None,
        };
        match title.split_once(':').and_then(|(label, _)| heading(label)).or_else(|| heading(&title)) {
            Some(number) => self.headings.push((line, number)),
            None => self.totals.extend(total(&title).map(|total| (line, total))),
        }
    }

    pub(super) fn doubts(&self, entries: &[Entry]) -> impl Iterator<Item = Doubt> {
        let before = |line| entries.partition_point(|entry| entry.line < line);
        let ends = self.headings.iter().skip(1).map(|&(line, _)| line).chain([usize::MAX]);
        let bare = self.headings.iter().zip(ends).find(|&(&(line, _), end)| before(line) == before(end));
        let bare = bare.map(|(&(line, number), _)| Doubt {
            line,
            message: format!("board {number} is announced here, but no board follows"),
        });
        // A file may give one total for each size, or others beside the one that it lists.
        let (held, stated) = (entries.len(), || self.totals.iter().map(|&(_, total)| total as usize));
        let agrees = stated().any(|total| total == held) || stated().fold(0, usize::saturating_add) == held;
        let total = self.totals.last().filter(|_| !agrees);
        let total = total.map(|&(line, total)| Doubt {
            line,
            message: format!("the total here is {total}, but the input holds {held}"),
        });
        bare.into_iter().chain(total)
    }
}

/// A title's words and numbers.
fn terms(text: &str) -> Vec<&str> {
    let terms = text.split(|c: char| !c.is_alphanumeric() && c != '.' && c != ',');
    terms.map(|term| term.trim_matches(['.', ','])).filter(|term| !term.is_empty()).collect()
}

/// The number in `Total: 3`, `Found 3 solutions` or `Solutions for n = 4: 3`.
fn total(title: &str) -> Option<u32> {
    let mut terms = terms(title);
    let number = |term: &str| cells::number(&term.replace(',', ""));
    if let ["total" | "count", total] = terms[..] {
        return number(total);
    }
    if let Some(size) = terms.windows(2).position(|pair| pair[0] == "n") {
        terms.drain(size..size + 2);
    }
    terms.retain(|term| !FILLERS.contains(term));
    terms.iter().enumerate().find_map(|(at, &term)| match (term, &terms[at + 1..]) {
        (total, ["solutions" | "boards", ..] | ["solution", "s", ..]) if number(total).is_some() => number(total),
        ("solutions" | "boards", [total]) => number(total),
        _ => None,
    })
}
