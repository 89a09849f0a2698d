//! Notes the compiler and its optimisation level, which a report records.

use std::env;
use std::process::Command;

fn main() {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let version = Command::new(rustc).arg("--version").output().ok().and_then(|ran| String::from_utf8(ran.stdout).ok());
    println!("cargo::rustc-env=QUEENS_COMPILER={}", version.as_deref().map_or("unknown", str::trim));
    println!("cargo::rustc-env=QUEENS_OPT_LEVEL={}", env::var("OPT_LEVEL").unwrap_or_default());
    println!("cargo::rerun-if-changed=build.rs");
}
