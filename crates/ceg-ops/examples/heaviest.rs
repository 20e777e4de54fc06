//! Lists the effects of a game that spawn the most particles.
//!
//! ```text
//! cargo run -p ceg-ops --features lua --example heaviest -- GAME
//! ```

use std::path::Path;
use std::time::Instant;
use std::{env, fs, io};

use ceg_ops::{Impact, LoadOptions, MemoryFiles, Source};

fn main() -> io::Result<()> {
    let root = env::args().nth(1).unwrap_or(".".into());
    let mut files = MemoryFiles::new();
    add_scripts(Path::new(&root), "", &mut files)?;

    let loaded = ceg_ops::load(&files, &LoadOptions::new().with_clock(Instant::now));
    for error in loaded.diagnostics.iter().filter(|found| found.is_error()) {
        eprintln!("{error}");
    }
    let game = loaded.tree;
    let (impact, mut random) = (Impact::new().with_damage(100.0), ceg_ops::random(0));
    let mut totals: Vec<_> = (game.effects())
        .map(|effect| {
            (game.spawn(effect, &impact, &mut random).tree.particles, effect.name.as_str())
        })
        .collect();
    totals.sort_by(|a, b| b.cmp(a));
    for (particles, name) in totals.iter().take(10) {
        println!("{particles:>8}  {name}");
    }
    let spawners: usize = game.definitions().iter().map(|effect| effect.spawners.len()).sum();
    println!("{} definitions with {spawners} spawners", game.definitions().len());
    Ok(())
}

fn add_scripts(root: &Path, folder: &str, files: &mut MemoryFiles) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let path = format!("{folder}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            add_scripts(root, &format!("{path}/"), files)?;
        } else if [".lua", ".tdf"].iter().any(|end| path.to_lowercase().ends_with(end)) {
            files.insert(Source::new(path, fs::read(entry.path())?));
        }
    }
    Ok(())
}
