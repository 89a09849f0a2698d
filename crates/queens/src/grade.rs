//! Judges a solver's answers.
