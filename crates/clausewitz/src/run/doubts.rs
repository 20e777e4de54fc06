//! Says where the interpreter cannot do what the game does, so that no test passes by that unseen.

use modlang_base::text::quoted;

use super::World;
use super::machine::Machine;
use super::scopes::is_bare_id;
use super::statements::{body, called, key, lowercase, operator, text};
use crate::expand::Node;
use crate::profile::{Holds, Keyword};

/// The fields of an iterator that change which members it takes, and that the interpreter does not follow.
const UNFOLLOWED_FIELDS: [&str; 3] = ["alternative_limit", "filter", "random_select_amount"];

/// The ends of the names of the iterators over what script has put in a list or an array.
const SCRIPT_LISTS: [&str; 5] = ["in_list", "in_global_list", "in_local_list", "of", "of_scopes"];

impl<W: World> Machine<'_, '_, W> {
    /// `node` has a block and is taken for a leaf. That is doubtful if it looks like a scope, or holds script.
    pub(super) fn doubt_leaf_block(&mut self, node: &Node) {
        let name = key(node);
        if is_bare_id(name) || self.profile.meaning(&lowercase(name)).is_link {
            self.cannot_judge(node, || {
                format!("the world has no scope {}, so its block is not looked into", quoted(name))
            });
        } else if body(node).iter().any(|inner| self.is_script(inner)) {
            self.cannot_judge(node, || {
                format!("{} is taken for a leaf, so the script in it does not run", quoted(name))
            });
        }
    }

    pub(super) fn doubt_iterator(&mut self, list: &str, node: &Node, is_empty: bool) {
        if is_empty && SCRIPT_LISTS.contains(&list) {
            self.cannot_judge(node, || {
                format!("lists and arrays are not kept, so {} has no members", quoted(key(node)))
            });
        }
        for field in
            body(node).iter().filter(|field| UNFOLLOWED_FIELDS.iter().any(|own| field.is(own)))
        {
            self.cannot_judge(field, || format!("{} is not followed", quoted(key(field))));
        }
    }

    pub(super) fn doubt_comparison(&mut self, node: &Node) {
        self.cannot_judge(node, || {
            let written = format!("{} {} {}", key(node), operator(node), text(node));
            format!(
                "{} is taken as false, since its sides are no numbers, dates or tiers",
                quoted(&written)
            )
        });
    }

    /// Whether `node` is something that the interpreter would run, were it outside a leaf.
    fn is_script(&self, node: &Node) -> bool {
        let meaning = self.profile.meaning(&lowercase(key(node)));
        let is_flow =
            meaning.keyword.is_some_and(|own| !matches!(own, Keyword::Limit | Keyword::Shown));
        called(node).is_some()
            || meaning.usage.is_some() && meaning.namings.iter().any(|naming| naming.sets)
            || !body(node).is_empty() && (is_flow || meaning.holds == Some(Holds::Effects))
    }
}
