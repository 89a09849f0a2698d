//! The machine and the build that a run was made on.

use std::env::consts;
use std::num::NonZeroUsize;
use std::thread;

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub processor: String,
    /// The logical cores that the process could use.
    pub cores: usize,
    pub system: String,
    pub compiler: String,
    pub optimised: bool,
    pub queens_version: String,
}

impl Machine {
    pub(crate) fn this() -> Self {
        let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
        Self {
            processor: brand.unwrap_or("unknown").into(),
            cores: thread::available_parallelism().map_or(1, NonZeroUsize::get),
            system: format!("{} {}", consts::OS, consts::ARCH),
            compiler: env!("QUEENS_COMPILER").into(),
            optimised: !matches!(env!("QUEENS_OPT_LEVEL"), "0" | "1") && !cfg!(debug_assertions),
            queens_version: env!("CARGO_PKG_VERSION").into(),
        }
    }

    pub(crate) fn build(&self) -> &'static str {
        if self.optimised { "release" } else { "debug" }
    }
}
