//! How a block's nodes group into entries, tagged blocks and bare values.

use super::{Condition, Entry, Item, Items, Tagged, Tree, Value, is_block};
use crate::syntax::nodes::{Extent, Kind};

/// The words that tag a block wherever they stand.
pub(in crate::syntax) const TAGS: [&str; 7] =
    ["rgb", "hsv", "hsv360", "hex", "list", "cylindrical", "cartesian"];

impl<'t> Items<'t> {
    /// The block at `node`, if one is there and within these items.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn block_at(&self, node: usize) -> Option<Extent> {
        if node < self.end {
            self.tree.nodes.extent(node).filter(|&extent| is_block(extent))
        } else {
            None
        }
    }

    /// The item that starts with the scalar at `node`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn starting_with_scalar(&mut self, node: usize) -> Item<'t> {
        let (tree, key, second) = (self.tree, node as u32, node + 1);
        let has_operator = second < self.end && tree.nodes.list[second].follows_operator();
        if let Some(block) = self.block_at(second) {
            self.next = second + block.distance as usize + 1;
            if !has_operator && tree.is_listed_tag(node) {
                return Item::Value(Value::Tagged(Tagged { tree, tag: key }));
            }
            Item::Entry(Entry { tree, key, is_tagged: false })
        } else if has_operator {
            let tagged = self.block_at(second + 1).filter(|&block| tree.tags(second, block));
            self.next = second + 1 + tagged.map_or(0, |block| block.distance as usize + 1);
            Item::Entry(Entry { tree, key, is_tagged: tagged.is_some() })
        } else {
            Item::Value(Value::Scalar(tree.scalar(node)))
        }
    }
}

impl<'t> Iterator for Items<'t> {
    type Item = Item<'t>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Item<'t>> {
        while self.next < self.end {
            let (tree, node) = (self.tree, self.next);
            let extent = tree.nodes.extent(node);
            self.next += 1 + extent.map_or(0, |extent| extent.distance as usize);
            return Some(match extent {
                Some(Extent { kind: Kind::Dissolved, .. }) => continue,
                Some(extent @ Extent { kind: Kind::Condition, .. }) => {
                    Item::Condition(Condition { tree, node: node as u32, extent })
                }
                Some(extent) if is_block(extent) => {
                    Item::Value(Value::Block(tree.block(node, extent)))
                }
                _ => self.starting_with_scalar(node),
            });
        }
        None
    }
}

impl Tree<'_> {
    fn is_listed_tag(self, node: usize) -> bool {
        let tag = self.scalar(node);
        !tag.is_quoted()
            && TAGS.iter().any(|listed| tag.bytes().eq_ignore_ascii_case(listed.as_bytes()))
    }

    /// Whether the value at `node` tags the `block` after it. Saves have stray `{ }` after other values.
    fn tags(self, node: usize, block: Extent) -> bool {
        let word = self.nodes.list[node];
        word.is_plain()
            && self.text[word.offset()].is_ascii_alphabetic()
            && (block.distance > 1 || self.is_listed_tag(node))
    }
}
