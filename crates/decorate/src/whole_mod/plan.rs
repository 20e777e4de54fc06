//! Which loads it takes to see each selected file as its engine would.

use std::collections::HashSet;

use modlang_base::{Files, Parsed, Source, paths};

use super::CheckOptions;
use super::setup::{Foundation, Subject};
use crate::read::is_zscript;
use crate::{Dialect, Game, LoadOptions, Mod, is_block, load, load_block};

/// Where Eternity starts to read its own definitions, which can be checked like a mod.
const BASE_ROOT: &str = "root.edf";

/// What a file called `decorate` or `edfroot` may be, other than a lump.
const NOT_LUMPS: [&str; 16] = [
    "bak", "c", "cpp", "css", "h", "html", "js", "json", "jsonl", "md", "png", "py", "rs", "sh",
    "ts", "zip",
];

/// The extensions, besides `.edf` and `.dec`, that mods give to the files they include.
const INCLUDED_EXTENSIONS: [&str; 6] = ["txt", "lmp", "inc", "dcr", "ddc", "decorate"];
const ZSCRIPT_EXTENSIONS: [&str; 4] = ["zs", "zsc", "zc", "zscript"];

pub(super) struct Load {
    pub loaded: Parsed<Mod>,
    /// Whether it is one file that holds a bare block.
    pub is_block: bool,
    /// The files that the user asked about, or that those pull in.
    pub reported: Vec<Source>,
    /// Whether it is the load before it again, for Heretic.
    pub is_repeat: bool,
    /// Whether it is that of the roots alone.
    pub is_rooted: bool,
    /// Whether its files lie beside roots that do not include them.
    pub is_left_out: bool,
}

impl Load {
    fn new(loaded: Parsed<Mod>) -> Self {
        let reported = loaded.tree.files().into();
        Self {
            loaded,
            reported,
            is_block: false,
            is_repeat: false,
            is_rooted: false,
            is_left_out: false,
        }
    }
}

/// Whether a mod may include the file at `path`, going by its name.
pub fn may_be_included(path: &str) -> bool {
    !paths::file_name(path).contains('.')
        || Dialect::of_path(path).is_some()
        || INCLUDED_EXTENSIONS
            .iter()
            .chain(&ZSCRIPT_EXTENSIONS)
            .any(|extension| paths::has_extension(path, extension))
}

/// First what the mod's roots include, then the selected files that they leave out. With no game
/// chosen, what has conditions is loaded for Doom and then for Heretic.
pub(super) fn loads(
    subject: &Subject<'_>,
    foundation: &Foundation<'_>,
    options: &CheckOptions<'_>,
) -> Vec<Load> {
    let (files, selection) = (&subject.archive, &subject.selection);
    let selected: HashSet<_> = selection.iter().map(String::as_str).collect();
    let top = [files.list_top(), files.list("filter")].concat();
    let of_files = |entries: &[String], dialect| {
        foundation.under(options.for_loading(dialect), |settings| {
            of_files(files, entries, settings, options)
        })
    };
    let roots =
        [Dialect::Eternity, Dialect::ZDoom].map(|dialect| (dialect, roots(files, &top, dialect)));
    let (mut loads, mut reached) = (Vec::new(), HashSet::new());
    for (dialect, roots) in roots.iter().filter(|(_, roots)| !roots.is_empty()) {
        let is_whole = roots.iter().any(|root| selected.contains(root.as_str()));
        for mut load in of_files(roots, *dialect) {
            load.is_rooted = true;
            reached.extend(load.reported.iter().map(|file| file.path().to_owned()));
            load.reported.retain(|file| is_whole || selected.contains(file.path()));
            loads.push(load);
        }
    }

    let left_out = selection.iter().filter(|path| !reached.contains(*path));
    let mut loose = Vec::new();
    for file in left_out.filter_map(|path| files.read(path).ok()) {
        match dialect_of(&file, options) {
            Some((dialect, true)) => {
                let loaded = load_block(&file, &options.for_loading(dialect));
                loads.push(Load { is_block: true, reported: vec![file], ..Load::new(loaded) });
            }
            Some((dialect, false)) => loose.push((dialect, file.path().to_owned())),
            None => {}
        }
    }
    for (dialect, mut entries) in roots {
        let count = entries.len();
        entries.extend(loose.iter().filter(|file| file.0 == dialect).map(|file| file.1.clone()));
        if entries.len() > count {
            for mut load in of_files(&entries, dialect) {
                load.is_left_out = count > 0;
                load.reported.retain(|file| !reached.contains(file.path()));
                loads.push(load);
            }
        }
    }
    loads
}

fn of_files(
    files: &dyn Files,
    entries: &[String],
    settings: LoadOptions<'_>,
    options: &CheckOptions<'_>,
) -> Vec<Load> {
    let entries: Vec<_> = entries.iter().map(String::as_str).collect();
    let load =
        |settings, is_repeat| Load { is_repeat, ..Load::new(load(files, &entries, &settings)) };
    let first = load(settings, false);
    let differs = options.game.is_none() && first.loaded.tree.depends_on_game();
    let second = differs.then(|| load(settings.with_game(Game::Heretic), true));
    std::iter::once(first).chain(second).collect()
}

pub(super) fn roots(files: &dyn Files, top: &[String], dialect: Dialect) -> Vec<String> {
    // A lump may have any extension, but `decorate.md` is none, and nor is a bare block.
    let is_lump = |path: &&String| {
        let Ok(file) = files.read(path) else { return false };
        !is_block(file.bytes()) && !is_no_lump(path)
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
fn dialect_of(file: &Source, options: &CheckOptions<'_>) -> Option<(Dialect, bool)> {
    if is_no_lump(file.path()) {
        return None;
    }
    let by_name = Dialect::of_path(file.path());
    let is_named = options.bare_blocks;
    if ZSCRIPT_EXTENSIONS.iter().any(|extension| paths::has_extension(file.path(), extension)) {
        return is_zscript(file.bytes()).then_some((Dialect::ZDoom, false));
    }
    match Dialect::of_content(file.bytes()) {
        Some(dialect) => Some((dialect, false)),
        None if (is_named || by_name.is_some()) && is_block(file.bytes()) => {
            Some((by_name.unwrap_or_default(), true))
        }
        None if by_name.is_none()
            && is_named
            && options.selection.is_some_and(|paths| paths.len() == 1) =>
        {
            Some((Dialect::Eternity, true))
        }
        None => by_name.map(|dialect| (dialect, false)),
    }
}

fn is_no_lump(path: &str) -> bool {
    NOT_LUMPS.iter().any(|extension| paths::has_extension(path, extension))
}
