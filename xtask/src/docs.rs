//! `docs/rules` and `docs/limits.md`, written from the doc comments that state them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use modlang::Rule;

use crate::{limits, repository};

const PREFACE: &str = "\
<!-- Written by `cargo xtask docs` from the rules' doc comments. -->

In an example, `⟨300×(⟩` stands for 300 times `(`, `⟨byte e9⟩` for that byte, and `⟨UTF-16⟩` for a file saved in that encoding.
";

/// Writes the limits, and one page for each rule prefix; with `check`, fails if one is stale instead.
pub fn run(check: bool) -> Result<()> {
    let mut by_prefix = BTreeMap::<_, Vec<_>>::new();
    for rule in modlang_check::rules() {
        by_prefix.entry(rule.code().split('/').next().unwrap_or_default()).or_default().push(rule);
    }
    let folder = repository().join("docs/rules");
    for (prefix, rules) in by_prefix {
        update(&folder.join(format!("{prefix}.md")), &page(prefix, &rules)?, check)?;
    }
    update(&repository().join("docs/limits.md"), &limits::page()?, check)
}

fn update(path: &Path, page: &str, check: bool) -> Result<()> {
    if fs::read_to_string(path).is_ok_and(|stored| stored == page) {
        return Ok(());
    }
    ensure!(!check, "{} is stale; run `cargo xtask docs`", path.display());
    Ok(modlang_check::write_atomically(path, page.as_bytes())?)
}

fn page(prefix: &str, rules: &[&Rule]) -> Result<String> {
    let mut page =
        format!("# Rules: {prefix}\n\n{PREFACE}\n| Rule | Severity | Summary |\n|---|---|---|\n");
    for rule in rules {
        let (code, severity) = (rule.code(), rule.severity());
        let summary = rule.summary().replace('|', "\\|");
        writeln!(
            page,
            "| [{code}](#{}-{severity}) | {severity} | {summary} |",
            code.replace('/', "")
        )?;
    }
    for rule in rules {
        write!(page, "\n{}", modlang_check::explain(rule))?;
    }
    Ok(page)
}
