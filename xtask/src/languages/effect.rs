//! The corpus and conformance cases of effect-expr.
//!
//! A `.expr` case holds an expression on each line. Any other file is an effect.

use anyhow::{Context, Result, ensure};
use modlang::effect_expr::{self, Effect, LoadOptions, Scope, Unit};
use modlang::{Files, MemoryFiles, Source};
use modlang_check::Mod;
use serde_json::Value;

use super::{Snapshot, Subject};

pub(super) const SUBJECT: Subject =
    Subject { name: "effect-expr", describe_file, describe_mod, conform };

/// `t`, `l`, `u`, `i`, `it` and `il` in a `.expr` case.
const VALUES: [f32; 6] = [0.25, 2.0, 7.0, 3.0, 0.5, 1.0];

fn describe_file(file: &Source) -> Snapshot {
    if file.path().ends_with(".expr") {
        return describe_expressions(file);
    }
    let (files, options) = (MemoryFiles::new(), LoadOptions::new());
    let effect = effect_expr::load(&files, file, &options).tree;
    Snapshot {
        tree: tree(&effect),
        diagnostics: effect_expr::check(&files, file, &options),
        values: samples(&effect),
    }
}

fn describe_expressions(file: &Source) -> Snapshot {
    let mut snapshot = Snapshot::default();
    for line in (1..).map_while(|number| file.line(number)).filter(|line| !line.is_empty()) {
        let text = file.text(line);
        let parsed = effect_expr::parse(&text);
        snapshot.tree += &format!("{}\n", parsed.tree);
        let compiled = parsed.and_then(|expression| expression.compile(&Scope::effect()));
        snapshot.values += &format!("{text} = {}\n", compiled.tree.eval(&VALUES));
        snapshot
            .diagnostics
            .extend(compiled.diagnostics.into_iter().map(|found| found.shifted(line.start())));
    }
    snapshot
}

fn describe_mod(game_mod: &Mod) -> String {
    let files = game_mod.selected().iter().filter_map(|path| game_mod.files().read(path).ok());
    let load = |file: &Source| effect_expr::load(game_mod.files(), file, &LoadOptions::new()).tree;
    files.map(|file| format!("{}\n{}", file.path(), samples(&load(&file)))).collect()
}

fn tree(effect: &Effect) -> String {
    let mut lines: Vec<_> = effect
        .params
        .iter()
        .map(|param| format!("param {} = {}", param.name, param.default))
        .collect();
    for component in &effect.components {
        let variation = component.variation.map(|number| format!(" in variation {number}"));
        lines.push(format!("{}{}", component.kind, variation.unwrap_or_default()));
        lines.extend(
            component
                .formulas()
                .map(|(name, formula)| format!("  {name}: {}", formula.expression())),
        );
    }
    lines.join("\n")
}

/// A quarter of the way through, and as far into the second pass, for a unit that moves right and up.
fn samples(effect: &Effect) -> String {
    let timeline = effect.timeline().tree;
    let mut unit = Unit::new(0)
        .with_history((0..8u8).map(|back| [-2.0, 1.0, 0.0].map(|step| step * f32::from(back))));
    let mut moments = vec![timeline.length() * 0.25, timeline.length() * 1.25];
    moments.dedup();
    let lines = timeline.sample(moments, &mut unit).unwrap_or_default().into_iter().map(|sample| {
        let effect_expr::Sample { elapsed, component, index, t, l, values, .. } = sample;
        let values = timeline.channels(component).iter().zip(values);
        let values: String = values.map(|(name, value)| format!(" {name}={value}")).collect();
        format!("{elapsed} ms, component {component}, i={index} t={t} l={l}:{values}\n")
    });
    lines.collect()
}

fn conform(case: &Value) -> Result<()> {
    let variables = case["vars"].as_object().context("no vars")?;
    let scope = variables.keys().fold(Scope::new(), Scope::with_variable);
    let values: Vec<_> =
        variables.values().filter_map(Value::as_f64).map(|value| value as f32).collect();
    let parsed = effect_expr::parse(case["input"].as_str().context("no input")?);
    let compiled = parsed.and_then(|expression| expression.compile(&scope));

    if let Some(kind) = case["expect"].as_str() {
        let errors = compiled.diagnostics.iter().filter(|found| found.is_error());
        let codes: Vec<_> = errors.map(|found| found.code()).collect();
        ensure!(
            codes.contains(&format!("effect/{kind}").as_str()),
            "expected {kind}, got {codes:?}"
        );
        return Ok(());
    }
    let expected = case["expect"].as_f64().context("nothing is expected")?;
    let value = f64::from(compiled.into_result()?.eval(&values));
    ensure!(
        (value - expected).abs() <= 1e-4 * expected.abs().max(1.0),
        "expected {expected}, got {value}"
    );
    Ok(())
}
