//! Puts the marks into a folder without losing anything that was there.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use queens_folder::Generated;

use crate::render::{self, BYTE_ORDER_MARK, CSV_HEADING, JSON_MARK, MARK};
use crate::{Class, Error, Grades};

const PAGE: &str = "index.html";
const CSV: &str = "grades.csv";
const JSON: &str = "grades.json";

/// A folder that a class's marks can be written into.
#[derive(Debug)]
pub struct Folder(queens_folder::Folder);

impl Folder {
    /// Creates the folder if need be. It fails if writing there does, or would lose a file that grading did not write.
    pub fn prepare(path: &Path, class: &Class) -> Result<Self, Error> {
        let shared = [(PAGE, MARK), (CSV, CSV_HEADING), (JSON, JSON_MARK)].map(|(name, mark)| (name.into(), mark));
        let own = class.entries.iter().map(|entry| (file_of(&entry.name), MARK));
        let generated = shared.into_iter().chain(own).map(|(name, mark)| Generated { name, mark });
        Ok(Self(queens_folder::Folder::prepare(path, generated.collect())?))
    }

    /// Writes the page, the marks and each student's file, and returns the path of the page.
    pub fn write(&self, grades: &Grades) -> Result<PathBuf, Error> {
        // This file is for a spreadsheet, which takes it for UTF-8 only by the mark.
        let csv = format!("{BYTE_ORDER_MARK}{}", grades.csv().trim_start_matches(BYTE_ORDER_MARK));
        let mut files = vec![(PAGE.into(), render::page(grades)), (CSV.into(), csv), (JSON.into(), grades.json())];
        files.extend(grades.students.iter().map(|student| (file_of(&student.name), render::advice(grades, student))));
        Ok(self.0.write(&files, false)?.join(PAGE))
    }
}

fn file_of(student: &str) -> String {
    format!("{student}.txt")
}

/// Whether `path` is a folder that marks were written into.
pub(crate) fn holds_marks(path: &Path) -> bool {
    let (page, mut opening) = (path.join(PAGE), [0; 128]);
    page.is_file()
        && File::open(page).and_then(|mut file| file.read_exact(&mut opening)).is_ok()
        && String::from_utf8_lossy(&opening).contains(MARK)
}
