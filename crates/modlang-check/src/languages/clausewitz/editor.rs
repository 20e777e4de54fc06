//! What an editor asks, answered from mods that stay loaded.

use std::collections::BTreeSet;
use std::sync::Arc;

use modlang::base::paths;
use modlang::clausewitz::expand::{CallKind, Content, Printed};
use modlang::clausewitz::{self, DefinitionKind, Index, Item, Mods, Options, Script, Value};
use modlang::{Diagnostic, Files, Source, Span};

use super::completion::{CALLED, completions};
use super::files;
use super::outline::{self, Place};
use super::surroundings::Knowledge;
use crate::{Analysis, Completion, Hover, Location, Mod, Symbol, SymbolKind};

/// How many lines of an expansion a hover shows.
const HOVER_LINES: usize = 40;

#[derive(Default)]
pub(super) struct Editor {
    loaded: Option<(Index, Arc<Knowledge>)>,
    changed: BTreeSet<String>,
}

impl Editor {
    /// The index, with the edits so far. What they change in other files waits for [`Index::refresh`].
    fn index(&mut self, game_mod: &Mod, file: &Source) -> &mut (Index, Arc<Knowledge>) {
        let game = self.loaded.as_ref().and_then(|(_, known)| known.game);
        let is_new = |(index, _): &mut (Index, _)| {
            !index.holds(file)
                && game_mod.selected_for(game).any(|path| path == file.path())
                && !files::is_save(file.path())
        };
        self.loaded.take_if(is_new);
        for path in std::mem::take(&mut self.changed) {
            let is_current = |(index, known): &mut (Index, Arc<Knowledge>)| {
                let is_read = clausewitz::is_script(&path, game)
                    || clausewitz::is_localisation(&path, game)
                    || path == file.path();
                match game_mod.files().read(&path) {
                    Ok(changed) if index.holds(&changed) => index.update(&changed, &known.checks()),
                    _ => !is_read || files::is_save(&path),
                }
            };
            self.loaded.take_if(|loaded| !is_current(loaded));
        }
        self.loaded.get_or_insert_with(|| {
            let known = game_mod.knowledge();
            (game_mod.with_options(&known, |options| Index::new(game_mod.files(), &options)), known)
        })
    }

    fn open(&mut self, game_mod: &Mod, file: &Source) -> (&Mods, Script) {
        let mods = self.index(game_mod, file).0.mods();
        let is_script = !files::is_localisation(file.path());
        let script = if is_script { file.clone() } else { Source::new(file.path(), "") };
        (mods, Script::parse(script, &Options::new().with_game(mods.game())).tree)
    }
}

impl Analysis for Editor {
    fn file_changed(&mut self, path: &str) {
        self.changed.insert(path.into());
    }

    fn diagnostics(&mut self, game_mod: &Mod, file: &Source) -> Vec<Diagnostic> {
        let (index, known) = self.index(game_mod, file);
        index.revisit(file, &known.checks());
        index.findings_in(file)
    }

    fn symbols(&mut self, game_mod: &Mod, file: &Source) -> Vec<Symbol> {
        let is_called = ["scripted_effects", "scripted_triggers", "script_values"]
            .contains(&paths::file_name(paths::folder(file.path())));
        let kind = if is_called { SymbolKind::Function } else { SymbolKind::Object };
        outline::symbols(self.open(game_mod, file).1.root(), kind)
    }

    fn definition(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Location> {
        let (mods, script) = self.open(game_mod, file);
        let place = Place::at(script.root(), offset)?;
        let find = |kind, name: &str| {
            let (file, span) = mods.definition(kind, name).map(|found| {
                let (file, span) = found.place();
                (file.clone(), span)
            })?;
            Some(Location { file, span })
        };
        if let Some(name) = variable_at(&script, &place, offset) {
            let own = outline::variables(script.root(), offset)
                .into_iter()
                .find(|(own, ..)| *own == name);
            let own = own.map(|(_, span, _)| Location { file: file.clone(), span });
            return own.or_else(|| find(DefinitionKind::Variable, &name));
        }
        if let Some(entry) = place.inclusion() {
            return find(DefinitionKind::InlineScript, &outline::included_path(entry)?.text());
        }
        // Going by the word alone also finds names inside script that is passed as a string.
        let word = word_at(&script, offset, b"_./");
        let others = [
            DefinitionKind::Scripted(CallKind::Value),
            DefinitionKind::Event,
            DefinitionKind::InlineScript,
        ];
        let is_value = place.scalar.text().contains("value:");
        let kinds = others[..usize::from(is_value)].iter().chain(&CALLED).chain(&others);
        kinds.copied().find_map(|kind| find(kind, &word))
    }

    fn completions(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Vec<Completion> {
        let (mods, script) = self.open(game_mod, file);
        completions(mods, &script, offset)
    }

    fn hover(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Hover> {
        let (index, _) = self.index(game_mod, file);
        if let Some(key) = index.mention_at(file, offset)
            && let Some(text) = index.text_of(key.name())
        {
            return Some(Hover { span: key.span(), text: format!("{} = \"{text}\"", key.name()) });
        }
        let (mods, script) = self.open(game_mod, file);
        let place = Place::at(script.root(), offset)?;
        let (span, written) = (place.scalar.span(), place.scalar.text());
        let is_value = written.starts_with('@') && !place.scalar.is_quoted();
        let entry = if is_value { None } else { place.inclusion().or(place.as_key()) };
        let defined = place
            .as_key()
            .and_then(|entry| entry.value())
            .filter(|value| is_value && value.as_scalar().is_some());
        let item =
            entry.map_or(Item::Value(defined.unwrap_or(Value::Scalar(place.scalar))), Item::Entry);
        let is_called = CALLED.iter().any(|&kind| mods.definition(kind, &written).is_some());
        if entry.is_some() && place.inclusion().is_none() && !is_called {
            return None;
        }
        let nodes = mods.expand_item(&script, item).tree;
        let text = match nodes.first().map(|node| &node.content)? {
            Content::Word(value) if is_value && !value.is_unresolved() => {
                format!("{written} = {value}")
            }
            Content::Word(_) if entry.is_none() => return None,
            _ => excerpt(&Printed(&nodes).to_string()),
        };
        Some(Hover { span, text })
    }
}

fn excerpt(script: &str) -> String {
    let mut lines: Vec<_> = script.lines().take(HOVER_LINES + 1).collect();
    if let Some(last) = lines.get_mut(HOVER_LINES) {
        *last = "…";
    }
    lines.join("\n")
}

/// The letters, digits and bytes of `also` around `offset`.
fn word_at(script: &Script, offset: usize, also: &[u8]) -> String {
    let bytes = script.source().bytes();
    let (before, after) = bytes.split_at(offset.min(bytes.len()));
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || also.contains(byte);
    let start = before.len() - before.iter().rev().take_while(is_in_word).count();
    let span = Span::new(start, before.len() + after.iter().take_while(is_in_word).count());
    script.source().text(span).into_owned()
}

/// The name of the variable at `offset`: after an `@`, or anywhere in math.
fn variable_at(script: &Script, place: &Place<'_>, offset: usize) -> Option<String> {
    let word = word_at(script, offset, b"_@");
    let is_math =
        place.scalar.bytes().starts_with(b"@[") || place.scalar.bytes().starts_with(b"@\\[");
    (is_math || word.starts_with('@')).then(|| word.trim_start_matches('@').into())
}
