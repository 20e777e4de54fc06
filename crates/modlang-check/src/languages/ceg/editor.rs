//! Effect files in an editor: their outline, references and ranges.

use modlang::base::text::counted;
use modlang::ceg_ops::{Effect, Game, Property, Scope, Spawner, Text};
use modlang::{Diagnostic, Parsed, Source};

use super::{completion, findings};
use crate::{Analysis, Completion, Hover, Location, Mod, Symbol, SymbolKind};

/// A value that depends on the damage is shown at each of these.
const DAMAGES: [f32; 3] = [10.0, 100.0, 1000.0];

#[derive(Default)]
pub(super) struct Editor {
    /// The game, and the file that was selected when it was loaded.
    loaded: Option<(Parsed<Game>, Vec<String>)>,
}

impl Editor {
    fn loaded(&mut self, game_mod: &Mod) -> &Parsed<Game> {
        let forced = game_mod.selected().iter().filter(|path| game_mod.is_forced(path));
        let forced: Vec<_> = forced.cloned().collect();
        self.loaded.take_if(|(_, earlier)| *earlier != forced);
        &self.loaded.get_or_insert_with(|| (game_mod.load_explosions(), forced)).0
    }
}

impl Analysis for Editor {
    fn file_changed(&mut self, _path: &str) {
        self.loaded = None;
    }

    fn diagnostics(&mut self, game_mod: &Mod, _file: &Source) -> Vec<Diagnostic> {
        findings(game_mod, self.loaded(game_mod))
    }

    fn symbols(&mut self, game_mod: &Mod, file: &Source) -> Vec<Symbol> {
        let definitions = self.loaded(game_mod).tree.definitions().iter();
        let own = definitions.filter(|effect| effect.name.file() == file);
        in_file_order(own.map(outline))
    }

    fn definition(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Location> {
        let (_, effect) = referred(&self.loaded(game_mod).tree, file, offset)?;
        Some(Location { file: effect.name.file().clone(), span: effect.name.span() })
    }

    fn completions(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Vec<Completion> {
        completion::at(&self.loaded(game_mod).tree, file, offset)
    }

    fn hover(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Hover> {
        let game = &self.loaded(game_mod).tree;
        if let Some((reference, effect)) = referred(game, file, offset) {
            let spawners = counted(effect.spawners.len(), "spawner");
            let text = format!("{spawners}, in {}", effect.name.file().path());
            return Some(Hover { span: reference.span(), text });
        }
        properties(game).find_map(|(spawner, property)| {
            let mut parts = property.value.iter().chain([&property.name]);
            let span = parts.find(|text| is_at(text, file, offset))?.span();
            Some(Hover { span, text: describe(spawner, property)? })
        })
    }
}

fn outline(effect: &Effect) -> Symbol {
    let symbol = |name: &Text, kind, span, children| Symbol {
        name: name.as_str().into(),
        kind,
        span,
        name_span: name.span(),
        children,
    };
    // Lua code can take a spawner from anywhere.
    let own = effect.spawners.iter().filter(|spawner| {
        spawner.name.file() == effect.name.file() && effect.span.cover(spawner.span) == effect.span
    });
    let spawners = own.map(|spawner| symbol(&spawner.name, SymbolKind::Type, spawner.span, vec![]));
    symbol(&effect.name, SymbolKind::Object, effect.span, in_file_order(spawners))
}

fn in_file_order(symbols: impl Iterator<Item = Symbol>) -> Vec<Symbol> {
    let mut symbols: Vec<_> = symbols.collect();
    symbols.sort_by_key(|symbol| symbol.span);
    symbols
}

/// The reference at `offset`, and the effect that it names.
fn referred<'g>(game: &'g Game, file: &Source, offset: usize) -> Option<(&'g Text, &'g Effect)> {
    let playing = properties(game).filter(|(_, property)| property.effect_name().is_some());
    let mut references = playing.filter_map(|(_, it)| it.value.as_ref()).chain(game.references());
    let reference = references.find(|reference| is_at(reference, file, offset))?;
    Some((reference, game.effect(reference.as_str().split_once(':')?.1)?))
}

fn properties(game: &Game) -> impl Iterator<Item = (&Spawner, &Property)> {
    let spawners = game.definitions().iter().flat_map(|effect| &effect.spawners);
    spawners.flat_map(|spawner| spawner.properties.iter().map(move |property| (spawner, property)))
}

fn is_at(text: &Text, file: &Source, offset: usize) -> bool {
    text.span().touches(offset) && text.file() == file
}

/// The property's type, and the range of each component over the spawner's runs.
fn describe(spawner: &Spawner, property: &Property) -> Option<String> {
    let heading = format!("{}: {}", property.name.as_str(), property.kind?);
    let Some(program) = property.compile() else { return Some(heading) };
    let ranges = DAMAGES.map(|damage| {
        let scope = Scope::new().with_index(0..=spawner.count.saturating_sub(1));
        let ranges = program.ranges(&mut scope.with_damage(damage..=damage));
        let ranges: Vec<_> = ranges.iter().map(ToString::to_string).collect();
        if ranges.len() == 1 { ranges.concat() } else { format!("({})", ranges.join(", ")) }
    });
    if ranges.iter().all(|range| *range == ranges[0]) {
        return Some(format!("{heading}\n{}", ranges[0]));
    }
    let lines =
        DAMAGES.iter().zip(ranges).map(|(damage, at)| format!("\nat damage {damage}: {at}"));
    Some(heading + &lines.collect::<String>())
}

#[cfg(all(test, feature = "lua"))]
mod tests {
    use modlang::Files;

    use super::*;
    use crate::{Project, Settings};

    const TEXT: &str = "return {
  blast = { delayspawner = { count = 4, air = true, properties = {
    pos = '-5 r10, i2, 0', damage = 'd0.5', explosiongenerator = 'custom:PUFF',
  } } },
  puff = {},
}";

    #[test]
    fn an_unsaved_file_has_an_outline_definitions_and_ranges() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("effects")).unwrap();
        let path = folder.path().join("effects/a.lua");
        let project = Project::unsaved(&path, TEXT.as_bytes(), &Settings::default()).unwrap();
        let (game_mod, mut editor) = (&project.mods()[0], Editor::default());
        let file = game_mod.files().read("effects/a.lua").unwrap();
        let at = |text: &str| TEXT.find(text).unwrap();

        let symbols = editor.symbols(game_mod, &file);
        let names = [&symbols[0], &symbols[0].children[0], &symbols[1]].map(|it| it.name.as_str());
        assert_eq!(names, ["blast", "delayspawner", "puff"]);
        let definition = editor.definition(game_mod, &file, at("PUFF")).unwrap();
        assert_eq!(definition.span.start(), at("puff"));
        let mut hover = |text| editor.hover(game_mod, &file, at(text)).unwrap().text;
        assert_eq!(hover("r10"), "pos: vector of 3\n(-5 to 5, 0 to 6, 0)");
        assert!(hover("d0.5").contains("at damage 100: 50"));
    }
}
