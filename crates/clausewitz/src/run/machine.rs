//! One run: its budget, its log and its trace.

use std::mem;

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Parsed, Rule, Severity, Span};
use rand_pcg::rand_core::Rng;
use rustc_hash::FxHashSet;

use super::catalogue::Catalogue;
use super::explanation::shortened;
use super::statements::{body, key, text};
use super::{Context, Explanation, Interpreter, Memory, Outcome, World};
use crate::expand::{Call, Node, Word};
use crate::profile::Profile;
use crate::{limits, rules};

/// How many bytes of words cost as much as one statement.
const STEP_SIZE: usize = 128;

/// What an entry counts for, besides its words.
const ENTRY_SIZE: usize = 8;

/// A limit was passed, and the log says which.
pub(super) struct Stopped;

pub(super) type Run<T> = Result<T, Stopped>;

pub(super) struct Machine<'r, 'm, W: World> {
    pub world: &'r mut W,
    pub memory: &'r mut Memory<W::Object>,
    pub context: &'r mut Context<W::Object>,
    pub rng: &'r mut dyn Rng,
    pub catalogue: &'r mut Catalogue<'m>,
    pub profile: &'static Profile,
    steps: usize,
    allowed_steps: usize,
    depth: usize,
    /// The scripted calls and events that are running, the innermost last.
    calls: Vec<Word>,
    log: Report,
    /// The places that have been logged, so that a loop logs each once.
    logged: FxHashSet<(String, Span)>,
    /// Whether what runs is something that the game would not run, so has nothing to log.
    is_muted: bool,
    /// While explaining, the finished statements of the current block.
    trace: Option<Vec<Explanation>>,
    /// How many statements have been traced.
    explained: usize,
    detail: Option<String>,
}

impl<'r, 'm, W: World> Machine<'r, 'm, W> {
    pub fn new(
        interpreter: &'r mut Interpreter<'m, W, impl Rng>,
        context: &'r mut Context<W::Object>,
    ) -> Self {
        Self {
            world: &mut interpreter.world,
            memory: &mut interpreter.memory,
            context,
            rng: &mut interpreter.rng,
            catalogue: &mut interpreter.catalogue,
            profile: Profile::of(interpreter.game),
            steps: 0,
            allowed_steps: interpreter.steps,
            depth: 0,
            calls: Vec::new(),
            log: Report::new(),
            logged: FxHashSet::default(),
            is_muted: false,
            trace: None,
            explained: 0,
            detail: None,
        }
    }

    pub fn finish<T>(self, result: T) -> Parsed<T> {
        self.log.finish(result)
    }

    /// Logs the findings of an expansion, and gives its tree.
    pub fn absorb<T>(&mut self, expanded: Parsed<T>) -> T {
        self.log.absorb(expanded)
    }

    pub fn spend(&mut self, steps: usize, at: &Node) -> Run<()> {
        self.steps = self.steps.saturating_add(steps).saturating_add(self.world.take_steps());
        if self.steps > self.allowed_steps {
            let limit = self.allowed_steps;
            return self
                .stop(at, format!("the script runs for more steps than the limit of {limit}"));
        }
        Ok(())
    }

