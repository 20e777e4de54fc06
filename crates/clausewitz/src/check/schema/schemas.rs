//! A set of schemas, with the tables that checking looks things up in.

use std::fmt;
use std::sync::OnceLock;

use clausewitz_cwt::{Block, BlockId, FileFilter, Schema, SetKind};
use modlang_base::Files;
use rustc_hash::FxHashSet;

use super::counts;
use crate::expand::Names;
use crate::profile::{Holds, Kind};

/// A set with fewer faults than this is no draft, however few types it has.
const DRAFT_FAULTS: usize = 50;

/// The folders of a base game that are read whole. Its graphics, sounds and map are not.
const SCRIPT_FOLDERS: [&str; 5] = ["common", "decisions", "events", "history", "missions"];

/// The `.cwt` files in which the modding community describes a game's script.
pub struct Schemas {
    pub(super) schema: Schema,
    triggers: Statements,
    effects: Statements,
    /// The index of each link that is written by its name.
    pub(super) links: Names<usize>,
    /// The same for those that take data, by what stands before the colon.
    pub(super) data_links: Names<usize>,
    /// The names of the modifiers that the schemas list.
    pub(super) modifiers: Names<()>,
    /// What the index calls the members of each set.
    pub(super) kinds: Vec<Kind>,
    /// Whether all the members of each set are in the folders of script.
    pub(super) is_in_script: Vec<bool>,
    field_names: OnceLock<FxHashSet<String>>,
    /// For each block, the position of each field that it needs, and how often.
    required: Vec<Box<[(usize, u32)]>>,
}

/// The triggers or the effects.
#[derive(Default)]
pub(super) struct Statements {
    pub group: Option<BlockId>,
    pub names: Names<()>,
}

impl Schemas {
    /// Reads and merges every `.cwt` file among `files`. `None` if they define no type.
    pub fn read(files: &dyn Files) -> Option<Self> {
        let schema = clausewitz_cwt::read(files);
        if schema.types().is_empty() {
            return None;
        }
        let mut links = Names::default();
        let mut data_links = Names::default();
        for (index, link) in schema.links().iter().enumerate() {
            match &link.prefix {
                Some(prefix) => data_links.insert(prefix.trim_end_matches(':'), index),
                None if link.sources.is_empty() => links.insert(link.name.as_str(), index),
                None => {}
            }
        }
        let mut modifiers = Names::default();
        let listed = schema.set_named(SetKind::Type, "modifier").map(|set| &schema.set(set).listed);
        for name in listed.into_iter().flatten() {
            modifiers.insert(name.as_str(), ());
        }
        for name in Statements::of(&schema, "modifier").names.iter().map(|(name, _)| name) {
            modifiers.insert(name, ());
        }
        Some(Self {
            triggers: Statements::of(&schema, "trigger"),
            effects: Statements::of(&schema, "effect"),
            links,
            data_links,
            modifiers,
            kinds: schema.sets().map(|(_, set)| Kind::new(&set.name.replace('_', " "))).collect(),
            is_in_script: sets_in_script(&schema),
            field_names: OnceLock::new(),
            required: schema.blocks().iter().map(required).collect(),
            schema,
        })
    }

    /// Each place where the files were not understood, and so accept anything, as `file:line: what`.
    pub fn faults(&self) -> impl ExactSizeIterator<Item = String> {
        self.schema.faults().iter().map(ToString::to_string)
    }

    /// Whether so much is left unwritten that what they demand deserves only notes.
    pub fn is_draft(&self) -> bool {
        self.schema.faults().len() > self.schema.types().len().max(DRAFT_FAULTS)
    }

    /// The keys of all blocks, in lower case, without those of triggers and effects.
    pub(super) fn field_names(&self) -> &FxHashSet<String> {
        self.field_names.get_or_init(|| {
            let groups =
                [self.triggers.group, self.effects.group].map(|group| group.map(BlockId::index));
            let blocks = self.schema.blocks().iter().enumerate();
            let fields = blocks
                .filter(|(index, _)| !groups.contains(&Some(*index)))
                .flat_map(|(_, own)| own.fields());
            fields.filter_map(|field| field.name()).map(str::to_ascii_lowercase).collect()
        })
    }

    pub(super) fn required(&self, block: BlockId) -> &[(usize, u32)] {
        &self.required[block.index()]
    }

    pub(super) fn statements(&self, holds: Holds) -> &Statements {
        if holds == Holds::Triggers { &self.triggers } else { &self.effects }
    }

    /// Whether `group` is that of the triggers or of the effects.
    pub(super) fn holds(&self, group: BlockId) -> Option<Holds> {
        [Holds::Triggers, Holds::Effects]
            .into_iter()
            .find(|&holds| self.statements(holds).group == Some(group))
    }
}

impl Statements {
    fn of(schema: &Schema, group: &str) -> Self {
        let group = schema.group(group);
        let mut names = Names::default();
        let fields = group.into_iter().flat_map(|group| schema.block(group).fields());
        for name in fields.filter_map(|field| field.name()) {
            names.insert(name.to_ascii_lowercase(), ());
        }
        Self { group, names }
    }
}

fn sets_in_script(schema: &Schema) -> Vec<bool> {
    let is_script = |files: &FileFilter| {
        let mut parts = files.folders.iter().flat_map(|folder| folder.split('/'));
        parts.any(|part| SCRIPT_FOLDERS.contains(&part))
    };
    let sets = schema.sets().map(|(_, set)| set.collectors.iter().all(|own| is_script(&own.files)));
    let mut in_script: Vec<_> = sets.collect();
    for own in schema.types() {
        in_script[own.set.index()] &= is_script(&own.files);
    }
    in_script
}

fn required(block: &Block) -> Box<[(usize, u32)]> {
    let mut required = Vec::new();
    let mut start = 0;
    for fields in block.each_named() {
        required.push((start, counts::least(fields)));
        start += fields.len();
    }
    required.into_iter().filter(|&(_, least)| least > 0).collect()
}

impl fmt::Debug for Schemas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Schemas").field(&self.schema).finish()
    }
}
