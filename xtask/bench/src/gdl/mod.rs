//! The rows of gdl-math.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use modlang::MemoryFiles;
use modlang::gdl_math::{self, Options};

use crate::harness::{Bench, Row, race, read_files};

/// What Xconq 7.5's reader was recorded at on its own library, on the same kind of machine.
const ENGINE_MEGABYTES_PER_SECOND: f64 = 21.0;

pub fn run(bench: &mut Bench) -> Result<()> {
    if !bench.wants("gdl-read") {
        return Ok(());
    }
    let modules = modules(bench)?;
    let megabytes = modules.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() as f64 / 1e6;
    ensure!(
        modules.iter().all(|(_, bytes)| !gdl_math::parse(bytes).has_errors()),
        "a module has a syntax error, so it would not be read whole"
    );
    let mut read = || modules.iter().for_each(|(_, bytes)| drop(black_box(gdl_math::parse(bytes))));
    let [seconds] = race(Duration::from_secs(2), [&mut read]);
    let speed = megabytes / seconds;
    bench.record(Row {
        name: "gdl-read",
        ratio: speed / ENGINE_MEGABYTES_PER_SECOND,
        note: format!(
            "parse reads {} modules ({megabytes:.1} MB) at {speed:.0} MB/s; Xconq's {ENGINE_MEGABYTES_PER_SECOND} MB/s \
             is a recorded figure, not measured in this run",
            modules.len()
        ),
    });

    let files = MemoryFiles::from_iter(modules);
    let mut check = || drop(black_box(gdl_math::check(&files, &Options::new())));
    let [seconds] = race(Duration::ZERO, [&mut check]);
    bench.say(&format!("    checking them, with each variant flipped, takes {seconds:.2} s"));
    Ok(())
}

/// Each module's path and bytes.
fn modules(bench: &Bench) -> Result<Vec<(String, Vec<u8>)>> {
    let Some(library) = bench.real("gdl-math/lib") else {
        return Ok((0..40)
            .map(|number| (format!("game-{number}.g"), generated(number).into()))
            .collect());
    };
    let inside = |(path, bytes): (std::path::PathBuf, _)| {
        Ok((path.strip_prefix(&library)?.to_string_lossy().replace('\\', "/"), bytes))
    };
    read_files(&library, &["g"])?.into_iter().map(inside).collect()
}

/// A game with the comments, types, tables and units that real ones are made of.
fn generated(seed: usize) -> String {
    const UNITS: usize = 200;
    let each = |line: &dyn Fn(usize) -> String| (0..UNITS).map(line).collect::<String>();
    [
        each(&|n| format!(";; Unit {n}.\n(unit-type unit-{n} (image-name \"image-{n}\")\n  (help \"moves and fights\"))\n")),
        "(table damage\n".to_owned(),
        each(&|n| format!("  (unit-{n} (unit-0 unit-1 unit-2) (1d6 {} 2d4+1))\n", n + seed)),
        ")\n".to_owned(),
        each(&|n| format!("(unit-{n} {} {} 1 (n \"Town {n}\"))\n", n % 60, (n + seed) % 30)),
    ]
    .concat()
}
