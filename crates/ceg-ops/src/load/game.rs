//! All the effects of a game.

use std::collections::HashMap;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity, Source, Span};

use super::{Aliases, Effect, Status, Text};
use crate::rules;

/// A game's effects, as its engine loads them.
#[derive(Clone, Debug, Default)]
pub struct Game {
    pub(super) files: Vec<Source>,
    definitions: Vec<Effect>,
    /// The place in `definitions` of the effect that each lower-case name stands for.
    by_name: HashMap<String, usize>,
    pub(super) references: Vec<Text>,
    pub(crate) aliases: Aliases,
    /// Whether the engine may know effects that were not seen here.
    pub(super) is_partial: bool,
}

impl Game {
    /// The effect files, in the order that they were loaded.
    pub fn files(&self) -> &[Source] {
        &self.files
    }

    /// Every definition in the order loaded, those that the engine replaces or discards included.
    pub fn definitions(&self) -> &[Effect] {
        &self.definitions
    }

    /// The definitions that the engine uses.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.definitions.iter().filter(|effect| effect.status == Status::Active)
    }

    /// The effect that the engine finds by `name`, in any case and without `custom:`.
    pub fn effect(&self, name: &str) -> Option<&Effect> {
        self.position(name).map(|position| &self.definitions[position])
    }

    /// Each `custom:NAME` in the game's weapon and unit files.
    pub fn references(&self) -> &[Text] {
        &self.references
    }

    /// Where that effect is in [`definitions`](Self::definitions).
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.by_name.get(&name.to_ascii_lowercase()).copied()
    }

    /// The finding for a reference to `name`, which is no effect.
    pub(crate) fn unknown(&self, name: &str, span: Span) -> Diagnostic {
        let found = rules::UNKNOWN_EFFECT.at(span, format!("there is no effect {}", quoted(name)));
        if self.is_partial {
            found
                .with_severity(Severity::Note)
                .with_label("unless it is in a file that was not loaded")
        } else {
            found.with_label("the engine shows nothing")
        }
    }

    /// A later effect replaces an earlier. But Lua's names are lower-cased only after all files
    /// have run, and then a name that was lower-case already wins.
    pub(super) fn add(&mut self, mut effect: Effect) {
        if effect.status == Status::Active {
            let name = effect.name.as_str().to_ascii_lowercase();
            let position = self.by_name.entry(name).or_insert(self.definitions.len());
            match self.definitions.get_mut(*position) {
                Some(earlier) if is_lower_case(earlier) && !is_lower_case(&effect) => {
                    effect.status = Status::Replaced;
                }
                Some(earlier) => {
                    earlier.status = Status::Replaced;
                    *position = self.definitions.len();
                }
                None => {}
            }
        }
        self.definitions.push(effect);
    }
}

fn is_lower_case(effect: &Effect) -> bool {
    // The TDF reader lower-cases names at once.
    modlang_base::paths::has_extension(effect.name.file().path(), "tdf")
        || !effect.name.as_str().bytes().any(|byte| byte.is_ascii_uppercase())
}
