//! Triggers, effects and changes of scope.

use clausewitz_cwt::{Field, Form, Member, Value};
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity};
use smallvec::SmallVec;

use super::alternatives::Fields;
use super::fit::{Fit, Misfit, is_bool, may_name_number, number};
use super::guide::{Objector, Support};
use super::inspector::{Finding, Inspected, Site, is_settled, saying};
use super::links::{LinkFault, Route};
use super::scopes::{Scope, Scopes};
use super::{
    Breach, Demand, Doubt, Expected, Grounds, Guide, Inspector, Schemas, Subject, Trail, typos,
};
use crate::check::docs::{Documented, Takes};
use crate::check::walk::{is_iterator, is_tag, lowered};
use crate::expand::{CallKind, Content, Node, Word};
use crate::index::{Mention, Mode};
use crate::profile::{Holds, Keyword, Kind};
use crate::rules;

/// How many items are searched for a test of the scope's type, which excuses a name from another.
const GUARD_SEARCH: usize = 2000;

impl<'a> Guide<'a> {
    pub(super) fn mistyped_statement(&self, holds: Holds, name: &str) -> Option<&'a str> {
        (self.docs.and_then(|docs| typos::among_names(name, docs.statements(holds))))
            .or_else(|| typos::among_names(name, &self.schemas?.statements(holds).names))
    }

    /// The scope that a country's tag or a province's number stands for, if `key` is one.
    fn named_scope(&self, key: &str) -> Option<Option<Scope>> {
        let rules = self.profile.naming;
        let is_number = key.bytes().all(|byte| byte.is_ascii_digit());
        let scope = if is_number { rules.numbered_scope } else { is_tag(key).then_some("country") };
        scope.filter(|_| rules.has_bare_names).map(|name| self.scope_named(name))
    }
}

impl<'a> Inspector<'a> {
    /// Whether the item is known as one of `holds`, or as a change of scope.
    pub(super) fn is_statement(&self, site: &Site<'_>, holds: Holds) -> bool {
        self.guide.knows(holds, site.name)
            || site.node.call().is_some_and(|call| call.kind != CallKind::Value)
            || site.meaning.keyword.is_some() && site.node.block().is_some()
            || site.node.key.is_some()
                && self.guide.follow(site.name, site.scopes(), &self.saved).is_some()
    }

