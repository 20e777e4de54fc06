//! The checker's types as the protocol's.

use std::collections::HashMap;

use lsp_types::{self as lsp, Url};
use modlang::{Diagnostic, Severity, Source, Span};
use modlang_check::{Completion, Defined, Hover, Symbol, SymbolKind};

use crate::documents::Documents;
use crate::lines::Lines;

/// Turns places in any files into locations. Each file's lines are counted once.
pub(crate) struct Locator<'d> {
    find: Box<Find<'d>>,
    known: HashMap<Source, Option<(Url, Lines)>>,
}

type Find<'d> = dyn Fn(&Source) -> Option<(Url, Lines)> + 'd;

impl<'d> Locator<'d> {
    pub(crate) fn new(find: impl Fn(&Source) -> Option<(Url, Lines)> + 'd) -> Self {
        Self { find: Box::new(find), known: HashMap::new() }
    }

    /// For an answer about the document `asked`, or about the whole workspace.
    pub(crate) fn of(documents: &'d Documents, asked: Option<&'d Url>) -> Self {
        Self::new(move |file| documents.locate(asked, file))
    }

    /// A place inside a packed mod has none that an editor could open.
    pub(crate) fn location(&mut self, file: &Source, span: Span) -> Option<lsp::Location> {
        let known = self.known.entry(file.clone()).or_insert_with(|| (self.find)(file));
        known.as_ref().map(|(uri, lines)| lsp::Location::new(uri.clone(), lines.range(span)))
    }
}

pub(crate) fn diagnostic(locator: &mut Locator<'_>, found: &Diagnostic) -> Option<lsp::Diagnostic> {
    let file = found.file.as_ref()?;
    let range = locator.location(file, found.span)?.range;
    let related = found.related.iter().filter_map(|label| {
        let location = locator.location(label.file.as_ref().unwrap_or(file), label.span)?;
        Some(lsp::DiagnosticRelatedInformation { location, message: label.message.clone() })
    });
    let help = found.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    Some(lsp::Diagnostic {
        range,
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
    })
}

pub(crate) fn defined(
    locator: &mut Locator<'_>,
    defined: Defined,
) -> Option<lsp::SymbolInformation> {
    #[expect(deprecated, reason = "the field must be given")]
    Some(lsp::SymbolInformation {
        location: locator.location(&defined.location.file, defined.location.span)?,
        name: defined.name,
        kind: kinds(defined.kind).0,
        container_name: Some(defined.category),
        tags: None,
        deprecated: None,
    })
}

pub(crate) fn symbol(lines: &Lines, symbol: Symbol) -> lsp::DocumentSymbol {
    #[expect(deprecated, reason = "the field must be given")]
    lsp::DocumentSymbol {
        // The protocol forbids a blank name, and a name outside its symbol.
        name: if symbol.name.trim().is_empty() { "\"\"".into() } else { symbol.name },
        range: lines.range(symbol.span.cover(symbol.name_span)),
        selection_range: lines.range(symbol.name_span),
        kind: kinds(symbol.kind).0,
        children: Some(
            symbol.children.into_iter().map(|child| self::symbol(lines, child)).collect(),
        ),
        detail: None,
        tags: None,
        deprecated: None,
    }
}

pub(crate) fn completion(lines: &Lines, completion: Completion) -> lsp::CompletionItem {
    let edit = lsp::TextEdit::new(lines.range(completion.typed), completion.name.clone());
    lsp::CompletionItem {
        label: completion.name,
        kind: Some(kinds(completion.kind).1),
        detail: completion.detail,
        text_edit: Some(edit.into()),
        ..lsp::CompletionItem::default()
    }
}

pub(crate) fn hover(lines: &Lines, hover: Hover) -> lsp::Hover {
    // A fence longer than any run of backticks inside keeps a mod's text from becoming Markdown.
    let longest = hover.text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    let value = format!("{fence}text\n{}\n{fence}", hover.text.trim_end());
    lsp::Hover {
        contents: lsp::HoverContents::Markup(lsp::MarkupContent {
            kind: lsp::MarkupKind::Markdown,
            value,
        }),
        range: Some(lines.range(hover.span)),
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
