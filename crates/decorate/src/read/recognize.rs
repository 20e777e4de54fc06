//! Telling which dialect a file is in, and where a mod starts.

use modlang_base::paths::{file_name, has_extension, under};
use modlang_base::text::bom_len;

use crate::syntax::ast::Dialect;
use crate::syntax::text::decode;
use crate::syntax::token::Kind;
use crate::syntax::zdoom::lexer;

/// The sections that can hold a state block.
pub(super) const EDF_SECTIONS: &[&str] =
    &["thingtype", "weaponinfo", "thingdelta", "weapondelta", "frameblock"];
const EDF_FUNCTIONS: &[&str] = &["setdialect", "stdinclude", "lumpinclude", "includeifenabled"];

/// How far a section's brace is looked for.
const LONGEST_HEADER: usize = 256;

impl Dialect {
    /// The dialect that a file's name shows: `.edf` and `EDFROOT`, or `.dec` and `DECORATE`.
    pub fn of_path(path: &str) -> Option<Self> {
        let extensions = [("edf", Self::Eternity), ("dec", Self::ZDoom)];
        let by_extension = extensions.into_iter().find(|(ending, _)| has_extension(path, ending));
        by_extension.map(|found| found.1).or_else(|| Self::of_root(file_name(path)))
    }

    /// The dialect of the lump at which an engine starts to read a mod, if `path` is one: `EDFROOT`
    /// or `DECORATE` or `ZSCRIPT` in the top folder of the mod or of a WAD, in any case and with any extension.
    pub fn of_root(path: &str) -> Option<Self> {
        match zdoom_lump_name(path).as_str() {
            _ if within_archive(path).contains('/') => None,
            _ if lump_name(path) == "edfroot" => Some(Self::Eternity),
            "decorate" | "zscript" => Some(Self::ZDoom),
            _ => None,
        }
    }

    /// The dialect of the first definition in `file`. A bare state block has none, and nor has prose.
    pub fn of_content(file: &[u8]) -> Option<Self> {
        let mut rest = &file[bom_len(file)..];
        rest.split_inclusive(|&byte| byte == b'\n').find_map(|line| {
            let here = &rest[line.len() - line.trim_ascii_start().len()..];
            rest = &rest[line.len()..];
            let length =
                line.trim_ascii_start().iter().take_while(|byte| byte.is_ascii_alphabetic());
            let (word, after) = here.split_at(length.count());
            let among =
                |words: &[&str]| words.iter().any(|own| own.as_bytes().eq_ignore_ascii_case(word));
            if among(EDF_SECTIONS) && is_header(after)
                || among(EDF_FUNCTIONS) && after.starts_with(b"(")
            {
                Some(Self::Eternity)
            } else {
                (among(&["actor"]) && is_header(after)).then_some(Self::ZDoom)
            }
        })
    }
}

/// Whether `file` starts, after any comments, with a label, as a bare state block does.
pub fn is_block(file: &[u8]) -> bool {
    let mut lines = file[bom_len(file)..].split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(b"//")).unwrap_or_default();
    let name = first.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte));
    matches!(first.split_at(name.count()), ([_, ..], [b':', ..]))
}

/// Whether a section's keyword is followed by a header and a brace, and not by a sentence or a script.
fn is_header(after: &[u8]) -> bool {
    let near = &after[..after.len().min(LONGEST_HEADER)];
    let Some(brace) = near.iter().position(|&byte| byte == b'{') else { return false };
    let lines = near[..brace].split(|&byte| byte == b'\n');
    let mut code = lines.map(|line| line.split(|&byte| byte == b'/').next().unwrap_or(line));
    let is_plain = |line: &[u8]| {
        let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let has_colon_or_quote =
            words.next().is_some_and(|name| name.iter().any(|byte| b":\"".contains(byte)));
        let goes_on_as_header = words.next().is_none_or(|second| {
            matches!(second[0], b':' | b'-' | b'0'..=b'9')
                || [&b"replaces"[..], b"native"]
                    .iter()
                    .any(|word| word.eq_ignore_ascii_case(second))
        });
        (has_colon_or_quote || goes_on_as_header) && !line.iter().any(|byte| b"=;(".contains(byte))
    };
    matches!(after, [b' ' | b'\t' | b'\r' | b'\n' | b'{', ..])
        && code.next().is_some_and(is_plain)
        && code.all(|line| line.trim_ascii().is_empty())
}

/// The name of the lump that a file becomes, in lower case.
pub(crate) fn lump_name(path: &str) -> String {
    let name = file_name(path);
    name.split_once('.').map_or(name, |(stem, _)| stem).to_ascii_lowercase()
}

/// The same in ZDoom, which drops only the last extension and keeps eight characters.
pub(crate) fn zdoom_lump_name(path: &str) -> String {
    let name = file_name(path);
    name.rsplit_once('.')
        .map_or(name, |(stem, _)| stem)
        .chars()
        .take(8)
        .collect::<String>()
        .to_ascii_lowercase()
}

/// `path` as the engine sees it: without the WAD or the `filter/<game>/` that it lies in.
pub(crate) fn within_archive(path: &str) -> &str {
    let in_wad = path.match_indices('/').find(|&(slash, _)| has_extension(&path[..slash], "wad"));
    let path = in_wad.map_or(path, |(slash, _)| &path[slash + 1..]);
    under("filter", path).and_then(|rest| rest.split_once('/')).map_or(path, |(_, rest)| rest)
}

/// Whether the first definition in a ZDoom `file` is one of ZScript.
pub(crate) fn is_zscript(file: &[u8]) -> bool {
    let text = decode(file);
    let start = bom_len(file);
    let mut words = lexer::tokens(&text[start..], start).filter(|token| token.kind == Kind::Word);
    let starts = ["actor", "class", "version", "struct"];
    let first = words.find_map(|word| starts.into_iter().find(|start| word.is_word(start)));
    first.is_some_and(|first| first != "actor")
}
