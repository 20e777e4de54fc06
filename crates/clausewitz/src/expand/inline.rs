//! `inline_script`, which stands for the items of another file.

use std::sync::Arc;

use modlang_base::text::{bom_len, quoted};
use modlang_base::{Source, Span};

use super::passage::{Argument, Passage};
use super::{Expander, Node, Reach, Word, offer};
use crate::limits::INLINE_SCRIPT_NESTING;
use crate::{Block, Entry, Scalar, Value, rules};

/// What opening a script costs besides its text, so that empty ones cannot multiply without end.
pub(super) const OPENING_COST: usize = 512;

/// A larger result is not copied to be remembered; its parts are.
const COPIED_ITEMS: usize = 200;

pub(super) type Read<'r, 'l> = dyn FnMut(&mut Expander<'l>, &Arc<Passage>, Block<'_>) + Send + 'r;

struct Inclusion<'l> {
    script: &'l Source,
    name: Word,
    arguments: Vec<Argument>,
    /// The variables among the arguments that had no definition.
    undefined: Vec<Word>,
}

fn is_blank(script: &Source) -> bool {
    script.bytes()[bom_len(script.bytes())..].iter().all(u8::is_ascii_whitespace)
}

impl<'l> Expander<'l> {
    pub(super) fn is_inclusion(&self, key: Scalar<'_>) -> bool {
        key.bytes().eq_ignore_ascii_case(b"inline_script") && self.rules().has_inline_scripts
    }

    /// Appends what the `inline_script` at `entry` comes to.
    pub(super) fn splice(&mut self, passage: &Arc<Passage>, entry: Entry<'_>, out: &mut Vec<Node>) {
        let Some(inclusion) = self.inclusion(passage, entry) else { return };
        let signature =
            self.signature(&inclusion.name, &inclusion.arguments, self.locals.identity());
        // At the top of a file a script defines things, which is more than its nodes show.
        let is_nested = self.nesting.depth > 0;
        if is_nested && let Some((nodes, _)) = self.recall(&signature, &inclusion.name) {
            out.extend_from_slice(&nodes);
            self.report_undefined(inclusion.undefined);
            return;
        }
        let (mark, start, revisions) = (self.mark(), out.len(), self.revisions);
        self.read_inclusion(inclusion, &mut |this, passage, root| this.items(passage, root, out));
        let is_repeatable = is_nested && self.revisions == revisions && !self.gaps.is_last;
        self.remember(signature, mark, || {
            (is_repeatable && out.len() - start <= COPIED_ITEMS).then(|| out[start..].into())
        });
    }

    /// Gives `read` the text that the `inline_script` at `entry` stands for.
    pub(super) fn include(
        &mut self,
        passage: &Arc<Passage>,
        entry: Entry<'_>,
        read: &mut Read<'_, 'l>,
    ) {
        if let Some(inclusion) = self.inclusion(passage, entry) {
            self.read_inclusion(inclusion, read);
        }
    }

    /// Whether `span` lies in the arguments of an empty inline script. Mods keep hints for editors in those.
    pub(super) fn is_among_unused_arguments(
        &self,
        passage: &Passage,
        mut block: Block<'_>,
        span: Span,
    ) -> bool {
        while let Some(entry) = block.entries().find(|entry| entry.span().touches(span.start())) {
            let Some(inner) = entry.value().and_then(Value::as_block) else { break };
            if self.is_inclusion(entry.key()) {
                let name = inner
                    .get("script")
                    .and_then(Value::as_scalar)
                    .map(|name| passage.decode(name.bytes()));
                return name
                    .and_then(|name| self.library.inline_script(&name))
                    .is_some_and(is_blank);
            }
            block = inner;
        }
        false
    }

    fn read_inclusion(&mut self, inclusion: Box<Inclusion<'l>>, read: &mut Read<'_, 'l>) {
        if let Some(included) = self.substitute(&inclusion) {
            self.traces.note_included(inclusion.script);
            self.read_included(&inclusion.name, &included, read);
        }
        self.report_undefined(inclusion.undefined);
    }

    /// Gives `read` the top level of `text`, which stands in the place of `name`.
    pub(super) fn read_included(
        &mut self,
        name: &Word,
        text: &Arc<Passage>,
        read: &mut Read<'_, 'l>,
    ) {
        self.nesting.inclusions += 1;
        if self.nesting.inclusions <= INLINE_SCRIPT_NESTING {
            self.with_stack(text, |this| this.reread(text, |this, root| read(this, text, root)));
        } else {
            self.endless(name);
        }
        self.nesting.inclusions -= 1;
        self.nesting.is_unwinding &= self.nesting.inclusions > 0;
    }

    /// Reports those of `variables` that are still not defined.
    fn report_undefined(&mut self, variables: Vec<Word>) {
        variables.into_iter().for_each(|variable| _ = self.resolve(variable));
    }

