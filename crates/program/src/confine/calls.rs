//! seccomp: the system calls that a program may make.
//!
//! Landlock guards what is in files. It does not guard their permissions and dates, most of the network, or the many
//! other things that a kernel can be asked to do. So only the calls that computing needs are allowed at all.

use std::collections::BTreeMap;
use std::env::consts::ARCH;

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, Gt, Lt, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

/// Any other call fails as if the kernel were too old to have it, which makes a library try an older way.
#[rustfmt::skip]
const KNOWN: &[c_long] = &[
    // Files, which Landlock guards.
    SYS_openat, SYS_close, SYS_close_range, SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev,
    SYS_pwrite64, SYS_pwritev, SYS_lseek, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat,
    SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_mknodat,
    SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock,
    SYS_fcntl, SYS_ioctl, SYS_dup, SYS_dup3, SYS_umask,
    // Pipes, and waiting for them.
    SYS_pipe2, SYS_socketpair, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname,
    SYS_getpeername, SYS_getsockopt, SYS_setsockopt, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_eventfd2,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_msync, SYS_membarrier,
    // Processes and threads.
    SYS_clone, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_robust_list,
    SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_getpriority, SYS_prctl, SYS_prlimit64, SYS_seccomp,
    SYS_setpgid, SYS_setsid,
    // Signals.
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getrusage, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime,
    // Who and where it is. Without a capability it cannot become anybody else.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getresuid, SYS_getgid,
    SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_setresuid, SYS_setresgid, SYS_capget, SYS_uname, SYS_sysinfo,
    SYS_getcpu, SYS_getrandom,
];

/// Older forms of the same calls.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const KNOWN_HERE: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir, SYS_unlink,
    SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create,
    SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_getrlimit, SYS_setrlimit, SYS_getpgrp, SYS_alarm,
    SYS_pause, SYS_time,
];
/// `renameat`, `getrlimit` and `setrlimit` on Arm and RISC-V, which libc does not name on every target.
#[cfg(not(target_arch = "x86_64"))]
const KNOWN_HERE: &[c_long] = &[38, 163, 164];

/// A call, and the cases in which a filter acts on it. With no case, it always does.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// Binds this thread. `links` lets it mark a file as a program.
pub(super) fn restrict(group: u32, links: bool, signals_are_confined: bool) -> Result<(), Error> {
    let mut refused = refused(links)?;
    if !signals_are_confined {
        refused.extend(signals_to_older_processes(group)?);
    }
    // It cannot leave its group. It is told that it did, since programs that try seldom expect to fail.
    let mut ignored = Rules::new();
    add(&mut ignored, SYS_setsid, vec![]);
    add(&mut ignored, SYS_setpgid, vec![case([(1, Ne, group.into())])?]);

    let mut known = refused.keys().map(|&call| (call, vec![])).collect();
    KNOWN.iter().chain(KNOWN_HERE).for_each(|&call| add(&mut known, call, vec![]));
    apply(known, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))?;
    apply(refused, SeccompAction::Errno(EPERM as u32), SeccompAction::Allow)?;
    apply(ignored, SeccompAction::Errno(0), SeccompAction::Allow)
}

