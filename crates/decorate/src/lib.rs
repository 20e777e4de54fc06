//! The DECORATE states of the Eternity Engine and ZDoom: parsed, checked and run as the engines do.
//!
//! A state block says which sprite a Doom thing shows, for how many tics, and what it does meanwhile.
//! [`parse`] one and [`resolve`](Block::resolve) it to the engine's table:
//!
//! ```
//! use decorate::Target;
//!
//! let block = decorate::parse("Spawn:\n  POSS AB 10 A_Look\n  loop").into_result()?;
//! let table = block.resolve().into_result()?;
//! assert_eq!(table.labels["spawn"], 0);
//! assert_eq!((table.states[1].frame, table.states[1].next), ('B', Target::State(0)));
//! # Ok::<(), decorate::Errors>(())
//! ```
//!
//! For whole files, [`read()`] the sections of one, or [`load()`] a [`Mod`] with its includes and
//! inheritance. Then [`check`](Mod::check) it, step a [`Class`] through a [`Machine`], play its
//! [`Timeline`], or draw its [`graph()`]. [`format()`] lines up a file's blocks.
//!
//! [`check_mod`] does all that for a mod as its engine finds it, with its WADs, sprites and sounds.
//! The feature `pictures` draws a timeline with those sprites.
//!
//! No input makes this crate panic, hang or overflow the stack: see [`limits`].

#![forbid(unsafe_code)]

mod check;
mod engine;
#[cfg(feature = "pictures")]
mod film;
mod format;
mod graph;
mod load;
mod read;
mod resolve;
mod resources;
mod run;
mod syntax;
mod whole_mod;

pub mod limits;
pub mod rules;

pub use engine::{Port, UnknownPort};
#[cfg(feature = "pictures")]
pub use film::{Film, Shot, Viewpoint};
pub use format::{format, format_block, format_with};
pub use graph::graph;
pub use load::class::{Class, ClassKind, LabelDefinition};
pub use load::model::{Mod, Sequence};
pub use load::{Game, LoadOptions, load, load_block};
pub use rand_pcg;
pub use read::{Document, Name, Section, SectionKind, is_block, read, read_with};
pub use resolve::action::Action;
pub use resolve::label::NativeLabel;
pub use resolve::state::{Sprite, State, Target};
pub use resolve::{OutsideGoto, Table};
pub use resources::Wad;
#[cfg(feature = "pictures")]
pub use resources::image::Image;
pub use rules::rules;
pub use run::machine::{Machine, Picture, Stall};
pub use run::timeline::{Ending, Step, TICS_PER_SECOND, Timeline};
pub use run::{Host, RunOptions};
pub use syntax::ast::{
    Block, Call, Code, Dialect, Flag, FlagKind, Frames, Goto, Keyword, Offset, Statement,
    StatementKind, Tics, Word,
};
pub use syntax::text::BlockText;
pub use syntax::{Options, parse, parse_with};
pub use whole_mod::{CheckOptions, check_mod, format_mod, load_around, may_be_included};

modlang_base::export_shared_types!();
