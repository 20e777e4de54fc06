//! What each part of the language comes to, and that no fault stops the reading.

use clausewitz_cwt::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LANTERN: &str = "types = { type[lantern] = { path = \"game/common/lanterns\" } }\n";

fn lantern(fields: &str, rest: &str) -> Schema {
    parse(format!("{LANTERN}lantern = {{\n{fields}\n}}\n{rest}").as_bytes())
}

fn inside<'s>(schema: &'s Schema, field: &Field) -> &'s Block {
    let Value::Block(block) = field.value else { panic!("{field:?} takes no block") };
    schema.block(block)
}

fn body(schema: &Schema) -> &Block {
    inside(schema, &schema.types()[0].bodies[0])
}

fn form<'s>(schema: &'s Schema, key: &str) -> &'s Form {
    let Value::Word(form) = &body(schema).named(key)[0].value else { panic!("{key} is a block") };
    form
}

#[test]
fn options_belong_to_the_next_item() {
    let schema = lantern(
        "### Bright.\n## cardinality = ~1..inf # a remark\n## severity = info\nGlow == int\nfuel = scalar\n## cardinality = 0..1",
        "",
    );
    let glow = &body(&schema).named("glow")[0];
    assert_eq!((glow.cardinality.min, glow.cardinality.max), (1, None));
    assert!(glow.cardinality.is_soft && glow.compares);
    assert_eq!((glow.level, glow.doc.as_deref()), (Some(Level::Info), Some("Bright.")));
    assert_eq!(glow.place.to_string(), "schema.cwt:6");
    assert!(!body(&schema).named("fuel")[0].cardinality.is_written);
    assert!(schema.faults().is_empty());
}

#[test]
fn members_can_stand_inside_longer_words() {
    let schema = lantern(
        "a = big_<lantern.paper>_use\nb = enum[shapes]\nc = value_set[flag]\nd = value[flag]",
        "enums = { enum[shapes] = { Round \"tall\" } }",
    );
    let [Form::Member(a), Form::Member(b), Form::NewMember(c), Form::Member(d)] =
        ["a", "b", "c", "d"].map(|key| form(&schema, key))
    else {
        panic!()
    };
    assert_eq!((a.inside("BIG_red_use"), a.inside("big_use")), (Some("red"), None));
    assert_eq!((a.set, a.subtype.as_deref()), (schema.types()[0].set, Some("paper")));
    assert!(schema.set(b.set).is_closed() && schema.set(b.set).listed.contains("round"));
    assert_eq!(*c, d.set);
}

#[test]
fn a_form_that_is_not_understood_accepts_anything() {
    for word in ["int[0..255", "int[1-100]", "replace_me", "scope[a],", "scope{a}", "new[rgb]"] {
        let schema = lantern(&format!("a = {word}\nb = bool"), "");
        assert_eq!((form(&schema, "a"), form(&schema, "b")), (&Form::Any, &Form::Bool), "{word}");
        assert_eq!(schema.faults().len(), 1, "{word}");
    }
    for option in ["cardinality 0..1", "cardinality = 0.inf", "cardinality = 1"] {
        let schema = lantern(&format!("## {option}\na = bool"), "");
        let Cardinality { min, max, .. } = body(&schema).named("a")[0].cardinality;
        assert_eq!((min, max), (0, None), "{option}");
    }
}

#[test]
fn single_aliases_may_hold_or_name_themselves() {
    let schema = lantern(
        "branch = single_alias_right[branch]\nring = single_alias_right[ring]",
        "single_alias[branch] = { twig = single_alias_right[branch] }\nsingle_alias[ring] = single_alias_right[ring]",
    );
    let branch = inside(&schema, &body(&schema).named("branch")[0]);
    assert!(std::ptr::eq(branch, inside(&schema, &branch.named("twig")[0])));
    assert_eq!(form(&schema, "ring"), &Form::Any);
}

#[test]
fn aliases_carry_scopes_and_subtypes_become_conditions() {
    let schema = lantern(
        "subtype[!lit] = { alias_name[effect] = alias_match_left[effect] }",
        "scopes = { \"Trade Node\" = { aliases = { node } is_subscope_of = { state } } State = {} }
         ## scopes = { TradeNode }\n## push_scope = state\n## replace_scope = { fromfrom = any }
         alias[effect:light ] = yes",
    );
    let include = &body(&schema).includes()[0];
    assert!(include.conditions[0].is_negated && include.conditions[0].subtype == "lit");
    let light = &schema.block(include.group).named("light")[0];
    let (node, state) = (schema.scope_named("node").unwrap(), schema.scope_named("state"));
    assert_eq!(*light.scopes, [node]);
    let changes = [ScopeChange::Push(state), ScopeChange::Replace(Slot::From(2), None)];
    assert_eq!(*light.scope_changes, changes);
    assert_eq!(schema.scopes()[node.index()].is_subscope_of, [state.unwrap()]);
}

#[test]
fn types_choose_files_and_keys() {
    let schema = parse(
        b"types = {\n## type_key_filter <> { a b }\ntype[t] = { path = \"game/common/t\" path_strict = yes
          file_extension = .txt skip_root_key = { group any } localisation = {\n## required\nname = \"$_name\" } } }",
    );
    let paths = ["Common/T/a.txt", "common/t/x/a.txt", "common/tt/a.txt", "common/t/a.gui"];
    assert_eq!(paths.map(|path| schema.types_in(path).count()), [1, 0, 0, 0]);
    let own = &schema.types()[0];
    assert_eq!(["A", "c"].map(|key| own.keys.matches(key)), [false, true]);
    assert_eq!(
        own.routes[0].iter().map(|step| step.matches("x")).collect::<Vec<_>>(),
        [false, true]
    );
    assert_eq!(own.localisation[0].need, Need::Always);
}

#[test]
fn files_read_alike_however_they_are_saved() {
    let text = format!("{LANTERN}lantern = {{\n### Glüht.\n## cardinality = 0..2\na = int\n}}");
    let describe = |text: &str| format!("{:?}", body(&parse(text.as_bytes())));
    assert_eq!(describe(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), describe(&text));
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(parse(&utf16).faults()[0].message.contains("UTF-16"));
}

#[test]
fn deep_nesting_is_cut_off() {
    let schema = lantern(&("a = {".repeat(100_000) + &"}".repeat(100_000) + "\nb = bool"), "");
    assert_eq!(form(&schema, "b"), &Form::Bool);
    assert_eq!(schema.faults()[0].message, "blocks nest too deep");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn whatever_follows_a_type_leaves_it_standing(
        text in r#"(\{|\}|=|"|\n|## |é| |<|>|\]|alias\[a:|int\[|\.\.|1|single_alias\[a\]|single_alias_right\[a\]|lantern|subtype\[|cardinality){0,60}"#
    ) {
        let schema = parse(format!("{LANTERN}{text}").as_bytes());
        prop_assert_eq!(schema.types_in("common/lanterns/a.txt").count(), 1);
    }
}
