//! The licence texts that go into a package: our own, and those of all that is built into it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{clear, printed};
use crate::repository;
use crate::workspace::{self, LICENCES};

const OTHERS: &str = "THIRD-PARTY-LICENSES";

/// Someone else's code.
pub(super) struct Library {
    pub name: String,
    pub licence: String,
    pub texts: Vec<String>,
}

/// Makes `folder` hold the texts for a package with these `libraries`, and gives their paths.
pub(super) fn write(folder: &Path, libraries: &[Library]) -> Result<Vec<PathBuf>> {
    clear(folder)?;
    for name in LICENCES {
        fs::copy(repository().join(name), folder.join(name))?;
    }
    let mut notice = String::from("This package holds the following libraries.\n\n");
    let mut names_by_text = BTreeMap::<&str, Vec<&str>>::new();
    for library in libraries {
        notice += &format!("{}: {}\n", library.name, library.licence);
        for text in &library.texts {
            names_by_text.entry(text).or_default().push(&library.name);
        }
    }
    for (text, names) in names_by_text {
        notice += &format!("\n{}\n{}\n\n{text}\n", "=".repeat(80), names.join(", "));
    }
    fs::write(folder.join(OTHERS), notice)?;
    Ok(LICENCES.iter().chain(&[OTHERS]).map(|name| folder.join(name)).collect())
}

/// The crates that `roots` are built from for the platform `triple`.
pub(super) fn crates_in(roots: &[&str], triple: &str) -> Result<Vec<Library>> {
    let mut tree = workspace::cargo();
    tree.args(["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]);
    tree.args(["--target", triple]).args(roots.iter().map(|root| format!("--package={root}")));
    let tree = printed(&mut tree)?;
    let linked: BTreeSet<_> =
        tree.lines().map(|line| line.split(" (").next().unwrap_or(line)).collect();

    let packages = workspace::metadata(&["--locked", "--filter-platform", triple])?;
    let mut libraries = Vec::new();
    for package in packages.into_iter().filter(|package| package.source.is_some()) {
        let name = format!("{} v{}", package.name, package.version);
        let folder = package.manifest_path.parent().context("a file lies in a folder")?;
        if linked.contains(name.as_str()) {
            let licence = package.license.unwrap_or_else(|| "see below".into());
            libraries.push(Library { name, licence, texts: texts_in(folder)? });
        } else if package.name == "lua-src" {
            libraries.push(lua(folder)?);
        }
    }
    Ok(libraries)
}

/// Lua is compiled from the sources in a crate's `folder`. Its licence is the last comment of its header.
fn lua(folder: &Path) -> Result<Library> {
    let header = fs::read_to_string(folder.join("lua-5.1.5/lua.h"))?;
    let (_, comment) = header.rsplit_once("/*").context("lua.h has no licence")?;
    let lines = comment.lines().take_while(|line| !line.ends_with("*/"));
    let lines: Vec<_> = lines.map(|line| line.trim_start_matches(['*', ' '])).collect();
    let text = lines.join("\n").trim().into();
    Ok(Library { name: "Lua 5.1.5".into(), licence: "MIT".into(), texts: vec![text] })
}

/// The licence texts that a library's `folder` holds.
pub(super) fn texts_in(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let starts = ["licen", "unlicen", "copying", "copyright", "notice"];
        if entry.path().is_file() && starts.iter().any(|start| name.starts_with(start)) {
            let bytes = fs::read(entry.path())?;
            texts.push(String::from_utf8_lossy(&bytes).replace('\r', "").trim().into());
        }
    }
    Ok(texts)
}