    pub(super) fn statement(&mut self, site: &Site<'_>, holds: Holds) -> Inspected {
        let known = |within| Inspected { within, is_known: true, ..Inspected::default() };
        let entering = |this| {
            let scopes = if site.name == "from" {
                site.scopes().entering_from()
            } else {
                site.scopes().entering(this)
            };
            Expected::only(scopes).holding(holds)
        };
        if site.node.call().is_some_and(|call| call.kind != CallKind::Value) {
            return site.opaque();
        }
        let has_block = site.node.block().is_some();
        let keyword = site.meaning.keyword.filter(|_| has_block);
        let documented = self.guide.documented(holds, site.name);
        let aliases = self.guide.aliases(holds, site.name);
        let is_listed = documented.is_some() || !aliases.is_empty();

        // `leader = { }` changes the scope, although a trigger may have the same name.
        let may_be_link =
            keyword.is_none() && (!is_listed || has_block && !self.has_own_fields(aliases));
        if may_be_link && let Some(route) = self.guide.follow(site.name, site.scopes(), &self.saved)
        {
            let target = route.target;
            self.check_route(site, site.word, route);
            if let Some(word) = site.node.word() {
                self.check_chain(site, word, &lowered(word));
            }
            // A number may be compared with a formula.
            let is_compared = site.node.operator.is_some_and(|own| {
                !matches!(own, crate::Operator::Equal | crate::Operator::Exists)
            });
            let is_value = target.is_some_and(|scope| self.guide.scope_name(scope) == "value");
            return known(if is_compared || is_value {
                site.opaque().within
            } else {
                entering(target)
            });
        }
        if !is_listed {
            return match (keyword, self.guide.named_scope(site.word.text())) {
                (Some(_), _) => known(Expected::only(self.scopes_in_keyword(site))),
                (None, Some(scope)) if has_block => known(entering(scope)),
                _ => self.unlisted(site, holds),
            };
        }

        let support = Support::of(documented, aliases);
        self.check_scope(site, site.word, holds.noun(), support, site.scopes().this);
        self.note_use_of_sender(site, holds.noun(), support);
        self.note_firing(site);
        self.note_saved_scope(site);
        let mut within = Expected::only(site.scopes().lost());
        let is_left_to_docs = site.node.word().is_some()
            && documented.is_some_and(|own| own.takes != Takes::Unknown)
            && self.guide.schemas.is_some_and(Schemas::is_draft);
        if self.is_as_documented(site, documented) {
            // Either the docs or the schemas may vouch for a value.
        } else if aliases.is_empty() || is_left_to_docs {
            self.check_documented_value(site, documented);
        } else {
            let fields: Fields<'a> = aliases.iter().collect();
            let scopes =
                if keyword.is_some() { self.scopes_in_keyword(site) } else { site.scopes() };
            within = self.value(site, &fields, Expected::only(scopes));
            if fields.iter().all(|field| matches!(field.value, Value::Word(Form::Any))) {
                self.check_documented_value(site, documented);
            }
        }
        if holds == Holds::Triggers && within.holds == Some(Holds::Effects) {
            // No trigger runs effects, whatever a schema says.
            within = Expected::only(within.scopes).holding(holds);
        }
        if keyword.is_some() {
            within = self.within_keyword(site, within, holds);
        } else if has_block && is_iterator(site.name) {
            within.scopes = self.scopes_in_iterator(site, documented, aliases, within.scopes);
        }
        known(within)
    }

    /// Judges the links in a value.
    pub(super) fn check_chain(&mut self, site: &Site<'_>, word: &Word, text: &str) {
        if !text.starts_with(char::is_alphabetic) || !is_settled(word) {
            return;
        }
        // A bare word may as well be a variable or a definition of that name.
        let is_scope = site.meaning.takes_scope || is_tag(word.text());
        if !is_scope && !text.bytes().any(|byte| matches!(byte, b'.' | b':')) {
            return;
        }
        let route = self.guide.follow(text, site.scopes(), &self.saved).or_else(|| {
            let meant = self.guide.shortened_link(word.text())?;
            Some(Route { target: None, fault: Some((0..text.len(), LinkFault::TypoOf(meant))) })
        });
        if let Some(route) = route {
            self.check_route(site, word, route);
        }
    }

    fn has_own_fields(&self, aliases: &[Field]) -> bool {
        aliases.iter().any(|field| match field.value {
            Value::Block(block) => {
                self.guide.sources(block).any(|source| !source.fields().is_empty())
            }
            _ => false,
        })
    }

    fn scopes_in_keyword(&self, site: &Site<'_>) -> Scopes {
        let items = site.node.block().unwrap_or_default();
        let is_switch =
            matches!(site.meaning.keyword, Some(Keyword::Switch | Keyword::InvertedSwitch));
        let asks_type =
            is_switch && items.iter().filter_map(Node::word).any(|own| own.is("is_scope_type"));
        if asks_type { site.scopes().lost() } else { site.scopes() }
    }

    /// The profile knows the language's own words better than the schemas do.
    fn within_keyword(&self, site: &Site<'_>, described: Expected, holds: Holds) -> Expected {
        let is_agreed = described.holds.is_none_or(|own| own == holds) && described.has_fields();
        let within = if is_agreed { described } else { Expected::default() };
        Expected { scopes: self.scopes_in_keyword(site), ..within }
    }

    fn scopes_in_iterator(
        &self,
        site: &Site<'_>,
        documented: Option<&Documented>,
        aliases: &[Field],
        described: Scopes,
    ) -> Scopes {
        let member = || {
            let (_, list) = site.name.split_once('_')?;
            self.guide.scope_named(self.guide.profile.member_scope(list)?)
        };
        let sure = documented.and_then(|own| self.guide.scope_of_docs(own.output?)).or_else(member);
        if sure.is_none() && aliases.iter().any(|field| !field.scope_changes.is_empty()) {
            described
        } else {
            site.scopes().entering(sure)
        }
    }

