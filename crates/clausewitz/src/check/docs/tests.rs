use modlang_base::MemoryFiles;

use super::*;

/// Reads the files as written and as Windows saves them, which must come to the same.
fn read(files: &[(&str, &str)]) -> ScriptDocs {
    let saved = |change: fn(&str) -> String| {
        let files = files.iter().map(|&(path, text)| (path, change(text)));
        ScriptDocs::read(&MemoryFiles::from_iter(files)).unwrap()
    };
    let plain = saved(str::to_owned);
    let windows = saved(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(format!("{plain:?}"), format!("{windows:?}"));
    windows
}

/// `scopes > output`.
fn route(docs: &ScriptDocs, names: &Names<Documented>, name: &str) -> String {
    let documented = names.get(name).unwrap();
    let name_of = |scope: ScopeType| docs.scope_names().nth(scope.0 as usize).unwrap();
    let scopes: Vec<_> = documented.scopes.iter().map(|&scope| name_of(scope)).collect();
    let output = documented.output.map_or("", |scope| name_of(scope));
    format!("{} > {output}", scopes.join(" ")).trim().into()
}

#[test]
fn stellaris_logs() {
    let docs = read(&[
        (
            "trigger_docs.log",
            "[12:00:00][a.cpp:1]: \n== TRIGGER DOCUMENTATION ==\nis_lit - Burns\n\nnote - not a name\nSupported Scopes: planet ship\n\n\
             == EFFECT DOCUMENTATION ==\nlight - Lights\nSupported Scopes: all\n",
        ),
        (
            "scopes.log",
            "== SCOPE DOCUMENTATION ==\nProse.\nkeeper - Leads\nSupported Scopes: ship\nOutput Scope: country\n",
        ),
        (
            "modifiers.log",
            " == MODIFIER DOCUMENTATION ==\n-- a note\nPrinting Modifier Definitions:\n- glow_mult, Category: Ships\n",
        ),
    ]);
    assert_eq!(docs.game(), Some(Game::Stellaris));
    assert_eq!(route(&docs, &docs.triggers, "is_lit"), "planet ship >");
    assert_eq!(route(&docs, &docs.effects, "light"), ">");
    assert_eq!(route(&docs, &docs.links, "keeper"), "ship > country");
    assert_eq!(docs.modifiers.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["glow_mult"]);
}

#[test]
fn logs_with_lines_of_dashes() {
    let log = |title: &str, entries: &[&str]| {
        format!(
            "{title} Documentation:\n\n--------------------\n\n{}",
            entries.join("\n\n--------------------\n\n")
        )
    };
    let docs = read(&[
        (
            "triggers.log",
            &log(
                "Trigger",
                &["", "is_lit - Burns\nTraits: yes/no \nSupported Scopes: character, landed title"],
            ),
        ),
        (
            "effects.log",
            &log(
                "Effect",
                &["every_lamp - Each\n\n{ }\nSupported Scopes: none\nSupported Targets: artifact"],
            ),
        ),
        (
            "event_targets.log",
            &log(
                "Event Target",
                &[
                    "keeper - Leads\nInput Scopes: artifact\nOutput Scopes: character",
                    "keeper - By name\nRequires Data: yes\nGlobal Link: yes\nOutput Scopes: character",
                    "value - A number\nWild Card: yes",
                    "Event Targets Saved from Code:\n\nactor\n",
                ],
            ),
        ),
        (
            "on_actions.log",
            &log("On Action", &["on_dusk:\nFrom Code: Yes\nExpected Scope: landed title"]),
        ),
        ("modifiers.log", "Printing Modifier Definitions:\nTag: glow\nUse areas: character\n"),
    ]);
    assert_eq!(docs.game(), Some(Game::Ck3));
    assert_eq!(route(&docs, &docs.triggers, "is_lit"), "character landed_title >");
    assert_eq!(docs.triggers.get("is_lit").unwrap().takes, Takes::Bool);
    assert_eq!(route(&docs, &docs.effects, "every_lamp"), "> artifact");
    assert_eq!(route(&docs, &docs.links, "keeper"), "artifact > character");
    assert_eq!(route(&docs, &docs.data_links, "keeper"), "> character");
    assert!(docs.links.get("value").is_none() && docs.saved_scopes.get("actor").is_some());
    assert_eq!(docs.on_actions.get("on_dusk"), Some(&docs.scope("landed_title")));
    assert!(docs.modifiers.get("glow").is_some());
}

#[test]
fn logs_with_headings() {
    let docs = read(&[
        (
            "triggers.log",
            "# Trigger Documentation\n## glow\nHow bright  \nTraits: <, <=, =\n**Supported Scopes**: interest_group  \n",
        ),
        (
            "effects.log",
            "# Effect Documentation\n## light\nLights\x16\n**Supported Scopes**: none  \n",
        ),
        (
            "event_targets.log",
            "# Event Target Documentation\n### keeper\nLeads\nInput Scopes: state\nOutput Scopes: country, pop\n",
        ),
        (
            "modifiers.log",
            "--- Static modifier types ---\nglow_mult:\n  Mask: state\n  Description:\n",
        ),
    ]);
    assert_eq!(docs.game(), Some(Game::Vic3));
    let glow = docs.triggers.get("glow").unwrap();
    assert_eq!((&*glow.description, glow.takes), ("How bright", Takes::Number));
    assert_eq!(route(&docs, &docs.links, "keeper"), "state >");
    assert_eq!(docs.modifiers.iter().count(), 1);
}

#[test]
fn hoi4_markdown() {
    let page = |name: &str| {
        format!(
            "# Index\n\n## Table of Content\n* a\n\n## {name}\n\n* Supported Scopes: STATE, COUNTRY\n* Supported Targets: THIS\n\n```\nText\n```\n\n## Example\nx\n"
        )
    };
    let docs = read(&[
        ("triggers_documentation.md", &page("is_lit")),
        ("effects_documentation.md", &page("light")),
        ("modifiers_documentation.md", "# Modifiers\n\n## glow\n\n* Number\n* Categories: air\n"),
    ]);
    assert_eq!(docs.game(), Some(Game::Hoi4));
    assert_eq!(route(&docs, &docs.effects, "light"), "state country >");
    assert_eq!(&*docs.triggers.get("is_lit").unwrap().description, "Text");
    assert_eq!((docs.effects.iter().count(), docs.modifiers.iter().count()), (1, 1));
}

#[cfg(feature = "serde")]
#[test]
fn hoi4_json() {
    let docs = read(&[
        ("other.json", "[1]"),
        (
            "script_documentation.json",
            r#"{"triggers": {"is_lit": {"supported_scope": ["STATE"], "supported_target": ["THIS"]}},
                "effects": {"light": {"supported_scope": ["any"], "description": "Lights"}},
                "modifiers": [{"name": "glow"}, {"groupname": "a_<Fuel>_use", "modifiers": ["oil"]}]}"#,
        ),
    ]);
    assert_eq!(route(&docs, &docs.triggers, "is_lit"), "state >");
    assert_eq!(
        docs.modifiers.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        ["glow", "a_oil_use"]
    );
}
