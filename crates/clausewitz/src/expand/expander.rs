//! The walk over a text that builds its expanded tree.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;

use modlang_base::{Diagnostic, Parsed, Severity, Source, Span, paths};

use super::calls::Calls;
use super::inline::Drafts;
use super::memo::Memo;
use super::passage::Passage;
use super::variables::{self, Locals};
use super::{CallKind, Content, Findings, Library, Node, Origin, VARIABLES, Word};
use crate::limits::{EXPANDED_BYTES, EXPANDED_ITEMS, EXPANDED_NESTING, OVERSIZED_FILES};
use crate::{Block, Entry, Item, Script, Value, rules};

/// Later faults in one rewritten text only follow from the first few.
const REWRITTEN_FAULTS: usize = 8;

/// How many blocks, calls and inline scripts deep the walk goes on its caller's stack.
const SHALLOW_LEVELS: usize = 128;
const LARGE_STACK: usize = 32 * 1024 * 1024;
/// What moving to that stack is charged, in bytes of text.
const LARGE_STACK_COST: usize = 8 * 1024;

/// A tentative expansion has one in this many parts of the budget.
const TENTATIVE_SHARE: usize = 32;

/// What a file holds, going by its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Variables,
    Definitions(CallKind),
    InlineScript,
    Events,
    Other,
}

/// Expands one file.
pub(crate) struct Expander<'l> {
    pub(super) library: &'l Library,
    pub(super) role: Role,
    pub(super) locals: Locals,
    /// Whether the text is read without a call, so that `$NAME$` stands for something unknown.
    pub(super) is_open: bool,
    /// Whether the innermost block that says so holds triggers.
    pub(super) in_triggers: bool,
    /// The names in the calls that are being expanded, the innermost last.
    pub(super) calls: Vec<Word>,
    pub(super) called: Calls,
    pub(super) memo: Memo,
    pub(super) drafts: Drafts,
    /// How many variables have been defined.
    pub(super) revisions: usize,
    /// The length of all words so far.
    pub(super) bytes_made: usize,
    pub(super) findings: Findings,
    /// The variables that were used without a definition.
    pub(super) undefined: Vec<(Box<str>, Origin)>,
    /// How many blocks and calls are open.
    pub(super) depth: usize,
    /// The greatest depth since the innermost call began.
    pub(super) deepest: usize,
    /// Set when inline scripts went too deep, until the outermost of them is left.
    pub(super) is_unwinding: bool,
    pub(super) inline_depth: usize,
    pub(super) items_left: usize,
    pub(super) bytes_left: usize,
    /// Whether the last item was an inline script whose text is not known.
    pub(super) is_after_gap: bool,
    /// Whether a file has syntax errors as it is written, for those that had some once rewritten.
    broken_files: HashMap<Source, bool>,
    is_halted: bool,
    is_tentative: bool,
    /// Empty lists to build blocks in.
    spare: Vec<Vec<Node>>,
}

impl Role {
    pub fn of(path: &str) -> Self {
        let is_in = |folder| paths::under(folder, path).is_some();
        match CallKind::ALL.into_iter().find(|kind| is_in(kind.folder())) {
            Some(kind) => Self::Definitions(kind),
            None if is_in(VARIABLES) => Self::Variables,
            None if is_in(super::INLINE_SCRIPTS) => Self::InlineScript,
            None if is_in("events") => Self::Events,
            None => Self::Other,
        }
    }
}

impl<'l> Expander<'l> {
    pub fn new(library: &'l Library, role: Role) -> Self {
        Self {
            library,
            role,
            locals: Locals::default(),
            is_open: role == Role::InlineScript,
            in_triggers: false,
            calls: Vec::new(),
            called: Calls::default(),
            memo: Memo::default(),
            drafts: Drafts::default(),
            revisions: 0,
            bytes_made: 0,
            findings: Findings::default(),
            undefined: Vec::new(),
            depth: 0,
            deepest: 0,
            is_unwinding: false,
            inline_depth: 0,
            items_left: EXPANDED_ITEMS,
            bytes_left: EXPANDED_BYTES,
            is_after_gap: false,
            broken_files: HashMap::new(),
            is_halted: false,
            is_tentative: false,
            spare: Vec::new(),
        }
    }

    /// Gives up early and without a word. An inline script that is too large is reported where it is included.
    pub fn tentative(self) -> Self {
        let (items_left, bytes_left) =
            (EXPANDED_ITEMS / TENTATIVE_SHARE, EXPANDED_BYTES / TENTATIVE_SHARE);
        Self { items_left, bytes_left, is_tentative: true, ..self }
    }

    /// Expands `root`, the whole of `file`.
    pub fn file(mut self, file: &Source, root: Block<'_>) -> Parsed<Vec<Node>> {
        let mut nodes = Vec::new();
        self.items(&Passage::of_file(file), root, &mut nodes);
        self.finish(nodes)
    }