    fn note_saved_scope(&mut self, site: &Site<'_>) {
        let saves = site.name.starts_with("save_") && site.name.ends_with("_as");
        if let Some(name) = site.node.word().filter(|_| saves) {
            self.saved.save(&lowered(name), site.scopes().this);
        }
    }

    fn is_as_documented(&self, site: &Site<'_>, documented: Option<&Documented>) -> bool {
        let (Some(documented), Some(word)) = (documented, site.node.word()) else { return false };
        match documented.takes {
            Takes::Bool => is_bool(&lowered(word)),
            Takes::Number => number(word.text()).is_some(),
            Takes::Scope | Takes::Unknown => false,
        }
    }

    fn check_documented_value(&mut self, site: &Site<'_>, documented: Option<&Documented>) {
        let Some(word) = site.node.word().filter(|word| is_settled(word)) else { return };
        let text = lowered(word);
        let is_chain = self.guide.follow(&text, site.scopes(), &self.saved).is_some();
        let wanted = match documented.map_or(Takes::Unknown, |own| own.takes) {
            Takes::Bool if !self.guide.may_be_bool(&text) => "`yes` or `no`",
            Takes::Number if !may_name_number(&text) && text.matches('.').count() < 2 => "a number",
            Takes::Scope if !is_chain && (is_bool(&text) || is_tag(word.text())) => "a scope",
            _ if text.contains(':') || site.meaning.takes_scope => {
                return self.check_chain(site, word, &text);
            }
            _ => return,
        };
        let build = |found| {
            let (key, value) = (quoted(site.word.text()), quoted(word.text()));
            saying(found, format!("{key} takes {wanted}, not {value}"), None)
        };
        let demand = Some(Demand::new(None, Breach::Value(Misfit::Form), site.name));
        let finding =
            Finding { rule: &rules::WRONG_VALUE, demand, grounds: Grounds::Firm, build: &build };
        self.report(word, site.trail, finding);
    }

    /// A key that neither the docs nor the schemas list among `holds`.
    fn unlisted(&mut self, site: &Site<'_>, holds: Holds) -> Inspected {
        let is_scripted =
            self.library.definitions(holds.scripted()).get(site.word.text()).is_some();
        let is_language = site.name == "inline_script" || site.meaning.keyword.is_some();
        if is_scripted || is_language || !site.name.starts_with(char::is_alphabetic) {
            return site.opaque();
        }
        let at = self.standpoint(site.scopes());
        let mut fields = Fields::new();
        let mut members: SmallVec<[&Member; 8]> = SmallVec::new();
        for field in self.guide.group(holds).into_iter().flat_map(|group| group.patterns()) {
            // Links and numbers have been tried.
            let Some(form @ Form::Member(member)) = &field.key else { continue };
            match self.guide.fit_key(site.name, form, at) {
                Fit::Yes if self.guide.lists(member, site.name) => fields.push(field),
                Fit::Yes | Fit::Maybe(_) => members.push(member),
                Fit::No(_) => {}
            }
        }
        if self.takes_shape(site, &fields) {
            let within = self.value(site, &fields, Expected::only(site.scopes()));
            return Inspected { within, is_known: true, ..Inspected::default() };
        }
        if self.guide.knows(holds.opposite(), site.name) && !site.meaning.is_link {
            self.misplaced(site, holds);
            return Inspected { is_known: true, ..site.opaque() };
        } else if !site.meaning.is_link || self.guide.knows_every_link() {
            self.doubt_statement(site, holds, &members);
        }
        site.opaque()
    }

