//! The corpus and conformance cases of decorate.

use anyhow::{Context, Result, ensure};
use modlang::decorate::rand_pcg::Pcg32;
use modlang::decorate::{
    self, BlockText, Class, Code, Dialect, LoadOptions, Options, RunOptions, State, Statement,
    StatementKind, Table,
};
use modlang::{Files, MemoryFiles, Source};
use modlang_check::Mod;
use serde_json::{Value as Json, json};

use super::{Snapshot, Subject};

pub(super) const SUBJECT: Subject =
    Subject { name: "decorate", describe_file, describe_mod, conform };

/// A file is a bare block or has definitions; `.dec` makes either ZDoom's.
fn describe_file(file: &Source) -> Snapshot {
    let dialect = Dialect::of_path(file.path()).unwrap_or_default();
    let options = LoadOptions::new().with_dialect(dialect);
    let (blocks, mut loaded) = if Dialect::of_content(file.bytes()).is_some() {
        let document =
            decorate::read_with(file.bytes(), &Options::new().with_dialect(dialect)).tree;
        let mut files = MemoryFiles::new();
        files.insert(file.clone());
        let blocks = document.sections().flat_map(|section| section.blocks.clone()).collect();
        (blocks, decorate::load(&files, &[file.path()], &options))
    } else {
        (vec![BlockText::whole_file(file.bytes(), dialect)], decorate::load_block(file, &options))
    };
    loaded.diagnostics.extend(loaded.tree.check());
    let statements = blocks.iter().flat_map(|block| block.parse().tree.statements);
    Snapshot {
        tree: statements.map(|own| format!("{:?} {}\n", own.span, printed(&own))).collect(),
        diagnostics: loaded.diagnostics,
        values: values(&loaded.tree),
    }
}

fn describe_mod(game_mod: &Mod) -> String {
    let roots = game_mod.selected().iter().filter(|path| Dialect::of_root(path).is_some());
    let roots = roots.filter_map(|path| game_mod.files().read(path).ok());
    roots.map(|root| values(&game_mod.load_states(&root, None, Dialect::Eternity).tree)).collect()
}

fn printed(statement: &Statement<'_>) -> String {
    let call = |call: &decorate::Call<'_>| {
        let args: Vec<_> = call.args.iter().map(|arg| arg.text).collect();
        format!(" {}({})", call.name.text, args.join(" ¦ "))
    };
    match &statement.kind {
        StatementKind::Label(name) => format!("{}:", name.text),
        StatementKind::Keyword(keyword) => format!("  {}", keyword.name()),
        StatementKind::Goto(goto) => format!("  goto {} + {}", goto.label.text, goto.offset),
        StatementKind::Frames(frames) => {
            let code = match &frames.code {
                Some(Code::Call(only)) => call(only),
                Some(Code::Function(_, calls)) => {
                    format!(" {{{} }}", calls.iter().map(call).collect::<String>())
                }
                _ => String::new(),
            };
            format!("  {} {} {}{code}", frames.sprite.text, frames.letters.text, frames.duration)
        }
        _ => "  (error)".into(),
    }
}

/// What each label of each class shows, as `sprite frame × tics`.
fn values(loaded: &decorate::Mod) -> String {
    let played = |class: Class<'_>, label: &str| {
        let timeline = class.play(label, &RunOptions::new(), &mut Pcg32::new(1, 1))?.tree;
        let shown = timeline.steps.iter().filter(|step| step.shown > 0).take(12).map(|step| {
            let picture = timeline.pictures[step.tic].1;
            let sprite = picture.sprite.as_ref().map_or("?", |sprite| sprite.as_str());
            let place = if picture.position == (0, 32) {
                String::new()
            } else {
                format!("@{:?}", picture.position)
            };
            format!("{sprite}{}{place}×{} ", picture.frame, step.shown)
        });
        Some(format!("  {label}: {}{:?}\n", shown.collect::<String>(), timeline.ending))
    };
    let describe = |class: Class<'_>| {
        let labels: String =
            class.labels().filter_map(|label| played(class, &label.name)).collect();
        format!("{}\n{labels}", class.name())
    };
    loaded.classes().map(describe).collect()
}

fn conform(case: &Json) -> Result<()> {
    let input = case["input"].as_str().context("the case has no input")?;
    let table = decorate::parse(input).and_then(|block| block.resolve()).into_result();
    if let (Err(errors), Some(line)) = (&table, case["error_line"].as_u64()) {
        let file = Source::new("case", input);
        let mut lines =
            errors.diagnostics().iter().map(|found| file.position(found.span.start()).line);
        ensure!(lines.any(|own| own as u64 == line), "no error is on line {line}: {errors}");
    }
    let got = table.map_or_else(|_| json!({ "error": true }), |table| table_json(&table));
    ensure!(got == case["expect"], "got {got}, expected {}", case["expect"]);
    Ok(())
}

fn table_json(table: &Table) -> Json {
    let state = |state: &State| {
        json!({
            "sprite": state.sprite.as_ref().map(|sprite| sprite.as_str()),
            "frame": state.frame,
            "tics": state.tics.to_string().parse::<i32>().ok(),
            "bright": state.bright,
            "fast": state.fast,
            "offset": [state.offset.x, state.offset.y],
            "interpolate": state.offset.interpolate,
            "action": state.action.as_ref().filter(|action| !action.is_null()).map(|action| &action.name),
            "args": state.action.as_ref().map_or(&[][..], |action| &action.args),
            "next": state.next.state(),
        })
    };
    let gotos = table.outside_gotos.iter();
    let gotos = gotos
        .map(|goto| json!({ "state": goto.state, "label": goto.label, "offset": goto.offset }));
    json!({
        "states": table.states.iter().map(state).collect::<Json>(),
        "labels": table.labels.iter().map(|(name, &state)| (name.clone(), state)).collect::<Json>(),
        "removed": table.removed,
        "outside_gotos": gotos.collect::<Json>(),
    })
}
