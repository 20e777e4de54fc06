//! Which loads it takes to see each selected file as its engine would.

use std::collections::HashSet;

use modlang::base::paths;
use modlang::decorate::{self, Dialect, Game, LoadOptions};
use modlang::{Files, Parsed, Source};

use crate::{Language, Mod};

/// Where Eternity starts to read its own definitions, which can be checked like a mod.
const BASE_ROOT: &str = "root.edf";

/// What a file called `decorate` or `edfroot` may be, other than a lump.
const NOT_LUMPS: [&str; 16] = [
    "bak", "c", "cpp", "css", "h", "html", "js", "json", "jsonl", "md", "png", "py", "rs", "sh",
    "ts", "zip",
];

pub(super) struct Load {
    pub loaded: Parsed<decorate::Mod>,
    /// Whether it is one file that holds a bare block.
    pub is_block: bool,
    /// The files that the user asked about, or that those pull in.
    pub reported: Vec<Source>,
    /// Whether it is the load before it again, for Heretic.
    pub is_repeat: bool,
}

/// First what the mod's roots include, then the selected files that they leave out. With no `game`,
/// what has conditions is loaded for Doom and then for Heretic.
pub(super) fn loads(game_mod: &Mod, game: Option<Game>) -> Vec<Load> {
    let selected: HashSet<_> = game_mod.selected().iter().map(String::as_str).collect();
    let roots =
        [Dialect::Eternity, Dialect::ZDoom].map(|dialect| (dialect, roots(game_mod, dialect)));
    let (mut loads, mut reached) = (Vec::new(), HashSet::new());
    for (dialect, roots) in roots.iter().filter(|(_, roots)| !roots.is_empty()) {
        let is_whole = roots.iter().any(|root| selected.contains(root.as_str()));
        for mut load in of_files(game_mod, roots, *dialect, game) {
            reached.extend(load.reported.iter().map(|file| file.path().to_owned()));
            load.reported.retain(|file| is_whole || selected.contains(file.path()));
            loads.push(load);
        }
    }

    let left_out = game_mod.selected().iter().filter(|path| !reached.contains(*path));
    let mut loose = Vec::new();
    for file in left_out.filter_map(|path| game_mod.files().read(path).ok()) {
        match dialect_of(game_mod, &file) {
            Some((dialect, true)) => {
                let loaded = decorate::load_block(&file, &options(game_mod, dialect, game));
                loads.push(Load { loaded, is_block: true, reported: vec![file], is_repeat: false });
            }
            Some((dialect, false)) => loose.push((dialect, file.path().to_owned())),
            None => {}
        }
    }
    for (dialect, mut entries) in roots {
        let count = entries.len();
        entries.extend(loose.iter().filter(|file| file.0 == dialect).map(|file| file.1.clone()));
        if entries.len() > count {
            for mut load in of_files(game_mod, &entries, dialect, game) {
                load.reported.retain(|file| !reached.contains(file.path()));
                loads.push(load);
            }
        }
    }
    loads
}

/// The first load in which a selected file is read.
pub(super) fn load_of(game_mod: &Mod, file: &Source, game: Option<Game>) -> Option<Load> {
    loads(game_mod, game).into_iter().find(|load| load.reported.contains(file))
}

fn of_files(game_mod: &Mod, entries: &[String], dialect: Dialect, game: Option<Game>) -> Vec<Load> {
    let entries: Vec<_> = entries.iter().map(String::as_str).collect();
    let load = |game, is_repeat| {
        let loaded = decorate::load(game_mod.files(), &entries, &options(game_mod, dialect, game));
        Load { reported: loaded.tree.files().into(), loaded, is_block: false, is_repeat }
    };
    let first = load(game, false);
    let differs = game.is_none() && first.loaded.tree.depends_on_game();
    std::iter::once(first).chain(differs.then(|| load(Some(Game::Heretic), true))).collect()
}

pub(super) fn options(game_mod: &Mod, dialect: Dialect, game: Option<Game>) -> LoadOptions<'_> {
    let options = LoadOptions::new().with_dialect(dialect).with_game(game.unwrap_or_default());
    game_mod.base().into_iter().fold(options, |options, base| options.with_base(base))
}

fn roots(game_mod: &Mod, dialect: Dialect) -> Vec<String> {
    let top = game_mod.files().top_files();
    // A lump may have any extension, but `decorate.md` is none, and nor is a bare block.
    let is_lump = |path: &&String| {
        let Ok(file) = game_mod.files().read(path) else { return false };
        !decorate::is_block(file.bytes()) && !is_no_lump(path)
    };
    let named = |is_root: &dyn Fn(&str) -> bool| -> Vec<_> {
        top.iter().filter(|path| is_root(path)).filter(is_lump).cloned().collect()
    };
    match named(&|path| Dialect::of_root(path) == Some(dialect)) {
        none if none.is_empty() && dialect == Dialect::Eternity => {
            named(&|path| path.eq_ignore_ascii_case(BASE_ROOT))
        }
        roots => roots,
    }
}

/// The dialect of a file that nothing includes, and whether it is a bare block.
fn dialect_of(game_mod: &Mod, file: &Source) -> Option<(Dialect, bool)> {
    if is_no_lump(file.path()) {
        return None;
    }
    let by_name = Dialect::of_path(file.path());
    let is_named = game_mod.settings().language == Some(Language::Decorate);
    match Dialect::of_content(file.bytes()) {
        Some(dialect) => Some((dialect, false)),
        None if (is_named || by_name.is_some()) && decorate::is_block(file.bytes()) => {
            Some((by_name.unwrap_or_default(), true))
        }
        None if by_name.is_none() && is_named && game_mod.selected().len() == 1 => {
            Some((Dialect::Eternity, true))
        }
        None => by_name.map(|dialect| (dialect, false)),
    }
}

fn is_no_lump(path: &str) -> bool {
    NOT_LUMPS.iter().any(|extension| paths::has_extension(path, extension))
}
