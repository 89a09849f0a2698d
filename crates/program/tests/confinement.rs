//! Each guard, tried on files, listeners and processes that the test itself sets up.
//!
//! Every attempt is bounded, so a guard that fails harms nothing. Most are also made unconfined, to show that it is the
//! guard which stops them.
#![cfg(target_os = "linux")]

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use queens_program::{BuildError, Ending, Error, Limit, Limits, Run, Setup, Workshop};
use tempfile::TempDir;

const NEVER: queens_program::Stop<'_> = &|| false;

fn setup(unconfined: bool) -> Setup {
    Setup { unconfined, command: Some("sh".into()), ..Setup::default() }
}

fn limits() -> Limits {
    Limits { time: Duration::from_secs(60), ..Limits::default() }
}

fn handed_in(name: &str, text: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

fn run(setup: Setup, limits: Limits, script: &str) -> Run {
    let workshop = Workshop::new(setup).unwrap();
    workshop.build(handed_in("main.sh", script).path(), NEVER).unwrap().run(7, limits, NEVER).unwrap()
}

fn printed(setup: Setup, script: &str) -> String {
    run(setup, limits(), script).stdout.start(4000)
}

#[track_caller]
fn assert_only_unconfined(script: &str) {
    let succeeds = |unconfined| run(setup(unconfined), limits(), script).ending.code() == Some(0);
    assert_eq!([false, true].map(succeeds), [false, true], "{script}");
}

/// A process that has been ended may take a moment to go. One that has not would outlast this wait.
fn assert_ends(process: &str) {
    let began = Instant::now();
    // A dead process has no command line, even before it is reaped.
    while !fs::read(format!("/proc/{process}/cmdline")).unwrap_or_default().is_empty() {
        assert!(began.elapsed() < Duration::from_secs(10), "{process} is still running");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn it_gets_the_size_twice_and_a_new_scratch_folder_for_each_run() {
    let script = "read n; echo $1 $n >> kept; echo x > $TMPDIR/x; mkdir a; cat kept $HOME/x";
    let workshop = Workshop::new(setup(false)).unwrap();
    let program = workshop.build(handed_in("main.sh", script).path(), NEVER).unwrap();
    assert_eq!([4, 5].map(|n| program.run(n, limits(), NEVER).unwrap().stdout.start(99)), ["4 4\nx", "5 5\nx"]);
}

#[test]
fn it_can_neither_read_nor_change_other_files() {
    for attempt in [
        "cat F",
        "ls D",
        "echo >> F",
        ": > F",
        "echo > D/new",
        "rm F",
        "mv F .",
        "chmod 666 F",
        "touch -c F",
        "ln -s F link && cat link",
    ] {
        let other = handed_in("file", "secret");
        // So that it is not the file's permissions which refuse.
        fs::set_permissions(other.path(), PermissionsExt::from_mode(0o777)).unwrap();
        let folder = other.path().to_str().unwrap();
        assert_only_unconfined(&attempt.replace('F', "D/file").replace('D', folder));
    }
}

#[test]
fn a_hidden_folder_stays_hidden_inside_a_readable_one() {
    let shared = handed_in("library", "open");
    let class = shared.path().join("class");
    fs::create_dir(&class).and_then(|()| fs::write(class.join("answer"), "secret")).unwrap();
    symlink(&class, shared.path().join("link")).unwrap();
    let setup = Setup { readable: vec![shared.path().into()], hidden: vec![class], ..setup(false) };
    assert_eq!(
        printed(setup, &format!("cd {}; cat library class/answer link/answer", shared.path().display())),
        "open"
    );
}

#[test]
fn it_cannot_read_the_programs_beside_it() {
    let workshop = Workshop::new(setup(false)).unwrap();
    let _other = workshop.build(handed_in("other.sh", "secret").path(), NEVER).unwrap();
    let spy = workshop.build(handed_in("main.sh", "ls ../.. || cat ../../*/work/other.sh").path(), NEVER).unwrap();
    assert_eq!(spy.run(1, limits(), NEVER).unwrap().stdout.bytes(), 0);
}

#[test]
fn a_link_is_not_followed_when_files_are_copied() {
    let (other, folder) = (handed_in("file", "secret"), handed_in("main.sh", "cat link"));
    symlink(other.path().join("file"), folder.path().join("link")).unwrap();
    let workshop = Workshop::new(setup(false)).unwrap();
    assert_eq!(workshop.build(folder.path(), NEVER).unwrap().run(1, limits(), NEVER).unwrap().stdout.bytes(), 0);
    assert!(matches!(workshop.build(&folder.path().join("link"), NEVER), Err(BuildError::Unbuilt { .. })));
}

#[test]
fn its_environment_is_clean() {
    let names = printed(setup(false), "env | cut -d= -f1");
    let allowed = ["HOME", "TMPDIR", "PATH", "LANG", "PYTHONUTF8", "PWD", "OLDPWD", "SHLVL", "_"];
    assert!(names.contains("HOME") && names.lines().all(|name| allowed.contains(&name)), "{names}");
    assert_only_unconfined(&format!("cat /proc/{}/cmdline", std::process::id()));
    assert_eq!(printed(setup(false), &format!("cat /proc/{}/environ", std::process::id())), "");
}

#[test]
fn it_cannot_signal_another_process() {
    let mut other = Command::new("sleep").arg("30").spawn().unwrap();
    // Signal 0 only asks whether a signal could be sent.
    assert_only_unconfined(&format!("kill -0 {}", other.id()));
    other.kill().and_then(|()| other.wait()).unwrap();
}

#[test]
fn it_reaches_no_listener_and_its_build_reads_no_other_file() {
    let folder = handed_in("file", "secret");
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (path, secret) = (folder.path().join("socket"), folder.path().join("file"));
    let _unix = UnixListener::bind(&path).unwrap();
    let (tcp_address, udp_address) = (tcp.local_addr().unwrap(), udp.local_addr().unwrap());
    let caller = format!(
        r#"fn main() {{
            use std::{{net::*, os::unix::net::*}};
            let tcp = TcpStream::connect("{tcp_address}").is_ok();
            let udp = UdpSocket::bind("127.0.0.1:0").and_then(|own| own.send_to(b"x", "{udp_address}")).is_ok();
            print!("{{tcp}} {{udp}} {{}} {{}}", UnixStream::connect({path:?}).is_ok(), UnixDatagram::pair().is_ok());
        }}"#
    );
    let includer = format!("fn main() {{ print!(\"{{}}\", include_str!({secret:?})) }}");
    for (unconfined, reached) in [(false, "false false false false"), (true, "true true true true")] {
        let workshop = Workshop::new(setup(unconfined)).unwrap();
        let build = |text: &str| workshop.build(handed_in("main.rs", text).path(), NEVER);
        assert_eq!(build(&caller).unwrap().run(1, limits(), NEVER).unwrap().stdout.start(99), reached);
        assert_eq!(matches!(build(&includer), Err(BuildError::Unbuilt { .. })), !unconfined);
    }
}

#[test]
fn a_flood_of_output_is_ended() {
    for script in ["head -c 20000000 /dev/zero; sleep 20", "head -c 20000000 /dev/zero >&2"] {
        let run = run(setup(false), Limits { output: 1 << 20, ..limits() }, script);
        assert_eq!(run.ending, Ending::Passed(Limit::Output(1 << 20)), "{script}");
    }
}

#[test]
fn too_many_processes_are_ended() {
    let script = format!("{} wait", "sleep 20 & echo $!; ".repeat(24));
    let run = run(setup(false), Limits { tasks: 16, ..limits() }, &script);
    assert_eq!(run.ending, Ending::Passed(Limit::Tasks(16)));
    run.stdout.start(4000).lines().for_each(assert_ends);
}

#[test]
fn the_kernel_bounds_its_processes_too_even_for_root() {
    let ids = printed(setup(false), "id -u; ulimit -u 2>/dev/null || ulimit -p");
    let [user, most] = Vec::from_iter(ids.lines())[..] else { panic!("{ids}") };
    let has_nobody = fs::read_to_string("/proc/self/uid_map").unwrap().split_whitespace().nth(2) != Some("1");
    assert!((user != "0" || !has_nobody) && most.parse::<u64>().is_ok(), "{ids}");
}

#[test]
fn too_much_memory_or_disk_is_ended() {
    let hoard = "x=$(head -c 60000000 /dev/zero | tr '\\0' x); sleep 20; echo ${#x}";
    assert_eq!(
        run(setup(false), Limits { memory: 30 << 20, ..limits() }, hoard).ending,
        Ending::Passed(Limit::Memory(30 << 20))
    );
    for script in ["head -c 9000000 /dev/zero > one", "for i in 1 2 3 4; do head -c 900000 /dev/zero > $i; done"] {
        assert_eq!(
            run(setup(false), Limits { disk: 2 << 20, ..limits() }, script).ending,
            Ending::Passed(Limit::Disk(2 << 20))
        );
    }
}

#[test]
fn children_end_with_it_even_if_they_try_to_leave() {
    let children = "(sleep 30 & echo $!); setsid sleep 30 & echo $!; sleep 0.2;";
    let brief = Limits { time: Duration::from_secs(2), ..limits() };
    for (ending, limits) in [("", limits()), ("sleep 30", brief)] {
        let run = run(setup(false), limits, &format!("{children} {ending}"));
        assert_eq!(run.ending.code().is_some(), ending.is_empty());
        assert_eq!(run.stdout.start(99).lines().map(assert_ends).count(), 2);
    }
}

#[test]
fn a_stop_ends_it_and_dropping_the_workshop_removes_its_files() {
    let workshop = Workshop::new(setup(false)).unwrap();
    let program = workshop.build(handed_in("main.sh", "pwd; [ $1 = 1 ] || sleep 30").path(), NEVER).unwrap();
    let scratch = program.run(1, limits(), NEVER).unwrap().stdout.start(999);
    assert!(matches!(program.run(2, limits(), &|| true), Err(Error::Stopped)));
    let root = Path::new(&scratch).ancestors().nth(2).unwrap();
    assert!(root.exists());
    drop(program);
    drop(workshop);
    assert!(!root.exists());
}
