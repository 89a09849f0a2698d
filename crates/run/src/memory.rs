//! What fits under a limit on memory.
//!
//! A failed allocation aborts a Rust program, and a process that outgrows its cgroup is killed. Neither can say what
//! went wrong, so a large job asks beforehand.
//!
//! | limit | set by | what it counts |
//! |---|---|---|
//! | addresses | `ulimit -v`, which Slurm passes on to its jobs | every mapping, used or not |
//! | data | `ulimit -d` | the mappings that can be written |
//! | cgroup | Slurm's `--mem`, containers, systemd | the pages that have been touched |

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use queens_core::Unsupported;

const MB: u64 = 1 << 20;
/// The program's code, libraries and first stack.
const PROGRAM: u64 = 16 * MB;
/// The addresses that glibc sets aside for each thread's heap.
const HEAP: u64 = 64 * MB;
/// A thread's heap and stack.
const THREAD: u64 = HEAP + 4 * MB;
/// Threads besides the pool's: one shows progress, and one watches a deadline. A third share is for the moment in which
/// a heap is mapped at twice its size, to align it.
const SPARE_THREADS: u64 = 3;
/// Buffers and other small things, which nobody asks for.
const SMALL: u64 = 2 * MB;

/// Checks that this process has room for `bytes` more than it holds now, under `ulimit -v`, `ulimit -d` and the limits
/// of its cgroup. Ask before a large allocation, since one that fails aborts the program.
///
/// Nothing is reserved. The error is [`Unsupported::Memory`], which gives the whole need and the limit. A request for
/// less than 2 MB is granted at once, and a larger one takes some microseconds.
pub fn require_memory(bytes: u64) -> Result<(), Unsupported> {
    if bytes < SMALL || Limit::here().ceilings().next().is_none() {
        return Ok(());
    }
    Limit::here().require(bytes, &fs::read_to_string("/proc/self/status").unwrap_or_default())
}

/// One limit on this process.
#[derive(Clone, Copy, Debug)]
struct Ceiling {
    bytes: u64,
    /// What a thread costs under it.
    thread: u64,
    /// The line of `/proc/self/status` that says how much of it is taken.
    taken: &'static str,
}

impl Ceiling {
    fn room(self, threads: usize) -> u64 {
        let started = if threads > 1 { threads as u64 + SPARE_THREADS } else { 0 };
        self.bytes.saturating_sub(PROGRAM + started * self.thread)
    }
}

/// Every limit on this process.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limit([Option<Ceiling>; 3]);

impl Limit {
    pub(crate) fn here() -> Self {
        static CGROUP: LazyLock<Option<u64>> =
            LazyLock::new(|| cgroup_limit(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup")));
        #[cfg(unix)]
        let [addresses, data] = {
            use rustix::process::{Resource, getrlimit};
            [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current)
        };
        #[cfg(not(unix))]
        let [addresses, data] = [None; 2];
        Self::new(addresses, data, *CGROUP)
    }

    fn new(addresses: Option<u64>, data: Option<u64>, cgroup: Option<u64>) -> Self {
        Self([
            addresses.map(|bytes| Ceiling { bytes, thread: THREAD, taken: "VmSize:" }),
            data.map(|bytes| Ceiling { bytes, thread: 4 * MB, taken: "VmData:" }),
            cgroup.map(|bytes| Ceiling { bytes, thread: MB / 4, taken: "VmRSS:" }),
        ])
    }

    fn ceilings(self) -> impl Iterator<Item = Ceiling> {
        self.0.into_iter().flatten()
    }

    /// Whether `bytes` fit beside what `status` says is taken.
    ///
    /// A thread sets its heap aside a moment after it starts, if there is room, and a process that has started threads
    /// may start one more. So those heaps are counted from the threads, whether or not they show yet.
    fn require(self, bytes: u64, status: &str) -> Result<(), Unsupported> {
        let field =
            |name| status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok());
        let size = |name| field(name).map_or(0, |kilobytes: u64| kilobytes << 10);
        let threads = field("Threads:").filter(|&threads| threads > 1).unwrap_or(0);
        self.ceilings().try_for_each(|ceiling| {
            let needed = |heaps: u64| {
                let foreseen = if ceiling.thread == THREAD { PROGRAM + size("VmData:") + heaps * HEAP } else { 0 };
                bytes.saturating_add(SMALL + size(ceiling.taken).max(foreseen))
            };
            let heaps_that_fit = ceiling.bytes.saturating_sub(size("VmData:")) / HEAP;
            let fits = needed(threads.min(heaps_that_fit)) <= ceiling.bytes;
            if fits { Ok(()) } else { Err(Unsupported::memory(needed(threads), ceiling.bytes)) }
        })
    }

    /// How many threads may be started. They get half of the room, and the other half is kept for their tables.
    pub(crate) fn threads(self) -> usize {
        let shares = |ceiling: Ceiling| (ceiling.room(1) / ceiling.thread).saturating_sub(SPARE_THREADS) / 2;
        self.ceilings().map(shares).min().and_then(|threads| threads.max(1).try_into().ok()).unwrap_or(usize::MAX)
    }

    /// How many of a pool's `threads` can each have tables of `bytes`.
    pub(crate) fn workers(self, threads: usize, bytes: u64) -> Result<usize, Unsupported> {
        self.ceilings().try_fold(threads, |workers, ceiling| match ceiling.room(threads).checked_div(bytes) {
            Some(0) => Err(Unsupported::memory(ceiling.bytes - ceiling.room(threads) + bytes, ceiling.bytes)),
            fit => Ok(fit.map_or(workers, |fit| fit.min(workers as u64) as usize)),
        })
    }
}

/// The lowest limit of a process's cgroup and of those above it: Slurm limits the job, and runs the process in a task
/// some levels below. A container may be shown its own cgroup as the root, which is the last place looked in.
///
/// Each line of `membership` is `0::PATH` under version 2, and `ID:CONTROLLERS:PATH` under version 1.
fn cgroup_limit(membership: &str, mount: &Path) -> Option<u64> {
    let hierarchies = membership.lines().filter_map(|line| match line.split_once(':')?.1.split_once(":/")? {
        ("", path) => Some((mount.to_owned(), path, "memory.max")),
        (controllers, path) if controllers.split(',').any(|controller| controller == "memory") => {
            Some((mount.join("memory"), path, "memory.limit_in_bytes"))
        }
        _ => None,
    });
    let files = hierarchies
        .flat_map(|(root, path, file)| Path::new(path).ancestors().map(move |group| root.join(group).join(file)));
    // For no limit, version 2 has the word `max`, and version 1 a number near 2⁶³.
    files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).filter(|&bytes| bytes < 1 << 62).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_and_their_tables_stay_under_the_limit() {
        assert_eq!((Limit::default().threads(), Limit::default().workers(9, u64::MAX)), (usize::MAX, Ok(9)));
        let addresses = |bytes| Limit::new(Some(bytes), None, None);
        let limit = addresses(1000 * MB);
        assert_eq!((limit.threads(), limit.workers(5, 440 * MB), limit.workers(1, 984 * MB)), (5, Ok(1), Ok(1)));
        assert_eq!([0, 4 * MB, 200 * MB].map(|bytes| limit.workers(5, bytes)), [Ok(5), Ok(5), Ok(2)]);
        assert_eq!(limit.workers(5, 500 * MB), Err(Unsupported::memory(1060 * MB, 1000 * MB)));
        assert_eq!((addresses(MB).threads(), addresses(100 * MB).workers(1, 4 * MB)), (1, Ok(1)));
    }

