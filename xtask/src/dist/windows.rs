//! The command for Windows, built on another system and tested under Wine.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::{Dist, archive, printed, run, toolchain, work_folder};
use crate::workspace;

const TRIPLE: &str = "x86_64-pc-windows-gnu";

/// Debian's `gcc-mingw-w64-x86-64`.
const C_COMPILER: &str = "x86_64-w64-mingw32-gcc";

/// Wine 8 lacks the library from which Rust takes random numbers.
const RANDOM_NUMBERS: &str = "\
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long size) {
    return SystemFunction036(to, size);
}
";

pub(super) fn build(dist: Dist) -> Result<PathBuf> {
    if cfg!(windows) {
        return archive::build(&dist);
    }
    let dist = Dist { target: Some(TRIPLE.into()), ..dist };
    printed(Command::new(C_COMPILER).arg("--version"))?;
    let flags = [&["--locked", "--package", "modlang-cli"], &dist.cargo_flags()[..]].concat();
    run(cargo("build")?.args(&flags))?;
    let package = archive::pack(&dist.built_command()?, TRIPLE)?;
    if dist.test {
        let mut test = cargo("test")?;
        test.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine").envs(wine_settings()?);
        run(test.args(&flags).args(["--test", "cli"]))?;
    }
    Ok(package)
}

/// This cargo if rustup has the target, and else one from conda-forge that builds the standard library.
fn cargo(subcommand: &str) -> Result<Command> {
    if toolchain::has_target(TRIPLE)? {
        let mut cargo = workspace::cargo();
        cargo.arg(subcommand);
        return Ok(cargo);
    }
    let mut cargo = toolchain::conda_cargo("windows", "rust-src", "bin/cargo")?;
    cargo.args([subcommand, "-Zbuild-std"]).env("RUSTC_BOOTSTRAP", "1");
    Ok(cargo)
}

fn wine_settings() -> Result<[(&'static str, OsString); 4]> {
    let folder = work_folder().join("wine");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("random.c"), RANDOM_NUMBERS)?;
    let mut compile = Command::new(C_COMPILER);
    compile.current_dir(&folder).args(["-shared", "random.c", "-ladvapi32"]);
    run(compile.args(["-o", "bcryptprimitives.dll"]))?;
    Ok([
        ("WINEPREFIX", folder.join("prefix").into()),
        ("WINEPATH", folder.into()),
        ("WINEDEBUG", "-all".into()),
        // Wine reads file names in the locale's encoding.
        ("LC_ALL", "C.UTF-8".into()),
    ])
}
