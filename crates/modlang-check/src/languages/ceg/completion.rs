//! Completion in effect files. A file that is being typed seldom loads, so the text around the
//! cursor says what is wanted.

use modlang::base::paths::has_extension;
use modlang::ceg_ops::{self, Class, Flag, Game};
use modlang::{Source, Span};

use crate::{Completion, SymbolKind};

/// How many bytes on either side of the cursor are looked at.
const REACH: usize = 8192;

pub(super) fn at(game: &Game, file: &Source, offset: usize) -> Vec<Completion> {
    let before = file.text(Span::new(offset.saturating_sub(REACH), offset));
    let after = file.text(Span::new(offset, offset + REACH));
    let head = before.trim_end_matches(is_in_name);
    let typed = Span::new(offset.saturating_sub(before.len() - head.len()), offset);
    let offer = |name: &str, kind, detail| Completion { name: name.into(), kind, detail, typed };
    let (head, is_lua) = (head.to_ascii_lowercase(), has_extension(file.path(), "lua"));

    let key = head.trim_end_matches([' ', '\t', '"', '\'', '[']).strip_suffix('=').map(last_word);
    if head.ends_with("custom:") || key == Some("explosiongenerator") {
        let prefix = if key.is_some() { "custom:" } else { "" };
        let offers = game.effects().map(|effect| {
            let path = effect.name.file().path().into();
            offer(&[prefix, effect.name.as_str()].concat(), SymbolKind::Object, Some(path))
        });
        return offers.collect();
    }
    if key == Some("class") {
        let names = ceg_ops::classes()
            .iter()
            .flat_map(|class| class.names().map(move |name| (class, name)));
        return names
            .map(|(class, name)| offer(name, SymbolKind::Type, Some(class.name().into())))
            .collect();
    }
    let separators: &[char] =
        if is_lua { &['{', '}', ',', ';', '\n'] } else { &['{', '}', ';', '\n'] };
    if !head.trim_end_matches([' ', '\t']).ends_with(separators) {
        return Vec::new();
    }
    let blocks: Vec<_> = open_braces(&head).take(2).collect();
    match blocks[..] {
        [inner, spawner] if last_word(&head[..inner]) == "properties" => {
            let rest = &after[..end_of_blocks(&after, 2)];
            let class = class_in(&head[spawner..], rest, last_word(&head[..spawner]));
            let properties = class.into_iter().flat_map(Class::properties);
            properties
                .map(|(name, kind)| offer(name, SymbolKind::Property, Some(kind.to_string())))
                .collect()
        }
        [_, _] => {
            let flags = Flag::ALL.iter().map(|flag| flag.name());
            let keys = ["class", "count", "properties"].into_iter().chain(flags);
            keys.map(|key| offer(key, SymbolKind::Property, None)).collect()
        }
        _ => Vec::new(),
    }
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn last_word(text: &str) -> &str {
    let text = text.trim_end_matches(|character| !is_in_name(character));
    &text[text.trim_end_matches(is_in_name).len()..]
}

/// The offsets of the braces that are still open at the end of `text`, the innermost first.
fn open_braces(text: &str) -> impl Iterator<Item = usize> {
    unmatched(text.rmatch_indices(['{', '}']), "{")
}

/// Where the `count` blocks that are open at the start of `text` have all ended.
fn end_of_blocks(text: &str, count: usize) -> usize {
    unmatched(text.match_indices(['{', '}']), "}").nth(count - 1).unwrap_or(text.len())
}

fn unmatched<'t>(
    braces: impl Iterator<Item = (usize, &'t str)>,
    wanted: &str,
) -> impl Iterator<Item = usize> {
    let mut depth = 0_usize;
    braces.filter_map(move |(at, brace)| {
        let is_unmatched = brace == wanted && depth == 0;
        depth = if brace == wanted { depth.saturating_sub(1) } else { depth + 1 };
        is_unmatched.then_some(at)
    })
}

/// The class of the spawner `name`, whose text lies `before` and `after` the cursor.
fn class_in(before: &str, after: &str, name: &str) -> Option<&'static Class> {
    let words =
        [before, after].into_iter().flat_map(|text| text.split(|character| !is_in_name(character)));
    let mut from_key = words
        .filter(|word| !word.is_empty())
        .skip_while(|word| !word.eq_ignore_ascii_case("class"));
    let name = from_key.nth(1).unwrap_or(name);
    ceg_ops::classes().iter().find(|class| class.names().any(|own| own.eq_ignore_ascii_case(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names that are offered where `text` has a `|`.
    fn offered(path: &str, text: &str) -> Vec<String> {
        let (game, file) =
            (ceg_ops::read(b"[puff] { }").tree, Source::new(path, text.replace('|', "")));
        at(&game, &file, text.find('|').unwrap()).into_iter().map(|offer| offer.name).collect()
    }

    #[test]
    fn the_text_around_the_cursor_says_what_is_wanted() {
        let has = |path, text, name: &str| offered(path, text).iter().any(|own| own == name);
        assert_eq!(offered("a.lua", "explosiongenerator = [[custom:pu|"), ["puff"]);
        assert_eq!(offered("a.tdf", "explosionGenerator=|"), ["custom:puff"]);
        assert!(has("a.lua", "a = { class = \"heat|", "heatcloud"));
        assert!(has("a.tdf", "[a] { [smoke] { [properties] { size = 1; a|", "agespeed"));
        assert!(has(
            "a.lua",
            "a = { b = { properties = {\n h|\n}, class = 'heatcloud' } }",
            "heat"
        ));
        assert!(has("a.tdf", "[a] { [b] { [properties] { } g|", "ground"));
        assert_eq!(offered("a.tdf", "[a] { [smoke] { [properties] { pos = 1, |"), [""; 0]);
    }
}
