//! Eternity and ZDoom states.

mod editor;
mod plan;

use std::collections::HashSet;

use modlang::base::paths;
use modlang::decorate::{self, Dialect, Game, Options};
use modlang::{Diagnostic, Parsed, Rule, Severity, Source};
use rayon::prelude::*;

use self::plan::Load;
use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Formatted, Mod};

pub(super) struct Decorate;

/// The extensions, besides `.edf` and `.dec`, that mods give to the files they include.
const INCLUDED_EXTENSIONS: [&str; 6] = ["txt", "lmp", "inc", "dcr", "ddc", "decorate"];

impl Frontend for Decorate {
    fn rules(&self) -> Vec<&'static Rule> {
        decorate::rules().collect()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &["EDFROOT.*", "DECORATE.*", "root.edf"],
            marker_folders: &[],
            content_folders: &[],
            inner_folders: &[],
        }
    }

    fn claims(&self, file: Candidate<'_>) -> bool {
        let may_be_included = !paths::file_name(file.path).contains('.')
            || INCLUDED_EXTENSIONS
                .iter()
                .any(|extension| paths::has_extension(file.path, extension));
        Dialect::of_path(file.path).is_some() || (file.marked || file.forced) && may_be_included
    }

    fn comment_openers(&self, _path: &str) -> &'static [&'static str] {
        &["//", "/*", "#"]
    }

    fn check(&self, game_mod: &Mod) -> Checked {
        let loads = plan::loads(game_mod, None);
        let repeated = |index: usize| loads[index].is_repeat.then(|| &loads[index - 1]);
        let found = loads
            .par_iter()
            .enumerate()
            .flat_map_iter(|(index, load)| check(load, repeated(index)));
        let mut seen = HashSet::new();
        let files =
            loads.iter().flat_map(|load| &load.reported).filter(|file| seen.insert(file.name()));
        let mut checked = Checked {
            files: files.cloned().collect(),
            diagnostics: found.collect(),
            remarks: Vec::new(),
        };
        let misses_base = |found: &Diagnostic| {
            found.severity == Severity::Note
                && found.code() == "decorate/include"
                && found.help.is_some()
        };
        if checked.diagnostics.iter().any(misses_base) {
            checked.remarks.push(
                "Some EDF builds on Eternity's own, so inherited labels could not be checked; give its base folder with --base."
                    .into(),
            );
        }
        checked
    }

    fn format(&self, game_mod: &Mod) -> Vec<Formatted> {
        let (mut formatted, mut seen) = (Vec::new(), HashSet::new());
        for load in plan::loads(game_mod, None) {
            let options = Options::new().with_dialect(load.loaded.tree.dialect());
            let is_selected = |file: &Source| {
                game_mod.selected().binary_search(&file.path().into()).is_ok()
                    && seen.insert(file.name().to_owned())
            };
            formatted.extend(load.reported.into_iter().filter(is_selected).map(|file| {
                let result = if load.is_block {
                    decorate::format_block(file.bytes(), &options)
                } else {
                    decorate::format_with(file.bytes(), &options)
                };
                let result = result.map_err(|errors| {
                    let unplaced = Parsed { tree: (), diagnostics: errors.diagnostics().into() };
                    unplaced.in_file(&file).into_result().err().unwrap_or(errors)
                });
                Formatted { file, result }
            }));
        }
        formatted
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        Box::new(editor::Editor)
    }
}

impl Mod {
    /// Loads the states of the selected `file`, with the rest of its mod and the base in view. A file
    /// with no definitions is one bare block, in the dialect `of_block`. With no `game`, it is
    /// Doom, unless only Heretic includes the file.
    pub fn load_states(
        &self,
        file: &Source,
        game: Option<Game>,
        of_block: Dialect,
    ) -> Parsed<decorate::Mod> {
        let load = plan::load_of(self, file, game);
        match load.filter(|load| !load.is_block) {
            Some(load) => load.loaded,
            None => decorate::load_block(file, &plan::options(self, of_block, game)),
        }
    }
}

/// The findings of one load in the files that the user asked about. Text that it shares with the
/// load that it repeats has been judged already, by Doom's rules.
fn check(load: &Load, repeated: Option<&Load>) -> Vec<Diagnostic> {
    let names =
        |files: &[Source]| files.iter().map(|file| file.name().to_owned()).collect::<HashSet<_>>();
    let reported = names(&load.reported);
    let judged = repeated.map(|first| (&first.loaded.tree, names(first.loaded.tree.files())));
    let is_new = |file: &Source, at: usize| {
        judged.as_ref().is_none_or(|(first, files)| {
            !files.contains(file.name())
                || first.class_around(file, at).is_none()
                    && load.loaded.tree.class_around(file, at).is_some()
        })
    };
    let mut diagnostics = [&load.loaded.diagnostics[..], &load.loaded.tree.check()].concat();
    diagnostics.retain(|found| {
        found
            .file
            .as_ref()
            .is_some_and(|file| reported.contains(file.name()) && is_new(file, found.span.start()))
    });
    diagnostics
}
