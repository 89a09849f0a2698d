//! The criterion suite.
fn main() {}
