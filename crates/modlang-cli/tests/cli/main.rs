//! The command, run as its users run it.

#[cfg(feature = "ceg")]
mod ceg;
#[cfg(feature = "clausewitz")]
mod clausewitz;
#[cfg(feature = "clausewitz")]
mod clausewitz_mods;
#[cfg(feature = "clausewitz")]
mod clausewitz_run;
#[cfg(feature = "decorate")]
mod decorate;
#[cfg(feature = "effect")]
mod effect;
#[cfg(feature = "gdl")]
mod gdl;
mod manual;
mod rules;
mod sandbox;
