//! `modlang effect`.
