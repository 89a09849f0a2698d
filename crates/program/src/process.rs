//! Starts one process, watches it until it ends, and leaves nothing of it running.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};
use std::{mem, thread};

use crate::census::Census;
use crate::group::{Group, end_descendants};
use crate::{Ending, Error, Limit, Limits, Printed, Run, Stop};

/// How often a program is looked at. Each look takes a little time from the machine.
pub(crate) const POLL: Duration = Duration::from_millis(20);
/// How long to wait for the rest of the output, in case something that left the group holds a pipe open.
const DRAIN: Duration = Duration::from_secs(1);

/// Read while files are written, and written while a process starts. For an instant a new process holds every file that
/// any thread has open, and a program that is open for writing cannot be run.
pub(crate) static STARTING: RwLock<()> = RwLock::new(());

/// A process that is ready to start.
pub(crate) struct Launch<'a> {
    pub command: Command,
    pub input: String,
    pub time: Duration,
    /// The most bytes of stdout that are kept whole.
    pub kept: u64,
    /// For a program that is not trusted. Its command must come from [`behind_a_gate`].
    pub cell: Option<Cell<'a>>,
}

/// The bounds of a program that is not trusted.
pub(crate) struct Cell<'a> {
    pub limits: &'a Limits,
    pub scratch: &'a Path,
    /// `None` if it is only watched.
    pub access: Option<Access>,
}

/// What a confined program may reach, beside the system's own files.
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(crate) struct Access {
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
    /// Folders that stay unreadable even if they lie inside a readable one.
    pub hidden: Vec<PathBuf>,
    /// Whether it may mark a file as a program, as a linker does.
    pub links: bool,
}

/// `program`, run by a shell that first sets the kernel's limits, prints a line, and waits to read one.
///
/// Until then nothing of the program's runs. So the time of starting a process is not charged to it, and it never
/// lives beside the thread that confined it, which it would be allowed to signal.
#[cfg(unix)]
pub(crate) fn behind_a_gate(program: &Path, limits: &Limits) -> Command {
    /// What a runtime may reserve without using it.
    const RESERVED: u64 = 2 << 30;
    let (kilobytes, blocks) = (limits.memory.saturating_add(RESERVED) >> 10, limits.disk / 512 + 1);
    let tasks = crate::census::tasks_of_the_machine().map(|others| others + 2 * limits.tasks);
    // Shells differ in their letter for processes.
    let tasks = tasks.map(|tasks| format!("ulimit -u {tasks} || ulimit -p {tasks};")).unwrap_or_default();
    let mut command = crate::command::shell(&format!(
        "{{ ulimit -c 0; ulimit -d {kilobytes}; ulimit -f {blocks}; {tasks} }} 2>/dev/null; umask 077; \
         echo; read -r _ && exec \"$@\" 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-"
    ));
    command.arg("sh").arg(program);
    command
}

#[cfg(not(unix))]
pub(crate) fn behind_a_gate(program: &Path, _: &Limits) -> Command {
    Command::new(program)
}

impl Launch<'_> {
    pub(crate) fn run(self, stop: Stop<'_>) -> Result<Run, Error> {
        let Self { mut command, input, time, kept, cell } = self;
        let starting = STARTING.write().unwrap_or_else(PoisonError::into_inner);
        let group = Group::around(&mut command)?;
        let ((stdin_end, mut stdin), (mut stdout, stdout_end), (stderr, stderr_end)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        command.stdin(stdin_end).stdout(stdout_end).stderr(stderr_end);
        let (reading, all_read) = mpsc::channel();
        let stderr = Listener::to(stderr, 0, reading.clone())?;

        let mut began = Instant::now();
        let mut child = spawn(command, cell.as_ref().and_then(|cell| cell.access.as_ref()), &group)?;
        let is_gated = cfg!(unix) && cell.is_some();
        if is_gated {
            stdout.read_exact(&mut [0]).map_err(|_| io::Error::other("the shell that starts it ended too soon"))?;
        }
        drop(starting);
        let stdout = Listener::to(stdout, kept, reading)?;
        let (id, (send_exit, exited)) = (child.id(), mpsc::channel());
        // A thread of its own sees the exit at once, where polling would round the time up.
        thread::Builder::new().spawn(move || send_exit.send((child.wait(), Instant::now())))?;
        if is_gated {
            began = Instant::now();
            stdin.write_all(b"\n")?;
        }
        // It need not read its input, and may have ended already.
        let _ = stdin.write_all(input.as_bytes());
        drop(stdin);

        let mut census = Census::of(group.id());
        let flood = || {
            let most = cell.as_ref()?.limits.output;
            (stdout.lock().bytes().max(stderr.lock().bytes()) > most).then_some(Limit::Output(most))
        };
        let passed = |census: &mut Census| cell.as_ref().and_then(|cell| census.take(cell.limits, cell.scratch));
        let (ending, took) = loop {
            if let Ok((status, ended)) = exited.recv_timeout(POLL.min(time.saturating_sub(began.elapsed()))) {
                let ending = passed(&mut census).map_or(Ending::Exited(status?), Ending::Passed);
                break (Some(ending), ended.saturating_duration_since(began));
            }
            let ending = flood().or_else(|| passed(&mut census)).map(Ending::Passed);
            let is_late = began.elapsed() >= time;
            let ending = ending.or(is_late.then(|| Ending::TimedOut { starved: census.was_starved(time) }));
            if ending.is_some() || stop() {
                let took = began.elapsed();
                if cell.as_ref().is_none_or(|cell| cell.access.is_none()) {
                    end_descendants(id);
                }
                break (ending, took);
            }
        };
        drop(group);
        let ending = ending.ok_or(Error::Stopped)?;
        drain(&all_read, stop)?;
        let ending = flood().map_or(ending, Ending::Passed);
        let (stdout, stderr) = (mem::take(&mut *stdout.lock()), mem::take(&mut *stderr.lock()));
        Ok(Run { ending, time: took, stdout, stderr })
    }
}

/// It takes the command, since that holds our copies of the program's ends of the pipes.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn spawn(mut command: Command, access: Option<&Access>, group: &Group) -> Result<Child, Error> {
    match access {
        None => Ok(command.spawn()?),
        #[cfg(target_os = "linux")]
        Some(access) => crate::confine::spawn(command, access, group.id()),
        #[cfg(not(target_os = "linux"))]
        Some(_) => Err(Error::CannotConfine("that needs Linux".into())),
    }
}

fn drain(all_read: &Receiver<()>, stop: Stop<'_>) -> Result<(), Error> {
    let began = Instant::now();
    while all_read.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) && began.elapsed() < DRAIN {
        if stop() {
            return Err(Error::Stopped);
        }
    }
    Ok(())
}

/// A thread that reads a pipe. It only copies, so that the program never waits for it.
struct Listener(Arc<Mutex<Printed>>);

impl Listener {
    /// The thread drops `reading` at the pipe's end.
    fn to(mut pipe: io::PipeReader, kept: u64, reading: Sender<()>) -> io::Result<Self> {
        let printed = Arc::default();
        let listener = Self(Arc::clone(&printed));
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            loop {
                match pipe.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => break,
                    Ok(length) => listener.lock().add(&chunk[..length], kept),
                }
            }
            drop(reading);
        })?;
        Ok(Self(printed))
    }

    fn lock(&self) -> MutexGuard<'_, Printed> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
