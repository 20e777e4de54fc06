//! Checks and hints from script docs and schemas. The corpus has a case for each rule.

use clausewitz::{
    CheckOptions, Game, Index, MemoryFiles, ModOptions, Options, Schemas, Script, ScriptDocs,
    Severity, Source,
};

const RULES: &str = r#"
scopes = { Country = { aliases = { country } } State = { aliases = { state } } }
links = { keeper = { input_scopes = { state } output_scope = country } }
types = {
    type[lantern] = {
        path = "game/common/lanterns"
        subtype[floating] = { floats = yes }
    }
    type[fuel] = { path = "game/common/fuels" unique = yes }
}
enums = { enum[shapes] = { round square } }
modifiers = { lantern_glow_factor = country }
### Pours oil.
## scope = country
alias[effect:add_oil] = int
## scope = state
alias[effect:light_streets] = bool
## scope = country
## push_scope = state
alias[effect:every_lit_state] = { alias_name[effect] = alias_match_left[effect] }
alias[effect:save_event_target_as] = value_set[event_target]
alias[effect:pay] = scope[country]
alias[trigger:is_lit] = bool
alias[modifier:<modifier>] = float
## replace_scope = { this = country root = country from = state }
lantern = {
    ## cardinality = 0..1
    on_light = { alias_name[effect] = alias_match_left[effect] }
    ## cardinality = 0..1
    allow = { alias_name[trigger] = alias_match_left[trigger] }
    ## cardinality = 0..1
    modifier = { alias_name[modifier] = alias_match_left[modifier] }
    ## cardinality = 0..1
    shape = enum[shapes]
    ## cardinality = 0..1
    fuel = <fuel>
    ## cardinality = 0..1
    floats = bool
    subtype[floating] = { drift = float }
    ## cardinality = 0..inf
    part = { type = wick length = int }
    ## cardinality = 0..inf
    part = { type = pane tint = enum[shapes] }
}
"#;

const LANTERNS: &str = "common/lanterns/a.txt";

fn schemas() -> Schemas {
    Schemas::read(&MemoryFiles::from_iter([("rules.cwt", RULES)])).unwrap()
}

fn index(game: Game, files: &[(&str, &str)], checks: CheckOptions<'_>) -> Index {
    let files = MemoryFiles::from_iter(files.iter().copied());
    Index::new(&files, &ModOptions::new().with_game(game).with_checks(checks))
}

/// The rule and the text of each error and warning.
fn warnings(index: &Index) -> Vec<String> {
    let serious = index.findings().into_iter().filter(|found| found.severity > Severity::Note);
    serious
        .map(|found| {
            let kind = found.code().trim_start_matches("clausewitz/");
            format!("{kind} {}", found.file.as_ref().unwrap().text(found.span))
        })
        .collect()
}

fn in_lantern(fields: &str) -> Vec<String> {
    let text = format!("paper = {{ {fields} }}\n");
    let files =
        [(LANTERNS, &*text), ("common/scripted_effects/a.txt", "glow = { light_streets = yes }\n")];
    warnings(&index(Game::Hoi4, &files, CheckOptions::new().with_schemas(&schemas())))
}

#[test]
fn scopes_are_followed() {
    let in_state = [
        "every_lit_state = { % }",
        "FROM = { % }",
        "12 = { % }",
        "FROM = { keeper = { PREV = { % } } }",
        "FROM = { save_event_target_as = square } event_target:square = { % }",
    ];
    for around in in_state {
        let with =
            |effect| in_lantern(&format!("on_light = {{ {} }}", around.replace('%', effect)));
        assert_eq!(with("add_oil = 1"), ["wrong-scope add_oil"], "{around}");
        assert_eq!(
            with("light_streets = yes glow = yes ROOT = { add_oil = 1 }"),
            [""; 0],
            "{around}"
        );
    }
    assert_eq!(in_lantern("on_light = { glow = yes }"), ["wrong-scope light_streets"]);
    assert_eq!(in_lantern("on_light = { keeper = { } }"), ["wrong-scope keeper"]);
    assert_eq!(in_lantern("on_light = { pay = FROM pay = FROM.keeper }"), ["wrong-scope FROM"]);
}

#[test]
fn nothing_is_assumed_below_a_name_that_is_not_known() {
    let fields = "on_light = { northern_area = { light_streets = yes } event_target:far = { light_streets = yes } }";
    assert_eq!(in_lantern(fields), [""; 0]);
}

#[test]
fn the_nearest_alternative_is_reported() {
    assert_eq!(in_lantern("part = { type = pane tint = sqare }"), ["wrong-value sqare"]);
    assert_eq!(in_lantern("part = { type = wick lenght = 2 }"), ["unknown-field lenght"]);
    assert_eq!(
        in_lantern("part = wick shape = { round }"),
        ["wrong-value wick", "wrong-value shape"]
    );
}

