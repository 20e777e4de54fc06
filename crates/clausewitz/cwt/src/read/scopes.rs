//! `scopes`, `scope_groups` and `links`.

use super::{Reader, lowered};
use crate::schema::scopes::spelling;
use crate::syntax::Item;
use crate::{Link, Scope, ScopeId};

impl Reader<'_> {
    pub(super) fn declare_scopes(&mut self, section: &Item<'_>) {
        if !section.is("scopes") {
            return;
        }
        for scope in section.items() {
            let Some(title) = scope.key else { continue };
            let names = || scope.all("aliases").flat_map(Item::words).chain([title]);
            let schema = &mut self.schema;
            let id = names().find_map(|name| schema.scope_named(name)).unwrap_or_else(|| {
                let name = lowered(&title.replace(' ', "_"));
                schema.scopes.push(Scope { name, is_subscope_of: Vec::new() });
                ScopeId(schema.scopes.len() as u32 - 1)
            });
            for name in names().filter(|name| !is_any(name)) {
                schema.scope_ids.entry(spelling(name)).or_insert(id);
            }
        }
    }

    pub(super) fn relate_scopes(&mut self, section: &Item<'_>) {
        if section.is("scopes") {
            for scope in section.items() {
                let Some(id) = scope.key.and_then(|name| self.scope(name)) else { continue };
                let wider = self.scope_list(scope.all("is_subscope_of").flat_map(Item::words));
                self.schema.scopes[id.index()].is_subscope_of.extend(wider);
            }
        } else if section.is("scope_groups") {
            for group in section.items() {
                let Some(name) = group.key else { continue };
                self.scope_groups.insert(lowered(name), self.scope_list(group.words()));
            }
        }
    }

    pub(super) fn read_links(&mut self, section: &Item<'_>) {
        if !section.is("links") {
            return;
        }
        for link in section.items() {
            let Some(name) = link.key else { continue };
            let sources = link.all("data_source").filter_map(Item::word);
            let link = Link {
                name: lowered(name),
                inputs: self.scope_list(link.all("input_scopes").flat_map(Item::words)),
                output: link.get("output_scope").and_then(|name| self.scope(name)),
                prefix: link.get("prefix").map(lowered),
                sources: sources.map(|source| self.form(source, link.line)).collect(),
                doc: link.get("desc").or(link.doc.first().copied()).map(|doc| doc.trim().into()),
                place: self.place(link.line),
            };
            self.schema.links.push(link);
        }
    }

    /// `None` stands for any scope, and so for one that is not declared.
    pub(super) fn scope(&self, name: &str) -> Option<ScopeId> {
        self.schema.scope_named(name)
    }

    /// Empty if one of `names` stands for any scope.
    pub(super) fn scope_list<'n>(&self, names: impl Iterator<Item = &'n str>) -> Box<[ScopeId]> {
        let scopes: Option<_> = names.map(|name| self.scope(name.trim_end_matches(','))).collect();
        scopes.unwrap_or_default()
    }
}

fn is_any(name: &str) -> bool {
    ["any", "all", "none", "no_scope"].iter().any(|own| own.eq_ignore_ascii_case(name))
}
