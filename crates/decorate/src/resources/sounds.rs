//! What SNDINFO defines.

use modlang_base::{Source, paths};
use rustc_hash::FxHashSet;

use super::lumps::{Lump, Lumps};
use super::words::Script;
use crate::read::Name;

const SOUND_FILES: [&str; 6] = ["wav", "ogg", "flac", "mp3", "opus", "aiff"];

#[derive(Default)]
pub(crate) struct Sounds {
    /// The keys of all that is defined.
    defined: FxHashSet<String>,
    /// The lumps that the mod's own definitions name.
    pub lumps: Vec<(Source, Name)>,
    /// The sounds that its own `$random` and `$alias` name.
    pub references: Vec<(Source, Name)>,
    /// In each of its own files that has definitions with and without `=`, the first of the later form.
    pub mixed_forms: Vec<(Source, Name)>,
    /// The mod's own SNDINFO files.
    pub files: Vec<Source>,
    /// Whether the mod holds any sound.
    pub are_shipped: bool,
}

impl Sounds {
    pub(super) fn new(lumps: &Lumps<'_>) -> Self {
        let mut sounds = Self::default();
        for script in Script::all(lumps, "sndinfo") {
            sounds.files.extend(script.is_own.then(|| script.file.clone()));
            sounds.read(&script);
        }
        let is_sound = |lump: &Lump| {
            lump.lies_in("sounds")
                || SOUND_FILES.iter().any(|kind| paths::has_extension(&lump.path, kind))
                    && !lump.lies_in("music")
        };
        // In a WAD, only SNDINFO says which lumps are sounds.
        let mut named = sounds.lumps.iter().filter_map(|(_, name)| lumps.find(&name.text));
        sounds.are_shipped = lumps.all.iter().any(|lump| lump.is_own && is_sound(lump))
            || named.any(|lump| lump.is_own && lump.lies_at_top());
        sounds
    }

    pub fn defines(&self, name: &str) -> bool {
        self.defined.contains(&name.to_ascii_lowercase())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.defined.iter().map(String::as_str)
    }

    fn read(&mut self, script: &Script) {
        let own = |name: &Name| script.is_own.then(|| (script.file.clone(), name.clone()));
        let mut lines = script.lines.iter();
        let (mut first_has_equals, mut other_form) = (None, None);
        while let Some(line) = lines.next() {
            let words: Vec<_> = line.iter().filter(|word| word.text != "=").collect();
            let Some((first, rest)) = words.split_first() else { continue };
            match (first.key().as_str(), rest) {
                ("$random", [name, listed @ ..]) => {
                    self.defined.insert(name.key());
                    let listed = listed.iter().copied().chain(lines.by_ref().flatten());
                    let listed =
                        listed.take_while(|word| word.text != "}").filter(|word| word.text != "{");
                    self.references.extend(listed.filter_map(own));
                }
                ("$alias", [name, target, ..]) => {
                    self.defined.insert(name.key());
                    self.references.extend(own(target));
                }
                ("$playersound", [_, _, _, lump, ..]) => self.lumps.extend(own(lump)),
                ("$playercompat", [_, _, _, name, ..]) => drop(self.defined.insert(name.key())),
                (command, _) if command.starts_with(['$', '#']) => {}
                _ => {
                    let has_equals = words.len() < line.len();
                    if words.len() > 1 && *first_has_equals.get_or_insert(has_equals) != has_equals
                    {
                        other_form = other_form.or_else(|| own(first));
                    }
                    for pair in
                        words.chunks_exact(2).take_while(|pair| !pair[0].text.starts_with('$'))
                    {
                        self.defined.insert(pair[0].key());
                        self.lumps.extend(own(pair[1]));
                    }
                }
            }
        }
        self.mixed_forms.extend(other_form);
    }
}
