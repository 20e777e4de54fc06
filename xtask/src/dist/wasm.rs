//! `modlang-wasm` as a WebAssembly module, with the JavaScript that loads it.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::{Dist, clear, run, target_folder, toolchain, work_folder};
use crate::workspace;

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
    if toolchain::has_target(TRIPLE)? {
        return Ok(workspace::cargo());
    }
    toolchain::conda_cargo("wasm", &format!("rust-std-{TRIPLE}"), &format!("lib/rustlib/{TRIPLE}"))
        .with_context(|| format!("run `rustup target add {TRIPLE}`, or install micromamba"))
}
