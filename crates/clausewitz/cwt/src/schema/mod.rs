//! What a set of `.cwt` files says.

pub(crate) mod block;
pub(crate) mod form;
pub(crate) mod scopes;
pub(crate) mod sets;
pub(crate) mod types;

use std::fmt;

use rustc_hash::FxHashMap;

use self::block::{Block, BlockId, Place};
use self::scopes::{Link, Scope, ScopeId};
use self::sets::{Set, SetId, SetKind};
use self::types::Type;

/// A name, which the games compare without regard to ASCII case.
pub type Name = smol_str::SmolStr;

/// One game's script, as a folder of `.cwt` files describes it.
///
/// The ids that it hands out hold for this schema alone.
#[derive(Default)]
pub struct Schema {
    pub(crate) types: Vec<Type>,
    pub(crate) blocks: Vec<Block>,
    pub(crate) groups: FxHashMap<Name, BlockId>,
    pub(crate) sets: Vec<Set>,
    pub(crate) set_ids: FxHashMap<(SetKind, Name), SetId>,
    pub(crate) scopes: Vec<Scope>,
    pub(crate) scope_ids: FxHashMap<Name, ScopeId>,
    pub(crate) links: Vec<Link>,
    pub(crate) faults: Vec<Fault>,
}

/// Something in a `.cwt` file that was not understood, and so demands nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// Where it is.
    pub place: Place,
    /// What is wrong.
    pub message: String,
}

impl Schema {
    /// The kinds of thing that script defines.
    pub fn types(&self) -> &[Type] {
        &self.types
    }

    /// The types that the file at `path` can define. The path counts from the mod's root.
    pub fn types_in(&self, path: &str) -> impl Iterator<Item = &Type> {
        self.types.iter().filter(move |own| own.files.matches(path))
    }

    /// Every block, in the order of [`BlockId::index`].
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The fields of a block.
    pub fn block(&self, id: BlockId) -> &Block {
        &self.blocks[id.index()]
    }

    /// The aliases of a group such as `trigger` or `effect`, as the fields of one block.
    pub fn group(&self, name: &str) -> Option<BlockId> {
        self.groups.get(name).copied()
    }

    /// A set of names.
    pub fn set(&self, id: SetId) -> &Set {
        &self.sets[id.index()]
    }

    /// Every set of names that is defined or referred to.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = (SetId, &Set)> {
        self.sets.iter().enumerate().map(|(index, set)| (SetId(index as u32), set))
    }

    /// The set of that kind with the lower-case `name`.
    pub fn set_named(&self, kind: SetKind, name: &str) -> Option<SetId> {
        self.set_ids.get(&(kind, name.into())).copied()
    }

    /// The types of scope, in the order of [`ScopeId::index`].
    pub fn scopes(&self) -> &[Scope] {
        &self.scopes
    }

    /// The type of scope with this name or alias. Case, blanks and underscores do not count.
    pub fn scope_named(&self, name: &str) -> Option<ScopeId> {
        self.scope_ids.get(&scopes::spelling(name)).copied()
    }

    /// The words that lead from one scope to another.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// What was not understood, by file and line.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schema")
            .field("types", &self.types.len())
            .field("blocks", &self.blocks.len())
            .field("faults", &self.faults.len())
            .finish_non_exhaustive()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}
