//! `clausewitz.json`, `get`, `expand` and `test`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use modlang::clausewitz::expand::Printed;
use modlang::clausewitz::json::{self, Document};
use modlang::clausewitz::run::Verdict;
use modlang::clausewitz::{Game, Mods, TokenList};
use modlang::{Diagnostic, Parsed, Source};
use modlang_check::{Language, Settings};
use modlang_commands::clausewitz::{Input, distinct, run_tests};
use serde::Deserialize;
use serde_json::json;

use crate::host::Host;
use crate::named::Named;
use crate::reply::{Reply, reply};

/// A script or a save as data: all of it, or what `query` selects.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Read {
    path: PathBuf,
    query: Option<String>,
    game: Option<Named<Game>>,
    member: Option<String>,
    tokens: Option<String>,
    guess_dates: Option<bool>,
    duplicate_keys: DuplicateKeys,
    narrow: Narrowing,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum DuplicateKeys {
    #[default]
    Group,
    /// `JSON.parse` keeps the last of a repeated key.
    Last,
    KeyValuePairs,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Narrowing {
    #[default]
    All,
    Unquoted,
    None,
}

/// A script, with the mods that it is read in.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct InMod {
    path: PathBuf,
    game: Option<Named<Game>>,
    base: Option<PathBuf>,
    mods: Vec<PathBuf>,
}

impl Read {
    pub fn run(self, host: &Host) -> Result<String> {
        let bytes = host.storage().read(&self.path)?;
        let mut input = Input::new(Source::new(self.path.to_string_lossy(), bytes));
        input.game = self.game.map(Named::value);
        input.member.clone_from(&self.member);
        input.guesses_dates = self.guess_dates.unwrap_or(input.guesses_dates);
        if let Some(list) = &self.tokens {
            let invalid = |why| anyhow!("cannot read the tokens: {why}");
            input.tokens = Some(TokenList::parse(list.as_bytes()).map_err(invalid)?);
        }
        let parsed = input.parse();
        let Some(script) = &parsed.result else { return reply(&(), &parsed.diagnostics) };
        match &self.query {
            None => reply(&self.shape(Document::new(script.root())), &parsed.diagnostics),
            Some(query) => {
                let matches =
                    script.root().select(query).map(|value| self.shape(Document::of_value(value)));
                reply(&matches.collect::<Vec<_>>(), &parsed.diagnostics)
            }
        }
    }

    fn shape<'t>(&self, document: Document<'t>) -> Document<'t> {
        let duplicate_keys = match self.duplicate_keys {
            DuplicateKeys::Group => json::DuplicateKeys::Group,
            DuplicateKeys::Last => json::DuplicateKeys::Preserve,
            DuplicateKeys::KeyValuePairs => json::DuplicateKeys::KeyValuePairs,
        };
        let narrowing = match self.narrow {
            Narrowing::All => json::Narrowing::All,
            Narrowing::Unquoted => json::Narrowing::Unquoted,
            Narrowing::None => json::Narrowing::None,
        };
        document.with_duplicate_keys(duplicate_keys).with_narrowing(narrowing)
    }
}

impl InMod {
    pub fn expand(self, host: &Host) -> Result<String> {
        let (file, mods) = self.open(host)?;
        let expanded = mods.tree.expand(&file);
        let diagnostics = distinct([expanded.diagnostics, mods.diagnostics].concat());
        let text = Printed(&expanded.tree).to_string();
        Reply::new(&expanded.tree, &diagnostics).with(json!({ "text": text })).to_json()
    }

    pub fn test(self, host: &Host) -> Result<String> {
        let (file, mods) = self.open(host)?;
        // An error can lose a definition; the rest is for `check` to say.
        let mut diagnostics =
            Vec::from_iter(mods.diagnostics.into_iter().filter(Diagnostic::is_error));
        let verdicts = run_tests(&mods.tree, &file, None, &mut diagnostics);
        let mut diagnostics = distinct(diagnostics);
        diagnostics.extend(verdicts.iter().filter_map(Verdict::to_diagnostic));

        let passed = verdicts.iter().filter(|verdict| verdict.passed()).count();
        let result = json!({ "passed": passed, "failed": verdicts.len() - passed });
        let describe = |verdict: &Verdict| json!({ "name": verdict.name(), "passed": verdict.passed(), "account": verdict.to_string() });
        let tests: Vec<_> = verdicts.iter().map(describe).collect();
        Reply::new(result, &diagnostics).with(json!({ "tests": tests })).to_json()
    }

    fn open(self, host: &Host) -> Result<(Source, Parsed<Mods>)> {
        let mut settings = Settings::default();
        settings.game = self.game.map(Named::value);
        settings.base = self.base;
        settings.mods = self.mods;
        let (file, game_mod) = host.open_in_mod(&self.path, Language::Clausewitz, settings)?;
        let mut mods = game_mod.load_clausewitz();
        mods.diagnostics.extend(game_mod.take_unreadable());
        Ok((file, mods))
    }
}