#[test]
fn a_mistake_that_shows_without_the_schemas_is_said_once() {
    assert_eq!(in_lantern("floats = yesT"), ["stray-text yesT"]);
    assert_eq!(in_lantern("shape = round\nfloats yes\n").len(), 1);
}

#[test]
fn open_names_are_reported_only_as_typos() {
    assert_eq!(
        in_lantern("modifier = { storm_factor = 1 } allow = { is_windy = yes } drift = 1"),
        [""; 0]
    );
    assert_eq!(
        in_lantern("modifier = { lantern_glwo_factor = 1 }"),
        ["unknown-name lantern_glwo_factor"]
    );
    assert_eq!(in_lantern("allow = { lit = yes }"), ["unknown-name lit"]);
}

#[test]
fn docs_give_on_actions_and_events_their_scope() {
    let entry = |text: &str| format!("--------------------\n\n{text}\n\n");
    let logs = MemoryFiles::from_iter([
        (
            "t.log",
            format!(
                "Trigger Documentation:\n{}",
                entry("is_lit - Burns\nTraits: yes/no\nSupported Scopes: landed title")
            ),
        ),
        (
            "e.log",
            format!(
                "Effect Documentation:\n{}",
                entry("add_oil - Pours\nSupported Scopes: character")
            ),
        ),
        (
            "o.log",
            format!(
                "On Action Documentation:\n{}",
                entry("on_dusk:\nExpected Scope: landed title")
            ),
        ),
    ]);
    let docs = ScriptDocs::read(&logs).unwrap();
    let files = [
        (
            "common/on_action/a.txt",
            "\u{feff}on_dusk = { trigger = { is_lit = maybe } effect = { add_oil = 1 } }\n",
        ),
        (
            "events/a.txt",
            "\u{feff}namespace = a\na.1 = { type = character_event trigger = { is_lit = yes } }\n",
        ),
    ];
    let checks = CheckOptions::new().with_script_docs(&docs);
    let expected = ["wrong-value maybe", "wrong-scope add_oil", "wrong-scope is_lit"];
    assert_eq!(warnings(&index(Game::Ck3, &files, checks)), expected);
    assert_eq!(warnings(&index(Game::Vic3, &files, checks)), [""; 0]);
}

#[test]
fn a_wrong_scope_that_a_caller_may_never_meet_is_no_error() {
    let log = |sort, entry| format!("{sort} Documentation:\n--------------------\n\n{entry}\n\n");
    let logs = MemoryFiles::from_iter([
        ("e.log", log("Effect", "add_wick - Adds\nSupported Scopes: landed title")),
        ("t.log", log("Trigger", "is_awake - Wakes\nSupported Scopes: character")),
    ]);
    let docs = ScriptDocs::read(&logs).unwrap();
    let severities = |body: &str| {
        let effect = format!("\u{feff}trim = {{ {body} }}\n");
        let event =
            "\u{feff}namespace = a\na.1 = { type = character_event immediate = { trim = yes } }\n";
        let files = [("common/scripted_effects/a.txt", &*effect), ("events/a.txt", event)];
        let findings =
            index(Game::Ck3, &files, CheckOptions::new().with_script_docs(&docs)).findings();
        let wrong = findings.iter().filter(|found| found.code() == "clausewitz/wrong-scope");
        wrong.map(|found| found.severity).collect::<Vec<_>>()
    };
    assert_eq!(severities("add_wick = 1"), [Severity::Error]);
    assert_eq!(severities("if = { limit = { always = no } add_wick = 1 }"), [Severity::Warning]);
}

#[test]
fn a_missing_name_of_the_mods_own_is_said_once_for_a_file() {
    let fuels: String = (0..5).map(|n| format!("tdw_oil_{n} = {{ }}\n")).collect();
    let effects: String = (0..5).map(|n| format!("tdw_pour_{n} = {{ add_oil = 1 }}\n")).collect();
    let files = [
        ("common/fuels/tdw_fuels.txt", &*fuels),
        ("common/scripted_effects/tdw_effects.txt", &*effects),
        (LANTERNS, "paper = { fuel = tdw_tallow }\nsilk = { fuel = tdw_tallow }\n"),
    ];
    let found = warnings(&index(Game::Hoi4, &files, CheckOptions::new().with_schemas(&schemas())));
    assert_eq!(found, ["unknown-reference tdw_tallow"]);
}

