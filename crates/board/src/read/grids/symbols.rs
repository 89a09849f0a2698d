//! Which of a grid's symbols are pieces.

use super::super::{Options, Step, refuse};
use crate::Chessman;

/// Symbols that only ever stand for an empty square.
const EMPTY: &str = " ._-∅·⋅∙□■⬜⬛◻◼▢☐░▒▓█\u{fffd}";
/// Symbols for a puzzle's blocked square.
const BLOCKED: &str = "Xx#*Bb";

/// The piece that a symbol always stands for.
pub(in super::super) fn chessman(symbol: char) -> Option<Chessman> {
    match symbol {
        'Q' | 'q' | '♛' | '♕' | '👑' | '👸' => Some(Chessman::Queen),
        'R' | 'r' | '♜' | '♖' => Some(Chessman::Rook),
        'P' | 'p' | '♟' | '♙' => Some(Chessman::Pawn),
        _ => None,
    }
}

/// A symbol of a grid, how often it stands there, and the first line on which it does.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub symbol: char,
    pub count: usize,
    pub line: usize,
}

/// The symbol that stands for a queen besides those that always do, if there is one. It depends on how often each
/// symbol is used, and never on where.
pub(super) fn queen(uses: &[Use], options: &Options) -> Step<Option<char>> {
    let has = |man| uses.iter().any(|used| chessman(used.symbol) == Some(man));
    let is_marked = |used: &&Use| chessman(used.symbol).is_some() || Some(used.symbol) == options.queen;
    let mut others = Vec::from_iter(uses.iter().filter(|used| !is_marked(used)).copied());
    others.sort_by_key(|used| used.count);
    let is_empty = |used: &Use| EMPTY.contains(used.symbol);
    if has(Chessman::Queen) && has(Chessman::Rook) {
        refuse!(uses[0].line, "this board has both queens and rooks");
    } else if others.len() < uses.len() {
        others.retain(|used| !(options.has_blocked && BLOCKED.contains(used.symbol)));
        return match others.iter().find(|used| !is_empty(used)) {
            Some(Use { symbol, line, .. }) if others.len() > 1 => {
                refuse!(*line, "unknown symbol `{symbol}`: a grid has Q, P and one symbol for an empty square")
            }
            _ => Ok(options.queen),
        };
    }
    let could_be_queens = Vec::from_iter(others.iter().filter(|used| !is_empty(used)));
    match (&others[..], &could_be_queens[..]) {
        ([only], _) => Ok(Some(only.symbol).filter(|&symbol| symbol == '1')),
        (_, []) if others[0].count * 2 > others[others.len() - 1].count => Ok(None),
        ([a, b], _) if [a.symbol.min(b.symbol), a.symbol.max(b.symbol)] == ['0', '1'] => Ok(Some('1')),
        (_, [only]) if others.iter().map(|used| used.count).sum::<usize>() >= 2 * only.count => Ok(Some(only.symbol)),
        (_, [rarer, commoner]) if others.len() == 2 && rarer.count < commoner.count => Ok(Some(rarer.symbol)),
        ([a, b], _) => {
            refuse!(a.line.min(b.line), [Queen], "either of `{}` and `{}` could be the queen", a.symbol, b.symbol)
        }
        _ => {
            let Use { symbol, line, .. } = could_be_queens.first().map_or(others[0], |used| **used);
            refuse!(
                line,
                "unknown symbol `{symbol}`: a grid without Q has two symbols, and this one has {}",
                others.len()
            )
        }
    }
}
