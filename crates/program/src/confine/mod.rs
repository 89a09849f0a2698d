//! Confines a program, by three of Linux's means.
//!
//! Each of them binds the thread that asks for it, and all that this thread starts. So a new thread gives up its own
//! rights, starts the program, and ends. The rest of this process keeps its rights, and no privilege is needed.

mod calls;
mod files;
mod user;

use std::process::{Child, Command};
use std::thread;

use crate::Error;
use crate::process::Access;

/// Starts `command`, which must be set to join the process group `group`, and can never leave it.
pub(crate) fn spawn(mut command: Command, access: &Access, group: u32) -> Result<Child, Error> {
    let confine_and_spawn = move || {
        let cannot = |what: &str, error: &dyn std::error::Error| Error::CannotConfine(format!("{what} ({error})"));
        let no_landlock = |error| cannot("Landlock is missing or switched off; it came with Linux 5.13", &error);
        files::restrict(access).map_err(no_landlock)?;
        user::give_up_root().map_err(|error| cannot("root's rights cannot be given up", &error))?;
        calls::restrict(group, access.links, files::confines_signals())
            .map_err(|error| cannot("system calls cannot be filtered", &error))?;
        Ok(command.spawn()?)
    };
    thread::scope(|scope| {
        let thread = thread::Builder::new().spawn_scoped(scope, confine_and_spawn)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
