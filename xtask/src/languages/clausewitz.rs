//! The corpus and conformance cases of clausewitz.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use modlang::base::text::printable;
use modlang::clausewitz::expand::Printed;
use modlang::clausewitz::json::{Document, Tree};
use modlang::clausewitz::{self, LoadOptions, MemoryFiles, Options, Save, Script};
use modlang::{Diagnostic, Encoding, Files, Source};
use modlang_check::{Language, Mod};
use serde_json::Value as Json;

use super::{Snapshot, Subject};

pub(super) const SUBJECT: Subject =
    Subject { name: "clausewitz", describe_file, describe_mod, conform };

/// The kinds that a conformance case lists exactly. Any other is a lint of ours.
const RECORDED_KINDS: &str = "comma semicolon stray-close stray-operator unclosed-block \
    unclosed-string missing-value undefined-variable duplicate-variable invalid-variable-name \
    not-a-number math-syntax division-by-zero missing-argument uneven-arguments bare-bracket \
    unknown-inline-script depth-limit";

/// A case whose name starts with a game's, such as `eu4-accents.txt`, is read as that game reads it.
fn describe_file(file: &Source) -> Snapshot {
    let game = file.name().split('-').next().and_then(|word| word.parse().ok());
    let options = Options::new().with_game(game);
    let text = match Save::open(file.bytes()).and_then(|save| save.gamestate()) {
        Ok(text) => Source::new(file.name(), text),
        Err(errors) => {
            return Snapshot { diagnostics: errors.into_iter().collect(), ..Snapshot::default() };
        }
    };
    let parsed = Script::parse(text, &options);
    let (root, source) = (parsed.tree.root(), parsed.tree.source());
    let tree =
        root.items().map(|item| format!("{:?} {}\n", item.span(), printable(&item.to_string())));
    let formatted = clausewitz::format_with(source.bytes(), &options).map(|formatted| {
        let lines = source.encoding().decode(&formatted).replace(['\u{feff}', '\r'], "");
        let json = serde_json::to_string(&Document::new(root)).unwrap_or_default();
        format!("{json}\n\n{lines}")
    });
    Snapshot {
        tree: tree.collect(),
        values: formatted.unwrap_or_default(),
        diagnostics: parsed.diagnostics,
    }
}

/// Each file that uses definitions, expanded.
fn describe_mod(game_mod: &Mod) -> String {
    let mods = game_mod.load_clausewitz().tree;
    let is_user = |path: &&String| !path.contains("script") && path.ends_with(".txt");
    let files = game_mod
        .selected()
        .iter()
        .filter(is_user)
        .filter_map(|path| game_mod.files().read(path).ok());
    files.map(|file| format!("# {}\n{}", file.path(), Printed(&mods.expand(&file).tree))).collect()
}

/// What `modlang clausewitz test` reports for a mod's `tests` folder.
pub(crate) fn script_test_findings(game_mod: &Mod) -> Vec<Diagnostic> {
    let paths = game_mod.files().list("tests");
    if game_mod.language() != Language::Clausewitz || paths.is_empty() {
        return Vec::new();
    }
    let (mods, mut findings) = (game_mod.load_clausewitz().tree, Vec::new());
    for file in paths.iter().filter_map(|path| game_mod.files().read(path).ok()) {
        let tests = clausewitz::run::tests(&mods, &file);
        findings.extend(tests.diagnostics);
        for run in tests.tree.iter().map(clausewitz::run::Test::run) {
            findings.extend(run.diagnostics.into_iter().chain(run.tree.to_diagnostic()));
        }
    }
    findings
}

fn conform(case: &Json) -> Result<()> {
    let field = |name: &str| case[name].as_str().with_context(|| format!("the case has no {name}"));
    let encoding = if case["encoding"].is_null() { Encoding::Utf8 } else { Encoding::Windows1252 };
    let input = encoding.encode(field("input")?).context("the input is not in its encoding")?;
    let options = Options::new().with_game(field("game")?.parse::<clausewitz::Game>()?);
    match field("kind")? {
        "parse" => {
            let parsed = clausewitz::parse_with(&input, &options);
            ensure!(parsed.tree.header() == case["header"].as_str(), "the header differs");
            judge(case, &serde_json::to_value(Tree::new(parsed.tree.root()))?, &parsed.diagnostics)
        }
        "expand" => {
            let others = case["files"].as_object().into_iter().flatten();
            let files: MemoryFiles =
                others.map(|(path, text)| (path, text.as_str().unwrap_or_default())).collect();
            let expanded =
                clausewitz::load(&[&files], &LoadOptions::new().with_game(options.game()))
                    .and_then(|mods| mods.expand(&Source::new("common/buildings/case.txt", input)));
            judge(case, &serde_json::to_value(&expanded.tree)?, &expanded.diagnostics)
        }
        other => bail!("no case is of the kind {other}"),
    }
}

fn judge(case: &Json, tree: &Json, diagnostics: &[Diagnostic]) -> Result<()> {
    let expected = &case["expect"];
    ensure!(expected.is_null() || tree == expected, "got {tree}, expected {expected}");
    let kinds: BTreeSet<_> = (diagnostics.iter())
        .map(|found| found.code().trim_start_matches("clausewitz/"))
        .filter(|kind| RECORDED_KINDS.split(' ').any(|recorded| recorded == *kind))
        .collect();
    let expected: BTreeSet<_> =
        case["diagnostics"].as_array().into_iter().flatten().filter_map(Json::as_str).collect();
    ensure!(kinds == expected, "got {kinds:?}, expected {expected:?}");
    Ok(())
}
