//! The names that fit where the cursor is.

use std::collections::HashSet;

use modlang::Span;
use modlang::clausewitz::expand::CallKind;
use modlang::clausewitz::{
    CheckOptions, Definition, DefinitionKind, Entry, Hint, HintKind, Index, Mention, Mods, Script,
    Value,
};

use super::names::icon;
use super::outline::{around, included_path, is, variables};
use crate::{Completion, SymbolKind};

/// The kinds of definition that are called by their bare name.
pub(super) const CALLED: [DefinitionKind; 2] =
    [DefinitionKind::Scripted(CallKind::Effect), DefinitionKind::Scripted(CallKind::Trigger)];

pub(super) fn completions(
    index: &Index,
    checks: &CheckOptions<'_>,
    script: &Script,
    offset: usize,
) -> Vec<Completion> {
    let mods = index.mods();
    let before = &script.source().bytes()[..offset.min(script.source().bytes().len())];
    let line = &before[before.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)..];
    if line.contains(&b'#') {
        return Vec::new();
    }
    let typed = |also: &[u8]| {
        let is_in_name =
            |byte: &&u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || also.contains(byte);
        Span::new(before.len() - line.iter().rev().take_while(is_in_name).count(), before.len())
    };
    let offer = |kind, icon, typed| {
        let complete = move |definition: Definition<'_>| Completion {
            name: definition.name().into(),
            kind: icon,
            detail: detail(kind, definition),
            typed,
        };
        mods.definitions(kind).into_iter().map(complete).collect::<Vec<_>>()
    };

    let name = typed(b"_");
    let lead = &before[..name.start()];
    if lead.ends_with(b"@") || is_in_math(line) {
        let own = variables(script.root(), name.start().saturating_sub(2)).into_iter();
        let own = own.map(|(own, _, value)| Completion {
            name: own,
            kind: SymbolKind::Variable,
            detail: Some(value),
            typed: name,
        });
        return own.chain(offer(DefinitionKind::Variable, SymbolKind::Variable, name)).collect();
    }
    if lead.ends_with(b"value:") {
        return offer(DefinitionKind::Scripted(CallKind::Value), SymbolKind::Function, name);
    }
    let path = typed(b"_/.-");
    if let Some(lead) = lead.strip_suffix(b":") {
        let prefix = lead.rsplit(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').next();
        let prefix = String::from_utf8_lossy(prefix.unwrap_or_default());
        return of_kinds(index, script, &index.kinds_taken_by(&prefix, None), name);
    }
    let key = key_before(&before[..path.start()]).map(String::from_utf8_lossy);
    let owner = owner_of(script, path).map(|(owner, _)| owner.key().text());
    let kinds = match (&key, &owner) {
        (Some(key), Some(owner)) => {
            [index.kinds_taken_by(key, None), index.kinds_taken_by(owner, Some(key))].concat()
        }
        (Some(only), None) | (None, Some(only)) => index.kinds_taken_by(only, None),
        (None, None) => Vec::new(),
    };
    if !kinds.is_empty() && (key.is_some() || is_in_a_list(script, path)) {
        return of_kinds(index, script, &kinds, path);
    }
    let surroundings = || index.surroundings(script, name.start(), checks);
    if let Some(key) = key.map(|key| key.to_ascii_lowercase()) {
        let values = surroundings().map(|around| hinted(around.values(&key), path));
        return match (key.as_str(), values.unwrap_or_default()) {
            ("inline_script" | "script", _) => {
                offer(DefinitionKind::InlineScript, SymbolKind::File, path)
            }
            ("id", values) if values.is_empty() => {
                offer(DefinitionKind::Event, SymbolKind::Object, path)
            }
            (_, values) => values,
        };
    }
    if let Some(names) = parameters(mods, script, name) {
        let complete = |parameter| Completion {
            name: parameter,
            kind: SymbolKind::Property,
            detail: None,
            typed: name,
        };
        return names.into_iter().map(complete).collect();
    }
    let around = surroundings();
    let keys =
        around.iter().flat_map(|around| hinted(around.keys(&script.source().text(name)), name));
    let called = [CallKind::Effect, CallKind::Trigger].into_iter();
    let called =
        called.filter(|&kind| around.as_ref().is_none_or(|around| around.takes_calls(kind)));
    keys.chain(
        called.flat_map(|kind| offer(DefinitionKind::Scripted(kind), SymbolKind::Function, name)),
    )
    .collect()
}

