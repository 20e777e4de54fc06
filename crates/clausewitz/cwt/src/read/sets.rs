//! `enums`, `values` and `modifiers`, and the names of types.

use super::types::file_filter;
use super::{Reader, lowered};
use crate::syntax::{Content, Item};
use crate::{Collector, Pattern, Set, SetId, SetKind};

impl Reader<'_> {
    pub(super) fn declare_sets(&mut self, section: &Item<'_>) {
        if section.is("modifiers") {
            let names = section.items().iter().filter_map(|modifier| modifier.key);
            self.define(SetKind::Type, "modifier").listed.extend(names.map(lowered));
        }
        if !["types", "enums", "values"].iter().any(|name| section.is(name)) {
            return;
        }
        for item in section.items() {
            if let Some(name) = item.argument("type") {
                self.define(SetKind::Type, name);
            } else if let Some(name) = item.argument("enum") {
                self.define(SetKind::Enum, name).listed.extend(item.words().map(lowered));
            } else if let Some(name) = item.argument("value") {
                self.define(SetKind::Values, name).listed.extend(item.words().map(lowered));
            } else if let Some(name) = item.argument("complex_enum") {
                self.define(SetKind::Enum, name).collectors.push(collector(item));
            }
        }
    }

    pub(super) fn set_id(&mut self, kind: SetKind, name: &str) -> SetId {
        let (name, sets) = (lowered(name), &mut self.schema.sets);
        *self.schema.set_ids.entry((kind, name.clone())).or_insert_with(|| {
            let listed = Default::default();
            sets.push(Set { kind, name, is_defined: false, listed, collectors: Vec::new() });
            SetId(sets.len() as u32 - 1)
        })
    }

    pub(super) fn define(&mut self, kind: SetKind, name: &str) -> &mut Set {
        let id = self.set_id(kind, name);
        let set = &mut self.schema.sets[id.index()];
        set.is_defined = true;
        set
    }
}

fn collector(item: &Item<'_>) -> Collector {
    let mut patterns: Vec<_> = item.all("name").flat_map(|name| patterns(name.items())).collect();
    if !item.says_yes("start_from_root") {
        patterns = vec![Pattern::Inside(None, patterns)];
    }
    Collector { files: file_filter(item), patterns }
}

fn patterns(items: &[Item<'_>]) -> Vec<Pattern> {
    let pattern = |item: &Item<'_>| {
        let key = item.key.filter(|&key| key != "scalar").map(lowered);
        match (item.key, &item.content) {
            (Some("enum_name"), Content::Block(_)) => Some(Pattern::KeyOfBlock),
            (Some("enum_name"), _) => Some(Pattern::KeyOfWord),
            (Some(_), Content::Word("enum_name")) => Some(Pattern::Value(key)),
            (None, Content::Word("enum_name")) => Some(Pattern::Member),
            (_, Content::Block(inner)) => Some(Pattern::Inside(key, patterns(inner))),
            _ => None,
        }
    };
    items.iter().filter_map(pattern).collect()
}
