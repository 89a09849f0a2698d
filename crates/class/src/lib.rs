//! Grades a folder of students' programs.
