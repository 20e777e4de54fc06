//! `modlang explain`.

use anyhow::Result;
use modlang_check::Selector;
use modlang_commands::explain::describe;
use serde_json::Value;

use crate::output::{Output, Status};
use crate::table::{Cell, Table};

#[derive(clap::Args, Debug)]
pub struct Explain {
    /// A code such as ceg/engine-hang, or a prefix such as ceg to list that language's rules
    rule: Option<Selector>,
}

impl Explain {
    pub fn run(self, output: &Output) -> Result<Status> {
        let mut rules = modlang_check::rules();
        rules.retain(|rule| self.rule.as_ref().is_none_or(|selector| selector.matches(rule)));
        let described = || rules.iter().copied().map(describe).collect::<Value>();
        output.reply(&[], described, |out| {
            if self
                .rule
                .as_ref()
                .is_some_and(|selector| rules.iter().all(|rule| selector.names(rule)))
            {
                let pages: Vec<_> = rules.iter().copied().map(modlang_check::explain).collect();
                return write!(out, "{}", pages.join("\n"));
            }
            let mut table = Table::new(["rule", "severity", "summary"]);
            for rule in &rules {
                table.push([
                    Cell::text(rule.code()),
                    Cell::text(rule.severity()),
                    Cell::text(rule.summary()),
                ]);
            }
            table.write_text(out)
        })
    }
}
