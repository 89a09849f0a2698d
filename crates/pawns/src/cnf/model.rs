//! From what a SAT solver printed back to a board, which the checker then judges.
//!
//! ```text
//! s SATISFIABLE            SAT                    sat                 The competitions' form, MiniSat's,
//! v 1 -2 3 -4 5 -6 0       1 -2 3 -4 5 -6 0       1 -2 3 -4 5 -6      and that of older Z3.
//! ```

use std::collections::BTreeSet;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use queens_board::{Attack, Board, Chessman};

use super::Formula;

/// Far more than the largest formula's model, with a solver's remarks. An endless input is refused here.
const MAX_BYTES: u64 = 1 << 26;

/// Why a solver's output gives no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is too long.
    #[error("it is over {} MiB, which is too long for a model", MAX_BYTES >> 20)]
    TooLong,
    /// It is not what solvers print.
    #[error("line {0} is not a comment, a verdict such as `s SATISFIABLE`, or a list of numbers such as `v 1 -2 0`")]
    Unknown(usize),
    /// It has neither a model nor a verdict of unsatisfiable.
    #[error("it has no model; the solver may have been stopped, or told not to print one")]
    Missing,
    /// Its model has no closing 0, and does not fit the formula.
    #[error("{0}; the model does not end in 0, so it may have been cut short")]
    Unfinished(String),
    /// It goes on after its answer.
    #[error("line {0} goes on after the end of the answer")]
    Surplus(usize),
    /// It is not a model of this formula.
    #[error("{0}; is it the model of another formula? Give the arguments that wrote the formula")]
    Unfit(String),
}

impl Formula {
    /// The board of a solver's model, or `None` if the solver says that there is none. A board is returned only if it
    /// has the formula's pieces and is peaceful.
    pub fn read_model(&self, input: impl Read) -> Result<Option<Board>, ModelError> {
        let decoded =
            DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(input);
        let mut bytes = Vec::new();
        if decoded.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(ModelError::TooLong);
        }
        let Some(model) = parse(&String::from_utf8_lossy(&bytes), 2 * self.rows * self.cols)? else { return Ok(None) };
        // The board is judged, so a model that was cut short can only be refused, and never misread.
        let unfit = if model.is_closed { ModelError::Unfit } else { ModelError::Unfinished };
        self.board(model.true_variables).map(Some).map_err(unfit)
    }

    fn board(&self, true_variables: BTreeSet<usize>) -> Result<Board, String> {
        let squares = self.rows * self.cols;
        let men = true_variables.into_iter().map(|variable| {
            let (kind, square) = ((variable - 1) / squares, (variable - 1) % squares);
            (square / self.cols, square % self.cols, [Chessman::Queen, Chessman::Pawn][kind])
        });
        let board = Board::new(self.rows, self.cols, men).map_err(|error| error.to_string())?;
        let (queens, pawns) = (board.count(Chessman::Queen), board.count(Chessman::Pawn));
        if queens != self.queens || pawns > self.pawns {
            let (asked, most) = (self.queens, self.pawns);
            return Err(format!("its queens and pawns number {queens} and {pawns}, not {asked} and at most {most}"));
        }
        board.attacks(self.surface).first().map(Attack::to_string).map_or(Ok(board), Err)
    }
}

#[derive(Default)]
struct Model {
    true_variables: BTreeSet<usize>,
    /// Whether it ends in 0.
    is_closed: bool,
}

/// The model, as far as variable `last`, or `None` for a verdict of unsatisfiable.
fn parse(text: &str, last: usize) -> Result<Option<Model>, ModelError> {
    let (mut model, mut is_unsatisfiable) = (None::<Model>, false);
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let mut words = line.split_whitespace().peekable();
        words.next_if(|&word| word == "s" || word == "v");
        let starts_with = |names: &[&str]| {
            words.clone().next().is_some_and(|word| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
        };
        if starts_with(&["c", "unknown", "indet"]) || words.clone().next().is_none() {
            continue;
        } else if is_unsatisfiable || model.is_some() && starts_with(&["sat", "satisfiable", "unsat", "unsatisfiable"])
        {
            return Err(ModelError::Surplus(number));
        } else if starts_with(&["unsat", "unsatisfiable"]) {
            is_unsatisfiable = true;
            continue;
        }
        for word in words.clone().skip(starts_with(&["sat", "satisfiable"]).into()) {
            let model = model.get_or_insert_default();
            if model.is_closed {
                return Err(ModelError::Surplus(number));
            }
            let literal: isize = word.parse().map_err(|_| ModelError::Unknown(number))?;
            model.is_closed = literal == 0;
            model.true_variables.extend(usize::try_from(literal).ok().filter(|variable| (1..=last).contains(variable)));
        }
    }
    if is_unsatisfiable { Ok(None) } else { model.map(Some).ok_or(ModelError::Missing) }
}
