//! The scanner and the skipper, held to the lexer.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const PLAIN: &[&str] = &[
    "a=1 ",
    "key = value\n",
    "b = { ",
    "c={",
    "} ",
    "}\n",
    "d = { 1 2 3 }",
    "\"a b\" ",
    "e = \"{ # }\"",
    "f >= 5 ",
    "# } \"\n",
    "g = \"\\\"\\\\\"",
    "\t\t\t\t\t\t\t",
    "\r\n",
    "é = rgb { 1 }",
    "a_word_long_enough_to_lie_across_chunks ",
];
const ODD: &[&str] = &[
    "=", "==", "<", "!=", "?=", "?", "!", ",", ";", "\"", "\\", "#", "\n", "[", "]", "[[X]",
    "[[!X]", "@[", "@\\[", "\x1a", "\0", "{", "}", "x",
];

fn text(odd_weight: u32) -> impl Strategy<Value = String> {
    let piece =
        prop_oneof![30 => prop::sample::select(PLAIN), odd_weight => prop::sample::select(ODD)];
    prop::collection::vec(piece, 0..120).prop_map(|pieces| pieces.concat())
}

fn options() -> impl Strategy<Value = Options> {
    prop::sample::select(&[None, Some(Game::Stellaris), Some(Game::Hoi4)])
        .prop_map(|game| Options::new().with_game(game))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_scanner_reads_what_the_lexer_reads(text in (1..40_u32).prop_flat_map(text), options in options()) {
        let scanned = parse_with(text.as_bytes(), &options);
        let mut nodes = begin(Nodes::default(), text.as_bytes(), &options).tree;
        let report = Parser::new(text.as_bytes(), &mut nodes, None).run_lexer();
        prop_assert_eq!(&scanned.tree.nodes, &nodes);
        let rules = |found: &[crate::Diagnostic]| found.iter().map(|found| found.code()).collect::<Vec<_>>();
        prop_assert_eq!(rules(report.diagnostics()), rules(&parse_unexplained(text.as_bytes(), &options)));
    }

    #[test]
    fn deferring_blocks_changes_no_tree(text in text(1), options in options()) {
        let text = format!("all={{ a={{ b={{ {text} {}", "} ".repeat(40));
        let (whole, lazy) = (parse_with(text.as_bytes(), &options), parse_only(text.as_bytes(), &options, &["all"]));
        // A brace in `[[!X] ]` counts for the skipper, and for the parser does not.
        if !text.contains("[[") {
            let outline = |tape: &Tape<'_>| tape.root().items().next().map(outline);
            prop_assert_eq!(outline(&whole.tree), outline(&lazy.tree));
        }
    }

    #[test]
    fn the_skipper_stops_where_the_lexer_closes_the_block(text in text(8), options in options()) {
        let mut depth = 1;
        let close = lexer::Tokens::new(text.as_bytes(), 0, options.game).find(|(token, _)| {
            depth += i32::from(*token == lexer::Token::Open) - i32::from(*token == lexer::Token::Close);
            depth == 0
        });
        let skipped = Skipper::new(options.game).skip_to_end(text.as_bytes());
        prop_assert_eq!(skipped, close.map(|(_, span)| span.end()));
    }
}

/// The span of `item` and of each item inside it.
fn outline(item: Item<'_>) -> Vec<Span> {
    let value = if let Item::Entry(entry) = item { entry.value() } else { None };
    let inner = value.and_then(Value::as_block).into_iter().flatten().flat_map(outline);
    std::iter::once(item.span()).chain(inner).collect()
}

/// The parser's own findings, before anything looks for their cause.
fn parse_unexplained(text: &[u8], options: &Options) -> Vec<crate::Diagnostic> {
    let mut nodes = begin(Nodes::default(), text, options).tree;
    Parser::new(text, &mut nodes, None).run().into_diagnostics()
}

#[test]
fn a_word_ends_at_the_same_bytes_wherever_they_stand() {
    for byte in 0..=u8::MAX {
        for place in 0..40 {
            let mut text = [b'a'; 40];
            text[place] = byte;
            let expected = if lexer::ends_word(byte) { place } else { text.len() };
            assert_eq!(lexer::plain_word_length(&text), expected, "{byte:#x} at {place}");
        }
    }
}

#[test]
fn only_the_wanted_blocks_are_read() {
    let text = b"a = { 1 \"}\" } b = { c = { 2 } d = { 3, } } e = 4 f = { 5 }";
    let tape = parse_only(text, &Options::new(), &["b"]).tree;
    let sizes = tape.root().entries().map(|entry| Some(entry.value()?.as_block()?.items().count()));
    assert_eq!(sizes.collect::<Vec<_>>(), [Some(0), Some(2), None, Some(0)]);
}
