//! `inline_script`, which stands for the items of another file.

use std::sync::Arc;

use memchr::memmem;
use modlang_base::text::{bom_len, quoted};
use modlang_base::{Source, Span};

use super::passage::{Argument, Passage, Rewritten};
use super::{Expander, Word, offer};
use crate::{Block, Entry, Game, Value, rules};

/// Searching a text for a parameter is charged as reading one in this many of its bytes.
const SEARCH_DISCOUNT: usize = 64;

/// What opening a script costs besides its text, so that empty ones cannot multiply without end.
pub(super) const OPENING_COST: usize = 128;

impl Expander<'_> {
    pub(super) fn is_inclusion(&self, entry: Entry<'_>) -> bool {
        entry.key().bytes().eq_ignore_ascii_case(b"inline_script")
            && self.library.may_be(|game| game == Game::Stellaris)
    }

    /// Gives `read` the text that the `inline_script` at `entry` stands for.
    pub(super) fn include(
        &mut self,
        passage: &Arc<Passage>,
        entry: Entry<'_>,
        read: &mut dyn FnMut(&mut Self, &Arc<Passage>, Block<'_>),
    ) {
        let Some(included) = self.included(passage, entry) else {
            self.is_after_gap = true;
            return;
        };
        self.inline_depth += 1;
        if self.descend(|| passage.at(entry.key().span())) {
            self.reread(&included, |this, root| read(this, &included, root));
            self.depth -= 1;
        }
        self.inline_depth -= 1;
        self.is_unwinding &= self.inline_depth > 0;
    }

    #[inline(never)]
    fn included(&mut self, passage: &Arc<Passage>, entry: Entry<'_>) -> Option<Arc<Passage>> {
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
        let text = self.substitute(script, &arguments, &name)?;
        let is_doubtful = passage.is_doubtful || name.is_unresolved;
        Some(Passage::rewritten(script, text, Some(name), is_doubtful))
    }

    /// Each argument is put into the result of the one before, so `$$key$$` can name a later one.
    fn substitute(
        &mut self,
        script: &Source,
        arguments: &[Argument],
        name: &Word,
    ) -> Option<Rewritten> {
        let bytes = script.bytes();
        self.spend_bytes(bytes.len() + OPENING_COST, &name.origin).then_some(())?;
        let mut text = Rewritten::new(arguments);
        text.copy(bytes, Span::new(bom_len(bytes), bytes.len()));
        for (index, argument) in arguments.iter().enumerate() {
            let parameter = ["$", &argument.name, "$"].concat();
            let value = argument.value.text.as_bytes();
            let starts: Vec<_> = memmem::find_iter(&text.bytes, &parameter).collect();
            let growth = starts.len().saturating_mul(value.len().max(parameter.len()));
            let cost = growth.saturating_add(text.bytes.len() / SEARCH_DISCOUNT);
            self.spend_bytes(cost, &name.origin).then_some(())?;
            if !starts.is_empty() {
                text.replace(&starts, parameter.len(), index, value);
            }
        }
        Some(text)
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