fn hinted(hints: Vec<Hint<'_>>, typed: Span) -> Vec<Completion> {
    let complete = |hint: Hint<'_>| Completion {
        name: hint.name.into(),
        kind: match hint.kind {
            HintKind::Statement => SymbolKind::Function,
            HintKind::Link => SymbolKind::Variable,
            HintKind::Word | HintKind::Definition => SymbolKind::Object,
            _ => SymbolKind::Property,
        },
        detail: hint.summary.map(String::from),
        typed,
    };
    hints.into_iter().map(complete).collect()
}

/// Each name of these kinds, once. That leaves out the flag that only the half-typed word sets.
fn of_kinds(index: &Index, script: &Script, kinds: &[&str], typed: Span) -> Vec<Completion> {
    let mut seen = HashSet::new();
    let fitting = index.definitions().filter(|own| {
        kinds.contains(&own.kind())
            && (own.file(), own.span().start()) != (script.source(), typed.start())
            && !own.name().contains(['$', '['])
            && seen.insert(own.name())
    });
    let complete = |own: &Mention| Completion {
        name: own.name().into(),
        kind: icon(own.kind()),
        detail: Some(own.kind().into()),
        typed,
    };
    fitting.map(complete).collect()
}

/// The innermost entry whose block holds `typed`, and how many entries are around it.
fn owner_of(script: &Script, typed: Span) -> Option<(Entry<'_>, usize)> {
    let (entries, _) = around(script.root(), typed.start());
    let is_inside = |span: Span| span.start() < typed.start() && typed.end() < span.end();
    let depth = entries.iter().rposition(|entry| {
        entry.value().and_then(Value::as_block).is_some_and(|block| is_inside(block.span()))
    })?;
    Some((entries[depth], depth))
}

fn is_in_a_list(script: &Script, typed: Span) -> bool {
    let block = owner_of(script, typed).and_then(|(owner, _)| owner.value()?.as_block());
    block.is_some_and(|block| block.entries().next().is_none())
}

fn detail(kind: DefinitionKind, definition: Definition<'_>) -> Option<String> {
    match kind {
        DefinitionKind::Scripted(kind) => {
            Some(format!("{kind} {}", definition.parameters().join(" ")).trim_end().into())
        }
        _ => definition.value().map(String::from),
    }
}

fn is_in_math(line: &[u8]) -> bool {
    let last = line.iter().rposition(|byte| b"[]".contains(byte));
    last.is_some_and(|at| line[..=at].ends_with(b"@[") || line[..=at].ends_with(b"@\\["))
}

/// The key, if `text` ends where its value starts.
fn key_before(text: &[u8]) -> Option<&[u8]> {
    let text = text.strip_suffix(b"\"").unwrap_or(text).trim_ascii_end();
    let key = text.split_last().filter(|(last, _)| b"=<>".contains(last))?.1.trim_ascii_end();
    key.rsplit(|byte| byte.is_ascii_whitespace() || b"{}".contains(byte)).next()
}

/// The parameters of the call or inline script whose arguments are being written at `typed`.
fn parameters(mods: &Mods, script: &Script, typed: Span) -> Option<Vec<String>> {
    let (owner, depth) = owner_of(script, typed)?;
    if is(owner, "inline_script") {
        return Some(
            mods.definition(DefinitionKind::InlineScript, &included_path(owner)?.text())?
                .parameters(),
        );
    }
    let name = owner.key().text();
    // At the top of a file, the name is being defined.
    let called =
        CALLED.iter().find_map(|&kind| mods.definition(kind, &name)).filter(|_| depth > 0)?;
    Some(called.parameters())
}
