//! Calls of scripted effects, triggers and values.

use std::ops::Range;
use std::sync::Arc;

use clausewitz_syntax::internal;
use modlang_base::text::{counted, quoted};
use modlang_base::{Parsed, Severity, Source, Span, names};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::inline::OPENING_COST;
use super::passage::{Argument, Passage};
use super::variables;
use super::{Call, CallKind, Content, Declaration, Expander, Node, Role, Word};
use crate::{Block, Entry, Game, Operator, Scalar, Value, rules};

/// How deep Stellaris lets calls of one kind nest.
const STELLARIS_DEPTH: usize = 5;

/// How many of a call's arguments are searched for a misspelt name.
const NEAR_ARGUMENTS: usize = 100;

/// The calls of one file.
#[derive(Default)]
pub(super) struct Calls {
    /// How many calls of each kind are being expanded.
    pub depths: [usize; 3],
    /// What the file itself defines with `scripted_effect name = { }`.
    local: FxHashMap<(CallKind, SmolStr), Arc<Declaration>>,
}

/// The parts of `scopes.value:name|KEY|value|`, as ranges of its text.
pub(crate) struct ValueCall {
    pub name: Range<usize>,
    fields: Vec<Range<usize>>,
}

impl ValueCall {
    pub fn read(text: &str) -> Option<Self> {
        let head = text.split('|').next()?;
        let (scopes, name) = head.rsplit_once(':')?;
        scopes.rsplit('.').next()?.eq_ignore_ascii_case("value").then_some(())?;
        let mut start = head.len() + 1;
        let fields = text.get(start..).unwrap_or_default().split_terminator('|').map(|field| {
            start += field.len() + 1;
            start - field.len() - 1..start - 1
        });
        Some(Self { name: head.len() - name.len()..head.len(), fields: fields.collect() })
    }
}

