//! Whole files, as users save them.

use clausewitz_localisation::{Dialect, Edit, Safety, Severity, Source, check, parse, parse_csv};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PATH: &str = "localisation/english/a_l_english.yml";
const HEAD: &str = "\u{feff}l_english:\n";

/// The message of each error and warning.
fn faults(path: &str, text: &str, dialect: Dialect) -> Vec<String> {
    let found = check(&Source::new(path, text), dialect).diagnostics.into_iter();
    found.filter(|found| found.severity != Severity::Note).map(|found| found.message).collect()
}

fn assert_one_fault(lines: &str, dialect: Dialect, says: &str) {
    let text = format!("{HEAD} first:0 \"a\"\n {lines}\n last:0 \"z\"");
    for text in [text.replace('\n', "\r\n"), text] {
        let found = faults(PATH, &text, dialect);
        assert!(matches!(&found[..], [only] if only.contains(says)), "{lines}: {found:?}");
    }
}

fn fixed(text: &str) -> String {
    let found = check(&Source::new(PATH, text), Dialect::Older).diagnostics;
    let fixes = found.iter().flat_map(|found| &found.fix).filter(|fix| fix.safety == Safety::Safe);
    String::from_utf8(Edit::apply_all(text.as_bytes(), fixes.flat_map(|fix| &fix.edits))).unwrap()
}

#[test]
fn a_text_runs_from_the_first_quote_to_the_last() {
    let text = format!("{HEAD}\ta.1-b:12\"Stall #4: \"Åsa's\"\" # kept\r\nc: \"\"");
    let document = parse(text.as_bytes()).into_result().unwrap();
    let entries: Vec<_> = document.entries().map(|entry| (entry.key(), entry.text())).collect();
    assert_eq!(entries, [("a.1-b".into(), "Stall #4: \"Åsa's\"".into()), ("c".into(), "".into())]);
}

#[test]
fn each_broken_line_is_one_finding() {
    for (line, says) in [
        ("a b:0 \"x\"", "blank in it"),
        ("a :0 \"x\"", "its colon"),
        ("a: 0 \"x\"", "the number"),
        ("a:O \"x\"", "before the opening quote"),
        ("a \"x: y\"", "no colon"),
        ("a;0 \"x\"", "no colon"),
        ("a:0", "no text"),
        ("a:0 x [y", "no quotes"),
        ("a:0 “x”", "no quotes"),
        ("a:0 x\"", "opening quote"),
        ("a:0 she said \"x\" then\"", "opening quote"),
        ("a:0 \"x", "closing quote"),
        ("a:0 \"say \\\"x\\\"", "closing quote"),
        ("a:0 \"x\n\nand then: more\"", "closing quote"),
        ("a:0 \"x\".", "after the last quote"),
        ("a:0 \"x\"\"", "doubled"),
        ("a:0 \"x\" a_desc:0 \"y\"", "part of the text before"),
        ("some words", "neither"),
        ("<<<<<<< HEAD\n a:0 \"x\"\n=======\n b:0 \"y\"\n>>>>>>> other", "merge"),
    ] {
        assert_one_fault(line, Dialect::Older, says);
    }
}

#[test]
fn each_lost_sign_of_markup_is_one_finding() {
    for (dialect, text, says) in [
        (Dialect::Common, "the $fair today, $b$", "`$`"),
        (Dialect::Common, "the lantern_fair$ today", "`$`"),
        (Dialect::Common, "by [Root.GetName and [From.GetName]", "never closed"),
        (Dialect::Common, "by Root.GetName] now", "closes no command"),
        (Dialect::Common, "by Root.GetName now", "no brackets"),
        (Dialect::Hoi4, "§G5§ more", "no colour"),
        (Dialect::Newer, "Concept('a','b')] now", "closes no command"),
        (Dialect::Newer, "[Concept('a','b'] now", "pair up"),
        (Dialect::Newer, "[Concept('a,'b)] now", "pair up"),
        (Dialect::Newer, "#bold dues# now", "formatting"),
        (Dialect::Newer, "@money 5", "lacks its `!`"),
    ] {
        assert_one_fault(&format!("a:0 \"{text}\""), dialect, says);
    }
}

