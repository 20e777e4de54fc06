//! Eternity and ZDoom states.

mod editor;
mod plan;

use modlang::base::paths;
use modlang::decorate::{self, Dialect, Game, Options};
use modlang::{Diagnostic, Parsed, Rule, Severity, Source};
use rayon::prelude::*;

use self::plan::{Load, Shape};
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
        let loads = plan::loads(game_mod, Game::Doom);
        let parts: Vec<_> = loads.into_par_iter().map(|load| check(game_mod, load)).collect();
        let mut checked = Checked::default();
        for (files, diagnostics) in parts {
            checked.files.extend(files);
            checked.diagnostics.extend(diagnostics);
        }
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
        let mut formatted = Vec::new();
        for load in plan::loads(game_mod, Game::Doom) {
            let options = Options::new().with_dialect(load.loaded.tree.dialect());
            let is_selected =
                |file: &Source| game_mod.selected().binary_search(&file.path().into()).is_ok();
            formatted.extend(load.reported.into_iter().filter(is_selected).map(|file| {
                let result = match load.shape {
                    Shape::Block => decorate::format_block(file.bytes(), options),
                    Shape::Files(_) => decorate::format_with(file.bytes(), options),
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
    /// with no definitions is one bare block, in the dialect `of_block`.
    pub fn load_states(
        &self,
        file: &Source,
        game: Game,
        of_block: Dialect,
    ) -> Parsed<decorate::Mod> {
        let load = plan::load_of(self, file, game);
        match load.filter(|load| load.shape != Shape::Block) {
            Some(load) => load.loaded,
            None => decorate::load_block(file, plan::options(self, of_block, game)),
        }
    }
}

/// The files of one load that the user asked about, and the findings in them.
fn check(game_mod: &Mod, load: Load) -> (Vec<Source>, Vec<Diagnostic>) {
    let mut diagnostics = load.loaded.tree.check();
    if let (Shape::Files(entries), true) = (&load.shape, load.loaded.tree.depends_on_game()) {
        let other = plan::load(game_mod, entries, Dialect::Eternity, Game::Heretic);
        // Text that both games read is judged by Doom's rules.
        let is_only_heretics = |found: &Diagnostic| {
            let file = found.file.as_ref();
            file.is_some_and(|file| {
                load.loaded.tree.class_around(file, found.span.start()).is_none()
            })
        };
        diagnostics.extend(
            other.tree.check().into_iter().chain(other.diagnostics).filter(is_only_heretics),
        );
    }
    diagnostics.extend(load.loaded.diagnostics);
    let reported: std::collections::HashSet<_> = load.reported.iter().map(Source::name).collect();
    diagnostics
        .retain(|found| found.file.as_ref().is_some_and(|file| reported.contains(file.name())));
    (load.reported, diagnostics)
}
