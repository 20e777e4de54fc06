//! The corpus and conformance cases of effect-expr.

use super::{Snapshot, Subject};

pub(super) const SUBJECT: Subject = Subject {
    name: "effect-expr",
    describe_file: |_| Snapshot::default(),
    describe_mod: |_| String::new(),
    conform: |_| anyhow::bail!("not written"),
};
