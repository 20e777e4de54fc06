//! Fixes as code actions.

use std::collections::HashMap;

use lsp_types::{self as lsp, CodeActionKind};
use modlang::{Safety, Span};

use crate::convert::{self, Locator};
use crate::documents::Documents;
use crate::requests::ask;

/// Fixing everything checks the whole mod again, so it is offered only when it is asked for.
pub(crate) fn offer(
    documents: &mut Documents,
    params: lsp::CodeActionParams,
) -> Option<lsp::CodeActionResponse> {
    if documents.is_a_copy(&params.text_document.uri) {
        return None;
    }
    let asks_for = |kind: CodeActionKind| {
        let mut only = params.context.only.iter().flatten();
        only.any(|wanted| kind.as_str().starts_with(wanted.as_str()))
    };
    if params.context.only.is_none() || asks_for(CodeActionKind::QUICKFIX) {
        quick_fixes(documents, params)
    } else if asks_for(CodeActionKind::SOURCE_FIX_ALL) {
        fix_all(documents, params.text_document.uri).map(|action| vec![action.into()])
    } else {
        None
    }
}

/// What `modlang check --fix` would do to the document.
fn fix_all(documents: &mut Documents, uri: lsp::Url) -> Option<lsp::CodeAction> {
    let edits = ask(documents, &uri, |view, lines| {
        let mut rewrites = view.game_mod.fix(Safety::Safe).rewrites.into_iter();
        rewrites.find(|new| new.file == *view.file).map(|new| lines.replaced_by(&new.bytes))
    });
    let edit = edits.into_iter().next()?;
    Some(lsp::CodeAction {
        title: "Apply every safe fix".into(),
        kind: Some(CodeActionKind::SOURCE_FIX_ALL),
        edit: Some(lsp::WorkspaceEdit::new(HashMap::from([(uri, vec![edit])]))),
        ..Default::default()
    })
}

fn quick_fixes(
    documents: &mut Documents,
    params: lsp::CodeActionParams,
) -> Option<lsp::CodeActionResponse> {
    let uri = params.text_document.uri;
    let opened = documents.get(&uri)?;
    let (diagnostics, lines) = (opened.workspace.diagnostics(opened.path), opened.lines);
    // The cursor is seldom on the very character, so its whole lines count.
    let around = Span::new(
        lines.offset(lsp::Position::new(params.range.start.line, 0)),
        lines.offset(lsp::Position::new(params.range.end.line, u32::MAX)),
    );
    let nearby = diagnostics
        .iter()
        .filter(|found| around.touches(found.span.start()) || found.span.touches(around.start()));
    let mut locator = Locator::of(documents, Some(&uri));
    let actions = nearby.filter_map(|found| {
        let fix = found.fix.as_ref()?;
        if fix.edits.iter().any(|edit| lines.hides(edit.span)) {
            return None;
        }
        let edits = (fix.edits.iter()).map(|edit| {
            lsp::TextEdit::new(lines.range(edit.span), lines.decode(&edit.replacement))
        });
        let action = lsp::CodeAction {
            title: fix.title.clone(),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: convert::diagnostic(&mut locator, found).map(|found| vec![found]),
            edit: Some(lsp::WorkspaceEdit::new(HashMap::from([(uri.clone(), edits.collect())]))),
            is_preferred: Some(fix.safety == Safety::Safe),
            ..Default::default()
        };
        Some(action.into())
    });
    Some(actions.collect())
}
