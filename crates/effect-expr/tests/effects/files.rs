//! Whole files: the preprocessor, spans and fixes.

use effect_expr::{Diagnostic, LoadOptions, MemoryFiles, Safety, Severity, Source};

use crate::{check, codes};

fn text_at(found: &Diagnostic) -> String {
    found.file.as_ref().unwrap().text(found.span).into()
}

#[test]
fn a_file_gives_the_same_findings_however_it_is_saved() {
    let clean = "%replace N 2\n<effect>\n<!-- é -->\n%if A\n<light pos-x=\"N *\n (tt\" />\n%endif\n</effect>\n";
    let latin_1: Vec<_> = clean.chars().map(|character| character as u8).collect();
    let variants = [
        clean.into(),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.trim_end().into(),
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain([latin_1]) {
        let found = check(bytes);
        assert_eq!(codes(&found), ["unclosed-paren", "unknown-variable"]);
        assert_eq!(found.iter().map(text_at).collect::<Vec<_>>(), ["(", "tt"]);
    }
}

#[test]
fn findings_point_into_the_included_file() {
    let files = MemoryFiles::from_iter([("effects/glow.inc", "<light pos-x=\"SIZE * (1 - t\" />")]);
    let file = Source::new(
        "a.effect",
        "%replace SIZE 1000\n<effect>\n%include \"Effects/glow.inc\"\n</effect>",
    );
    let [found] = &effect_expr::check(&files, &file, &LoadOptions::new())[..] else {
        panic!("one finding")
    };
    let mended = found.fix.as_ref().unwrap().apply(found.file.as_ref().unwrap().bytes());
    assert_eq!(mended, b"<light pos-x=\"SIZE * (1 - t)\" />");
}

#[test]
fn what_the_base_game_may_hold_is_a_note() {
    let file = Source::new(
        "a.effect",
        "<effect>\n%include \"base.inc\"\n%block B\n<light pos-x=\"size\" />\n</effect>",
    );
    let worst = |options| {
        effect_expr::check(&MemoryFiles::new(), &file, &options)
            .iter()
            .map(|found| found.severity)
            .max()
    };
    assert_eq!(worst(LoadOptions::new()), Some(Severity::Note));
    assert_eq!(worst(LoadOptions::new().with_whole_game(true)), Some(Severity::Error));
}

#[test]
fn every_side_of_nested_conditions_is_checked() {
    let light = |name: &str| format!("<light pos-x=\"{name}\" />\n");
    let [a, b, c, d, e] = ["aa", "bb", "cc", "dd", "ee"].map(light);
    let text = format!(
        "<effect>\n%if !A || B\n{a}%elif C && D\n{b}%if E\n{c}%else\n{d}%endif\n%else\n{e}%endif\n</effect>"
    );
    assert_eq!(check(text).iter().map(text_at).collect::<Vec<_>>(), ["aa", "bb", "cc", "dd", "ee"]);
}

#[test]
fn flags_pick_one_side_when_loading() {
    let file = Source::new(
        "a",
        "%define B\n<effect>\n%if A && B\n<light />\n%else\n<trail />\n%endif\n</effect>",
    );
    let kind = |options| {
        effect_expr::load(&MemoryFiles::new(), &file, &options).tree.components[0].kind.to_string()
    };
    assert_eq!(
        [LoadOptions::new(), LoadOptions::new().with_flag("A")].map(kind),
        ["trail", "light"]
    );
}

#[test]
fn a_fault_in_a_block_is_reported_once() {
    let text = "<effect>\n%defblock B X\n<light pos-x=\"abs(%%X%%\" />\n%endblock\n%block B 1\n%block B 22\n</effect>";
    let [found] = &check(text)[..] else { panic!("one finding") };
    let fix = found.fix.as_ref().unwrap();
    assert_eq!(fix.safety, Safety::Unsafe);
    assert!(check(fix.apply(text.as_bytes())).is_empty());
}

#[test]
fn each_fix_leaves_a_clean_file() {
    use Safety::{Safe, Unsafe};
    let cases = [
        (r#"<light pos-x="sin(t" />"#, r#"<light pos-x="sin(t)" />"#, Safe),
        (r#"<light pos-x="(1 - t * 2" />"#, r#"<light pos-x="(1 - t * 2)" />"#, Unsafe),
        (r#"<light pos-x="max(sin(t, 0)" />"#, r#"<light pos-x="max(sin(t), 0)" />"#, Unsafe),
        (r#"<light pos-x="t * 2))" />"#, r#"<light pos-x="t * 2" />"#, Safe),
        (r#"<light pos-x="t) * 2" />"#, r#"<light pos-x="t * 2" />"#, Unsafe),
        (r#"<light pos-x="10e-3" />"#, r#"<light pos-x="0.01" />"#, Safe),
        (r#"<light pos-x="2pi" />"#, r#"<light pos-x="2*pi" />"#, Unsafe),
        (r#"<light pos-x="1" pos-x="1" />"#, r#"<light pos-x="1" />"#, Safe),
        (r#"<light pos-x="1" pos-x="2"pos-y="3" />"#, r#"<light pos-x="1"pos-y="3" />"#, Unsafe),
        (r#"<light pos-x="1 pos-y="2" />"#, r#"<light pos-x="1" pos-y="2" />"#, Unsafe),
        (r#"<light><size="1" /></light>"#, r#"<light><size value="1" /></light>"#, Safe),
        (r#"<light><size value="1"></light>"#, r#"<light><size value="1"/></light>"#, Unsafe),
        ("<ligth></ligth>", "<light></light>", Unsafe),
        ("<light></ligth>", "<light></light>", Unsafe),
    ];
    for (bad, good, safety) in cases {
        let [bad, good] = [bad, good].map(|inner| format!("<effect>{inner}</effect>"));
        let found = check(&bad);
        let [found] = &found[..] else { panic!("{bad} has {found:?}") };
        let fix = found.fix.as_ref().unwrap();
        assert_eq!(
            (String::from_utf8(fix.apply(bad.as_bytes())).unwrap(), fix.safety),
            (good.clone(), safety)
        );
        assert_eq!(check(good), []);
    }
}
