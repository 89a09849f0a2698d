//! Takes root's rights away, where the user is root.

use rustix::io::Result;
use rustix::process::{Gid, Uid, geteuid, getuid};
use rustix::thread::{
    CapabilitiesSecureBits, CapabilitySet, CapabilitySets, capabilities, configure_capability_in_ambient_set,
    set_capabilities, set_capabilities_secure_bits, set_thread_groups, set_thread_res_gid, set_thread_res_uid,
};

const NOBODY: u32 = 65_534;

/// Makes this thread `nobody`, to whom the kernel's limit on processes applies, and who owns no file.
///
/// It keeps one capability, to pass over a file's permissions: compilers may be installed in root's home, which only
/// root can enter. Landlock still decides which files it may open.
pub(super) fn give_up_root() -> Result<()> {
    let mut kept = CapabilitySet::empty();
    if getuid().is_root() || geteuid().is_root() {
        kept = capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
        // A container may have no other user, or no right to become one. Then root stays root, with no other capability.
        if !kept.is_empty() {
            let _ = become_nobody();
        }
    }
    set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable: kept })?;
    if kept.is_empty() { Ok(()) } else { configure_capability_in_ambient_set(kept, true) }
}

fn become_nobody() -> Result<()> {
    let (user, group) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
    // Otherwise a change of user drops every capability, and so does each call of access(2).
    set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
    set_thread_groups(&[])?;
    set_thread_res_gid(group, group, group)?;
    set_thread_res_uid(user, user, user)
}
