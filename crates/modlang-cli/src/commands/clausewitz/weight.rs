//! `modlang clausewitz weight`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use modlang::Diagnostic;
use modlang::base::names::{did_you_mean, nearest};
use modlang::base::paths;
use modlang::base::text::{printable, quoted};
use modlang::clausewitz::Fixed;
use modlang::clausewitz::expand::{Node, Word};
use modlang::clausewitz::run::{self, Explanation};
use modlang_commands::clausewitz::distinct;
use serde_json::{Value, json};

use super::mods::ModArgs;
use crate::input;
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Weight {
    /// The script that holds the block
    file: PathBuf,
    /// The keys that lead to it, such as `tech_lasers/ai_weight`; a block also goes by its `id` or `name`
    path: String,
    /// A test file; the weight is worked out in the world and scope of each of its tests
    #[arg(long, value_name = "FILE")]
    world: PathBuf,
    /// Use only the tests whose name holds this text
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    #[command(flatten)]
    mods: ModArgs,
}

impl Weight {
    pub fn run(self, output: &Output) -> Result<Status> {
        ensure!(
            !(input::is_stdin(&self.file) && input::is_stdin(&self.world)),
            "only one file can come from standard input"
        );
        let (file, mods) = self.mods.open(&self.file)?;
        let (script, mut tests) =
            (mods.tree.expand(&file), run::tests(&mods.tree, &input::read(&self.world)?));
        let others = [mods.diagnostics, script.diagnostics].into_iter().flatten();
        let mut diagnostics: Vec<_> =
            others.filter(Diagnostic::is_error).chain(tests.diagnostics).collect();
        tests.tree.retain(|test| self.name.as_ref().is_none_or(|name| test.name().contains(name)));
        let block = find(&script.tree, &self.path).and_then(|block| {
            ensure!(
                !tests.tree.is_empty(),
                "{} has no such test to take a world from",
                self.world.display()
            );
            Ok(block)
        });
        let block = block.inspect_err(|_| output.report(&diagnostics))?;

        let is_value = paths::under("common/script_values", file.path()).is_some();
        let mut weights = Vec::new();
        for test in &tests.tree {
            let weight = if is_value { test.value(block) } else { test.weight(block) };
            diagnostics.extend(weight.diagnostics);
            weights.extend(weight.tree.map(|weight| (test.name(), weight)));
        }
        let described = |(name, weight): &(&str, Explanation)| json!({ "name": name, "value": weight.value().map(Fixed::to_f64), "steps": steps(weight) });
        output.reply(
            &distinct(diagnostics),
            || Value::from_iter(weights.iter().map(described)),
            |out| write_weights(&weights, out),
        )
    }
}

/// The one block that `path` leads to.
fn find<'n>(mut block: &'n [Node], path: &str) -> Result<&'n [Node]> {
    for step in path.split('/').filter(|step| !step.is_empty()) {
        let indexed = step.strip_suffix(']').and_then(|step| step.rsplit_once('['));
        let indexed = indexed.and_then(|(name, index)| Some((name, Some(index.parse().ok()?))));
        let (name, index): (_, Option<usize>) = indexed.unwrap_or((step, None));
        let found: Vec<_> =
            block.iter().filter(|node| names(node).any(|own| own == name)).collect();
        let node = match (&found[..], index) {
            ([], _) => {
                let near = nearest(name, block.iter().flat_map(names));
                let hint = near.map_or("a path is keys with `/` between them".into(), did_you_mean);
                bail!("there is no {}; {hint}", quoted(name));
            }
            ([only], None) => only,
            (_, Some(index)) if index < found.len() => &found[index],
            _ => bail!("{} needs an index from [0] to [{}]", quoted(name), found.len() - 1),
        };
        let Some(inner) = node.block() else { bail!("{} is not a block", quoted(name)) };
        block = inner;
    }
    Ok(block)
}

fn names(node: &Node) -> impl Iterator<Item = &str> {
    let fields = ["id", "name"].into_iter().filter_map(|field| node.get(field)?.word());
    node.key.iter().chain(fields).map(Word::text)
}

fn write_weights(weights: &[(&str, Explanation)], out: &mut dyn Write) -> io::Result<()> {
    for (index, (name, weight)) in weights.iter().enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        writeln!(out, "{gap}{}: {}", printable(name), weight.outcome)?;
        weight.to_string().lines().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    Ok(())
}

fn steps(explanation: &Explanation) -> Value {
    let described = |step: &Explanation| {
        json!({
            "text": step.text,
            "holds": step.holds(),
            "value": step.value().map(Fixed::to_f64),
            "detail": step.detail,
            "steps": steps(step),
        })
    };
    explanation.children.iter().map(described).collect()
}
