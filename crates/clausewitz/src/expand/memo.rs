//! Remembers what calls and inline scripts came to in one file. Mods that program with inline
//! scripts include the same few with the same arguments tens of thousands of times.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::budget::Cost;
use super::passage::Argument;
use super::{Expander, Marks, Node, Word};
use crate::limits::EXPANDED_NESTING;

/// Tracing an argument takes a step for each script that it came through, so long loops go without.
const TRACED_DEPTH: usize = 64;

/// Its entries lie in the order in which they were made, in which they are also quickest to free.
pub(super) type Memo = IndexMap<Signature, Remembered, FxBuildHasher>;

/// All that decides what a call or an inline script comes to.
#[derive(PartialEq, Eq)]
pub(super) struct Signature {
    /// That of the other fields. It is needed to look the signature up, and again to remember it.
    hash: u64,
    /// The name and the arguments, each after its length.
    text: Vec<u8>,
    call_depths: [usize; 3],
    surroundings: [usize; 3],
    flags: [bool; 4],
}

pub(super) struct Remembered {
    nodes: Arc<[Node]>,
    items: usize,
    bytes: usize,
    height: usize,
}

/// The expander's counts when an expansion began.
pub(super) struct Mark {
    items_left: usize,
    bytes_made: usize,
    deepest: usize,
}

impl Hash for Signature {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Expander<'_> {
    /// `surroundings` tells apart what is called, and the variables that it can see.
    pub(super) fn signature(
        &self,
        name: &Word,
        arguments: &[Argument],
        surroundings: [usize; 3],
    ) -> Signature {
        let length: usize =
            arguments.iter().map(|own| own.name.len() + own.value.text().len() + 18).sum();
        let mut text = Vec::with_capacity(name.text().len() + length + 8);
        add_part(&mut text, name.text());
        for Argument { name, value } in arguments {
            add_part(&mut text, name);
            add_part(&mut text, value.text());
            let is_traced = self.nesting.inclusions < TRACED_DEPTH && value.has(Marks::EQUAL);
            text.extend([u8::from(value.is_unresolved), u8::from(is_traced)]);
            // The same script typed in two places has two places to report.
            if is_traced && let Some(at) = memchr::memchr(b'=', value.text().as_bytes()) {
                let operator = value.origin_of(at..at + 1);
                let (file, span) = operator.place();
                text.extend((file.bytes().as_ptr().addr() + span.start()).to_le_bytes());
            }
        }
        let flags = [name.origin.is_doubtful(), name.is_unresolved, self.in_triggers, self.is_open];
        let call_depths = self.nesting.calls;
        let hash = FxBuildHasher.hash_one((&text, call_depths, surroundings, flags));
        Signature { hash, text, call_depths, surroundings, flags }
    }

    /// What `signature` came to before, charged to the budget as if it were expanded again.
    pub(super) fn recall(
        &mut self,
        signature: &Signature,
        name: &Word,
    ) -> Option<(Arc<[Node]>, Cost)> {
        let known = (self.caches.memo)
            .get(signature)
            .filter(|known| self.nesting.depth + known.height <= EXPANDED_NESTING)?;
        let (nodes, items, bytes) = (Arc::clone(&known.nodes), known.items, known.bytes);
        self.nesting.deepest = self.nesting.deepest.max(self.nesting.depth + known.height);
        self.budget.bytes_made += bytes;
        let fits = self.spend_items(items, || name.origin.clone())
            && self.spend_bytes(bytes, &name.origin);
        Some(if fits { (nodes, Cost { items, bytes }) } else { Default::default() })
    }

    pub(super) fn mark(&mut self) -> Mark {
        let deepest = std::mem::replace(&mut self.nesting.deepest, self.nesting.depth);
        Mark { items_left: self.budget.left.items, bytes_made: self.budget.bytes_made, deepest }
    }

    /// Remembers what was expanded since `mark`, if `nodes` gives it.
    #[inline(never)]
    pub(super) fn remember(
        &mut self,
        signature: Signature,
        mark: Mark,
        nodes: impl FnOnce() -> Option<Arc<[Node]>>,
    ) {
        let (items, height) = (
            mark.items_left.saturating_sub(self.budget.left.items),
            self.nesting.deepest - self.nesting.depth,
        );
        self.nesting.deepest = self.nesting.deepest.max(mark.deepest);
        if !self.is_stopped()
            && let Some(nodes) = nodes()
        {
            let bytes = self.budget.bytes_made - mark.bytes_made;
            self.caches.memo.insert(signature, Remembered { nodes, items, bytes, height });
        }
    }
}

#[inline]
fn add_part(signature: &mut Vec<u8>, part: &str) {
    signature.extend((part.len() as u32).to_le_bytes());
    signature.extend_from_slice(part.as_bytes());
}
