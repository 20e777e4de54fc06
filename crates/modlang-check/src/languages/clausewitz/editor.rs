//! What an editor asks, answered from mods that stay loaded.

use std::collections::BTreeSet;

use modlang::base::paths;
use modlang::clausewitz::expand::{CallKind, Content, Printed};
use modlang::clausewitz::{
    self, CheckOptions, DefinitionKind, Item, Mods, Options, Script, ScriptDocs, Value,
};
use modlang::{Diagnostic, Files, Source, Span};

use super::completion::{CALLED, completions};
use super::outline::{self, Place};
use super::{anchored, files};
use crate::{Analysis, Completion, Hover, Location, Mod, Symbol, SymbolKind};

/// How many lines of an expansion a hover shows.
const HOVER_LINES: usize = 40;

#[derive(Default)]
pub(super) struct Editor {
    loaded: Option<(Mods, Option<ScriptDocs>)>,
    changed: BTreeSet<String>,
}

impl Editor {
    fn refresh(&mut self, game_mod: &Mod) -> &(Mods, Option<ScriptDocs>) {
        for path in std::mem::take(&mut self.changed) {
            let is_current = |(mods, _): &mut (Mods, _)| {
                path != "descriptor.mod"
                    && game_mod.files().read(&path).is_ok_and(|file| mods.update(&file))
            };
            self.loaded.take_if(|loaded| !is_current(loaded));
        }
        self.loaded
            .get_or_insert_with(|| (game_mod.load_clausewitz().tree, game_mod.read_script_docs()))
    }

    fn open(&mut self, game_mod: &Mod, file: &Source) -> (&Mods, Script) {
        let (mods, _) = self.refresh(game_mod);
        (mods, Script::parse(file.clone(), &Options::new().with_game(mods.game())).tree)
    }
}

impl Analysis for Editor {
    fn file_changed(&mut self, path: &str) {
        self.changed.insert(path.into());
    }

    fn diagnostics(&mut self, game_mod: &Mod, file: &Source) -> Vec<Diagnostic> {
        if files::is_save(file.path()) {
            return super::check_save(file, game_mod.settings().game);
        }
        let (mods, docs) = self.refresh(game_mod);
        let options = CheckOptions::new().with_script_docs(docs.as_ref());
        let findings = clausewitz::check(mods, std::slice::from_ref(file), &options);
        findings
            .into_iter()
            .filter_map(|found| anchored(found, game_mod, |own| own == file))
            .collect()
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
