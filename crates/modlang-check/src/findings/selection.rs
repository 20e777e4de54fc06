//! Which rules are on, and how severe they are.

use std::str::FromStr;

use modlang::base::{names, text::quoted};
use modlang::{Diagnostic, Rule, Severity};

use crate::{Error, Mod, Settings, rules};

/// Some rules: one code such as `ceg/engine-hang`, a prefix such as `ceg`, or a kind such as `limit`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Selector {
    /// First, so that of two selectors that match a rule, the greater is the more exact.
    reach: Reach,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Prefix,
    Kind,
    Code,
}

impl Selector {
    /// Whether `rule` is one of them.
    pub fn matches(&self, rule: &Rule) -> bool {
        self.reach.part_of(rule) == self.text
    }

    /// Whether it picks `rule` by its own name, not by its prefix.
    pub fn names(&self, rule: &Rule) -> bool {
        self.reach != Reach::Prefix && self.matches(rule)
    }
}

impl Reach {
    fn part_of(self, rule: &Rule) -> &'static str {
        let (prefix, kind) = rule.code().split_once('/').unwrap_or_default();
        match self {
            Self::Prefix => prefix,
            Self::Kind => kind,
            Self::Code => rule.code(),
        }
    }
}

impl FromStr for Selector {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        let text = written.trim().trim_end_matches('*').trim_end_matches('/');
        let rules = rules();
        let known = [Reach::Code, Reach::Prefix, Reach::Kind]
            .into_iter()
            .flat_map(|reach| rules.iter().map(move |rule| (reach, reach.part_of(rule))));
        if let Some((reach, _)) = known.clone().find(|(_, name)| *name == text) {
            return Ok(Self { reach, text: text.into() });
        }
        let hint = names::nearest(text, known.map(|(_, name)| name))
            .map_or_else(|| "`modlang explain` lists them".into(), names::did_you_mean);
        Err(Error::UnknownName(format!("there is no rule {}; {hint}", quoted(written))))
    }
}

/// The finding at its configured severity, unless its rule is off.
pub(super) fn judge(game_mod: &Mod, found: Diagnostic) -> Option<Diagnostic> {
    let config = &game_mod.surroundings.config;
    let (settings, rule) = (&config.settings, found.rule);
    let most_exact = |selectors: &[Selector]| {
        selectors
            .iter()
            .filter(|selector| selector.matches(rule))
            .map(|selector| selector.reach)
            .max()
    };
    let (selected, ignored) = (most_exact(&settings.select), most_exact(&settings.ignore));
    if (selected.is_none() && !settings.select.is_empty())
        || (ignored.is_some() && ignored >= selected)
    {
        return None;
    }

    let asked_for = selected > Some(Reach::Prefix);
    let level = config.levels.iter().rfind(|(selector, _)| selector.matches(rule));
    if rule.is_opt_in() && !asked_for && !level.is_some_and(|(selector, _)| selector.names(rule)) {
        return None;
    }
    match level.map(|(_, level)| level.severity()) {
        None => Some(found),
        Some(None) => asked_for.then_some(found),
        // What is milder than its rule may come from an absent base game, and must not become an error.
        Some(Some(severity)) if found.severity < rule.severity() => {
            let milder = severity.min(found.severity);
            Some(found.with_severity(milder))
        }
        Some(Some(severity)) => Some(found.with_severity(severity)),
    }
}

/// Whether `found` is a note that the user did not select by name.
pub(crate) fn is_unasked_note(settings: &Settings, found: &Diagnostic) -> bool {
    found.severity == Severity::Note
        && !settings.select.iter().any(|selector| selector.names(found.rule))
}
