//! What ZDoom asks of an actor: its header, its defaults, the form of its states and their actions.

mod calls;
mod classes;
mod defaults;
mod expressions;
mod forms;
mod members;

use modlang_base::Diagnostic;

use super::Checker;
use crate::load::class::Class;
use crate::load::model::{Placed, PlacedBody};
use crate::syntax::ast::{Statement, StatementKind};

/// The checker, at one class or one extension of it.
struct ActorChecker<'c, 'm> {
    checker: &'c mut Checker<'m>,
    placed: &'m PlacedBody,
    class: Class<'m>,
}

impl<'m> Checker<'m> {
    pub fn check_actors(&mut self) {
        for body in &self.within.bodies {
            let mut actor = self.at_actor(body);
            actor.check_replacement();
            actor.check_weapon();
            actor.check_defaults();
            actor.check_new_forms();
            body.body.expressions.iter().for_each(|&span| actor.check_expression(span));
        }
        self.check_editor_numbers();
    }

    pub fn check_actors_states(
        &mut self,
        body: &'m PlacedBody,
        placed: &Placed,
        statements: &[Statement<'_>],
    ) {
        let mut actor = self.at_actor(body);
        actor.check_forms(placed, statements);
        for statement in statements {
            if let StatementKind::Frames(frames) = &statement.kind
                && let Some(code) = &frames.code
            {
                actor.check_code(code);
            }
        }
    }

    fn at_actor(&mut self, placed: &'m PlacedBody) -> ActorChecker<'_, 'm> {
        ActorChecker { class: self.within.class_at(placed.class), checker: self, placed }
    }
}

impl ActorChecker<'_, '_> {
    fn tell(&mut self, found: Diagnostic) {
        self.checker.report.push(found.in_file(&self.placed.file));
    }

    /// Whether every class and constant that it may name has been read.
    fn sees_everything(&self) -> bool {
        self.placed.is_rooted && !self.class.within.has_gaps && !self.class.within.is_add_on
    }
}
