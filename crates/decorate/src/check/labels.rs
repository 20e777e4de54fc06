//! Labels that are defined twice, and what stands straight after a label.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Severity};
use rustc_hash::FxHashMap;

use super::Checker;
use crate::load::class::ClassKind;
use crate::load::model::Placed;
use crate::rules;
use crate::syntax::ast::StatementKind::{Frames, Keyword, Label};
use crate::syntax::ast::{self, Dialect, FlagKind, Statement, Tics};

impl Checker<'_> {
    pub fn check_labels(&mut self, placed: &Placed, statements: &[Statement<'_>]) {
        self.check_duplicates(placed);
        let kind = self.within.classes[placed.class].kind;
        let mut above = None;
        for labelled in statements.split_inclusive(|statement| !matches!(statement.kind, Label(_)))
        {
            let Some((statement, labels)) = labelled.split_last() else { continue };
            let found = match (&statement.kind, self.within.dialect) {
                (Keyword(ast::Keyword::Stop), Dialect::Eternity) => stop(kind, above, labels),
                (Frames(frames), Dialect::ZDoom) => misplaced_nodelay(frames, labels),
                _ => None,
            };
            found.into_iter().for_each(|found| self.tell(placed, found));
            above = Some(statement);
        }
    }

    fn check_duplicates(&mut self, placed: &Placed) {
        let mut seen = FxHashMap::default();
        for (label, _) in &placed.labels {
            if let Some(earlier) = seen.insert(self.within.dialect.label_key(&label.text), label) {
                let message = format!("the label {} is defined twice", quoted(&label.text));
                let found = rules::DUPLICATE_LABEL.at(label.span, message);
                let found = found.with_related(earlier.span, "first defined here");
                self.tell(placed, found.with_help("only one of them counts; rename the other"));
            }
        }
    }
}

/// What is wrong with an Eternity `stop` after these `labels`, which follow the statement `above`.
fn stop(
    kind: ClassKind,
    above: Option<&Statement<'_>>,
    labels: &[Statement<'_>],
) -> Option<Diagnostic> {
    let span = labels.first()?.span.cover(labels.last()?.span);
    let at = |message: &str| rules::LABEL_STOP.at(span, message);
    if labels.len() > 1 {
        let found = at("with several labels on one `stop`, the engine writes past a buffer");
        return Some(
            found.with_severity(Severity::Error).with_help("give each label its own `stop`"),
        );
    }
    match above {
        Some(Statement { kind: Frames(frames), span }) if frames.duration != Tics::Fixed(-1) => {
            Some(
                at("the frame above runs on past this label and its `stop`")
                    .with_related(*span, "this is not stopped")
                    .with_help(
                        "`stop` after a label only removes the label; end the frames above too",
                    ),
            )
        }
        _ if kind == ClassKind::Weapon => Some(
            at("in a weapon, `stop` after a label removes nothing")
                .with_help("to show nothing, put `TNT1 A 0` before the `stop`"),
        ),
        _ => None,
    }
}

fn misplaced_nodelay(frames: &ast::Frames<'_>, labels: &[Statement<'_>]) -> Option<Diagnostic> {
    let flag = frames.flags.iter().find(|flag| flag.kind == FlagKind::NoDelay)?;
    let is_spawn = |label: &Statement<'_>| matches!(label.kind, Label(name) if name.text.eq_ignore_ascii_case("Spawn"));
    (!labels.iter().any(is_spawn)).then(|| {
        rules::MISPLACED_NODELAY
            .at(flag.span, "`nodelay` counts only on the first frame of `Spawn`")
            .with_fix(Fix::guess("remove the flag", [Edit::delete(flag.span)]))
    })
}
