//! The corpus and conformance cases of gdl-math.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use modlang::gdl_math::{self, Form, FormKind, Game, Kind, Options, Property, Value};
use modlang::{Files, MemoryFiles, Source};
use modlang_check::Mod;
use serde_json::{Value as Json, json};

use super::{Snapshot, Subject};

pub(super) const SUBJECT: Subject =
    Subject { name: "gdl-math", describe_file, describe_mod, conform };

/// The rules for what the engine does silently. A case lists exactly the others.
const SILENT_IN_THE_ENGINE: [&str; 12] = [
    "dice-arithmetic",
    "engine-crash",
    "engine-differs",
    "ignored-value",
    "misplaced-dice",
    "misread-number",
    "missing-module",
    "nested-if",
    "overflow",
    "table-wiped",
    "unclosed-string",
    "unmatched-if",
];

fn describe_file(file: &Source) -> Snapshot {
    let module = gdl_math::parse(file.bytes()).tree;
    let no_files = MemoryFiles::new();
    Snapshot {
        tree: module
            .all_forms()
            .map(|form| format!("{:?} {}\n", form.span, printed(form)))
            .collect(),
        diagnostics: gdl_math::check_modules(
            &no_files,
            std::slice::from_ref(file),
            &Options::new(),
        ),
        values: values(&gdl_math::load(&no_files, file, &Options::new()).tree),
    }
}

/// The game of a folder is its `game.g`.
fn describe_mod(game_mod: &Mod) -> String {
    let load = |root| gdl_math::load(game_mod.files(), &root, &game_mod.gdl_options()).tree;
    game_mod.files().read("game.g").map(|root| values(&load(root))).unwrap_or_default()
}

fn printed(form: &Form<'_>) -> String {
    match &form.kind {
        FormKind::Number(number) => number.to_string(),
        FormKind::Dice(dice) => dice.to_string(),
        FormKind::String(text) => Value::String(text.as_ref().into()).to_string(),
        FormKind::Symbol(name) => Value::Symbol(name.as_ref().into()).to_string(),
        FormKind::Quote(quoted) => format!("'{}", printed(quoted)),
        _ => format!("({})", form.items().iter().map(printed).collect::<Vec<_>>().join(" ")),
    }
}

/// The symbols, globals, properties and tables that the game's forms set.
fn values(game: &Game) -> String {
    let mut text = String::new();
    for name in game.symbols().filter(|name| game.definition(name.as_bytes()).is_some()) {
        if let Some(value) =
            game.symbol(name.as_bytes()).filter(|value| value.to_string() != name.to_str())
        {
            let _ = writeln!(text, "{name} = {value:.100}");
        }
    }
    for global in Property::globals() {
        if let Some(value) = game.global(global.name).filter(|&value| *value != global.default) {
            let _ = writeln!(text, "global {} = {value}", global.name);
        }
    }
    for &kind in Kind::ALL {
        for property in Property::of(kind).filter(|property| !property.name.starts_with("name")) {
            let values = game.property(kind, property.name).unwrap_or_default();
            if values.iter().any(|&value| *value != property.default) {
                let _ = writeln!(
                    text,
                    "{kind} {} = {}",
                    property.name,
                    Value::from_iter(values.into_iter().cloned())
                );
            }
        }
    }
    for table in game.tables() {
        let _ = writeln!(text, "table {}", table.spec().name);
        for (row, cells) in table.rows().iter().zip(table.cells()) {
            let cells: Vec<_> = cells.iter().map(|&cell| table.spec().show(cell)).collect();
            let _ = writeln!(text, "  {}: {}", row.name(), cells.join(" "));
        }
    }
    text
}

fn conform(case: &Json) -> Result<()> {
    let input = Source::new("case", case["input"].as_str().context("the case has no input")?);
    let options = Options::new().with_dialect(case["dialect"].as_str().unwrap_or("xconq").parse()?);
    let load = || gdl_math::load(&MemoryFiles::new(), &input, &options);
    let outcome = if let Some(name) = case["table"].as_str() {
        load().map(|game| {
            json!(game.table(name).map(|table| table.cells().map(Vec::from).collect::<Vec<_>>()))
        })
    } else if let Some(name) = case["property"].as_str() {
        let kind = case["kind"].as_str().and_then(Kind::named).context("the case has no kind")?;
        load().map(|game| game.property(kind, name).into_iter().flatten().map(tagged).collect())
    } else {
        gdl_math::eval_with(input.bytes(), &options).map(|value| value.as_ref().map(tagged).into())
    };
    ensure!(outcome.tree == case["expect"], "got {}, expected {}", outcome.tree, case["expect"]);

    let mut kinds: BTreeSet<_> =
        outcome.diagnostics.iter().map(|found| found.code().trim_start_matches("gdl/")).collect();
    if let Some(differs) = case["differs"].as_bool() {
        ensure!(
            kinds.contains("engine-differs") == differs,
            "`differs` is {differs}, and the findings are {kinds:?}"
        );
    }
    kinds.retain(|kind| !SILENT_IN_THE_ENGINE.contains(kind));
    let expected: BTreeSet<_> =
        case["warnings"].as_array().into_iter().flatten().filter_map(Json::as_str).collect();
    ensure!(kinds == expected, "got {kinds:?}, expected {expected:?}");
    Ok(())
}

fn tagged(value: &Value) -> Json {
    match value {
        Value::Number(number) => json!(number),
        Value::List(list) => list.iter().map(tagged).collect(),
        Value::String(text) => json!(format!("str:{text}")),
        Value::Symbol(name) => json!(format!("sym:{name}")),
        Value::Type(declared) => json!(format!("{}:{}", declared.kind(), declared.index())),
        other => json!(other.to_string()),
    }
}
