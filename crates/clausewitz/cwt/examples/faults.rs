//! Lists what is not understood in some `.cwt` files: `cargo run --example faults -- rules/*.cwt`.

use clausewitz_cwt::{MemoryFiles, Source};

fn main() -> std::io::Result<()> {
    let mut files = MemoryFiles::new();
    for path in std::env::args().skip(1) {
        files.insert(Source::new(&path, std::fs::read(&path)?));
    }
    let schema = clausewitz_cwt::read(&files);
    for fault in schema.faults() {
        println!("{fault}");
    }
    println!("{} types, {} faults", schema.types().len(), schema.faults().len());
    Ok(())
}
