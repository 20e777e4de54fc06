//! Hammerwatch effect files.

mod editor;

use std::collections::HashSet;

use modlang::base::paths;
use modlang::effect_expr::{self, LoadOptions};
use modlang::{Diagnostic, Files, Layers, Parsed, Rule, Source};
use rayon::prelude::*;

use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Mod};

pub(super) struct Effect;

/// A mod among the files that its effects can include.
struct Game<'m> {
    files: Layers<'m>,
    options: LoadOptions,
}

impl Frontend for Effect {
    fn rules(&self) -> Vec<&'static Rule> {
        effect_expr::rules().collect()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &[],
            marker_folders: &["effects"],
            content_folders: &["actors", "doodads", "items", "players", "prefabs"],
            inner_folders: &["actors", "doodads", "effects", "items", "players", "prefabs"],
        }
    }

    fn claims(&self, file: Candidate<'_>) -> bool {
        paths::has_extension(file.path, "effect") || file.forced && is_fragment(file.path)
    }

    fn comment_openers(&self, _path: &str) -> &'static [&'static str] {
        &["<!--", "%//"]
    }

    fn check(&self, game_mod: &Mod) -> Checked {
        let game = Game::of(game_mod);
        let selected =
            game_mod.selected().par_iter().filter_map(|path| game_mod.files().read(path).ok());
        let checked = selected.filter_map(|file| {
            let roots = game.roots_of(&file);
            let found =
                roots.iter().flat_map(|root| effect_expr::check(&game.files, root, &game.options));
            let is_own = |found: &Diagnostic| {
                !is_fragment(file.path()) || found.file.as_ref() == Some(&file)
            };
            let found: Vec<_> = found.filter(is_own).collect();
            (!roots.is_empty()).then_some((file, found))
        });
        let (files, found): (_, Vec<_>) = checked.unzip();

        // Many effects may include one file.
        let mut seen = HashSet::new();
        let mut diagnostics: Vec<_> = found.into_iter().flatten().collect();
        diagnostics.retain(|found| seen.insert((found.code(), found.file.clone(), found.span)));
        Checked { files, diagnostics, remarks: Vec::new() }
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        Box::new(editor::Editor)
    }
}

impl Mod {
    /// Loads an effect, with its includes from this mod, those that it depends on, or the base game.
    pub fn load_effect(&self, file: &Source, options: &LoadOptions) -> Parsed<effect_expr::Effect> {
        effect_expr::load(&self.layers(), file, options)
    }
}

impl<'m> Game<'m> {
    fn of(game_mod: &'m Mod) -> Self {
        let options = LoadOptions::new().with_whole_game(game_mod.base().is_some());
        Self { files: game_mod.layers(), options }
    }

    /// `root` under each set of flags.
    fn branches(&self, root: &Source) -> Vec<effect_expr::Effect> {
        effect_expr::load_branches(&self.files, root, &self.options)
    }

    /// The effects through which `file` is read: itself, or for a fragment those that include it.
    fn roots_of(&self, file: &Source) -> Vec<Source> {
        if !is_fragment(file.path()) {
            return vec![file.clone()];
        }
        let includes_it = |root: &Source| {
            let effects = self.branches(root);
            effects.iter().flat_map(|effect| &effect.includes).any(|include| include.file == *file)
        };
        let effects =
            self.files.list("").into_iter().filter(|path| paths::has_extension(path, "effect"));
        let effects = effects.filter_map(|path| self.files.read(&path).ok());
        effects
            .filter(|root| String::from_utf8_lossy(root.bytes()).contains("%include"))
            .filter(includes_it)
            .collect()
    }
}

/// Whether the file means something only where an effect includes it.
fn is_fragment(path: &str) -> bool {
    paths::has_extension(path, "inc")
}
