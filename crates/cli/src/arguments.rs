//! Values that several commands take.

use std::ffi::OsStr;
use std::num::IntErrorKind;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};
use queens::board::{self, Surface};
use queens::{Cards, Control, Job, Kernel, MAX_N, Piece, Progress, Strategy};

use crate::{output, signals};

/// A whole number from `least` to `most`. Give its argument `allow_negative_numbers`, so that `-1` gets this message.
pub(crate) fn whole_number(text: &str, least: usize, most: usize) -> Result<usize, String> {
    let too_small = || format!("it must be at least {least}");
    let too_large = || format!("it is too large; the most is {most}");
    match text.trim().parse::<i128>() {
        Ok(number) if number < least as i128 => Err(too_small()),
        Ok(number) if number > most as i128 => Err(too_large()),
        Ok(number) => Ok(number as usize),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err(too_large()),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Err(too_small()),
        Err(_) => Err("it is not a whole number".into()),
    }
}

/// The side of a board that can be searched.
pub(crate) fn size(text: &str) -> Result<usize, String> {
    whole_number(text, 0, MAX_N)
}

/// One such size, or a range of them.
#[derive(Clone)]
pub(crate) enum Sizes {
    One(usize),
    Range(RangeInclusive<usize>),
}

impl Sizes {
    /// `8`, or `4..12`, which includes 12.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let Some((first, last)) = text.split_once("..") else { return size(text).map(Self::One) };
        let last = last.strip_prefix('=').unwrap_or(last);
        if first.is_empty() || last.is_empty() {
            return Err("a range needs both its ends, such as 4..12".into());
        }
        match (size(first)?, size(last)?) {
            (first, last) if first > last => Err(format!("a range goes upwards, such as {last}..{first}")),
            (first, last) => Ok(Self::Range(first..=last)),
        }
    }

    pub(crate) fn each(&self) -> RangeInclusive<usize> {
        match self {
            Self::One(n) => *n..=*n,
            Self::Range(sizes) => sizes.clone(),
        }
    }
}

/// A count of things, from 0 up.
pub(crate) fn at_least_zero(text: &str) -> Result<usize, String> {
    whole_number(text, 0, usize::MAX)
}

/// A count of things, from 1 up.
pub(crate) fn at_least_one(text: &str) -> Result<usize, String> {
    whole_number(text, 1, usize::MAX)
}

/// A length of time in seconds.
pub(crate) fn seconds(text: &str) -> Result<std::time::Duration, String> {
    const MOST: f64 = 1e9;
    match text.trim().parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= MOST => Ok(std::time::Duration::from_secs_f64(seconds)),
        _ => Err(format!("it must be a number of seconds above 0 and at most {MOST}")),
    }
}

/// One of `values`, by its name. Help, errors and shell completion list the names.
pub(crate) fn one_of<T: Clone + Send + Sync + 'static>(
    values: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let values: Vec<_> = values.into_iter().collect();
    PossibleValuesParser::new(values.iter().map(|&(name, _)| name)).map(move |chosen| {
        values.iter().find(|&&(name, _)| name == chosen).expect("clap lets only listed names through").1.clone()
    })
}

/// Any strategy.
pub(crate) fn strategy() -> impl TypedValueParser<Value = &'static dyn Strategy> {
    one_of(queens::every_strategy().map(|strategy| (strategy.about().name, strategy)))
}

pub(crate) fn piece() -> impl TypedValueParser<Value = Piece> {
    one_of(Piece::ALL.iter().map(|&piece| (piece.name(), piece)))
}

/// What is placed, and on what.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Rules {
    /// The piece to place; an amazon moves as a queen and as a knight
    #[arg(long, default_value = "queen", value_parser = piece())]
    pub(crate) piece: Piece,
    /// Whether the board's edges are joined, the left to the right and the top to the bottom
    #[arg(long, default_value = "plane", value_parser = one_of([Surface::Plane, Surface::Torus].map(|it| (it.name(), it))))]
    pub(crate) surface: Surface,
}

impl Rules {
    pub(crate) fn job(self, n: usize) -> Job {
        Job::new(n).with_piece(self.piece).with_surface(self.surface)
    }
}

pub(crate) fn board_format() -> impl TypedValueParser<Value = board::Format> {
    one_of(board::Format::ALL.iter().map(|&format| (format.name(), format)))
}

/// The format that `--format` gave. By default a board is drawn, unless it is too wide to read.
pub(crate) fn board_format_for(given: Option<board::Format>, n: usize) -> board::Format {
    const MOST_DRAWN: usize = 100;
    given.unwrap_or(if n > MOST_DRAWN { board::Format::Columns } else { board::Format::Text })
}

pub(crate) fn surface() -> impl TypedValueParser<Value = Surface> {
    one_of(Surface::ALL.iter().map(|&surface| (surface.name(), surface)))
}

/// A kernel that this processor has, where `auto` is the fastest of them; or `gpu`, or some cards as in `gpu:0,2`.
pub(crate) fn kernel() -> impl TypedValueParser<Value = Kernel> {
    let named = Kernel::ALL.iter().chain([&Kernel::Gpu(Cards::ALL)]).map(|&kernel| (kernel.name(), kernel));
    OrCards(one_of([("auto", Kernel::best())].into_iter().chain(named)).try_map(|kernel| {
        if kernel.is_available() || kernel.is_gpu() { Ok(kernel) } else { Err(queens::Unsupported::Kernel(kernel)) }
    }))
}

/// Takes `gpu:` and some cards' numbers, and leaves any other text to the parser within.
#[derive(Clone)]
struct OrCards<P>(P);

impl<P: TypedValueParser<Value = Kernel>> TypedValueParser for OrCards<P> {
    type Value = Kernel;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, text: &OsStr) -> Result<Kernel, clap::Error> {
        const CARDS: &str = "gpu:";
        match text.as_encoded_bytes().starts_with(CARDS.as_bytes()) {
            true => (|text: &str| text[CARDS.len()..].parse().map(Kernel::Gpu)).parse_ref(command, argument, text),
            false => self.0.parse_ref(command, argument, text),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

/// Starts the threads that `--threads` and `--pin` ask for, and warns where it cannot. A signal stops their work.
pub(crate) fn control(threads: Option<usize>, pin: bool) -> anyhow::Result<Control<'static>> {
    let warn = &|progress: Progress<'_>| {
        if let Progress::Warning(warning) = progress {
            output::warn(warning);
        }
    };
    let control = Control::new().with_stop(signals::stop_flag()?).with_progress(warn);
    let threads = threads.unwrap_or_else(queens::default_threads);
    let control = if pin { control.with_pinned_threads(threads) } else { control.with_threads(threads) };
    control.shortfalls().iter().for_each(output::warn);
    Ok(control)
}

/// The seed that `--seed` gave, or a new one that is short enough to type again.
pub(crate) fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| fastrand::u32(..).into())
}

/// The forms in which most commands print their results.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
}
