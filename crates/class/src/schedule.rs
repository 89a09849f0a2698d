//! The order of the work: what goes side by side, and what goes alone.
//!
//! Every time that is reported comes from a run that had the machine to itself. Builds need no time, and neither does
//! a run that will never end, so those go side by side. So at each size the programs that may well run out of time are
//! tried together first. The others, and any of these that did finish, then run one after another.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use queens_grade::{Demand, Task};
use queens_program::{BuildError, Ending, Error, Program};
use queens_run::{Control, Progress};

use crate::grades::{Mark, Student, Verdict};
use crate::roll::Entry;
use crate::standing::{Growth, Leaderboard};
use crate::{Class, judging};

/// A time that the leaderboard rests on, if it is shorter than this many seconds, is the fastest of so many runs.
const SHORT: f64 = 0.2;
const SHORT_RUNS: usize = 3;

/// A student, and what is still to be run.
struct Candidate<'a> {
    student: Student,
    /// `None` if it could not be built.
    program: Option<Program<'a>>,
}

struct Schedule<'a> {
    class: &'a Class,
    control: &'a Control<'a>,
    /// Builds and marks.
    done: AtomicU64,
}

/// Every student who could be graded, and a sentence for each reason why others could not.
pub(crate) fn grade(class: &Class, control: &Control<'_>) -> Result<(Vec<Student>, Vec<String>), Error> {
    let schedule = Schedule { class, control, done: AtomicU64::new(0) };
    schedule.advance(0);
    let (mut candidates, mut faults) = (Vec::new(), BTreeMap::<String, Vec<&str>>::new());
    for (entry, built) in class.entries.iter().zip(schedule.side_by_side(&class.entries, |entry| schedule.build(entry)))
    {
        match built {
            Ok(candidate) => candidates.push(candidate),
            Err(Error::Tool(fault)) => faults.entry(fault).or_default().push(&entry.name),
            Err(error) => return Err(error),
        }
    }
    let is_unused = candidates.iter().filter_map(|one| one.program.as_ref()).all(|one| one.language().is_some());
    if class.options.command.is_some() && is_unused {
        let warning =
            "the command was not used: every program is in a known language, and it names no tool or file of theirs";
        control.tell(Progress::Warning(warning));
    }
    for n in class.options.sizes.clone() {
        schedule.mark_all(&mut candidates, n)?;
    }
    for candidate in &mut candidates {
        schedule.reconsider_size_one(candidate)?;
    }
    schedule.retime_the_ranked(&mut candidates)?;
    let faults = faults.into_iter().map(|(fault, names)| format!("{fault}. Not graded: {}", names.join(", ")));
    Ok((candidates.into_iter().map(|candidate| candidate.student).collect(), faults.collect()))
}

