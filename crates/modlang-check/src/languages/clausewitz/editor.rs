//! What an editor asks, answered from mods that stay loaded.

use std::collections::BTreeSet;
use std::sync::Arc;

use modlang::base::{CheckedMod, paths};
use modlang::clausewitz::expand::{CallKind, Content, Printed};
use modlang::clausewitz::{self, DefinitionKind, Index, Item, Mods, Options, Script, Value};
use modlang::{Diagnostic, Files, Source, Span};

use super::completion::{CALLED, completions};
use super::names::{self, Name};
use super::outline::{self, Place, word_span};
use super::surroundings::Knowledge;
use super::variables::Variable;
use super::{documentation, files};
use crate::{
    Analysis, Completion, Defined, Folder, Hover, Location, Mentions, Mod, Symbol, SymbolKind,
};

/// How many lines of an expansion a hover shows.
const HOVER_LINES: usize = 40;

#[derive(Default)]
pub(super) struct Editor {
    loaded: Option<(Index, Arc<Knowledge>)>,
    changed: BTreeSet<String>,
}

impl Editor {
    /// The index, with the edits so far. What they change in other files waits for a refresh.
    fn index(&mut self, game_mod: &Mod, file: Option<&Source>) -> &mut (Index, Arc<Knowledge>) {
        let game = self.loaded.as_ref().and_then(|(_, known)| known.game);
        let is_new = |index: &Index, file: &Source| {
            !index.holds(file)
                && game_mod.selected_for(game).any(|path| path == file.path())
                && !files::is_save(file.path())
        };
        self.loaded.take_if(|(index, _)| file.is_some_and(|file| is_new(index, file)));
        for path in std::mem::take(&mut self.changed) {
            let is_current = |(index, known): &mut (Index, Arc<Knowledge>)| {
                let is_read = clausewitz::is_script(&path, game)
                    || clausewitz::is_localisation(&path, game)
                    || file.is_some_and(|file| file.path() == path)
                    || holds(index, game_mod.files(), &path);
                if !is_read || files::is_save(&path) {
                    return true;
                }
                game_mod.files().read(&path).is_ok_and(|new| index.update(&new, &known.checks()))
            };
            self.loaded.take_if(|loaded| !is_current(loaded));
        }
        self.loaded.get_or_insert_with(|| {
            let known = game_mod.knowledge();
            (game_mod.with_options(&known, |options| Index::new(game_mod.files(), &options)), known)
        })
    }

    fn refreshed(&mut self, game_mod: &Mod, file: Option<&Source>) -> &Index {
        let (index, known) = self.index(game_mod, file);
        index.refresh(&known.checks());
        index
    }

    fn open(&mut self, game_mod: &Mod, file: &Source) -> (&Index, Script) {
        let index = &self.index(game_mod, Some(file)).0;
        let options = Options::new().with_game(index.mods().game());
        let is_script = !files::is_localisation(file.path());
        let script = if is_script { file.clone() } else { Source::new(file.path(), "") };
        (index, Script::parse(script, &options).tree)
    }
}

impl Analysis for Editor {
    fn file_changed(&mut self, path: &str) {
        self.changed.insert(path.into());
    }

    fn catch_up(&mut self, game_mod: &Mod) -> bool {
        if self.loaded.is_none() {
            return false;
        }
        let (index, known) = self.index(game_mod, None);
        index.refresh_in_part(&known.checks())
    }

    fn check(&mut self, game_mod: &Mod) -> Option<CheckedMod> {
        let folder = game_mod.files();
        // Reading a file that the index lacks also notes it again if it is unreadable.
        self.loaded.take_if(|(index, known)| {
            let mut scripts = game_mod.selected_for(known.game).filter(|it| !files::is_save(it));
            scripts.any(|path| !holds(index, folder, path) && folder.read(path).is_ok())
        });
        let (index, known) = self.index(game_mod, None);
        let selection: Vec<_> = game_mod.selected_for(known.game).cloned().collect();
        Some(index.check(folder, Some(&selection)))
    }

    fn diagnostics(&mut self, game_mod: &Mod, file: &Source) -> Vec<Diagnostic> {
        let (index, known) = self.index(game_mod, Some(file));
        index.revisit(file, &known.checks());
        index.findings_in(file)
    }

    fn symbols(&mut self, game_mod: &Mod, file: &Source) -> Vec<Symbol> {
        if files::is_localisation(file.path()) {
            return outline::keys(file);
        }
        let is_called = ["scripted_effects", "scripted_triggers", "script_values"]
            .contains(&paths::file_name(paths::folder(file.path())));
        let kind = if is_called { SymbolKind::Function } else { SymbolKind::Object };
        outline::symbols(self.open(game_mod, file).1.root(), kind)
    }

