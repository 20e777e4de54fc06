//! What an editor asks about an effect file. Loading one is quick, so nothing is kept.

use std::collections::HashSet;

use modlang::effect_expr::{
    Attribute, Component, Effect, Formula, Function, Param, Place, Variable,
};
use modlang::{Source, Span};

use super::options;
use crate::{Analysis, Completion, Hover, Location, Mod, Symbol, SymbolKind};

pub(super) struct Editor;

/// A place in a file.
#[derive(Clone, Copy)]
struct Cursor<'f> {
    file: &'f Source,
    offset: usize,
}

impl Analysis for Editor {
    fn symbols(&mut self, game_mod: &Mod, file: &Source) -> Vec<Symbol> {
        let (mut symbols, mut seen) = (Vec::new(), HashSet::new());
        for effect in effects(game_mod, file) {
            let params = effect
                .params
                .iter()
                .map(|param| symbol(&param.name, SymbolKind::Variable, &param.place, file));
            let components =
                effect.components.iter().map(|component| component_symbol(component, file));
            symbols.extend(
                params
                    .chain(components)
                    .flatten()
                    .filter(|symbol| seen.insert(symbol.span.start())),
            );
        }
        symbols.sort_by_key(|symbol| symbol.span);
        symbols
    }

    fn definition(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Location> {
        let cursor = Cursor { file, offset };
        effects(game_mod, file).iter().find_map(|effect| {
            if let Some(include) =
                effect.includes.iter().find(|include| cursor.is_in(&include.place))
            {
                return Some(Location { file: include.file.clone(), span: Span::at(0) });
            }
            let (.., formula) = cursor.formula(effect)?;
            let (name, _) = cursor.among(formula, formula.expression().names())?;
            let Place { file, span, .. } = param(effect, name)?.place.clone();
            Some(Location { file, span })
        })
    }

    fn completions(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Vec<Completion> {
        let cursor = Cursor { file, offset };
        let takes_expression = |attribute: &Attribute| {
            cursor.is_in(&attribute.place) && attribute.value.formulas().next().is_some()
        };
        let effects = effects(game_mod, file);
        let around = |effect: &&Effect| {
            effect.components.iter().flat_map(Component::all_attributes).any(takes_expression)
        };
        let Some(effect) = effects.iter().find(around) else { return Vec::new() };

        let params = effect.params.iter().map(|param| (param.name.as_str(), describe_param(param)));
        let variables =
            Variable::ALL.iter().map(|known| (known.name(), known.summary().to_owned()));
        let values = params.chain(variables).chain([("pi", std::f32::consts::PI.to_string())]);
        let values = values.map(|(name, detail)| (name, SymbolKind::Variable, detail));
        let functions = Function::ALL
            .iter()
            .map(|known| (known.name(), SymbolKind::Function, known.signature()));
        let typed = cursor.typed();
        (values.chain(functions))
            .map(|(name, kind, detail)| Completion {
                name: name.to_owned(),
                kind,
                detail: Some(detail),
                typed,
            })
            .collect()
    }

    fn hover(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Hover> {
        let cursor = Cursor { file, offset };
        effects(game_mod, file).iter().find_map(|effect| {
            let (component, name, formula) = cursor.formula(effect)?;
            let lines = [
                describe_value(effect, component, name, formula),
                cursor.describe_name(effect, formula),
            ];
            let text = lines.into_iter().flatten().collect::<Vec<_>>().join("\n\n");
            (!text.is_empty()).then(|| Hover { span: formula.place().span, text })
        })
    }
}

impl Cursor<'_> {
    fn is_in(self, place: &Place) -> bool {
        place.file == *self.file && place.span.touches(self.offset)
    }

    /// The expression here, with its component and the name of its attribute.
    fn formula(self, effect: &Effect) -> Option<(usize, &'static str, &Formula)> {
        effect.components.iter().enumerate().find_map(|(index, component)| {
            let (name, formula) =
                component.formulas().find(|(_, formula)| self.is_in(&formula.place()))?;
            Some((index, name, formula))
        })
    }

    fn among<'n>(
        self,
        formula: &Formula,
        mut names: impl Iterator<Item = (&'n str, Span)>,
    ) -> Option<(&'n str, Span)> {
        names.find(|&(_, span)| self.is_in(&formula.place_of(span)))
    }

    fn describe_name(self, effect: &Effect, formula: &Formula) -> Option<String> {
        if let Some((name, _)) = self.among(formula, formula.expression().calls()) {
            return Function::named(name)
                .map(|known| format!("{}\n{}", known.signature(), known.summary()));
        }
        let (name, _) = self.among(formula, formula.expression().names())?;
        let summary = Variable::named(name).map(|known| known.summary().to_owned());
        Some(format!("{name}: {}", summary.or_else(|| param(effect, name).map(describe_param))?))
    }

    /// The part of a name that lies before the cursor.
    fn typed(self) -> Span {
        let before = self.file.bytes().get(..self.offset).unwrap_or_default().iter().rev();
        let length =
            before.take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
        Span::new(self.offset - length, self.offset)
    }
}

/// `file` under each set of flags, and in each effect that includes it.
fn effects(game_mod: &Mod, file: &Source) -> Vec<Effect> {
    modlang::effect_expr::effects_through(game_mod.files(), file, &options(game_mod))
}

fn param<'e>(effect: &'e Effect, name: &str) -> Option<&'e Param> {
    effect.params.iter().find(|param| param.name == name)
}

fn describe_param(param: &Param) -> String {
    format!("a param, {} by default", param.default)
}

fn describe_value(
    effect: &Effect,
    component: usize,
    name: &str,
    formula: &Formula,
) -> Option<String> {
    let timeline = effect.timeline().tree;
    let (least, most) = timeline.range(component, formula)?.into_inner();
    let [least, most] = [least, most].map(|value| (f64::from(value) * 1e4).round() / 1e4 + 0.0);
    let clock = timeline.clock(component)?;
    Some(match (least == most, clock.is_looping) {
        (true, _) => format!("{name} = {least}"),
        (false, true) => {
            format!("{name} = {least} to {most} over three loops of {} ms", clock.length)
        }
        (false, false) => format!("{name} = {least} to {most} over {} ms", clock.length),
    })
}

fn component_symbol(component: &Component, file: &Source) -> Option<Symbol> {
    let kind = component.kind.to_string();
    let name = component
        .attributes
        .text("texture")
        .map_or(kind.clone(), |texture| format!("{kind} {texture}"));
    let whole = symbol(&name, SymbolKind::Object, &component.place, file)?;
    let attributes =
        component.attributes.iter().filter(|attribute| attribute.value.formulas().next().is_some());
    let children = attributes.filter_map(|attribute| {
        symbol(attribute.name, SymbolKind::Property, &attribute.place, file)
    });
    let children = children.filter(|child| whole.span.cover(child.span) == whole.span).collect();
    let name_span = Span::new(0, kind.len().min(whole.span.len())).shifted(whole.span.start());
    Some(Symbol { name_span, children, ..whole })
}

/// `None` for what was written in another file.
fn symbol(name: &str, kind: SymbolKind, place: &Place, file: &Source) -> Option<Symbol> {
    let span = place.span;
    (place.file == *file).then(|| Symbol {
        name: name.to_owned(),
        kind,
        span,
        name_span: span,
        children: Vec::new(),
    })
}