#[test]
fn from_is_the_scope_that_every_firing_comes_from() {
    let log = "== TRIGGER DOCUMENTATION ==\nis_lit - Burns\nSupported Scopes: planet\n\nis_rich - Has\nSupported Scopes: country\n\n\
               == EFFECT DOCUMENTATION ==\nship_event - Fires\nSupported Scopes: all\n";
    let docs = ScriptDocs::read(&MemoryFiles::from_iter([("a.log", log)])).unwrap();
    let fired = |other: &str| {
        let events = format!(
            "namespace = a\ncountry_event = {{ id = a.1 immediate = {{ hail = yes }} }}\n{other}\n\
             ship_event = {{ id = a.2 is_triggered_only = yes trigger = {{ from = {{ is_lit = yes is_rich = yes }} }} }}\n"
        );
        let effects = ("common/scripted_effects/a.txt", "hail = { ship_event = { id = a.2 } }\n");
        warnings(&index(
            Game::Stellaris,
            &[("events/a.txt", &events), effects],
            CheckOptions::new().with_script_docs(&docs),
        ))
    };
    assert_eq!(fired(""), ["wrong-scope is_lit"]);
    assert_eq!(fired("planet_event = { id = a.3 immediate = { hail = yes } }"), [""; 0]);
    assert_eq!(
        fired(
            "country_event = { id = a.3 immediate = { ship_event = { id = a.2 scopes = { from = prev } } } }"
        ),
        [""; 0]
    );
}

#[test]
fn the_types_of_the_schemas_are_indexed() {
    let files =
        [(LANTERNS, "paper = { fuel = beeswax }\n"), ("common/fuels/a.txt", "beeswax = { }\n")];
    let mentions =
        index(Game::Hoi4, &files, CheckOptions::new().with_schemas(&schemas())).mentions("beeswax");
    let found: Vec<_> = mentions.iter().map(|own| (own.kind(), own.is_definition())).collect();
    assert_eq!(found, [("fuel", true), ("fuel", false)]);
}

#[test]
fn a_unique_type_allows_no_namesake() {
    let twice = |path| [(path, "beeswax = { }\nbeeswax = { }\n")];
    let found = |path| {
        warnings(&index(Game::Hoi4, &twice(path), CheckOptions::new().with_schemas(&schemas())))
    };
    assert_eq!(found("common/fuels/a.txt"), ["duplicate-definition beeswax"]);
    assert_eq!(found(LANTERNS), [""; 0]);
}

#[test]
fn a_type_demands_its_required_texts() {
    let rules = "types = { type[fuel] = { path = game/common/fuels localisation = {\n## required\nhint = $_hint\nlore = $_lore } } }";
    let schemas = Schemas::read(&MemoryFiles::from_iter([("rules.cwt", rules)])).unwrap();
    let files = [
        ("common/fuels/a.txt", "yellow_beeswax = { }\n"),
        (
            "localisation/a_l_english.yml",
            "\u{feff}l_english:\n yellow_beeswax_hnit: \"A\"\n yellow_beeswax_lroe: \"B\"\n",
        ),
    ];
    let found = warnings(&index(Game::Hoi4, &files, CheckOptions::new().with_schemas(&schemas)));
    assert_eq!(found, ["missing-localisation yellow_beeswax_hnit"]);
}

#[test]
fn a_schema_that_holds_itself_is_followed_as_far_as_the_script_goes() {
    let rules = "types = { type[tree] = { path = game/common/trees } }\ntree = single_alias_right[twig]\n\
                 single_alias[twig] = { twig = single_alias_right[twig] twig = single_alias_right[bud] lamps = int }\n\
                 single_alias[bud] = { twig = single_alias_right[twig] twig = single_alias_right[bud] }";
    let schemas = Schemas::read(&MemoryFiles::from_iter([("rules.cwt", rules)])).unwrap();
    let text =
        format!("oak = {{ {} lamps = many {} }}\n", "twig = { ".repeat(250), "} ".repeat(250));
    let files = [("common/trees/a.txt", &*text)];
    assert_eq!(
        warnings(&index(Game::Hoi4, &files, CheckOptions::new().with_schemas(&schemas))),
        ["wrong-value many"]
    );
}

#[test]
fn hints_fit_the_block_and_its_scope() {
    let text = "paper = { on_light = { every_lit_state = { /*state*/ } /*country*/ } /*top*/ }\n";
    let script = Script::parse(Source::new(LANTERNS, text), &Options::new()).tree;
    let schemas = schemas();
    let checks = CheckOptions::new().with_schemas(&schemas);
    let index = index(Game::Hoi4, &[("common/fuels/a.txt", "beeswax = { }\n")], checks);
    let at = |mark: &str| index.surroundings(&script, text.find(mark).unwrap(), &checks).unwrap();
    let names = |hints: Vec<clausewitz::Hint<'_>>| {
        hints.iter().map(|own| own.name).collect::<Vec<_>>().join(" ")
    };

    assert_eq!(
        names(at("/*state").keys("")),
        "keeper light_streets pay prev root save_event_target_as this"
    );
    assert_eq!(names(at("/*top").keys("")), "allow drift floats fuel modifier on_light part shape");
    assert_eq!(names(at("/*top").values("Shape")), "round square");
    assert_eq!(names(at("/*top").values("fuel")), "beeswax");
    let described = at("/*country").describe("add_oil").unwrap();
    assert_eq!(described, "effect add_oil\nPours oil.\nTakes: a whole number\nWorks in: country");
    let scopes = at("/*state").describe_scopes().unwrap();
    assert_eq!(scopes, "Scope: state (root: country, prev: country, from: state)");
}
