//! The command, run as its users run it.

#[cfg(feature = "ceg")]
mod ceg;
#[cfg(all(
    feature = "ceg",
    feature = "clausewitz",
    feature = "decorate",
    feature = "effect",
    feature = "gdl"
))]
mod check;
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
#[cfg(all(
    feature = "ceg",
    feature = "clausewitz",
    feature = "decorate",
    feature = "effect",
    feature = "gdl"
))]
mod lsp;
mod manual;
mod rules;
mod sandbox;
