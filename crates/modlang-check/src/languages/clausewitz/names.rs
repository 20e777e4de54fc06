//! What the index knows about the name under the cursor.

use std::collections::HashSet;

use modlang::base::text::quoted;
use modlang::clausewitz::{Index, Mention, localisation};
use modlang::{Source, Span};

use super::files::{is_localisation, read_files};
use super::outline::word_span;
use super::unindexed;
use crate::{Defined, Folder, Location, Mentions, SymbolKind};

/// Kinds whose name is also part of file names or of other names.
const NOT_RENAMED: [&str; 2] = ["inline script", "namespace"];

/// A name of one kind, and every place that has it.
pub(super) struct Name {
    /// Where the cursor is.
    span: Span,
    /// One mention of it, which has its kind and spelling.
    sample: Mention,
    /// The definitions come first.
    everywhere: Vec<Mention>,
    /// The places where the same text names something else.
    namesakes: Vec<Mention>,
    /// The mod's further uses, which only a search of its text finds.
    unindexed: Vec<Location>,
}

impl Name {
    /// With the places that the index knows.
    pub fn at(index: &Index, file: &Source, offset: usize) -> Option<Self> {
        let here = index.mention_at(file, offset)?;
        Some(Self::of(index, here.span(), here))
    }

    /// With all places, which takes a search of the files in `own`.
    pub fn searched(index: &Index, own: &Folder, file: &Source, offset: usize) -> Option<Self> {
        let mut name = Self::at(index, file, offset).or_else(|| {
            let span = word_span(file, offset, b"_.-");
            let is_meant =
                |it: &Mention| unindexed::uses_in(file, it.kind(), it.name()).contains(&span);
            let sample = index.mentions(&file.text(span)).into_iter().find(is_meant)?;
            Some(Self::of(index, span, sample))
        })?;
        let known: HashSet<_> = name.everywhere.iter().chain(&name.namesakes).map(place).collect();
        let scripts = read_files(own, index.mods());
        for file in scripts.iter().filter(|file| !is_localisation(file.path())) {
            let uses = unindexed::uses_in(file, name.sample.kind(), name.sample.name());
            let new = uses.into_iter().filter(|&span| !known.contains(&(file, span)));
            name.unindexed.extend(new.map(|span| Location { file: file.clone(), span }));
        }
        Some(name)
    }

    fn of(index: &Index, span: Span, sample: Mention) -> Self {
        let (everywhere, namesakes) =
            index.mentions(sample.name()).into_iter().partition(|own| own.kind() == sample.kind());
        Self { span, sample, everywhere, namesakes, unindexed: Vec::new() }
    }

    /// Its definitions, those of the mod itself first.
    pub fn definitions(&self, own: &Folder) -> Vec<Location> {
        let mut found = self.mentions().definitions;
        found.sort_by_key(|place| (!own.holds(&place.file), !is_english(&place.file)));
        found
    }

    pub fn mentions(&self) -> Mentions {
        // An event's id is also a value that is just its name.
        let mut seen = HashSet::new();
        let (definitions, uses): (Vec<_>, Vec<_>) = (self.everywhere.iter())
            .filter(|&own| seen.insert(place(own)))
            .partition(|own| own.is_definition());
        Mentions {
            span: self.span,
            definitions: definitions.into_iter().map(location).collect(),
            references: uses.into_iter().map(location).chain(self.unindexed.clone()).collect(),
        }
    }

    /// Every place, if overwriting them all with `new_name` leaves the mod doing what it did.
    pub fn rename(
        &self,
        index: &Index,
        own: &Folder,
        new_name: &str,
    ) -> Result<Vec<Location>, String> {
        let (kind, name) = (self.sample.kind(), quoted(self.sample.name()));
        let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte);
        if NOT_RENAMED.contains(&kind) {
            return Err(format!("{name} is also part of file names or ids, so rename it by hand"));
        } else if new_name.is_empty() || !new_name.bytes().all(is_in_name) {
            return Err("a name has only letters, digits, `_`, `.` and `-`".into());
        } else if !self.everywhere.iter().any(Mention::is_definition) {
            return Err(format!("this mod does not define the {kind} {name}"));
        }
        let is_taken = |other: &Mention| other.kind() == kind && other.is_definition();
        if !new_name.eq_ignore_ascii_case(self.sample.name())
            && index.mentions(new_name).iter().any(is_taken)
        {
            return Err(format!("there is already a {kind} {}", quoted(new_name)));
        }
        let namesakes = self.namesakes.iter().filter(|other| other.is_definition());
        let defined_at: HashSet<_> = namesakes.clone().map(place).collect();
        if kind == "localisation key"
            && self.everywhere.iter().all(Mention::is_definition)
            && let Some(owner) = namesakes.into_iter().next()
        {
            return Err(format!("{name} takes its name from a definition, at {}", shown(owner)));
        }
        for mention in &self.everywhere {
            let obstacle = if !own.holds(mention.file()) {
                "is also in another mod or in the base game"
            } else if !mention.is_literal() {
                "is put together from parts"
            } else if !mention.is_definition() && defined_at.contains(&place(mention)) {
                "takes its name from a definition"
            } else {
                continue;
            };
            return Err(format!("{name} {obstacle}, at {}", shown(mention)));
        }
        let Mentions { definitions, references, .. } = self.mentions();
        Ok([definitions, references].concat())
    }
}

/// Each name that the mod in `own` defines. A flag is there once, however often it is set.
pub(super) fn defined(index: &Index, own: &Folder) -> Vec<Defined> {
    let mut definitions: Vec<_> = index.definitions().filter(|it| own.holds(it.file())).collect();
    definitions.sort_by_key(|definition| !is_english(definition.file()));
    let mut seen = HashSet::new();
    definitions.retain(|definition| seen.insert((definition.kind(), definition.name())));
    let describe = |definition: &Mention| Defined {
        name: definition.name().into(),
        kind: icon(definition.kind()),
        category: definition.kind().into(),
        location: location(definition),
    };
    definitions.into_iter().map(describe).collect()
}

pub(super) fn icon(kind: &str) -> SymbolKind {
    match kind {
        "inline script" => SymbolKind::File,
        "flag" | "variable" => SymbolKind::Variable,
        _ if kind.starts_with("script") => SymbolKind::Function,
        _ => SymbolKind::Object,
    }
}

fn is_english(file: &Source) -> bool {
    localisation::language_of(file.path()) == Some("english")
}

fn location(mention: &Mention) -> Location {
    Location { file: mention.file().clone(), span: mention.span() }
}

fn place(mention: &Mention) -> (&Source, Span) {
    (mention.file(), mention.span())
}

fn shown(mention: &Mention) -> String {
    let (file, span) = place(mention);
    format!("{}:{}", file.path(), file.position(span.start()))
}
