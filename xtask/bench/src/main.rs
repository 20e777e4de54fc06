//! `cargo xtask bench`: each crate timed beside its peers, in one run.

#[cfg(feature = "ceg")]
mod ceg;
#[cfg(feature = "clausewitz")]
mod clausewitz;
#[cfg(feature = "decorate")]
mod decorate;
#[cfg(feature = "effect")]
mod effect;
#[cfg(feature = "gdl")]
mod gdl;
mod harness;

use anyhow::Result;
use clap::Parser;

use self::harness::Bench;

fn main() -> Result<()> {
    let mut bench = Bench::parse();
    #[cfg(feature = "clausewitz")]
    clausewitz::run(&mut bench)?;
    #[cfg(feature = "effect")]
    effect::run(&mut bench)?;
    #[cfg(feature = "ceg")]
    ceg::run(&mut bench)?;
    #[cfg(feature = "gdl")]
    gdl::run(&mut bench)?;
    #[cfg(feature = "decorate")]
    decorate::run(&mut bench)?;
    bench.finish()
}
