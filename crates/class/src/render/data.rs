//! The marks as CSV and as JSON, for spreadsheets and scripts.

use queens_grade::Demand;
use queens_report::as_text;
use serde_json::json;

use crate::Grades;
use crate::grades::{Mark, Student};
use crate::standing::{Growth, Leaderboard};

pub(crate) const CSV_HEADING: &str = "student,n,verdict,seconds,reason";
pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';
/// The format's name, as the file has it.
pub(crate) const JSON_MARK: &str = "\"queens grades\"";

impl Grades {
    /// A line for each student and size. If a name needs one to be read in Excel, it opens with a byte-order mark.
    pub fn csv(&self) -> String {
        let needs_mark = self.students.iter().any(|student| !student.name.is_ascii());
        let opening = if needs_mark { BYTE_ORDER_MARK.to_string().into_bytes() } else { Vec::new() };
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(opening);
        writer.write_record(CSV_HEADING.split(',')).expect("memory can be written to");
        for student in &self.students {
            for Mark { n, verdict, seconds, reason, .. } in &student.marks {
                let seconds = seconds.map(|seconds| format!("{seconds:.6}"));
                let line = (as_text(&student.name), n, verdict, seconds, as_text(reason));
                writer.serialize(line).expect("a flat record can be written to memory");
            }
        }
        String::from_utf8(writer.into_inner().expect("memory can be written to")).expect("only text was written")
    }

    /// All of the marks, with the leaderboard and the growth.
    pub fn json(&self) -> String {
        let growth =
            |growth: Option<Growth>| growth.map(|it| json!({ "factor": it.factor, "from": it.from, "to": it.to }));
        let mark = |Mark { n, verdict, seconds, reason, .. }: &Mark| json!({ "n": n, "verdict": verdict, "seconds": seconds, "reason": reason });
        let student = |student: &Student| {
            let (file, language) = student.program.clone().unzip();
            json!({
                "student": student.name, "file": file, "language": language.flatten(),
                "growth": growth(Growth::of(student)), "marks": Vec::from_iter(student.marks.iter().map(mark)),
            })
        };
        let leaderboard = Leaderboard::of(&self.students).map(|Leaderboard { n, places }| {
            let places = places.iter().map(|(student, seconds)| json!({ "student": student.name, "seconds": seconds }));
            json!({ "n": n, "places": Vec::from_iter(places) })
        });
        let rungs = self
            .rungs
            .iter()
            .map(|rung| json!({ "strategy": rung.name, "seconds": rung.times, "growth": growth(rung.growth) }));
        let task = match self.options.demand {
            Demand::Count => Some("count"),
            Demand::All => Some("all"),
            Demand::One => Some("one"),
            _ => None,
        };
        let graded = json!({
            "task": task, "sizes": Vec::from_iter(self.options.sizes.clone()),
            "seconds_allowed": self.options.time.as_secs_f64(), "confined": !self.options.unconfined,
            "students": Vec::from_iter(self.students.iter().map(student)), "leaderboard": leaderboard,
            "strategies": Vec::from_iter(rungs), "not_graded": self.faults,
        });
        // The format comes first, where it is looked for.
        #[derive(serde::Serialize)]
        struct Stored {
            format: &'static str,
            version: u32,
            #[serde(flatten)]
            graded: serde_json::Value,
        }
        let stored = Stored { format: JSON_MARK.trim_matches('"'), version: 1, graded };
        serde_json::to_string_pretty(&stored).expect("grades hold only strings, numbers and lists") + "\n"
    }
}
