//! Huge and deep input, on a test thread's small stack.

use effect_expr::limits::{BRACKET_DEPTH, EXPRESSION_BYTES};
use effect_expr::{Input, LoadOptions, MemoryFiles, Scope, Source};

use crate::{check, codes, compile};

#[test]
fn the_deepest_and_longest_expressions_evaluate() {
    let scope = Scope::effect().with_function("last", |arguments: [f32; 8]| arguments[7]);
    let level = format!("abs(l) + abs(t) * last({}", "abs(t),".repeat(7));
    let deep = format!("{}t{}", level.repeat(BRACKET_DEPTH - 1), ")".repeat(BRACKET_DEPTH - 1));
    let terms = EXPRESSION_BYTES / 2;
    let cases = [
        (deep, 1.0),
        (vec!["t"; terms].join("+"), terms as f32),
        ("-".repeat(EXPRESSION_BYTES - 1) + "t", -1.0),
    ];
    for (text, expected) in cases {
        let program = compile(&text, &scope);
        let mut results = [0.0; 5];
        program.eval_batch(&[Input::Column(&[1.0; 5])], &mut results);
        assert_eq!((program.eval(&[1.0]), results), (expected, [expected; 5]));
        assert!(effect_expr::parse(&text).tree.to_string().len() >= text.len());
    }
}

#[test]
fn what_passes_a_limit_is_refused() {
    for text in ["(".repeat(BRACKET_DEPTH + 1), "1+".repeat(1_000_000)] {
        assert_eq!(codes(&effect_expr::parse(&text).diagnostics), ["limit"]);
    }
    let doubling: String =
        (0..40).map(|n| format!("%replace A{} A{n} A{n} {}\n", n + 1, "x".repeat(999))).collect();
    let endless = "%defblock B\n%block B\n%endblock\n%block B\n".to_owned();
    for text in [doubling, endless, "<scene>".repeat(1000), " ".repeat(5 << 20)] {
        assert_eq!(codes(&check(text)), ["limit"]);
    }
}

#[test]
fn an_include_cycle_is_named() {
    let files =
        MemoryFiles::from_iter([("a.inc", "%include \"b.inc\""), ("b.inc", "%include \"a.inc\"")]);
    let found = effect_expr::check(
        &files,
        &Source::new("c.effect", "%include \"a.inc\""),
        &LoadOptions::new(),
    );
    assert!(found[0].message.contains("leads back to itself"), "{found:?}");
}

#[test]
fn too_many_flags_end_in_a_warning() {
    let conditions: String = (0..300).map(|flag| format!("%if F{flag}\n%endif\n")).collect();
    let found = check(conditions + "<effect />");
    assert!(codes(&found) == ["limit"] && !found[0].is_error());
}

#[test]
fn endless_copies_are_not_sampled() {
    let text = r#"<effect><sprite num-sprites="1 / 0" pos-x="i" /></effect>"#;
    assert_eq!(codes(&check(text)), ["infinite-step"]);
    let timeline = effect_expr::read(text.as_bytes()).tree.timeline().tree;
    assert_eq!(codes(timeline.sample([0.0], &mut ()).unwrap_err().diagnostics()), ["limit"]);
}

#[test]
fn many_effects_that_include_a_large_file_share_one_limit() {
    let large = ("large.inc".into(), format!("%// {}\n", "x".repeat(1_900_000)));
    let effects = (0..500).map(|n| (format!("{n}.effect"), "%include large.inc\n<effect/>".into()));
    let files: effect_expr::MemoryFiles = effects.chain([large]).collect();
    let found = effect_expr::check_mod(&files, &effect_expr::CheckOptions::new()).diagnostics;
    let limits: Vec<_> = found.iter().filter(|found| found.code() == "effect/limit").collect();
    assert!(limits.len() == 1 && limits[0].message.contains("this mod's effects"), "{limits:?}");
}
