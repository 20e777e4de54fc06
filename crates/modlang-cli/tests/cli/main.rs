//! The command, run as its users run it.

mod ceg;
mod check;
mod clausewitz;
mod clausewitz_mods;
mod clausewitz_run;
mod decorate;
mod discovery;
mod editor;
mod effect;
mod gdl;
mod init;
mod lsp;
mod lsp_names;
mod lsp_protocol;
mod lsp_workspace;
mod manual;
mod rules;
mod sandbox;
mod writing;
