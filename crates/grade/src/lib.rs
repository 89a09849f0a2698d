//! The one judge: a task and an answer in, a verdict out.
//!
//! First [`mod@queens_board::read`] settles what the answer says. Only then is that set against the truth, here.
//!
//! ```
//! use queens_grade::{Demand, Outcome, Task, judge};
//!
//! let task = Task::new(Demand::CountOrAll, 4);
//! assert_eq!(judge(&task, "1 3 0 2\n2 0 3 1".as_bytes()).outcome(), Outcome::Right);
//! assert_eq!(judge(&task, "Found 3 solutions".as_bytes()).reason(), "n = 4 has 2 solutions, not 3");
//! assert_eq!(judge(&task, "Homework 2".as_bytes()).outcome(), Outcome::Unreadable);
//! ```

mod census;
mod counts;
mod exhibit;
mod fault;
mod hints;
mod judge;
mod log;
mod problem;
mod record;
mod report;
mod task;
mod verdict;

pub use census::Census;
pub use counts::{Count, Total};
pub use exhibit::Exhibit;
pub use fault::{Fault, Judged};
pub use hints::Hint;
pub use judge::judge;
pub use log::{Misstep, Replay, Rung, Slip, Square, Step};
pub use queens_board::read::{Action, CountPattern, Counted, Form, Move, PatternError, Remedy};
pub use task::{Demand, Task};
pub use verdict::{Outcome, Verdict};