    /// Does the work of `node`, one step further on and one level further in.
    pub fn inside<T>(&mut self, node: &Node, work: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        self.spend(cost(node), node)?;
        if self.depth == limits::RUN_DEPTH {
            let limit = limits::RUN_DEPTH;
            let message = format!("blocks, calls and events nest deeper than the limit of {limit}");
            return self.stop(node, message);
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Does `work` with `scope` as `this`.
    pub fn within<T>(&mut self, scope: W::Object, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.context.this, scope);
        self.context.prev.push(outer);
        let result = work(self);
        self.context.prev.pop();
        self.context.this = outer;
        result
    }

    /// Does `work` as part of what `name` calls, which the log will show.
    pub fn calling<T>(&mut self, name: &Word, work: impl FnOnce(&mut Self) -> T) -> T {
        self.calls.push(name.clone());
        let result = work(self);
        self.calls.pop();
        result
    }

    pub fn muted<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.is_muted, true);
        let result = work(self);
        self.is_muted = outer;
        result
    }

    /// Logs what the game would log.
    pub fn warn(&mut self, at: &Node, message: impl FnOnce(&Self) -> String) {
        self.log_once(at, &rules::SCRIPT_ERROR, Severity::Warning, message);
    }

    /// Logs what the game would not survive.
    pub fn fail(&mut self, at: &Node, message: &str) {
        self.log_once(at, &rules::SCRIPT_ERROR, Severity::Error, |_| message.to_owned());
    }

    /// Says that the result may be wrong, since the interpreter cannot do what the game does at `node`.
    pub fn cannot_judge(&mut self, node: &Node, why: impl FnOnce() -> String) {
        self.log_once(node, &rules::NOT_JUDGED, Severity::Warning, |_| why());
    }

    pub fn lacks(&mut self, node: &Node, field: &str) {
        self.warn(node, |_| format!("{} has no `{field}`", quoted(key(node))));
    }

    /// How messages call an object.
    pub fn name(&self, object: W::Object) -> String {
        format!("{}:{}", self.world.kind(object), self.world.id(object))
    }

    pub fn is_explaining(&self) -> bool {
        self.trace.is_some()
    }

    /// Explains all that `work` does.
    pub fn explain<T: Into<Outcome>>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Run<T>,
    ) -> Run<Explanation> {
        let outer = self.trace.replace(Vec::new());
        let result = work(self);
        let children = mem::replace(&mut self.trace, outer).unwrap_or_default();
        Ok(Explanation::whole(result?.into(), children))
    }

    /// The same as [`inside`](Self::inside), for a node that an explanation shows.
    pub fn traced<T: Copy + Into<Outcome>>(
        &mut self,
        node: &Node,
        work: impl FnOnce(&mut Self) -> Run<T>,
    ) -> Run<T> {
        self.traced_as(|_| None, node, work)
    }

    /// The same, under a `title` of its own.
    pub fn traced_as<T: Copy + Into<Outcome>>(
        &mut self,
        title: impl FnOnce(&Self) -> Option<String>,
        node: &Node,
        work: impl FnOnce(&mut Self) -> Run<T>,
    ) -> Run<T> {
        let siblings = self.trace.take();
        let is_shown = siblings.is_some() && self.explained < limits::EXPLAINED_STATEMENTS;
        self.explained += usize::from(is_shown);
        self.trace = is_shown.then(Vec::new);
        let result = self.inside(node, work)?;
        if let Some(children) = mem::replace(&mut self.trace, siblings) {
            let mut own = Explanation::of(node, result.into(), self.detail.take(), children);
            own.text = title(self).map_or(own.text, shortened);
            self.trace.get_or_insert_default().push(own);
        }
        Ok(result)
    }

    pub fn untraced<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let trace = self.trace.take();
        let result = work(self);
        self.trace = trace;
        result
    }

    /// Says how things stand for the node being traced. It comes after that node's children have run.
    pub fn remark(&mut self, detail: impl FnOnce(&Self) -> Option<String>) {
        if self.is_explaining() {
            self.detail = detail(self).map(shortened);
        }
    }

    fn log_once(
        &mut self,
        at: &Node,
        rule: &'static Rule,
        severity: Severity,
        message: impl FnOnce(&Self) -> String,
    ) {
        let Some((file, span)) = at.origin().filter(|_| !self.is_muted).map(|at| at.place()) else {
            return;
        };
        if self.logged.insert((file.name().to_owned(), span)) || severity == Severity::Error {
            self.push(at, rule, severity, message(self));
        }
    }

    fn stop<T>(&mut self, at: &Node, message: String) -> Run<T> {
        self.push(at, &rules::LIMIT, Severity::Error, message);
        Err(Stopped)
    }

    fn push(&mut self, at: &Node, rule: &'static Rule, severity: Severity, message: String) {
        let mut found = rule.at(Span::default(), message);
        if let Some(origin) = at.origin() {
            found = origin.locate(found, &self.calls);
        }
        let found = found.with_severity(severity);
        if self.log.diagnostics().last() != Some(&found) {
            self.log.push(found);
        }
    }
}

/// Blocks are searched for their fields, and words are read and copied, so large ones cost more.
pub(super) fn cost(node: &Node) -> usize {
    let size = |node: &Node| ENTRY_SIZE + key(node).len() + text(node).len();
    let entries = node.call().map_or(body(node), |Call { body, .. }| body);
    1 + (size(node) + entries.iter().map(size).sum::<usize>()) / STEP_SIZE
}
