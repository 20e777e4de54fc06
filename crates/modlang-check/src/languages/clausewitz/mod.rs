//! Paradox script and saves.

mod completion;
mod editor;
mod files;
mod format;
mod outline;

use modlang::clausewitz::{
    self, CheckOptions, Game, LoadOptions, Mods, Options, Save, Script, ScriptDocs,
};
use modlang::{Diagnostic, Files, Parsed, Rule, Source};
use rayon::prelude::*;

use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Formatted, Mod};

/// The faults in the base game's own script that a mod's call can be to blame for.
const CAUSED_BY_CALLS: &[&str] = &[
    "depth-limit",
    "division-by-zero",
    "duplicate-definition",
    "limit",
    "math-syntax",
    "missing-argument",
    "wrong-scope",
];

pub(super) struct Clausewitz;

impl Mod {
    /// The Paradox game: that of the settings, or else the one that the folders point to.
    pub fn clausewitz_game(&self) -> Option<Game> {
        let mut folders =
            std::iter::once(self.files()).chain(self.dependencies()).chain(self.base());
        let logged = || self.script_docs().map(|_| Game::Stellaris);
        self.settings()
            .game
            .or_else(|| folders.find_map(|folder| Game::of_mod(folder)))
            .or_else(logged)
    }

    /// The base game, the mods that this one depends on, and this one: last, unless it is among them.
    pub fn load_clausewitz(&self) -> Parsed<Mods> {
        let own = self.files();
        let mut mods: Vec<_> = self
            .dependencies()
            .iter()
            .map(|other| if other.root() == own.root() { own } else { other })
            .collect();
        if mods.iter().all(|other| other.root() != own.root()) {
            mods.push(own);
        }
        let mods: Vec<_> = mods.into_iter().map(|folder| folder as &dyn Files).collect();
        let options = LoadOptions::new().with_game(self.clausewitz_game());
        clausewitz::load(&mods, &self.base().map_or(options, |base| options.with_base(base)))
    }

    fn read_script_docs(&self) -> Option<ScriptDocs> {
        ScriptDocs::read(self.script_docs()?)
    }
}

impl Frontend for Clausewitz {
    fn rules(&self) -> Vec<&'static Rule> {
        clausewitz::rules().collect()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &["descriptor.mod"],
            marker_folders: &[
                "common",
                "events",
                ".metadata",
                "in_game",
                "loading_screen",
                "main_menu",
            ],
            content_folders: &[
                "customizable_localization",
                "decisions",
                "gfx",
                "gui",
                "history",
                "interface",
                "map",
                "map_data",
                "missions",
                "prescripted_countries",
                "tests",
            ],
            inner_folders: &[
                "common/inline_scripts",
                "gfx",
                "in_game",
                "loading_screen",
                "main_menu",
            ],
        }
    }

    fn claims(&self, file: Candidate<'_>) -> bool {
        files::is_claimed(file)
    }

    fn comment_openers(&self, _path: &str) -> &'static [&'static str] {
        &["#"]
    }

    fn check(&self, game_mod: &Mod) -> Checked {
        let read = |path: &String| game_mod.files().read(path).ok();
        let (mods, files): (_, Vec<_>) = rayon::join(
            || game_mod.load_clausewitz().tree,
            || game_mod.selected().par_iter().filter_map(read).collect(),
        );
        let (saves, scripts): (Vec<_>, Vec<_>) =
            files.iter().cloned().partition(|file| files::is_save(file.path()));
        let docs = game_mod.read_script_docs();
        let findings = clausewitz::check(
            &mods,
            &scripts,
            &CheckOptions::new().with_script_docs(docs.as_ref()),
        );
        let is_own = |file: &Source| game_mod.files().holds(file);
        let mut diagnostics: Vec<_> =
            findings.into_iter().filter_map(|found| anchored(found, game_mod, is_own)).collect();
        diagnostics.extend(saves.iter().flat_map(|save| check_save(save, mods.game())));

        let mut remarks = Vec::new();
        if mods.game().is_none() && !scripts.is_empty() {
            remarks.push(
                "The Paradox game is not known, so no game's own rules apply; name it with --game."
                    .into(),
            );
        }
        if game_mod.script_docs().is_some() && docs.is_none() {
            remarks.push("The --script-docs folder has no Stellaris logs of triggers and effects, so these were not checked.".into());
        }
        Checked { files, diagnostics, remarks }
    }

    fn format(&self, game_mod: &Mod) -> Vec<Formatted> {
        format::format(game_mod)
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        Box::new(editor::Editor::default())
    }
}

/// A save is only parsed.
fn check_save(file: &Source, game: Option<Game>) -> Vec<Diagnostic> {
    let unpacked = Save::open(file.bytes()).and_then(|save| match save.gamestate_name() {
        Some(name) => Ok(Source::under(file.name(), name, save.gamestate()?)),
        None => Ok(file.clone()),
    });
    match unpacked {
        Ok(text) => Script::parse(text, &Options::new().with_game(game)).diagnostics,
        Err(errors) => errors.into_iter().map(|error| error.in_file(file)).collect(),
    }
}

/// `found` in a file that the user is looking at. An error in a definition elsewhere moves to the
/// nearest call that leads there.
fn anchored(
    mut found: Diagnostic,
    game_mod: &Mod,
    is_own: impl Fn(&Source) -> bool,
) -> Option<Diagnostic> {
    let file = found.file.clone()?;
    if is_own(&file) {
        return Some(found);
    }
    let kind = found.code().trim_start_matches("clausewitz/");
    let is_in_base = game_mod.base().is_some_and(|base| base.holds(&file));
    let matters = found.is_error() || matches!(kind, "duplicate-definition" | "missing-argument");
    if !matters || is_in_base && !CAUSED_BY_CALLS.contains(&kind) {
        return None;
    }
    let index = found.related.iter().position(|label| label.file.as_ref().is_some_and(&is_own))?;
    found.related[..=index].rotate_right(1);
    let call = &mut found.related[0];
    std::mem::swap(&mut call.file, &mut found.file);
    std::mem::swap(&mut call.span, &mut found.span);
    found.label = Some(std::mem::replace(&mut call.message, "the finding is about this".into()));
    found.fix = None;
    Some(found)
}
