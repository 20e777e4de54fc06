//! What holds for any input.

use clausewitz::json::{Document, DuplicateKeys};
use clausewitz::{Editor, Game, Options, Writer, data, format, limits, parse, parse_with};
use indexmap::IndexMap;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{assert_formatting_is_faithful, tree};

const PIECES: &[&str] = &[
    "a",
    "b",
    "rgb",
    "1",
    "0.50",
    "\"s t\"",
    "\"x\ny\"",
    "\"",
    "=",
    "=",
    " = ",
    ">=",
    "==",
    "?=",
    "{",
    "}",
    "{ }",
    "a = { ",
    " }",
    "b = 1 ",
    " ",
    " ",
    "\t",
    "\n",
    "\r\n",
    "\n\n",
    " # c \n",
    ",",
    ";",
    "[[P]",
    "[[!P]",
    "]",
    "[[P] a = 1 ]",
    "@[ 1 +  2 ]",
    "$K$",
    "é",
    "\\",
    "\u{1a}",
    "a_word_long_enough_to_fill_half_of_a_line",
];

fn soup() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..14).prop_map(|pieces| pieces.concat())
}

/// Valid script, spaced in every way.
fn script() -> impl Strategy<Value = String> {
    let gap = || select(&[" ", " ", "\n", "\n\t", "\r\n  ", "\n\n\n", " # c\n"][..]);
    let scalar = select(
        &["a", "1", "0.50", "\"s t\"", "@[ 1 +  2 ]", "a_word_long_enough_to_fill_half_of_a_line"]
            [..],
    );
    let items = move |value: BoxedStrategy<String>| {
        let head = select(&["", "a=", "b = ", "k >= ", "k=", "[[P] k=1 ] "][..]);
        prop::collection::vec((head, value, gap()), 0..4).prop_map(|items| {
            items.iter().map(|(head, value, gap)| format!("{head}{value}{gap}")).collect::<String>()
        })
    };
    let value = scalar.prop_map(String::from).prop_recursive(4, 30, 3, move |inner| {
        (gap(), items(inner)).prop_map(|(gap, items)| format!("{{{gap}{items}}}"))
    });
    items(value.boxed())
}

fn options() -> impl Strategy<Value = Options> {
    select(&[None, Some(Game::Stellaris), Some(Game::Hoi4), Some(Game::Ck3)][..])
        .prop_map(|game| Options::new().with_game(game))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn valid_script_is_formatted_faithfully(text in script(), options in options()) {
        prop_assert!(assert_formatting_is_faithful(text.as_bytes(), &options));
    }

    #[test]
    fn odd_script_is_formatted_faithfully_or_refused(text in soup(), options in options()) {
        let is_formatted = assert_formatting_is_faithful(text.as_bytes(), &options);
        prop_assert_eq!(is_formatted, !parse_with(text.as_bytes(), &options).has_errors());
    }

    #[test]
    fn fixes_stay_in_bounds_and_any_tree_becomes_json(text in soup(), options in options()) {
        let parsed = parse_with(text.as_bytes(), &options);
        for found in &parsed.diagnostics {
            let edits = found.fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span);
            prop_assert!(edits.chain([found.span]).all(|span| span.end() <= text.len()));
        }
        let grouped = Document::new(parsed.tree.root()).with_duplicate_keys(DuplicateKeys::Group);
        prop_assert!(serde_json::to_value(grouped).unwrap().is_object());
        let read = data::from_slice_with::<serde_json::Value>(text.as_bytes(), &options);
        prop_assert!(read.is_err() || !parsed.has_errors());
    }

    #[test]
    fn the_fix_for_a_lost_brace_balances_the_file(text in script(), pick: prop::sample::Index) {
        let braces: Vec<_> = text.match_indices(['{', '}']).map(|(at, _)| at).collect();
        if !braces.is_empty() {
            let mut broken = text.into_bytes();
            broken.remove(*pick.get(&braces));
            let is_about_braces = |found: &clausewitz::Diagnostic| ["clausewitz/unclosed-block", "clausewitz/stray-close"].contains(&found.code());
            let found = parse(&broken).diagnostics.into_iter().find(is_about_braces).unwrap();
            prop_assert!(!parse(&found.fix.unwrap().apply(&broken)).diagnostics.iter().any(is_about_braces));
        }
    }

    #[test]
    fn any_text_that_is_set_is_read_back_and_nothing_else_moves(value in soup(), old in select(&["1", "\"s\"", "{ 1 }"][..])) {
        let (before, after) = ("\u{feff}# c\r\na = { k=", " b = 0.50 }");
        let mut editor = Editor::new([before, old, after].concat(), &Options::new()).unwrap();
        editor.set("a/k", &value).unwrap();
        prop_assert!(editor.bytes().starts_with(before.as_bytes()) && editor.bytes().ends_with(after.as_bytes()));
        let values: Vec<_> = editor.root().select("a/*").map(|value| value.to_string()).collect();
        prop_assert_eq!(values, [value, "0.50".into()]);
    }

    #[test]
    fn removing_what_was_inserted_restores_the_tree(text in script(), path in select(&["new", "*/new", "a/*/new"][..])) {
        let mut editor = Editor::new(&*text, &Options::new()).unwrap();
        if let Ok(count) = editor.insert(path, "two words") {
            prop_assert_eq!(editor.root().select(path).count(), count);
            prop_assert_eq!(editor.remove(path), Ok(count));
        }
        prop_assert_eq!(tree(editor.bytes(), &Options::new()), tree(text.as_bytes(), &Options::new()));
        prop_assert_eq!(editor.bytes().iter().filter(|&&byte| byte == b'#').count(), text.matches('#').count());
    }

    #[test]
    fn any_text_survives_the_writer_and_serde(key in soup(), values in prop::collection::vec(soup(), 0..3)) {
        let map = IndexMap::from([(key.clone(), values.clone())]);
        let written = data::to_vec(&map).unwrap();
        prop_assert_eq!(data::from_slice::<IndexMap<String, Vec<String>>>(&written).unwrap(), map);
        let mut writer = Writer::new();
        writer.comment(&key).list(&key, &values);
        prop_assert_eq!(tree(&writer.finish().unwrap(), &Options::new()), tree(&written, &Options::new()));
    }
}

#[test]
fn the_deepest_script_fits_on_a_main_threads_stack() {
    let walk = || {
        let text = ["a={b=1\n".repeat(limits::NESTING), "}".repeat(limits::NESTING)].concat();
        let tape = parse(text.as_bytes()).into_result().unwrap();
        let json = serde_json::to_string(&Document::new(tape.root())).unwrap();
        let line = tape.root().get("a").unwrap().to_string();
        let formatted = format(text.as_bytes()).unwrap();
        for shown in [
            json.as_bytes(),
            line.as_bytes(),
            &formatted,
            tree(text.as_bytes(), &Options::new()).as_bytes(),
        ] {
            assert!(shown.iter().filter(|&&byte| byte == b'b').count() == limits::NESTING);
        }
    };
    std::thread::Builder::new().stack_size(4 << 20).spawn(walk).unwrap().join().unwrap();
}
