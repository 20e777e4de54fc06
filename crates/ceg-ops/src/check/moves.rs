//! Fixes that rewrite whole entries. They read the same in TDF and in a Lua table constructor.

use modlang_base::paths::has_extension;
use modlang_base::text::line_ending;
use modlang_base::{Edit, Fix, Span};

use crate::load::table::Entry;
use crate::{Property, Spawner, Text};

/// Moves `entry` from among the spawner's settings to the top of its properties.
pub(super) fn into_properties(spawner: &Spawner, entry: &Entry) -> Option<Fix> {
    let (file, properties) = (spawner.name.file(), spawner.properties_key.as_ref()?);
    let is_inside = |key: &Text| key.file() == file && spawner.span.touches(key.span().start());
    let before = &entry.key.file().bytes()[..entry.span.start()];
    let is_bare = !matches!(before, [.., b'"' | b'\'' | b'[']);
    if !(is_inside(&entry.key) && is_inside(properties) && entry.key.is_literal() && is_bare) {
        return None;
    }
    let removal = Edit::delete(with_its_line(file.bytes(), entry.span));
    let is_twin = |it: &&Property| it.name.as_str().eq_ignore_ascii_case(&entry.name);
    if let Some(twin) = spawner.properties.iter().find(is_twin) {
        let is_same = twin.value.as_ref()?.as_str() == entry.value.text()?.as_str();
        return is_same.then(|| Fix::guess("remove it, since `properties` has it too", [removal]));
    }
    let inside = opening_brace(properties)? + 1;
    let next = &file.bytes()[inside..];
    let blanks = &next[..next.len() - next.trim_ascii_start().len()];
    let lead = match blanks.iter().rposition(|&byte| byte == b'\n') {
        Some(line_end) => [line_ending(file.bytes()).as_bytes(), &blanks[line_end + 1..]].concat(),
        None => b" ".into(),
    };
    let end: &[u8] = if has_extension(file.path(), "lua") { b"," } else { b";" };
    let moved = [&lead, &file.bytes()[entry.span.range()], end].concat();
    Some(Fix::guess("move it into `properties`", [removal, Edit::insert(inside, moved)]))
}

/// Turns the list of numbers that follows `key` into a string.
pub(super) fn list_to_string(key: &Text, is_vector: bool) -> Option<Fix> {
    let (bytes, open) = (key.file().bytes(), opening_brace(key)?);
    let is_in_list = |byte: &&u8| byte.is_ascii_whitespace() || b"0123456789.,-".contains(byte);
    let close = open + 1 + bytes[open + 1..].iter().take_while(is_in_list).count();
    let list = key.file().text(Span::new(open + 1, close));
    let numbers: Vec<_> = list.split(',').map(str::trim).filter(|it| !it.is_empty()).collect();
    let is_list = !numbers.is_empty() && numbers.iter().all(|it| it.parse::<f32>().is_ok());
    (is_list && bytes.get(close) == Some(&b'}')).then(|| {
        let string = format!("\"{}\"", numbers.join(if is_vector { ", " } else { " " }));
        Fix::guess("write it as a string", [Edit::replace(Span::new(open, close + 1), string)])
    })
}

/// The `{` that directly follows `key`.
fn opening_brace(key: &Text) -> Option<usize> {
    let after = &key.file().bytes()[key.span().end()..];
    let gap = after.iter().take_while(|byte| byte.is_ascii_whitespace() || b"\"']=".contains(byte));
    let gap = gap.count();
    (key.is_literal() && after.get(gap) == Some(&b'{')).then_some(key.span().end() + gap)
}

/// `entry` with its separator, and with its line if it has that to itself.
fn with_its_line(file: &[u8], entry: Span) -> Span {
    let is_blank = |byte: &&u8| b" \t\r".contains(byte);
    let past_blanks = |at: usize| at + file[at..].iter().take_while(is_blank).count();
    let separator = past_blanks(entry.end());
    let end =
        if matches!(file.get(separator), Some(b',' | b';')) { separator + 1 } else { entry.end() };
    let line_start =
        entry.start() - file[..entry.start()].iter().rev().take_while(is_blank).count();
    if file[..line_start].ends_with(b"\n") && file.get(past_blanks(end)) == Some(&b'\n') {
        Span::new(line_start, past_blanks(end) + 1)
    } else {
        Span::new(entry.start(), end)
    }
}
