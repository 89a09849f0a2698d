//! `queens grade`.

use anyhow::{Result, bail};

use crate::Outcome;

/// Build, run and judge a folder of programs.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens grade class --sizes 1..10")]
pub(crate) struct Arguments {}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        bail!("this command is not built yet")
    }
}
