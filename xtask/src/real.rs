//! A folder of mods, summarised by rule.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use modlang::base::text::printable;
use modlang::{Diagnostic, Severity};
use modlang_check::{Project, Settings};

/// Checks everything under `folder`, and prints each rule's count with its first place.
pub fn run(folder: &Path) -> Result<()> {
    let started = Instant::now();
    let mut settings = Settings::default();
    settings.notes = true;
    let project = Project::discover(&[folder.into()], &settings)?;
    let findings = project.check();
    ensure!(!findings.files.is_empty(), "{} holds nothing to check", folder.display());

    let mut by_rule = BTreeMap::<(&str, Severity), Vec<&Diagnostic>>::new();
    for found in &findings.diagnostics {
        by_rule.entry((found.code(), found.severity)).or_default().push(found);
    }
    println!("{:<40} {:<8} {:>8} {:>6}  first", "rule", "severity", "findings", "files");
    for ((code, severity), all) in by_rule {
        let files: HashSet<_> =
            all.iter().filter_map(|found| Some(found.file.as_ref()?.name())).collect();
        let first = all[0]
            .file
            .as_ref()
            .map(|file| format!("{}:{}", file.name(), file.position(all[0].span.start())));
        let first = first.unwrap_or_default();
        println!(
            "{code:<40} {severity:<8} {:>8} {:>6}  {}",
            all.len(),
            files.len(),
            printable(&first)
        );
    }
    println!(
        "{} files in {} mods, {:.1?}",
        findings.files.len(),
        project.mods().len(),
        started.elapsed()
    );
    Ok(())
}
