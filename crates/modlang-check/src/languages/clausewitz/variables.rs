//! Finding and renaming the scripted variable under the cursor.

use modlang::base::paths;
use modlang::base::text::quoted;
use modlang::clausewitz::expand::Printed;
use modlang::clausewitz::{self, DefinitionKind, Mods};
use modlang::{Files, Source, Span};
use rayon::prelude::*;

use super::files::read_files;
use super::variable_uses::{Written, written_in};
use crate::{Location, Mentions, Mod};

/// What a trial of a rename adds to the name.
const TRIAL_SUFFIX: &str = "_in_a_trial_of_its_renaming";

/// One variable, and every place in the mod that spells it out.
pub(super) struct Variable<'m> {
    game_mod: &'m Mod,
    mods: &'m Mods,
    name: String,
    here: Span,
    /// The definition that all files see, if that is the one that is meant.
    global: Option<Location>,
    places: Vec<(Source, Vec<Written>)>,
}

impl<'m> Variable<'m> {
    pub fn at(game_mod: &'m Mod, mods: &'m Mods, file: &Source, offset: usize) -> Option<Self> {
        let is_here = |own: &Written| own.span.touches(offset) || own.span.start() == offset + 1;
        let here = written_in(file).into_iter().find(is_here)?.span;
        let name = file.text(here).into_owned();
        let global = mods.definition(DefinitionKind::Variable, &name).map(|definition| {
            let (file, span) = definition.place();
            Location { file: file.clone(), span }
        });
        let global_folder = global.as_ref().map(|place| paths::folder(place.file.path()));
        // A file's own definition hides the global one from there on.
        let global_and_local = |file: &Source| {
            let mut written = named(file, &name);
            let is_global = Some(paths::folder(file.path())) == global_folder;
            let hidden_from = written.iter().position(|own| own.is_definition && !is_global);
            let local = written.split_off(hidden_from.unwrap_or(written.len()));
            (written, local)
        };
        let (_, local) = global_and_local(file);
        let is_local = local.iter().any(|own| own.span == here);
        let mut places: Vec<_> = if is_interface(file) && (is_local || global.is_none()) {
            let sharing = read_files(game_mod.files(), mods).into_iter().filter(is_interface);
            sharing.map(|file| (named(&file, &name), file)).collect()
        } else if is_local {
            vec![(local, file.clone())]
        } else {
            let all = read_files(game_mod.files(), mods).into_iter();
            all.map(|file| (global_and_local(&file).0, file)).collect()
        };
        places.retain(|(written, _)| !written.is_empty());
        let places = places.into_iter().map(|(written, file)| (file, written)).collect();
        let global = if is_local { None } else { global };
        Some(Self { game_mod, mods, name, here, global, places })
    }

    pub fn mentions(&self) -> Mentions {
        let mut definitions = self.locations(|own| own.is_definition);
        if definitions.is_empty() {
            definitions.extend(self.global.clone());
        }
        let references = self.locations(|own| !own.is_definition);
        Mentions { span: self.here, definitions, references }
    }

    /// Every place, if overwriting them all with `new_name` leaves the mod doing what it did.
    pub fn rename(&self, new_name: &str) -> Result<Vec<Location>, String> {
        let name = quoted(&format!("@{}", self.name));
        let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        if !new_name.starts_with(char::is_alphabetic) || !new_name.bytes().all(is_in_name) {
            return Err(
                "a variable starts with a letter, and has only letters, digits and `_`".into()
            );
        } else if self.locations(|own| own.is_definition).is_empty() {
            return Err(format!("neither this file nor the mod's variables define {name}"));
        } else if new_name != self.name && self.is_taken(new_name) {
            return Err(format!("there is already a variable {}", quoted(&format!("@{new_name}"))));
        } else if let Some(file) = self.defined_elsewhere() {
            let path = file.path();
            return Err(format!("{name} is also in another mod or in the base game, in {path}"));
        } else if let Some(file) = self.changed_by_renaming() {
            return Err(format!(
                "{} uses {name} through a parameter or an inline script, so rename it by hand",
                file.path()
            ));
        }
        Ok(self.locations(|_| true))
    }

    fn locations(&self, is_wanted: impl Fn(&Written) -> bool) -> Vec<Location> {
        let mut locations = Vec::new();
        for (file, written) in &self.places {
            let wanted = written.iter().filter(|own| is_wanted(own));
            locations.extend(wanted.map(|own| Location { file: file.clone(), span: own.span }));
        }
        locations
    }

    fn is_taken(&self, new_name: &str) -> bool {
        // An inline script meets the variables of the files that include it.
        let may_meet = |file: &Source| {
            self.global.is_some()
                || is_inline_script(file)
                || self.places.iter().any(|(own, _)| own == file || is_inline_script(own))
        };
        let files = read_files(self.game_mod.files(), self.mods);
        self.mods.definition(DefinitionKind::Variable, new_name).is_some()
            || files.iter().any(|file| may_meet(file) && !named(file, new_name).is_empty())
    }

    /// A file of the base game or of another mod with the same global variable, whether or not this mod hides it.
    fn defined_elsewhere(&self) -> Option<Source> {
        let folder = paths::folder(self.global.as_ref()?.file.path());
        let others = self.game_mod.dependencies().iter().chain(self.game_mod.base());
        others
            .filter(|other| other.root() != self.game_mod.files().root())
            .flat_map(|other| {
                other.list(folder).into_iter().filter_map(|path| other.read(&path).ok())
            })
            .find(|file| named(file, &self.name).iter().any(|own| own.is_definition))
    }

    /// A file that would expand to something else. Only trying shows a name that is put together from parts.
    fn changed_by_renaming(&self) -> Option<Source> {
        let mut renamed = self.game_mod.clone();
        for (file, written) in &self.places {
            let mut bytes = Vec::new();
            let mut copied = 0;
            for own in written {
                bytes.extend(&file.bytes()[copied..own.span.end()]);
                bytes.extend(TRIAL_SUFFIX.as_bytes());
                copied = own.span.end();
            }
            bytes.extend(&file.bytes()[copied..]);
            renamed.files_mut().set_unsaved(file.path(), bytes);
        }
        let renamed_mods = renamed.load_clausewitz().tree;
        let expanded = |mods: &Mods, file: &Source| Printed(&mods.expand(file).tree).to_string();
        let mut scripts = read_files(self.game_mod.files(), self.mods);
        scripts.retain(|file| clausewitz::is_script(file.path(), self.mods.game()));
        scripts.retain(|file| !is_inline_script(file));
        scripts.into_par_iter().find_first(|file| {
            renamed.files().read(file.path()).is_ok_and(|new| {
                expanded(&renamed_mods, &new).replace(TRIAL_SUFFIX, "") != expanded(self.mods, file)
            })
        })
    }
}

fn named(file: &Source, name: &str) -> Vec<Written> {
    let mut written = written_in(file);
    written.retain(|own| file.text(own.span) == name);
    written
}

/// Interface files share their variables.
fn is_interface(file: &Source) -> bool {
    paths::has_extension(file.path(), "gui")
}

fn is_inline_script(file: &Source) -> bool {
    paths::under("common/inline_scripts", file.path()).is_some()
}
