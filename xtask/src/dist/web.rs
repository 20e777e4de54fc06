//! The npm package, and the playground that is built on it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use super::{Dist, clear, npm_in, output_folder, run, wasm, work_folder};
use crate::repository;

pub(super) fn package(dist: &Dist) -> Result<PathBuf> {
    build_library(dist)?;
    let mut pack = npm(&["pack", "--silent", "--workspace", "modlang", "--pack-destination"]);
    run(pack.arg(output_folder()))?;
    let package = output_folder().join(format!("modlang-{}.tgz", env!("CARGO_PKG_VERSION")));
    ensure!(package.exists(), "web/npm/package.json has another version than Cargo.toml");
    if dist.test {
        // The tests compare with the command: the one that MODLANG names, or else a new build.
        let named = std::env::var_os("MODLANG");
        let command =
            named.map_or_else(|| dist.command(), |path| Ok(std::path::absolute(path)?))?;
        run(tests(dist, "test:npm").env("MODLANG", command).env("MODLANG_PACKAGE", &package))?;
    }
    Ok(package)
}

pub(super) fn playground(dist: &Dist) -> Result<PathBuf> {
    build_library(dist)?;
    let site = output_folder().join("playground");
    clear(&site)?;
    run(npm(&["run", "build:playground", "--"]).arg(&site))?;
    if dist.test {
        let screenshots = work_folder().join("playground-screenshots");
        clear(&screenshots)?;
        let mut test = tests(dist, "test:playground");
        run(test.env("MODLANG_PLAYGROUND", &site).env("MODLANG_SCREENSHOTS", screenshots))?;
    }
    Ok(site)
}

/// Fills `web/npm/dist`.
fn build_library(dist: &Dist) -> Result<()> {
    ensure!(dist.target.is_none(), "WebAssembly is the same on every platform; leave out --target");
    if !has_current_tools() {
        run(&mut npm(&["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]))?;
    }
    wasm::build(dist, &repository().join("web/npm/bindings"))?;
    run(&mut npm(&["run", "build:npm"]))
}

/// Whether npm installed its packages after the lock file last changed.
fn has_current_tools() -> bool {
    let changed =
        |path| fs::metadata(repository().join(path)).and_then(|file| file.modified()).ok();
    changed("web/node_modules/.package-lock.json") > changed("web/package-lock.json")
}

fn tests(dist: &Dist, script: &str) -> Command {
    let mut tests = npm(&["run", script]);
    tests.env("MODLANG_DEBUG", dist.debug.to_string());
    tests
}

fn npm(arguments: &[&str]) -> Command {
    npm_in(&repository().join("web"), arguments)
}
