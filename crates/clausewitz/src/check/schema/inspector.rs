//! Holds each item that the walk comes to against the docs and the schemas.

use clausewitz_cwt::{BlockId, Condition, Place};
use modlang_base::report::FINDINGS_LIMIT;
use modlang_base::{Diagnostic, Severity, Source, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::definitions::{Definition, meets};
use super::fit::Standpoint;
use super::links::SavedScopes;
use super::scopes::Scopes;
use super::{Demand, Grounds, Guide, Mismatch, Observations, Schemas};
use crate::check::walk::lowered;
use crate::expand::{Library, Node, Word};
use crate::profile::{Holds, Keyword, Meaning};

/// With more alternatives than this that fit a block equally well, its items are not judged.
const ALTERNATIVES: usize = 4;

pub(crate) struct Inspector<'a> {
    pub(super) guide: Guide<'a>,
    pub(super) library: &'a Library,
    pub(super) definitions: Vec<Definition<'a>>,
    /// The position in `definitions` of the first that each node makes.
    pub(super) by_node: FxHashMap<*const Node, usize>,
    /// The first definition that has each choice of subtypes.
    pub(super) varieties: FxHashMap<Vec<SmolStr>, u32>,
    pub(super) saved: SavedScopes,
    /// Whether names are worth doubting. Of the base game, only the demands that it breaks are wanted.
    pub(super) is_checked: bool,
    pub(super) is_in_scripted_effects: bool,
    /// The id of the event that the walk is in.
    pub(super) event: Option<SmolStr>,
    pub(super) observations: Observations,
    /// The doubts about text from elsewhere, each of which is noted once.
    pub(super) doubted: FxHashSet<(SmolStr, *const ())>,
    reported: FxHashSet<(&'static str, Source, Span)>,
    counts: FxHashMap<(&'static str, Option<Demand>), usize>,
}

/// What the docs and schemas say about the items of one block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Expected {
    pub scopes: Scopes,
    /// `Triggers` or `Effects`, if it is known to take those.
    pub holds: Option<Holds>,
    /// The schemas' blocks that it may be. None, if it takes nothing but what it `holds`.
    pub(super) blocks: [Option<BlockId>; ALTERNATIVES],
    /// A definition with the subtypes that choose among the fields.
    pub(super) definition: Option<u32>,
}

/// What became of one item.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inspected {
    /// What its block takes.
    pub within: Expected,
    /// Whether the docs or the schemas know its key here.
    pub is_known: bool,
    /// Whether they know it as a field, and not as a trigger or effect.
    pub is_field: bool,
    /// Whether its value can only be the key of a text.
    pub is_text: bool,
}

/// Where the walk is.
#[derive(Clone, Copy)]
pub(crate) struct Trail<'t> {
    pub expected: Expected,
    /// What the profile takes the item for.
    pub holds: Holds,
    /// Whether that is more than a guess.
    pub is_sure: bool,
    /// The names in the calls that lead here.
    pub calls: &'t [Word],
    /// The blocks around this place.
    pub blocks: &'t [&'t [Node]],
    /// The key of the innermost of them.
    pub owner: Option<&'t Word>,
}

/// One item, and where it stands.
pub(super) struct Site<'s> {
    pub node: &'s Node,
    /// Its key, or else its word.
    pub word: &'s Word,
    /// Its key in lower case. Empty if it has none.
    pub name: &'s str,
    pub meaning: &'s Meaning,
    pub trail: &'s Trail<'s>,
}

impl Expected {
    pub(super) fn blocks(&self) -> impl Iterator<Item = BlockId> + use<> {
        self.blocks.into_iter().flatten()
    }

    /// Whether a schema lists the block's fields.
    pub fn has_fields(&self) -> bool {
        self.blocks[0].is_some()
    }

    /// The same, in a block that the profile takes to be `holds`. Where that is a guess, so are the scopes.
    pub fn agreeing_with(self, holds: Holds, is_sure: bool) -> Self {
        if self.has_fields() || is_sure && holds != Holds::Fields {
            self
        } else {
            Self { scopes: self.scopes.lost(), ..self }
        }
    }

    /// The same, with what the profile says where the schemas say nothing.
    pub fn holding(self, holds: Holds) -> Self {
        let is_script = matches!(holds, Holds::Triggers | Holds::Effects) && !self.has_fields();
        Self { holds: self.holds.or(is_script.then_some(holds)), ..self }
    }

    /// What the body of a call from here takes, which is `holds`.
    pub fn in_call(self, holds: Holds, keeps_scopes: bool) -> Self {
        Self::only(if keeps_scopes { self.scopes } else { Scopes::default() }).holding(holds)
    }

    pub(super) fn only(scopes: Scopes) -> Self {
        Self { scopes, ..Self::default() }
    }

    /// Gives `false` if there is no room for another.
    pub(super) fn add_block(&mut self, block: BlockId) -> bool {
        let slot = self.blocks.iter_mut().find(|slot| slot.is_none_or(|own| own == block));
        slot.map(|slot| *slot = Some(block)).is_some()
    }
}

