//! The one judge: a task and an answer in, a verdict out.
