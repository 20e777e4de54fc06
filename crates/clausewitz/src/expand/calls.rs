//! Calls of scripted effects, triggers and values.

use std::ops::Range;
use std::sync::Arc;

use clausewitz_syntax::internal;
use indexmap::IndexSet;
use modlang_base::text::{counted, quoted};
use modlang_base::{Parsed, Severity, Source, Span, names};

use super::inline::OPENING_COST;
use super::passage::{Argument, Passage};
use super::variables;
use super::{Call, CallKind, Content, Declaration, Expander, Marks, Node, Word};
use crate::profile::{Recursion, Role};
use crate::{Block, Entry, Operator, Scalar, Value, rules};

/// How many of a call's arguments are searched for a misspelt name.
const NEAR_ARGUMENTS: usize = 100;

/// Few calls have more arguments than this.
const USUAL_ARGUMENTS: usize = 8;

/// How many of the parameters that a call leaves out its finding names.
const LISTED_PARAMETERS: usize = 4;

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
                Argument { name: name.into(), value: Word::given(&passage, value) }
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
        let name = key.text();
        let mut kinds = [CallKind::Effect, CallKind::Trigger];
        if self.in_triggers {
            kinds.reverse();
        }
        let kind = kinds.into_iter().find(|&kind| {
            self.library.definitions(kind).get(name).is_some() || self.local(kind, key).is_some()
        })?;
        let is_call = match value {
            Value::Scalar(_) => true,
            // At the top of a file, a block with blocks in it is an object that has the same name.
            Value::Block(block) => {
                self.nesting.depth > 0
                    || block.entries().all(|entry| matches!(entry.value(), Some(Value::Scalar(_))))
            }
            _ => false,
        };
        (is_call && matches!(entry.operator(), None | Some(Operator::Equal))).then_some(kind)
    }

    fn local(&self, kind: CallKind, name: &Word) -> Option<&Arc<Declaration>> {
        self.caches.local[kind as usize].get(name.text())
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
                other => {
                    self.check_bare_argument(kind, name, &other);
                    return Some(other);
                }
            },
        };
        let local = self.local(kind, name).cloned();
        let definition = local.as_deref().or(self.library.definitions(kind).get(name.text()))?;
        if self.awaits_arguments(&arguments) || self.recurses_elsewhere(name) {
            let node = |Argument { name, value }| {
                let key = value.clone().with_text(Arc::new(name.into()));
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
        let call = self.call_in_script(kind, name.clone(), definition, &arguments)?;
        Some(Content::Call(Box::new(Call { is_negated, ..call })))
    }

    /// `name = word` is no call, so a definition that needs arguments gets none.
    fn check_bare_argument(&mut self, kind: CallKind, name: &Word, given: &Content) {
        let (Content::Word(given), library) = (given, self.library) else { return };
        let Some(definition) = library.definitions(kind).get(name.text()) else { return };
        let Some(wanted) = definition.first_required_parameter(self.rules().parameters) else {
            return;
        };
        if given.is_unresolved || self.nesting.depth == 0 {
            return;
        }
        let message = format!("the {kind} {} takes its arguments in a block", quoted(name.text()));
        let call = format!("{} = {{ {wanted} = {} }}", name.text(), given.text());
        let found = rules::MISSING_ARGUMENT.at(Span::at(0), message);
        let found = found.with_help(format!("write {}", quoted(&call)));
        self.report(&name.origin, found.with_severity(Severity::Warning));
    }

    /// A word, or the script value that it calls.
    #[inline(never)]
    pub(super) fn scalar(&mut self, passage: &Arc<Passage>, scalar: Scalar<'_>) -> Content {
        let word = self.word(passage, scalar);
        self.budget.bytes_made += word.text().len();
        let has_values = self.rules().has_value_calls;
        let is_open = self.is_open && word.is_unresolved;
        match (has_values && !is_open && word.has(Marks::COLON))
            .then(|| ValueCall::read(word.text()))
            .flatten()
        {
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
                Argument { name: word.text()[pair[0].clone()].into(), value }
            })
            .collect();
        let (kind, name) = (CallKind::Value, word.part(0..call.name.end));
        let definition = self.library.definitions(kind).get(&word.text()[call.name.clone()])?;
        if self.recurses_elsewhere(&name) {
            return None;
        }
        Some(Content::Call(Box::new(self.call_in_script(kind, name, definition, &arguments)?)))
    }

    /// The `NAME = value` pairs of a call, resolved where the call stands.
    pub(super) fn arguments(&mut self, passage: &Arc<Passage>, block: Block<'_>) -> Vec<Argument> {
        self.arguments_with(passage, block, Self::resolve)
    }

    pub(super) fn arguments_with(
        &mut self,
        passage: &Arc<Passage>,
        block: Block<'_>,
        mut resolve: impl FnMut(&mut Self, Word) -> Word,
    ) -> Vec<Argument> {
        let mut arguments = Vec::with_capacity(USUAL_ARGUMENTS);
        for entry in block.entries() {
            let key = entry.key();
            let value = match entry.value() {
                _ if variables::is_definition(entry, key) && !self.rules().pastes_variables => {
                    continue;
                }
                None => continue,
                Some(Value::Scalar(scalar)) => resolve(self, Word::read(passage, scalar)),
                Some(value) => {
                    let (span, encoding) = (value.span(), passage.file().encoding());
                    Word::read(
                        passage,
                        internal::scalar(&passage.bytes()[span.range()], false, span, encoding),
                    )
                }
            };
            let name = match &passage.text {
                Some(text) if key.bytes().is_ascii() && !key.is_quoted() => {
                    text.cut(key.span()).into()
                }
                _ => passage.decode(key.bytes()).into(),
            };
            arguments.push(Argument { name, value });
        }
        arguments
    }

    /// Whether these arguments depend on parameters of the text around them, which has no call.
    pub(super) fn awaits_arguments(&self, arguments: &[Argument]) -> bool {
        let is_open =
            |argument: &Argument| argument.name.contains('$') || argument.value.has(Marks::DOLLAR);
        self.is_open && arguments.iter().any(is_open)
    }

    /// Whether `name` calls itself in a game whose limit is not known. Such a call stays as it is.
    pub(super) fn recurses_elsewhere(&mut self, name: &Word) -> bool {
        let recursion = self.rules().recursion;
        let recurses = !matches!(recursion, Recursion::CutAt(_))
            && self.calls.iter().any(|outer| outer.text() == name.text());
        if recurses && recursion == Recursion::Endless {
            let message =
                format!("{} calls itself, so its expansion has no end", quoted(name.text()));
            let found = rules::DEPTH_LIMIT.at(Span::at(0), message);
            self.report(&name.origin, found.with_severity(Severity::Warning));
        }
        recurses
    }

    fn call_in_script(
        &mut self,
        kind: CallKind,
        name: Word,
        definition: &Declaration,
        arguments: &[Argument],
    ) -> Option<Call> {
        let is_plain = arguments.is_empty() && !definition.has_parameters(self.rules().parameters);
        // Inside another call or a definition, the body may pass the limit on depth or call itself.
        let body = if is_plain && self.skips_plain_calls && self.nesting.calls == [0; 3] {
            Arc::default()
        } else {
            self.call(kind, &name, definition, arguments)?
        };
        Some(Call { kind, name, is_negated: false, body, is_plain })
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
        if let Some((body, cost)) = self.recall(&signature, name) {
            self.budget.count_repeat(cost);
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
        if let Recursion::CutAt(depth) = self.rules().recursion
            && self.nesting.calls[kind as usize] >= depth
        {
            let message = format!(
                "this call of {} is dropped: {kind}s nest at most {depth} deep",
                quoted(name.text())
            );
            let help = "take a call out of the chain, or make one of them an inline script";
            self.report(&name.origin, rules::DEPTH_LIMIT.at(Span::at(0), message).with_help(help));
            return false;
        }
        self.may_follow(&name.origin)
    }

    /// The definition's text for these arguments.
    #[inline(never)]
    pub(super) fn fill(
        &mut self,
        name: &Word,
        definition: &Declaration,
        arguments: &[Argument],
    ) -> Option<Arc<Passage>> {
        self.report_faults(definition);
        let source = &definition.name.origin.passage;
        let filled = definition.template(self.rules().parameters).fill(
            source,
            arguments,
            self.budget.left.bytes,
        );
        let length = filled.as_ref().map_or(usize::MAX, |(text, _)| {
            text.bytes.len().max(definition.body.len()) + OPENING_COST
        });
        self.spend_bytes(length, &name.origin).then_some(())?;
        let (mut text, missing) = filled?;
        text.set_template(source);
        text.lacks_arguments = !missing.is_empty();
        if !missing.is_empty() {
            self.report_missing(name, source, &missing, arguments);
        }
        Some(Passage::rewritten(source.file(), text, None, name.origin.is_doubtful()))
    }

    fn read_body(&mut self, kind: CallKind, passage: &Arc<Passage>, is_open: bool) -> Arc<[Node]> {
        let outer = (self.in_triggers, self.is_open);
        (self.in_triggers, self.is_open) = (kind != CallKind::Effect, is_open);
        self.nesting.calls[kind as usize] += 1;
        let mut nodes = Arc::default();
        self.reread(passage, |this, root| nodes = this.block(passage, root));
        self.nesting.calls[kind as usize] -= 1;
        (self.in_triggers, self.is_open) = outer;
        nodes
    }

    /// The kind that the next entry defines, if it does: in a file of definitions, or after `scripted_effect`.
    pub(super) fn kind_defined_after(&self, previous: Option<&Node>) -> Option<CallKind> {
        if self.nesting.depth > 0 {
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
        let template = definition.template(self.rules().parameters);
        let mut text = template.fill_openly(source.bytes());
        text.set_template(source);
        let included_by = source.inclusions().next().cloned();
        let passage = Passage::rewritten(source.file(), text, included_by, source.is_doubtful);
        let nodes = self.read_body(kind, &passage, template.parameters().next().is_some());
        if self.role != Role::Definitions(kind) {
            self.caches.local[kind as usize].insert(name.text().into(), Arc::clone(&definition));
        }
        Content::Block(nodes)
    }

    fn report_faults(&mut self, definition: &Declaration) {
        let source = &definition.name.origin.passage;
        for fault in &definition.template(self.rules().parameters).faults {
            let (origin, mut found) = (source.at(fault.span), fault.clone());
            found.fix = found.fix.filter(|_| origin.place() == (source.file(), fault.span));
            self.report(&origin, found);
        }
    }

    /// Reports at `call`, the innermost. Each of `parameters` is a name between two `$` in `source`.
    fn report_missing(
        &mut self,
        call: &Word,
        source: &Arc<Passage>,
        parameters: &[Span],
        arguments: &[Argument],
    ) {
        let names = parameters.iter().map(|own| source.decode(&source.bytes()[own.range()]));
        let names: IndexSet<_> = names.collect();
        let (wanted, is_refused) = (&names[0], self.rules().needs_every_argument);
        let listed: Vec<_> =
            names.iter().take(LISTED_PARAMETERS).map(|name| quoted(name)).collect();
        let outcome = if is_refused { "" } else { ", so nothing is put in its place" };
        let message = format!(
            "this call of {} gives no {}{outcome}",
            quoted(call.text()),
            listed.join(" and no ")
        );
        let severity = if is_refused { Severity::Error } else { Severity::Warning };
        let first = source.at(Span::new(parameters[0].start() - 1, parameters[0].end() + 1));
        let (file, span) = first.place();
        let found = (rules::MISSING_ARGUMENT.at(Span::at(0), message))
            .with_severity(severity)
            .with_related_in(file, span, "it is needed here");
        let outer_calls = &self.calls[..self.calls.len().saturating_sub(1)];
        self.findings.add(&call.origin, outer_calls, found, |found| {
            let is_unused = |given: &&str| {
                memchr::memmem::find(source.bytes(), format!("${given}$").as_bytes()).is_none()
            };
            let given = arguments.iter().take(NEAR_ARGUMENTS).map(|argument| &*argument.name);
            found.with_help(match names::nearest(wanted, given).filter(is_unused) {
                Some(near) => {
                    format!("it gives {}: did you mean {}?", quoted(near), quoted(wanted))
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
