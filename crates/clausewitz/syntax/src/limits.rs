//! What this crate refuses, each far above what real mods and saves bring. Passing one raises `clausewitz/limit`.

/// The bytes in one file that is parsed whole. A [`Reader`](crate::Reader) takes any size.
pub const FILE_BYTES: usize = 1_000_000_000;

/// How deep blocks and conditions nest.
pub const NESTING: usize = 1024;

/// The bytes in one word, string or comment of a stream.
pub const STREAM_TOKEN_BYTES: usize = 16 * 1024 * 1024;

/// The unpacked bytes of one member of a zipped save that is read whole, and the bytes of the text that a binary one
/// becomes. A stream takes any size.
pub const UNPACKED_BYTES: usize = 512 * 1024 * 1024;

/// The bytes in one name of a binary save's token list.
pub const TOKEN_NAME_BYTES: usize = 256;

/// The strings that an EU5 save refers to by index.
pub const LOOKUP_STRINGS: usize = 1 << 24;

/// The bytes in a file whose missing brace or quote is searched for. In a larger one it is reported where it is noticed.
pub const REPAIR_BYTES: usize = 8 * 1024 * 1024;

/// The missing or extra braces in a file that are searched for. If there are more, each is reported where it is noticed.
pub const REPAIRS: usize = 8;
