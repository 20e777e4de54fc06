//! The walk over a text that builds its expanded tree.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread;

use modlang_base::{Diagnostic, Parsed, Severity, Source, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::budget::Budget;
use super::memo::Memo;
use super::passage::Passage;
use super::solving::Solved;
use super::substitution::Drafts;
use super::variables::{self, Locals};
use super::{Content, Declaration, Findings, Library, Node, Origin, Word};
use crate::limits::{EXPANDED_NESTING, OVERSIZED_FILES};
use crate::profile::{ExpansionRules, Role};
use crate::{Block, Entry, Item, Scalar, Script, Value, rules};

/// Later faults in one rewritten text only follow from the first few.
const REWRITTEN_FAULTS: usize = 8;

/// How many blocks, calls and inline scripts deep the walk goes on its caller's stack.
const SHALLOW_LEVELS: usize = 128;
const LARGE_STACK: usize = 32 * 1024 * 1024;
/// What moving to that stack is charged, in bytes of text.
const LARGE_STACK_COST: usize = 8 * 1024;

/// Expands one file.
pub(crate) struct Expander<'l> {
    pub(super) library: &'l Library,
    pub(super) role: Role,
    pub(super) reach: Reach,
    /// Whether names that a base game may define are left to the index, and not reported here.
    pub(super) defers_absence: bool,
    /// Whether a call without arguments gets no body, since its own file shows all that is in it.
    pub skips_plain_calls: bool,
    pub(super) locals: Locals,
    /// How many variables have been defined.
    pub(super) revisions: usize,
    /// Whether the text is read without a call, so that `$NAME$` stands for something unknown.
    pub(super) is_open: bool,
    /// Whether the innermost block that says so holds triggers.
    pub(super) in_triggers: bool,
    /// The names in the calls that are being expanded, the innermost last.
    pub(super) calls: Vec<Word>,
    pub(super) gaps: Gaps,
    pub(super) budget: Budget,
    pub(super) nesting: Nesting,
    pub(super) caches: Caches,
    pub(super) findings: Findings,
    /// The variables that were used without a definition.
    pub(super) undefined: Vec<(Box<str>, Origin)>,
    pub(super) traces: Traces,
}

/// Which calls and inline scripts are followed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    All,
    /// For an inline script that is expanded in full where it is included.
    NoInlineScripts,
    /// Too many files before this one were oversized, so the first call ends the expansion.
    Refused,
}

/// What an expansion came across that its tree does not show.
#[derive(Default)]
pub(crate) struct Traces {
    /// The names in the file's own inclusions, and those of scripts that are not there.
    pub inclusions: Vec<Word>,
    /// The inline scripts that were read.
    pub included: FxHashSet<Source>,
    /// The arguments of inline scripts that are not there.
    pub unread_arguments: Vec<SmolStr>,
    /// Its variables, if other files can use them.
    pub shared_variables: Vec<Word>,
    /// The uses of variables that only the whole mod or the base game can settle, without their `@`.
    pub missing_variables: Vec<Word>,
    pub is_oversized: bool,
}

impl Traces {
    pub(super) fn note_included(&mut self, script: &Source) {
        // All threads share the scripts, so to clone one that is known would be slow.
        if !self.included.contains(script) {
            self.included.insert(script.clone());
        }
    }
}

/// Where an inline script's text is not known.
#[derive(Default)]
pub(super) struct Gaps {
    pub count: usize,
    /// Whether the last item was one.
    pub is_last: bool,
}

#[derive(Default)]
pub(super) struct Nesting {
    /// How many blocks and calls are open.
    pub depth: usize,
    /// The greatest depth since the innermost call began.
    pub deepest: usize,
    /// How many calls of each kind are being expanded.
    pub calls: [usize; 3],
    pub inclusions: usize,
    /// Set when inline scripts went too deep, until the outermost of them is left.
    pub is_unwinding: bool,
}

