//! What the editor can ask.

use std::collections::HashMap;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::{self as lsp, OneOf, request};
use modlang::{Safety, Span};

use crate::convert;
use crate::workspace::Workspace;

pub(crate) fn capabilities() -> lsp::ServerCapabilities {
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    lsp::ServerCapabilities {
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(true.into()),
        completion_provider: Some(lsp::CompletionOptions {
            trigger_characters: Some(["@", ":", "/"].map(String::from).into()),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        ..Default::default()
    }
}

pub(crate) fn answer(workspace: &mut Workspace, asked: Request) -> Response {
    use request::*;
    match asked.method.as_str() {
        CodeActionRequest::METHOD => respond::<CodeActionRequest>(workspace, asked, quick_fixes),
        Completion::METHOD => respond::<Completion>(workspace, asked, completions),
        DocumentSymbolRequest::METHOD => {
            respond::<DocumentSymbolRequest>(workspace, asked, symbols)
        }
        Formatting::METHOD => respond::<Formatting>(workspace, asked, format),
        GotoDefinition::METHOD => respond::<GotoDefinition>(workspace, asked, definition),
        HoverRequest::METHOD => respond::<HoverRequest>(workspace, asked, hover),
        method => Response::new_err(
            asked.id,
            ErrorCode::MethodNotFound as i32,
            format!("no method {method}"),
        ),
    }
}

fn respond<R: request::Request>(
    workspace: &mut Workspace,
    asked: Request,
    handler: fn(&mut Workspace, R::Params) -> R::Result,
) -> Response {
    match serde_json::from_value(asked.params) {
        Ok(params) => Response::new_ok(asked.id, handler(workspace, params)),
        Err(problem) => {
            Response::new_err(asked.id, ErrorCode::InvalidParams as i32, problem.to_string())
        }
    }
}

fn quick_fixes(
    workspace: &mut Workspace,
    params: lsp::CodeActionParams,
) -> Option<lsp::CodeActionResponse> {
    let uri = params.text_document.uri;
    let diagnostics = workspace.diagnostics(&uri);
    let text = &workspace.document(&uri)?.text;
    // The cursor is seldom on the very character, so its whole lines count.
    let lines = Span::new(
        text.offset(lsp::Position::new(params.range.start.line, 0)),
        text.offset(lsp::Position::new(params.range.end.line, u32::MAX)),
    );
    let nearby = diagnostics
        .iter()
        .filter(|found| lines.touches(found.span.start()) || found.span.touches(lines.start()));
    let actions = nearby.filter_map(|found| {
        let fix = found.fix.as_ref()?;
        let edits = fix.edits.iter().map(|edit| {
            lsp::TextEdit::new(
                text.range(edit.span),
                String::from_utf8_lossy(&edit.replacement).into(),
            )
        });
        let action = lsp::CodeAction {
            title: fix.title.clone(),
            kind: Some(lsp::CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![convert::diagnostic(workspace, text, found)]),
            edit: Some(lsp::WorkspaceEdit::new(HashMap::from([(uri.clone(), edits.collect())]))),
            is_preferred: Some(fix.safety == Safety::Safe),
            ..Default::default()
        };
        Some(action.into())
    });
    Some(actions.collect())
}

fn completions(
    workspace: &mut Workspace,
    params: lsp::CompletionParams,
) -> Option<lsp::CompletionResponse> {
    let at = params.text_document_position;
    let items = workspace.ask(&at.text_document.uri, |view| {
        let names =
            view.analysis.completions(view.game_mod, view.file, view.text.offset(at.position));
        names.into_iter().map(|name| convert::completion(view.text, name)).collect::<Vec<_>>()
    });
    Some(items.into())
}

fn symbols(
    workspace: &mut Workspace,
    params: lsp::DocumentSymbolParams,
) -> Option<lsp::DocumentSymbolResponse> {
    let outline = workspace.ask(&params.text_document.uri, |view| {
        let symbols = view.analysis.symbols(view.game_mod, view.file);
        symbols.into_iter().map(|symbol| convert::symbol(view.text, symbol)).collect::<Vec<_>>()
    });
    Some(outline.into())
}

/// A file with syntax errors is left alone; its diagnostics say why.
fn format(
    workspace: &mut Workspace,
    params: lsp::DocumentFormattingParams,
) -> Option<Vec<lsp::TextEdit>> {
    let mut edits = workspace.ask(&params.text_document.uri, |view| {
        let formatted =
            view.game_mod.format().into_iter().find(|formatted| formatted.file == *view.file);
        let bytes = formatted?.result.ok()?;
        (bytes != view.file.bytes()).then(|| view.text.replaced_by(&bytes))
    });
    edits.truncate(1);
    Some(edits)
}

fn definition(
    workspace: &mut Workspace,
    params: lsp::GotoDefinitionParams,
) -> Option<lsp::GotoDefinitionResponse> {
    let at = params.text_document_position_params;
    let places = workspace.ask(&at.text_document.uri, |view| {
        view.analysis.definition(view.game_mod, view.file, view.text.offset(at.position))
    });
    places
        .iter()
        .find_map(|place| convert::location(workspace, &place.file, place.span))
        .map(Into::into)
}

fn hover(workspace: &mut Workspace, params: lsp::HoverParams) -> Option<lsp::Hover> {
    let at = params.text_document_position_params;
    let hovers = workspace.ask(&at.text_document.uri, |view| {
        let hover = view.analysis.hover(view.game_mod, view.file, view.text.offset(at.position))?;
        Some(convert::hover(view.text, hover))
    });
    hovers.into_iter().next()
}
