//! Names that are defined twice, and events without their namespace.

use modlang_base::text::quoted;
use modlang_base::{Severity, names, paths};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Judge;
use crate::index::{Defined, IndexedFile, Mention, Mode, fold};
use crate::load::{REPEAT_HELP, order_key, repeat_wording};
use crate::profile::{Kind, Winner};
use crate::rules;

impl<'i> Judge<'i> {
    pub(super) fn repeats(&mut self, file: &'i IndexedFile) {
        let mut judged = FxHashSet::default();
        for own in file.facts.definitions.iter().filter(|own| is_plain(own)) {
            let Some(winner) = self.profile.kind_rules(&own.kind).and_then(|rules| rules.winner)
            else {
                continue;
            };
            let name = fold(&own.name);
            let is_alone =
                self.index.table.defined(&name).nth(1).is_none() && self.in_base(&name).is_none();
            // Loading reports the events of a part of a mod.
            if is_alone
                || !self.index.is_whole && own.kind == Kind::EVENT
                || !judged.insert((&own.kind, &own.name))
            {
                continue;
            }
            let is_same = |other: &Mention| other.name == own.name || own.kind == Kind::EVENT;
            let is_rival = |other: &Defined<'_>| {
                !other.is_broken
                    && other.mention.kind == own.kind
                    && is_plain(other.mention)
                    && is_same(other.mention)
            };
            let mut rivals: Vec<_> = self.index.defined(&name).filter(is_rival).collect();
            rivals.sort_by_key(|other| order_key(self.profile, other.file.path()));
            for (index, pair) in rivals.windows(2).enumerate() {
                let earlier = if winner == Winner::First { rivals[0] } else { rivals[index] };
                if [earlier, pair[1]].iter().any(|own| own.file.source == file.loaded.source) {
                    self.repeat(earlier, pair[1], winner);
                }
            }
        }
    }

    /// Checks that the namespace of each event in `file` is declared.
    pub(super) fn namespaces(&mut self, file: &'i IndexedFile) {
        let of_kind =
            |kind: Kind| file.facts.definitions.iter().filter(move |own| own.kind == kind);
        let declared: FxHashMap<_, _> =
            of_kind(Kind::NAMESPACE).map(|own| (fold(&own.name), own)).collect();
        let mut judged = FxHashSet::default();
        for event in of_kind(Kind::EVENT).filter(|_| self.profile.loading.needs_namespaces) {
            let Some((written, _)) = event.name.rsplit_once('.') else { continue };
            let namespace = fold(written);
            if declared.contains_key(&namespace) || !judged.insert(written) {
                continue;
            }
            let is_elsewhere =
                self.index.defined(&namespace).any(|own| own.mention.kind == Kind::NAMESPACE);
            let is_per_file = self.profile.loading.keys_events_by_id;
            if is_elsewhere && !is_per_file {
                continue;
            }
            let near = names::within(2, &namespace, declared.keys().take(100));
            let is_own = self.evidence.prefix_in(&namespace).is_some();
            let is_sure = is_per_file || self.has_base() || is_own || near.is_some();
            let message = format!(
                "the namespace {} of this event is not declared in its file",
                quoted(written)
            );
            let line = format!("{} = {written}", self.profile.loading.namespace_key);
            let mut found = (event.report(&rules::UNDECLARED_NAMESPACE, message))
                .with_severity(if is_sure { Severity::Warning } else { Severity::Note })
                .with_help(format!("write {} before it", quoted(&line)));
            if let Some(near) = near.map(|near| declared[near]) {
                found = found.with_related_in(&near.file, near.span, "this one is spelt otherwise");
            }
            self.findings.push(found);
        }
    }

    fn repeat(&mut self, earlier: Defined<'i>, later: Defined<'i>, winner: Winner) {
        let (lost, kept) =
            if winner == Winner::First { (later, earlier) } else { (earlier, later) };
        // To lose against a later mod is what overriding means.
        let is_wasted = lost.file.layer == kept.file.layer
            || lost.file.layer > kept.file.layer && self.profile.loading.has_known_winners;
        if !is_wasted || lost.file.layer != self.index.own_layer {
            return;
        }
        let (message, label) = repeat_wording(&later.mention.kind, &later.mention.name, winner);
        let found = (later.mention.report(&rules::DUPLICATE_DEFINITION, message))
            .with_related_in(&earlier.mention.file, earlier.mention.span, label)
            .with_help(REPEAT_HELP);
        // A file named to load first holds placeholders, which set the order in menus.
        let is_meant = winner == Winner::Last
            && paths::file_name(earlier.file.path()).starts_with('!')
            && earlier.file.source != later.file.source;
        self.findings.push(if is_meant { found.with_severity(Severity::Note) } else { found });
    }
}

fn is_plain(own: &Mention) -> bool {
    matches!(own.mode, Mode::Defines | Mode::DefinesTriggered)
}
