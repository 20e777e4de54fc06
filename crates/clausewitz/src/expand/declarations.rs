//! What a file declares at its top level, read without expanding it.

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use modlang_base::{Parsed, Source, Span};
use rustc_hash::FxHashSet;

use super::passage::{Passage, Rewritten};
use super::template::Template;
use super::variables::{self, Locals, Variables};
use super::{Content, Expander, Node, Word};
use crate::profile::{Parameters, Role};
use crate::{Block, Item, Operator, Value};

/// `name = { body }` at the top of a file, or of an inline script that stands there.
#[derive(Clone)]
pub(crate) struct Declaration {
    pub name: Word,
    /// Its `id`, if it is an event.
    pub id: Option<Word>,
    /// The text between its braces, in the passage of its name.
    pub(super) body: Span,
    /// The variables of its file, and how many of them come before its end.
    variables: Option<(Arc<Variables>, usize)>,
    template: Arc<OnceLock<Template>>,
}

/// What one file declares.
#[derive(Clone)]
pub(crate) struct Declared {
    pub declarations: Vec<Declaration>,
    pub variables: Arc<Variables>,
    /// The inline scripts that were read for them.
    pub included: FxHashSet<Source>,
}

impl Declaration {
    /// One that is called only from its own file, whose variables are at hand.
    pub(super) fn local(name: Word, body: Block<'_>) -> Self {
        Self { name, id: None, body: body.inner_span(), variables: None, template: Arc::default() }
    }

    /// The names of its parameters, in the order of their first use.
    pub fn parameters(&self, syntax: Parameters) -> Vec<String> {
        parameters(self.template(syntax), &self.name.origin.passage)
    }

    pub(super) fn has_parameters(&self, syntax: Parameters) -> bool {
        self.template(syntax).parameters().next().is_some()
    }

    pub(super) fn first_required_parameter(&self, syntax: Parameters) -> Option<String> {
        let (name, passage) = (self.template(syntax).first_required()?, &self.name.origin.passage);
        Some(passage.decode(&passage.bytes()[name.range()]).into_owned())
    }

    /// The names of an inline script's parameters.
    pub fn parameters_of_file(file: &Source) -> Vec<String> {
        let template =
            Template::read(file.bytes(), Span::new(0, file.bytes().len()), Parameters::Conditional);
        parameters(&template, &Passage::of_file(file))
    }

    pub(super) fn template(&self, syntax: Parameters) -> &Template {
        self.template
            .get_or_init(|| Template::read(self.name.origin.passage.bytes(), self.body, syntax))
    }

    pub(super) fn locals(&self) -> Option<Locals> {
        Some(Locals { inherited: Some(self.variables.clone()?), ..Locals::default() })
    }
}

fn parameters(template: &Template, passage: &Passage) -> Vec<String> {
    let names: IndexSet<_> =
        template.parameters().map(|name| &passage.bytes()[name.range()]).collect();
    names.into_iter().map(|name| passage.decode(name).into_owned()).collect()
}

impl Expander<'_> {
    /// The declarations and the variables of `root`, the whole of `file`.
    pub fn declarations(mut self, file: &Source, root: Block<'_>) -> Parsed<Declared> {
        let mut found = Vec::new();
        self.declare(&Passage::of_file(file), root, &mut found);
        self.report_forward_references();
        let variables = Arc::new(std::mem::take(&mut self.locals.own));
        let declarations = found.into_iter().map(|(declaration, visible)| Declaration {
            variables: Some((Arc::clone(&variables), visible)),
            ..declaration
        });
        let declarations = declarations.collect();
        let included = std::mem::take(&mut self.traces.included);
        self.finish(Declared { declarations, variables, included })
    }

    /// Expands a declaration that takes no arguments, such as an event.
    pub fn declared(mut self, declaration: &Declaration) -> Parsed<Node> {
        let source = &declaration.name.origin.passage;
        let mut text = Rewritten::default();
        text.copy(source.bytes(), declaration.body);
        text.set_template(source);
        let passage = Passage::rewritten(source.file(), text, None, false);
        self.locals = declaration.locals().unwrap_or_default();
        let mut nodes = Arc::default();
        self.reread(&passage, |this, root| nodes = this.block(&passage, root));
        let (key, content) = (Some(declaration.name.clone()), Content::Block(nodes));
        self.finish(Node { key, operator: Some(Operator::Equal), content })
    }

    fn declare(
        &mut self,
        passage: &Arc<Passage>,
        root: Block<'_>,
        out: &mut Vec<(Declaration, usize)>,
    ) {
        let mut items = root.items();
        while let Some(item) = items.next() {
            if let Item::Value(value) = item
                && let Some(directive) = self.directive(value)
                && let Some(item) = items.next()
            {
                self.obey(directive, passage, item, &mut |this, passage, root| {
                    this.declare(passage, root, out)
                });
            }
            let Item::Entry(entry) = item else { continue };
            if self.is_stopped() {
                return;
            } else if variables::is_definition(entry, entry.key()) {
                self.define(passage, entry);
            } else if self.is_inclusion(entry.key()) {
                self.include(passage, entry, &mut |this, passage, root| {
                    this.declare(passage, root, out)
                });
            } else if let Some(Value::Block(body)) = entry.value()
                && self.spend_items(1, || passage.at(entry.key().span()))
            {
                self.define_before(passage, body, usize::MAX);
                let mut declaration = Declaration::local(Word::read(passage, entry.key()), body);
                if self.role == Role::Events {
                    declaration.id = self.event_id(passage, body);
                }
                out.push((declaration, self.locals.own.len()));
            } else if let Some(Value::Scalar(number)) = entry.value()
                && self.role == Role::Definitions(super::CallKind::Value)
                && self.rules().has_word_values
                && self.spend_items(1, || passage.at(entry.key().span()))
            {
                // In the newer games a script value can be one word.
                let name = Word::read(passage, entry.key());
                let (body, template) = (number.span(), Arc::default());
                let declaration = Declaration { name, id: None, body, variables: None, template };
                out.push((declaration, self.locals.own.len()));
            }
        }
    }

    fn event_id(&mut self, passage: &Arc<Passage>, body: Block<'_>) -> Option<Word> {
        let own = body.entries().find(|entry| entry.key().bytes().eq_ignore_ascii_case(b"id"));
        let mut id = own.and_then(|entry| Some(self.word(passage, entry.value()?.as_scalar()?)));
        for entry in body.entries() {
            if id.is_none() && !self.is_stopped() && self.is_inclusion(entry.key()) {
                self.include(passage, entry, &mut |this, passage, root| {
                    id = this.event_id(passage, root)
                });
            }
        }
        id
    }

    /// Reads the variables that are defined at any depth of `block` before the offset `end`.
    pub(super) fn define_before(&mut self, passage: &Arc<Passage>, block: Block<'_>, end: usize) {
        if memchr::memchr(b'@', &passage.bytes()[block.inner_span().range()]).is_none() {
            return;
        }
        let mut open = vec![block.items()];
        while let Some(items) = open.last_mut() {
            match items.next() {
                None => _ = open.pop(),
                Some(Item::Entry(entry)) if entry.key().span().start() >= end => return,
                Some(Item::Entry(entry)) if variables::is_definition(entry, entry.key()) => {
                    if !passage.bytes()[entry.span().range()].contains(&b'$') {
                        self.define(passage, entry);
                    }
                }
                Some(Item::Entry(entry)) => {
                    open.extend(entry.value().and_then(Value::as_block).map(Block::items))
                }
                Some(Item::Value(value)) => open.extend(value.as_block().map(Block::items)),
                Some(_) => {}
            }
        }
    }
}
