//! Turns SIGINT and SIGTERM into a flag, for commands that have something to save or say before they end.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, a signal raises the returned flag and no longer ends the process.
pub(crate) fn stop_flag() -> Result<&'static AtomicBool> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)
            .and_then(|_| flag::register(signal, Arc::clone(&STOP)))
            .context("cannot handle signals")?;
    }
    Ok(&STOP)
}

/// The status that a shell gives to a process ended by the signal that came.
pub(crate) fn exit_status() -> u8 {
    128 + SIGNAL.load(Ordering::SeqCst) as u8
}
