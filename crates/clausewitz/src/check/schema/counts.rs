//! Fields that are missing, or come too often.

use clausewitz_cwt::{Block, BlockId, Field, Level, Value};
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity};
use smallvec::SmallVec;

use super::inspector::{Finding, Site, is_settled, saying};
use super::{Breach, Demand, Expected, Grounds, Inspector, typos};
use crate::check::walk::lowered;
use crate::expand::{Node, Word};
use crate::rules;

/// How often each field of a block is written, by its first alternative.
type Tallies<'a> = SmallVec<[(&'a Field, u32); 16]>;

/// A field, and the item that is one too many of it, or else `None` if there are too few.
type Miscount<'a, 'n> = (&'a Field, Option<&'n Word>);

impl<'a> Inspector<'a> {
    /// Counts `items`, the block of `site`. It is wrong only if it is wrong for every alternative.
    pub(super) fn check_counts(&mut self, site: &Site<'_>, items: &[Node], within: Expected) {
        let mut miscounts = SmallVec::new();
        for block in within.blocks() {
            let own = self.miscounts(site, items, block);
            if own.is_empty() {
                return;
            } else if miscounts.is_empty() || own.len() < miscounts.len() {
                miscounts = own;
            }
        }
        for (field, surplus) in miscounts {
            self.miscount(site, field, surplus);
        }
    }

    fn miscounts<'n>(
        &self,
        site: &Site<'_>,
        items: &'n [Node],
        id: BlockId,
    ) -> SmallVec<[Miscount<'a, 'n>; 2]> {
        let block = self.guide.block(id);
        let mut miscounts = SmallVec::new();
        let mut tallies = Tallies::new();
        let mut may_have_more = site.word.holds_gap() || site.word.text().contains("INJECT");
        for key in items.iter().filter_map(|node| node.key.as_ref()) {
            may_have_more |= !is_settled(key);
            let name = lowered(key);
            let fields = block.named(name.trim_end_matches('?'));
            let Some(first) = fields.first() else { continue };
            let known = tallies.iter().position(|(own, _)| std::ptr::eq(*own, first));
            let index = known.unwrap_or(tallies.len());
            if known.is_none() {
                tallies.push((first, 0));
            }
            tallies[index].1 += 1;
            if most(fields).is_some_and(|most| tallies[index].1 - 1 == most)
                && !self.is_taken_otherwise(block, &name)
            {
                miscounts.push((first, Some(key)));
            }
        }
        let required = self.guide.schemas.map_or(&[][..], |schemas| schemas.required(id));
        for (index, least) in required.iter().filter(|_| !may_have_more) {
            let field = &block.fields()[*index];
            let count =
                tallies.iter().find(|(own, _)| std::ptr::eq(*own, field)).map_or(0, |own| own.1);
            // A field that is mistyped, or has lost its `=`, is reported as that.
            let keys =
                items.iter().filter_map(|node| node.key.as_ref().or(node.word())).map(Word::text);
            let is_attempted = |name: &str| {
                count == 0
                    && (keys.clone().any(|key| key == name)
                        || typos::among(name, keys.clone()).is_some())
            };
            if count < *least && !field.name().is_some_and(is_attempted) {
                miscounts.push((field, None));
            }
        }
        miscounts
    }

    /// Whether a group that `block` includes has the key too. The fields of groups are never counted.
    fn is_taken_otherwise(&self, block: &Block, name: &str) -> bool {
        block
            .includes()
            .iter()
            .any(|include| !self.guide.block(include.group).named(name).is_empty())
    }

    fn miscount(&mut self, site: &Site<'_>, field: &'a Field, surplus: Option<&Word>) {
        let cardinality = field.cardinality;
        let is_strict = cardinality.is_written
            && field.level != Some(Level::Info)
            && (surplus.is_some() || !cardinality.is_soft);
        let build = |found: Diagnostic| {
            let (owner, name) =
                (quoted(site.word.text()), quoted(field.name().unwrap_or_default()));
            let message = match (surplus, cardinality.min, cardinality.max) {
                (None, 1, _) => format!("{owner} lacks the field {name}"),
                (None, least, _) => format!("{owner} needs the field {name} {least} times"),
                (Some(_), _, Some(0)) => format!("{owner} must not have the field {name}"),
                (Some(_), _, Some(1)) => format!("{owner} has the field {name} more than once"),
                (Some(_), ..) => format!("{owner} has the field {name} too often"),
            };
            let found = saying(found, message, Some(&field.place));
            if is_strict { found } else { found.with_severity(Severity::Note) }
        };
        let (rule, breach) = match surplus {
            Some(_) => (&rules::REPEATED_FIELD, Breach::Repeated),
            None => (&rules::MISSING_FIELD, Breach::Missing),
        };
        let demand = Some(Demand::new(Some(&field.place), breach, ""));
        // Many repeated blocks add up, while the last of two words plainly wins.
        let is_lost = surplus.is_some()
            && cardinality.max == Some(1)
            && matches!(field.value, Value::Word(_));
        let grounds = if is_lost { Grounds::Firm } else { Grounds::Weak };
        let finding = Finding { rule, demand, grounds, build: &build };
        self.report(surplus.unwrap_or(site.word), site.trail, finding);
    }
}

/// How often a key with these alternatives must come. The schemas rely on subtypes' fields not being counted.
pub(super) fn least(fields: &[Field]) -> u32 {
    let least = |field: &Field| if field.conditions.is_empty() { field.cardinality.min } else { 0 };
    fields.iter().map(least).min().unwrap_or_default()
}

/// How often it may come: as often as its most lenient word, and as often again as its most lenient block.
fn most(fields: &[Field]) -> Option<u32> {
    let mut most = [0, 0];
    for field in fields {
        let own = field.cardinality.max.filter(|_| field.conditions.is_empty())?;
        let shape = usize::from(matches!(field.value, Value::Block(_)));
        most[shape] = most[shape].max(own);
    }
    most[0].checked_add(most[1])
}
