//! Chains of links, such as `owner.capital_scope`.

use std::ops::Range;

use clausewitz_cwt::Slot;
use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

use super::guide::{Guide, SchemaSupport, Support};
use super::scopes::{Origin, Scope, Scopes};
use super::typos;
use crate::check::walk::is_tag;
use crate::profile::Holds;

/// Where a chain leads, and the first thing that is wrong in it.
#[derive(Default)]
pub(super) struct Route<'a> {
    pub target: Option<Scope>,
    /// With the bytes of the link that it is about.
    pub fault: Option<(Range<usize>, LinkFault<'a>)>,
}

pub(super) enum LinkFault<'a> {
    WrongScope(Support<'a>, Scope),
    TypoOf(SmolStr),
}

/// The types of the scopes that script has saved under a name.
#[derive(Default)]
pub(super) struct SavedScopes {
    by_name: FxHashMap<SmolStr, Saved>,
    /// Counts the definitions. Another one may be run with another scope of the same name.
    definition: u32,
}

struct Saved {
    /// `None` once the file has saved two types under the name.
    scope: Option<Scope>,
    definition: u32,
}

/// One link that the docs or the schemas know.
#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    pub support: Support<'a>,
    pub output: Option<Scope>,
    pub description: Option<&'a str>,
}

impl SavedScopes {
    pub fn start_definition(&mut self) {
        self.definition += 1;
    }

    pub fn save(&mut self, name: &str, scope: Option<Scope>) {
        let definition = self.definition;
        let saved = self.by_name.entry(name.into()).or_insert(Saved { scope, definition });
        saved.scope = scope.filter(|new| saved.scope.is_some_and(|old| old.is(*new)));
        saved.definition = definition;
    }

    fn get(&self, name: &str) -> Option<Scope> {
        self.by_name.get(name).filter(|saved| saved.definition == self.definition)?.scope
    }
}

