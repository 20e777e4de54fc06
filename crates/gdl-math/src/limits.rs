//! What this crate refuses, each far above what real games bring. Passing one raises `gdl/limit`.

/// The bytes in one file.
pub const FILE_BYTES: usize = 4 * 1024 * 1024;

/// How deep lists and quotes nest, as written or as computed.
pub const NESTING: usize = 128;

/// How many evaluations may wait on each other, as when a quoted formula names itself.
pub const EVALUATION_DEPTH: usize = 2 * NESTING;

/// The items in one computed value, nested ones included. Every 16 bytes of text count as one more.
pub const VALUE_ITEMS: usize = 1_000_000;

/// The types of one kind.
pub const TYPES: usize = 2000;

/// The cells in all the tables that one game fills.
pub const CELLS: usize = 100_000_000;

/// How many modules may be loading inside each other.
pub const INCLUDE_DEPTH: usize = 32;

/// The work of loading one game. A step is about one item read, evaluated or stored.
pub const STEPS: usize = 10_000_000;

/// The work of checking one game with each of its variants flipped in turn.
pub const VARIANT_STEPS: usize = 3 * STEPS;

/// The work of checking all the games of a folder, besides what its size adds.
pub const FOLDER_STEPS: usize = 4 * STEPS;

/// What each byte of the folder's modules adds to that.
pub const FOLDER_STEPS_PER_BYTE: usize = 200;
