//! `queens compare`.

use std::path::PathBuf;

use anyhow::Result;
use queens_report::Results;

use crate::{Outcome, output};

/// Compare two reports; the status is 1 on a slowdown, a wrong count, or a size lost through slowness
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens compare reports/before reports/latest --threshold 5")]
pub(crate) struct Arguments {
    /// The earlier report's folder, or its results.json
    old: PathBuf,
    /// The later report's folder, or its results.json
    new: PathBuf,
    /// The least change in time that matters
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = share, allow_negative_numbers = true)]
    threshold: f64,
}

fn share(percent: &str) -> Result<f64, &'static str> {
    let number = percent.trim().trim_end_matches('%').parse::<f64>().ok();
    let number = number.filter(|number| number.is_finite() && number.is_sign_positive());
    number.map(|number| number / 100.0).ok_or("it must be a percentage of 0 or more, such as 10")
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        let comparison =
            queens_report::compare(&Results::read(&self.old)?, &Results::read(&self.new)?, self.threshold)?;
        comparison.warnings().iter().for_each(output::warn);
        output::unless_closed(output::print_line(&comparison))?;
        Ok(if comparison.has_regression() { Outcome::No } else { Outcome::Done })
    }
}
