//! Runs somebody's program at one board size: builds it, confines it, limits it, times it and keeps what it prints.
//!
//! There are two ways in, and both give a [`Run`]:
//!
//! - [`run_command`] runs a shell command that the user typed. It is trusted, so only its time is limited.
//! - A [`Workshop`] builds a file or a folder that somebody else wrote into a [`Program`]. Neither the build nor the
//!   program is trusted: each is confined to a scratch folder, and watched.
//!
//! Either way, all that the program started ends with it. Nothing here judges an answer.

mod census;
mod command;
#[cfg(target_os = "linux")]
mod confine;
mod error;
mod group;
mod language;
mod limits;
mod printed;
mod process;
mod recipe;
mod run;
mod sources;
mod template;
mod toolchain;
mod workshop;

pub use command::run_command;
pub use error::{BuildError, Error};
pub use limits::{Limit, Limits};
pub use printed::Printed;
pub use run::{Ending, Run};
pub use workshop::{Program, Setup, Workshop};

/// Says whether the user has asked for the work to end. It is asked every few milliseconds.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);
