//! The leaderboard, and how each time grows with the size.

use crate::grades::{Student, Verdict};

pub(crate) struct Leaderboard<'a> {
    /// The largest size at which all of them are right.
    pub n: usize,
    /// Each with its seconds at that size, fastest first.
    pub places: Vec<(&'a Student, f64)>,
}

/// How many times as long each size takes as the one before, between two sizes.
#[derive(Clone, Copy)]
pub(crate) struct Growth {
    pub factor: f64,
    pub from: usize,
    pub to: usize,
}

/// Less work than this, in seconds, is lost among the hiccups of starting a process.
const LEAST_WORK: f64 = 0.005;

impl<'a> Leaderboard<'a> {
    /// Of the right programs: those that never fail but by running out of time, and finish at least half of the sizes.
    /// One that hangs on a small board would otherwise have everybody ranked there.
    pub(crate) fn of(students: impl IntoIterator<Item = &'a Student>) -> Option<Self> {
        let is_ranked = |student: &&Student| {
            student.marks.iter().all(|mark| matches!(mark.verdict, Verdict::Right | Verdict::Timeout))
                && 2 * student.right().count() >= student.marks.len()
        };
        let ranked = Vec::from_iter(students.into_iter().filter(is_ranked));
        let n = ranked.iter().filter_map(|student| Some(student.right().next_back()?.n)).min()?;
        let place = |student: &'a Student| Some((student, student.right().find(|mark| mark.n == n)?.seconds?));
        let mut places = Vec::from_iter(ranked.into_iter().filter_map(place));
        places.sort_by(|a, b| a.1.total_cmp(&b.1));
        Some(Self { n, places })
    }
}

impl Growth {
    /// A program's shortest time stands for its start-up, which is no part of its search.
    pub(crate) fn of(student: &Student) -> Option<Self> {
        let times = student.times();
        Self::over(student.marks.first()?.n, &times, times.iter().flatten().copied().reduce(f64::min)?)
    }

    /// Of `times`, which begin at size `smallest`: over the last two steps, since odd and even sizes differ, or else
    /// the last one. A time that is little more than `start_up` says nothing of growth.
    pub(crate) fn over(smallest: usize, times: &[Option<f64>], start_up: f64) -> Option<Self> {
        let least = if start_up > 0.0 { (start_up / 2.0).max(LEAST_WORK) } else { 0.0 };
        let work = |place: usize| Some(times[place]? - start_up).filter(|&work| work >= least);
        let last = times.iter().rposition(Option::is_some)?;
        let first =
            [2, 1].into_iter().filter_map(|steps| last.checked_sub(steps)).find(|&first| work(first).is_some())?;
        let factor = (work(last)? / work(first)?).powf(1.0 / (last - first) as f64);
        Some(Self { factor, from: smallest + first, to: smallest + last })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grades::Mark;

    /// From n = 1 on. A zero is a timeout, and a negative time is a wrong answer.
    fn student(name: &str, seconds: &[f64]) -> Student {
        let mark = |(n, &seconds): (usize, &f64)| {
            let verdict = [Verdict::Wrong, Verdict::Timeout, Verdict::Right]
                [usize::from(seconds >= 0.0) + usize::from(seconds > 0.0)];
            Mark { seconds: Some(seconds.abs()).filter(|&s| s > 0.0), ..Mark::without_a_run(n, verdict, String::new()) }
        };
        Student { name: name.into(), program: None, marks: (1..).zip(seconds).map(mark).collect() }
    }

    #[test]
    fn right_programs_are_ranked_at_the_largest_size_that_they_share() {
        let students = [
            student("slow", &[1.0, 2.0, 9.0, 0.0]),
            student("fast", &[1.0, 3.0, 4.0, 5.0]),
            student("wrong", &[0.1, 0.1, 0.1, -0.1]),
            student("hangs", &[0.1, 0.0, 0.0, 0.0]),
        ];
        let Leaderboard { n, places } = Leaderboard::of(&students).unwrap();
        assert_eq!(
            (n, Vec::from_iter(places.iter().map(|(one, seconds)| (&*one.name, *seconds)))),
            (3, vec![("fast", 4.0), ("slow", 9.0)])
        );
    }

    #[test]
    fn growth_leaves_out_start_up() {
        let growth = |seconds| Growth::of(&student("", seconds)).map(|it| (it.factor, it.from, it.to));
        assert_eq!(growth(&[1.0, 3.0, 11.0, 51.0]), Some((5.0, 2, 4)));
        assert_eq!(growth(&[1.0, 1.1, 3.0, 9.0]), Some((4.0, 3, 4)));
        assert_eq!(growth(&[1.0, 1.1, 1.2, 1.5]), None);
    }
}
