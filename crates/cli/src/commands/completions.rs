//! `queens completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, Outcome, output};

/// Print a script that makes a shell complete these commands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens completions bash")]
pub(crate) struct Arguments {
    /// The shell to write it for
    shell: Shell,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Outcome> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "queens", &mut script);
        output::print(|out| out.write_all(&script))?;
        Ok(Outcome::Done)
    }
}
