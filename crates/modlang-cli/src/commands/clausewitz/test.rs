//! `modlang clausewitz test`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use modlang::base::paths;
use modlang::base::text::printable;
use modlang::clausewitz::Mods;
use modlang::clausewitz::run::Verdict;
use modlang::{Diagnostic, Files};
use modlang_check::{Folder, Language};
use modlang_commands::clausewitz::{distinct, run_tests};
use serde_json::json;

use super::mods::ModArgs;
use crate::input;
use crate::output::{Output, Status};

/// Where a mod keeps its tests. The game does not read this folder.
const TESTS: &str = "tests";

#[derive(clap::Args, Debug)]
pub struct Test {
    /// Test files, folders of them, or mods [default: `tests` in the current folder and in each --mod]
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose name holds this text
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    #[command(flatten)]
    mods: ModArgs,
}

impl Test {
    pub fn run(self, output: &Output) -> Result<Status> {
        let (mut verdicts, mut diagnostics) = (Vec::new(), Vec::new());
        let mut loaded: Option<(PathBuf, Mods)> = None;
        for path in self.files()? {
            let (file, game_mod) =
                input::open_in_mod(&path, Language::Clausewitz, self.mods.settings())?;
            let (root, mods) =
                match loaded.take().filter(|(root, _)| root == game_mod.files().root()) {
                    Some(same) => same,
                    None => {
                        let mods = game_mod.load_clausewitz();
                        // An error can lose a definition; the rest is for `check` to say.
                        diagnostics
                            .extend(mods.diagnostics.into_iter().filter(Diagnostic::is_error));
                        diagnostics.extend(game_mod.take_unreadable());
                        (game_mod.files().root().to_owned(), mods.tree)
                    }
                };
            verdicts.extend(run_tests(&mods, &file, self.name.as_deref(), &mut diagnostics));
            loaded = Some((root, mods));
        }
        let mut diagnostics = distinct(diagnostics);
        if verdicts.is_empty() && Status::of(&diagnostics) == Status::Clean {
            ensure!(self.name.is_none(), "no test has such a name");
            bail!("these files hold no `test = {{ }}`");
        }
        let failed = verdicts.iter().filter(|verdict| !verdict.passed()).count();
        let passed = verdicts.len() - failed;
        if output.json {
            diagnostics.extend(verdicts.iter().filter_map(Verdict::to_diagnostic));
        }
        let status = output.reply(
            &diagnostics,
            || json!({ "passed": passed, "failed": failed }),
            |out| {
                verdicts.iter().try_for_each(|verdict| write_verdict(verdict, out))?;
                writeln!(out, "{passed} passed, {failed} failed")
            },
        )?;
        Ok(Status::failed_if(failed > 0 || status == Status::Errors))
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.paths {
            if !path.is_dir() {
                files.push(path.clone());
                continue;
            }
            let own = path.join(TESTS);
            let folder = if own.is_dir() { &own } else { path };
            let found = scripts_in(folder)?;
            ensure!(!found.is_empty(), "there is no .txt file in {}", folder.display());
            files.extend(found);
        }
        if self.paths.is_empty() {
            let roots =
                [Path::new("")].into_iter().chain(self.mods.mods.iter().map(PathBuf::as_path));
            for folder in roots.map(|root| root.join(TESTS)).filter(|folder| folder.is_dir()) {
                files.extend(scripts_in(&folder)?);
            }
            ensure!(
                !files.is_empty(),
                "found no {TESTS}/*.txt here or in a --mod; name the test files"
            );
        }
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
        Ok(files)
    }
}

fn scripts_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = Folder::open(folder)?.list("").into_iter();
    Ok(listed
        .filter(|path| paths::has_extension(path, "txt"))
        .map(|path| folder.join(path))
        .collect())
}

fn write_verdict(verdict: &Verdict, out: &mut dyn Write) -> io::Result<()> {
    let name = printable(verdict.name());
    if verdict.passed() {
        return writeln!(out, "ok    {name}");
    }
    let (file, span) = verdict.origin().place();
    writeln!(
        out,
        "FAIL  {name} ({}:{})",
        printable(file.name()),
        file.position(span.start()).line
    )?;
    verdict.to_string().lines().try_for_each(|line| writeln!(out, "      {line}"))
}
