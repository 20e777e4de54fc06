//! Lints on what expressions are worth as the effect plays.

use std::f32::consts::TAU;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity};

use crate::builtins::{Function, Variable};
use crate::eval::{Program, Scope};
use crate::load::model::{Component, ComponentKind, Effect, Formula};
use crate::load::source_map::Findings;
use crate::play::{Rows, Timeline, Track};
use crate::rules;
use crate::syntax::ast::{Expression, NodeKind};

/// A jump counts if it is more than this share of all that the value covers.
const JUMP_SHARE: f32 = 0.1;

/// An alpha or a change up to this cannot be seen.
const UNSEEN: f32 = 0.01;

/// The attributes in which a jump shows. Texture coordinates are meant to wrap.
const SEEN: [&str; 10] = [
    "pos-x", "pos-y", "angle", "scale-x", "scale-y", "size", "color-r", "color-g", "color-b",
    "color-a",
];

/// One component on a spread of its moments.
struct Survey<'a> {
    component: &'a Component,
    track: &'a Track,
    scope: &'a Scope,
    values: &'a [f32],
    rows: Rows,
    /// The end of the first loop and the start of the second, if that shows.
    seam: Option<Rows>,
}

pub(super) fn check(effect: &Effect, timeline: &Timeline, findings: &mut Findings) {
    let Timeline { scope, values, .. } = timeline;
    for (component, track) in effect.components.iter().zip(&timeline.tracks) {
        let is_known = |formula: &Formula| formula.is_sound && scope.knows(formula.expression());
        let is_number = |formula: &Formula| matches!(formula.expression().nodes(), [node] if node.kind != NodeKind::Name);
        let mut formulas = component
            .formulas()
            .filter(|(_, formula)| !is_number(formula) && is_known(formula))
            .peekable();
        if formulas.peek().is_none() {
            continue;
        }
        let mut survey = Survey {
            component,
            track,
            scope,
            values,
            rows: track.survey(values, false),
            seam: None,
        };
        survey.seam = survey.seam().filter(|_| effect.is_looping());
        for (name, formula) in formulas {
            findings.extend(
                survey.check(name, formula.expression()).map(|found| formula.locate(found)),
            );
        }
    }
}

