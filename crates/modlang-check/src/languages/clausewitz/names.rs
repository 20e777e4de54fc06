//! What the index knows about the name under the cursor.

use std::collections::HashSet;

use modlang::base::text::quoted;
use modlang::clausewitz::{Index, Mention, localisation};
use modlang::{Source, Span};

use crate::{Defined, Folder, Location, Mentions, SymbolKind};

/// Kinds whose name is also part of file names or of other names.
const NOT_RENAMED: [&str; 2] = ["inline script", "namespace"];

/// A name of one kind, and every place that has it.
pub(super) struct Name {
    here: Mention,
    /// The definitions come first.
    everywhere: Vec<Mention>,
    /// The places where the same text defines something else.
    namesakes: HashSet<(Source, Span)>,
}

impl Name {
    pub fn at(index: &Index, file: &Source, offset: usize) -> Option<Self> {
        let here = index.mention_at(file, offset)?;
        let (everywhere, others): (Vec<_>, Vec<_>) =
            index.mentions(here.name()).into_iter().partition(|own| own.kind() == here.kind());
        let definitions = others.iter().filter(|other| other.is_definition());
        let namesakes = definitions.map(|other| (other.file().clone(), other.span())).collect();
        Some(Self { here, everywhere, namesakes })
    }

    /// Its definitions, those of the mod itself first.
    pub fn definitions(&self, own: &Folder) -> Vec<Location> {
        let mut found = self.mentions().definitions;
        found.sort_by_key(|place| (!own.holds(&place.file), !is_english(&place.file)));
        found
    }

    pub fn mentions(&self) -> Mentions {
        let places = |is_definition| {
            let chosen = self.everywhere.iter().filter(|own| own.is_definition() == is_definition);
            chosen.map(location).collect()
        };
        Mentions { span: self.here.span(), definitions: places(true), references: places(false) }
    }

    /// Every place, if overwriting them all with `new_name` leaves the mod doing what it did.
    pub fn rename(
        &self,
        index: &Index,
        own: &Folder,
        new_name: &str,
    ) -> Result<Vec<Location>, String> {
        let (kind, name) = (self.here.kind(), quoted(self.here.name()));
        let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte);
        if NOT_RENAMED.contains(&kind) {
            return Err(format!("{name} is also part of file names or ids, so rename it by hand"));
        } else if new_name.is_empty() || !new_name.bytes().all(is_in_name) {
            return Err("a name has only letters, digits, `_`, `.` and `-`".into());
        } else if !self.everywhere.iter().any(Mention::is_definition) {
            return Err(format!("this mod does not define the {kind} {name}"));
        }
        let is_taken = |other: &Mention| other.kind() == kind && other.is_definition();
        if !new_name.eq_ignore_ascii_case(self.here.name())
            && index.mentions(new_name).iter().any(is_taken)
        {
            return Err(format!("there is already a {kind} {}", quoted(new_name)));
        }
        for mention in &self.everywhere {
            let (file, span) = (mention.file(), mention.span());
            let obstacle = if !own.holds(file) {
                "is also in another mod or in the base game"
            } else if !mention.is_literal() {
                "is put together from parts"
            } else if !mention.is_definition() && self.namesakes.contains(&(file.clone(), span)) {
                "takes its name from a definition"
            } else {
                continue;
            };
            return Err(format!(
                "{name} {obstacle}, at {}:{}",
                file.path(),
                file.position(span.start())
            ));
        }
        Ok(self.everywhere.iter().map(location).collect())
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
