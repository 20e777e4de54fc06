//! A second Rust toolchain, from conda-forge, for the targets that rustup has not installed.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{printed, run, work_folder};
use crate::repository;

const VERSION: &str = "1.96";

pub(super) fn has_target(triple: &str) -> Result<bool> {
    let library =
        printed(Command::new("rustc").args(["--print", "target-libdir", "--target", triple]))?;
    Ok(Path::new(&library).exists())
}

/// The cargo of the toolchain `name`. Unless that holds `needed`, it is installed with the conda `package`.
pub(super) fn conda_cargo(name: &str, package: &str, needed: &str) -> Result<Command> {
    let toolchain = work_folder().join(format!("rust-{name}"));
    if !toolchain.join(needed).exists() {
        let mut install = Command::new("micromamba");
        install.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        run(install.arg(&toolchain).args(["rust", package].map(|own| format!("{own}={VERSION}"))))?;
    }
    let mut cargo = Command::new(toolchain.join("bin/cargo"));
    cargo.current_dir(repository()).env("RUSTC", toolchain.join("bin/rustc"));
    // Another compiler's output would only outdate this one's.
    cargo.env("CARGO_BUILD_BUILD_DIR", work_folder().join(format!("{name}-build")));
    Ok(cargo)
}
