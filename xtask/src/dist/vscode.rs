//! The extension for VS Code, with the command for one platform inside.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::{Dist, clear, output_folder, run, work_folder};
use crate::repository;

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub(super) fn build(dist: &Dist) -> Result<PathBuf> {
    let (source, command) = (repository().join("editors/vscode"), dist.command()?);
    let server = source.join("server");
    clear(&server)?;
    fs::copy(&command, server.join(command.file_name().context("a file has a name")?))?;
    fs::copy(repository().join("LICENSE-MIT"), source.join("LICENSE"))?;

    let npm = |arguments: &[&str]| {
        let mut npm = Command::new(NPM);
        npm.current_dir(&source).args(arguments);
        npm
    };
    let (platform, version) = (platform(&dist.triple()?)?, env!("CARGO_PKG_VERSION"));
    let package = output_folder().join(format!("modlang-{version}-{platform}.vsix"));
    run(&mut npm(&["ci", "--ignore-scripts", "--no-audit", "--no-fund"]))?;
    run(&mut npm(&["run", "build"]))?;
    let mut vsce = npm(&["exec", "--", "vsce", "package", "--no-dependencies"]);
    run(vsce.args(["--allow-missing-repository", "--target", &platform, "--out"]).arg(&package))?;
    if dist.test {
        let screenshots = work_folder().join("screenshots");
        clear(&screenshots)?;
        run(&mut npm(&["run", "lint"]))?;
        run(npm(&["test"]).env("MODLANG_VSIX", &package).env("MODLANG_SCREENSHOTS", screenshots))?;
    }
    Ok(package)
}

/// What VS Code calls the platform that Rust calls `triple`.
fn platform(triple: &str) -> Result<String> {
    let systems = [("windows", "win32"), ("darwin", "darwin"), ("linux", "linux")];
    let system = systems.iter().find(|(own, _)| triple.contains(own));
    match (system, triple.split('-').next()) {
        (Some((_, system)), Some("x86_64")) => Ok(format!("{system}-x64")),
        (Some((_, system)), Some("aarch64")) => Ok(format!("{system}-arm64")),
        _ => bail!("VS Code does not run on {triple}"),
    }
}