    fn definition(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Location> {
        let (index, script) = self.open(game_mod, file);
        let indexed = Name::at(index, file, offset).map(|name| name.definitions(game_mod.files()));
        let indexed = indexed.unwrap_or_default();
        // Of several definitions of what is called, the loaded mods know the one that counts.
        let called = called_definition(index.mods(), &script, offset).filter(|called| {
            indexed.is_empty() || indexed.iter().any(|place| place.file == called.file)
        });
        called.or_else(|| indexed.into_iter().next())
    }

    fn completions(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Vec<Completion> {
        let known = Arc::clone(&self.index(game_mod, Some(file)).1);
        let (index, script) = self.open(game_mod, file);
        if files::is_localisation(file.path()) {
            Vec::new()
        } else {
            completions(index, &known.checks(), &script, offset)
        }
    }

    fn hover(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Hover> {
        let known = Arc::clone(&self.index(game_mod, Some(file)).1);
        let (index, script) = self.open(game_mod, file);
        let documented = || documentation::hover(index, &known.checks(), &script, offset);
        let expanded = expansion(index.mods(), &script, offset);
        let expanded = expanded.map(|(span, text)| Hover { span, text: excerpt(&text) });
        expanded.or_else(documented).or_else(|| {
            let span = word_span(file, offset, b"_.-");
            let key = file.text(span);
            Some(Hover { span, text: format!("{key} = \"{}\"", index.text_of(&key)?) })
        })
    }

    fn expansion(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<String> {
        let (index, script) = self.open(game_mod, file);
        expansion(index.mods(), &script, offset).map(|(_, text)| text)
    }

    fn mentions(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Mentions> {
        if let Some(variable) =
            Variable::at(game_mod, self.index(game_mod, Some(file)).0.mods(), file, offset)
        {
            return Some(variable.mentions());
        }
        Some(
            Name::searched(self.refreshed(game_mod, Some(file)), game_mod.files(), file, offset)?
                .mentions(),
        )
    }

    fn rename(
        &mut self,
        game_mod: &Mod,
        file: &Source,
        offset: usize,
        new_name: &str,
    ) -> Result<Vec<Location>, String> {
        if let Some(variable) =
            Variable::at(game_mod, self.index(game_mod, Some(file)).0.mods(), file, offset)
        {
            return variable.rename(new_name);
        }
        let index = self.refreshed(game_mod, Some(file));
        let name = Name::searched(index, game_mod.files(), file, offset)
            .ok_or("there is no known name here")?;
        name.rename(index, game_mod.files(), new_name)
    }

    fn definitions(&mut self, game_mod: &Mod) -> Vec<Defined> {
        names::defined(self.refreshed(game_mod, None), game_mod.files())
    }
}

fn holds(index: &Index, folder: &Folder, path: &str) -> bool {
    index.holds(&Source::under(folder.name(), path, []))
}

/// Where the variable, inline script, scripted call or event at `offset` is defined.
fn called_definition(mods: &Mods, script: &Script, offset: usize) -> Option<Location> {
    let file = script.source();
    let place = Place::at(script.root(), offset)?;
    let find = |kind, name: &str| {
        let (file, span) = mods.definition(kind, name).map(|found| {
            let (file, span) = found.place();
            (file.clone(), span)
        })?;
        Some(Location { file, span })
    };
    if let Some(name) = variable_at(script, &place, offset) {
        let own =
            outline::variables(script.root(), offset).into_iter().find(|(own, ..)| *own == name);
        let own = own.map(|(_, span, _)| Location { file: file.clone(), span });
        return own.or_else(|| find(DefinitionKind::Variable, &name));
    }
    if let Some(entry) = place.inclusion() {
        return find(DefinitionKind::InlineScript, &outline::included_path(entry)?.text());
    }
    // Going by the word alone also finds names inside script that is passed as a string.
    let word = word_at(script, offset, b"_./");
    let others = [
        DefinitionKind::Scripted(CallKind::Value),
        DefinitionKind::Event,
        DefinitionKind::InlineScript,
    ];
    let is_value = place.scalar.text().contains("value:");
    let kinds = others[..usize::from(is_value)].iter().chain(&CALLED).chain(&others);
    kinds.copied().find_map(|kind| find(kind, &word))
}

/// The value of the variable or math at `offset`, or what the call there expands to.
fn expansion(mods: &Mods, script: &Script, offset: usize) -> Option<(Span, String)> {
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
    let nodes = mods.expand_item(script, item).tree;
    let text = match nodes.first().map(|node| &node.content)? {
        Content::Word(value) if is_value && !value.is_unresolved() => {
            format!("{written} = {value}")
        }
        Content::Word(_) if entry.is_none() => return None,
        _ => Printed(&nodes).to_string(),
    };
    Some((span, text))
}

fn excerpt(script: &str) -> String {
    let mut lines: Vec<_> = script.lines().take(HOVER_LINES + 1).collect();
    if let Some(last) = lines.get_mut(HOVER_LINES) {
        *last = "…";
    }
    lines.join("\n")
}

fn word_at(script: &Script, offset: usize, also: &[u8]) -> String {
    script.source().text(word_span(script.source(), offset, also)).into_owned()
}

/// The name of the variable at `offset`: after an `@`, or anywhere in math.
fn variable_at(script: &Script, place: &Place<'_>, offset: usize) -> Option<String> {
    let word = word_at(script, offset, b"_@");
    let is_math =
        place.scalar.bytes().starts_with(b"@[") || place.scalar.bytes().starts_with(b"@\\[");
    (is_math || word.starts_with('@')).then(|| word.trim_start_matches('@').into())
}
