//! What a module declares.

use modlang::Source;
use modlang::gdl_math::{self, Form};

use crate::{Symbol, SymbolKind};

pub(super) fn outline(file: &Source) -> Vec<Symbol> {
    gdl_math::parse(file.bytes()).tree.all_forms().filter_map(declaration).collect()
}

/// The name that the top-level `form` declares or fills, and what sort of thing that is.
pub(super) fn declared<'f, 'src>(form: &'f Form<'src>) -> Option<(&'f Form<'src>, SymbolKind)> {
    let kind = match form.head()? {
        b"define" | b"side" | b"doctrine" | b"namer" => SymbolKind::Variable,
        b"unit-type" | b"material-type" | b"terrain-type" | b"advance-type" => SymbolKind::Type,
        b"table" => SymbolKind::Object,
        b"game-module" => SymbolKind::File,
        _ => return None,
    };
    // A side's number may come before its symbol.
    let reach = if form.head() == Some(b"side") { 2 } else { 1 };
    let name = form.items().iter().skip(1).take(reach).find(|name| name.text().is_some());
    // A module need not name itself.
    Some((name.or(form.items().first().filter(|_| kind == SymbolKind::File))?, kind))
}

fn declaration(form: &Form<'_>) -> Option<Symbol> {
    let (name, kind) = declared(form)?;
    let lists = form.items().iter().filter(|binding| binding.head() == Some(b"variants"));
    let variants = lists.flat_map(|list| list.items().iter().skip(1)).filter_map(variant);
    symbol(form, name, kind, variants.collect())
}

fn variant(form: &Form<'_>) -> Option<Symbol> {
    let id = form.items().iter().take(2).chain([form]).find(|id| id.symbol().is_some())?;
    let forms = form.items().iter().flat_map(Form::items);
    symbol(form, id, SymbolKind::Property, forms.filter_map(declaration).collect())
}

fn symbol(
    form: &Form<'_>,
    name: &Form<'_>,
    kind: SymbolKind,
    children: Vec<Symbol>,
) -> Option<Symbol> {
    let text = name.text().filter(|text| !text.is_empty())?;
    let name_span = name.span;
    Some(Symbol {
        name: String::from_utf8_lossy(text).into(),
        kind,
        span: form.span,
        name_span,
        children,
    })
}
