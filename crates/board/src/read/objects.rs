//! The `key: value` pairs of an object. Every list is read, and of the other values `surface`, `board` and `fen`.

use super::cells::{self, excerpt, is_padding, is_quote};
use super::{Reader, Result, fail};
use crate::Surface;

impl Reader {
    /// Reads the pairs that lie between an object's lists.
    pub(super) fn members(&mut self, line: usize, text: &str, surface: &mut Option<Surface>) -> Result<()> {
        for (key, written) in text.split(',').filter_map(|member| member.split_once(':')) {
            let (key, value) = (key.trim_matches(is_padding).to_lowercase(), written.trim_matches(is_padding));
            let is_string = written.trim_start().starts_with(is_quote);
            if key == "surface" {
                *surface = Surface::ALL.iter().copied().find(|surface| value.eq_ignore_ascii_case(surface.name()));
                if surface.is_none() {
                    return fail(
                        line,
                        format!("unknown surface {}; use plane, cylinder, torus or mobius", excerpt(value)),
                    );
                }
            // With no value here a list follows, and a bare number only numbers the board.
            } else if matches!(key.as_str(), "board" | "fen")
                && (is_string || !value.is_empty() && cells::number(value).is_none())
            {
                let before = self.drafts.len();
                value.split("\\n").try_for_each(|row| self.line(line, row))?;
                self.end_block()?;
                if self.drafts.len() == before {
                    self.empty_object.get_or_insert(line);
                }
            }
        }
        Ok(())
    }
}

/// Whether the list that follows these pairs is a board's size.
pub(super) fn ends_in_size(text: &str) -> bool {
    let key = text.rsplit(',').next().unwrap_or(text).trim_matches(|c| is_padding(c) || c == ':');
    ["size", "shape", "dimensions"].iter().any(|name| key.eq_ignore_ascii_case(name))
}

/// The list that an object stands for: the columns of `{0: 1, 1: 3, 2: 0, 3: 2}`, or the square `{"row": 0, "col": 1}`.
pub(super) fn as_list(text: &str) -> Option<String> {
    let members = text.split(',').filter(|member| !member.trim().is_empty()).map(|member| {
        let (key, value) = member.split_once(':')?;
        let (key, value) = (key.trim_matches(is_padding), value.trim_matches(is_padding));
        let named = || [["row", "r"], ["col", "column"]].iter().position(|names| names.contains(&key));
        cells::number(value).and(cells::number(key).map(|key| key as usize).or_else(named)).map(|place| (place, value))
    });
    let mut members = members.collect::<Option<Vec<_>>>()?;
    members.sort_unstable();
    let counts_up = members.first()?.0 <= 1 && members.array_windows().all(|[a, b]| a.0 + 1 == b.0);
    counts_up.then(|| members.iter().map(|&(_, value)| value).collect::<Vec<_>>().join(", "))
}

pub(super) fn no_board<T>(line: usize) -> Result<T> {
    fail(line, "this object holds no board, unlike what is beside it; give it a list, a `board` or a `fen`")
}
