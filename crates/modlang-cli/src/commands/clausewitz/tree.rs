//! `modlang clausewitz tree`.

use std::io::{self, Write};

use anyhow::Result;
use modlang::base::text::printable;
use modlang::clausewitz::{Block, Item, Value, json};

use super::file::ReadFile;
use crate::output::{Output, Status};

/// Beyond this the depth is given as a number, so that the output stays in proportion to the input.
const DEEPEST_INDENTATION: usize = 40;

#[derive(clap::Args, Debug)]
pub struct Tree {
    #[command(flatten)]
    file: ReadFile,
}

impl Tree {
    pub fn run(self, output: &Output) -> Result<Status> {
        self.file.read(output, |root, diagnostics| {
            output.reply(diagnostics, || json::Tree::new(root), |out| outline(out, root, 0))
        })
    }
}

/// One line for each item, with the inside of a block indented below it.
fn outline(out: &mut dyn Write, block: Block<'_>, depth: usize) -> io::Result<()> {
    let margin = match depth {
        ..=DEEPEST_INDENTATION => "  ".repeat(depth),
        _ => format!("{}({depth} deep) ", "  ".repeat(DEEPEST_INDENTATION)),
    };
    for item in block {
        let (head, inside) = split(item);
        writeln!(out, "{margin}{}", printable(head.trim()))?;
        inside.map_or(Ok(()), |inside| outline(out, inside, depth + 1))?;
    }
    Ok(())
}

/// An item's own line, and the block to show below it. A list of scalars stays on the line.
fn split(item: Item<'_>) -> (String, Option<Block<'_>>) {
    let (head, value) = match item {
        Item::Entry(entry) => {
            let key = Item::Value(Value::Scalar(entry.key()));
            (format!("{key} {}", entry.operator().map_or("", |sign| sign.symbol())), entry.value())
        }
        Item::Condition(condition) => {
            let negation = if condition.is_negated() { "!" } else { "" };
            return (format!("[[{negation}{}]", condition.parameter()), Some(condition.block()));
        }
        Item::Value(value) => (String::new(), Some(value)),
        _ => (String::new(), None),
    };
    let is_list =
        |block: Block<'_>| block.items().all(|item| matches!(item, Item::Value(Value::Scalar(_))));
    match value {
        Some(Value::Block(block)) if !is_list(block) => {
            (if head.is_empty() { "-".into() } else { head }, Some(block))
        }
        Some(Value::Tagged(tagged)) if !is_list(tagged.block()) => {
            (format!("{head} {}", tagged.tag()), Some(tagged.block()))
        }
        _ => (item.to_string(), None),
    }
}
