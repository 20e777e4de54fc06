//! Eternity and ZDoom states.

mod editor;

use modlang::base::paths;
use modlang::decorate::{self, CheckOptions, Dialect, Game};
use modlang::{Parsed, Rule, Source};

use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Formatted, Language, Mod};

pub(super) struct Decorate;

impl Frontend for Decorate {
    fn rules(&self) -> Vec<&'static Rule> {
        decorate::rules().collect()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &["EDFROOT.*", "DECORATE.*", "ZSCRIPT.*", "root.edf"],
            marker_folders: &[],
            content_folders: &[],
            inner_folders: &["filter"],
        }
    }

    fn claims(&self, file: Candidate<'_>) -> bool {
        Dialect::of_path(file.path).is_some()
            || paths::has_extension(file.path, "wad")
            || (file.marked || file.forced) && decorate::may_be_included(file.path)
    }

    fn comment_openers(&self, _path: &str) -> &'static [&'static str] {
        &["//", "/*", "#"]
    }

    fn check(&self, game_mod: &Mod) -> Checked {
        let checked = decorate::check_mod(game_mod.files(), &options(game_mod));
        let remarks = checked.misses_base.then(|| {
    "Some EDF builds on Eternity's own, so inherited labels could not be checked; give its base folder with --base."
        .to_owned()
});
        Checked { remarks: remarks.into_iter().collect(), ..checked.into() }
    }

    fn format(&self, game_mod: &Mod) -> Vec<Formatted> {
        let formatted = decorate::format_mod(game_mod.files(), &options(game_mod));
        formatted.into_iter().map(|(file, result)| Formatted { file, result }).collect()
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        Box::new(editor::Editor)
    }
}

impl Mod {
    /// The selection, the port, the dependencies and the base of a Doom mod.
    pub fn decorate_options(&self) -> CheckOptions<'_> {
        options(self)
    }

    /// Loads the states of the selected `file`, with the rest of its mod and the base in view. A file
    /// with no definitions is one bare block, in the dialect `of_block`. With no `game`, it is
    /// Doom, unless only Heretic includes the file.
    pub fn load_states(
        &self,
        file: &Source,
        game: Option<Game>,
        of_block: Dialect,
    ) -> Parsed<decorate::Mod> {
        self.load_states_of(file, None, game, of_block)
    }

    /// The same, but it is also Heretic if only that game has the class called `wanted`.
    pub fn load_states_of(
        &self,
        file: &Source,
        wanted: Option<&str>,
        game: Option<Game>,
        of_block: Dialect,
    ) -> Parsed<decorate::Mod> {
        let options = game.into_iter().fold(options(self), CheckOptions::with_game);
        decorate::load_around(self.files(), file, wanted, &options)
            .unwrap_or_else(|| decorate::load_block(file, &options.for_loading(of_block)))
    }
}

fn options(game_mod: &Mod) -> CheckOptions<'_> {
    let options = CheckOptions::new()
        .with_selection(game_mod.selected())
        .with_bare_blocks(game_mod.settings().language == Some(Language::Decorate));
    let options = options.with_packed(game_mod.files().is_packed());
    let options = game_mod.settings().port.into_iter().fold(options, CheckOptions::with_port);
    let options =
        game_mod.base().into_iter().fold(options, |options, base| options.with_base(base));
    game_mod.dependencies().iter().fold(options, |options, other| options.with_dependency(other))
}
