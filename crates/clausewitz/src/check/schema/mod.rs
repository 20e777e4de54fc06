//! The checks that the game's script docs and the community's schemas drive.
//!
//! The walk shows each item to an [`Inspector`], with what is [`Expected`] in its block. What the
//! inspector observes in one file is weighed against all other files when the mod is judged.

mod alternatives;
mod counts;
mod definitions;
mod doubts;
mod fields;
mod fit;
mod guide;
mod hints;
mod inspector;
mod links;
mod observations;
mod schemas;
mod scopes;
mod senders;
mod statements;
mod typos;
mod values;
mod wording;

pub(crate) use self::fit::Misfit;
pub(crate) use self::guide::Guide;
pub use self::hints::{Hint, HintKind, Surroundings};
pub(crate) use self::inspector::{Expected, Inspected, Inspector, Trail};
pub(crate) use self::observations::{
    Breach, Candidate, Demand, Doubt, Grounds, Mismatch, Observations, Subject,
};
pub use self::schemas::Schemas;
pub(crate) use self::senders::{Firing, Sender, UseOfSender};
