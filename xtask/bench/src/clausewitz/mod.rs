//! The rows of clausewitz, each beside jomini.

mod binary;
mod input;
mod json;
mod query;
mod repair;
mod structs;
mod tape;

use std::time::Duration;

use crate::harness::Bench;

const BUDGET: Duration = Duration::from_secs(4);

pub fn run(bench: &mut Bench) -> anyhow::Result<()> {
    if bench.wants(tape::SCRIPTS) {
        tape::scripts(bench, &input::scripts(bench)?);
    }
    if bench.wants(repair::JOB) {
        repair::run(bench, &input::scripts(bench)?)?;
    }
    if bench.wants(json::JOB) {
        json::run(bench, &input::scripts(bench)?, &input::saves(bench)?)?;
    }
    if ![tape::SAVE, tape::SAVE_REUSED, query::ROW, structs::ROW, binary::ROW]
        .iter()
        .any(|row| bench.wants(row))
    {
        return Ok(());
    }
    let saves = input::saves(bench)?;
    if bench.wants(tape::SAVE) {
        tape::save(bench, &saves);
    }
    if bench.wants(tape::SAVE_REUSED) {
        tape::save_reused(bench, &saves);
    }
    if bench.wants(query::ROW) {
        query::run(bench, &saves)?;
    }
    if bench.wants(structs::ROW) {
        structs::run(bench, &saves)?;
    }
    if bench.wants(binary::ROW) {
        binary::run(bench, &saves)?;
    }
    Ok(())
}

/// The size of `texts`, and the speed of going through them in each of two times.
fn speeds<'a>(texts: impl IntoIterator<Item = &'a Vec<u8>>, ours: f64, peer: f64) -> String {
    let megabytes = texts.into_iter().map(Vec::len).sum::<usize>() as f64 / 1e6;
    format!(
        "{megabytes:.0} MB at {:.0} MB/s, jomini {:.0} MB/s",
        megabytes / ours,
        megabytes / peer
    )
}
