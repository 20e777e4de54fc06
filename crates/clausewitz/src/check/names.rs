//! Names that are unknown, or stand where they cannot work.

use modlang_base::text::quoted;
use modlang_base::{Severity, Span};

use super::docs::{Documented, ScopeType};
use super::walk::{Spot, Walker};
use crate::expand::{CallKind, Content, ValueCall, Word, offer};
use crate::profile::Holds;
use crate::rules;

/// How many items are searched for a test of the scope's type, which excuses a name from another.
const GUARD_SEARCH: usize = 2000;

impl<'a> Walker<'a, '_> {
    pub fn documented(&self, holds: Holds, name: &str) -> Option<&'a Documented> {
        let docs = self.docs?;
        if holds == Holds::Triggers { &docs.triggers } else { &docs.effects }.get(name)
    }

    /// Judges `key`, a trigger or effect whose lower-case text is `name`. Gives `false` if the logs lack it.
    pub fn check_name(
        &mut self,
        key: &Word,
        name: &str,
        holds: Holds,
        this: Option<ScopeType>,
    ) -> bool {
        if let Some(documented) = self.documented(holds, name) {
            self.check_scope(key, holds.noun(), documented, this);
            return true;
        }
        let library = &self.mods.library;
        let scripted = library.definitions(holds.scripted());
        if !name.starts_with(char::is_alphabetic) || scripted.get(key.text()).is_some() {
            return false;
        }
        let seeks_near = !self.findings.is_full(&rules::UNKNOWN_NAME, library.absence());
        let Some(docs) = self.docs else { return true };
        if self.documented(holds.opposite(), name).is_some() {
            self.misplaced(key, holds.opposite().noun(), holds, Severity::Error);
            return false;
        }
        let own = if holds == Holds::Triggers { &docs.triggers } else { &docs.effects };
        let slip = own.within(1, name).or_else(|| docs.links.within(1, name));
        let near_scripted = seeks_near.then(|| scripted.nearest(name)).flatten();
        if near_scripted.is_some_and(|near| key.is(near)) {
            return false;
        }
        let least = if slip.is_some() { Severity::Warning } else { Severity::Note };
        let message = format!("there is no {} {}", holds.noun(), quoted(key.text()));
        let found = rules::UNKNOWN_NAME
            .at(Span::at(0), message)
            .with_severity(library.absence().max(least));
        self.report(key, found, |found| {
            offer(found, key.text(), slip.or(near_scripted).or_else(|| own.nearest(name)))
        });
        false
    }

    /// Where the chain of links `key` leads, if it is one. `name` is its text in lower case.
    pub fn follow(&mut self, key: &Word, name: &str, spot: Spot) -> Option<Option<ScopeType>> {
        let (scopes, docs) = (spot.scopes, self.docs.filter(|_| spot.is_sure));
        let (mut this, mut start) = (scopes.this, 0);
        for written in name.split('.') {
            let link = written.trim_end_matches('?');
            let range = start..start + link.len();
            let is_first = start == 0;
            start += written.len() + 1;
            let link = link.strip_prefix("hidden:").unwrap_or(link);
            let repeats = |word: &str| {
                (1..=4).find(|&times| link.len() == 4 * times && link == word.repeat(times))
            };
            this = match docs.and_then(|docs| docs.links.get(link)) {
                _ if link == "this" => this,
                _ if link == "root" => scopes.root,
                _ if let Some(times) = repeats("prev") => {
                    scopes.previous[times - 1].filter(|_| is_first)
                }
                _ if link.contains(':') || repeats("from").is_some() => None,
                Some(documented) => {
                    self.check_scope(&key.part(range), "link", documented, this);
                    documented.output
                }
                None if name.contains('.') => {
                    if spot.is_sure {
                        self.check_link(&key.part(range), link);
                    }
                    None
                }
                None => return None,
            };
        }
        Some(this)
    }

    /// A chain may also end in a variable, so only a slip of a long link is reported.
    fn check_link(&mut self, word: &Word, link: &str) {
        if let Some(near) =
            self.docs.filter(|_| link.len() > 3).and_then(|docs| docs.links.within(1, link))
        {
            let found = rules::UNKNOWN_NAME
                .at(Span::at(0), format!("there is no link {}", quoted(word.text())));
            self.report(word, found.with_severity(Severity::Warning), |found| {
                offer(found, word.text(), Some(near))
            });
        }
    }

    fn check_scope(
        &mut self,
        key: &Word,
        noun: &str,
        documented: &Documented,
        this: Option<ScopeType>,
    ) {
        let (Some(docs), Some(this)) = (self.docs, this) else { return };
        let fits = documented.scopes.is_empty() || documented.scopes.contains(&this);
        if fits || self.findings.is_full(&rules::WRONG_SCOPE, Severity::Error) || self.is_guarded()
        {
            return;
        }
        let fitting: Vec<_> =
            documented.scopes.iter().map(|&scope| docs.scope_name(scope)).collect();
        let (name, this) = (quoted(key.text()), docs.scope_name(this));
        let message = format!("the {noun} {name} does not work in {this} scope");
        let help = format!("it works in: {}", fitting.join(", "));
        self.report(key, rules::WRONG_SCOPE.at(Span::at(0), message).with_help(help), |found| {
            found
        });
    }

    /// Whether script near here asks for the type of its scope, and so is written for several.
    fn is_guarded(&self) -> bool {
        let mut pending: Vec<_> = self.blocks.iter().map(|block| block.iter()).collect();
        let mut left = GUARD_SEARCH;
        while let Some(items) = pending.last_mut().filter(|_| left > 0) {
            let Some(node) = items.next() else {
                pending.pop();
                continue;
            };
            left -= 1;
            match &node.content {
                _ if node.is("is_scope_type") => return true,
                Content::Call(call) if call.kind == CallKind::Trigger => {
                    pending.push(call.body.iter())
                }
                Content::Block(inner) if node.key.as_ref().is_some_and(is_in_same_scope) => {
                    pending.push(inner.iter())
                }
                _ => {}
            }
        }
        false
    }

    pub fn check_script_value(&mut self, word: &Word) {
        let library = &self.mods.library;
        // Where the game is not known, `value:` may mean something else.
        if !self.profile.expansion.has_value_calls || library.game.is_none() {
            return;
        }
        let Some(call) = ValueCall::read(word.text()) else { return };
        let (values, name) = (library.definitions(CallKind::Value), word.part(call.name));
        if values.get(name.text()).is_none() && !name.text().contains('$') {
            let message = format!("there is no script value {}", quoted(name.text()));
            let found =
                rules::UNKNOWN_NAME.at(Span::at(0), message).with_severity(library.absence());
            self.report(&name, found, |found| {
                offer(found, name.text(), values.nearest(name.text()))
            });
        }
    }
}

fn is_in_same_scope(key: &Word) -> bool {
    let words =
        ["limit", "if", "else_if", "and", "or", "not", "nor", "nand", "this", "prev", "root"];
    words.iter().any(|word| key.is(word))
}
