//! The modlang language server.

#![forbid(unsafe_code)]
