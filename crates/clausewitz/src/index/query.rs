//! Asking an index where names are defined and used.

use modlang_base::{Source, Span};
use smol_str::SmolStr;

use super::{Index, IndexedFile, Mention, Mode, fold};
use crate::profile::{Kind, Part};

impl Index {
    /// Every definition and use of `name` in the mods, and the base game's definitions, each place once.
    ///
    /// Letter case is ignored. Where a value is just the name of some definition, it counts as a use of that.
    pub fn mentions(&self, name: &str) -> Vec<Mention> {
        let name = fold(name);
        let mut found: Vec<_> = self.defined(&name).map(|own| own.mention.clone()).collect();
        let kind = found.first().map(|first| first.kind.clone());
        for file in self.table.read_files() {
            let references = file.facts.references.iter().filter(|own| fold(&own.name) == name);
            found.extend(references.cloned());
            let loose = loose_words(file).filter(|(own, _)| fold(own) == name);
            found.extend(
                kind.iter().flat_map(|kind| loose.clone().map(|own| used(kind, file, own))),
            );
        }
        let place = |own: &Mention| (own.file.name().to_owned(), own.span.start());
        found.sort_by_cached_key(|own| (!own.is_definition(), place(own)));
        found.dedup_by(|a, b| (&a.file, a.span, &a.kind) == (&b.file, b.span, &b.kind));
        found
    }

    /// The name at the byte `offset` of `file`, if it is defined somewhere or its kind is known.
    pub fn mention_at(&self, file: &Source, offset: usize) -> Option<Mention> {
        let indexed = &self.table.files[*self.by_source.get(file)?];
        let mentions = indexed.facts.definitions.iter().chain(&indexed.facts.references);
        let is_here =
            |own: &&Mention| own.file == *file && !own.span.is_empty() && own.span.touches(offset);
        mentions.filter(is_here).min_by_key(|own| own.span.len()).cloned().or_else(|| {
            let word = loose_words(indexed).find(|(_, span)| span.touches(offset))?;
            Some(used(&self.defined(&fold(word.0)).next()?.mention.kind, indexed, word))
        })
    }

    /// Every definition in the mods and the base game. A flag is there for each effect that sets it.
    pub fn definitions(&self) -> impl Iterator<Item = &Mention> {
        let of_base = self.base.iter().flat_map(|base| &base.table().files);
        let of_base =
            of_base.filter(|file| self.cover.hider(self.profile(), &file.loaded).is_none());
        self.table.read_files().chain(of_base).flat_map(|file| &file.facts.definitions)
    }

    /// The kinds of name that `key` takes as its value, or `field` in its block; or that follow `key` and a colon.
    pub fn kinds_taken_by(&self, key: &str, field: Option<&str>) -> Vec<&str> {
        let namings = self.profile().meaning(&key.to_ascii_lowercase()).namings.iter();
        let fitting = namings.filter(|naming| match (naming.part, field) {
            (Part::Value, None) | (Part::Values, Some(_)) => true,
            (Part::Field(own), Some(field)) => own.eq_ignore_ascii_case(field),
            _ => false,
        });
        let prefixed = self.profile().kind_after(key).filter(|_| field.is_none());
        fitting.map(|naming| &naming.kind).chain(prefixed).map(Kind::name).collect()
    }
}

fn loose_words(file: &IndexedFile) -> impl Iterator<Item = (&SmolStr, Span)> + Clone {
    file.facts.loose.iter().map(|word| (&word.name, word.span))
}

fn used(kind: &Kind, file: &IndexedFile, (name, span): (&SmolStr, Span)) -> Mention {
    let (kind, name, file) = (kind.clone(), name.clone(), file.loaded.source.clone());
    Mention { kind, name, mode: Mode::Uses, file, span, via: None, key: None, is_prefixed: false }
}
