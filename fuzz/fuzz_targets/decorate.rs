#![no_main]

use modlang::Source;
use modlang::decorate::rand_pcg::Pcg32;
use modlang::decorate::{self, Dialect, LoadOptions, RunOptions};
use modlang_check::Language;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = decorate::parse(&String::from_utf8_lossy(bytes)).tree.resolve();
    let resources = ["SNDINFO", "TEXTURES", "more.wad"].map(|path| (path, bytes));
    let files = resources.into_iter().chain([("DECORATE", &b""[..])]);
    decorate::check_mod(&modlang::MemoryFiles::from_iter(files), &decorate::CheckOptions::new());
    for (dialect, path) in
        [(Dialect::Eternity, "EDFROOT"), (Dialect::ZDoom, "DECORATE"), (Dialect::ZDoom, "ZSCRIPT")]
    {
        let (file, options) = (Source::new(path, bytes), LoadOptions::new().with_dialect(dialect));
        let whole =
            decorate::load(&modlang::MemoryFiles::from_iter([(path, bytes)]), &[path], &options);
        for loaded in [whole.tree, decorate::load_block(&file, &options).tree] {
            let _ = decorate::graph(loaded.classes());
            for class in loaded.classes().take(3) {
                class.play("Spawn", &RunOptions::new().with_tics(50), &mut Pcg32::new(1, 1));
            }
        }
        modlang_fuzz::as_file(Language::Decorate, path, bytes);
    }
});
