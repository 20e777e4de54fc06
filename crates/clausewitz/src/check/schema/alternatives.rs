//! Which of a schema's alternatives an item is meant as.

use clausewitz_cwt::{Block, BlockId, Field, Form, NumberKind, Value};
use smallvec::SmallVec;

use super::fit::Fit;
use super::inspector::is_settled;
use super::{Expected, Guide, Inspector};
use crate::check::walk::lowered;
use crate::expand::Node;
use crate::profile::Holds;

/// How many of a block's items choose among its alternatives.
const SAMPLE: usize = 64;

pub(super) type Fields<'a> = SmallVec<[&'a Field; 8]>;

impl<'a> Guide<'a> {
    /// The blocks whose fields `block` takes: itself, and its groups other than triggers and effects.
    pub(super) fn sources(&self, block: BlockId) -> impl Iterator<Item = &'a Block> + use<'a> {
        let (block, schemas) = (self.block(block), self.schemas);
        let groups = block.includes().iter().filter_map(move |include| {
            let schemas = schemas.filter(|schemas| schemas.holds(include.group).is_none())?;
            Some(schemas.schema.block(include.group))
        });
        std::iter::once(block).chain(groups)
    }

    /// Which of triggers and effects `block` takes.
    pub(super) fn statements_in(&self, block: BlockId) -> impl Iterator<Item = Holds> + use<'a> {
        let schemas = self.schemas;
        let includes = self.block(block).includes().iter();
        includes.filter_map(move |include| schemas?.holds(include.group))
    }

    /// Whether `field` takes a block without saying what is in it.
    pub(super) fn takes_any_block(&self, field: &Field) -> bool {
        match &field.value {
            Value::Word(Form::Any | Form::Colour) => true,
            Value::Word(Form::Number(number)) => {
                number.kind == NumberKind::Value && self.profile.naming.has_formulas
            }
            _ => false,
        }
    }

    pub(super) fn each_source(
        &self,
        expected: &Expected,
    ) -> impl Iterator<Item = &'a Block> + use<'a, '_> {
        expected.blocks().flat_map(|block| self.sources(block))
    }
}

impl<'a> Inspector<'a> {
    /// What `items` are expected to be, as the block of one of `fields`.
    pub(super) fn choose_block(
        &self,
        items: &[Node],
        fields: &[&'a Field],
        outer: Expected,
    ) -> Expected {
        let mut choices: SmallVec<[_; 4]> = (fields.iter())
            .filter_map(|&field| match field.value {
                Value::Block(block) => Some((field, block, 0)),
                _ => None,
            })
            .collect();
        let has_way_out = fields.iter().any(|field| self.guide.takes_any_block(field));
        if choices.len() > 1 || has_way_out {
            for (field, block, distance) in &mut choices {
                let is_inactive = !self.meets(&field.conditions, &outer);
                *distance = 2 * self.distance(items, *block, outer) + usize::from(is_inactive);
            }
            let least = choices.iter().map(|&(.., distance)| distance).min().unwrap_or_default();
            choices.retain(|(.., distance)| *distance == least && (least < 2 || !has_way_out));
        }

        let opaque = Expected::only(outer.scopes.lost());
        let scopes = choices.iter().map(|&(field, block, _)| {
            let scopes = outer.scopes.changed(&field.scope_changes, block);
            // The fields of a group that has a scope of its own stand among others that have not.
            let includes = self.guide.block(block).includes();
            includes
                .iter()
                .fold(scopes, |all, own| all.shared_with(scopes.changed(&own.scope_changes, block)))
        });
        let Some(scopes) = scopes.reduce(super::scopes::Scopes::shared_with) else { return opaque };
        let mut within = Expected { definition: outer.definition, ..Expected::only(scopes) };
        if !choices.iter().all(|&(_, block, _)| within.add_block(block)) {
            return opaque;
        }
        let mut taken = within.blocks().flat_map(|block| self.guide.statements_in(block));
        let first = taken.next();
        within.holds = first.filter(|&first| taken.all(|other| other == first));
        let is_pure = |block| self.guide.sources(block).all(|source| source.fields().is_empty());
        if within.holds.is_some() && within.blocks().all(is_pure) {
            return Expected { holds: within.holds, ..Expected::only(scopes) };
        }
        within
    }

    /// How badly `items` fit `block`, without looking into their own blocks.
    fn distance(&self, items: &[Node], block: BlockId, outer: Expected) -> usize {
        let at = self.standpoint(outer.scopes.lost());
        let takes = |field: &Field, node: &Node| match (&field.value, node.word()) {
            (Value::Word(form), Some(word)) => {
                !is_settled(word) || !matches!(self.guide.fit(&lowered(word), form, at), Fit::No(_))
            }
            (Value::Block(_), word) => word.is_none(),
            _ => node.block().is_none() || self.guide.takes_any_block(field),
        };
        let distance = |node: &Node| {
            let name = node.key.as_ref().map(lowered);
            let key = name.as_deref().unwrap_or_default();
            let mut named =
                self.guide.sources(block).flat_map(|source| source.named(key)).peekable();
            if let Some(first) = named.peek() {
                // A wrong literal rules an alternative out, as `type = a` does one with `type = b`.
                let miss = if matches!(first.value, Value::Word(Form::Literal(_))) { 3 } else { 1 };
                return if named.any(|field| takes(field, node)) { 0 } else { miss };
            }
            let is_statement = |holds| {
                self.guide.knows(holds, key)
                    || node.call().is_some()
                    || self.guide.link(key).is_some()
            };
            let fits = |field: &Field| match (&field.key, &name) {
                (Some(form), Some(key)) => !matches!(self.guide.fit_key(key, form, at), Fit::No(_)),
                (form, key) => form.is_none() && key.is_none(),
            };
            let mut patterns = self.guide.sources(block).flat_map(Block::patterns);
            if self.guide.statements_in(block).any(is_statement)
                || patterns.any(|field| fits(field) && takes(field, node))
            {
                0
            } else if name.is_some() && self.guide.statements_in(block).next().is_some() {
                1
            } else {
                2
            }
        };
        items.iter().take(SAMPLE).map(distance).sum()
    }
}
