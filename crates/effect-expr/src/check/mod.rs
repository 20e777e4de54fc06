//! The lints.

mod names;
mod values;

use std::collections::{BTreeSet, HashSet, VecDeque};

use modlang_base::{Diagnostic, Files, Severity, Source, Span};

use self::names::ParamUses;
use crate::load::source_map::{Findings, Place};
use crate::load::{Branch, LoadOptions, Loaded};
use crate::{limits, rules};

/// Everything that is wrong or suspicious in `file` and in what it includes from `files`.
///
/// The file is loaded with the flags of `options`, then with others until every side of each `%if`
/// has been read. Findings of the rules in [`opt_in_rules`](crate::opt_in_rules) are among the rest.
pub fn check(files: &dyn Files, file: &Source, options: &LoadOptions) -> Vec<Diagnostic> {
    let mut findings = Findings::default();
    let mut uses = ParamUses::default();
    let mut flag_sets = FlagSets::new(options);
    while let Some(options) = flag_sets.next() {
        let Some(Loaded { effect, branches, cost }) =
            Loaded::new(files, file, &options, &mut findings)
        else {
            return findings.into_diagnostics();
        };
        flag_sets.add(&options, branches, cost);
        let timeline = effect.timeline();
        findings.extend(timeline.diagnostics);
        names::check(&effect, &mut findings);
        values::check(&effect, &timeline.tree, &mut findings);
        uses.add(&effect);
    }
    if flag_sets.is_cut_short {
        let message = format!(
            "not every side of each `%if` is checked: that passes the limit of {} sets of flags or {} bytes",
            limits::FLAG_SETS,
            limits::CHECKED_BYTES
        );
        findings.push(
            rules::LIMIT.at(Span::at(0), message).with_severity(Severity::Warning).in_file(file),
        );
    } else {
        findings.extend(uses.unused());
    }
    findings.into_diagnostics()
}

/// The flags to load a file with. Each set differs from an earlier one just enough to reach a new
/// branch, so flags that the game never sets together are not tried together.
struct FlagSets {
    pending: VecDeque<LoadOptions>,
    queued: HashSet<BTreeSet<String>>,
    branches: HashSet<Place>,
    cost: usize,
    is_cut_short: bool,
}

impl FlagSets {
    fn new(options: &LoadOptions) -> Self {
        Self {
            pending: [options.clone()].into(),
            queued: [options.flags.clone()].into(),
            branches: HashSet::new(),
            cost: 0,
            is_cut_short: false,
        }
    }

    fn next(&mut self) -> Option<LoadOptions> {
        let next = self.pending.pop_front()?;
        let is_affordable = self.cost <= limits::CHECKED_BYTES;
        self.is_cut_short |= !is_affordable;
        is_affordable.then_some(next)
    }

    /// Takes in what loading with `options` came across.
    fn add(&mut self, options: &LoadOptions, branches: Vec<Branch>, cost: usize) {
        self.cost += cost;
        for Branch { place, reached_by } in branches {
            let is_new = self.branches.insert(place);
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
