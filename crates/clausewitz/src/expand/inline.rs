//! `inline_script`, which stands for the items of another file.

use std::sync::Arc;

use modlang_base::text::{bom_len, quoted};
use modlang_base::{Source, Span};

use super::passage::{Argument, Passage, Rewritten};
use super::{Expander, Node, Word, offer};
use crate::limits::INLINE_SCRIPT_NESTING;
use crate::{Block, Entry, Game, Value, rules};

/// Searching a text for a parameter is charged as reading one in this many of its bytes.
const SEARCH_DISCOUNT: usize = 64;

/// What opening a script costs besides its text, so that empty ones cannot multiply without end.
pub(super) const OPENING_COST: usize = 512;

/// A larger result is not copied to be remembered; its parts are.
const COPIED_ITEMS: usize = 200;

type Read<'r, 'l> = dyn FnMut(&mut Expander<'l>, &Arc<Passage>, Block<'_>) + Send + 'r;

struct Inclusion<'l> {
    script: &'l Source,
    name: Word,
    arguments: Vec<Argument>,
}

/// Room for a script's text while its arguments are put in, one after the other.
#[derive(Default)]
pub(super) struct Drafts {
    text: Rewritten,
    next: Rewritten,
    starts: Vec<usize>,
}

fn is_blank(script: &Source) -> bool {
    script.bytes()[bom_len(script.bytes())..].iter().all(u8::is_ascii_whitespace)
}

impl<'l> Expander<'l> {
    pub(super) fn is_inclusion(&self, entry: Entry<'_>) -> bool {
        entry.key().bytes().eq_ignore_ascii_case(b"inline_script")
            && self.library.may_be(|game| game == Game::Stellaris)
    }

    /// Appends what the `inline_script` at `entry` comes to.
    pub(super) fn splice(&mut self, passage: &Arc<Passage>, entry: Entry<'_>, out: &mut Vec<Node>) {
        let Some(inclusion) = self.inclusion(passage, entry) else { return };
        let signature =
            self.signature(&inclusion.name, &inclusion.arguments, self.locals.identity());
        // At the top of a file a script defines things, which is more than its nodes show.
        let is_nested = self.depth > 0;
        if is_nested && let Some(nodes) = self.recall(&signature, &inclusion.name) {
            out.extend_from_slice(&nodes);
            return;
        }
        let (mark, start, revisions) = (self.mark(), out.len(), self.revisions);
        self.read_inclusion(inclusion, &mut |this, passage, root| this.items(passage, root, out));
        let is_repeatable = is_nested && self.revisions == revisions && !self.is_after_gap;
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
            if self.is_inclusion(entry) {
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
        let Some(included) = self.substitute(&inclusion) else { return };
        self.inline_depth += 1;
        if self.inline_depth <= INLINE_SCRIPT_NESTING {
            self.with_stack(&included, |this| {
                this.reread(&included, |this, root| read(this, &included, root))
            });
        } else {
            self.endless(&inclusion.name);
        }
        self.inline_depth -= 1;
        self.is_unwinding &= self.inline_depth > 0;
    }

    /// The script and arguments that `entry` names, unless there is nothing to read.
    #[inline(never)]
    fn inclusion(
        &mut self,
        passage: &Arc<Passage>,
        entry: Entry<'_>,
    ) -> Option<Box<Inclusion<'l>>> {
        let inclusion = self.resolve_inclusion(passage, entry);
        self.is_after_gap |= inclusion.is_none();
        inclusion.filter(|inclusion| !is_blank(inclusion.script)).map(Box::new)
    }

    fn resolve_inclusion(
        &mut self,
        passage: &Arc<Passage>,
        entry: Entry<'_>,
    ) -> Option<Inclusion<'l>> {
        let (name, arguments) = match entry.value()? {
            Value::Scalar(name) => (self.word(passage, name), Vec::new()),
            value => {
                let mut arguments = self.arguments(passage, value.as_block()?);
                let is_script = |argument: &Argument| argument.name.eq_ignore_ascii_case("script");
                let Some(index) = arguments.iter().position(is_script) else {
                    self.nameless(passage, entry);
                    return None;
                };
                (arguments.remove(index).value, arguments)
            }
        };
        if self.is_open && name.text.contains('$') {
            return None;
        }
        let Some(script) = self.library.inline_script(&name.text) else {
            self.unknown(&name);
            return None;
        };
        if self.awaits_arguments(&arguments) || !self.may_follow(&name.origin) {
            return None;
        }
        Some(Inclusion { script, name, arguments })
    }

    /// Each argument is put into the result of the one before, so `$$key$$` can name a later one.
    #[inline(never)]
    fn substitute(
        &mut self,
        Inclusion { script, name, arguments }: &Inclusion<'_>,
    ) -> Option<Arc<Passage>> {
        let bytes = script.bytes();
        self.spend_bytes(bytes.len() + OPENING_COST, &name.origin).then_some(())?;
        let mut drafts = std::mem::take(&mut self.drafts);
        let Drafts { text, next, starts } = &mut drafts;
        text.clear();
        text.copy(bytes, Span::new(bom_len(bytes), bytes.len()));
        for (index, argument) in arguments.iter().enumerate() {
            let (length, value) =
                (argument.name.len() + "$$".len(), argument.value.text.as_bytes());
            let mut searched = text.bytes.len() / SEARCH_DISCOUNT;
            starts.clear();
            for start in memchr::memchr_iter(b'$', &text.bytes) {
                let rest = text.bytes[start + 1..].strip_prefix(argument.name.as_bytes());
                if rest.is_some_and(|rest| rest.starts_with(b"$"))
                    && starts.last().is_none_or(|last| last + length <= start)
                {
                    starts.push(start);
                }
                searched += 1 + length / SEARCH_DISCOUNT;
            }
            let growth = starts.len().saturating_mul(value.len().max(length));
            self.spend_bytes(growth.saturating_add(searched), &name.origin).then_some(())?;
            if !starts.is_empty() {
                next.rewrite(text, starts, length, index, value);
                std::mem::swap(text, next);
            }
        }
        let text = text.with_arguments(arguments);
        self.drafts = drafts;
        let is_doubtful = name.origin.passage.is_doubtful || name.is_unresolved;
        Some(Passage::rewritten(script, text, Some(name.clone()), is_doubtful))
    }

    #[cold]
    fn endless(&mut self, name: &Word) {
        let message =
            format!("inline scripts nest deeper than the limit of {INLINE_SCRIPT_NESTING}");
        let help = "a script that includes itself needs a path that changes, to end";
        self.report(&name.origin, rules::DEPTH_LIMIT.at(Span::at(0), message).with_help(help));
        self.is_unwinding = true;
    }

    fn nameless(&mut self, passage: &Arc<Passage>, entry: Entry<'_>) {
        if !(self.is_open && passage.bytes()[entry.span().range()].contains(&b'$')) {
            let found = rules::UNKNOWN_INLINE_SCRIPT.at(Span::at(0), "this names no script");
            self.report(&passage.at(entry.key().span()), found.with_help("add `script = path`"));
        }
    }

    fn unknown(&mut self, name: &Word) {
        let (library, text) = (self.library, &*name.text);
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
