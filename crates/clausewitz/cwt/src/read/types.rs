//! `types`, and the rule that is named after each.

use rustc_hash::FxHashMap;

use super::fields::condition;
use super::options::level;
use super::{Reader, Tree, lowered};
use crate::syntax::{Item, Operator};
use crate::{
    Condition, Field, FileFilter, KeyFilter, LocalisationKey, Name, Need, SetKind, Subtype, Type,
};

impl<'t> Reader<'t> {
    pub(super) fn read_types(&mut self, section: &Item<'_>) {
        if !section.is("types") {
            return;
        }
        for item in section.items() {
            let Some(name) = item.argument("type") else { continue };
            let mut localisation = Vec::new();
            for keys in item.all("localisation") {
                self.localisation(keys.items(), &[], &mut localisation);
            }
            let unique = item.option(&["unique"]).and_then(Item::word).or(item.get("unique"));
            let own = Type {
                name: lowered(name),
                set: self.set_id(SetKind::Type, name),
                files: file_filter(item),
                routes: routes(item),
                keys: key_filter(item),
                key_prefix: item.get("type_key_prefix").map(lowered),
                name_field: item.get("name_field").map(lowered),
                is_whole_file: item.says_yes("type_per_file"),
                is_unique: unique == Some("yes"),
                level: item.get("severity").and_then(level),
                subtypes: item.items().iter().filter_map(|item| self.subtype(item)).collect(),
                localisation,
                bodies: Vec::new(),
                place: self.place(item.line),
            };
            self.schema.types.push(own);
        }
    }

    pub(super) fn read_bodies(&mut self, trees: &'t [Tree<'t>]) {
        let mut bodies: FxHashMap<Name, Vec<Field>> =
            self.schema.types.iter().map(|own| (own.name.clone(), Vec::new())).collect();
        self.each(trees, |reader, item| {
            if let Some(fields) = item.key.and_then(|key| bodies.get_mut(&lowered(key))) {
                reader.field(item, None, &[], fields);
            }
        });
        for own in &mut self.schema.types {
            own.bodies.clone_from(&bodies[&own.name]);
        }
    }

    fn subtype(&mut self, item: &Item<'_>) -> Option<Subtype> {
        let name = item.argument("subtype")?;
        let test = self.block(item);
        let yields_to = item.option(&["only_if_not"]).into_iter().flat_map(Item::words);
        Some(Subtype {
            name: lowered(name),
            keys: key_filter(item),
            test: self.add_block(test),
            only_if_not: yields_to.map(lowered).collect(),
            scope_changes: self.scope_changes(item).into(),
        })
    }

    fn localisation(
        &self,
        items: &[Item<'_>],
        conditions: &[Condition],
        keys: &mut Vec<LocalisationKey>,
    ) {
        for item in items {
            if let Some(condition) = condition(item) {
                self.localisation(item.items(), &[conditions, &[condition]].concat(), keys);
            } else if let Some(pattern) = item.word() {
                let need = if item.has_flag("optional") {
                    Need::Never
                } else if item.has_flag("required") {
                    Need::Always
                } else {
                    Need::WhenUsed
                };
                keys.push(LocalisationKey {
                    pattern: pattern.into(),
                    need,
                    conditions: conditions.into(),
                    place: self.place(item.line),
                });
            }
        }
    }
}

pub(super) fn file_filter(item: &Item<'_>) -> FileFilter {
    let folder = |written: &str| {
        let path = written.replace('\\', "/");
        let path = if path == "game" { "" } else { path.strip_prefix("game/").unwrap_or(&path) };
        Name::from(path.trim_matches('/'))
    };
    let extension = item.get("path_extension").or(item.get("file_extension"));
    FileFilter {
        folders: item.all("path").filter_map(Item::word).map(folder).collect(),
        is_strict: item.says_yes("path_strict"),
        names: item.all("path_file").filter_map(Item::word).map(Name::from).collect(),
        extension: extension.map(|extension| extension.trim_start_matches('.').into()),
    }
}

fn key_filter(item: &Item<'_>) -> KeyFilter {
    let filter = item.option(&["type_key_filter"]).or(item.all("type_key_filter").next());
    let start = item.option(&["starts_with"]).and_then(Item::word).or(item.get("starts_with"));
    KeyFilter {
        keys: filter.into_iter().flat_map(Item::words).map(Name::from).collect(),
        is_negated: filter.is_some_and(|filter| filter.operator == Operator::IsNot),
        start: start.unwrap_or_default().into(),
    }
}

fn routes(item: &Item<'_>) -> Vec<Vec<KeyFilter>> {
    let route = |skip: &Item<'_>| {
        let step = |key: &str| KeyFilter {
            keys: if key == "any" { Vec::new() } else { vec![key.into()] },
            is_negated: skip.operator == Operator::IsNot,
            start: Name::default(),
        };
        skip.words().map(step).collect()
    };
    let routes: Vec<_> = item.all("skip_root_key").map(route).collect();
    if routes.is_empty() { vec![Vec::new()] } else { routes }
}