impl Survey<'_> {
    fn check(&self, name: &str, expression: &Expression) -> Option<Diagnostic> {
        let program = Program::new(expression, self.scope);
        let results = self.rows.eval(&program, self.values);
        (self.not_a_number(name, expression, &program, &results))
            .or_else(|| self.infinite_step(expression))
            .or_else(|| self.loop_jump(name, expression, &program, &results))
    }

    fn not_a_number(
        &self,
        name: &str,
        expression: &Expression,
        program: &Program,
        results: &[f32],
    ) -> Option<Diagnostic> {
        let row = results.iter().position(|result| result.is_nan())?;
        let values = self.rows.values(row, self.values);
        let steps = expression.steps(self.scope, &values);
        let nodes = expression.nodes();
        let nan_operand =
            |&node: &usize| nodes[node].kind.operands().find(|&operand| steps[operand].is_nan());
        let cause = &nodes[std::iter::successors(Some(nodes.len() - 1), nan_operand).last()?];
        let operands: Vec<_> =
            cause.kind.operands().map(|operand| steps[operand].to_string()).collect();
        let step = match &cause.kind {
            NodeKind::Call(function, _) => {
                format!("{}({})", expression.slice(*function), operands.join(", "))
            }
            NodeKind::Binary(operator, ..) => operands.join(operator.spaced()),
            _ => return None,
        };

        let read = program.variables().iter().filter_map(|&index| {
            Some(format!("{} = {}", self.scope.variables().nth(index)?, values[index]))
        });
        let read: Vec<_> = read.collect();
        let when = if read.is_empty() { String::new() } else { format!(" at {}", read.join(", ")) };
        let found = rules::NAN
            .at(cause.span, format!("`{name}` is NaN{when}"))
            .with_label(format!("this is {step}"));
        Some(match self.is_mended_by_params(program) {
            true => found
                .with_severity(Severity::Note)
                .with_help("it is a number once a script sends the params that default to 0"),
            false => {
                found.with_help("keep the operands in range, as with `max(x, 0)` or `saturate(x)`")
            }
        })
    }

    /// A default of 0 is often only a stand-in for what a script always sends.
    fn is_mended_by_params(&self, program: &Program) -> bool {
        let mut sent = self.values.to_vec();
        sent[Variable::ALL.len()..]
            .iter_mut()
            .filter(|value| **value == 0.0)
            .for_each(|value| *value = 1.0);
        sent != self.values && !self.rows.eval(program, &sent).iter().any(|result| result.is_nan())
    }

    fn infinite_step(&self, expression: &Expression) -> Option<Diagnostic> {
        let steps = expression.steps(self.scope, self.values);
        let node = &expression.nodes()[steps.iter().position(|step| step.is_infinite())?];
        let message = format!("{} is infinite at the start", quoted(expression.slice(node.span)));
        let found = rules::INFINITE_STEP.at(node.span, message);
        Some(match steps.last() {
            Some(whole) if whole.is_finite() => {
                found.with_help(format!("the whole expression is still {whole} there"))
            }
            _ => found.with_help("keep the operand away from 0, as with `max(t, 0.001)`"),
        })
    }

    fn loop_jump(
        &self,
        name: &str,
        expression: &Expression,
        program: &Program,
        results: &[f32],
    ) -> Option<Diagnostic> {
        let seam = self.seam.as_ref().filter(|_| SEEN.contains(&name))?;
        // Copies wrap at moments of their own, and a fresh random value is meant to jump.
        let reads = |variable: Variable| program.variables().contains(&(variable as usize));
        let is_reseeded =
            || expression.calls().any(|(name, _)| Function::named(name) == Some(Function::Rand));
        if !reads(Variable::Time)
            || reads(Variable::CopyTime)
            || reads(Variable::Loop) && is_reseeded()
        {
            return None;
        }
        let &[end, start] = seam.eval(program, self.values).as_slice() else { return None };
        let covered = results.iter().copied().fold(end, f32::max)
            - results.iter().copied().fold(end, f32::min);
        let jump = match name {
            "angle" => ((end - start) / TAU - ((end - start) / TAU).round()).abs() * TAU,
            _ => (end - start).abs(),
        };
        let shown = |value: f32| (value * 1000.0).round() / 1000.0 + 0.0;
        (jump > UNSEEN
            && jump > covered.min(if name == "angle" { TAU } else { covered }) * JUMP_SHARE)
            .then(|| {
                let message = format!(
                    "`{name}` jumps from {} to {} where the loop wraps",
                    shown(end),
                    shown(start)
                );
                let found = rules::LOOP_JUMP.at(expression.span(), message);
                found.with_help(
                    "end where it starts, as `sin(t*pi*2)` does, or use `t + l` to keep going",
                )
            })
    }

    fn seam(&self) -> Option<Rows> {
        let clock = self.track.clock(self.values);
        let count = self.track.count((1.0, 0.0), self.values);
        if !clock.is_looping || clock.length == 0.0 || clock.loopback > 0.0 || count == 0 {
            return None;
        }
        let mut seam = Rows::default();
        for moment in [(1.0, 0.0), (0.0, 1.0)] {
            self.track.add_row(&mut seam, moment, count / 2, count);
        }
        // What has faded out at either side of the seam may move unseen. Lights take no alpha.
        let alpha = self
            .component
            .attributes
            .formula("color-a")
            .filter(|_| self.component.kind != ComponentKind::Light);
        let alphas = alpha
            .map(|alpha| seam.eval(&Program::new(alpha.expression(), self.scope), self.values));
        alphas.unwrap_or_default().iter().all(|&alpha| alpha > UNSEEN).then_some(seam)
    }
}