#[derive(Default)]
pub(super) struct Caches {
    pub memo: Memo,
    pub drafts: Drafts,
    /// What each text of math came to. Scripts that compare by arithmetic solve the same few again and again.
    pub solved: FxHashMap<String, Solved>,
    /// What the file itself defines with `scripted_effect name = { }`, for each kind of call.
    pub local: [FxHashMap<SmolStr, Arc<Declaration>>; 3],
    /// Whether a file has syntax errors as it is written, for those that had some once rewritten.
    broken_files: HashMap<Source, bool>,
    /// Empty lists to build blocks in.
    spare: Vec<Vec<Node>>,
}

impl<'l> Expander<'l> {
    pub fn new(library: &'l Library, role: Role) -> Self {
        Self {
            library,
            role,
            reach: Reach::All,
            defers_absence: false,
            skips_plain_calls: false,
            locals: Locals::default(),
            revisions: 0,
            is_open: role == Role::InlineScript,
            in_triggers: false,
            calls: Vec::new(),
            gaps: Gaps::default(),
            budget: Budget::new(),
            nesting: Nesting::default(),
            caches: Caches::default(),
            findings: Findings::default(),
            undefined: Vec::new(),
            traces: Traces::default(),
        }
    }

    /// For a check. An inline script that is too large is reported where it is included, so on its
    /// own it is given up early and without a word.
    pub fn checking(library: &'l Library, role: Role, reach: Reach, is_whole_mod: bool) -> Self {
        let mut budget =
            if role == Role::InlineScript { Budget::tentative() } else { Budget::new() };
        budget.refund_all_repeats();
        let defers_absence = is_whole_mod && !library.has_base;
        Self { budget, reach, defers_absence, ..Self::new(library, role) }
    }

    /// Expands `root`, the whole of `file`.
    pub fn file(mut self, file: &Source, root: Block<'_>) -> Parsed<(Vec<Node>, Traces)> {
        let mut nodes = Vec::new();
        self.items(&Passage::of_file(file), root, &mut nodes);
        let mut traces = std::mem::take(&mut self.traces);
        traces.is_oversized = self.budget.is_halted && !self.budget.is_tentative;
        if matches!(self.role, Role::Interface | Role::Variables) {
            traces.shared_variables =
                self.locals.own.values().map(|own| own.name.clone()).collect();
        }
        self.finish((nodes, traces))
    }

