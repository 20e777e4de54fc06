//! The pages that show Rust, as doc comments, so that `cargo test` compiles what they show.

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/clausewitz.md")]
struct Clausewitz;

#[doc = include_str!("../../docs/clausewitz-mods.md")]
struct ClausewitzMods;
