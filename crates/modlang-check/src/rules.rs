//! The rules of all languages, and those that belong to none.

use modlang::Rule;

use crate::Language;

/// Every rule, in the order of their codes.
pub fn rules() -> Vec<&'static Rule> {
    let of_languages = Language::ALL.iter().flat_map(|language| language.frontend().rules());
    let mut rules: Vec<_> = of_languages.chain(ALL.iter().copied()).collect();
    rules.sort_by_key(|rule| rule.code());
    rules
}

/// A rule's page with its examples, as Markdown.
pub fn explain(rule: &Rule) -> String {
    let example = rule.example();
    let block =
        |lead: &str, text: &str| format!("\n{lead}:\n\n```text\n{}\n```\n", text.trim_end());
    let mut page = format!("## {} ({})\n\n{}\n", rule.code(), rule.severity(), rule.page());
    for (path, text) in example.beside {
        page += &block(&format!("Given `{path}`"), text);
    }
    page + &block(&format!("Bad, in `{}`", example.path), example.bad)
        + &block("Good", example.good)
}

modlang::base::rules! {
    /// A file, a folder or a packed mod cannot be read.
    ///
    /// It is damaged, passes a size limit, lacks permission, or is a link that leads out of the mod.
    /// Nothing in it was checked.
    UNREADABLE_FILE = Error "modlang/unreadable-file" {
        path: "mod.pk3",
        bad: "the first half of a download",
        good: "PK⟨byte 05⟩⟨byte 06⟩⟨18×⟨byte 00⟩⟩",
    }

    /// A `modlang: ignore` comment silences nothing.
    ///
    /// The finding was mended, the comment has moved away from it, or the rule's name is misspelt.
    UNUSED_SUPPRESSION = Note "modlang/unused-suppression" {
        path: "game.g",
        bad: "(define half (/ 10 2)) ; modlang: ignore gdl/division-by-zero\n",
        good: "(define half (/ 10 2))\n",
    }
}
