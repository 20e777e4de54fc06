//! The corpus and conformance cases of ceg-ops. A `.ceg` case holds one operator string a line.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use modlang::base::paths::has_extension;
use modlang::ceg_ops::rand_pcg::rand_core::Rng;
use modlang::ceg_ops::{
    self, Expression, Form, Game, LoadOptions, Options, Particle, Scope, StepKind, Store,
};
use modlang::{MemoryFiles, Source};
use serde_json::Value;

use super::{Snapshot, Subject};

pub(super) const SUBJECT: Subject = Subject {
    name: "ceg-ops",
    describe_file: |file| {
        if has_extension(file.path(), "ceg") { strings(file) } else { effects(file) }
    },
    describe_mod: |game_mod| outline(&ceg_ops::load(game_mod.files(), &LoadOptions::new()).tree),
    conform,
};

/// Each string's steps, and its values for index 2 and damage 100.
fn strings(file: &Source) -> Snapshot {
    let mut snapshot = Snapshot::default();
    for line in (1..).map_while(|number| file.line(number)).filter(|line| !line.is_empty()) {
        let text = file.text(line);
        let parsed = ceg_ops::check_string(&text, Store::Float, &ceg_ops::Options::new());
        let _ = writeln!(snapshot.tree, "{text}\n  {}", steps(&parsed.tree));
        if !parsed.has_errors() {
            let particle = Particle::new().with_index(2).with_damage(100.0);
            let scope = Scope::new().with_index(0..=2).with_damage(0.0..=100.0);
            let explained =
                parsed.tree.explain(Store::Float, particle, scope, &mut ceg_ops::random(1));
            let _ = writeln!(snapshot.values, "{text}");
            for it in explained.components {
                let _ =
                    writeln!(snapshot.values, "  {} = {}  ({})", it.formula, it.value, it.range);
            }
        }
        let all = parsed.diagnostics.into_iter();
        snapshot.diagnostics.extend(all.map(|found| found.shifted(line.start())));
    }
    snapshot
}

fn steps(expression: &Expression) -> String {
    if matches!(expression.form, Form::Direction(_)) {
        return "direction".into();
    }
    let operand = |operand: Option<String>| operand.unwrap_or("_".into());
    let components = expression.components().iter().map(|component| {
        let steps = component.steps.iter().map(|step| match step.kind {
            StepKind::Number(number) => number.to_string(),
            StepKind::Operator(name, by) => {
                format!("{name:?}({})", operand(by.map(|it| it.to_string())))
            }
            StepKind::Slot(name, slot) => {
                format!("{name:?}[{}]", operand(slot.map(|it| it.to_string())))
            }
            fault => format!("{fault:?}"),
        });
        steps.collect::<Vec<_>>().join(" ")
    });
    components.collect::<Vec<_>>().join(" | ")
}

/// A TDF or Lua file, loaded by itself.
fn effects(file: &Source) -> Snapshot {
    let mut files = MemoryFiles::new();
    files.insert(file.clone());
    let mut loaded = ceg_ops::load(&files, &LoadOptions::new().with_file(file.path()));
    loaded.diagnostics.extend(ceg_ops::check(&loaded.tree));
    loaded.diagnostics.sort_by_key(|found| found.span);
    Snapshot { tree: outline(&loaded.tree), diagnostics: loaded.diagnostics, values: String::new() }
}

fn outline(game: &Game) -> String {
    let mut text = String::new();
    for effect in game.definitions() {
        let (name, path) = (effect.name.as_str(), effect.name.file().path());
        let _ = writeln!(text, "{name} in {path}: {:?}", effect.status);
        for spawner in &effect.spawners {
            let (name, class) =
                (spawner.name.as_str(), spawner.class.map_or("no class", |it| it.name()));
            let _ = writeln!(text, "  {name}: {} x {class} on {:?}", spawner.count, spawner.flags);
            for property in &spawner.properties {
                let value = property
                    .value
                    .as_ref()
                    .map_or("a table".into(), |it| format!("{:?}", it.as_str()));
                let _ = writeln!(text, "    {} = {value}", property.name.as_str());
            }
        }
    }
    text
}

fn conform(case: &Value) -> Result<()> {
    let expect = &case["expect"];
    let parsed = parse(case)?;
    let raises =
        |kind: &str| parsed.diagnostics.iter().any(|found| found.code() == format!("ceg/{kind}"));
    if let Some(error) = expect["error"].as_str() {
        let kinds =
            [("hang", "engine-hang"), ("dir_misuse", "dir-misuse"), ("slot16", "slot-range")];
        ensure!(
            kinds.iter().any(|&(name, kind)| name == error && raises(kind)),
            "no {error} is reported"
        );
        return Ok(());
    }
    ensure!(!parsed.has_errors(), "it has errors: {:?}", parsed.diagnostics);
    let steps = parsed.tree.components().iter().flat_map(|component| &component.steps);
    let skipped = steps
        .filter_map(|step| if let StepKind::Unknown(it) = step.kind { Some(it) } else { None });
    let skipped: String = skipped.collect();
    ensure!(expect["unknown"] == skipped, "it skips {skipped:?}");
    ensure!(raises("unknown-character") != skipped.is_empty(), "the warning is wrong");

    let values = run(case, &parsed.tree)?;
    for (position, expected) in list(&expect["values"]).iter().enumerate() {
        let is_right = match (values.get(position), number(expected)) {
            (Some(&got), Some(expected)) if expect["exact"] == false && case["type"] == "float" => {
                is_same(got, expected) || (got - expected).abs() <= 1e-5 * expected.abs().max(1.0)
            }
            (Some(&got), Some(expected)) => is_same(got, expected),
            (got, expected) => got.is_none() && expected.is_none(),
        };
        ensure!(is_right, "it gives {values:?}");
    }
    Ok(())
}

/// The values that are written, after the case's earlier properties and with exactly its draws.
fn run(case: &Value, expression: &Expression) -> Result<Vec<f32>> {
    let direction = [0, 1, 2].map(|axis| number(&case["dir"][axis]).unwrap_or(0.0));
    let mut particle = Particle::new()
        .with_index(case["index"].as_u64().context("no index")?.try_into()?)
        .with_damage(number(&case["damage"]).context("no damage")?)
        .with_direction(direction);
    let mut random = ceg_ops::random(case["seed"].as_u64().context("no seed")?);
    let mut recorded = random.clone();
    let mut values = [0.0; 4];
    for prior in list(&case["prior"]) {
        parse(prior)?.tree.compile(Store::Float).eval(&mut particle, &mut random, &mut values);
    }
    let store = match case["type"].as_str() {
        Some("int") => Store::Int,
        Some("bool") => Store::Bool,
        _ => Store::Float,
    };
    let written = expression.compile(store).eval(&mut particle, &mut random, &mut values);
    list(&case["draws"]).iter().for_each(|_| _ = recorded.next_u32());
    ensure!(random == recorded, "it makes another number of draws");
    Ok(values[..written].into())
}

fn parse(property: &Value) -> Result<modlang::Parsed<Expression>> {
    let components = property["components"].as_u64().context("no components")?;
    let options = Options::new().with_components(components.try_into()?);
    Ok(ceg_ops::parse_with(property["input"].as_str().context("no input")?, &options))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A number, or `"nan"`, `"inf"` or `"-inf"`.
fn number(value: &Value) -> Option<f32> {
    value.as_f64().map(|number| number as f32).or_else(|| value.as_str()?.parse().ok())
}

fn is_same(a: f32, b: f32) -> bool {
    a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
}