impl Expander<'_> {
    /// Calls `definition` from outside any script.
    pub fn call_directly(
        mut self,
        kind: CallKind,
        definition: &Declaration,
        arguments: &[(&str, &str)],
    ) -> Parsed<Arc<[Node]>> {
        let arguments: Vec<_> = (arguments.iter())
            .map(|&(name, value)| {
                let passage = Passage::of_file(&Source::new(format!("<{name}>"), value));
                let origin = passage.at(Span::new(0, value.len()));
                let value = Word {
                    text: value.into(),
                    is_quoted: false,
                    is_unresolved: false,
                    follows_gap: false,
                    origin,
                };
                Argument { name: name.into(), value }
            })
            .collect();
        let body = self.call(kind, &definition.name, definition, &arguments);
        self.finish(body.unwrap_or_default())
    }

    /// What `key = value` comes to. `None` for a call that the game drops.
    pub(super) fn call_or_content(
        &mut self,
        passage: &Arc<Passage>,
        key: &Word,
        entry: Entry<'_>,
        value: Value<'_>,
    ) -> Option<Content> {
        if let Some(kind) = self.kind_called(key, entry, value) {
            return self.entry_call(kind, passage, key, value);
        }
        let outer = self.in_triggers;
        if let Value::Block(_) = value {
            self.in_triggers |=
                ["limit", "trigger", "potential", "allow"].iter().any(|name| key.is(name));
        }
        let content = self.content(passage, value);
        self.in_triggers = outer;
        Some(content)
    }

    fn kind_called(&self, key: &Word, entry: Entry<'_>, value: Value<'_>) -> Option<CallKind> {
        let mut kinds = [CallKind::Effect, CallKind::Trigger];
        if self.in_triggers {
            kinds.reverse();
        }
        let kind = kinds.into_iter().find(|&kind| {
            self.library.definitions(kind).get(&key.text).is_some()
                || self.local(kind, key).is_some()
        })?;
        let is_call = match value {
            Value::Scalar(_) => true,
            // At the top of a file, a block with blocks in it is an object that has the same name.
            Value::Block(block) => {
                self.depth > 0
                    || block.entries().all(|entry| matches!(entry.value(), Some(Value::Scalar(_))))
            }
            _ => false,
        };
        (is_call && matches!(entry.operator(), None | Some(Operator::Equal))).then_some(kind)
    }

    fn local(&self, kind: CallKind, name: &Word) -> Option<&Arc<Declaration>> {
        let local = &self.called.local;
        if local.is_empty() { None } else { local.get(&(kind, name.text.clone())) }
    }

    #[inline(never)]
    fn entry_call(
        &mut self,
        kind: CallKind,
        passage: &Arc<Passage>,
        name: &Word,
        value: Value<'_>,
    ) -> Option<Content> {
        let (arguments, is_negated) = match value {
            Value::Block(block) => (self.arguments(passage, block), false),
            _ => match self.content(passage, value) {
                Content::Word(word) if word.to_bool().is_some() => (Vec::new(), word.is("no")),
                other => return Some(other),
            },
        };
        let local = self.local(kind, name).cloned();
        let definition = local.as_deref().or(self.library.definitions(kind).get(&name.text))?;
        if self.awaits_arguments(&arguments) || self.recurses_elsewhere(name) {
            let node = |Argument { name, value }| {
                let key = Word { text: name, is_quoted: false, ..Word::clone(&value) };
                Node {
                    key: Some(key),
                    operator: Some(Operator::Equal),
                    content: Content::Word(value),
                }
            };
            return Some(match value {
                Value::Block(_) => Content::Block(arguments.into_iter().map(node).collect()),
                _ => self.content(passage, value),
            });
        }
        let body = self.call(kind, name, definition, &arguments)?;
        Some(Content::Call(Box::new(Call { kind, name: name.clone(), is_negated, body })))
    }

    /// A word, or the script value that it calls.
    #[inline(never)]
    pub(super) fn scalar(&mut self, passage: &Arc<Passage>, scalar: Scalar<'_>) -> Content {
        let word = self.word(passage, scalar);
        self.bytes_made += word.text.len();
        let has_values = self.library.may_be(|game| game == Game::Stellaris);
        let is_open = self.is_open && word.is_unresolved;
        match (has_values && !is_open).then(|| ValueCall::read(&word.text)).flatten() {
            Some(call) => self.value_call(&word, &call).unwrap_or(Content::Word(word)),
            None => Content::Word(word),
        }
    }

    #[inline(never)]
    fn value_call(&mut self, word: &Word, call: &ValueCall) -> Option<Content> {
        if call.fields.len() % 2 == 1 {
            let fields = counted(call.fields.len(), "field");
            let message =
                format!("this script value has {fields} after its name, which cannot pair up");
            let found = rules::UNEVEN_ARGUMENTS.at(Span::at(0), message);
            self.report(&word.origin, found.with_help("write `value:name|KEY|value|`"));
            return None;
        }
        let arguments: Vec<_> = (call.fields.chunks_exact(2))
            .map(|pair| {
                let value = self.resolve(word.part(pair[1].clone()));
                Argument { name: word.text[pair[0].clone()].into(), value }
            })
            .collect();
        let (kind, name) = (CallKind::Value, word.part(0..call.name.end));
        let definition = self.library.definitions(kind).get(&word.text[call.name.clone()])?;
        if self.recurses_elsewhere(&name) {
            return None;
        }
        let body = self.call(kind, &name, definition, &arguments)?;
        Some(Content::Call(Box::new(Call { kind, name, is_negated: false, body })))
    }

    /// The `NAME = value` pairs of a call, resolved where the call stands.
    pub(super) fn arguments(&mut self, passage: &Arc<Passage>, block: Block<'_>) -> Vec<Argument> {
        let mut arguments = Vec::with_capacity(block.entries().count());
        for entry in block.entries() {
            let value = match entry.value() {
                _ if variables::is_definition(entry) && !self.library.is_stellaris() => continue,
                None => continue,
                Some(Value::Scalar(scalar)) => self.word(passage, scalar),
                Some(value) => {
                    let (span, encoding) = (value.span(), passage.file().encoding());
                    Word::read(
                        passage,
                        internal::scalar(&passage.bytes()[span.range()], false, span, encoding),
                    )
                }
            };
            arguments.push(Argument { name: passage.decode(entry.key().bytes()).into(), value });
        }
        arguments
    }

    /// Whether these arguments depend on parameters of the text around them, which has no call.
    pub(super) fn awaits_arguments(&self, arguments: &[Argument]) -> bool {
        let is_open =
            |argument: &Argument| argument.name.contains('$') || argument.value.text.contains('$');
        self.is_open && arguments.iter().any(is_open)
    }

    /// Whether `name` calls itself in a game whose limit is not known. Such a call stays as it is.
    fn recurses_elsewhere(&mut self, name: &Word) -> bool {
        let recurses =
            !self.library.is_stellaris() && self.calls.iter().any(|outer| outer.text == name.text);
        // Hearts of Iron calls at run time, where a `limit` can end the recursion.
        if recurses && self.library.game != Some(Game::Hoi4) {
            let message =
                format!("{} calls itself, so its expansion has no end", quoted(&name.text));
            let found = rules::DEPTH_LIMIT.at(Span::at(0), message);
            self.report(&name.origin, found.with_severity(Severity::Warning));
        }
        recurses
    }

    fn call(
        &mut self,
        kind: CallKind,
        name: &Word,
        definition: &Declaration,
        arguments: &[Argument],
    ) -> Option<Arc<[Node]>> {
        self.admits(kind, name).then_some(())?;
        let signature = self.signature(name, arguments, [kind as usize, usize::MAX, 0]);
        if let Some(body) = self.recall(&signature, name) {
            return Some(body);
        }
        let mark = self.mark();
        self.calls.push(name.clone());
        let body = self.fill(name, definition, arguments).map(|passage| {
            let outer = definition
                .locals()
                .map(|locals| Box::new(std::mem::replace(&mut self.locals, locals)));
            let nodes = self.read_body(kind, &passage, false);
            if let Some(outer) = outer {
                self.locals = *outer;
            }
            nodes
        });
        self.calls.pop();
        self.remember(signature, mark, || body.clone());
        body
    }

    /// Whether the game makes one more call of this kind.
    #[inline(never)]
    fn admits(&mut self, kind: CallKind, name: &Word) -> bool {
        if self.library.is_stellaris() && self.called.depths[kind as usize] >= STELLARIS_DEPTH {
            let message = format!(
                "this call of {} is dropped: {kind}s nest at most {STELLARIS_DEPTH} deep",
                quoted(&name.text)
            );
            let help = "take a call out of the chain, or make one of them an inline script";
            self.report(&name.origin, rules::DEPTH_LIMIT.at(Span::at(0), message).with_help(help));
            return false;
        }
        self.may_follow(&name.origin)
    }

    /// The definition's text for these arguments.
    #[inline(never)]
    fn fill(
        &mut self,
        name: &Word,
        definition: &Declaration,
        arguments: &[Argument],
    ) -> Option<Arc<Passage>> {
        self.report_faults(definition);
        let source = &definition.name.origin.passage;
        let filled =
            definition.template(self.library.game).fill(source, arguments, self.bytes_left);
        let length = filled.as_ref().map_or(usize::MAX, |(text, _)| {
            text.bytes.len().max(definition.body.len()) + OPENING_COST
        });
        self.spend_bytes(length, &name.origin).then_some(())?;
        let (mut text, missing) = filled?;
        text.set_template(source);
        text.lacks_arguments = !missing.is_empty();
        let mut reported = FxHashSet::default();
        for parameter in missing {
            if reported.insert(&source.bytes()[parameter.range()]) {
                self.report_missing(name, source, parameter, arguments);
            }
        }
        Some(Passage::rewritten(source.file(), text, None, name.origin.is_doubtful()))
    }

    fn read_body(&mut self, kind: CallKind, passage: &Arc<Passage>, is_open: bool) -> Arc<[Node]> {
        let outer = (self.in_triggers, self.is_open);
        (self.in_triggers, self.is_open) = (kind != CallKind::Effect, is_open);
        self.called.depths[kind as usize] += 1;
        let mut nodes = Arc::default();
        self.reread(passage, |this, root| nodes = this.block(passage, root));
        self.called.depths[kind as usize] -= 1;
        (self.in_triggers, self.is_open) = outer;
        nodes
    }

    /// The kind that the next entry defines, if it does: in a file of definitions, or after `scripted_effect`.
    pub(super) fn kind_defined_after(&self, previous: Option<&Node>) -> Option<CallKind> {
        if self.depth > 0 {
            return None;
        }
        match (self.role, previous.filter(|node| node.key.is_none()).and_then(Node::word)) {
            (Role::Definitions(kind), _) => Some(kind),
            (_, Some(word)) if word.is("scripted_effect") => Some(CallKind::Effect),
            (_, Some(word)) if word.is("scripted_trigger") => Some(CallKind::Trigger),
            _ => None,
        }
    }

    /// A definition where it is written, expanded as far as that is possible without arguments.
    #[inline(never)]
    pub(super) fn definition(&mut self, kind: CallKind, name: &Word, body: Block<'_>) -> Content {
        let definition = Arc::new(Declaration::local(name.clone(), body));
        self.report_faults(&definition);
        let source = &name.origin.passage;
        let template = definition.template(self.library.game);
        let mut text = template.fill_openly(source.bytes());
        text.set_template(source);
        let included_by = source.inclusions().next().cloned();
        let passage = Passage::rewritten(source.file(), text, included_by, source.is_doubtful);
        let nodes = self.read_body(kind, &passage, template.parameters().next().is_some());
        if self.role != Role::Definitions(kind) {
            self.called.local.insert((kind, name.text.clone()), Arc::clone(&definition));
        }
        Content::Block(nodes)
    }

    fn report_faults(&mut self, definition: &Declaration) {
        let source = &definition.name.origin.passage;
        for fault in &definition.template(self.library.game).faults {
            let (origin, mut found) = (source.at(fault.span), fault.clone());
            found.fix = found.fix.filter(|_| origin.place() == (source.file(), fault.span));
            self.report(&origin, found);
        }
    }

    /// `parameter` is the name between the two `$` in `source`.
    fn report_missing(
        &mut self,
        call: &Word,
        source: &Arc<Passage>,
        parameter: Span,
        arguments: &[Argument],
    ) {
        let wanted = source.decode(&source.bytes()[parameter.range()]);
        let is_refused = self.library.game.is_some_and(Game::is_newer);
        let outcome = if is_refused { "" } else { ", so nothing is put in its place" };
        let message =
            format!("a call of {} gives no {}{outcome}", quoted(&call.text), quoted(&wanted));
        let severity = match (call.origin.is_doubtful(), is_refused) {
            (true, _) => Severity::Note,
            (false, true) => Severity::Error,
            (false, false) => Severity::Warning,
        };
        let found = rules::MISSING_ARGUMENT.at(Span::at(0), message).with_severity(severity);
        let origin = source.at(Span::new(parameter.start() - 1, parameter.end() + 1));
        self.findings.add(&origin, &self.calls, found, |found| {
            let is_unused = |given: &&str| {
                memchr::memmem::find(source.bytes(), format!("${given}$").as_bytes()).is_none()
            };
            let given = arguments.iter().take(NEAR_ARGUMENTS).map(|argument| &*argument.name);
            found.with_help(match names::nearest(&wanted, given).filter(is_unused) {
                Some(near) => {
                    format!("it gives {}: did you mean {}?", quoted(near), quoted(&wanted))
                }
                None if is_refused => "add the argument to the call".into(),
                None => format!(
                    "add the argument to the call, or write a default: {}",
                    quoted(&format!("${wanted}|0$"))
                ),
            })
        });
    }
}
