//! Measures N-Queens strategies and renders the complexity report.
