//! `modlang ceg`.
