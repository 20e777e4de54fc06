//! Keys that script or another text names, and that no language has.

use std::cell::LazyCell;

use modlang_base::report::Report;
use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Severity};
use rustc_hash::FxHashSet;
use smol_str::{SmolStr, format_smolstr};

use super::spares::{Spares, is_named};
use crate::check::judge::ASK_FOR_BASE;
use crate::index::{IndexedFile, Mention, Mode, TextFile, Written, fold};
use crate::profile::Kind;
use crate::{Index, rules};

/// How many of the keys that were not judged their note shows.
const SHOWN_KEYS: usize = 3;

/// What most games put after a definition's name for its texts.
const USUAL_ENDINGS: [&str; 2] = ["", "_desc"];

/// This many keys with the mod's prefix may be missing by mistake, and one more for so many that are named.
const FEW_MISSING: usize = 3;
const NAMED_FOR_EACH_MISSING: usize = 100;

/// How the fields end that mostly hold a key.
const TEXT_FIELDS: [&str; 4] = ["desc", "text", "title", "tooltip"];

/// A shorter word is not guessed to be a key.
const SHORTEST_GUESS: usize = 10;

/// How sure it is that a name is that of a key.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    /// Script names it where a key belongs.
    Named,
    /// The game looks for it under the name of a definition.
    Implied,
    /// It is the value of a field such as `desc`, which mostly holds one.
    Likely,
    /// It is some value in script.
    GuessedFromValue,
    /// It is the name of some definition.
    GuessedFromDefinition,
}

struct Search<'i, F> {
    index: &'i Index,
    spares: LazyCell<Spares<'i>, F>,
    /// The keys that have been judged, each of which gets one finding.
    seen: FxHashSet<SmolStr>,
    /// Those for which a slip has been reported.
    blamed: FxHashSet<SmolStr>,
    /// The missing ones that have the mod's own prefix.
    prefixed: Vec<Mention>,
    /// Those that the base game may well have.
    unjudged: Vec<Mention>,
    report: Report,
}

/// A slip can be at either end, so a localisation file that is `shown` needs all of the mod's script.
pub(super) fn check(index: &Index, ids: &[usize], shown: &[&TextFile]) -> Vec<Diagnostic> {
    if index.all_texts().all(|texts| texts.files.is_empty()) {
        return Vec::new();
    }
    let (seen, blamed, prefixed, unjudged, report) = Default::default();
    let mut search = Search {
        index,
        spares: LazyCell::new(|| Spares::of(index)),
        seen,
        blamed,
        prefixed,
        unjudged,
        report,
    };
    let mut files: Vec<_> = match shown {
        [] => ids.iter().map(|&id| &index.table.files[id]).collect(),
        _ => index.own_files().map(|(_, file)| file).collect(),
    };
    files.retain(|file| !file.facts.is_broken && file.hidden_by.is_none());
    for file in &files {
        file.facts.texts.iter().for_each(|used| search.judge(used, Need::Named));
        file.facts.implied_texts.iter().for_each(|used| search.judge(used, Need::Implied));
    }
    files.iter().for_each(|file| search.guess(file));
    shown.iter().for_each(|file| search.references(file));
    search.misspelt_keys(shown);
    search.judge_prefixed();
    search.fold_unjudged();

    let asked: FxHashSet<_> = (ids.iter().map(|&id| &index.table.files[id].loaded.source))
        .chain(shown.iter().map(|file| file.source()))
        .collect();
    let mut findings = search.report.into_diagnostics();
    findings.retain(|found| found.file.as_ref().is_some_and(|file| asked.contains(file)));
    findings
}

