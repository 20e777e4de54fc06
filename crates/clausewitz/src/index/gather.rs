//! Takes down the names that the walk over a file comes across.

use std::hash::BuildHasher;

use modlang_base::{Source, Span, paths};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Facts, KeyUse, LooseRole, LooseWord, Mention, Mode, Place, Shape};
use crate::Operator::{Greater, GreaterOrEqual, Less, LessOrEqual};
use crate::expand::{Call, CallKind, Content, Library, Marks, Node, Traces, Word};
use crate::load::split_mode;
use crate::profile::{Definer, Kind, Meaning, Part, Profile, Role};

/// How the kind of a definition starts, where only its folder is known.
const FOLDER_KIND: &str = "entry of ";

/// As what one name has been taken down.
type Ways = SmallVec<[(Option<Kind>, Mode); 1]>;

pub(crate) struct Gatherer<'a> {
    pub(super) profile: &'static Profile,
    file: &'a Source,
    /// The place of the keys that are in no block of triggers, effects or modifiers.
    pub folder_place: Place,
    pub(super) facts: Facts,
    /// The positions of each name among the keys, one for each of its places.
    key_indices: FxHashMap<SmolStr, SmallVec<[usize; 2]>>,
    /// The position of each definition by its place and name, once a schema asks.
    defined_at: FxHashMap<(Span, SmolStr), usize>,
    /// What other texts have brought in so far. Each such name is taken down once.
    brought: FxHashMap<SmolStr, Ways>,
}

impl<'a> Gatherer<'a> {
    pub fn new(profile: &'static Profile, file: &'a Source) -> Self {
        let folder = top_folder(profile.inner_path(file.path())).to_ascii_lowercase();
        let folder_place = match profile.role(file.path()) {
            Role::InlineScript => Place::Anywhere,
            _ if folder.ends_with("modifiers") => Place::Modifiers,
            _ => Place::Folder(FxBuildHasher.hash_one(folder) as u32),
        };
        let (facts, key_indices, defined_at, brought) = Default::default();
        Self { profile, file, folder_place, facts, key_indices, defined_at, brought }
    }

    /// Takes down what `nodes`, the whole file, define by standing where they do.
    pub fn definitions(&mut self, nodes: &[Node]) {
        let path = self.profile.inner_path(self.file.path());
        match self.profile.role(path) {
            Role::Events => self.events(nodes),
            Role::InlineScript => self.inline_script(),
            Role::Interface | Role::Variables => {}
            Role::Definitions(_) | Role::Other => {
                let mut definers = self.profile.definers(self.file.path()).peekable();
                if definers.peek().is_none() {
                    self.folder_objects(path, nodes);
                }
                definers.for_each(|definer| self.defined_by(definer, &definer.path, nodes));
            }
        }
        for pair in nodes.windows(2) {
            if let (Some(kind), Some(name)) = (local_kind(&pair[0]), &pair[1].key) {
                self.define(&Kind::scripted(kind), Mode::Adds, name);
            }
        }
    }

    pub fn define(&mut self, kind: &Kind, mode: Mode, word: &Word) -> &mut Mention {
        let (prefix, name) = split_mode(word.text());
        let mode = match prefix {
            "" => mode,
            _ if prefix.contains("INJECT") => Mode::Adds,
            _ => Mode::Overrides,
        };
        let length = word.text().len();
        let mention = Mention::new(kind, mode, &word.part(length - name.len()..length), &[]);
        self.facts.definitions.push_mut(mention)
    }

    /// Takes down that the whole file defines `name` as one of a schema's types.
    pub fn define_file(&mut self, kind: &Kind, name: &str) {
        self.define_at_start(kind.clone(), Mode::Adds, name).types =
            [(kind.clone(), Vec::new())].into();
    }

