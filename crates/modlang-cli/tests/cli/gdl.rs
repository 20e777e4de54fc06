//! `modlang gdl`.
