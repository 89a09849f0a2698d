//! A file for each command: its arguments, and the little that joins them to a library.

pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod completions;
pub(crate) mod count;
pub(crate) mod estimate;
pub(crate) mod find;
pub(crate) mod grade;
pub(crate) mod merge;
pub(crate) mod pawns;
pub(crate) mod puzzle;
pub(crate) mod report;
pub(crate) mod solve;
pub(crate) mod strategies;
pub(crate) mod trace;
pub(crate) mod verify;
