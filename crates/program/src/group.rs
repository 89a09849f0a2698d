//! The process group that a program runs in, by which all that it started is ended.
//!
//! The group's leader is a shell of ours, which waits for a pipe to close and then ends the group. So the program ends
//! even if this process is killed outright, and the group's number cannot pass to a stranger while we use it.

use std::io;
use std::process::Command;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// Dropping it ends every process in it. Windows has no such groups.
pub(crate) struct Group {
    #[cfg(unix)]
    leader: std::process::Child,
}

#[cfg(unix)]
impl Group {
    /// A new group, which `command` will join when it is started.
    pub(crate) fn around(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;
        let mut leader = crate::command::shell("trap '' HUP INT TERM; read -r _; kill -s KILL 0");
        leader.env_clear().process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let group = Self { leader: leader.spawn()? };
        command.process_group(group.id() as i32);
        Ok(group)
    }

    pub(crate) fn id(&self) -> u32 {
        self.leader.id()
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        // Either can fail only if there is nothing left to end.
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        let _ = self.leader.wait();
    }
}

#[cfg(not(unix))]
impl Group {
    pub(crate) fn around(_: &mut Command) -> io::Result<Self> {
        Ok(Self {})
    }

    pub(crate) fn id(&self) -> u32 {
        0
    }
}

/// Ends a process and all below it. One that is not confined can leave its group, as `timeout` and `setsid` do.
pub(crate) fn end_descendants(root: u32) {
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing().without_tasks());
    let mut family = Vec::from_iter(system.process(Pid::from_u32(root)));
    while let Some(parent) = family.pop() {
        parent.kill();
        // Windows keeps a dead parent's number, which a younger process may since have taken.
        family.extend(
            system.processes().values().filter(|process| {
                process.parent() == Some(parent.pid()) && process.start_time() >= parent.start_time()
            }),
        );
    }
}
