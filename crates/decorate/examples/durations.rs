//! Lists how long each label of each thing in a file lasts, as a modder balancing a monster would want.
//!
//! `cargo run -p decorate --example durations -- examples/decorate/monsters.edf`

use std::error::Error;

use decorate::rand_pcg::Pcg32;
use decorate::{Dialect, Ending, LoadOptions, MemoryFiles, RunOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name an EDF or DECORATE file")?;
    let bytes = std::fs::read(&path)?;
    let dialect = Dialect::of_content(&bytes).ok_or("the file defines no thing or actor")?;
    let files = MemoryFiles::from_iter([(path.as_str(), bytes)]);

    let loaded = decorate::load(&files, &[&path], &LoadOptions::new().with_dialect(dialect));
    for found in loaded.diagnostics.iter().chain(&loaded.tree.check()) {
        eprintln!("{found}");
    }
    for class in loaded.tree.classes() {
        println!("{}", class.name());
        for label in class.labels() {
            let played = class.play(&label.name, &RunOptions::new(), &mut Pcg32::new(1, 1));
            let Some(timeline) = played.map(|played| played.tree) else { continue };
            let (tics, then) = match timeline.ending {
                Ending::Repeats(0) => (timeline.pictures.len(), "in a loop"),
                Ending::Repeats(tic) => (tic, "before it loops"),
                Ending::Removed => (timeline.pictures.len(), "before it is removed"),
                Ending::Rests => (timeline.pictures.len() - 1, "before it comes to rest"),
                _ => (timeline.pictures.len(), "at least"),
            };
            println!("  {:<12} {tics:>4} tics {then}", label.name);
        }
    }
    Ok(())
}
