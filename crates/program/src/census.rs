//! Counts what a running program uses, with all that it started.
//!
//! The kernel's own limits cannot do this. Those on memory are for one process, and count what a runtime has only
//! reserved. The one on processes counts all of the user's, and root ignores it. So they are set loosely, to bound what
//! can happen between two counts. Processes are counted on Linux only, since the figures come from `/proc`.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind::{InvalidFilename, PermissionDenied};
use std::path::Path;
use std::time::Duration;

use walkdir::WalkDir;

use crate::{Limit, Limits};

/// What even an empty file is charged, so that a million of them pass the limit too.
const LEAST_FILE_BYTES: u64 = 16 << 10;
/// A program that was ready to run, and had a processor for less than this share of its time, was starved.
const FAIR_SHARE: f64 = 0.8;
/// `/proc` gives processor time in hundredths of a second.
const TICKS_A_SECOND: f64 = 100.0;

pub(crate) struct Census {
    group: u32,
    /// Processes of other groups, which need no second look.
    strangers: HashSet<u32>,
    latest: Usage,
}

#[derive(Default)]
struct Usage {
    tasks: u64,
    memory: u64,
    ticks: u64,
    is_running: bool,
}

impl Census {
    pub(crate) fn of(group: u32) -> Self {
        // The leader is ours.
        Self { group, strangers: HashSet::from([group]), latest: Usage::default() }
    }

    /// Counts again, and says which limit has been passed, if one has.
    pub(crate) fn take(&mut self, limits: &Limits, scratch: &Path) -> Option<Limit> {
        self.latest = Usage::default();
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        for process in entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()) {
            if !self.strangers.contains(&process) {
                self.count(process);
            }
        }
        if self.latest.tasks > limits.tasks {
            Some(Limit::Tasks(limits.tasks))
        } else if self.latest.memory > limits.memory {
            Some(Limit::Memory(limits.memory))
        } else {
            holds_more(scratch, limits.disk).then_some(Limit::Disk(limits.disk))
        }
    }

    pub(crate) fn was_starved(&self, time: Duration) -> bool {
        self.latest.is_running && (self.latest.ticks as f64) < FAIR_SHARE * TICKS_A_SECOND * time.as_secs_f64()
    }

    /// Adds one process, unless it has just ended. The fields are numbered as in proc_pid_stat(5).
    fn count(&mut self, process: u32) -> Option<()> {
        let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
        // The second field is a name in brackets, and the program may have put anything in it.
        let after_name = stat.rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_whitespace().collect();
        let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
        if number(5)? != u64::from(self.group) {
            self.strangers.insert(process);
            return None;
        }
        self.latest.ticks += number(14)? + number(15)? + number(16)? + number(17)?;
        self.latest.tasks += number(20)?;
        self.latest.memory += number(24)? * page_bytes();
        // Only the first thread's state is given, so any of the others may be running.
        self.latest.is_running |= fields[0] == "R" || number(20)? > 1;
        Some(())
    }
}

/// A folder that is locked, or too deep to be reached, could hold anything.
fn holds_more(folder: &Path, most: u64) -> bool {
    let mut bytes = 0;
    WalkDir::new(folder).into_iter().any(|entry| match entry.and_then(|entry| entry.metadata()) {
        Ok(file) => {
            bytes += file.len().max(LEAST_FILE_BYTES);
            bytes > most
        }
        Err(error) => error.io_error().is_some_and(|error| matches!(error.kind(), PermissionDenied | InvalidFilename)),
    })
}

/// How many processes and threads the whole machine has.
#[cfg(unix)]
pub(crate) fn tasks_of_the_machine() -> Option<u64> {
    fs::read_to_string("/proc/loadavg").ok()?.split([' ', '/']).nth(4)?.parse().ok()
}

fn page_bytes() -> u64 {
    #[cfg(target_os = "linux")]
    return rustix::param::page_size() as u64;
    #[cfg(not(target_os = "linux"))]
    return 4096;
}
