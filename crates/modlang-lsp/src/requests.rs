//! What the editor can ask.

use std::collections::HashMap;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::{self as lsp, OneOf, request};
use modlang_check::View;

use crate::convert::{self, Locator};
use crate::documents::Documents;
use crate::lines::Lines;
use crate::{actions, mods};

/// How many names a completion or a search gives. The editor asks again as the user types on.
const MOST_NAMES: usize = 300;

/// The server's own request for all that a call comes to.
enum Expansion {}

impl request::Request for Expansion {
    type Params = lsp::TextDocumentPositionParams;
    type Result = Option<String>;
    const METHOD: &str = "modlang/expansion";
}

pub(crate) fn capabilities() -> lsp::ServerCapabilities {
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    lsp::ServerCapabilities {
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(lsp::CodeActionProviderCapability::Options(
            lsp::CodeActionOptions {
                code_action_kinds: Some(vec![
                    lsp::CodeActionKind::QUICKFIX,
                    lsp::CodeActionKind::SOURCE_FIX_ALL,
                ]),
                ..Default::default()
            },
        )),
        completion_provider: Some(lsp::CompletionOptions {
            trigger_characters: Some(["@", ":", "/"].map(String::from).into()),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(lsp::RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        workspace: Some(lsp::WorkspaceServerCapabilities {
            workspace_folders: Some(lsp::WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            file_operations: None,
        }),
        ..Default::default()
    }
}

pub(crate) fn answer(documents: &mut Documents, asked: Request) -> Response {
    use request::*;
    match asked.method.as_str() {
        CodeActionRequest::METHOD => respond::<CodeActionRequest>(documents, asked, actions::offer),
        Completion::METHOD => respond::<Completion>(documents, asked, completions),
        DocumentSymbolRequest::METHOD => {
            respond::<DocumentSymbolRequest>(documents, asked, symbols)
        }
        mods::Mods::METHOD => respond_or_refuse::<mods::Mods>(documents, asked, mods::describe),
        Expansion::METHOD => respond::<Expansion>(documents, asked, expansion),
        Formatting::METHOD => respond::<Formatting>(documents, asked, format),
        GotoDefinition::METHOD => respond::<GotoDefinition>(documents, asked, definition),
        HoverRequest::METHOD => respond::<HoverRequest>(documents, asked, hover),
        PrepareRenameRequest::METHOD => {
            respond::<PrepareRenameRequest>(documents, asked, name_to_rename)
        }
        References::METHOD => respond::<References>(documents, asked, references),
        Rename::METHOD => respond_or_refuse::<Rename>(documents, asked, rename),
        WorkspaceSymbolRequest::METHOD => {
            respond::<WorkspaceSymbolRequest>(documents, asked, search)
        }
        method => Response::new_err(
            asked.id,
            ErrorCode::MethodNotFound as i32,
            format!("no method {method}"),
        ),
    }
}

fn respond<R: request::Request>(
    documents: &mut Documents,
    asked: Request,
    handler: fn(&mut Documents, R::Params) -> R::Result,
) -> Response {
    respond_or_refuse::<R>(documents, asked, |documents, params| Ok(handler(documents, params)))
}

fn respond_or_refuse<R: request::Request>(
    documents: &mut Documents,
    asked: Request,
    handler: impl FnOnce(&mut Documents, R::Params) -> Result<R::Result, String>,
) -> Response {
    match serde_json::from_value(asked.params).map(|params| handler(documents, params)) {
        Ok(Ok(result)) => Response::new_ok(asked.id, result),
        Ok(Err(reason)) => Response::new_err(asked.id, ErrorCode::RequestFailed as i32, reason),
        Err(problem) => {
            Response::new_err(asked.id, ErrorCode::InvalidParams as i32, problem.to_string())
        }
    }
}

/// The answers of each language that claims a document.
pub(crate) fn ask<A: IntoIterator>(
    documents: &mut Documents,
    uri: &lsp::Url,
    mut question: impl FnMut(View<'_>, &Lines) -> A,
) -> Vec<A::Item> {
    let Some(opened) = documents.get(uri) else { return Vec::new() };
    opened.workspace.ask(opened.path, |view| question(view, &opened.lines))
}

fn completions(
    documents: &mut Documents,
    params: lsp::CompletionParams,
) -> Option<lsp::CompletionResponse> {
    let at = params.text_document_position;
    let mut is_incomplete = false;
    let items = ask(documents, &at.text_document.uri, |view, lines| {
        let mut names =
            view.analysis.completions(view.game_mod, view.file, lines.offset(at.position));
        if names.len() > MOST_NAMES {
            is_incomplete = true;
            let typed = view.file.text(names[0].typed);
            keep_best_matches(&mut names, &typed, |completion| &completion.name);
        }
        names.into_iter().map(|name| convert::completion(lines, name)).collect::<Vec<_>>()
    });
    Some(if is_incomplete {
        lsp::CompletionList { is_incomplete, items }.into()
    } else {
        items.into()
    })
}

fn symbols(
    documents: &mut Documents,
    params: lsp::DocumentSymbolParams,
) -> Option<lsp::DocumentSymbolResponse> {
    let outline = ask(documents, &params.text_document.uri, |view, lines| {
        let symbols = view.analysis.symbols(view.game_mod, view.file);
        symbols.into_iter().map(|symbol| convert::symbol(lines, symbol)).collect::<Vec<_>>()
    });
    Some(outline.into())
}

/// A file with syntax errors is left alone; its diagnostics say why.
fn format(
    documents: &mut Documents,
    params: lsp::DocumentFormattingParams,
) -> Option<Vec<lsp::TextEdit>> {
    let mut edits = ask(documents, &params.text_document.uri, |view, lines| {
        let formatted =
            view.game_mod.format().into_iter().find(|formatted| formatted.file == *view.file);
        let bytes = formatted?.result.ok()?;
        (bytes != view.file.bytes()).then(|| lines.replaced_by(&bytes))
    });
    edits.truncate(1);
    Some(edits)
}

fn definition(
    documents: &mut Documents,
    params: lsp::GotoDefinitionParams,
) -> Option<lsp::GotoDefinitionResponse> {
    let at = params.text_document_position_params;
    let places = ask(documents, &at.text_document.uri, |view, lines| {
        view.analysis.definition(view.game_mod, view.file, lines.offset(at.position))
    });
    let mut locator = Locator::of(documents, Some(&at.text_document.uri));
    places.iter().find_map(|place| locator.location(&place.file, place.span)).map(Into::into)
}

fn hover(documents: &mut Documents, params: lsp::HoverParams) -> Option<lsp::Hover> {
    let at = params.text_document_position_params;
    let hovers = ask(documents, &at.text_document.uri, |view, lines| {
        let hover = view.analysis.hover(view.game_mod, view.file, lines.offset(at.position))?;
        Some(convert::hover(lines, hover))
    });
    hovers.into_iter().next()
}

fn expansion(documents: &mut Documents, at: lsp::TextDocumentPositionParams) -> Option<String> {
    let expansions = ask(documents, &at.text_document.uri, |view, lines| {
        view.analysis.expansion(view.game_mod, view.file, lines.offset(at.position))
    });
    expansions.into_iter().next()
}

fn references(
    documents: &mut Documents,
    params: lsp::ReferenceParams,
) -> Option<Vec<lsp::Location>> {
    let at = params.text_document_position;
    let mentions = ask(documents, &at.text_document.uri, |view, lines| {
        view.analysis.mentions(view.game_mod, view.file, lines.offset(at.position))
    });
    let mentions = mentions.into_iter().next()?;
    let definitions = mentions.definitions.iter().filter(|_| params.context.include_declaration);
    let mut locator = Locator::of(documents, Some(&at.text_document.uri));
    let places = definitions.chain(&mentions.references);
    Some(places.filter_map(|place| locator.location(&place.file, place.span)).collect())
}

fn name_to_rename(
    documents: &mut Documents,
    at: lsp::TextDocumentPositionParams,
) -> Option<lsp::PrepareRenameResponse> {
    let ranges = ask(documents, &at.text_document.uri, |view, lines| {
        let mentions = view.analysis.mentions(view.game_mod, view.file, lines.offset(at.position));
        mentions.map(|mentions| lines.range(mentions.span))
    });
    ranges.into_iter().next().map(lsp::PrepareRenameResponse::Range)
}

fn rename(
    documents: &mut Documents,
    params: lsp::RenameParams,
) -> Result<Option<lsp::WorkspaceEdit>, String> {
    let (at, new_name) = (params.text_document_position, params.new_name);
    // An edit that was worked out from older text would damage the files that are not open.
    documents.workspace.notice_changes_on_disk();
    let answers = ask(documents, &at.text_document.uri, |view, lines| {
        [view.analysis.rename(view.game_mod, view.file, lines.offset(at.position), &new_name)]
    });
    let Some(places) = answers.into_iter().reduce(Result::or) else { return Ok(None) };
    let mut locator = Locator::of(documents, Some(&at.text_document.uri));
    let mut changes = HashMap::<_, Vec<_>>::new();
    for place in places? {
        let unreachable = || format!("{} cannot be edited", place.file.name());
        let location = locator.location(&place.file, place.span).ok_or_else(unreachable)?;
        let edit = lsp::TextEdit::new(location.range, new_name.clone());
        changes.entry(location.uri).or_default().push(edit);
    }
    // Through a link, one file can be in a mod twice.
    for edits in changes.values_mut() {
        edits.sort_by_key(|edit| edit.range.start);
        edits.dedup();
    }
    Ok(Some(lsp::WorkspaceEdit::new(changes)))
}

fn search(
    documents: &mut Documents,
    params: lsp::WorkspaceSymbolParams,
) -> Option<lsp::WorkspaceSymbolResponse> {
    let mut found = documents.workspace.definitions();
    keep_best_matches(&mut found, &params.query, |defined| &defined.name);
    let mut locator = Locator::of(documents, None);
    let symbols = found.into_iter().filter_map(|defined| convert::defined(&mut locator, defined));
    Some(lsp::WorkspaceSymbolResponse::Flat(symbols.collect()))
}

/// Keeps the names that hold the query's characters in order. Those that hold it whole come first, the shortest leading.
fn keep_best_matches<T>(found: &mut Vec<T>, query: &str, name: impl Fn(&T) -> &String) {
    let query = query.to_lowercase();
    found.retain(|own| {
        let mut characters = name(own).chars().flat_map(char::to_lowercase);
        query.chars().all(|wanted| characters.any(|character| character == wanted))
    });
    found.sort_by_cached_key(|own| (!name(own).to_lowercase().contains(&query), name(own).len()));
    found.truncate(MOST_NAMES);
}
