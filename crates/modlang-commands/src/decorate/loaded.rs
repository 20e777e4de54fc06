//! The file that a command is about, and finding the thing in it.

use std::collections::HashSet;

use modlang::base::names;
use modlang::base::text::quoted;
use modlang::decorate::{self, Class, Dialect, Game};
use modlang::{Diagnostic, Source};
use modlang_check::Mod;

use crate::Error;

/// How many names an error lists.
const LISTED: usize = 12;

/// A file with the states of the mod around it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The file.
    pub file: Source,
    /// The classes and states of the whole mod.
    pub states: decorate::Mod,
    /// The findings of loading them.
    pub diagnostics: Vec<Diagnostic>,
    /// The mod's files.
    pub game_mod: Mod,
}

impl Loaded {
    /// Loads the mod around `file`. The last three are as for [`Mod::load_states_of`].
    pub fn new(
        file: Source,
        game_mod: Mod,
        wanted: Option<&str>,
        game: Option<Game>,
        of_block: Dialect,
    ) -> Self {
        let mut loaded = game_mod.load_states_of(&file, wanted, game, of_block);
        loaded.diagnostics.extend(game_mod.take_unreadable());
        Self { file, states: loaded.tree, diagnostics: loaded.diagnostics, game_mod }
    }

    /// The classes with states that the file defines or, if it has none, that its mod does.
    pub fn classes(&self) -> Vec<Class<'_>> {
        let with_states = self.states.classes().filter(|class| class.labels().next().is_some());
        let (own, mut others): (Vec<_>, Vec<_>) =
            with_states.partition(|class| class.is_in(&self.file));
        let files: HashSet<_> = self.states.files().iter().map(Source::name).collect();
        let has_classes = self.states.classes().any(|class| class.is_in(&self.file));
        others.retain(|class| !has_classes && files.contains(class.file().name()));
        if own.is_empty() { others } else { own }
    }

    /// The class called `name`, or else the only one.
    pub fn class(&self, name: Option<&str>) -> Result<Class<'_>, Error> {
        match (name, &self.classes()[..]) {
            (Some(name), own) => {
                let in_file = own.iter().find(|class| class.name().eq_ignore_ascii_case(name));
                let known = self.states.classes().map(Class::name);
                in_file
                    .copied()
                    .or_else(|| self.states.class(name))
                    .ok_or_else(|| unknown("thing", name, known))
            }
            (None, [only]) => Ok(*only),
            (None, []) => {
                Err(Error::Usage(format!("nothing in {} has states", quoted(self.file.name()))))
            }
            (None, several) => Err(Error::Usage(format!(
                "choose one with --thing: {}",
                listed(several.iter().map(|class| class.name()))
            ))),
        }
    }

    /// The findings of loading that bear on `classes`: all but those in other things' definitions.
    pub fn diagnostics_of(&self, classes: &[Class<'_>]) -> Vec<Diagnostic> {
        let lineages = classes
            .iter()
            .flat_map(|&class| std::iter::successors(Some(class), |own| own.parent()));
        let concerned: HashSet<_> = lineages.collect();
        let bears = |found: &&Diagnostic| {
            let around = found
                .file
                .as_ref()
                .and_then(|file| self.states.class_around(file, found.span.start()));
            around.is_none_or(|class| concerned.contains(&class))
        };
        self.diagnostics.iter().filter(bears).cloned().collect()
    }

    /// The findings that may explain why there is no class to work on, or nothing in `class`.
    pub fn causes(&self, class: Option<Class<'_>>) -> Vec<Diagnostic> {
        match class {
            Some(class) => self.diagnostics_of(&[class]),
            None if self.classes().is_empty() => self.diagnostics.clone(),
            None => Vec::new(),
        }
    }
}

/// The error for a `name` that is no `sort` among the `known` ones.
pub(super) fn unknown<'k>(sort: &str, name: &str, known: impl Iterator<Item = &'k str>) -> Error {
    let known: Vec<_> = known.collect();
    let help = match names::nearest(name, &known) {
        Some(near) => format!("; {}", names::did_you_mean(near)),
        None if known.is_empty() => String::new(),
        None => format!("; there are {}", listed(known.iter().copied())),
    };
    Error::Usage(format!("there is no {sort} {}{help}", quoted(name)))
}

fn listed<'n>(names: impl ExactSizeIterator<Item = &'n str>) -> String {
    let more = names.len().saturating_sub(LISTED);
    let shown = names.take(LISTED).map(quoted).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}
