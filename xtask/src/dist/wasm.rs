//! `modlang-wasm` as a WebAssembly module, with the JavaScript that loads it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{Dist, clear, printed, run, target_folder, work_folder};
use crate::{repository, workspace};

const TRIPLE: &str = "wasm32-unknown-unknown";

/// Builds the module and its bindings into `folder`.
pub(super) fn build(dist: &Dist, folder: &Path) -> Result<()> {
    let (profile, profile_folder) = if dist.debug { ("dev", "debug") } else { ("web", "web") };
    let mut cargo = cargo()?;
    cargo.args(["build", "--locked", "--package", "modlang-wasm"]);
    run(cargo.args(["--target", TRIPLE, "--profile", profile]))?;
    let module = target_folder().join(TRIPLE).join(profile_folder).join("modlang_wasm.wasm");

    // Binding takes a while, and both packages need it, so it is done once for each build.
    let stamp_file = folder.join("made-from.txt");
    let stamp = format!("{profile} {:?}", fs::metadata(&module)?.modified()?);
    if fs::read_to_string(&stamp_file).is_ok_and(|earlier| earlier == stamp) {
        return Ok(());
    }
    clear(folder)?;
    let mut bindgen = workspace::cargo();
    bindgen.args(["run", "--quiet", "--locked", "--manifest-path", "xtask/bindgen/Cargo.toml"]);
    bindgen.arg("--target-dir").arg(work_folder().join("bindgen"));
    run(bindgen.arg("--").arg(module).arg(folder))?;
    Ok(fs::write(stamp_file, stamp)?)
}

/// This cargo if rustup has the target, and else one from conda-forge.
fn cargo() -> Result<Command> {
    let library =
        printed(Command::new("rustc").args(["--print", "target-libdir", "--target", TRIPLE]))?;
    if Path::new(&library).exists() {
        return Ok(workspace::cargo());
    }
    let toolchain = conda_toolchain()
        .with_context(|| format!("run `rustup target add {TRIPLE}`, or install micromamba"))?;
    let mut cargo = Command::new(toolchain.join("bin/cargo"));
    cargo.current_dir(repository()).env("RUSTC", toolchain.join("bin/rustc"));
    // Another compiler's output would only outdate this one's.
    cargo.env("CARGO_BUILD_BUILD_DIR", work_folder().join("wasm-build"));
    Ok(cargo)
}

fn conda_toolchain() -> Result<PathBuf> {
    let toolchain = work_folder().join("rust-wasm");
    if !toolchain.join("lib/rustlib").join(TRIPLE).exists() {
        let mut install = Command::new("micromamba");
        install.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        run(install.arg(&toolchain).arg("rust=1.96").arg(format!("rust-std-{TRIPLE}=1.96")))?;
    }
    Ok(toolchain)
}
