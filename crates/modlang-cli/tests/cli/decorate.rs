//! `modlang decorate`.