impl Site<'_> {
    pub fn scopes(&self) -> Scopes {
        self.trail.expected.scopes
    }

    /// An item that is not judged, and below which nothing is known.
    pub fn opaque(&self) -> Inspected {
        Inspected { within: Expected::only(self.scopes().lost()), ..Inspected::default() }
    }
}

impl<'a> Inspector<'a> {
    pub fn new(guide: Guide<'a>, library: &'a Library, is_checked: bool) -> Self {
        Self {
            guide,
            library,
            definitions: Vec::new(),
            by_node: FxHashMap::default(),
            varieties: FxHashMap::default(),
            saved: SavedScopes::default(),
            is_checked,
            is_in_scripted_effects: false,
            event: None,
            observations: Observations::default(),
            doubted: FxHashSet::default(),
            reported: FxHashSet::default(),
            counts: FxHashMap::default(),
        }
    }

    /// Whether the docs or the schemas list the lower-case `name` among `holds`.
    pub fn knows(&self, holds: Holds, name: &str) -> bool {
        self.guide.knows(holds, name)
    }

    /// Judges `node`, whose key has `meaning`.
    pub fn item(&mut self, node: &Node, meaning: &Meaning, trail: &Trail<'_>) -> Inspected {
        let expected = trail.expected;
        let unchanged = Inspected { within: Expected::only(expected.scopes), ..Default::default() };
        let Some(word) = node.key.as_ref().or(node.word()) else { return unchanged };
        let name = node.key.as_ref().map(lowered).unwrap_or_default();
        let site = Site { node, word, name: name.trim_end_matches('?'), meaning, trail };
        if trail.blocks.is_empty() {
            self.saved.start_definition();
        }
        if let Some(inspected) = self.definition(&site) {
            inspected
        } else if !is_settled(word) {
            site.opaque()
        } else if expected.has_fields() {
            self.described(&site)
        } else if node.key.is_none() || meaning.keyword == Some(Keyword::Limit) {
            unchanged
        } else if matches!(trail.holds, Holds::Triggers | Holds::Effects) {
            self.statement(&site, trail.holds)
        } else {
            Inspected { is_known: self.modifier(&site), ..unchanged }
        }
    }

    pub fn finish(self) -> Observations {
        self.observations
    }

    pub(super) fn standpoint(&self, scopes: Scopes) -> Standpoint<'_> {
        Standpoint { scopes, saved: &self.saved }
    }

    /// Whether the definition around `expected` has the subtypes that `conditions` ask for.
    pub(super) fn meets(&self, conditions: &[Condition], expected: &Expected) -> bool {
        let Some(definition) = expected.definition else { return true };
        meets(conditions, &self.definitions[definition as usize].subtypes)
    }

    pub(super) fn has_reported(&self, rule: &modlang_base::Rule, word: &Word) -> bool {
        let (file, span) = word.origin().place();
        self.reported.contains(&(rule.code(), file.clone(), span))
    }

    /// Takes down `found` at `word`, once however many calls lead there.
    pub(super) fn report(&mut self, word: &Word, trail: &Trail<'_>, found: Finding<'_>) {
        let Finding { rule, demand, grounds, build } = found;
        let (file, span) = word.origin().place();
        if word.origin().is_doubtful() || !self.reported.insert((rule.code(), file.clone(), span)) {
            return;
        }
        let count = self.counts.entry((rule.code(), demand.clone())).or_default();
        *count += 1;
        if *count > if self.is_checked { FINDINGS_LIMIT + 1 } else { 1 } {
            return;
        }
        let mut diagnostic = build(word.origin().locate(rule.at(span, ""), trail.calls));
        let is_schemas_word = demand.as_ref().is_some_and(|demand| demand.place.is_some());
        if is_schemas_word
            && grounds != Grounds::Evident
            && self.guide.schemas.is_some_and(Schemas::is_draft)
        {
            diagnostic.severity = Severity::Note;
        }
        self.observations.mismatches.push(Mismatch { diagnostic, demand, grounds });
    }
}

/// A mismatch whose words are only worked out if it is new.
pub(super) struct Finding<'f> {
    pub rule: &'static modlang_base::Rule,
    pub demand: Option<Demand>,
    pub grounds: Grounds,
    /// Completes a diagnostic that has its place.
    pub build: &'f dyn Fn(Diagnostic) -> Diagnostic,
}

/// `found` with `message`, and with the line of the schema that says so.
pub(super) fn saying(mut found: Diagnostic, message: String, place: Option<&Place>) -> Diagnostic {
    found.message = match place {
        Some(place) => format!("{message} (schema {place})"),
        None => message,
    };
    found
}

/// Whether `word` is what the game will see, with no parameter or variable left in it.
pub(super) fn is_settled(word: &Word) -> bool {
    let text = word.text();
    !word.is_unresolved()
        && !text.starts_with('@')
        && !text.bytes().any(|byte| matches!(byte, b'$' | b'['))
}
