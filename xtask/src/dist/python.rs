//! The wheel.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{Dist, clear, licences, output_folder, run, work_folder};
use crate::repository;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub(super) fn build(dist: &Dist) -> Result<PathBuf> {
    let (source, command) = (repository().join("crates/modlang-python"), dist.command()?);
    let scripts = source.join("modlang.data/scripts");
    clear(&scripts)?;
    fs::copy(&command, scripts.join(command.file_name().context("a file has a name")?))?;
    let libraries = licences::crates_in(&["modlang-cli", "modlang-python"], &dist.triple()?)?;
    licences::write(&source.join("licenses"), &libraries)?;

    let tools = environment(&work_folder().join("maturin"))?;
    run(Command::new(tools.join("pip")).args(["install", "--quiet", "maturin>=1.9,<2"]))?;
    let built = work_folder().join("wheel");
    clear(&built)?;
    let mut maturin = Command::new(tools.join("maturin"));
    maturin.current_dir(&source).args(["build", "--locked"]).args(dist.cargo_flags());
    run(maturin.arg("--interpreter").arg(tools.join("python")).arg("--out").arg(&built))?;

    let name = fs::read_dir(&built)?.next().context("maturin made no wheel")??.file_name();
    let wheel = output_folder().join(&name);
    fs::rename(built.join(name), &wheel)?;
    if dist.test {
        test(&source, &wheel)?;
    }
    Ok(wheel)
}

fn test(source: &Path, wheel: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let tools = environment(scratch.path())?;
    let tool = |name| Command::new(tools.join(name));
    run(tool("pip").args(["install", "--quiet", "mypy", "pytest", "ruff"]).arg(wheel))?;
    run(tool("pytest").current_dir(&scratch).arg("--quiet").arg(source.join("tests")))?;
    run(tool("ruff").current_dir(source).arg("check"))?;
    run(tool("ruff").current_dir(source).args(["format", "--check"]))?;
    run(tool("mypy").current_dir(source).args(["python", "bench.py"]))
}

/// Makes `folder` a virtual environment, and gives the folder of its programs.
fn environment(folder: &Path) -> Result<PathBuf> {
    run(Command::new(PYTHON).args(["-m", "venv"]).arg(folder))?;
    Ok(folder.join(if cfg!(windows) { "Scripts" } else { "bin" }))
}
