//! Which statements may follow which.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Span};

use super::ast::StatementKind::{Error, Frames, Goto, Keyword, Label};
use super::ast::{self, Block, Dialect, Statement};
use crate::rules;

pub(super) fn check(block: &Block<'_>, whole: Span, report: &mut Report) {
    let eternity = block.dialect == Dialect::Eternity;
    let mut previous: Option<&Statement<'_>> = None;
    for statement in &block.statements {
        match (previous.map(|previous| &previous.kind), &statement.kind) {
            (_, Label(_) | Error) => {}
            (Some(Label(_)), Keyword(keyword)) if *keyword != ast::Keyword::Stop => {
                let message = format!("`{}` has no frame before it to act on", keyword.name());
                let found = rules::MISSING_FRAME.at(statement.span, message);
                report.push(found.with_help("put a frame between the label and the keyword"));
            }
            (None, _) if eternity => report.push(
                rules::MISSING_LABEL
                    .at(statement.span, "a block must start with a label")
                    .with_help("put one, such as `Spawn:`, above this line"),
            ),
            (Some(Keyword(_) | Goto(_)), _) if eternity => {
                report.extend(previous.map(|keyword| unlabelled(keyword, statement)));
            }
            _ => {}
        }
        previous = Some(statement);
    }
    match previous {
        None if eternity => {
            let found = rules::EMPTY_BLOCK.at(Span::at(whole.start()), "this block has no states");
            report.push(found.with_help("add a label and a frame, or take the field out"));
        }
        Some(Statement { kind: Label(name), span }) if eternity => report.push(
            rules::MISSING_FRAME
                .at(*span, format!("nothing follows the label {}", quoted(name.text)))
                .with_help("add its frames, or `stop` to remove an inherited label"),
        ),
        _ => {}
    }
}

fn unlabelled(keyword: &Statement<'_>, statement: &Statement<'_>) -> Diagnostic {
    let found = if let Frames(_) = statement.kind {
        rules::MISSING_LABEL
            .at(statement.span, "only ZDoom allows a frame after a keyword without a label")
            .with_help("give the frame a label of its own")
    } else {
        rules::MISSING_LABEL
            .at(statement.span, "a keyword cannot follow another keyword")
            .with_fix(Fix::guess("remove this keyword", [Edit::delete(statement.span)]))
    };
    found.with_related(keyword.span, "the frames above end here")
}
