//! An expanded tree as script.

use std::fmt;

use modlang_base::text::printable;

use super::{Call, CallKind, Content, Node};

/// Shows expanded nodes as script that needs none of the mod's definitions.
///
/// A scripted effect gives way to its body, and a scripted trigger to `AND` or `NAND` around its
/// body, each under a comment with its name. A script value is shown as its name before its block.
#[derive(Clone, Copy, Debug)]
pub struct Printed<'n>(pub &'n [Node]);

impl fmt::Display for Printed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        lines(f, self.0, 0)
    }
}

fn lines(f: &mut fmt::Formatter<'_>, nodes: &[Node], depth: usize) -> fmt::Result {
    let indent = "\t".repeat(depth);
    for node in nodes {
        f.write_str(&indent)?;
        match node.call() {
            Some(Call { kind: CallKind::Effect, name, is_negated, body, .. }) => {
                let verdict = if *is_negated { " = no" } else { "" };
                writeln!(f, "# {}{verdict}", printable(name.text()))?;
                lines(f, body, depth)?;
                continue;
            }
            Some(Call { kind: CallKind::Trigger, name, is_negated, body, .. }) => {
                let logic = if *is_negated { "NAND" } else { "AND" };
                write!(f, "# {}\n{indent}{logic} = ", printable(name.text()))?;
                block(f, body, depth)?;
            }
            _ => item(f, node, depth)?,
        }
        f.write_str("\n")?;
    }
    Ok(())
}

fn item(f: &mut fmt::Formatter<'_>, node: &Node, depth: usize) -> fmt::Result {
    if let Some(key) = &node.key {
        write!(f, "{key} ")?;
    }
    if let Some(operator) = node.operator {
        write!(f, "{operator} ")?;
    }
    match &node.content {
        Content::Word(word) => write!(f, "{word}"),
        Content::Block(items) => block(f, items, depth),
        Content::Tagged(tag, items) => write!(f, "{tag} ").and_then(|()| block(f, items, depth)),
        Content::Call(call) => {
            write!(f, "{} ", call.name).and_then(|()| block(f, &call.body, depth))
        }
        Content::Missing => Ok(()),
    }
}

/// A list of words, or a single entry, stays on its line.
fn block(f: &mut fmt::Formatter<'_>, nodes: &[Node], depth: usize) -> fmt::Result {
    let is_short = |node: &Node| node.word().is_some() && (node.key.is_none() || nodes.len() == 1);
    if nodes.iter().all(is_short) {
        f.write_str("{ ")?;
        for node in nodes {
            item(f, node, depth)?;
            f.write_str(" ")?;
        }
        return f.write_str("}");
    }
    f.write_str("{\n")?;
    lines(f, nodes, depth + 1)?;
    write!(f, "{}}}", "\t".repeat(depth))
}
