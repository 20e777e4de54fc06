//! `modlang ceg explain`.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::Result;
use modlang::ceg_ops::{ExplainedStep, Explanation};
use modlang_commands::ceg::{Circumstances, explanation_json};
use serde_json::Value;

use super::string::{Chance, OperatorString, component_name, range, shown, shown_range};
use crate::output::{Output, Status};
use crate::table::{Cell, Table};

#[derive(clap::Args, Debug)]
pub struct Explain {
    #[command(flatten)]
    string: OperatorString,
    /// The particles' indices, as I or FIRST..LAST; the steps show the last
    #[arg(long, value_name = "I", default_value = "0", value_parser = range::<u32>)]
    index: RangeInclusive<u32>,
    /// The explosion's damage, as D or LEAST..GREATEST; the steps show the greatest
    #[arg(long, value_name = "D", default_value = "0", allow_hyphen_values = true, value_parser = range::<f32>)]
    damage: RangeInclusive<f32>,
    #[command(flatten)]
    chance: Chance,
}

impl Explain {
    pub fn run(self, output: &Output) -> Result<Status> {
        let parsed = self.string.parse();
        if parsed.has_errors() {
            return output.reply(&parsed.diagnostics, || Value::Null, |_| Ok(()));
        }
        let circumstances = Circumstances {
            index: self.index.clone(),
            damage: self.damage.clone(),
            direction: self.chance.dir,
            seed: self.chance.seed,
        };
        let explanation = circumstances.explain(&parsed.tree, self.string.store());
        output.reply(
            &parsed.diagnostics,
            || explanation_json(&self.string.text, self.string.store(), &explanation),
            |out| self.write(&explanation, parsed.tree.arity, out),
        )
    }

    fn write(
        &self,
        explanation: &Explanation,
        arity: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for (position, component) in explanation.components.iter().enumerate() {
            let name = component_name(position, arity);
            let mut table = Table::new([&name, "does", "running value", "range", "slots"]);
            component.steps.iter().for_each(|step| table.push(self.row(step)));
            table.write_text(out)?;
            writeln!(out, "formula: {}\nrange:   {}\n", component.formula, component.range)?;
        }
        for position in explanation.components.len()..arity {
            writeln!(
                out,
                "{} is not written, and keeps the class's default\n",
                component_name(position, arity)
            )?;
        }
        explanation.definitions.iter().try_for_each(|named| writeln!(out, "where {named}"))?;
        let (index, damage) = (&self.index, &self.damage);
        writeln!(
            out,
            "Running values are for index {}, damage {} and seed {}.",
            index.end(),
            damage.end(),
            self.chance.seed
        )?;
        writeln!(
            out,
            "Ranges are for index {}, damage {} and any draws; each rand is from 0 up to 1.",
            shown_range(index),
            shown_range(damage)
        )
    }

    fn row(&self, step: &ExplainedStep) -> [Cell; 5] {
        let slots = step.slots.iter().map(|&(slot, value)| format!("[{slot}] {}", shown(value)));
        [
            Cell::text(&self.string.text[step.span.range()]),
            Cell::text(&step.meaning),
            Cell::number(shown(step.value)),
            Cell::text(step.range),
            Cell::text(slots.collect::<Vec<_>>().join("  ")),
        ]
    }
}