    fn doubt_statement(&mut self, site: &Site<'_>, holds: Holds, members: &[&Member]) {
        let reason = if holds == Holds::Triggers { &Holds::Triggers } else { &Holds::Effects };
        if !self.is_new_doubt(site.word, site.trail, reason)
            || self.is_in_usage(site)
            || !site.meaning.field_of.is_empty()
        {
            return;
        }
        let is_switch = site.node.word().is_some_and(|word| word.to_bool().is_some());
        let is_listed_in_full = self.guide.group(holds).is_some() || self.guide.knows_every_link();
        // Without a list of links, a block may be one, as `faction_leader` is.
        let may_lack_verb = is_switch
            || !self.guide.is_field_anywhere(site.name)
                && (is_listed_in_full || site.node.block().is_none());
        let with_verb = || {
            let mut full = ["is_", "has_"].into_iter().map(|verb| format!("{verb}{}", site.name));
            full.find(|full| holds == Holds::Triggers && self.guide.knows(holds, full))
        };
        let link = || self.guide.mistyped_link(site.name);
        let typo_of = self.guide.mistyped_statement(holds, site.name).or_else(link);
        let typo_of = typo_of.or_else(|| self.mistyped_field(site)).map(Into::into);
        let is_sure = site.trail.is_sure || site.trail.expected.holds.is_some();
        let typo_of =
            typo_of.or_else(|| with_verb().filter(|_| is_sure && may_lack_verb).map(Into::into));
        let typo_of = typo_of.or_else(|| {
            self.guide.shortened_link(site.word.text()).filter(|_| is_sure && !is_switch)
        });
        if typo_of.is_none() && !(is_sure && is_listed_in_full) {
            return;
        }
        let is_certain =
            is_sure && self.guide.docs.is_some() && self.guide.profile.naming.has_whole_docs;
        self.observations.doubts.push(Doubt {
            mention: Mention::new(
                &Kind::fixed(holds.noun()),
                Mode::Uses,
                site.word,
                site.trail.calls,
            ),
            subject: Subject::Statement {
                is_certain,
                is_no_call: is_certain && self.holds_statements(site, holds),
            },
            candidates: self.candidates(site.word, members),
            typo_of,
            near: self.near_statement(site, holds).map(Into::into),
            place: None,
        });
    }

    /// Whether the item's block holds triggers or effects, which the arguments of a call are not.
    fn holds_statements(&self, site: &Site<'_>, holds: Holds) -> bool {
        let items = site.node.block().unwrap_or_default();
        let is_statement = |item: &Node| {
            item.call().is_some()
                || item.key.as_ref().is_some_and(|key| {
                    key.text().contains('_') && self.guide.knows(holds, key.text())
                })
        };
        !items.is_empty() && items.iter().all(is_statement)
    }