    /// Takes down that `word` is defined as one of a schema's types. The profile may have found it already.
    pub fn define_typed(
        &mut self,
        kind: &Kind,
        subtypes: impl IntoIterator<Item = SmolStr>,
        word: &Word,
    ) {
        if self.defined_at.is_empty() {
            let places = self.facts.definitions.iter().map(|own| (own.span, own.name.clone()));
            self.defined_at = places.zip(0..).collect();
        }
        let new = self.define(kind, Mode::Adds, word);
        let place = (new.span, new.name.clone());
        let definitions = &mut self.facts.definitions;
        let index = *self.defined_at.entry(place).or_insert(definitions.len() - 1);
        if index < definitions.len() - 1 {
            definitions.pop();
        }
        let definition = &mut definitions[index];
        if definition.kind.name().starts_with(FOLDER_KIND) {
            definition.kind = kind.clone();
        }
        if !definition.has_type(kind, None) {
            let types = std::mem::take(&mut definition.types).into_iter();
            definition.types =
                types.chain([(kind.clone(), subtypes.into_iter().collect())]).collect();
        }
    }

    /// Takes down a use or a setting of `word`, which `calls` lead to.
    pub fn mention(
        &mut self,
        kind: &Kind,
        mode: Mode,
        word: &Word,
        calls: &[Word],
    ) -> Option<&mut Mention> {
        if !word.origin().is_direct(calls) {
            // What another text spells out is taken down with that text.
            let is_elsewhere = mode == Mode::Uses && word.origin().is_verbatim();
            if is_elsewhere || !self.is_new(Some(kind), mode, word) {
                return None;
            }
        }
        if mode == Mode::Uses && (word.is_unresolved() || word.origin().is_doubtful()) {
            return None;
        }
        let mentions = if mode == Mode::Uses {
            &mut self.facts.references
        } else {
            &mut self.facts.definitions
        };
        Some(mentions.push_mut(Mention::new(kind, mode, word, calls)))
    }

    pub fn call(&mut self, call: &Call, calls: &[Word]) {
        if is_spelt_elsewhere(&call.name, calls) {
            return;
        }
        let text = call.name.text();
        let name = call.name.part(text.rfind(':').map_or(0, |colon| colon + 1)..text.len());
        self.mention(&Kind::scripted(call.kind), Mode::Uses, &name, calls);
    }

    /// Counts the key of `node`, and takes down the names that are part of it.
    pub fn key(&mut self, key: &Word, node: &Node, place: Place, is_known: bool, calls: &[Word]) {
        if key.has(Marks::COLON) {
            return self.prefixed(key, None, calls);
        }
        if !key.origin().is_direct(calls) || !is_name(key.text()) {
            return;
        }
        let keys = &mut self.facts.keys;
        let mut known = self.key_indices.get(key.text()).into_iter().flatten();
        if let Some(&index) = known.find(|&&index| keys[index].place == place) {
            keys[index].count += 1;
            return;
        }
        let (name, span) = (SmolStr::new(key.text()), inner_span(key));
        self.key_indices.entry(name.clone()).or_default().push(keys.len());
        keys.push(KeyUse { name, place, count: 1, span, shape: shape(node), is_known });
    }

    /// Takes down the names in `node`, whose key has `meaning`, in the block of `owner`.
    pub fn value(
        &mut self,
        node: &Node,
        meaning: &Meaning,
        owner: Option<(&Word, &Meaning)>,
        calls: &[Word],
    ) {
        self.text_in(node, meaning, owner.map(|(_, meaning)| meaning), calls);
        let (word, mut is_named) = (node.word(), false);
        if let Some(word) = word.filter(|word| word.has(Marks::COLON)) {
            self.prefixed(word, node.key.as_ref(), calls);
            is_named = true;
        }
        let has_namings =
            !meaning.namings.is_empty() || owner.is_some_and(|own| !own.1.namings.is_empty());
        is_named |= has_namings && self.named_by(node, meaning, owner, calls);
        let key = node.key.as_ref().map(|key| (key, meaning)).or(owner);
        if let (false, Some(word), Some((key, meaning))) = (is_named, word, key) {
            self.loose(word, key, meaning, calls);
        }
    }

