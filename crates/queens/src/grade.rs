//! Judges a solver's answers. `queens check`, `queens grade`, peers and the lesson page all get their verdicts here.
//!
//! ```
//! use queens::grade::{Demand, Outcome, Task, judge};
//!
//! let task = Task::new(Demand::CountOrAll, 4);
//! assert!(judge(&task, "Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 3, 1]".as_bytes()).is_right());
//!
//! let verdict = judge(&task, "Found 3 solutions".as_bytes());
//! assert_eq!(verdict.outcome(), Outcome::Wrong);
//! assert_eq!(verdict.reason(), "n = 4 has 2 solutions, not 3");
//! ```

pub use queens_grade::*;
