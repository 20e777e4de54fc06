//! What Git knows of the repository around the current folder.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use modlang_check::Storage;

/// The whole paths of the files and submodules in the index.
pub fn tracked_files() -> Result<BTreeSet<PathBuf>> {
    let top = path(git(&["rev-parse", "--show-toplevel"])?.trim_ascii_end());
    let top = Storage::disk().whole_path(&top)?;
    let listed = git(&["ls-files", "-z", "--full-name", ":/"])?;
    let names = listed.split(|&byte| byte == 0).filter(|name| !name.is_empty());
    Ok(names.map(|name| top.join(path(name))).collect())
}

fn git(arguments: &[&str]) -> Result<Vec<u8>> {
    let mut git = Command::new("git");
    // A repository's own configuration could otherwise name a program to run.
    git.args(["-c", "core.fsmonitor=false"]).args(arguments);
    let output = git.output().context("--tracked needs git")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "--tracked needs a Git repository: {}", complaint.trim());
    Ok(output.stdout)
}

#[cfg(unix)]
fn path(bytes: &[u8]) -> PathBuf {
    use std::os::unix::ffi::OsStrExt;
    std::ffi::OsStr::from_bytes(bytes).into()
}

#[cfg(not(unix))]
fn path(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).as_ref().into()
}
