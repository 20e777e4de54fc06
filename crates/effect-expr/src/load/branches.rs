//! Loading a file under as many sets of flags as it takes to read every side of each `%if`.

use std::collections::{BTreeSet, HashSet, VecDeque};

use modlang_base::{Diagnostic, Files, Severity, Source, Span};

use super::model::Effect;
use super::preprocess::Branch;
use super::source_map::{Findings, Place};
use super::{LoadOptions, Loaded};
use crate::{limits, rules};

/// Each set of flags differs from an earlier one just enough to reach a new branch, so flags that
/// the game never sets together are not tried together.
pub(crate) struct Branches<'a> {
    files: &'a dyn Files,
    file: &'a Source,
    pending: VecDeque<LoadOptions>,
    queued: HashSet<BTreeSet<String>>,
    seen: HashSet<Place>,
    /// The bytes that the preprocessor has handled.
    pub cost: usize,
    pub is_cut_short: bool,
}

impl<'a> Branches<'a> {
    pub fn new(files: &'a dyn Files, file: &'a Source, options: &LoadOptions) -> Self {
        Self {
            files,
            file,
            pending: [options.clone()].into(),
            queued: [options.flags.clone()].into(),
            seen: HashSet::new(),
            cost: 0,
            is_cut_short: false,
        }
    }

    pub fn load_next(&mut self, findings: &mut Findings) -> Option<Effect> {
        let Some(options) = self.pending.pop_front_if(|_| self.cost <= limits::CHECKED_BYTES)
        else {
            self.is_cut_short |= !self.pending.is_empty();
            findings.extend(self.is_cut_short.then(|| self.limit()));
            return None;
        };
        let Some(Loaded { effect, branches, cost }) =
            Loaded::new(self.files, self.file, &options, findings)
        else {
            // A refused file may have used up its whole allowance.
            self.cost += limits::FILE_BYTES;
            self.is_cut_short = true;
            return None;
        };
        self.cost += cost;
        self.add(&options, branches);
        Some(effect)
    }

    fn limit(&self) -> Diagnostic {
        let (sets, bytes) = (limits::FLAG_SETS, limits::CHECKED_BYTES);
        let message = format!(
            "reading every side of each `%if` passes the limit of {sets} sets of flags or {bytes} bytes"
        );
        rules::LIMIT.at(Span::at(0), message).with_severity(Severity::Warning).in_file(self.file)
    }

    /// Takes in what loading with `options` came across.
    fn add(&mut self, options: &LoadOptions, branches: Vec<Branch>) {
        for Branch { place, reached_by } in branches {
            let is_new = self.seen.insert(place);
            let Some(changes) = reached_by.filter(|_| is_new) else { continue };
            if self.queued.len() == limits::FLAG_SETS || self.cost > limits::CHECKED_BYTES {
                self.is_cut_short = true;
                return;
            }
            let mut changed = options.clone();
            self.cost += changed.flags.iter().map(String::len).sum::<usize>();
            changed.flags.retain(|flag| !changes.contains_key(flag));
            changed
                .flags
                .extend(changes.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)));
            if self.queued.insert(changed.flags.clone()) {
                self.pending.push_back(changed);
            }
        }
    }
}