    /// Takes down the names that the profile expects in `node`. Gives whether its value is one.
    fn named_by(
        &mut self,
        node: &Node,
        meaning: &Meaning,
        owner: Option<(&Word, &Meaning)>,
        calls: &[Word],
    ) -> bool {
        let (word, mut is_named) = (node.word(), false);
        let own = meaning.namings.iter().filter(|naming| naming.part == Part::Value);
        let own = own.map(|naming| (naming, node.key.as_ref(), word));
        let of_owner = owner.iter().flat_map(|(owner, meaning)| {
            meaning.namings.iter().map(move |naming| {
                let named = match (naming.part, &node.key) {
                    (Part::Value, None) => word,
                    (Part::Weighted, Some(key)) if !is_name(key.text()) => word,
                    (Part::Field(field), Some(key)) if key.is(field) => word,
                    (Part::Keys, Some(key)) if !is_own_field(key) => Some(key),
                    _ => None,
                };
                (naming, Some(*owner), named)
            })
        });
        for (naming, key, named) in own.chain(of_owner) {
            let named = named.filter(|named| naming.sets || !is_spelt_elsewhere(named, calls));
            let Some(name) = named.and_then(|named| self.name_in(&naming.kind, named)) else {
                continue;
            };
            is_named |= naming.part != Part::Keys;
            let mode = if naming.sets { Mode::Sets } else { Mode::Uses };
            let mention = self.mention(&naming.kind, mode, &name, calls);
            if let Some(mention) = mention {
                mention.key = key.map(|key| key.text().into());
            }
        }
        is_named
    }

    /// Takes over what the expansion came across, and gives all the facts.
    pub fn finish(mut self, traces: Traces) -> Facts {
        for name in &traces.inclusions {
            self.mention(&Kind::INLINE_SCRIPT, Mode::Uses, &name.part(0..name.text().len()), &[]);
        }
        let is_interface = self.profile.role(self.file.path()) == Role::Interface;
        let kind = if is_interface { Kind::INTERFACE_VARIABLE } else { Kind::SCRIPTED_VARIABLE };
        for name in &traces.shared_variables {
            self.facts.variables.push(name.text()[1..].into());
        }
        for name in traces.missing_variables.iter().filter(|own| !own.origin().is_doubtful()) {
            if self.is_new(Some(&kind), Mode::Uses, name) {
                self.facts.missing_variables.push(Mention::new(&kind, Mode::Uses, name, &[]));
            }
        }
        self.facts.passed.extend(traces.unread_arguments);
        self.facts.shrink();
        let included = traces.included.into_iter().collect();
        Facts { included, is_oversized: traces.is_oversized, ..self.facts }
    }

    fn events(&mut self, nodes: &[Node]) {
        for (index, node) in nodes.iter().enumerate() {
            let Some(key) = &node.key else { continue };
            if let Some(name) =
                node.word().filter(|_| key.is("namespace") || key.is("add_namespace"))
            {
                self.define(&Kind::NAMESPACE, Mode::Sets, name);
            }
            let is_local = index > 0 && local_kind(&nodes[index - 1]).is_some();
            let has_id_key = key.text().contains('.') && node.block().is_some();
            let id = if has_id_key { Some(key) } else { node.get("id").and_then(Node::word) };
            let Some(id) = id.filter(|_| !is_local) else { continue };
            let is_set =
                |field| node.get(field).and_then(Node::word).is_some_and(|own| own.is("yes"));
            let is_triggered = is_set("is_triggered_only") || has_id_key && !is_set("orphan");
            let mode = if is_triggered { Mode::DefinesTriggered } else { Mode::Defines };
            self.define(&Kind::EVENT, mode, id).key = Some(key.text().into());
            self.event_texts(node);
        }
    }

