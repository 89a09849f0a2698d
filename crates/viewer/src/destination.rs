//! Which old files a page or a trace may replace: earlier pages and traces, and no others.

use std::path::Path;

use queens_folder::{Destination, Error};

/// Tests that a page or a trace can be written to `path`, and that nothing else would be lost there.
pub fn destination(path: &Path) -> Result<Destination, Error> {
    Destination::prepare(path, |opening| {
        let is_page = opening.starts_with("<!DOCTYPE html>")
            && opening.contains("data:,\">\n<title>")
            && opening.contains(", step by step</title>");
        let is_trace = opening.starts_with(r#"{"version":1,"n":"#) && opening.contains(r#","strategy":""#);
        is_page || is_trace
    })
}
