//! Keeping a newer game's metadata, and the length of it, in step with an edit.

use modlang_base::{Edit, Span};
use std::collections::HashMap;

use super::line::Line;
use crate::syntax::parse_only;
use crate::{Item, Options};

/// `new` with the length in its first line brought up to date. The metadata of `old` is its first part.
pub(super) fn measured(old: &[u8], new: &[u8]) -> Option<Vec<u8>> {
    let (old_line, new_line) = (Line::read(old)?, Line::read(new)?);
    let ((metadata, rest), body) = (old_line.split(old), &new[new_line.0.len()..]);
    let length = if body.starts_with(metadata) && (!rest.is_empty() || metadata.is_empty()) {
        metadata.len()
    } else if let Some(metadata) = body.strip_suffix(rest) {
        metadata.len()
    } else {
        // Both parts have changed, so the metadata ends after as many items as before.
        let end = items(body).get(items(metadata).len().checked_sub(1)?)?.1.end();
        end + metadata.len() - metadata.trim_ascii_end().len()
    };
    Some([&new_line.with_metadata_len(length), body].concat())
}

/// `copy` with each of its top-level entries changed as the edit from `old` to `new` changed the entry of that key.
pub(super) fn following(copy: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let (old, new) = (first_entries(old), first_entries(new));
    let edits = items(copy).into_iter().filter_map(|(key, span)| {
        let (before, after) = (old.get(key?)?, new.get(key?).copied().unwrap_or_default());
        (*before != after).then(|| Edit::replace(span, after))
    });
    Edit::apply_all(copy, &edits.collect::<Vec<_>>())
}

/// The text of the first top-level entry of each key.
fn first_entries(text: &[u8]) -> HashMap<&[u8], &[u8]> {
    let entries = items(text).into_iter().rev();
    entries.filter_map(|(key, span)| Some((key?, &text[span.range()]))).collect()
}

/// The key and the place of each top-level item.
fn items(text: &[u8]) -> Vec<(Option<&[u8]>, Span)> {
    let tape = parse_only(text, &Options::new().for_save(), &[]).tree;
    let key = |item| match item {
        Item::Entry(entry) => Some(&text[entry.key().span().range()]),
        _ => None,
    };
    tape.root().items().map(|item| (key(item), item.span())).collect()
}
