//! The game's own effects and two published mods, from beside the workspace.

use std::fs;
use std::path::Path;

use effect_expr::{Files, LoadOptions, MemoryFiles, Source, Unit};

fn add(folder: &Path, prefix: &str, files: &mut MemoryFiles) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let path = format!("{prefix}{}", entry.file_name().display());
        match fs::read(entry.path()) {
            Ok(bytes) => files.insert(Source::new(path, bytes)),
            Err(_) => add(&entry.path(), &format!("{path}/"), files),
        }
    }
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn every_real_effect_plays_in_lenient_mode_and_strict_mode_finds_the_known_faults() {
    let real = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/real/effect-expr");
    let (mut played, mut faulty_expressions, mut faulty_files) = (0, 0, 0);
    for name in ["hoh1-game", "hoh1-tweaks", "hoh2-cryptknight"] {
        let mut files = MemoryFiles::new();
        add(&real.join(name), "", &mut files);
        for path in files.list("").iter().filter(|path| path.ends_with(".effect")) {
            let file = files.read(path).unwrap();
            let options = LoadOptions::new().with_lenient(true).with_whole_game(true);
            let loaded = effect_expr::load(&files, &file, &options.with_flag("GFX_VFX_HIGH"));
            let own = loaded.tree.formulas().filter(|formula| formula.place().file == file);
            let faulty = own
                .filter(|formula| effect_expr::parse(formula.expression().text()).has_errors())
                .count();
            faulty_expressions += faulty;
            faulty_files += usize::from(faulty > 0);

            let timeline = loaded.and_then(|effect| effect.timeline()).into_result().unwrap();
            timeline.sample([0.0, timeline.length() / 2.0], &mut Unit::new(0)).unwrap();
            played += 1;
        }
    }
    assert_eq!((played, faulty_expressions, faulty_files), (1100, 173, 70));
}
