//! Recorded values, run through the libraries. Accepting snapshots cannot change them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::languages::{SUBJECTS, Subject};
use crate::repository;

/// Runs the cases in `files`, or else those in each `corpus/<crate>/*.jsonl`.
pub fn run(files: &[PathBuf]) -> Result<()> {
    let suites = if files.is_empty() {
        of_corpus()?
    } else {
        files.iter().map(|file| named(file)).collect::<Result<_>>()?
    };
    let (mut passed, mut failures) = (0, Vec::new());
    for (subject, file) in suites {
        for (number, line) in (1..).zip(fs::read_to_string(&file)?.lines()) {
            let place = format!("{}:{number}", file.display());
            let case: Value = serde_json::from_str(line).with_context(|| place.clone())?;
            match (subject.conform)(&case) {
                Ok(()) => passed += 1,
                Err(problem) => failures.push(format!("{place} {}: {problem:#}", case["id"])),
            }
        }
    }
    println!("conformance: {passed} passed, {} failed", failures.len());
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

fn of_corpus() -> Result<Vec<(&'static Subject, PathBuf)>> {
    let mut suites = Vec::new();
    for subject in SUBJECTS {
        let before = suites.len();
        for entry in fs::read_dir(repository().join("corpus").join(subject.name))? {
            let file = entry?.path();
            if file.extension().is_some_and(|extension| extension == "jsonl") {
                suites.push((subject, file));
            }
        }
        ensure!(suites.len() > before, "{} has no conformance cases", subject.name);
    }
    Ok(suites)
}

/// The first word of a file's name gives its language.
fn named(file: &Path) -> Result<(&'static Subject, PathBuf)> {
    let first_word = |name: &str| name.split(['-', '.']).next().map(String::from);
    let word = first_word(&file.file_name().unwrap_or_default().to_string_lossy());
    let subject = SUBJECTS.iter().find(|subject| first_word(subject.name) == word);
    Ok((
        subject.with_context(|| format!("{} is named after no language", file.display()))?,
        file.into(),
    ))
}
