//! A loaded mod.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use modlang_base::{Source, Span};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::class::{Class, ClassKind, LabelDefinition};
use crate::engine::{BuiltInActor, Port};
use crate::read::Name;
use crate::read::body::{Body, MemberKind};
use crate::resolve::state::{Link, State, Target};
use crate::syntax::ast::{Dialect, Tics};
use crate::syntax::text::BlockText;

/// How many characters of a label go into the name of a state.
const LONGEST_NAME: usize = 80;

/// Every state of a mod in one table, and the classes whose labels point into it.
#[derive(Clone, Debug, Default)]
pub struct Mod {
    pub(crate) dialect: Dialect,
    /// EDF's global frames come first.
    pub(crate) states: Vec<State>,
    /// For each state, the block that made it.
    pub(crate) homes: Vec<Option<Home>>,
    pub(crate) classes: Vec<ClassData>,
    pub(crate) class_names: FxHashMap<(ClassKind, String), usize>,
    pub(crate) frames: Labels,
    pub(crate) frame_numbers: FxHashMap<i32, Target>,
    pub(crate) placed: Vec<Placed>,
    /// For each file, the index in `placed` of each section, by where it starts.
    pub(crate) placed_in: FxHashMap<String, BTreeMap<usize, usize>>,
    pub(crate) files: Vec<Source>,
    /// Whether an `offset` whose x is 0 is ignored whole.
    pub(crate) has_doom_offsets: bool,
    /// Whether the engine's own definitions are here.
    pub(crate) has_base: bool,
    /// Whether some of the mod's own definitions may not be here.
    pub(crate) has_gaps: bool,
    pub(crate) asks_for_game: bool,
    pub(crate) port: Option<Port>,
    /// ZDoom's global constants, by key.
    pub(crate) constants: FxHashMap<String, String>,
    /// The keys of ZDoom's classes that have no states to read.
    pub(crate) other_classes: FxHashSet<String>,
    /// The mod's own ZDoom classes, and the extensions of those.
    pub(crate) bodies: Vec<PlacedBody>,
    /// Whether a class of the mod inherits from one that is not here, which shows that it builds on another mod.
    pub(crate) is_add_on: bool,
}

/// The frames from one state up to the keyword that ends them, with no jump taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sequence {
    /// The states.
    pub states: Range<usize>,
    /// The fewest and the most tics that they take, not counting a last state of -1.
    pub tics: (u64, u64),
    /// What comes after them, or `None` if the last one stays for ever.
    pub then: Option<Target>,
}

pub(crate) type Labels = IndexMap<String, LabelDefinition, FxBuildHasher>;

#[derive(Clone, Debug)]
pub(crate) struct ClassData {
    pub name: Name,
    pub kind: ClassKind,
    pub file: Source,
    pub written_parent: Option<Name>,
    pub parent: Parent,
    pub labels: Labels,
    /// What deltas changed. They come after all definitions, so children do not inherit it.
    pub patches: Labels,
    /// The indexes in [`Mod::placed`] of its blocks and those of its deltas.
    pub placed: Vec<usize>,
    /// Whether it may have more labels: an ancestor is not here, or a block was rejected.
    pub is_open: bool,
    /// The nearest of ZDoom's own actors that it inherits from, if its ancestors are known.
    pub built_in: Option<&'static BuiltInActor>,
    /// Whether `Skip_Super` keeps it from inheriting labels.
    pub skips_super: bool,
    /// The functions, variables and so on that it declares itself, by key.
    pub members: FxHashMap<(MemberKind, String), String>,
    /// The classes that ZScript mixes into it.
    pub mixins: Vec<usize>,
}

/// What a ZDoom class says besides its states, and where.
#[derive(Clone, Debug)]
pub(crate) struct PlacedBody {
    pub class: usize,
    pub file: Source,
    pub body: Arc<Body>,
    /// The index in [`Mod::placed`] of its blocks.
    pub placed: Option<usize>,
    pub entry: usize,
    /// Whether a root leads to it.
    pub is_rooted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parent {
    /// None but one of the engine's own.
    None,
    Class(usize),
    /// One that is not here.
    Unknown,
}

/// The blocks of one section, and where their states went.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub class: usize,
    pub file: Source,
    pub span: Span,
    pub from_base: bool,
    /// Empty if they pass the limits.
    pub blocks: Vec<BlockText>,
    /// Empty if the engine rejects the blocks.
    pub states: Range<usize>,
    /// Whether they fill global frames, which DeHackEd and the engine's code can also reach.
    pub fills_frames: bool,
    /// Each label as written, and its state if it has one of its own.
    pub labels: Vec<(Name, Option<usize>)>,
    /// For each state that has labels, the index of the first.
    pub first_labels: FxHashMap<usize, usize>,
    pub gotos: Vec<PlacedGoto>,
}