    /// Expands `items`, which begin at the offset `start` of `script`, with the variables that come before.
    pub fn part<'t>(
        self,
        script: &Script,
        start: usize,
        items: impl IntoIterator<Item = Item<'t>>,
    ) -> Parsed<Vec<Node>> {
        self.part_at_depth(script, start, 1, items)
    }

    /// As [`part`](Self::part). At a `depth` of 0, names are being defined and not called.
    pub fn part_at_depth<'t>(
        mut self,
        script: &Script,
        start: usize,
        depth: usize,
        items: impl IntoIterator<Item = Item<'t>>,
    ) -> Parsed<Vec<Node>> {
        let (passage, mut nodes) = (Passage::for_part_of(script.source()), Vec::new());
        self.define_before(&passage, script.root(), start);
        (self.findings, self.nesting.depth) = (Findings::default(), depth);
        self.items(&passage, items, &mut nodes);
        self.finish(nodes)
    }

    pub fn finish<T>(mut self, tree: T) -> Parsed<T> {
        self.report_forward_references();
        Parsed { tree, diagnostics: self.findings.into_diagnostics() }
    }

    pub(super) fn report(&mut self, origin: &Origin, found: Diagnostic) {
        self.findings.add(origin, &self.calls, found, |found| found);
    }

    /// Parses a rewritten `passage` and gives its top level to `read`.
    pub(super) fn reread(
        &mut self,
        passage: &Arc<Passage>,
        read: impl FnOnce(&mut Self, Block<'_>),
    ) {
        let parsed = Box::new(crate::parse_with(passage.bytes(), &self.library.options()));
        // Without arguments the text is as written, and its file has been given these findings.
        if !parsed.diagnostics.is_empty() && !self.is_open {
            self.report_syntax(passage, parsed.tree.root(), &parsed.diagnostics);
        }
        read(self, parsed.tree.root());
    }

    #[cold]
    fn report_syntax(&mut self, passage: &Arc<Passage>, root: Block<'_>, faults: &[Diagnostic]) {
        // Where the file itself is broken, its own findings say it better.
        let file = passage.file();
        let is_broken = *self.caches.broken_files.entry(file.clone()).or_insert_with(|| {
            let parsed = Script::parse(file.clone(), &self.library.options());
            let is_broken = parsed.has_errors();
            self.findings.extend(parsed.diagnostics.into_iter().filter(Diagnostic::is_error));
            is_broken
        });
        if is_broken {
            return;
        }
        for mut found in faults.iter().take(REWRITTEN_FAULTS).cloned() {
            (found.fix, found.related) = (None, Vec::new());
            found.message += " once the arguments are put in";
            found.help = Some("check the arguments: each string that script is passed through takes one level of `\\` off its quotes".into());
            if passage.lacks_arguments()
                || self.is_among_unused_arguments(passage, root, found.span)
            {
                found.severity = Severity::Note;
            }
            self.report(&passage.at(found.span), found);
        }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.budget.is_halted || self.nesting.is_unwinding
    }

    /// Appends what `items` come to.
    pub(super) fn items<'t>(
        &mut self,
        passage: &Arc<Passage>,
        items: impl IntoIterator<Item = Item<'t>>,
        out: &mut Vec<Node>,
    ) {
        let mut items = items.into_iter();
        while let Some(item) = items.next() {
            if self.is_stopped() {
                return;
            }
            if self.nesting.depth + self.nesting.inclusions == 0 {
                self.budget.refund_repeats();
            }
            match item {
                Item::Value(value) if let Some(directive) = self.directive(value) => {
                    let Some(item) = items.next() else { return };
                    self.obey(directive, passage, item, &mut |this, passage, root| {
                        this.items(passage, root, out)
                    });
                }
                Item::Entry(entry) => match entry.key() {
                    key if variables::is_definition(entry, key) => self.define(passage, entry),
                    key if self.is_inclusion(key) => self.splice(passage, entry, out),
                    key => self.entry(passage, entry, key, out),
                },
                Item::Value(value) => self.bare_value(passage, value, out),
                // Only a definition's own text has conditions; elsewhere they are shown as if they held.
                Item::Condition(condition) if condition.is_negated() => {}
                Item::Condition(condition) => {
                    out.extend_from_slice(&self.block(passage, condition.block()))
                }
                _ => {}
            }
        }
    }

    #[inline(never)]
    fn bare_value(&mut self, passage: &Arc<Passage>, value: Value<'_>, out: &mut Vec<Node>) {
        if self.spend_items(1, || passage.at(value.span())) {
            let content = self.content(passage, value);
            out.push(Node { key: None, operator: None, content });
        }
    }

    #[inline(never)]
    fn entry(
        &mut self,
        passage: &Arc<Passage>,
        entry: Entry<'_>,
        key: Scalar<'_>,
        out: &mut Vec<Node>,
    ) {
        if !self.spend_items(1, || passage.at(key.span())) {
            return;
        }
        let (follows_gap, gaps) = (std::mem::take(&mut self.gaps.is_last), self.gaps.count);
        let mut key = self.word(passage, key);
        key.follows_gap = follows_gap;
        self.budget.bytes_made += key.text().len();
        let content = match entry.value() {
            None => Some(Content::Missing),
            Some(value) => match (self.kind_defined_after(out.last()), value) {
                (Some(kind), Value::Block(body)) => Some(self.definition(kind, &key, body)),
                (Some(_), _) => Some(self.content(passage, value)),
                (None, _) => self.call_or_content(passage, &key, entry, value),
            },
        };
        key.holds_gap = self.gaps.count > gaps;
        if let Some(content) = content {
            out.push(Node { key: Some(key), operator: entry.operator(), content });
        }
    }

    pub(super) fn content(&mut self, passage: &Arc<Passage>, value: Value<'_>) -> Content {
        match value {
            Value::Scalar(scalar) => self.scalar(passage, scalar),
            Value::Block(block) => Content::Block(self.block(passage, block)),
            Value::Tagged(tagged) => {
                let tag = Box::new(Word::read(passage, tagged.tag()));
                Content::Tagged(tag, self.block(passage, tagged.block()))
            }
            _ => Content::Missing,
        }
    }

    pub(super) fn block(&mut self, passage: &Arc<Passage>, block: Block<'_>) -> Arc<[Node]> {
        if self.nesting.depth >= EXPANDED_NESTING {
            self.too_deep(&passage.at(block.span()));
            return Arc::default();
        }
        let mut nodes = self.caches.spare.pop().unwrap_or_default();
        self.nesting.depth += 1;
        self.nesting.deepest = self.nesting.deepest.max(self.nesting.depth);
        self.with_stack(passage, |this| this.items(passage, block, &mut nodes));
        self.nesting.depth -= 1;
        let block = nodes.drain(..).collect();
        self.caches.spare.push(nodes);
        block
    }

    /// Runs one more level of the walk. The caller's stack may be small, so deep levels get their own.
    pub(super) fn with_stack(
        &mut self,
        passage: &Arc<Passage>,
        level: impl FnOnce(&mut Self) + Send,
    ) {
        let levels = self.nesting.depth + self.nesting.inclusions;
        if cfg!(target_family = "wasm") && levels >= super::stack::levels() {
            let limit =
                format!("{levels} levels, which is all that WebAssembly's stack holds here");
            self.halt(&passage.at(Span::at(0)), &limit);
        } else if !cfg!(target_family = "wasm") && levels == SHALLOW_LEVELS {
            self.on_large_stack(&passage.at(Span::at(0)), Box::new(level));
        } else {
            level(self);
        }
    }

    #[cold]
    fn on_large_stack(&mut self, origin: &Origin, level: Box<dyn FnOnce(&mut Self) + Send + '_>) {
        if !self.spend_bytes(LARGE_STACK_COST, origin) {
            return;
        }
        let started = thread::scope(|scope| {
            thread::Builder::new()
                .stack_size(LARGE_STACK)
                .spawn_scoped(scope, || level(self))
                .map(drop)
        });
        if started.is_err() {
            self.halt(origin, &format!("{SHALLOW_LEVELS} levels, where no thread can be started"));
        }
    }

    #[cold]
    fn too_deep(&mut self, origin: &Origin) {
        let message = format!("blocks and calls nest deeper than the limit of {EXPANDED_NESTING}");
        let rule = if self.nesting.inclusions > 0 { &rules::DEPTH_LIMIT } else { &rules::LIMIT };
        self.report(origin, rule.at(Span::at(0), message));
        self.nesting.is_unwinding = self.nesting.inclusions > 0;
    }

    /// Whether inline scripts and calls are still followed in this mod.
    pub(super) fn may_follow(&mut self, origin: &Origin) -> bool {
        if self.reach == Reach::Refused {
            self.halt(origin, &format!("{OVERSIZED_FILES} oversized files in a mod"));
        }
        !self.budget.is_halted
    }

    /// Notes that text is missing here, which may hold anything.
    pub(super) fn leave_gap(&mut self) {
        self.gaps = Gaps { count: self.gaps.count + 1, is_last: true };
    }

    pub(super) fn rules(&self) -> &'static ExpansionRules {
        &self.library.profile.expansion
    }
}
