//! `modlang decorate table`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;
use modlang::Diagnostic;
use modlang::base::text::printable;
use modlang::decorate::{self, Target};
use modlang_commands::decorate::{Resolved, block_table, is_bare_block};

use super::subject::{Subject, give_up};
use crate::input;
use crate::output::{Output, Status};
use crate::table::{Cell, Table};

#[derive(clap::Args, Debug)]
pub struct StateTable {
    #[command(flatten)]
    subject: Subject,
}

impl StateTable {
    pub fn run(self, output: &Output) -> Result<Status> {
        let text = input::read(&self.subject.file)?;
        let is_stdin = input::is_stdin(&self.subject.file);
        if self.subject.thing.is_none() && is_bare_block(&text) {
            let table = block_table(&text, is_stdin, self.subject.dialect_of_block());
            return reply(table.result.as_ref(), &table.diagnostics, output);
        }
        let loaded = self.subject.load(&text)?;
        match loaded.class(self.subject.thing.as_deref()) {
            Ok(class) => {
                reply(Some(&Resolved(class.table())), &loaded.diagnostics_of(&[class]), output)
            }
            Err(problem) => give_up(&loaded, problem, None, output),
        }
    }
}

fn reply(table: Option<&Resolved>, diagnostics: &[Diagnostic], output: &Output) -> Result<Status> {
    let text = |out: &mut dyn Write| table.map_or(Ok(()), |table| write_text(&table.0, out));
    output.reply(diagnostics, || table, text)
}

fn write_text(table: &decorate::Table, out: &mut dyn Write) -> io::Result<()> {
    let mut labels = BTreeMap::<_, Vec<_>>::new();
    table
        .labels
        .iter()
        .for_each(|(name, &state)| labels.entry(state).or_default().push(name.as_str()));
    let outside: BTreeMap<_, _> =
        table.outside_gotos.iter().map(|goto| (goto.state, goto)).collect();
    let mut rows =
        Table::new(["label", "state", "sprite", "frame", "tics", "next", "flags", "action"]);
    for (index, state) in table.states.iter().enumerate() {
        let next = match (state.next, outside.get(&index)) {
            (Target::State(next), _) => next.to_string(),
            (Target::Null, _) => "removed".into(),
            (_, Some(goto)) if goto.offset == 0 => goto.label.clone(),
            (_, Some(goto)) => format!("{}+{}", goto.label, goto.offset),
            (_, None) => "?".into(),
        };
        rows.push([
            Cell::text(labels.get(&index).map(|names| names.join(" ")).unwrap_or_default()),
            Cell::number(index),
            Cell::text(state.sprite.as_ref().map_or("?", |sprite| sprite.as_str())),
            Cell::text(state.frame),
            Cell::number(state.tics),
            Cell::text(next),
            Cell::text(state.flags().join(" ")),
            Cell::text(state.action.as_ref().map(ToString::to_string).unwrap_or_default()),
        ]);
    }
    rows.write_text(out)?;
    if !table.removed.is_empty() {
        writeln!(out, "removed labels: {}", printable(&table.removed.join(", ")))?;
    }
    Ok(())
}
