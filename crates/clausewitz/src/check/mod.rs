//! Everything that is wrong in a mod's files, once they are expanded.
//!
//! [`examine`] finds what one file shows by itself, and gathers its names. [`judge`] then holds
//! those against the names of all the others.

mod anchor;
mod branches;
mod conditions;
mod docs;
mod file;
mod judge;
mod localisation;
mod names;
mod placement;
mod quoted_code;
mod schema;
mod spelling;
mod stray;
mod surroundings;
mod walk;
mod whole_mod;

use modlang_base::{Diagnostic, Source};

pub(crate) use self::anchor::anchored;
pub use self::docs::ScriptDocs;
pub(crate) use self::file::examine;
pub(crate) use self::judge::{Evidence, Survey, judge};
pub(crate) use self::localisation::{KeyOrders, examine_texts, judge_texts};
use self::schema::Guide;
pub(crate) use self::schema::Observations;
pub use self::schema::{Hint, HintKind, Schemas, Surroundings};
pub(crate) use self::stray::weigh_by_habit;
pub use self::whole_mod::{ModOptions, check_mod, is_localisation, is_script};
pub(crate) use self::whole_mod::{check_save, is_save};
use crate::expand::Library;
use crate::{Index, Mods, rules};

/// How to check.
#[derive(Clone, Copy, Debug, Default)]
pub struct CheckOptions<'d> {
    script_docs: Option<&'d ScriptDocs>,
    schemas: Option<&'d Schemas>,
    /// Whether only some of a mod's files are in view.
    is_for_part: bool,
}

impl<'d> CheckOptions<'d> {
    /// Without script docs or schemas, so the game's own triggers, effects and fields are not judged.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also judges each trigger, effect and link, and the scope that it is used in. Docs of another game are not used.
    #[must_use]
    pub fn with_script_docs(self, docs: impl Into<Option<&'d ScriptDocs>>) -> Self {
        Self { script_docs: docs.into(), ..self }
    }

    /// Also judges each field and value, and indexes the types that `schemas` describe.
    #[must_use]
    pub fn with_schemas(self, schemas: impl Into<Option<&'d Schemas>>) -> Self {
        Self { schemas: schemas.into(), ..self }
    }

    fn guide(&self, library: &Library) -> Option<Guide<'d>> {
        let is_for_game = |docs: &&ScriptDocs| {
            docs.game().zip(library.game).is_none_or(|(theirs, ours)| theirs == ours)
        };
        Guide::new(library.profile, self.script_docs.filter(is_for_game), self.schemas)
    }
}

/// Expands and checks `files`, which are one mod's, with `mods` in view.
///
/// A fault inside a definition or inline script is reported once, where it is written, with one
/// chain of calls that leads there. With the `rayon` feature, files are checked on all cores.
///
/// Of the names that other files define, `mods` knows only events and what can be called.
/// [`check_mod`] reads the whole mod, and also judges all other names, and the logic of branches and triggers.
pub fn check(mods: &Mods, files: &[Source], options: &CheckOptions<'_>) -> Vec<Diagnostic> {
    let index = Index::of_part(mods, files, &CheckOptions { is_for_part: true, ..*options });
    let mut findings = judge(&index, &Vec::from_iter(0..files.len()));
    findings.retain(|found| !rules::is_about_logic(found.rule));
    findings
}
