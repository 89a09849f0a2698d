//! Traces of N-Queens searches, and the page that plays them.