/// The calls that fail as "not permitted", in all cases or in some.
fn refused(links: bool) -> Result<Rules, Error> {
    let mut rules = Rules::new();
    add(&mut rules, SYS_socket, vec![]);
    // A pair of datagram sockets can be pointed at any other socket.
    let is_kind = |kind: c_int| case([(1, MaskedEq(0xf), kind as u64)]);
    add(&mut rules, SYS_socketpair, vec![is_kind(SOCK_DGRAM)?, is_kind(SOCK_RAW)?, case([(0, Ne, AF_UNIX as u64)])?]);
    add(&mut rules, SYS_prlimit64, vec![case([(0, Ne, 0)])?]);
    // Any other mode could take disk space without passing the limit on a file's size.
    add(&mut rules, SYS_fallocate, vec![case([(1, Ne, 0)])?]);
    let new_spaces = [CLONE_NEWUSER, CLONE_PARENT].map(|flag| case([(0, MaskedEq(flag as u64), flag as u64)]));
    add(&mut rules, SYS_clone, new_spaces.into_iter().collect::<Result<_, _>>()?);
    let harmless = [TCGETS, TIOCGWINSZ, FIONBIO, FIONREAD, FIOCLEX, FIONCLEX];
    add(&mut rules, SYS_ioctl, vec![case(harmless.map(|request| (1, Ne, u64::from(request as u32))))?]);

    // Before Linux 6.2, Landlock lets a file be emptied by opening it to read.
    let empties = |flags| case([(flags, MaskedEq((O_ACCMODE | O_TRUNC) as u64), (O_RDONLY | O_TRUNC) as u64)]);
    let empties_blindly = |flags| case([(flags, MaskedEq((O_ACCMODE | O_TRUNC) as u64), (O_ACCMODE | O_TRUNC) as u64)]);
    add(&mut rules, SYS_openat, vec![empties(2)?, empties_blindly(2)?]);
    // A filter cannot see which file is meant. With our umask a linker asks for 700, which opens a file to nobody.
    let other_mode = |mode| if links { case([(mode, Ne, 0o700)]).map(|case| vec![case]) } else { Ok(vec![]) };
    add(&mut rules, SYS_fchmod, other_mode(1)?);
    add(&mut rules, SYS_fchmodat, other_mode(2)?);
    #[cfg(target_arch = "x86_64")]
    {
        add(&mut rules, SYS_open, vec![empties(1)?, empties_blindly(1)?]);
        add(&mut rules, SYS_chmod, other_mode(1)?);
    }
    Ok(rules)
}

/// Where Landlock cannot confine signals, they may go only to numbers above the group's own, or to 0 for that group.
fn signals_to_older_processes(group: u32) -> Result<Rules, Error> {
    let mut rules = Rules::new();
    for call in [SYS_kill, SYS_tkill, SYS_tgkill] {
        let older = case([(0, Ne, 0), (0, Lt, u64::from(group) + 1)])?;
        let negative = case([(0, Gt, i32::MAX as u64)])?;
        add(&mut rules, call, vec![older, negative]);
    }
    // A file's owner is sent a signal when the file is ready. 15 is F_SETOWN_EX.
    add(&mut rules, SYS_fcntl, vec![case([(1, Eq, F_SETOWN as u64)])?, case([(1, Eq, 15)])?]);
    Ok(rules)
}

fn add(rules: &mut Rules, call: impl Into<i64>, cases: Vec<SeccompRule>) {
    rules.insert(call.into(), cases);
}

/// The case in which every one of these holds. Each compares an argument, by its place, with a value.
fn case<const N: usize>(tests: [(u8, SeccompCmpOp, u64); N]) -> Result<SeccompRule, Error> {
    let tests = tests.map(|(place, test, value)| SeccompCondition::new(place, SeccompCmpArgLen::Dword, test, value));
    Ok(SeccompRule::new(tests.into_iter().collect::<Result<_, _>>()?)?)
}

fn apply(rules: Rules, matched: SeccompAction, otherwise: SeccompAction) -> Result<(), Error> {
    let filter = SeccompFilter::new(rules, otherwise, matched, ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

#[cfg(test)]
mod tests {
    use std::process::Command;
    use std::thread;

    #[test]
    fn without_landlocks_help_only_younger_processes_can_be_signalled() {
        let mut older = Command::new("sleep").arg("5").spawn().unwrap();
        let id = older.id();
        // Signal 0 only asks whether a signal could be sent.
        let may_signal = move |target: String| {
            let ask = move || {
                super::restrict(id, false, false).unwrap();
                Command::new("sh").args(["-c", &format!("kill -0 {target} 2>/dev/null")]).status().unwrap().success()
            };
            thread::spawn(ask).join().unwrap()
        };
        assert_eq!([id.to_string(), "$$".into()].map(may_signal), [false, true]);
        older.kill().and_then(|()| older.wait()).unwrap();
    }
}
