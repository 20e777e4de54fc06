//! What holds for any input.

use gdl_math::{Dialect, Dice, Form, FormKind, MemoryFiles, Options, Span, Value};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

const WORDS: &str = "a b x u* m* nil true 0 1 -7 1.5 2d6 1d20 2147483647 \"s\" + - * / % < quote list append remove \
    remove-list add damage unit-storage-x hp-max name variants game";
const KEYWORDS: &str =
    "define set undefine unit-type material-type add table if else end-if include game-module side";

fn word(words: &'static str) -> impl Strategy<Value = String> {
    select(Vec::from_iter(words.split(' '))).prop_map(String::from)
}

fn list(items: Vec<String>) -> String {
    format!("({})", items.join(" "))
}

/// Bytes that mean something to the reader.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(select(&b"((()))  \n\r;#|\"'`\\0 9d+-.%ax\xff\0"[..]), 0..60)
}

fn module() -> impl Strategy<Value = String> {
    let part = word(WORDS)
        .prop_recursive(3, 20, 4, |part| prop::collection::vec(part, 0..5).prop_map(list));
    let form = (word(KEYWORDS), prop::collection::vec(part, 0..5))
        .prop_map(|(keyword, parts)| list([vec![keyword], parts].concat()));
    prop::collection::vec(form, 0..8).prop_map(|forms| {
        format!("(unit-type a) (unit-type b) (material-type x)\n{}", forms.join("\n"))
    })
}

/// Calls over numbers and lists of three.
fn arithmetic() -> impl Strategy<Value = String> {
    let number = || (-3..9).prop_map(|number: i32| number.to_string());
    prop_oneof![number(), prop::collection::vec(number(), 3).prop_map(list)].prop_recursive(
        3,
        12,
        3,
        |operand| {
            (word("+ - * / %"), prop::collection::vec(operand, 1..4))
                .prop_map(|(operator, operands)| list([vec![operator], operands].concat()))
        },
    )
}

fn assert_nested(form: &Form<'_>, outer: Span) {
    assert_eq!(outer.cover(form.span), outer);
    if let FormKind::Quote(quoted) = &form.kind {
        assert_nested(quoted, form.span);
    }
    assert!(form.items().is_sorted_by(|a, b| a.span.end() <= b.span.start()));
    form.items().iter().for_each(|item| assert_nested(item, form.span));
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn spans_are_in_bounds_and_nested(text in noise()) {
        let parsed = gdl_math::parse(&text);
        parsed.tree.all_forms().for_each(|form| assert_nested(form, Span::new(0, text.len())));
        prop_assert!(gdl_math::eval(&text).diagnostics.iter().all(|found| found.span.end() <= text.len()));
    }

    #[test]
    fn a_fix_for_a_missing_paren_mends_it(text in noise()) {
        let unclosed = |text: &[u8]| {
            gdl_math::parse(text).diagnostics.into_iter().find(|found| found.code() == "gdl/missing-close-paren")
        };
        if let Some(fix) = unclosed(&text).and_then(|found| found.fix) {
            prop_assert_eq!(unclosed(&fix.apply(&text)), None);
        }
    }

    #[test]
    fn a_printed_value_reads_back(mut text in noise()) {
        text.retain(|&byte| byte.is_ascii() && byte != b'\r' && byte != b'\\');
        let quoted = |text: &[u8]| gdl_math::eval(&[b"'(", text, b"\n)"].concat()).into_result().ok().flatten();
        if let Some(value) = quoted(&text) {
            prop_assert_eq!(quoted(value.to_string().as_bytes()), Some(Value::from_iter([value])));
        }
    }

    #[test]
    fn a_cell_holds_what_was_last_written_to_it(text in module()) {
        let game = crate::load(&[("game.g", &text)], &Options::new()).tree;
        for table in game.tables() {
            let last = table.why(0, 0).last().map_or(table.spec().default, |write| write.value);
            prop_assert_eq!(table.cell(0, 0), Some(last));
        }
        prop_assert_eq!(gdl_math::diff(&game, &game).count(), 0);
    }

    #[test]
    fn a_bom_and_crlf_change_no_finding(text in module()) {
        let findings = |text: String| {
            crate::summary(&gdl_math::check(&MemoryFiles::from_iter([("game.g", text)]), &Options::new()))
        };
        prop_assert_eq!(findings(format!("\u{feff}{}", text.replace('\n', "\r\n"))), findings(text));
    }

    #[test]
    fn the_dialects_never_part_silently(text in arithmetic()) {
        let [engine, announced] = [Dialect::Xconq, Dialect::Announced]
            .map(|dialect| gdl_math::eval_with(text.as_bytes(), &Options::new().with_dialect(dialect)));
        for evaluated in [&engine, &announced] {
            let warned = evaluated.diagnostics.iter().any(|found| found.code() == "gdl/engine-differs");
            prop_assert!(warned || engine.tree == announced.tree);
        }
    }

    #[test]
    fn dice_decode_to_what_was_written(count in 1..=8, sides in 2..=17, offset in -128..=127) {
        let value = gdl_math::eval(format!("{count}d{sides}{offset:+}").as_bytes()).into_result().unwrap();
        let dice = Dice::decode(value.unwrap().as_number().unwrap() as i16).unwrap();
        prop_assert_eq!((dice.count(), dice.sides(), dice.offset()), (count, sides, offset));
    }
}
