//! Effect files as people save them, and hostile ones.

use crate::{codes, findings, marked};

const PUFF: &str =
    "[puff] {\n [smoke] { // été\n  ground = 1;\n  [properties] { size = 3r; }\n }\n}\n";

#[test]
fn the_way_a_file_is_saved_changes_no_finding() {
    let latin1: Vec<u8> = PUFF.chars().map(|character| character as u8).collect();
    let saved = [PUFF.into(), PUFF.replace('\n', "\r\n"), PUFF.trim_end().into()];
    for bytes in saved.into_iter().map(String::into_bytes).chain([latin1]) {
        let [found] = &findings([("Effects/Fumée.TDF", bytes)])[..] else {
            panic!("not one finding")
        };
        let position = found.file.as_ref().unwrap().position(found.span.start());
        assert_eq!(
            (found.code(), marked(found), position.to_string()),
            ("ceg/missing-operand", "r".into(), "4:26".into())
        );
    }
}

#[test]
fn a_file_with_an_error_defines_nothing() {
    let read = ceg_ops::read(b"[puff] { }\n[blast] { count = 1 }");
    assert_eq!(codes(&read.diagnostics), ["ceg/syntax"]);
    assert_eq!((read.tree.definitions().len(), read.tree.effects().count()), (2, 0));
}

#[test]
fn each_fix_in_a_rules_example_mends_it() {
    let runs_here = |path: &str| cfg!(feature = "lua") || path.ends_with(".tdf");
    let mut fixes = 0;
    for rule in ceg_ops::rules().filter(|rule| runs_here(rule.example().path)) {
        let example = rule.example();
        let of_rule =
            |text: Vec<u8>| findings([(example.path, text)]).into_iter().find(|it| it.rule == rule);
        if let Some(fix) = of_rule(example.bad.into()).and_then(|found| found.fix) {
            assert_eq!(of_rule(fix.apply(example.bad.as_bytes())), None);
            fixes += 1;
        }
    }
    assert!(fixes >= 12, "only {fixes} examples have a fix");
}

#[test]
fn a_misplaced_property_is_moved_with_its_line() {
    let file = |inner: &str, outer: &str| {
        format!(
            "[a] {{ [smoke] {{\r\n  [properties] {{\r\n{inner}    size = 1;\r\n  }}\r\n{outer}  air = 1;\r\n}} }}"
        )
    };
    let misplaced = file("", "  useAirLos = 1;\r\n");
    let fix = findings([("effects/a.tdf", misplaced.clone())]).remove(0).fix.unwrap();
    assert_eq!(fix.apply(misplaced.as_bytes()), file("    useAirLos = 1;\r\n", "").as_bytes());
}

#[test]
fn hostile_files_name_a_limit() {
    for text in ["[a] {".repeat(100_000), "{".repeat(100_000), " ".repeat(17 << 20)] {
        let found = findings([("effects/a.tdf", text)]);
        assert_eq!(codes(&found).last(), Some(&"ceg/limit"));
    }
}

#[test]
fn what_loses_a_file_is_one_finding_whose_fix_mends_it() {
    let sound = "[a] { [smoke] { ground = 1; count = 2; } }";
    for broken in [
        format!("\u{feff}{sound}"),
        sound.replace("} }", "}; }"),
        sound.replace("count =", "count\r\n  ="),
        sound.replace("count", ";count"),
        sound.replace("1; ", "1; ;\n"),
    ] {
        let found = findings([("effects/a.tdf", broken.clone())]);
        assert!(found.len() == 1 && found[0].is_error(), "{broken}: {found:?}");
        let mended = found[0].fix.as_ref().unwrap().apply(broken.as_bytes());
        assert_eq!(findings([("effects/a.tdf", mended)]), []);
    }
    assert_eq!(findings([("effects/a.tdf", sound.replace(';', ";;"))]), []);
}

#[test]
fn a_comment_that_only_cr_ends_is_reported() {
    assert_eq!(codes(&findings([("effects/a.tdf", "// a\r[a] { }\r")])), ["ceg/encoding"]);
    assert_eq!(findings([("effects/a.tdf", "[a] {\r}\r// a\r")]), []);
}

#[test]
fn a_semicolon_is_only_guessed_where_the_value_may_go_on() {
    let found = findings([("effects/a.tdf", "[a] { [b] { colormap = 1 1 1 1\n 0 0 0 0; } }")]);
    assert_eq!(found[0].fix.as_ref().unwrap().safety, ceg_ops::Safety::Unsafe);
}