impl<'a> Guide<'a> {
    pub(super) fn link(&self, name: &str) -> Option<Link<'a>> {
        let declared =
            self.schemas.and_then(|own| Some(&own.schema.links()[*own.links.get(name)?]));
        self.merged_link(self.docs.and_then(|docs| docs.links.get(name)), declared)
    }

    /// The link that is written `prefix:data`.
    fn data_link(&self, prefix: &str) -> Option<Link<'a>> {
        let declared =
            self.schemas.and_then(|own| Some(&own.schema.links()[*own.data_links.get(prefix)?]));
        self.merged_link(self.docs.and_then(|docs| docs.data_links.get(prefix)), declared)
    }

    fn merged_link(
        &self,
        documented: Option<&'a crate::check::docs::Documented>,
        declared: Option<&'a clausewitz_cwt::Link>,
    ) -> Option<Link<'a>> {
        let (output, description) = match (documented, declared) {
            (Some(own), _) => {
                (own.output.and_then(|scope| self.scope_of_docs(scope)), Some(&*own.description))
            }
            (None, Some(own)) => {
                (own.output.and_then(|id| Scope::of_schema(id, Origin::LINK)), own.doc.as_deref())
            }
            (None, None) => return None,
        };
        let support = Support {
            by_docs: documented.map(|own| own.scopes.as_slice()),
            by_schemas: declared.map(SchemaSupport::Link),
        };
        Some(Link { support, output, description })
    }

    /// The link that `name` is one typo away from.
    pub(super) fn mistyped_link(&self, name: &str) -> Option<&'a str> {
        (self.docs.and_then(|docs| typos::among_names(name, &docs.links)))
            .or_else(|| typos::among_names(name, &self.schemas?.links))
    }

    /// What was meant, if `word` is a link without its `_scope` or a country's tag without its `c:`.
    pub(super) fn shortened_link(&self, word: &str) -> Option<SmolStr> {
        let full = format_smolstr!("{}_scope", word.to_ascii_lowercase());
        if !self.knows_every_link() {
            None
        } else if is_tag(word) && self.data_link("c").is_some() {
            Some(format_smolstr!("c:{word}"))
        } else {
            self.link(&full).map(|_| full)
        }
    }

    /// Whether every word that leads to a scope is a known link or has a prefix.
    pub(super) fn knows_every_link(&self) -> bool {
        let has_links = self.docs.is_some_and(|docs| docs.links.iter().next().is_some())
            || self.schemas.is_some_and(|schemas| schemas.links.iter().next().is_some());
        has_links && !self.profile.naming.has_bare_names
    }

    /// Follows `chain`, which is in lower case. `None` if it is a number, a date, or one word that is no link.
    pub(super) fn follow(
        &self,
        chain: &str,
        scopes: Scopes,
        saved: &SavedScopes,
    ) -> Option<Route<'a>> {
        if !chain.bytes().any(|byte| matches!(byte, b'.' | b':' | b'(' | b'@')) {
            return self.step(chain.trim_end_matches('?'), scopes, saved);
        } else if chain.bytes().all(|byte| byte.is_ascii_digit() || b".-".contains(&byte)) {
            return None;
        } else if chain.contains(['|', '(', '@', '^', ' ']) {
            return Some(Route::default());
        }
        let mut route = Route { target: scopes.this, fault: None };
        let mut start = 0;
        for written in chain.split('.') {
            let link = written.trim_end_matches('?');
            let scopes = if start == 0 { scopes } else { scopes.lost().entering(route.target) };
            let step =
                self.step(link, scopes, saved).unwrap_or_else(|| self.end(link, route.target));
            let shifted =
                |(range, fault): (Range<usize>, _)| (start + range.start..start + range.end, fault);
            route = Route { target: step.target, fault: route.fault.or(step.fault.map(shifted)) };
            if link == "from" && start > 0 {
                route.target = None;
            }
            start += written.len() + 1;
        }
        Some(route)
    }

    fn step(&self, link: &str, scopes: Scopes, saved: &SavedScopes) -> Option<Route<'a>> {
        let to = |target| Some(Route { target, fault: None });
        if let Some(slot) = Slot::named(link) {
            return to(scopes.get(slot));
        }
        let (known, length) = match link.split_once(':') {
            None => (self.link(link)?, link.len()),
            Some(("hidden", inner)) => {
                return to(self.link(inner).and_then(|known| known.output));
            }
            Some((prefix @ ("scope" | "event_target"), name)) => {
                let of_engine = self
                    .docs
                    .map(|docs| &docs.saved_scopes)
                    .filter(|names| names.get(name).is_none());
                let near = of_engine.and_then(|names| typos::among_names(name, names));
                let fault =
                    near.map(|near| (prefix.len() + 1..link.len(), LinkFault::TypoOf(near.into())));
                return Some(Route { target: saved.get(name), fault });
            }
            Some((prefix, _)) => match self.data_link(prefix) {
                Some(known) => return to(known.output),
                None => {
                    let near =
                        self.docs.and_then(|docs| typos::among_names(prefix, &docs.data_links));
                    let fault = near.map(|near| (0..prefix.len(), LinkFault::TypoOf(near.into())));
                    return Some(Route { target: None, fault });
                }
            },
        };
        Some(Route { target: known.output, fault: self.misuse(known.support, scopes.this, length) })
    }

    /// A chain may end in a trigger's value or in a variable, so only a typo of a link is a fault.
    fn end(&self, word: &str, this: Option<Scope>) -> Route<'a> {
        let fault = if !self.knows(Holds::Triggers, word) {
            let near =
                self.mistyped_link(word).map(SmolStr::from).or_else(|| self.shortened_link(word));
            near.map(|near| (0..word.len(), LinkFault::TypoOf(near)))
        } else if self.knows_every_link() {
            self.misuse(self.support(Holds::Triggers, word), this, word.len())
        } else {
            None
        };
        Route { target: None, fault }
    }

    fn misuse(
        &self,
        support: Support<'a>,
        this: Option<Scope>,
        length: usize,
    ) -> Option<(Range<usize>, LinkFault<'a>)> {
        let this = this.filter(|&this| self.objector(support, this).is_some())?;
        Some((0..length, LinkFault::WrongScope(support, this)))
    }
}
