//! The page of limits, from each crate's `limits.rs`.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};
use modlang::base::report::FINDINGS_LIMIT;

use crate::repository;

const CRATES: [&str; 6] =
    ["ceg-ops", "clausewitz", "decorate", "effect-expr", "gdl-math", "modlang-check"];

const PREFACE: &str = "\
# Limits

<!-- Written by `cargo xtask docs` from each crate's `limits.rs`. -->

A mod is untrusted input. Whatever passes a limit is refused with a diagnostic that names it: `<prefix>/limit`, or
`modlang/unreadable-file` for a file that the command does not read. Each limit is far above what real mods bring, and
is a constant in its crate's `limits` module. Below the limits, time and memory grow in step with the input.

No include, script or symbolic link leads out of the mod and the folders given with it. A mod's own `modlang.toml` can
give any folder, unless `--isolated` is set.
";

pub(crate) fn page() -> Result<String> {
    let mut page = format!(
        "{PREFACE}A file shows at most {FINDINGS_LIMIT} findings of one rule, and then says that the rest are left out.\n"
    );
    for name in CRATES {
        writeln!(page, "\n## {name}\n\n| Limit | Value | Of |\n|---|--:|---|")?;
        let source = source(name)?;
        let (mut values, mut comment) = (HashMap::new(), Vec::new());
        for line in source.lines() {
            comment.extend(line.strip_prefix("/// "));
            let Some(constant) = line.strip_prefix("pub const ") else { continue };
            let (limit, value) = read_constant(constant, &values)
                .with_context(|| format!("cannot read `{line}`"))?;
            let meaning = without_links(&std::mem::take(&mut comment).join(" "));
            writeln!(page, "| `{limit}` | {} | {meaning} |", shown(limit, value))?;
            values.insert(limit, value);
        }
    }
    Ok(page)
}

/// The `limits.rs` of each of a crate's parts that has one, and then its own.
fn source(name: &str) -> Result<String> {
    let folder = repository().join("crates").join(name);
    let parts =
        ["syntax", "localisation", "cwt"].map(|part| folder.join(part).join("src/limits.rs"));
    let files =
        parts.into_iter().filter(|file| file.exists()).chain([folder.join("src/limits.rs")]);
    Ok(files.map(fs::read_to_string).collect::<Result<_, _>>()?)
}

/// Reads `NAME: type = 2 * OTHER;` or `NAME: type = 16 << 20;`.
fn read_constant<'s>(constant: &'s str, earlier: &HashMap<&str, u64>) -> Option<(&'s str, u64)> {
    let (name, rest) = constant.split_once(':')?;
    let expression = rest.split_once(" = ")?.1.strip_suffix(';')?;
    let (product, shift) = expression.split_once(" << ").unwrap_or((expression, "0"));
    let number = |word: &str| word.replace('_', "").parse().ok().or(earlier.get(word).copied());
    Some((name, product.split(" * ").map(number).product::<Option<u64>>()? << number(shift)?))
}

fn shown(name: &str, value: u64) -> String {
    let unit = [(30, "GiB"), (20, "MiB"), (10, "KiB")]
        .into_iter()
        .find(|&(bits, _)| name.ends_with("BYTES") && value.trailing_zeros() >= bits);
    if let Some((bits, unit)) = unit {
        return format!("{} {unit}", value >> bits);
    }
    let digits = value.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// Rustdoc's links lead nowhere on a Markdown page.
fn without_links(comment: &str) -> String {
    let mut pieces = comment.split("(crate::");
    let first = pieces.next().into_iter();
    let text: String =
        first.chain(pieces.filter_map(|piece| Some(piece.split_once(')')?.1))).collect();
    text.replace("[`", "`").replace("`]", "`").replace('|', "\\|")
}
