//! Grades a folder of students' programs.
//!
//! [`Class::open`] reads the folder, and [`Class::grade`] builds, runs and judges each program at each size. The
//! [`Grades`] can be shown as a table, CSV or JSON, and a [`Folder`] takes them with a page and a file for each student.
//! Programs are run by `queens-program`, and every answer is judged by `queens-grade`.

mod class;
mod error;
mod folder;
mod grades;
mod judging;
mod render;
mod roll;
mod rungs;
mod schedule;
mod standing;

pub use class::{Class, Options};
pub use error::Error;
pub use folder::Folder;
pub use grades::Grades;