    /// The script and arguments that `entry` names, unless there is nothing to read.
    #[inline(never)]
    fn inclusion(
        &mut self,
        passage: &Arc<Passage>,
        entry: Entry<'_>,
    ) -> Option<Box<Inclusion<'l>>> {
        // An argument is passed on as text, so its variable may be one that the script defines.
        let mut undefined = Vec::new();
        let named = self.name_and_arguments(passage, entry, &mut undefined);
        let found = named.and_then(|(name, arguments)| {
            Some((self.script_to_read(&name, &arguments)?, name, arguments))
        });
        match found {
            Some((script, name, arguments)) if !is_blank(script) => {
                return Some(Box::new(Inclusion { script, name, arguments, undefined }));
            }
            Some((script, ..)) => self.traces.note_included(script),
            None => self.leave_gap(),
        }
        self.report_undefined(undefined);
        None
    }

    fn name_and_arguments(
        &mut self,
        passage: &Arc<Passage>,
        entry: Entry<'_>,
        undefined: &mut Vec<Word>,
    ) -> Option<(Word, Vec<Argument>)> {
        let block = match entry.value()? {
            Value::Scalar(name) => return Some((self.word(passage, name), Vec::new())),
            value => value.as_block()?,
        };
        let mut arguments = self.arguments_with(passage, block, |this, word| {
            if !this.is_undefined_variable(&word) {
                return this.resolve(word);
            }
            undefined.push(word.clone());
            word.unresolved()
        });
        let is_script = |argument: &Argument| argument.name.eq_ignore_ascii_case("script");
        let Some(index) = arguments.iter().position(is_script) else {
            self.nameless(passage, entry);
            return None;
        };
        Some((arguments.remove(index).value, arguments))
    }

    fn script_to_read(&mut self, name: &Word, arguments: &[Argument]) -> Option<&'l Source> {
        if self.is_open && name.text().contains('$') {
            return None;
        }
        let script = self.library.inline_script(name.text());
        if name.origin.is_direct(&self.calls) || script.is_none() && !name.origin.is_verbatim() {
            self.traces.inclusions.push(name.clone());
        }
        if script.is_none() {
            let values = arguments.iter().map(|argument| argument.value.text().into());
            self.traces.unread_arguments.extend(values);
            if !self.defers_absence {
                self.unknown(name);
            }
        }
        script.filter(|_| {
            self.reach != Reach::NoInlineScripts
                && !self.awaits_arguments(arguments)
                && self.may_follow(&name.origin)
        })
    }

    #[inline(never)]
    fn substitute(
        &mut self,
        Inclusion { script, name, arguments, .. }: &Inclusion<'_>,
    ) -> Option<Arc<Passage>> {
        let bytes = script.bytes();
        self.spend_bytes(bytes.len() + OPENING_COST, &name.origin).then_some(())?;
        let (whole, room) = (Span::new(bom_len(bytes), bytes.len()), self.budget.left.bytes);
        let made = self.caches.drafts.substitute(bytes, whole, arguments, room);
        self.spend_bytes(made.as_ref().map_or(usize::MAX, |&(_, work)| work), &name.origin);
        let is_doubtful = name.origin.passage.is_doubtful || name.is_unresolved;
        Some(Passage::rewritten(script, made?.0, Some(name.clone()), is_doubtful))
    }

    #[cold]
    fn endless(&mut self, name: &Word) {
        let message =
            format!("inline scripts nest deeper than the limit of {INLINE_SCRIPT_NESTING}");
        let help = "a script that includes itself needs a path that changes, to end";
        self.report(&name.origin, rules::DEPTH_LIMIT.at(Span::at(0), message).with_help(help));
        self.nesting.is_unwinding = true;
    }

    fn nameless(&mut self, passage: &Arc<Passage>, entry: Entry<'_>) {
        if !(self.is_open && passage.bytes()[entry.span().range()].contains(&b'$')) {
            let found = rules::UNKNOWN_INLINE_SCRIPT.at(Span::at(0), "this names no script");
            self.report(&passage.at(entry.key().span()), found.with_help("add `script = path`"));
        }
    }

    fn unknown(&mut self, name: &Word) {
        let (library, text) = (self.library, name.text());
        let message = format!("there is no inline script {}", quoted(text));
        let found = rules::UNKNOWN_INLINE_SCRIPT.at(Span::at(0), message);
        let origin = name.part(0..text.len()).origin;
        self.findings.add(&origin, &self.calls, found.with_severity(library.absence()), |found| {
            let stem =
                text.strip_suffix(".txt").filter(|stem| library.inline_script(stem).is_some());
            offer(found, text, stem.or_else(|| library.inline_scripts.nearest(text)))
        });
    }
}
