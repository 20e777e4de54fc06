//! The rows of decorate.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use modlang::decorate;

use crate::harness::{Bench, Row, race, read_files};

/// What Eternity's parser was recorded at, from text to its state table, on the same kind of machine.
const ENGINE_MEGABYTES_PER_SECOND: f64 = 11.0;

pub fn run(bench: &mut Bench) -> Result<()> {
    if !bench.wants("decorate-parse") {
        return Ok(());
    }
    let table = |text: &str| decorate::parse(text).and_then(|block| block.resolve());
    let mut blocks = blocks(bench)?;
    // A rejected block may not be read to its end.
    blocks.retain(|text| !table(text).has_errors());
    ensure!(!blocks.is_empty(), "there is no block that the engine accepts");
    let megabytes = blocks.iter().map(String::len).sum::<usize>() as f64 / 1e6;

    let mut resolve = || blocks.iter().for_each(|text| drop(black_box(table(text))));
    let mut parse = || blocks.iter().for_each(|text| drop(black_box(decorate::parse(text))));
    let seconds = race(Duration::from_secs(2), [&mut resolve, &mut parse]);
    let [to_table, to_tree] = seconds.map(|seconds| megabytes / seconds);
    bench.record(Row {
        name: "decorate-parse",
        ratio: to_table / ENGINE_MEGABYTES_PER_SECOND,
        note: format!(
            "{} blocks ({:.0} kB) become state tables at {to_table:.0} MB/s, and trees at {to_tree:.0} MB/s; \
             Eternity's {ENGINE_MEGABYTES_PER_SECOND} MB/s is a recorded figure, not measured in this run",
            blocks.len(),
            megabytes * 1e3
        ),
    });
    Ok(())
}

/// The text of every Eternity state block.
fn blocks(bench: &Bench) -> Result<Vec<String>> {
    let Some(folder) = bench.real("decorate/eternity") else {
        return Ok((0..400).map(generated).collect());
    };
    let mut blocks = Vec::new();
    for (_, bytes) in read_files(&folder, &["edf", "txt"])? {
        let document = decorate::read(&bytes).tree;
        let texts = document.sections().flat_map(|section| &section.blocks);
        blocks.extend(texts.map(|block| block.text().to_owned()));
    }
    Ok(blocks)
}

/// A small monster.
fn generated(seed: usize) -> String {
    let (sprite, tics) = (format!("M{seed:03}"), 2 + seed % 9);
    format!(
        "\n  Spawn:\n    {sprite} AB 10 A_Look\n    loop\n  See:\n    {sprite} AABBCCDD {tics} A_Chase\n    loop\n  \
         Missile:\n    {sprite} E 8        A_Jump(64, See)\n    {sprite} F 6 bright A_PosAttack\n    goto See\n  \
         Death:\n    {sprite} H 5 A_Scream\n    {sprite} I 5 A_Fall\n    {sprite} J -1\n    stop\n  "
    )
}
