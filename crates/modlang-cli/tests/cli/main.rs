//! The command, run as its users run it.

mod ceg;
mod check;
mod clausewitz;
mod clausewitz_mods;
mod clausewitz_run;
mod decorate;
mod discovery;
mod effect;
mod gdl;
mod lsp;
mod manual;
mod rules;
mod sandbox;
mod writing;