#[derive(Clone, Debug)]
pub(crate) struct PlacedGoto {
    pub from: Option<usize>,
    pub label: Name,
    pub offset: i32,
    pub span: Span,
    /// The state of the label.
    pub base: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Home {
    /// An index of [`Mod::placed`].
    pub placed: usize,
    /// The nearest state at or above this one that has a label.
    pub label_start: usize,
    /// The first state after the nearest keyword above.
    pub run_start: usize,
}

impl Placed {
    /// The first label of a state.
    pub fn label_of(&self, state: usize) -> Option<&Name> {
        self.first_labels.get(&state).map(|&label| &self.labels[label].0)
    }
}

impl Mod {
    /// The mod's dialect.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Every state, the base's too. A [`Target::State`] indexes this.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The things, weapons and actors, the base's too, in the order of their definitions.
    pub fn classes(&self) -> impl Iterator<Item = Class<'_>> {
        let all = (0..self.classes.len()).map(|index| self.class_at(index));
        all.filter(|class| class.kind() != ClassKind::FrameBlock)
    }

    /// The class with this name, in any case. Where a thing and a weapon share it, the thing.
    pub fn class(&self, name: &str) -> Option<Class<'_>> {
        let mut kinds = [ClassKind::Thing, ClassKind::Weapon, ClassKind::Actor].into_iter();
        kinds.find_map(|kind| self.class_named(kind, name))
    }

    /// The mod's own files that were read, in order.
    pub fn files(&self) -> &[Source] {
        &self.files
    }

    /// Whether the mod has conditions, so that another [`Game`](crate::Game) may load other text.
    pub fn depends_on_game(&self) -> bool {
        self.asks_for_game
    }

    /// The class whose definition or delta has a state block and lies around `offset` in `file`.
    pub fn class_around(&self, file: &Source, offset: usize) -> Option<Class<'_>> {
        let (_, &index) = self.placed_in.get(file.name())?.range(..=offset).next_back()?;
        let placed = &self.placed[index];
        placed.span.touches(offset).then(|| self.class_at(placed.class))
    }

    /// The file that the span of the state with this index lies in.
    pub fn file_of(&self, state: usize) -> Option<&Source> {
        match self.homes.get(state)? {
            Some(home) => Some(&self.placed[home.placed].file),
            None => self.frames.get_index(state).map(|(_, frame)| &frame.file),
        }
    }

    /// A state as a `goto` would name it, such as `See+2`, or else the name of its global frame.
    pub fn name_of(&self, state: usize) -> Option<String> {
        let labelled = self.homes.get(state)?.and_then(|home| {
            let label = &self.placed[home.placed].label_of(home.label_start)?.text;
            Some(match state - home.label_start {
                0 => format!("{label:.LONGEST_NAME$}"),
                further => format!("{label:.LONGEST_NAME$}+{further}"),
            })
        });
        labelled.or_else(|| {
            self.frames.get_index(state).map(|(_, frame)| format!("{:.LONGEST_NAME$}", frame.name))
        })
    }

    /// The frames from state `first` on, if there is such a state.
    pub fn sequence(&self, first: usize) -> Option<Sequence> {
        let mut tics = (0, 0);
        for (index, state) in self.states.iter().enumerate().skip(first) {
            let (least, most) = match state.tics {
                Tics::Fixed(tics) => (tics, tics),
                Tics::Random(least, most) => (least.into(), most.into()),
            };
            tics = (tics.0 + least.max(0) as u64, tics.1 + most.max(0) as u64);
            if most < 0
                || state.link != Link::FallsThrough
                || state.next != Target::State(index + 1)
            {
                let then = (most >= 0).then_some(state.next);
                return Some(Sequence { states: first..index + 1, tics, then });
            }
        }
        None
    }

    pub(crate) fn class_at(&self, index: usize) -> Class<'_> {
        Class { within: self, index }
    }

    pub(crate) fn class_named(&self, kind: ClassKind, name: &str) -> Option<Class<'_>> {
        self.class_names.get(&(kind, name.to_ascii_lowercase())).map(|&index| self.class_at(index))
    }

    /// The blocks that made a state.
    pub(crate) fn placed_of(&self, state: usize) -> Option<&Placed> {
        self.homes[state].map(|home| &self.placed[home.placed])
    }

    /// The `goto` that ends a state.
    pub(crate) fn goto_from(&self, state: usize) -> Option<&PlacedGoto> {
        let gotos = &self.placed_of(state)?.gotos;
        let later = &gotos[gotos.partition_point(|goto| goto.span < self.states[state].span)..];
        let is_goto = self.states[state].link == Link::Goto;
        later.iter().take_while(|_| is_goto).find(|goto| goto.from == Some(state))
    }

    /// State `offset` after `state`, if the table has one.
    pub(crate) fn offset(&self, state: usize, offset: i64) -> Option<usize> {
        usize::try_from(state as i64 + offset).ok().filter(|&index| index < self.states.len())
    }
}
