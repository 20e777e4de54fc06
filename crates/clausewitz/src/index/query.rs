//! Asking an index where names are defined and used.

use std::cmp::Reverse;

use modlang_base::{Source, Span};
use smol_str::SmolStr;

use super::{Index, IndexedFile, Mention, Mode, Texts, fold};
use crate::profile::{Kind, Part};

impl Index {
    /// Every definition and use of `name` in the mods, and the base game's definitions, each place once.
    ///
    /// Letter case is ignored, except in localisation keys. Where a value is just the name of some definition, it counts as a use of that.
    pub fn mentions(&self, name: &str) -> Vec<Mention> {
        let (key, name) = (name, fold(name));
        let mut found: Vec<_> = self.defined(&name).map(|own| own.mention.clone()).collect();
        found.extend(self.text_mentions(key));
        let kind = found.iter().map(|own| own.kind.clone()).find(may_be_loose);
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
        if let Some(texts) = self.texts.file(file) {
            return texts
                .mentions()
                .find(|(_, span)| span.touches(offset))
                .map(|own| texts.mention(own));
        }
        let indexed = &self.table.files[*self.by_source.get(file)?];
        let facts = &indexed.facts;
        let mentions = facts.definitions.iter().chain(&facts.references).chain(&facts.texts);
        let is_here =
            |own: &&Mention| own.file == *file && !own.span.is_empty() && own.span.touches(offset);
        mentions.filter(is_here).min_by_key(|own| own.span.len()).cloned().or_else(|| {
            let word = loose_words(indexed).find(|(_, span)| span.touches(offset))?;
            let mut kinds = self.defined(&fold(word.0)).map(|own| own.mention.kind.clone());
            let of_text = || self.text_of(word.0).map(|_| Kind::LOCALISATION);
            Some(used(&kinds.find(may_be_loose).or_else(of_text)?, indexed, word))
        })
    }

    /// Every definition in the mods and the base game. A flag is there for each effect that sets it.
    pub fn definitions(&self) -> impl Iterator<Item = &Mention> {
        let of_base = self.base.iter().flat_map(|base| &base.table().files);
        let of_base =
            of_base.filter(|file| self.cover.hider(self.profile(), &file.loaded).is_none());
        self.table.read_files().chain(of_base).flat_map(|file| &file.facts.definitions)
    }

    /// The text of a localisation `key` as it is written: in English if there is that, and the last mod's.
    pub fn text_of(&self, key: &str) -> Option<String> {
        let written = self.all_texts().flat_map(|texts| texts.written(key));
        let shown = written.min_by_key(|own| {
            (own.text.language != "english", !own.file.replaces(), Reverse(own.file.loaded.layer))
        })?;
        Some(shown.file.source().text(shown.text.text_span).into())
    }

    /// Every localisation key of the mods and the base game, in no order.
    pub fn text_keys(&self) -> impl Iterator<Item = &str> {
        self.all_texts().flat_map(Texts::keys)
    }

    /// The kinds of name that `key` takes as its value, or `field` in its block; or that follow `key` and a colon.
    pub fn kinds_taken_by(&self, key: &str, field: Option<&str>) -> Vec<&str> {
        let namings = self.profile().meaning(&key.to_ascii_lowercase()).namings.iter();
        let fitting = namings.filter(|naming| match (naming.part, field) {
            (Part::Value, None) | (Part::Weighted, Some(_)) => true,
            (Part::Field(own), Some(field)) => own.eq_ignore_ascii_case(field),
            _ => false,
        });
        let prefixed = self.profile().kind_after(key).filter(|_| field.is_none());
        fitting.map(|naming| &naming.kind).chain(prefixed).map(Kind::name).collect()
    }

    /// Each entry of a localisation `key`, and each place that is known to name or imply it.
    fn text_mentions(&self, key: &str) -> Vec<Mention> {
        let written = self.all_texts().flat_map(|texts| texts.written(key));
        let facts = self.table.read_files().map(|file| &file.facts);
        let in_script = facts.flat_map(|facts| facts.texts.iter().chain(&facts.implied_texts));
        let in_texts = self.texts.read_files().flat_map(|file| {
            let spans = file.references.iter().map(|&(_, span)| span);
            let spans = spans.filter(|span| file.source().bytes()[span.range()] == *key.as_bytes());
            spans.map(|span| file.mention((Mode::Uses, span)))
        });
        let uses = in_script.filter(|own| own.name == key).cloned().chain(in_texts);
        written.map(|own| own.mention()).chain(uses).collect()
    }
}

/// Only known triggers and effects take a flag, so any other value of that name is something else.
fn may_be_loose(kind: &Kind) -> bool {
    kind.name() != "flag"
}

fn loose_words(file: &IndexedFile) -> impl Iterator<Item = (&SmolStr, Span)> + Clone {
    file.facts.loose.iter().map(|word| (&word.name, word.span))
}

fn used(kind: &Kind, file: &IndexedFile, (name, span): (&SmolStr, Span)) -> Mention {
    let (kind, name, file) = (kind.clone(), name.clone(), file.loaded.source.clone());
    Mention {
        kind,
        name,
        mode: Mode::Uses,
        file,
        span,
        via: None,
        key: None,
        is_prefixed: false,
        types: Box::default(),
    }
}
