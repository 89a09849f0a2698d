//! Builds and runs somebody's program, confined and within limits.
