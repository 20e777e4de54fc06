//! Holds the names of each file against those of all the others.

mod breaches;
mod doubts;
mod evidence;
mod keys;
mod prefixes;
mod references;
mod repeats;
mod senders;
mod slips;
mod survey;
mod unused;

use std::collections::{BTreeMap, HashSet};

use modlang_base::{Diagnostic, Source};

pub(crate) use self::evidence::Evidence;
pub(super) use self::references::ASK_FOR_BASE;
use self::references::Unjudged;
pub(crate) use self::survey::Survey;
use super::quoted_code;
use crate::expand::Findings;
use crate::index::{IndexedFile, Tally};
use crate::profile::{Kind, Profile, Role};
use crate::{Index, rules};

struct Judge<'i> {
    index: &'i Index,
    profile: &'static Profile,
    evidence: &'i Evidence,
    findings: Findings,
    /// Where those stood before the docs and schemas were heard.
    said: Option<breaches::Said>,
    /// The names of each kind that the base game may well define.
    unjudged: BTreeMap<&'i Kind, Unjudged<'i>>,
    /// The missing names that each file has had a finding about.
    missed: HashSet<(&'i Source, &'i Kind, &'i str)>,
}

/// All the findings about the files `ids` of `index`, wherever they lie.
pub(crate) fn judge(index: &Index, ids: &[usize]) -> Vec<Diagnostic> {
    let mut files: Vec<_> = ids.iter().map(|&id| &index.table.files[id]).collect();
    files.sort_by_key(|file| file.loaded.path());
    let (findings, unjudged, missed) = Default::default();
    let (profile, evidence) = (index.profile(), index.evidence());
    let mut judge = Judge { index, profile, evidence, findings, said: None, unjudged, missed };
    for file in &files {
        judge.findings.extend(file.facts.diagnostics.iter().cloned());
        if !file.facts.is_broken && file.hidden_by.is_none() {
            judge.file(file);
        }
    }
    judge.mismatches(&files);
    judge.doubts(&files);
    judge.senders(&files);
    judge.fold_unjudged();
    judge.add_loading_faults(&files);
    let mut findings = judge.findings.into_diagnostics();
    keep_first_omissions(&mut findings);
    quoted_code::regroup(findings, index.mods.game())
}

/// Where the game allows it, many calls may leave one argument out by design. The first stands for all.
fn keep_first_omissions(findings: &mut Vec<Diagnostic>) {
    let mut parameters = HashSet::new();
    findings.retain(|found| {
        let is_allowed = *found.rule == rules::MISSING_ARGUMENT && !found.is_error();
        let parameter = found.related.first().filter(|_| is_allowed);
        parameter
            .is_none_or(|own| parameters.insert((own.file.clone(), own.span, found.help.clone())))
    });
}

impl<'i> Judge<'i> {
    fn file(&mut self, file: &'i IndexedFile) {
        file.facts.references.iter().for_each(|reference| self.reference(reference));
        file.facts.missing_variables.iter().for_each(|used| self.missing_variable(used));
        self.repeats(file);
        if self.index.is_whole {
            self.namespaces(file);
            self.unused(file);
            file.facts.loose.iter().for_each(|word| self.loose_word(word, &file.loaded.source));
        }
        file.facts
            .keys
            .iter()
            .filter(|key| !key.is_known)
            .for_each(|key| self.key(key, &file.loaded.source));
    }

    /// What loading found wrong in the variables and definitions of `files`.
    fn add_loading_faults(&mut self, files: &[&IndexedFile]) {
        let mods = &self.index.mods;
        let is_judged: HashSet<&Source> = files.iter().map(|file| &file.loaded.source).collect();
        let needs_events = !self.index.is_whole
            && files.iter().any(|file| self.profile.role(file.loaded.path()) == Role::Events);
        let of_events = if needs_events { mods.events().diagnostics.as_slice() } else { &[] };
        let concerns_files = |found: &&Diagnostic| {
            let related = found.related.iter().map(|label| &label.file);
            related.chain([&found.file]).flatten().any(|file| is_judged.contains(file))
        };
        self.findings
            .extend(mods.diagnostics.iter().chain(of_events).filter(concerns_files).cloned());
    }

    fn has_base(&self) -> bool {
        self.index.mods.library.has_base
    }

    /// The sum of `count` over what the mods and the base game do with the folded `name`.
    fn total(&self, name: &str, count: impl Fn(&Tally) -> u32) -> u32 {
        self.index.table.tally(name).into_iter().chain(self.in_base(name)).map(count).sum()
    }

    fn in_base(&self, name: &str) -> Option<&'i Tally> {
        self.index.base.as_ref()?.table().tally(name)
    }

    /// What the mods' names have in common, and then the base game's.
    fn surveys(&self) -> impl Iterator<Item = &'i Survey> + use<'i> {
        std::iter::once(&self.evidence.survey)
            .chain(self.index.base.as_ref().map(|base| base.survey()))
    }
}
