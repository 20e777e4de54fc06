//! Definitions, completions and values under the cursor.

use modlang::base::paths;
use modlang::gdl_math::{self, Form, FormKind, Game, Kind, Property, TableSpec, Value};
use modlang::{Files, Source, Span};

use super::outline::{declared, outline};
use crate::{Analysis, Completion, Hover, Location, Mod, Symbol, SymbolKind};

/// How many characters of a value are shown.
const SHOWN: usize = 400;

/// Loading a game is quick, so nothing is kept.
pub(super) struct Editor;

/// What sort of name belongs at the cursor.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Module,
    Table,
    Global,
    /// Of one kind, if that is plain from the form.
    Property(Option<Kind>),
    Expression,
}

/// A place in a file, and the game as it stands there.
struct Cursor<'f> {
    game: Game,
    slot: Slot,
    /// The innermost form there.
    form: Option<Form<'f>>,
    /// The list that `form` is the head of.
    headed: Option<Span>,
}

impl Analysis for Editor {
    fn symbols(&mut self, _game_mod: &Mod, file: &Source) -> Vec<Symbol> {
        outline(file)
    }

    fn definition(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Location> {
        let cursor = Cursor::new(game_mod, file, offset);
        let form = cursor.form?;
        if cursor.slot == Slot::Module {
            let name = String::from_utf8_lossy(form.text()?);
            let file = cursor
                .game
                .modules()
                .iter()
                .find(|module| module_name(module.path()) == Some(&name))?;
            return Some(Location { file: file.clone(), span: Span::at(0) });
        }
        let place = cursor.game.definition(form.symbol()?)?;
        Some(Location { file: place.file.clone(), span: place.span })
    }

    fn completions(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Vec<Completion> {
        let Cursor { game, slot, form, .. } = Cursor::new(game_mod, file, offset);
        let start = form.and_then(|form| match form.kind {
            FormKind::Symbol(_) => Some(form.span.start()),
            FormKind::String(_) => Some(form.span.start() + 1),
            _ => None,
        });
        let typed = Span::new(start.unwrap_or(offset).min(offset), offset);
        let offer =
            |name: &str, kind, detail| Completion { name: name.into(), kind, detail, typed };
        let property = |property: &Property| {
            offer(property.name, SymbolKind::Property, Some(describe_property(property)))
        };
        let symbols = game.symbols().filter_map(|name| {
            let value = game.symbol(name.as_bytes())?;
            let kind = if matches!(value, Value::Type(_)) {
                SymbolKind::Type
            } else {
                SymbolKind::Variable
            };
            Some(offer(&Value::Symbol(name.clone()).to_string(), kind, Some(describe(&value))))
        });
        match slot {
            Slot::Module => {
                let paths = game_mod
                    .libraries()
                    .iter()
                    .chain([game_mod.files()])
                    .flat_map(|folder| folder.list(""));
                paths
                    .filter_map(|path| Some(offer(module_name(&path)?, SymbolKind::File, None)))
                    .collect()
            }
            Slot::Table => game
                .table_specs()
                .map(|spec| offer(&spec.name, SymbolKind::Object, Some(describe_table(spec))))
                .collect(),
            Slot::Property(kind) => properties(kind).map(property).collect(),
            Slot::Global => Property::globals().map(property).chain(symbols).collect(),
            Slot::Expression => symbols.collect(),
        }
    }

    fn hover(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Hover> {
        let Cursor { game, slot, form, headed } = Cursor::new(game_mod, file, offset);
        let form = form?;
        let value_of = |span: Span| {
            let value = game.eval(&file.bytes()[span.range()]).into_result().ok()??;
            Some(Hover { span, text: describe(&value) })
        };
        let Some(name) = form.symbol() else {
            return (!matches!(form.kind, FormKind::String(_))).then(|| value_of(form.span))?;
        };
        let is_named = |property: &&Property| property.name.as_bytes() == name;
        let text = match slot {
            Slot::Table => {
                game.table_specs().find(|spec| spec.name.as_bytes() == name).map(describe_table)
            }
            Slot::Property(kind) => properties(kind).find(is_named).map(describe_property),
            Slot::Global => Property::globals().find(is_named).map(describe_property),
            _ => None,
        };
        let text = text.or_else(|| {
            Some(format!("{} = {}", file.text(form.span), describe(&game.symbol(name)?)))
        });
        text.map(|text| Hover { span: form.span, text }).or_else(|| value_of(headed?))
    }
}

impl<'f> Cursor<'f> {
    fn new(game_mod: &Mod, file: &'f Source, offset: usize) -> Self {
        let module = gdl_math::parse(file.bytes()).tree;
        let forms = module.forms_at(offset);
        let innermost = forms.last().copied();
        let on_atom = innermost.is_some_and(|form| !matches!(form.kind, FormKind::List(_)));
        let lists = &forms[..forms.len() - usize::from(on_atom)];
        let slot = slot(lists, offset);
        // A name gets its value, and a module is loaded, only when its form has run.
        let declares = |form: &&&Form<'_>| {
            slot == Slot::Module
                || declared(form).is_some_and(|(name, _)| name.span.touches(offset))
        };
        let stop = match (forms.first(), forms.first().filter(declares)) {
            (Some(outermost), None) => outermost.span.start(),
            (Some(outermost), Some(_)) => {
                let next =
                    module.all_forms().find(|form| form.span.start() >= outermost.span.end());
                next.map_or(file.bytes().len(), |next| next.span.start())
            }
            (None, _) => offset,
        };
        let game = gdl_math::game_at(game_mod.files(), file, stop, &game_mod.gdl_options());
        let headed = lists.last().filter(|list| position(list, offset) == 0).map(|list| list.span);
        Self { game, slot, form: innermost.cloned(), headed }
    }
}

/// `lists` are those around the cursor, from the outermost.
fn slot(lists: &[&Form<'_>], offset: usize) -> Slot {
    let Some((list, outer)) = lists.split_last() else { return Slot::Expression };
    let declared_kind = outer
        .last()
        .and_then(|form| Kind::named(str::from_utf8(form.head()?.strip_suffix(b"-type")?).ok()?));
    match (list.head(), position(list, offset)) {
        (_, 0) if declared_kind.is_some() => Slot::Property(declared_kind),
        (Some(b"include" | b"base-module" | b"default-base-module"), 1) => Slot::Module,
        (Some(b"table"), 1) => Slot::Table,
        (Some(b"set"), 1) => Slot::Global,
        (Some(b"add"), 2) => Slot::Property(None),
        _ => Slot::Expression,
    }
}

/// The index of the item of `list` that the cursor is on, or would start.
fn position(list: &Form<'_>, offset: usize) -> usize {
    list.items().partition_point(|item| item.span.end() < offset)
}

fn properties(kind: Option<Kind>) -> impl Iterator<Item = &'static Property> {
    let kinds = Kind::ALL.iter().copied().filter(move |&own| kind.is_none_or(|kind| kind == own));
    kinds.flat_map(Property::of)
}

fn module_name(path: &str) -> Option<&str> {
    paths::file_name(path).strip_suffix(".g")
}

fn describe(value: &Value) -> String {
    match value {
        Value::Type(declared) => format!("{} type {}", declared.kind(), declared.index()),
        other => format!("{other:.SHOWN$}"),
    }
}

fn describe_table(spec: &TableSpec) -> String {
    let (min, max) = (spec.range.start(), spec.range.end());
    let cells = if spec.dice { "dice".to_owned() } else { format!("{min} to {max}") };
    format!("{} by {} table of {cells}, by default {}", spec.rows, spec.columns, spec.default)
}

fn describe_property(property: &Property) -> String {
    match (&property.range, &property.default) {
        (Some(range), default) => {
            format!("{} to {}, by default {default}", range.start(), range.end())
        }
        (None, Value::String(_)) => "a string".to_owned(),
        (None, _) => "any value".to_owned(),
    }
}
