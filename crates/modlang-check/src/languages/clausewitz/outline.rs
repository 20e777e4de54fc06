//! The shape of one file: its outline, and what stands at a place in it.

use modlang::clausewitz::{Block, Entry, Item, Scalar, Value, localisation};
use modlang::{Source, Span};

use crate::{Symbol, SymbolKind};

/// The keys whose value tells apart blocks that have the same key, such as events.
const NAMING_KEYS: [&str; 3] = ["id", "key", "name"];

/// A word or string under the cursor.
pub(super) struct Place<'t> {
    pub scalar: Scalar<'t>,
    /// The entries that hold it, the outermost first. The last may have it as its key or value.
    pub entries: Vec<Entry<'t>>,
}

/// The top-level entries, each with the blocks directly inside it.
pub(super) fn symbols(root: Block<'_>, kind: SymbolKind) -> Vec<Symbol> {
    let with_children = |entry: Entry<'_>| {
        let inner = entry.value().and_then(Value::as_block).into_iter().flat_map(Block::entries);
        let blocks = inner.filter(|entry| matches!(entry.value(), Some(Value::Block(_))));
        let children = blocks.map(|entry| symbol(entry, SymbolKind::Property)).collect();
        Symbol { children, ..symbol(entry, kind) }
    };
    root.entries().map(with_children).collect()
}

/// The keys of a localisation file.
pub(super) fn keys(file: &Source) -> Vec<Symbol> {
    let symbol = |entry: localisation::Entry<'_>| Symbol {
        name: entry.key().into(),
        kind: SymbolKind::Property,
        span: entry.key_span().cover(entry.text_span()),
        name_span: entry.key_span(),
        children: Vec::new(),
    };
    localisation::parse(file.bytes()).tree.entries().map(symbol).collect()
}

fn symbol(entry: Entry<'_>, kind: SymbolKind) -> Symbol {
    let key = entry.key();
    let naming = NAMING_KEYS.iter().find_map(|name| entry.value()?.get(name)?.as_scalar());
    let name = match naming.filter(|_| kind != SymbolKind::Function) {
        Some(name) => format!("{} {}", key.text(), name.text()),
        None if key.bytes().is_empty() => "\"\"".into(),
        None => key.text().into_owned(),
    };
    let kind = if key.bytes().starts_with(b"@") { SymbolKind::Variable } else { kind };
    Symbol { name, kind, span: entry.span(), name_span: key.span(), children: Vec::new() }
}

/// The entries around `offset`, the outermost first, and the scalar there if there is one.
pub(super) fn around(root: Block<'_>, offset: usize) -> (Vec<Entry<'_>>, Option<Scalar<'_>>) {
    let (mut block, mut entries) = (root, Vec::new());
    while let Some(item) = block.items().find(|item| item.span().touches(offset)) {
        let value = match item {
            Item::Entry(entry) => {
                entries.push(entry);
                if entry.key().span().touches(offset) {
                    return (entries, Some(entry.key()));
                }
                entry.value().filter(|value| value.span().touches(offset))
            }
            Item::Value(value) => Some(value),
            Item::Condition(condition) => Some(Value::Block(condition.block())),
            _ => None,
        };
        match value.and_then(Value::as_block) {
            Some(inner) => block = inner,
            None => return (entries, value.and_then(Value::as_scalar)),
        }
    }
    (entries, None)
}

impl<'t> Place<'t> {
    pub fn at(root: Block<'t>, offset: usize) -> Option<Self> {
        let (entries, scalar) = around(root, offset);
        Some(Self { scalar: scalar?, entries })
    }

    /// The entry whose key it is.
    pub fn as_key(&self) -> Option<Entry<'t>> {
        self.entries.last().copied().filter(|entry| entry.key().span() == self.scalar.span())
    }

    /// The `inline_script` entry whose key or path it is.
    pub fn inclusion(&self) -> Option<Entry<'t>> {
        match self.entries[..] {
            [.., own] if is(own, "inline_script") => Some(own),
            [.., outer, own] if is(outer, "inline_script") && is(own, "script") => Some(outer),
            _ => None,
        }
    }
}

pub(super) fn is(entry: Entry<'_>, key: &str) -> bool {
    entry.key().bytes().eq_ignore_ascii_case(key.as_bytes())
}

/// The path that an `inline_script` entry names.
pub(super) fn included_path(entry: Entry<'_>) -> Option<Scalar<'_>> {
    let value = entry.value()?;
    let script =
        || value.as_block()?.entries().find(|&inner| is(inner, "script"))?.value()?.as_scalar();
    value.as_scalar().or_else(script)
}

/// Each `@name = value` at any depth that starts before `offset`: its name, that name's place, and its value.
pub(super) fn variables(root: Block<'_>, offset: usize) -> Vec<(String, Span, String)> {
    let (mut open, mut found) = (vec![root.entries()], Vec::new());
    while let Some(entries) = open.last_mut() {
        let Some(entry) = entries.next().filter(|entry| entry.key().span().start() <= offset)
        else {
            open.pop();
            continue;
        };
        match (entry.key().text().strip_prefix('@'), entry.value()) {
            (Some(name), Some(Value::Scalar(value))) => {
                found.push((name.into(), entry.key().span(), value.text().into()))
            }
            (_, value) => open.extend(value.and_then(Value::as_block).map(Block::entries)),
        }
    }
    found
}

/// The letters, digits and bytes of `also` around `offset`.
pub(super) fn word_span(file: &Source, offset: usize, also: &[u8]) -> Span {
    let (before, after) = file.bytes().split_at(offset.min(file.bytes().len()));
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || also.contains(byte);
    let start = before.len() - before.iter().rev().take_while(is_in_word).count();
    Span::new(start, before.len() + after.iter().take_while(is_in_word).count())
}