#[test]
fn sound_markup_is_left_alone() {
    for (dialect, text) in [
        (Dialect::Hoi4, "$a$$b|+=%1$ $$100 or $5 £oil §[Colour]x§! [[Draft] [?n|Y0] @ZZL 1]"),
        (Dialect::Older, "['concept_a', ['b', $c$]] £oil|2£ $@cost|0$ §Y"),
        (Dialect::Newer, "#bold;italic [A.B('it''s (x', '#N [y]#!')|U]#! @gold_$x$! ## #1 a@b.org"),
    ] {
        assert_eq!(faults(PATH, &format!("{HEAD} a:0 \"{text}\""), dialect), [""; 0], "{text}");
    }
}

#[test]
fn the_name_and_the_header_must_agree() {
    let count =
        |path, head| faults(path, &format!("\u{feff}{head}\n a:0 \"x\""), Dialect::Common).len();
    assert_eq!(count("a_l_english.yml", "# first\n\nl_english: # ours"), 0);
    assert_eq!(count("a_l_czech.yml", "l_czech:"), 0);
    for (path, head) in [
        ("a_english.yml", "l_english:"),
        ("a_l_englsh.yml", "l_englsh:"),
        ("a_l_english.yaml", "l_english:"),
        ("a_l_english.yml", "l_french:"),
        ("a_l_english.yml", "l_english"),
        ("a_l_english.yml", "I_english:"),
        ("a_l_english.yml", "\u{feff}l_english:"),
        ("a_l_english.yml", ""),
    ] {
        assert_eq!(count(path, head), 1, "{path} {head}");
    }
}

#[test]
fn lines_that_end_in_cr_alone_are_named() {
    let found = faults(PATH, "\u{feff}l_english:\r # Fair\r a:0 \"x\"\r", Dialect::Common);
    assert_eq!(found, ["this file ends its lines with CR alone"]);
}

#[test]
fn repeats_are_folded_and_all_fixed() {
    let text = format!("l_english:\r\n{}", " a: 0 \"x\"\r\n".repeat(9));
    let found = faults(PATH, &text, Dialect::Older);
    assert!(found.len() == 4 && found[3].contains("6 more places"), "{found:?}");
    assert_eq!(fixed(&text), format!("\u{feff}l_english:\r\n{}", " a:0 \"x\"\r\n".repeat(9)));
}

#[test]
fn a_text_that_goes_on_in_the_next_line_gets_no_quote() {
    let text = format!("{HEAD} a:0 \"one\n two\"\n");
    assert_eq!(fixed(&text), text);
}

#[test]
fn a_table_gives_its_keys_and_english() {
    let document = parse_csv(b"#CODE;ENGLISH;x\r\nfair;F\xeate \"1\";Foire;x\r\n;;x\r\n").tree;
    let entries: Vec<_> = document.entries().map(|entry| (entry.key(), entry.text())).collect();
    assert_eq!(entries, [("fair".into(), "Fête \"1\"".into())]);
}

const PIECES: &[&str] = &[
    "l_english:",
    "\n",
    "\r\n",
    " ",
    "a",
    "a_b",
    ":",
    "0",
    "\"",
    "\\",
    "#",
    "#!",
    "$",
    "[",
    "]",
    "§",
    "£",
    "@a",
    "'",
    "(",
    ".GetA",
    "é",
    "\u{feff}",
    "=======",
    " k:0 \"",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_lines_hold_every_byte_and_findings_stay_inside(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40),
        dialect in prop::sample::select(&[Dialect::Older, Dialect::Hoi4, Dialect::Newer]),
    ) {
        let text = pieces.concat();
        let file = Source::new(PATH, text.clone());
        let parsed = check(&file, dialect);
        let lines: String = parsed.tree.lines().iter().map(|line| &text[line.span.range()]).collect();
        prop_assert_eq!(lines, text.trim_start_matches('\u{feff}'));
        let references = parsed.tree.entries().flat_map(|entry| entry.references());
        for span in parsed.diagnostics.iter().map(|found| found.span).chain(references) {
            prop_assert!(text.get(span.range()).is_some());
        }
    }
}