    fn inline_script(&mut self) {
        let Some(name) = Library::inline_name(self.file.path()) else { return };
        self.define_at_start(Kind::INLINE_SCRIPT, Mode::Defines, name);
    }

    /// Takes down that the file itself is a definition.
    fn define_at_start(&mut self, kind: Kind, mode: Mode, name: &str) -> &mut Mention {
        self.facts.definitions.push_mut(Mention {
            name: name.into(),
            ..Mention::at(kind, mode, self.file, Span::at(0))
        })
    }

    /// In a folder of `common` that the profile does not describe, the folder's name stands for the kind.
    fn folder_objects(&mut self, path: &str, nodes: &[Node]) {
        let Some(folder) = paths::under("common", paths::folder(path)) else { return };
        let kind = Kind::new(&format!("{FOLDER_KIND}{}", folder.to_ascii_lowercase()));
        for key in nodes.iter().filter(|node| node.block().is_some()).flat_map(|node| &node.key) {
            self.define(&kind, Mode::Overrides, key);
        }
    }

    fn defined_by(&mut self, definer: &Definer, path: &[&str], nodes: &[Node]) {
        let [step, rest @ ..] = path else { return };
        for node in nodes {
            let Some(key) = node.key.as_ref().filter(|key| *step == "*" || key.is(step)) else {
                continue;
            };
            let name = match (node.block(), definer.field) {
                (Some(items), _) if !rest.is_empty() => {
                    self.defined_by(definer, rest, items);
                    None
                }
                (Some(_), Some(field)) => node.get(field).and_then(Node::word),
                (Some(_), None) => Some(key),
                (None, _) => Some(key).filter(|_| definer.may_be_word && rest.is_empty()),
            };
            if let Some(name) = name.filter(|name| !definer.except.iter().any(|own| name.is(own))) {
                self.implied_texts(&definer.kind, name, node);
                self.define(
                    &definer.kind,
                    if definer.adds_up { Mode::Adds } else { Mode::Defines },
                    name,
                );
            }
        }
    }

    /// The names after prefixes such as `scope:` and `var:`, anywhere in `word`.
    fn prefixed(&mut self, word: &Word, key: Option<&Word>, calls: &[Word]) {
        if is_spelt_elsewhere(word, calls) {
            return;
        }
        let text = word.text();
        for (colon, _) in text.match_indices(':') {
            let start = text[..colon].trim_end_matches(is_in_name).len();
            let Some(kind) = self.profile.kind_after(&text[start..colon]) else { continue };
            let rest = &text[colon + 1..];
            let length = rest.find(|next| !is_in_name(next) && next != '-').unwrap_or(rest.len());
            let name = word.part(colon + 1..colon + 1 + length);
            if length > 0
                && !rest[length..].starts_with(['$', '@', '['])
                && let Some(mention) = self.mention(kind, Mode::Uses, &name, calls)
            {
                let is_whole_value = start == 0 && length == rest.len();
                mention.key = key.filter(|_| is_whole_value).map(|key| key.text().into());
                mention.is_prefixed = true;
            }
        }
    }

    /// The part of `word` that is a name of `kind`, unless it is a number, a scope or the like.
    fn name_in(&self, kind: &Kind, word: &Word) -> Option<Word> {
        let text = word.text();
        let is_set = self.profile.kind_rules(kind).is_some_and(|rules| rules.is_set);
        let range = if *kind == Kind::EVENT {
            is_event_id(text).then_some(0..text.len())?
        } else if is_set {
            // `FROM.name@ROOT`: a variable of another scope, kept apart for each of many scopes.
            let end = text.find(['@', '^', '?']).unwrap_or(text.len());
            text[..end].rfind('.').map_or(0, |dot| dot + 1)..end
        } else {
            let is_scope = self.profile.meaning(&text.to_ascii_lowercase()).is_link;
            (!is_scope && !text.contains(['.', '$', '@', '['])).then_some(0..text.len())?
        };
        let name = &text[range.clone()];
        let is_built = is_set && name.starts_with(['$', '[']);
        (!name.contains(':') && (is_built || is_name(name) || *kind == Kind::EVENT))
            .then(|| word.part(range))
    }