    /// Expands `items`, which begin at the offset `start` of `script`, with the variables that come before.
    pub fn part<'t>(
        mut self,
        script: &Script,
        start: usize,
        items: impl IntoIterator<Item = Item<'t>>,
    ) -> Parsed<Vec<Node>> {
        let (passage, mut nodes) = (Passage::of_file(script.source()), Vec::new());
        self.define_before(&passage, script.root(), start);
        (self.findings, self.depth) = (Findings::default(), 1);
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
        let is_broken = *self.broken_files.entry(file.clone()).or_insert_with(|| {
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
        self.is_halted || self.is_unwinding
    }

    /// Appends what `items` come to.
    pub(super) fn items<'t>(
        &mut self,
        passage: &Arc<Passage>,
        items: impl IntoIterator<Item = Item<'t>>,
        out: &mut Vec<Node>,
    ) {
        for item in items {
            if self.is_stopped() {
                return;
            }
            match item {
                Item::Entry(entry) if variables::is_definition(entry) => {
                    self.define(passage, entry)
                }
                Item::Entry(entry) if self.is_inclusion(entry) => self.splice(passage, entry, out),
                Item::Entry(entry) => self.entry(passage, entry, out),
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
    fn entry(&mut self, passage: &Arc<Passage>, entry: Entry<'_>, out: &mut Vec<Node>) {
        if !self.spend_items(1, || passage.at(entry.key().span())) {
            return;
        }
        let follows_gap = std::mem::take(&mut self.is_after_gap);
        let key = Word { follows_gap, ..self.word(passage, entry.key()) };
        self.bytes_made += key.text.len();
        let content = match entry.value() {
            None => Some(Content::Missing),
            Some(value) => match (self.kind_defined_after(out.last()), value) {
                (Some(kind), Value::Block(body)) => Some(self.definition(kind, &key, body)),
                (Some(_), _) => Some(self.content(passage, value)),
                (None, _) => self.call_or_content(passage, &key, entry, value),
            },
        };
        out.extend(content.map(|content| Node {
            key: Some(key),
            operator: entry.operator(),
            content,
        }));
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
        if self.depth >= EXPANDED_NESTING {
            self.too_deep(&passage.at(block.span()));
            return Arc::default();
        }
        let mut nodes = self.spare.pop().unwrap_or_default();
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        self.with_stack(passage, |this| this.items(passage, block, &mut nodes));
        self.depth -= 1;
        let block = nodes.drain(..).collect();
        self.spare.push(nodes);
        block
    }

    /// Runs one more level of the walk. The caller's stack may be small, so deep levels get their own.
    pub(super) fn with_stack(
        &mut self,
        passage: &Arc<Passage>,
        level: impl FnOnce(&mut Self) + Send,
    ) {
        if self.depth + self.inline_depth == SHALLOW_LEVELS {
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
        let rule = if self.inline_depth > 0 { &rules::DEPTH_LIMIT } else { &rules::LIMIT };
        self.report(origin, rule.at(Span::at(0), message));
        self.is_unwinding = self.inline_depth > 0;
    }

    pub(super) fn spend_items(&mut self, count: usize, origin: impl FnOnce() -> Origin) -> bool {
        match self.items_left.checked_sub(count) {
            Some(left) => self.items_left = left,
            None => self.halt(&origin(), &format!("{EXPANDED_ITEMS} items")),
        }
        !self.is_halted
    }

    pub(super) fn spend_bytes(&mut self, count: usize, origin: &Origin) -> bool {
        match self.bytes_left.checked_sub(count) {
            Some(left) => self.bytes_left = left,
            None => self.halt(origin, &format!("{} MiB of text", EXPANDED_BYTES >> 20)),
        }
        !self.is_halted
    }

    /// Whether inline scripts and calls are still followed in this mod.
    pub(super) fn may_follow(&mut self, origin: &Origin) -> bool {
        if self.library.oversized_files.load(Ordering::Relaxed) >= OVERSIZED_FILES {
            self.halt(origin, &format!("{OVERSIZED_FILES} oversized files in a mod"));
        }
        !self.is_halted
    }

    /// Reports at the outermost call, which is where the file asks for too much.
    #[cold]
    fn halt(&mut self, origin: &Origin, limit: &str) {
        if std::mem::replace(&mut self.is_halted, true) || self.is_tentative {
            return;
        }
        self.library.oversized_files.fetch_add(1, Ordering::Relaxed);
        let outer = self.calls.first().map_or(origin, Word::origin);
        let outer = outer.passage.inclusions().last().map_or(outer, Word::origin);
        let mut found = (outer
            .report(&rules::LIMIT, format!("expanding this passes the limit of {limit}")))
        .with_label("the rest of the file is not expanded");
        let (file, span) = origin.place();
        if (file, span) != outer.place() {
            found = found.with_related_in(file, span, "the limit is reached here");
        }
        self.findings.push(found);
    }
}
