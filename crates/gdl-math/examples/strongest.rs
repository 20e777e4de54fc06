//! Ranks a game's unit types by the damage that they can expect to deal with one attack.
//!
//! `cargo run --example strongest -- path/to/game.g`

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use gdl_math::{Dice, MemoryFiles, Options, Source};

fn main() -> Result<(), Box<dyn Error>> {
    let path = fs::canonicalize(env::args().nth(1).ok_or("name a game module")?)?;
    let mut modules = MemoryFiles::new();
    for entry in fs::read_dir(path.parent().ok_or("that is not a file")?)? {
        let neighbour: PathBuf = entry?.path();
        if neighbour.extension().is_some_and(|extension| extension == "g") {
            modules.insert(read(&neighbour)?);
        }
    }

    let loaded = gdl_math::load(&modules, &read(&path)?, &Options::new());
    for error in loaded.diagnostics.iter().filter(|found| found.is_error()) {
        eprintln!("{error}");
    }
    let damage = loaded.tree.table("damage").ok_or("the engine has no damage table")?;
    let mut ranking: Vec<_> = (damage.rows().iter().zip(damage.cells()))
        .map(|(unit, cells)| (cells.iter().map(mean).sum::<f64>() / cells.len() as f64, unit))
        .collect();
    ranking.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (expected, unit) in ranking {
        println!("{expected:7.2}  {}", unit.name());
    }
    Ok(())
}

fn read(path: &Path) -> std::io::Result<Source> {
    Ok(Source::new(path.file_name().unwrap_or_default().to_string_lossy(), fs::read(path)?))
}

fn mean(&cell: &i16) -> f64 {
    Dice::decode(cell).map_or(cell.into(), |dice| {
        f64::from(dice.count() * (dice.sides() + 1)) / 2.0 + f64::from(dice.offset())
    })
}
