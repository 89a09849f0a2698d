//! `queens grade`.
