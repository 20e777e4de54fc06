//! Lints on which names are used, and where.

use std::collections::HashSet;

use indexmap::IndexMap;
use modlang_base::Diagnostic;
use modlang_base::text::quoted;

use crate::builtins::{Function, Variable};
use crate::load::model::{Component, ComponentKind, Effect, Formula, Param};
use crate::load::source_map::{Findings, Place};
use crate::rules;
use crate::syntax::ast::{Expression, NodeKind};

/// The params declared and the names read, under any flags.
#[derive(Default)]
pub(super) struct ParamUses {
    declared: IndexMap<String, Place>,
    read: HashSet<String>,
    has_gaps: bool,
}

pub(super) fn check(effect: &Effect, findings: &mut Findings) {
    findings.extend(effect.params.iter().filter_map(reserved));
    findings.extend(untracked_position(effect));
    for component in &effect.components {
        for (_, formula) in component.formulas() {
            let expression = formula.expression();
            let found = idle_indices(expression, component).chain(weights_last(expression));
            findings.extend(found.map(|found| formula.locate(found)));
        }
    }
}

fn reserved(param: &Param) -> Option<Diagnostic> {
    let message = match param.name.as_str() {
        "r" => "a param named `r` is reported to read as 0 in the game".into(),
        name if name == "pi" || Variable::named(name).is_some() => {
            format!("the game already has a `{name}`")
        }
        _ => return None,
    };
    Some(
        param
            .place
            .finding(&rules::RESERVED_PARAM, message)
            .with_help("give the param another name"),
    )
}

fn untracked_position(effect: &Effect) -> Option<Diagnostic> {
    let first_use = |formula: &Formula| {
        let mut calls = formula.expression().calls();
        let (name, span) =
            calls.find(|(name, _)| Function::named(name).is_some_and(Function::reads_history))?;
        let message =
            format!("`{name}` has no history to read, since the effect has no `wpos-track`");
        let found = rules::UNTRACKED_POSITION.at(span, message);
        Some(formula.locate(
            found.with_help("add `wpos-track` to `<effect>`, with the number of frames to keep"),
        ))
    };
    effect.formulas().filter(|_| effect.wpos_track() == 0).find_map(first_use)
}

/// The first `i`, and the first `it` or `il`, in a component that has nothing for them to count.
fn idle_indices(
    expression: &Expression,
    component: &Component,
) -> impl Iterator<Item = Diagnostic> {
    let has_copies = component.attributes.get("num-sprites").is_some();
    let first = |wanted: &[Variable]| {
        let mut names = expression.names().filter(|_| !has_copies);
        names.find(|(name, _)| Variable::named(name).is_some_and(|name| wanted.contains(&name)))
    };
    let index = first(&[Variable::Index]).filter(|_| component.kind != ComponentKind::Trail).map(
        |(_, span)| {
            let message = "`i` counts nothing outside a trail or a sprite with `num-sprites`";
            rules::IDLE_INDEX.at(span, message)
        },
    );
    let clock = first(&[Variable::CopyTime, Variable::CopyLoop]).map(|(name, span)| {
        let message = format!("`{name}` belongs to the copies of a sprite with `num-sprites`");
        rules::IDLE_INDEX.at(span, message)
    });
    index.into_iter().chain(clock)
}

/// Calls such as `lerp(0, 8, t)`, whose weight is a number and whose last argument is the time.
fn weights_last(expression: &Expression) -> impl Iterator<Item = Diagnostic> {
    let nodes = expression.nodes();
    nodes.iter().filter_map(move |node| {
        let NodeKind::Call(name, arguments) = &node.kind else { return None };
        let function @ (Function::Lerp | Function::Smoothstep) =
            Function::named(expression.slice(*name))?
        else {
            return None;
        };
        let &[weight, _, last] = arguments.as_slice() else { return None };
        let is_weight =
            matches!(nodes[weight].kind, NodeKind::Number(number) if number > 0.0 && number < 1.0);
        let is_number = expression.slice(nodes[weight].span).parse::<f32>().is_ok();
        let is_time = matches!(expression.slice(nodes[last].span), "t" | "it");
        (is_number && !is_weight && is_time).then(|| {
            rules::WEIGHT_LAST
                .at(node.span, format!("`{}` takes its weight first, not last", function.name()))
                .with_help(format!("write `{}`", function.signature()))
        })
    })
}

impl ParamUses {
    pub fn add(&mut self, effect: &Effect) {
        self.has_gaps |= effect.has_gaps;
        self.declared
            .extend(effect.params.iter().map(|param| (param.name.clone(), param.place.clone())));
        for (name, _) in effect.formulas().flat_map(|formula| formula.expression().names()) {
            if !self.read.contains(name) {
                self.read.insert(name.to_owned());
            }
        }
    }

    pub fn unused(&self) -> impl Iterator<Item = Diagnostic> {
        let unused =
            self.declared.iter().filter(|(name, _)| !self.has_gaps && !self.read.contains(*name));
        unused.map(|(name, place)| {
            place.finding(&rules::UNUSED_PARAM, format!("no expression reads {}", quoted(name)))
        })
    }
}
