//! Landlock: the files that a program may open, and the processes that it may signal.

use std::fs;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};

use crate::process::Access;

/// Where programs and their libraries are installed, and what runtimes ask about the machine.
const SYSTEM: &str = "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /gnu/store /dev/zero /dev/random /dev/urandom \
    /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /etc/ssl/openssl.cnf /etc/pki/tls/openssl.cnf";
/// How the names in `/etc` begin that runtimes read. The rest may hold secrets.
const SETTINGS: &str = "ld. ld- locale localtime timezone passwd group nsswitch os-release crypto-policies java python pypy perl php ruby R mono";

/// Binds this thread. An old kernel enforces the part that it knows, and `calls` makes up for the rest.
pub(super) fn restrict(access: &Access) -> Result<(), RulesetError> {
    let (all, reading) = (AccessFs::from_all(ABI::V6), AccessFs::from_read(ABI::V6));
    let writing = all & !(AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::IoctlDev);
    let is_setting = |name: &str| SETTINGS.split(' ').any(|start| name.starts_with(start));
    let settings = entries(Path::new("/etc"))
        .filter(|path| path.file_name().is_some_and(|name| is_setting(&name.to_string_lossy())));
    let roots = SYSTEM.split(' ').map(PathBuf::from).chain(settings).chain(access.readable.iter().cloned());
    let mut readable = Vec::new();
    roots.flat_map(fs::canonicalize).for_each(|root| add_without(root, &access.hidden, &mut readable));
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(all)?
        .scope(Scope::from_all(ABI::V6))?
        .create()?
        .add_rules(path_beneath_rules(readable, reading))?
        .add_rules(path_beneath_rules(&access.writable, writing))?
        .add_rules(path_beneath_rules(["/dev/null"], writing))?
        .restrict_self()
        .map(drop)
}

/// Whether this kernel keeps a program from signalling any process but its own. Linux 6.12 does.
pub(super) fn confines_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}

/// Landlock can only allow a whole folder. So one that holds something hidden is replaced by all else that it holds.
fn add_without(path: PathBuf, hidden: &[PathBuf], readable: &mut Vec<PathBuf>) {
    if !hidden.iter().any(|hidden| hidden.starts_with(&path)) {
        readable.push(path);
    } else if !hidden.contains(&path) {
        entries(&path).filter(|entry| !entry.is_symlink()).for_each(|entry| add_without(entry, hidden, readable));
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
