//! The lints.

mod components;
mod effects;
mod moves;
mod references;
mod slots;
mod spawners;
mod steps;
mod values;

use std::collections::HashSet;

use modlang_base::report::Report;
use modlang_base::{Diagnostic, Parsed, Severity, Source, Span};

use self::slots::Writes;
use crate::{Effect, Expression, Game, Options, Status, Store, parse_with, rules};

/// What is wrong or suspicious in a loaded game, besides what loading it reported.
pub fn check(game: &Game) -> Vec<Diagnostic> {
    let mut findings = Findings::default();
    // Findings in a file that the engine discards would mostly follow from its syntax error.
    for effect in game.effects().chain(replaced(game)) {
        findings.is_unused = effect.status == Status::Replaced;
        effects::check(game, effect, &mut findings);
        effect.spawners.iter().for_each(|spawner| spawners::check(game, spawner, &mut findings));
    }
    findings.is_unused = false;
    references::check(game, &mut findings);
    findings.report.into_diagnostics()
}

/// The same as [`parse_with`], and also what is suspicious in the string for a property of type `store`.
pub fn check_string(text: &str, store: Store, options: &Options) -> Parsed<Expression> {
    let mut report = Report::new();
    let expression = report.absorb(parse_with(text, options));
    let string = Subject { text, expression: &expression, store, count: None };
    string.check(Writes::default(), &mut report);
    report.finish(expression)
}

/// An operator string, and what is known of its use.
#[derive(Clone, Copy)]
struct Subject<'s> {
    text: &'s str,
    expression: &'s Expression,
    store: Store,
    /// How often its spawner runs.
    count: Option<u32>,
}

/// Effects that Lua code derives from one another share their text, and so their findings.
#[derive(Default)]
struct Findings {
    report: Report,
    seen: HashSet<(&'static str, Option<Source>, Span, String)>,
    /// Whether the effect at hand is one that the engine never compiles.
    is_unused: bool,
}

impl Subject<'_> {
    fn check(self, by_other_properties: Writes, report: &mut Report) {
        components::check(self, report);
        steps::check(self, report);
        slots::check(self, by_other_properties, report);
    }

    fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }
}

impl Findings {
    fn push(&mut self, mut found: Diagnostic) {
        if self.is_unused && found.rule != &rules::LIMIT {
            found.severity = found.severity.min(Severity::Warning);
        }
        let is_wanted = !self.report.is_full(found.rule, found.file.as_ref())
            || found.severity != found.rule.severity();
        let identity = || (found.code(), found.file.clone(), found.span, found.message.clone());
        if is_wanted && self.seen.insert(identity()) {
            self.report.push(found);
        }
    }
}

impl Extend<Diagnostic> for Findings {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, findings: I) {
        findings.into_iter().for_each(|found| self.push(found));
    }
}

fn replaced(game: &Game) -> impl Iterator<Item = &Effect> {
    game.definitions().iter().filter(|effect| effect.status == Status::Replaced)
}