impl<'i, F: FnOnce() -> Spares<'i>> Search<'i, F> {
    fn has(&self, key: &str) -> bool {
        self.index.all_texts().any(|texts| texts.has(key))
    }

    fn judge(&mut self, used: &Mention, need: Need) {
        if self.has(&used.name) || !self.seen.insert(used.name.clone()) {
            return;
        }
        let is_sure = matches!(need, Need::Named | Need::Implied);
        match self
            .spares
            .meant(&used.name, is_sure || need == Need::Likely)
            .filter(|near| !self.is_of_another(used, *near, need))
        {
            Some(near) => {
                self.blamed.insert(used.name.clone());
                self.report.push(self.slip(used, near, need));
            }
            None if !is_sure => {}
            None if self.index.base.is_some() => self
                .report
                .push(absence(used).with_help("add it; until then the player sees the key itself")),
            None if need == Need::Named && self.has_own_prefix(&used.name) => {
                self.prefixed.push(used.clone())
            }
            None => self.unjudged.push(used.clone()),
        }
    }

    /// Keys have many prefixes of two letters, such as Victoria 3's `da_` and `je_`, so those tell nothing.
    fn has_own_prefix(&self, key: &str) -> bool {
        self.index.evidence().prefix_in(&fold(key)).is_some_and(|prefix| prefix.len() > 2)
    }

    /// Whether `near` is the description of something else, which has a name of its own.
    fn is_of_another(&self, used: &Mention, near: Written<'_>, need: Need) -> bool {
        let stem = near.text.key.strip_suffix("_desc").filter(|_| used.name.ends_with("_desc"));
        matches!(need, Need::Implied | Need::GuessedFromDefinition)
            && stem.is_some_and(|stem| self.has(stem))
    }

    /// Looks for slips among the names that may be keys.
    fn guess(&mut self, file: &IndexedFile) {
        let is_long = |name: &str| name.len() >= SHORTEST_GUESS;
        for word in file.facts.loose.iter().filter(|word| is_long(&word.name)) {
            let tally = self.index.table.tally(&fold(&word.name));
            if tally.is_some_and(|tally| {
                !tally.is_defined() && tally.references + tally.key_count() == 0
            }) {
                let used =
                    Mention::at(Kind::LOCALISATION, Mode::Uses, &file.loaded.source, word.span);
                let is_likely = TEXT_FIELDS.iter().any(|end| word.key.ends_with(end));
                let need = if is_likely { Need::Likely } else { Need::GuessedFromValue };
                self.judge(&Mention { name: word.name.clone(), ..used }, need);
            }
        }
        let is_object = |own: &&Mention| {
            matches!(own.mode, Mode::Defines | Mode::Overrides)
                && own.kind.call_kind().is_none()
                && own.kind != Kind::EVENT
                && own.kind != Kind::INLINE_SCRIPT
        };
        for own in file.facts.definitions.iter().filter(is_object).filter(|own| is_long(&own.name))
        {
            for ending in USUAL_ENDINGS {
                let name = format_smolstr!("{}{ending}", own.name);
                self.judge(&Mention { name, ..own.clone() }, Need::GuessedFromDefinition);
            }
        }
    }

    /// Judges each `$name$` of `file`. One in capitals is most likely a value that the engine supplies.
    fn references(&mut self, file: &TextFile) {
        for &(_, span) in &file.references {
            let name = file.source().text(span);
            let is_key = name.contains(char::is_lowercase) && !name.contains(['@', ':']);
            if !is_key || self.has(&name) || !self.seen.insert(name.into()) {
                continue;
            }
            let used = file.mention((Mode::Uses, span));
            match self.index.base {
                Some(_) => {
                    self.report.push(absence(&used).with_help("add it, or correct the name"))
                }
                None => {
                    let near = self.spares.meant(&used.name, true);
                    self.report.extend(near.map(|near| self.slip(&used, near, Need::Named)));
                }
            }
        }
    }

    /// Looks for keys that the other keys show to be misspelt, whether or not script names the right one.
    fn misspelt_keys(&mut self, files: &[&TextFile]) {
        let mut languages =
            self.index.own_texts().flat_map(|file| file.entries.first()).map(|text| &text.language);
        let is_translated =
            languages.next().is_some_and(|first| languages.any(|other| other != first));
        for own in files
            .iter()
            .flat_map(|&file| file.entries.iter().map(move |text| Written { file, text }))
        {
            let key = &own.text.key;
            let is_lone = || {
                self.index.texts.compared(key).all(|other| other.text.language == own.text.language)
            };
            let of_ending = self.spares.usual_ending(key).and_then(|ending| {
                let end = key.rfind(['_', '.', '-'])?;
                let meant = format_smolstr!("{}{ending}", &key[..=end]);
                let is_known = self.has(&key[..end]) || is_named(self.index, &key[..end]);
                (is_known && !self.has(&meant)).then_some(meant)
            });
            let meant = of_ending.or_else(|| {
                let near = (is_translated && is_lone()).then(|| self.spares.translated(own))??;
                let meant = &near.text.key;
                let is_wanted = self.spares.is_asked(meant)
                    || is_named(self.index, meant) && !meant.eq_ignore_ascii_case(key);
                is_wanted.then(|| meant.clone())
            });
            // A key with a blank has its own finding.
            let is_spare = |meant: &SmolStr| {
                !key.contains(' ')
                    && !self.spares.is_asked(key)
                    && (meant.eq_ignore_ascii_case(key) || !is_named(self.index, key))
            };
            if let Some(meant) = meant.filter(is_spare).filter(|meant| !self.blamed.contains(meant))
            {
                let message = format!(
                    "nothing asks for the key {}, and this language lacks {}",
                    quoted(key),
                    quoted(&meant)
                );
                let found =
                    rules::MISSING_KEY.at(own.text.key_span, message).with_near_name(Some(meant));
                self.report.push(found.in_file(own.file.source()));
            }
        }
    }

    /// The finding for a missing key and the spare one that is `near` it, at whichever is likelier wrong.
    fn slip(&self, used: &Mention, near: Written<'_>, need: Need) -> Diagnostic {
        let (key, source) = (&near.text.key, near.file.source());
        let is_of_definition = matches!(need, Need::Implied | Need::GuessedFromDefinition);
        if self.spares.is_key_at_fault(&used.name, near).unwrap_or(is_of_definition) {
            let message = format!(
                "nothing asks for the key {}, and {} has no text",
                quoted(key),
                quoted(&used.name)
            );
            let found =
                rules::MISSING_KEY.at(near.text.key_span, message).with_near_name(Some(&used.name));
            return found.in_file(source).with_related_in(
                &used.file,
                used.span,
                "this asks for it",
            );
        }
        let found =
            absence(used).with_related_in(source, near.text.key_span, "this key is much like it");
        match used.is_literal() && !is_of_definition {
            true => found.with_near_name(Some(key)),
            false => found.with_help(modlang_base::names::did_you_mean(key)),
        }
    }

    /// A few missing keys with the mod's prefix are mistakes. Many are a part that is not written yet.
    fn judge_prefixed(&mut self) {
        let named: usize = self.index.own_files().map(|(_, file)| file.facts.texts.len()).sum();
        if self.prefixed.len() > FEW_MISSING + named / NAMED_FOR_EACH_MISSING {
            return self.unjudged.append(&mut self.prefixed);
        }
        let help = "it has this mod's prefix, so the base game will not have it";
        self.report.extend(self.prefixed.iter().map(|used| absence(used).with_help(help)));
    }

    fn fold_unjudged(&mut self) {
        let [first, others @ ..] = &self.unjudged[..] else { return };
        let mut found = absence(first).with_severity(Severity::Note);
        found.message += " in this mod";
        if !others.is_empty() {
            let shown: Vec<_> =
                others.iter().take(SHOWN_KEYS).map(|own| quoted(&own.name)).collect();
            let such_as = if others.len() > SHOWN_KEYS { ", such as" } else { ":" };
            found.message +=
                &format!(", nor {}{such_as} {}", counted(others.len(), "other"), shown.join(", "));
        }
        self.report.push(found.with_help(ASK_FOR_BASE));
    }
}

fn absence(used: &Mention) -> Diagnostic {
    used.report(&rules::MISSING_KEY, format!("no localisation has the key {}", quoted(&used.name)))
}
