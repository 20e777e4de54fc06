//! The tree, its scalars and the streaming reader, through the public face.

use clausewitz::limits::NESTING;
use clausewitz::{
    Block, Date, Fixed, Game, Item, Options, ReadError, Reader, Scalar, Script, Source, Token,
    Value, parse, parse_with,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The tree in one line, with each item in parentheses.
fn shape(block: Block<'_>) -> String {
    let value = |value| match value {
        Value::Scalar(scalar) => format!("{scalar:?}"),
        Value::Tagged(tagged) => format!("{}{{{}}}", tagged.tag(), shape(tagged.block())),
        other => format!("{{{}}}", shape(other.as_block().unwrap())),
    };
    let items = block.items().map(|item| match item {
        Item::Entry(entry) => {
            let operator = entry.operator().map_or("", |operator| operator.symbol());
            format!(
                "({:?} {operator} {})",
                entry.key(),
                entry.value().map(value).unwrap_or_default()
            )
        }
        Item::Value(bare) => format!("({})", value(bare)),
        Item::Condition(when) => {
            format!(
                "[{}{}: {}]",
                if when.is_negated() { "!" } else { "" },
                when.parameter(),
                shape(when.block())
            )
        }
        _ => unreachable!("no other item exists"),
    });
    items.collect()
}

#[track_caller]
fn assert_reads(game: impl Into<Option<Game>>, text: &str, tree: &str, codes: &[&str]) {
    let parsed = parse_with(text.as_bytes(), &Options::new().with_game(game));
    let found: Vec<_> =
        parsed.diagnostics.iter().map(|found| &found.code()["clausewitz/".len()..]).collect();
    assert_eq!((shape(parsed.tree.root()).as_str(), &found[..]), (tree, codes));
}

fn with_scalar<T>(text: &str, read: impl Fn(Scalar<'_>) -> T) -> T {
    read(parse(text.as_bytes()).tree.root().values().next().unwrap().as_scalar().unwrap())
}

#[test]
fn the_game_decides_where_tokens_end() {
    assert_reads(Game::Ck3, "a?=b", "(a ?= b)", &[]);
    assert_reads(Game::Stellaris, "a?=b", "(a? = b)", &[]);
    assert_reads(Game::Eu4, "a=1; b=2", "(a = 1)(b = 2)", &["semicolon"]);
    assert_reads(Game::Stellaris, "a=1; b=2", "(a = 1)", &["semicolon"]);
    assert_reads(Game::Hoi4, "a=\"x\r\nb=2", "(a = \"x\")(b = 2)", &["unclosed-string"]);
}

#[test]
fn brackets_are_conditions_math_or_part_of_a_word() {
    assert_reads(None, "[[ !X ] a=@[ 1 + 2 ] b=c]d", "[!X: (a = @[ 1 + 2 ])(b = c)](d)", &[]);
    assert_reads(None, "a=[[X]big_]ship b=x_[R.T]", "(a = [[X]big_]ship)(b = x_[R.T])", &[]);
    assert_reads(None, "a=yes[[X] b=1 ]", "(a = yes)[X: (b = 1)]", &[]);
    assert_reads(None, "a={ [[X] b=1 } c=2", "(a = {(b = 1)})(c = 2)", &["unclosed-block"]);
}

#[test]
fn a_brace_may_open_in_one_condition_and_close_in_another() {
    assert_reads(None, "[[X] a={ ] b=1 [[X] } ] c=2", "(a = {(b = 1)})(c = 2)", &[]);
    assert_reads(None, "[[X] a={ ] [[!X] b={ ] c=1 }", "(a = {[!X: (b = {})](c = 1)})", &[]);
}

#[test]
fn an_operator_is_found_behind_comments_and_commas() {
    assert_reads(None, "a # =\n, <= 1 b=2 ==3", "(a <= 1)(b = 2)(= = 3)", &["comma"]);
}

#[test]
fn a_block_too_large_to_pack_keeps_its_span() {
    let text = format!("a = {{ {} }} b = {{ #{}\n}} c = 1", "1 ".repeat(5000), "x".repeat(200_000));
    let tape = parse(text.as_bytes()).into_result().unwrap();
    let block = |key| tape.root().get(key).unwrap().as_block().unwrap();
    assert_eq!((block("a").values().count(), block("b").span().len()), (5000, 200_005));
    assert!(tape.root().get("c").is_some());
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| "{".repeat(depth) + &"}".repeat(depth);
    assert_eq!(parse(nested(NESTING).as_bytes()).diagnostics, []);
    let codes: Vec<_> =
        parse(nested(1_000_000).as_bytes()).diagnostics.iter().map(|found| found.code()).collect();
    assert_eq!(codes, ["clausewitz/limit"]);
}

#[test]
fn a_saves_header_names_its_encoding() {
    let tape = parse(b"EU4txt\r\nname=\"G\xf6ttingen\"").into_result().unwrap();
    assert_eq!(tape.header(), Some("EU4txt"));
    assert_eq!(tape.root().get("name").unwrap().as_scalar().unwrap(), "Göttingen");
    for binary in ["EU4binM(", "SAV0103a1b2c3d40000001c\n", "PK\x03\x04"] {
        assert_reads(None, binary, "", &["binary-save"]);
    }
}

#[test]
fn what_only_looks_like_a_blank_is_named_and_mended() {
    let mended = |text: &str| {
        let found = Script::parse(Source::new("a.txt", text), &Options::new()).diagnostics;
        found
            .first()?
            .fix
            .as_ref()
            .map(|fix| String::from_utf8(fix.apply(text.as_bytes())).unwrap())
    };
    assert_eq!(mended("a\u{a0}= 1").unwrap(), "a = 1");
    assert_eq!(mended("# title\ra = 1\r").unwrap(), "# title\na = 1\n");
    assert_eq!(mended("a = Jean\u{a0}Paul b = \"\u{a0}\" c = déjà"), None);
}

#[test]
fn scalars_convert_on_request() {
    assert_eq!(with_scalar("-9223372036854775808", |scalar| scalar.to_i64()), Some(i64::MIN));
    assert_eq!(
        with_scalar("18446744073709551615", |scalar| (scalar.to_i64(), scalar.to_u64())),
        (None, Some(u64::MAX))
    );
    assert_eq!(
        with_scalar("-.25", |scalar| (scalar.to_f64(), scalar.to_fixed())),
        (Some(-0.25), Some(Fixed::from_raw(-25_000)))
    );
    assert_eq!(with_scalar("12.5%", |scalar| scalar.to_percent()), Fixed::parse("12.5"));
    assert_eq!(with_scalar("\"2200.02.30\"", |scalar| scalar.to_date()), Date::new(2200, 2, 30));
    assert_eq!(with_scalar("YES", |scalar| scalar.to_bool()), Some(true));
    for text in ["1e5", "-", ".", "1.2.3.4.5", "1444.13.1", "inf"] {
        assert_eq!(
            with_scalar(text, |scalar| (scalar.to_f64(), scalar.to_fixed(), scalar.to_date())),
            (None, None, None)
        );
    }
}

#[test]
fn every_spelling_of_a_colour_gives_the_same_one() {
    let tape = parse(
        b"{ 255 128 0 } rgb { 1 0.5 0 1 } hex { ff8000 } hsv { 0.0834 1 1 } hsv360 { 30 100 100 }",
    )
    .tree;
    let colors: Vec<_> =
        tape.root().values().map(|value| value.to_color().unwrap().to_rgb()).collect();
    assert_eq!(colors, [[255, 128, 0]; 5]);
}

#[test]
fn a_stream_skips_blocks_that_lie_across_its_buffer() {
    let filler = "x={ \"}\" # }\n y=\"\\\"\" }\n".repeat(20_000);
    let text = format!("EU4txt\nlast=wanted big={{ {filler} }} wanted{{ {filler} z=1 }} after=2");
    let mut reader = Reader::new(text.as_bytes());
    assert!(reader.enter("wanted").unwrap());
    assert_eq!(
        reader.read_block().unwrap().into_result().unwrap().root().entries().count(),
        20_001
    );
    assert!(reader.find("after").unwrap());
    assert!(matches!(reader.next_token(), Ok(Some(Token::Scalar(value))) if value == "2"));
    assert!(!reader.find("after").unwrap());
}

#[test]
fn a_stream_that_is_cut_short_is_an_error() {
    let error = Reader::new(&b"a={ b={ }"[..]).find("c").unwrap_err();
    assert!(matches!(error, ReadError::Text { offset: 9, .. }), "{error}");
}

/// Every item lies inside its block and after the one before.
fn assert_nested(block: Block<'_>) {
    let mut end = block.inner_span().start();
    for item in block {
        assert!(
            end <= item.span().start() && item.span().end() <= block.inner_span().end(),
            "{item:?}"
        );
        end = item.span().end();
        let inner = match item {
            Item::Entry(entry) => entry.value().and_then(Value::as_block),
            Item::Value(value) => value.as_block(),
            Item::Condition(condition) => Some(condition.block()),
            _ => None,
        };
        inner.into_iter().for_each(assert_nested);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_tree_of_ordered_spans(
        text in r##"([ab1é ={}\n"#\\!?,;<\[\]]|\[\[!?X\]|@\[|rgb){0,60}"##,
        game in prop::option::of(prop::sample::select(Game::ALL)),
    ) {
        let parsed = parse_with(text.as_bytes(), &Options::new().with_game(game));
        assert_nested(parsed.tree.root());
        shape(parsed.tree.root());
        prop_assert!(parsed.diagnostics.iter().all(|found| found.span.end() <= text.len()));
    }

    #[test]
    fn a_decimal_is_the_nearest_float(text in r"-?[0-9]{1,12}\.[0-9]{0,9}") {
        prop_assert_eq!(with_scalar(&text, |scalar| scalar.to_f64()), text.parse().ok());
    }
}
