//! Published mods, from beside the workspace.

use std::fs;
use std::path::Path;

use clausewitz::{Game, Options};

/// How many scripts under `folder` were formatted, and how many refused.
fn format_all(folder: &Path, options: &Options, counts: &mut [usize; 2]) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            format_all(&path, options, counts);
        } else if path
            .extension()
            .is_some_and(|own| ["txt", "gui", "gfx", "mod"].iter().any(|script| own == *script))
        {
            let is_formatted =
                crate::assert_formatting_is_faithful(&fs::read(path).unwrap(), options);
            counts[usize::from(!is_formatted)] += 1;
        }
    }
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn formatting_any_real_script_keeps_its_tree_and_comments_and_is_idempotent() {
    let real = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/real/clausewitz");
    let mut counts = [0, 0];
    for (name, game) in [
        ("stellaris-evolved", Game::Stellaris),
        ("hoi4-vic3tohoi4-blank-mod", Game::Hoi4),
        ("eu4-ck3toeu4-blank-mod", Game::Eu4),
        ("ck3-travelers", Game::Ck3),
        ("vic3-dragon-archer-mods", Game::Vic3),
    ] {
        format_all(&real.join(name), &Options::new().with_game(game), &mut counts);
    }
    assert_eq!(counts, [7230, 2]);
}
