//! CK3's reader directives: `@:define name = { }` keeps a text, which `@:insert name = { }` puts in.

use std::sync::Arc;

use modlang_base::Span;
use modlang_base::text::quoted;

use super::inline::Read;
use super::passage::Passage;
use super::variables::Variable;
use super::{Declaration, Expander, Word};
use crate::{Item, Value, rules};

/// A bare word that says what to do with the item after it.
#[derive(Clone, Copy)]
pub(super) enum Directive {
    Define,
    Insert,
    /// `@:log`, `@:assert` and the like, which leave nothing in the script.
    Other,
}

/// Macros are kept among the variables, whose reach they share, under names that no variable can have.
fn macro_key(name: &Word) -> Box<str> {
    format!(":{}", name.text()).into()
}

impl<'l> Expander<'l> {
    pub(super) fn directive(&self, value: Value<'_>) -> Option<Directive> {
        let word = value.as_scalar().filter(|word| !word.is_quoted())?;
        let directive = match word.bytes().strip_prefix(b"@:")? {
            b"define" => Directive::Define,
            b"insert" => Directive::Insert,
            _ => Directive::Other,
        };
        self.rules().has_directives.then_some(directive)
    }

    /// Carries out `directive` on `item`, and gives `read` the text that it inserts.
    #[cold]
    pub(super) fn obey(
        &mut self,
        directive: Directive,
        passage: &Arc<Passage>,
        item: Item<'_>,
        read: &mut Read<'_, 'l>,
    ) {
        let (name, block) = match item {
            Item::Entry(entry) => (entry.key(), entry.value().and_then(Value::as_block)),
            Item::Value(Value::Scalar(name)) => (name, None),
            _ => return,
        };
        let name = Word::read(passage, name);
        match (directive, block) {
            (Directive::Define, Some(body)) => {
                let text = Some(Arc::new(Declaration::local(name.clone(), body)));
                self.set_local(macro_key(&name), Variable { value: name.clone(), name, text });
            }
            (Directive::Insert, _) => {
                let arguments = block.map(|block| self.arguments(passage, block));
                self.insert(&name, &arguments.unwrap_or_default(), read);
            }
            _ => {}
        }
    }

    fn insert(
        &mut self,
        name: &Word,
        arguments: &[super::passage::Argument],
        read: &mut Read<'_, 'l>,
    ) {
        let known = self.look_up(&macro_key(name), name).and_then(|found| found.text.clone());
        let Some(definition) = known.filter(|_| !self.awaits_arguments(arguments)) else {
            self.leave_gap();
            if !self.is_open {
                let message = format!("no `@:define` before this defines {}", quoted(name.text()));
                let found = rules::UNKNOWN_NAME.at(Span::at(0), message);
                self.report(&name.origin, found.with_severity(self.library.absence()));
            }
            return;
        };
        if self.recurses_elsewhere(name) {
            return;
        }
        self.calls.push(name.clone());
        if let Some(text) = self.fill(name, &definition, arguments) {
            self.read_included(name, &text, read);
        }
        self.calls.pop();
    }
}
