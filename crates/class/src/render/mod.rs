//! Shows the grades. Students' names and output are plain text until each format escapes them.

mod advice;
mod data;
mod page;
mod tables;

pub(crate) use advice::advice;
pub(crate) use data::{BYTE_ORDER_MARK, CSV_HEADING, JSON_MARK};
pub(crate) use page::page;
use queens_grade::Demand;

use crate::Grades;

/// Opens the page and each student's file, and tells them from a teacher's own files of those names.
pub(crate) const MARK: &str = "Written by queens grade";

/// `print the number of solutions, at n = 1 to 10, within 2 s a run`.
fn task(Grades { options, .. }: &Grades) -> String {
    let what = match options.demand {
        Demand::Count => "the number of solutions",
        Demand::All => "every solution",
        Demand::One => "one solution",
        _ => "the number of solutions, or every solution",
    };
    let sizes = match (options.sizes.start(), options.sizes.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    };
    format!("print {what}, at n = {sizes}, within {} s a run", options.time.as_secs_f64())
}
