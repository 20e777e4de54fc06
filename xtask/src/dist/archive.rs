//! The command in a zip.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;

use super::{Dist, licences, output_folder, printed, work_folder};
use crate::repository;

pub(super) fn build(dist: &Dist) -> Result<PathBuf> {
    let command = dist.command()?;
    if dist.test {
        let version = printed(std::process::Command::new(&command).arg("--version"))?;
        ensure!(version.ends_with(env!("CARGO_PKG_VERSION")), "the command says {version}");
    }
    pack(&command, &dist.triple()?)
}

pub(super) fn pack(command: &Path, triple: &str) -> Result<PathBuf> {
    let name = format!("modlang-{}-{triple}", env!("CARGO_PKG_VERSION"));
    let path = output_folder().join(format!("{name}.zip"));
    let mut zip = zip::ZipWriter::new(File::create(&path)?);
    let libraries = licences::crates_in(&["modlang-cli"], triple)?;
    let mut texts = licences::write(&work_folder().join("licenses"), &libraries)?;
    texts.push(repository().join("README.md"));
    let texts = texts.into_iter().map(|text| (text, 0o644));
    for (file, mode) in [(command.to_owned(), 0o755)].into_iter().chain(texts) {
        let own_name = file.file_name().context("a file has a name")?.display();
        let options = SimpleFileOptions::default().unix_permissions(mode);
        zip.start_file(format!("{name}/{own_name}"), options)?;
        zip.write_all(&fs::read(&file)?)?;
    }
    zip.finish()?;
    Ok(path)
}