    /// What to suggest for an unknown name. Without the base game it is not reported by itself.
    fn near_statement(&self, site: &Site<'_>, holds: Holds) -> Option<&'a str> {
        if !self.library.has_base {
            return None;
        }
        (self.library.definitions(holds.scripted()).nearest(site.name))
            .or_else(|| self.guide.docs?.statements(holds).nearest(site.name))
            .or_else(|| self.guide.schemas?.statements(holds).names.nearest(site.name))
    }

    fn misplaced(&mut self, site: &Site<'_>, holds: Holds) {
        let other = holds.opposite();
        let is_documented = self.guide.documented(other, site.name).is_some();
        let is_error = is_documented && site.trail.is_sure && site.trail.holds == holds;
        let block =
            site.trail.expected.blocks().next().map(|block| self.guide.block(block).place());
        let alias = self.guide.support(other, site.name).place().filter(|_| !is_documented);
        let place = block.filter(|_| !is_error).or(alias);
        let build = |found: Diagnostic| {
            let name = quoted(site.word.text());
            let message = format!("the {} {name} stands among {}s", other.noun(), holds.noun());
            let found = saying(found, message, place).with_help(holds.way_out());
            if is_error { found } else { found.with_severity(Severity::Warning) }
        };
        let demand = Demand::new(place, Breach::Misplaced, site.name);
        let demand = Some(demand).filter(|_| !is_error);
        let finding =
            Finding { rule: &rules::MISPLACED_NAME, demand, grounds: Grounds::Firm, build: &build };
        self.report(site.word, site.trail, finding);
    }

    fn check_route(&mut self, site: &Site<'_>, word: &Word, route: Route<'a>) {
        let Some((range, fault)) = route.fault else { return };
        let link = word.part(range);
        match fault {
            LinkFault::WrongScope(support, this) => {
                self.check_scope(site, &link, "link", support, Some(this))
            }
            LinkFault::TypoOf(near) if self.is_new_doubt(&link, site.trail, &GUARD_SEARCH) => {
                self.observations.doubts.push(Doubt {
                    mention: Mention::new(
                        &Kind::fixed("scope or link"),
                        Mode::Uses,
                        &link,
                        site.trail.calls,
                    ),
                    subject: Subject::Link,
                    candidates: Vec::new(),
                    typo_of: Some(near),
                    near: None,
                    place: None,
                });
            }
            LinkFault::TypoOf(_) => {}
        }
    }

    fn check_scope(
        &mut self,
        site: &Site<'_>,
        word: &Word,
        noun: &str,
        support: Support<'a>,
        this: Option<Scope>,
    ) {
        let Some((this, objector)) =
            this.and_then(|this| Some((this, self.guide.objector(support, this)?)))
        else {
            return;
        };
        if self.has_reported(&rules::WRONG_SCOPE, word) || is_guarded(site.trail.blocks) {
            return;
        }
        let (scope, fitting) = (self.guide.scope_name(this), self.guide.supported_names(support));
        let falls_back =
            self.guide.profile.naming.falls_back_to_owner && fitting.contains(&"country");
        let of_support = support.place().filter(|_| objector == Objector::Schemas);
        // The line that says which scope this is can be as wrong as the one that says where a name works.
        let of_scope = self.guide.origin(this).filter(|_| !falls_back);
        let place = of_support.or(of_scope);
        let is_sure = objector == Objector::Docs && this.is_sure();
        let build = |found: Diagnostic| {
            let message =
                format!("the {noun} {} does not work in {scope} scope", quoted(word.text()));
            let found = saying(found, message, place)
                .with_help(format!("it works in: {}", fitting.join(", ")));
            if falls_back {
                found.with_severity(Severity::Note)
            } else if is_sure && !may_be_passed_over(site.trail) {
                found
            } else {
                found.with_severity(Severity::Warning)
            }
        };
        let demand = Demand::new(of_scope.or(of_support), Breach::Scope, &lowered(word));
        let demand = Some(demand).filter(|_| !is_sure);
        let finding =
            Finding { rule: &rules::WRONG_SCOPE, demand, grounds: Grounds::Firm, build: &build };
        self.report(word, site.trail, finding);
    }
}

/// Whether this is called script under a `limit`, which the callers in another scope may never meet.
fn may_be_passed_over(trail: &Trail<'_>) -> bool {
    let has_limit = |block: &&[Node]| block.first().is_some_and(|first| first.is("limit"));
    !trail.calls.is_empty() && trail.blocks.iter().any(has_limit)
}

/// Whether script in or near `blocks` asks for the type of its scope, and so is written for several.
pub(super) fn is_guarded(blocks: &[&[Node]]) -> bool {
    let mut pending: Vec<_> = blocks.iter().map(|block| block.iter()).collect();
    let mut left = GUARD_SEARCH;
    while let Some(items) = pending.last_mut().filter(|_| left > 0) {
        let Some(node) = items.next() else {
            pending.pop();
            continue;
        };
        left -= 1;
        match &node.content {
            _ if node.is("is_scope_type") => return true,
            Content::Call(call) if call.kind == CallKind::Trigger => pending.push(call.body.iter()),
            Content::Block(inner) if node.key.as_ref().is_some_and(is_in_same_scope) => {
                pending.push(inner.iter());
            }
            _ => {}
        }
    }
    false
}

fn is_in_same_scope(key: &Word) -> bool {
    let words =
        ["limit", "if", "else_if", "and", "or", "not", "nor", "nand", "this", "prev", "root"];
    words.iter().any(|word| key.is(word))
}
