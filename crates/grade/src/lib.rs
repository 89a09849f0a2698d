//! The one judge: a task and an answer in, a verdict out.
//!
//! ```
//! use queens_grade::{Demand, Outcome, Task, judge};
//!
//! let task = Task::new(Demand::CountOrAll, 4);
//! assert_eq!(judge(&task, "1 3 0 2\n2 0 3 1".as_bytes()).outcome(), Outcome::Right);
//! assert_eq!(judge(&task, "Found 3 solutions".as_bytes()).reason(), "n = 4 has 2 solutions, not 3");
//! ```

mod task;
mod verdict;

pub use queens_board::Mistake as Hint;
pub use task::{CountPattern, Demand, PatternError, Task};
pub use verdict::{Exhibit, Outcome, Remedy, Verdict, judge};
