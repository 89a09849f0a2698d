//! Decides whether one command is slower than another, on a machine that is never quiet.
//!
//! A shared machine is slow for seconds at a time, so two commands that are timed one after the other meet different
//! machines. Here they take turns. A *round* runs each once, in random order, and gives the ratio of their times. A slow
//! spell hits both runs of a round, and a hiccup is as likely to hit either. Rounds go on until an interval for the
//! median ratio lies on one side of the threshold.

mod interval;

use std::fmt;
use std::time::{Duration, Instant};

use queens_core::counted;
use queens_grade::{CountPattern, Demand, Task};
use queens_run::{Control, Progress};

use crate::peer::{Answer, ask};
use crate::results::Status;
use crate::timing::Timing;
use crate::units::{percent, time};
use crate::{Error, Question};

/// The seconds allowed by default, unless that is too few for so many rounds.
const USUAL_SECONDS: f64 = 18.0;
const USUAL_ROUNDS: f64 = 15.0;
/// A run of the new command is ended once it is this many times over the threshold, and has had this many seconds. Its
/// round counts as slower, so a command that hangs is caught like any other slow one.
const HOPELESS: f64 = 3.0;
const LEAST_PATIENCE: f64 = 0.5;

/// Two shell commands to compare, with `{n}` for the size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turns {
    /// The command to compare with.
    pub old: String,
    /// The command that must not be slower.
    pub new: String,
    /// The size of the board.
    pub n: usize,
    /// The least slowdown that matters: 0.1 is 10%.
    pub threshold: f64,
    /// The time allowed for it all. By default 18 seconds, or enough for 15 rounds if that is more.
    pub time: Option<Duration>,
    /// What they count.
    pub question: Question,
    /// What both must print.
    pub demand: Demand,
    /// Where the count is in their output, if it cannot be found without.
    pub count_pattern: Option<CountPattern>,
}

/// What taking turns showed of the new command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    /// It is not slower by more than the threshold.
    NotSlower,
    /// It is.
    Slower,
    /// It crashed or gave a wrong answer, as described.
    Wrong(String),
    /// The time ran out, or the user stopped it, before either was shown.
    Undecided,
}

/// The rounds that were run. It displays as their times, their ratio and the decision.
#[derive(Debug)]
pub struct Rounds {
    /// The seconds of each round's two runs.
    old: Vec<f64>,
    new: Vec<f64>,
    /// How many runs of the new command were ended as hopeless.
    cut_short: usize,
    threshold: f64,
    seconds: f64,
    fault: Option<String>,
}

impl Turns {
    /// A comparison at a threshold of 10%, of commands that print the count or every solution.
    pub fn new(old: impl Into<String>, new: impl Into<String>, n: usize) -> Self {
        let (old, new) = (old.into(), new.into());
        Self {
            old,
            new,
            n,
            question: Question::default(),
            threshold: 0.1,
            time: None,
            demand: Demand::CountOrAll,
            count_pattern: None,
        }
    }
}

/// Runs the two commands in turns. It fails if the old one gives no right answer, or if either's cannot be read.
pub fn take_turns(turns: &Turns, control: &Control<'_>) -> Result<Rounds, Error> {
    if turns.demand != Demand::One && turns.question.published(turns.n).is_none() {
        return Err(Error::NoCount(turns.n));
    }
    let (old, new, threshold) = (Vec::new(), Vec::new(), turns.threshold);
    let rounds = Rounds { old, new, cut_short: 0, threshold, seconds: 0.0, fault: None };
    let allowed = turns.time.map_or(USUAL_SECONDS, |time| time.as_secs_f64());
    let mut referee = Referee { turns, control, began: Instant::now(), allowed, rounds };
    match referee.play() {
        Err(Some(error)) => Err(error),
        _ => Ok(Rounds { seconds: referee.began.elapsed().as_secs_f64(), ..referee.rounds }),
    }
}

struct Referee<'a> {
    turns: &'a Turns,
    control: &'a Control<'a>,
    began: Instant,
    allowed: f64,
    rounds: Rounds,
}

/// Why the rounds end early: for an error, or for a reason that they show themselves.
type Ended = Option<Error>;

