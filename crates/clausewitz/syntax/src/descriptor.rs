//! What a mod says of itself.

use modlang_base::Files;

use crate::syntax::lexer::{Token, Tokens};

/// Every value of `key` in a mod's `descriptor.mod`.
pub(crate) fn descriptor_values(files: &dyn Files, key: &str) -> Vec<String> {
    let Ok(descriptor) = files.read("descriptor.mod") else { return Vec::new() };
    let tape = crate::parse(descriptor.bytes()).tree;
    tape.root()
        .get_all(key)
        .filter_map(|value| Some(value.as_scalar()?.text().into_owned()))
        .collect()
}

/// The `game_id` of a `metadata.json`. JSON's strings are those of script, so its lexer finds them.
pub(crate) fn game_id(metadata: &[u8]) -> Option<String> {
    let mut strings = Tokens::new(metadata, 0, None)
        .filter(|&(token, _)| token == Token::String(true))
        .map(|(_, span)| &metadata[span.start() + 1..span.end() - 1]);
    strings.find(|&string| string == b"game_id")?;
    String::from_utf8(strings.next()?.into()).ok()
}

/// The folders that a mod replaces, by its `descriptor.mod` or its `metadata.json`.
pub fn replaced_paths(files: &dyn Files) -> Vec<String> {
    let mut paths = descriptor_values(files, "replace_path");
    let Ok(metadata) = files.read(".metadata/metadata.json") else { return paths };
    let json = metadata.bytes();
    let mut strings = Tokens::new(json, 0, None).filter(|&(token, _)| token == Token::String(true));
    let Some((_, key)) = strings.find(|(_, span)| &json[span.range()] == b"\"replace_paths\"")
    else {
        return paths;
    };
    let end = key.end() + memchr::memchr(b']', &json[key.end()..]).unwrap_or_default();
    let listed = strings.take_while(|(_, span)| span.end() <= end);
    paths.extend(listed.map(|(_, span)| metadata.text(span).trim_matches('"').replace("\\/", "/")));
    paths
}
