//! `cargo xtask bench`: each crate timed beside its peers, in one run.

mod ceg;
mod clausewitz;
mod command;
mod decorate;
mod effect;
mod gdl;
mod harness;

use anyhow::Result;
use clap::Parser;

use self::harness::Bench;

fn main() -> Result<()> {
    let mut bench = Bench::parse();
    clausewitz::run(&mut bench)?;
    effect::run(&mut bench)?;
    ceg::run(&mut bench)?;
    gdl::run(&mut bench)?;
    decorate::run(&mut bench)?;
    command::run(&mut bench)?;
    bench.finish()
}
