//! The corpus and conformance cases of gdl-math.

use super::{Snapshot, Subject};

pub(super) const SUBJECT: Subject = Subject {
    name: "gdl-math",
    describe_file: |_| Snapshot::default(),
    describe_mod: |_| String::new(),
    conform: |_| anyhow::bail!("not written"),
};