impl Referee<'_> {
    fn play(&mut self) -> Result<(), Ended> {
        // The first round is not counted. It fills the caches, and checks both answers before any time is spent.
        let old = self.run(&self.turns.old, f64::INFINITY)?;
        let hopeless = |seconds: f64| LEAST_PATIENCE.max(HOPELESS * (1.0 + self.turns.threshold) * seconds);
        let new = self.run(&self.turns.new, hopeless(old.seconds.unwrap_or(0.0)).max(self.allowed / 3.0))?;
        let [old, new] = self.check(old, new)?;
        let (old, new) = (old.unwrap_or(0.0), new.unwrap_or(0.0));
        let patience = hopeless(old.max(new));
        if self.turns.time.is_none() {
            self.allowed = self.allowed.max(USUAL_ROUNDS * (old + if new > 0.0 { new } else { patience }));
        }
        while self.rounds.decision() == Decision::Undecided {
            self.control.tell(Progress::Stage(&format!("taking turns, round {}", self.rounds.old.len() + 1)));
            let (run_old, run_new) =
                (|| self.run(&self.turns.old, f64::INFINITY), || self.run(&self.turns.new, patience));
            let (old, new) = if fastrand::bool() {
                (run_old()?, run_new()?)
            } else {
                let new = run_new()?;
                (run_old()?, new)
            };
            let [old, new] = self.check(old, new)?;
            self.rounds.old.extend(old);
            self.rounds.new.push(new.unwrap_or(patience));
            self.rounds.cut_short += usize::from(new.is_none());
        }
        Ok(())
    }

    /// Runs a command for at most `patience` seconds, unless the time for it all runs out first.
    fn run(&self, command: &str, patience: f64) -> Result<Answer, Ended> {
        let Turns { n, demand, count_pattern, .. } = self.turns;
        let (task, control) =
            (Task { count_pattern: count_pattern.clone(), ..self.turns.question.task(*demand, *n) }, self.control);
        let (began, allowed) = (self.began, self.allowed);
        let is_over = || control.is_stopped() || began.elapsed().as_secs_f64() >= allowed;
        ask(command, *n, task, patience, &is_over).filter(|_| !is_over()).ok_or(None)
    }

    /// The two times, if neither answer is at fault. A run that was ended has none.
    fn check(&mut self, old: Answer, new: Answer) -> Result<[Option<f64>; 2], Ended> {
        let fault =
            |answer: &Answer| answer.fault.as_ref().filter(|_| answer.status.is_fault()).map(ToString::to_string);
        match (fault(&old), fault(&new)) {
            (None, None) => Ok([old.seconds, new.seconds]),
            (_, Some(fault)) if new.status != Status::Unreadable && !new.is_missing => {
                self.rounds.fault = Some(fault);
                Err(None)
            }
            (Some(fault), _) => Err(Some(Error::NoAnswer("old", fault))),
            (_, Some(fault)) => Err(Some(Error::NoAnswer("new", fault))),
        }
    }
}

impl Rounds {
    fn ratios(&self) -> Option<Timing> {
        Timing::of(&Vec::from_iter(self.new.iter().zip(&self.old).map(|(new, old)| new / old)))
    }

    /// What the rounds show.
    pub fn decision(&self) -> Decision {
        match (&self.fault, self.ratios().and_then(|ratios| interval::of_median(ratios.sorted()))) {
            (Some(fault), _) => Decision::Wrong(fault.clone()),
            (_, Some((least, _))) if least > 1.0 + self.threshold => Decision::Slower,
            (_, Some((_, most))) if most <= 1.0 + self.threshold => Decision::NotSlower,
            _ => Decision::Undecided,
        }
    }
}

impl fmt::Display for Rounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (decision, threshold) = (self.decision(), percent(self.threshold));
        if let Decision::Wrong(fault) = decision {
            return write!(f, "Wrong: the new command gave no right answer: {fault}");
        }
        if let (Some(old), Some(new), Some(ratios)) = (Timing::of(&self.old), Timing::of(&self.new), self.ratios()) {
            writeln!(f, "old       {}\nnew       {}", time(old.median()), time(new.median()))?;
            writeln!(f, "ratio     {:.3}", ratios.median())?;
            if let Some((least, most)) = interval::of_median(ratios.sorted()) {
                writeln!(f, "interval  {least:.3} to {most:.3}, with 99% confidence")?;
            }
        }
        writeln!(f, "rounds    {}, in {}", self.old.len(), time(self.seconds))?;
        if self.cut_short > 0 {
            let runs = counted(self.cut_short, "round");
            writeln!(f, "In {runs} the new command was ended unfinished, so its true time is longer.")?;
        }
        match decision {
            Decision::Slower => write!(f, "Slower: the new command takes more than {threshold} longer."),
            Decision::NotSlower => write!(f, "Not slower: the new command takes at most {threshold} longer."),
            _ if self.old.len() < interval::FEWEST_VALUES => write!(
                f,
                "Undecided: a decision takes at least {} rounds. Give a smaller --size, or more --seconds.",
                interval::FEWEST_VALUES
            ),
            _ => {
                write!(f, "Undecided: the interval holds the threshold of {threshold}. More --seconds would narrow it.")
            }
        }
    }
}
