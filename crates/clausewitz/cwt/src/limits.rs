//! What this crate leaves out, far above what real schemas bring.

/// How deep the blocks of a `.cwt` file nest. A deeper one accepts anything.
pub const SCHEMA_NESTING: usize = 64;

/// The alternatives that one use of a `single_alias` stands for. With more, it accepts anything.
pub const SCHEMA_ALTERNATIVES: usize = 64;
