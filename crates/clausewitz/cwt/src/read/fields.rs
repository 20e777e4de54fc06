//! Rules and aliases to fields.

use std::sync::Arc;

use modlang_base::text::quoted;
use rustc_hash::FxHashMap;

use super::options::level;
use super::{Reader, Tree, lowered};
use crate::limits::SCHEMA_ALTERNATIVES;
use crate::syntax::{Content, Item, Operator, argument};
use crate::{
    Block, BlockId, Cardinality, Condition, Field, Form, Include, Name, ScopeChange, SetKind, Value,
};

/// One definition of `single_alias[name]`.
#[derive(Clone)]
pub(super) struct SingleAlias<'t> {
    file: Arc<str>,
    item: &'t Item<'t>,
    /// Reserved before anything is read, since the block may hold itself.
    block: Option<BlockId>,
}

impl<'t> Reader<'t> {
    pub(super) fn declare_aliases(&mut self, item: &'t Item<'t>) {
        if let Some(name) = item.argument("single_alias") {
            let is_block = matches!(item.content, Content::Block(_));
            let block = is_block.then(|| self.add_block(Block::default()));
            let alias = SingleAlias { file: Arc::clone(&self.file), item, block };
            self.single_aliases.entry(lowered(name)).or_default().push(alias);
        } else if let Some((group, _)) = alias_key(item)
            && self.schema.group(&group).is_none()
        {
            let id = self.add_block(Block::default());
            self.schema.groups.insert(group, id);
        }
    }

    pub(super) fn read_single_aliases(&mut self) {
        let aliases: Vec<_> = self.single_aliases.values().flatten().cloned().collect();
        for alias in aliases {
            let Some(id) = alias.block else { continue };
            self.file = alias.file;
            self.schema.blocks[id.0 as usize] = self.block(alias.item);
        }
    }

    pub(super) fn read_groups(&mut self, trees: &'t [Tree<'t>]) {
        let mut groups: FxHashMap<Name, Vec<Field>> = FxHashMap::default();
        self.each(trees, |reader, item| {
            if let Some((group, key)) = alias_key(item) {
                let key = reader.form(key, item.line);
                reader.field(item, Some(key), &[], groups.entry(group).or_default());
            }
        });
        for (name, fields) in groups {
            let keys = fields.iter().filter_map(Field::name).map(lowered);
            self.define(SetKind::AliasKeys, &name).listed.extend(keys);
            let id = self.schema.groups[&name];
            let place = fields.first().map(|field| field.place.clone()).unwrap_or_default();
            self.schema.blocks[id.0 as usize] = Block::new(fields, Vec::new(), place);
        }
    }

    pub(super) fn block(&mut self, item: &Item<'_>) -> Block {
        let mut fields = Vec::new();
        let mut includes = Vec::new();
        self.contents(item.items(), &[], &mut fields, &mut includes);
        Block::new(fields, includes, self.place(item.line))
    }

    fn contents(
        &mut self,
        items: &[Item<'_>],
        conditions: &[Condition],
        fields: &mut Vec<Field>,
        includes: &mut Vec<Include>,
    ) {
        for item in items {
            if let Some(condition) = condition(item) {
                self.contents(item.items(), &[conditions, &[condition]].concat(), fields, includes);
            } else if let Some(name) = item.argument("alias_name").map(lowered) {
                match self.schema.group(&name) {
                    Some(group) => includes.push(Include {
                        name,
                        group,
                        conditions: conditions.into(),
                        scope_changes: self.scope_changes(item).into(),
                    }),
                    None => {
                        self.fault(item.line, format!("there are no aliases {}", quoted(&name)));
                        let field = self.open_field(item, Some(Form::Any), conditions);
                        fields.push(Field { cardinality: Cardinality::ANY, ..field });
                    }
                }
            } else {
                let key = item.key.map(|key| self.form(key, item.line));
                self.field(item, key, conditions, fields);
            }
        }
    }

    /// Adds a field for each alternative that the value of `item` stands for.
    pub(super) fn field(
        &mut self,
        item: &Item<'_>,
        key: Option<Form>,
        conditions: &[Condition],
        fields: &mut Vec<Field>,
    ) {
        let field = self.open_field(item, key, conditions);
        match &item.content {
            Content::Lost => fields.push(field),
            Content::Block(_) => {
                let block = self.block(item);
                fields.push(Field { value: Value::Block(self.add_block(block)), ..field });
            }
            Content::Word(word) => match argument(word, "single_alias_right") {
                None => {
                    fields.push(Field { value: Value::Word(self.form(word, item.line)), ..field });
                }
                Some(name) => {
                    let Some(alternatives) = self.alternatives(name) else {
                        self.fault(item.line, format!("cannot resolve {}", quoted(word)));
                        return fields.push(field);
                    };
                    fields.extend(alternatives.into_iter().map(|(value, own)| Field {
                        value,
                        scope_changes: match &*field.scope_changes {
                            [] => own.into(),
                            at_use => at_use.into(),
                        },
                        ..field.clone()
                    }));
                }
            },
        }
    }

    /// What a single alias stands for, through any that only name others.
    fn alternatives(&mut self, name: &str) -> Option<Vec<(Value, Vec<ScopeChange>)>> {
        let mut found = Vec::new();
        let mut pending = vec![lowered(name)];
        let mut count = 0;
        while let Some(name) = pending.pop() {
            let aliases = self.single_aliases.get(&name)?;
            count += aliases.len();
            if count > SCHEMA_ALTERNATIVES {
                return None;
            }
            for SingleAlias { file, item, block } in aliases.clone() {
                let changes = self.scope_changes(item);
                if let Some(block) = block {
                    found.push((Value::Block(block), changes));
                } else if let Some(other) = argument(item.word()?, "single_alias_right") {
                    pending.push(lowered(other));
                } else {
                    let using_file = std::mem::replace(&mut self.file, file);
                    let form = item.word().map_or(Form::Any, |word| self.form(word, item.line));
                    self.file = using_file;
                    found.push((Value::Word(form), changes));
                }
            }
        }
        Some(found)
    }

    /// The field with the options of `item`, which takes any value.
    fn open_field(
        &mut self,
        item: &Item<'_>,
        key: Option<Form>,
        conditions: &[Condition],
    ) -> Field {
        let scopes = item.option(&["scope", "scopes"]).into_iter().flat_map(Item::words);
        let doc = item.doc.join("\n");
        Field {
            key,
            value: Value::Word(Form::Any),
            cardinality: self.cardinality(item),
            conditions: conditions.into(),
            scopes: self.scope_list(scopes),
            scope_changes: self.scope_changes(item).into(),
            level: item.option(&["severity"]).and_then(Item::word).and_then(level),
            compares: item.operator == Operator::Compares,
            doc: Some(doc.trim()).filter(|doc| !doc.is_empty()).map(Arc::from),
            place: self.place(item.line),
        }
    }
}

/// The group and the key in `alias[group:key]`.
fn alias_key<'t>(item: &Item<'t>) -> Option<(Name, &'t str)> {
    let (group, key) = item.argument("alias")?.split_once(':')?;
    Some((lowered(group), key))
}

pub(super) fn condition(item: &Item<'_>) -> Option<Condition> {
    let name = item.argument("subtype")?;
    Some(Condition {
        subtype: lowered(name.trim_start_matches('!')),
        is_negated: name.starts_with('!'),
    })
}
