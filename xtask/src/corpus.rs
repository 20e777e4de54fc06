//! The corpus against its insta snapshots.
//!
//! A case is a file, or a folder that holds a mod, in `corpus/<crate>/ok` or `err`. Its snapshot lies beside it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::{fmt::Write, fs};

use anyhow::{Context, Result, ensure};
use modlang::{Diagnostic, Source};
use modlang_check::{Project, Settings};

use crate::languages::{SUBJECTS, Snapshot, Subject, script_test_findings};

/// Runs each case of `corpus` whose path holds `filter`. With `accept`, snapshots are brought up to date.
pub fn run(corpus: &Path, filter: &str, accept: bool) -> Result<()> {
    let corpus = &corpus.canonicalize()?;
    let (mut passed, mut failures) = (0, Vec::new());
    for subject in SUBJECTS {
        for verdict in ["ok", "err"] {
            for path in entries(&corpus.join(subject.name).join(verdict))? {
                let name = format!("{}/{verdict}/{}", subject.name, file_name(&path));
                if !name.contains(filter) || name.ends_with(".snap.new") {
                    continue;
                }
                let is_snapshot = name.ends_with(".snap");
                let outcome = if is_snapshot {
                    adopt(&path, accept)
                } else {
                    run_case(subject, &path, verdict == "err", accept)
                };
                match outcome {
                    Ok(()) => passed += usize::from(!is_snapshot),
                    Err(problem) => failures.push(format!("{name}: {problem:#}")),
                }
            }
        }
    }
    println!("corpus: {passed} passed, {} failed", failures.len());
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    ensure!(passed > 0, "no case matches");
    Ok(())
}

/// Fails for each rule that no snapshot in `corpus` shows.
pub fn check_coverage(corpus: &Path) -> Result<()> {
    let mut snapshots = String::new();
    for folder in SUBJECTS.iter().map(|subject| corpus.join(subject.name)) {
        for path in [entries(&folder.join("ok"))?, entries(&folder.join("err"))?].concat() {
            if path.extension().is_some_and(|extension| extension == "snap") {
                snapshots += &fs::read_to_string(path)?;
            }
        }
    }
    let codes = modlang_check::rules().into_iter().map(|rule| rule.code());
    let unshown: Vec<_> = codes.filter(|code| !snapshots.contains(&format!("[{code}]:"))).collect();
    ensure!(unshown.is_empty(), "no snapshot shows {}", unshown.join(", "));
    Ok(())
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// A snapshot must have a case.
fn adopt(snapshot: &Path, accept: bool) -> Result<()> {
    if !snapshot.with_extension("").exists() {
        ensure!(accept, "this snapshot has no case; `cargo xtask corpus --accept` deletes it");
        fs::remove_file(snapshot)?;
    }
    Ok(())
}

fn run_case(subject: &Subject, case: &Path, expects_errors: bool, accept: bool) -> Result<()> {
    let snapshot =
        if case.is_dir() { describe_mod(subject, case)? } else { describe_file(subject, case)? };
    // The folder asserts what no review can accept away.
    let error = snapshot.diagnostics.iter().find(|found| found.is_error());
    match error {
        Some(error) => ensure!(expects_errors, "a case in ok/ has an error: {error}"),
        None => ensure!(!expects_errors, "a case in err/ has no error"),
    }
    snapshot.diagnostics.iter().try_for_each(spans_are_in_bounds)?;
    compare(case, &render(&snapshot, case), accept)
}

fn describe_file(subject: &Subject, case: &Path) -> Result<Snapshot> {
    let file = Source::new(file_name(case), fs::read(case)?);
    let mut snapshot = (subject.describe_file)(&file);
    snapshot.diagnostics =
        snapshot.diagnostics.into_iter().map(|found| found.in_file(&file)).collect();
    Ok(snapshot)
}

fn describe_mod(subject: &Subject, case: &Path) -> Result<Snapshot> {
    let mut settings = Settings::default();
    settings.notes = true;
    let project = Project::discover(&[case.into()], &settings)?;
    ensure!(!project.mods().is_empty(), "the folder holds no mod");
    let values = project.mods().iter().map(subject.describe_mod).collect();
    let mut diagnostics = project.check().diagnostics;
    diagnostics.extend(project.mods().iter().flat_map(script_test_findings));
    Ok(Snapshot { tree: String::new(), diagnostics, values })
}

fn spans_are_in_bounds(found: &Diagnostic) -> Result<()> {
    let own = found.file.as_ref().context("a diagnostic has no file")?;
    let edits = found.fix.iter().flat_map(|fix| &fix.edits).map(|edit| (own, edit.span));
    let related =
        found.related.iter().map(|label| (label.file.as_ref().unwrap_or(own), label.span));
    for (file, span) in edits.chain(related).chain([(own, found.span)]) {
        ensure!(span.end() <= file.bytes().len(), "{span:?} is outside {}: {found}", file.name());
    }
    Ok(())
}

fn render(snapshot: &Snapshot, case: &Path) -> String {
    let diagnostics: Vec<_> = snapshot.diagnostics.iter().map(Diagnostic::render).collect();
    let parts = [
        ("tree", &snapshot.tree),
        ("diagnostics", &diagnostics.join("\n")),
        ("values", &snapshot.values),
    ];
    let mut text = String::new();
    for (title, part) in parts.into_iter().filter(|(_, part)| !part.is_empty()) {
        let _ = writeln!(text, "# {title}\n{}\n", part.trim_end());
    }
    text.replace(&format!("{}/", case.display()).replace('\\', "/"), "")
}

/// insta prints the diff, and leaves a `.snap.new` for `cargo insta review`.
fn compare(case: &Path, text: &str, accept: bool) -> Result<()> {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(case.parent().unwrap_or(case));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let assert = || settings.bind(|| insta::assert_snapshot!(file_name(case), text));
    if catch_unwind(AssertUnwindSafe(assert)).is_ok() {
        return Ok(());
    }
    ensure!(
        accept,
        "differs from its snapshot; review it with `cargo insta review` or accept it with `--accept`"
    );
    let header = "---\nsource: xtask/src/corpus.rs\n---\n";
    fs::write(case.with_added_extension("snap"), format!("{header}{}\n", text.trim_end()))?;
    // insta leaves none where CI is set.
    let _ = fs::remove_file(case.with_added_extension("snap.new"));
    Ok(())
}
