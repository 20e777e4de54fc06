//! The extension for VS Code, with the command for one platform inside.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail};
use serde_json::Value;

use super::licences::{self, Library};
use super::{Dist, clear, npm_in, output_folder, run, work_folder};
use crate::repository;

pub(super) fn build(dist: &Dist) -> Result<PathBuf> {
    let (source, command) = (repository().join("editors/vscode"), dist.command()?);
    let server = source.join("server");
    clear(&server)?;
    fs::copy(&command, server.join(command.file_name().context("a file has a name")?))?;

    let npm = |arguments: &[&str]| npm_in(&source, arguments);
    let (platform, version) = (platform(&dist.triple()?)?, env!("CARGO_PKG_VERSION"));
    let package = output_folder().join(format!("modlang-{version}-{platform}.vsix"));
    run(&mut npm(&["ci", "--ignore-scripts", "--no-audit", "--no-fund"]))?;
    run(&mut npm(&["run", "build"]))?;
    let mut libraries = licences::crates_in(&["modlang-cli"], &dist.triple()?)?;
    libraries.extend(bundled_modules(&source)?);
    licences::write(&source.join("licenses"), &libraries)?;
    let mut vsce = npm(&["exec", "--", "vsce", "package", "--no-dependencies", "--skip-license"]);
    run(vsce.args(["--allow-missing-repository", "--target", &platform, "--out"]).arg(&package))?;
    if dist.test {
        let screenshots = work_folder().join("screenshots");
        clear(&screenshots)?;
        run(&mut npm(&["run", "lint"]))?;
        run(npm(&["test"]).env("MODLANG_VSIX", &package).env("MODLANG_SCREENSHOTS", screenshots))?;
    }
    Ok(package)
}

/// The npm packages that esbuild has put into the extension in `source`.
fn bundled_modules(source: &Path) -> Result<Vec<Library>> {
    let read = |path: PathBuf| Ok::<Value, Error>(serde_json::from_slice(&fs::read(path)?)?);
    let bundle = read(source.join("out/bundle.json"))?;
    let inputs = bundle["inputs"].as_object().context("esbuild lists no inputs")?;
    let is_package = |folder: &&Path| {
        let mut outer = folder.ancestors().skip(1).take(2);
        outer.any(|outer| outer.ends_with("node_modules")) && folder.join("package.json").exists()
    };
    let inputs: Vec<_> = inputs.keys().map(|input| source.join(input)).collect();
    let folders: BTreeSet<_> =
        inputs.iter().filter_map(|input| input.ancestors().find(is_package)).collect();
    let describe = |folder: &Path| {
        let manifest = read(folder.join("package.json"))?;
        let field = |name: &str| manifest[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        Ok(Library { name, licence: field("license").into(), texts: licences::texts_in(folder)? })
    };
    folders.into_iter().map(describe).collect()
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