impl<'a> Schedule<'a> {
    fn build(&self, Entry { name, path }: &Entry) -> Result<Candidate<'a>, Error> {
        let control = self.control;
        if control.is_stopped() {
            return Err(Error::Stopped);
        }
        let built = self.class.workshop.build(path, &|| control.is_stopped());
        self.advance(1);
        let mut student = Student { name: name.clone(), program: None, marks: Vec::new() };
        match built {
            Ok(program) => {
                student.program =
                    Some((program.main().to_string_lossy().replace(char::is_control, " "), program.language()));
                return Ok(Candidate { student, program: Some(program) });
            }
            Err(BuildError::Other(error)) => return Err(error),
            Err(BuildError::Unbuilt { reason, messages }) => {
                let unbuilt = |n| Mark::without_a_run(n, Verdict::Unbuilt, reason.clone());
                student.marks = self.class.options.sizes.clone().map(unbuilt).collect();
                student.marks.iter_mut().take(1).for_each(|mark| mark.evidence.printed.clone_from(&messages));
            }
        }
        Ok(Candidate { student, program: None })
    }

    /// Gives every candidate its mark at size `n`.
    fn mark_all(&self, candidates: &mut [Candidate<'_>], n: usize) -> Result<(), Error> {
        let (options, has_company) = (&self.class.options, self.control.threads() > 1);
        let tried = self.side_by_side(candidates, |candidate| match candidate.to_run() {
            Some(program) if has_company && candidate.may_time_out(options.time.as_secs_f64()) => {
                self.time_out(program, n)
            }
            _ => Ok(None),
        });
        for (candidate, timed_out) in candidates.iter_mut().zip(tried) {
            let mark = match (timed_out?, candidate.to_run(), candidate.timed_out_at()) {
                (Some(mark), ..) => Some(mark),
                (_, Some(program), _) => Some(self.mark(program, n, options.demand)?),
                (_, _, Some(at)) => {
                    Some(Mark::without_a_run(n, Verdict::Timeout, format!("not run, since n = {at} took too long")))
                }
                _ => None,
            };
            candidate.student.marks.extend(mark);
            self.advance(1);
        }
        Ok(())
    }

    /// The mark of a program that runs out of time through no fault of its neighbours. Any other gets none yet.
    fn time_out(&self, program: &Program<'_>, n: usize) -> Result<Option<Mark>, Error> {
        let (options, control) = (&self.class.options, self.control);
        let run = program.run(n, options.limits(n), &|| control.is_stopped())?;
        let mark = || judging::mark(&run, n, Task::new(options.demand, n), options.time.as_secs_f64());
        Ok((run.ending == Ending::TimedOut { starved: false }).then(mark))
    }

    fn mark(&self, program: &Program<'_>, n: usize, demand: Demand) -> Result<Mark, Error> {
        let (options, control) = (&self.class.options, self.control);
        let (stop, allowed) = (&|| control.is_stopped(), options.time.as_secs_f64());
        let task = Task { count_pattern: options.count_pattern.clone(), ..Task::new(demand, n) };
        program.run(n, options.limits(n), stop)?.examine(stop, move |run| judging::mark(&run, n, task, allowed))
    }

    /// A lone `0` at n = 1 is a wrong count, unless it comes from a program that lists boards: then it is the one board.
    fn reconsider_size_one(&self, Candidate { student, program }: &mut Candidate<'_>) -> Result<(), Error> {
        let lists_boards = student.marks.iter().any(|mark| mark.n > 1 && mark.evidence.lists_boards);
        let first = student.marks.iter_mut().find(|mark| mark.n == 1 && mark.verdict == Verdict::Wrong);
        if let (Some(first), Some(program), true) = (first, program, lists_boards)
            && self.class.options.demand == Demand::CountOrAll
            && let again @ Mark { verdict: Verdict::Right, .. } = self.mark(program, 1, Demand::All)?
        {
            *first = again;
        }
        Ok(())
    }

    /// One hiccup of the machine can double a short time, and must decide neither a place nor a growth.
    fn retime_the_ranked(&self, candidates: &mut [Candidate<'_>]) -> Result<(), Error> {
        let Some(Leaderboard { n, places }) = Leaderboard::of(candidates.iter().map(|one| &one.student)) else {
            return Ok(());
        };
        let ranked = HashSet::<String>::from_iter(places.iter().map(|(student, _)| student.name.clone()));
        for _ in 1..SHORT_RUNS {
            for Candidate { student, program } in candidates.iter_mut() {
                let Some(program) = program.as_ref().filter(|_| ranked.contains(&student.name)) else { continue };
                let sizes = [n, Growth::of(student).map_or(n, |growth| growth.from)];
                for mark in
                    student.marks.iter_mut().filter(|mark| sizes.contains(&mark.n) && mark.seconds < Some(SHORT))
                {
                    let again = self.mark(program, mark.n, self.class.options.demand)?;
                    if again.verdict == Verdict::Right && again.seconds < mark.seconds {
                        *mark = again;
                    }
                }
            }
        }
        Ok(())
    }

    /// Does `work` for each item, on all the threads, and gives the results in the items' order.
    fn side_by_side<I: Sync, T: Send>(&self, items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
        let queue = Mutex::new(items.iter().enumerate());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let each = |_| Vec::from_iter(std::iter::from_fn(next).map(|(place, item)| (place, work(item))));
        BTreeMap::from_iter(self.control.on_each_thread(each).into_iter().flatten()).into_values().collect()
    }

    fn advance(&self, steps: u64) {
        let units = (self.class.entries.len() * (1 + self.class.options.sizes.clone().count())) as u64;
        self.control.tell(Progress::Units { done: self.done.fetch_add(steps, Ordering::Relaxed) + steps, units });
    }
}

impl<'a> Candidate<'a> {
    fn timed_out_at(&self) -> Option<usize> {
        self.student.marks.iter().find(|mark| mark.verdict == Verdict::Timeout).map(|mark| mark.n)
    }

    fn to_run(&self) -> Option<&Program<'a>> {
        self.program.as_ref().filter(|_| self.timed_out_at().is_none())
    }

    /// Whether nothing is known of it yet, or its last step, taken again, would pass the limit.
    fn may_time_out(&self, allowed: f64) -> bool {
        match &self.student.marks[..] {
            [] => true,
            [.., before, last] => {
                before.seconds.zip(last.seconds).is_some_and(|(before, last)| last * last / before > allowed)
            }
            [_] => false,
        }
    }
}
