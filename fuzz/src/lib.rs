//! What every target does with its input, besides driving its own crate.

use std::sync::LazyLock;

use modlang::{Diagnostic, Files, Safety};
use modlang_check::{Language, Mod, Project, Settings};
use tempfile::TempDir;

/// An empty mod, in which each input is an unsaved file.
static ROOT: LazyLock<TempDir> = LazyLock::new(|| {
    let root = TempDir::with_prefix("modlang-fuzz-").unwrap();
    std::fs::write(root.path().join("modlang.toml"), "game = 'stellaris'").unwrap();
    root
});

/// Checks, fixes and formats `bytes` as the file `path` of a mod, and asks what an editor would.
pub fn as_file(language: Language, path: &str, bytes: &[u8]) {
    for game_mod in open(language, path, bytes) {
        let found = game_mod.check().diagnostics;
        found.iter().for_each(assert_in_bounds);
        game_mod.fix(Safety::Unsafe);

        for formatted in game_mod.format().into_iter().filter_map(|file| file.result.ok()) {
            for again in open(language, path, &formatted).iter().flat_map(Mod::format) {
                assert_eq!(again.result.as_ref(), Ok(&formatted), "formatting is not idempotent");
            }
        }

        let (file, mut analysis) = (game_mod.files().read(path).unwrap(), language.analysis());
        analysis.symbols(&game_mod, &file);
        let offset =
            found.first().map_or(bytes.len() / 2, |found| found.span.start()).min(bytes.len());
        analysis.hover(&game_mod, &file, offset);
        analysis.definition(&game_mod, &file, offset);
        analysis.completions(&game_mod, &file, offset);
    }
}

fn open(language: Language, path: &str, bytes: &[u8]) -> Vec<Mod> {
    let mut settings = Settings::default();
    (settings.language, settings.notes, settings.fix_notes) = (Some(language), true, true);
    Project::unsaved(&ROOT.path().join(path), bytes, &settings).unwrap().into_mods()
}

fn assert_in_bounds(found: &Diagnostic) {
    let length = found.file.as_ref().expect("a finding knows its file").bytes().len();
    let edits = found.fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span);
    assert!(edits.chain([found.span]).all(|span| span.end() <= length), "{found:?}");
    found.render();
}