    fn loose(&mut self, word: &Word, key: &Word, meaning: &Meaning, calls: &[Word]) {
        let is_direct = word.origin().is_direct(calls);
        if !is_name(word.text()) || is_spelt_elsewhere(word, calls) {
            return;
        }
        if memchr::memchr2(b' ', b'/', word.text().as_bytes()).is_some() {
            return;
        }
        if !is_direct {
            if self.is_new(None, Mode::Uses, word) {
                self.facts.passed.push(word.text().into());
            }
            return;
        }
        let role = match meaning {
            Meaning { takes_label: true, .. } => LooseRole::Label,
            Meaning { takes_scope: true, .. } => LooseRole::Scope,
            _ => LooseRole::Value,
        };
        let (key, name) = (key.text().into(), word.text().into());
        self.facts.loose.push(LooseWord { key, name, span: inner_span(word), role });
    }

    pub(super) fn is_new(&mut self, kind: Option<&Kind>, mode: Mode, word: &Word) -> bool {
        let mut known = self.brought.get(word.text()).into_iter().flatten();
        let is_new = !known.any(|(own, own_mode)| own.as_ref() == kind && *own_mode == mode);
        if is_new {
            self.brought.entry(word.text().into()).or_default().push((kind.cloned(), mode));
        }
        is_new
    }
}

/// Whether another text spells `word` out, so that its use is taken down with that text.
fn is_spelt_elsewhere(word: &Word, calls: &[Word]) -> bool {
    !word.origin().is_direct(calls) && word.origin().is_verbatim()
}

/// `common/ideas`, `history/states` or `events`.
fn top_folder(path: &str) -> &str {
    let depth = if ["common", "history", "gfx"].iter().any(|own| paths::under(own, path).is_some())
    {
        1
    } else {
        0
    };
    path.match_indices('/').nth(depth).map_or(paths::folder(path), |(slash, _)| &path[..slash])
}

/// What the entry after `node` defines for its own file, as in `scripted_effect name = { }`.
pub(crate) fn local_kind(node: &Node) -> Option<CallKind> {
    match node.word().filter(|_| node.key.is_none())? {
        word if word.is("scripted_effect") => Some(CallKind::Effect),
        word if word.is("scripted_trigger") => Some(CallKind::Trigger),
        _ => None,
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether `text` may be a name, and is no number, date or constant.
fn is_name(text: &str) -> bool {
    let is_constant =
        || ["yes", "no", "none", "all", "random"].iter().any(|own| text.eq_ignore_ascii_case(own));
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && (text.len() > "random".len() || !is_constant())
}

/// `harvest.1`, or a plain number other than the 0 that stands for no event.
fn is_event_id(text: &str) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok_and(|number| number > 0);
    match text.rsplit_once('.') {
        Some((namespace, number)) => is_name(namespace) && number.parse::<u32>().is_ok(),
        None => is_number(text),
    }
}

/// The fields of an effect whose other keys are names, as in HOI4's `set_variable = { name = 1 }`.
fn is_own_field(key: &Word) -> bool {
    ["var", "value", "which", "compare", "tooltip", "popup"].iter().any(|field| key.is(field))
}

fn inner_span(word: &Word) -> Span {
    if word.is_quoted() {
        word.origin_of(0..word.text().len()).place().1
    } else {
        word.origin().place().1
    }
}

fn shape(node: &Node) -> Shape {
    match (&node.content, node.operator) {
        (Content::Block(_) | Content::Tagged(..), _) => Shape::Block,
        (_, Some(Less | LessOrEqual | Greater | GreaterOrEqual)) => Shape::Comparison,
        (Content::Word(word), _) if word.to_bool().is_some() => Shape::YesOrNo,
        _ => Shape::Word,
    }
}