    #[test]
    fn a_cgroup_limits_the_tables_and_hardly_the_threads() {
        let limit = Limit::new(Some(100_000 * MB), None, Some(1000 * MB));
        assert!(limit.threads() > 500);
        assert_eq!([968, 100].map(|tables| limit.workers(61, tables * MB)), [Ok(1), Ok(9)]);
        assert!(limit.workers(61, 969 * MB).is_err());
    }

    #[test]
    fn each_limit_is_set_against_what_it_counts() {
        let status =
            |threads| format!("VmSize:\t 307200 kB\nVmRSS:\t 102400 kB\nVmData:\t 204800 kB\nThreads:\t{threads}");
        let most = Some(1000 * MB);
        for (limit, threads, room) in [
            (Limit::new(most, None, None), 1, 698 * MB),
            (Limit::new(most, most, most), 4, 526 * MB),
            (Limit::new(None, most, None), 1, 798 * MB),
            (Limit::new(None, None, most), 1, 898 * MB),
        ] {
            assert_eq!(limit.require(room, &status(threads)), Ok(()));
            assert_eq!(limit.require(room + 1, &status(threads)), Err(Unsupported::memory(1000 * MB + 1, 1000 * MB)));
        }
        assert_eq!(Limit::default().require(u64::MAX, ""), Ok(()));
    }

    #[test]
    fn the_lowest_limit_above_a_cgroup_holds() {
        let (task, none) = ("/slurm/job_7/step_0/task_0", "9223372036854771712\n");
        for (membership, files, expected) in [
            (
                format!("0::{task}"),
                &[("slurm/job_7/step_0/task_0", "max\n"), ("slurm/job_7", "500\n"), ("slurm", "900\n")][..],
                Some(500),
            ),
            (
                format!("5:cpu:/other\n4:memory:{task}\n0::/"),
                &[("memory/slurm/job_7", "500\n"), ("memory/other", "1\n"), ("memory", none)],
                Some(500),
            ),
            ("4:memory:/docker/1f3a".into(), &[("memory", "700\n")], Some(700)),
            ("0::/".into(), &[("", "700\n")], Some(700)),
            ("4:memory:/\n0::/".into(), &[("memory", none), ("", "max\n")], None),
        ] {
            let mount = tempfile::tempdir().unwrap();
            for (group, limit) in files {
                let file = if group.starts_with("memory") { "memory.limit_in_bytes" } else { "memory.max" };
                fs::create_dir_all(mount.path().join(group)).unwrap();
                fs::write(mount.path().join(group).join(file), limit).unwrap();
            }
            assert_eq!(cgroup_limit(&membership, mount.path()), expected, "{membership}");
        }
    }
}
