//! The checker's types as the protocol's.

use std::path::Path;

use lsp_types as lsp;
use modlang::base::text::bom_len;
use modlang::{Diagnostic, Severity, Source, Span};
use modlang_check::{Completion, Hover, Symbol, SymbolKind};

use crate::text::Text;
use crate::workspace::Workspace;

pub(crate) fn diagnostic(
    workspace: &Workspace,
    text: &Text,
    found: &Diagnostic,
) -> lsp::Diagnostic {
    let related = found.related.iter().filter_map(|label| {
        let location =
            location(workspace, label.file.as_ref().or(found.file.as_ref())?, label.span)?;
        Some(lsp::DiagnosticRelatedInformation { location, message: label.message.clone() })
    });
    let help = found.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    lsp::Diagnostic {
        range: text.range(found.span),
        severity: Some(match found.severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
            Severity::Note => lsp::DiagnosticSeverity::HINT,
        }),
        code: Some(lsp::NumberOrString::String(found.code().into())),
        source: Some("modlang".into()),
        message: found.message.clone() + &help,
        related_information: Some(related.collect()),
        ..lsp::Diagnostic::default()
    }
}

/// A place in any file. One inside a packed mod has none that an editor could open.
pub(crate) fn location(workspace: &Workspace, file: &Source, span: Span) -> Option<lsp::Location> {
    let stored = Path::new(file.name()).canonicalize().ok();
    if let Some((uri, document)) =
        workspace.document_at(stored.as_deref().unwrap_or(file.name().as_ref()))
    {
        return Some(lsp::Location::new(uri.clone(), document.text.range(span)));
    }
    let position = |offset: usize| {
        let offset = offset.max(bom_len(file.bytes()));
        let line = file.position(offset).line;
        let before = file.text(Span::new(file.line(line)?.start(), offset));
        Some(lsp::Position::new(line as u32 - 1, before.encode_utf16().count() as u32))
    };
    let range = lsp::Range::new(position(span.start())?, position(span.end())?);
    Some(lsp::Location::new(lsp::Url::from_file_path(stored?).ok()?, range))
}

pub(crate) fn symbol(text: &Text, symbol: Symbol) -> lsp::DocumentSymbol {
    #[expect(deprecated, reason = "the field must be given")]
    lsp::DocumentSymbol {
        // The protocol forbids a blank name, and a name outside its symbol.
        name: if symbol.name.trim().is_empty() { "\"\"".into() } else { symbol.name },
        range: text.range(symbol.span.cover(symbol.name_span)),
        selection_range: text.range(symbol.name_span),
        kind: kinds(symbol.kind).0,
        children: Some(
            symbol.children.into_iter().map(|child| self::symbol(text, child)).collect(),
        ),
        detail: None,
        tags: None,
        deprecated: None,
    }
}

pub(crate) fn completion(text: &Text, completion: Completion) -> lsp::CompletionItem {
    let edit = lsp::TextEdit::new(text.range(completion.typed), completion.name.clone());
    lsp::CompletionItem {
        label: completion.name,
        kind: Some(kinds(completion.kind).1),
        detail: completion.detail,
        text_edit: Some(edit.into()),
        ..lsp::CompletionItem::default()
    }
}

pub(crate) fn hover(text: &Text, hover: Hover) -> lsp::Hover {
    // A fence longer than any run of backticks inside keeps a mod's text from becoming Markdown.
    let longest = hover.text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    let value = format!("{fence}text\n{}\n{fence}", hover.text.trim_end());
    lsp::Hover {
        contents: lsp::HoverContents::Markup(lsp::MarkupContent {
            kind: lsp::MarkupKind::Markdown,
            value,
        }),
        range: Some(text.range(hover.span)),
    }
}

fn kinds(kind: SymbolKind) -> (lsp::SymbolKind, lsp::CompletionItemKind) {
    use lsp::{CompletionItemKind as Item, SymbolKind as Outline};
    match kind {
        SymbolKind::Variable => (Outline::VARIABLE, Item::VARIABLE),
        SymbolKind::Function => (Outline::FUNCTION, Item::FUNCTION),
        SymbolKind::Type => (Outline::CLASS, Item::CLASS),
        SymbolKind::Property => (Outline::PROPERTY, Item::PROPERTY),
        SymbolKind::Label => (Outline::KEY, Item::REFERENCE),
        SymbolKind::File => (Outline::FILE, Item::FILE),
        _ => (Outline::OBJECT, Item::VALUE),
    }
}
