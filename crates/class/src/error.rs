//! Why a class could not be graded.

use std::io;
use std::path::PathBuf;

/// Why a class could not be graded. None of these is a student's fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A folder or a file that was named cannot be read.
    #[error("cannot read {}", .0.display())]
    Read(PathBuf, #[source] io::Error),
    /// What was named as the class is a file.
    #[error("{} is not a folder; name the folder that holds a file or a sub-folder for each student", .0.display())]
    NotAFolder(PathBuf),
    /// The folder holds nothing to grade.
    #[error("{} has no students; put a file or a sub-folder in it for each", .0.display())]
    Empty(PathBuf),
    /// The marks would be written among the programs.
    #[error("{} holds students' work; choose another folder for the marks", .0.display())]
    OutAmongPrograms(PathBuf),
    /// A count was asked for that nobody knows.
    #[error("n = {0} has no published count to check against")]
    Unpublished(usize),
    /// This system lacks the means of confinement.
    #[error("students' programs cannot be confined on this system: {0}")]
    CannotConfine(String),
    /// Programs could not be run.
    #[error(transparent)]
    Program(queens_program::Error),
    /// The marks could not be saved.
    #[error(transparent)]
    Folder(#[from] queens_folder::Error),
}

impl From<queens_program::Error> for Error {
    fn from(error: queens_program::Error) -> Self {
        match error {
            queens_program::Error::CannotConfine(why) => Self::CannotConfine(why),
            error => Self::Program(error),
        }
    }
}
