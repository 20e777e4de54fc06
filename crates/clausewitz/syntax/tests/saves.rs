//! Saves as the games write them, in text and in binary.

use std::io::{Cursor, Read, Write};

use clausewitz_syntax::{BinaryOptions, Date, Editor, Game, Options, Save, TokenList, data, parse};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const NAMES: &str = "\u{feff}# made up\r\n0x7f01 a\r\n7f02\tdate\r\n\r\n0x7f03 random_seed\n7f04 save_version\n7f05 alive_data\n7f06 gold";
const A: &[u8] = b"\x01\x7f\x01\0";
const DATE: &[u8] = b"\x02\x7f\x01\0";
const OPEN: &[u8] = b"\x03\0";
const CLOSE: &[u8] = b"\x04\0";

fn token(id: u16, payload: &[u8]) -> Vec<u8> {
    [&id.to_le_bytes(), payload].concat()
}

fn int(value: i32) -> Vec<u8> {
    token(0x0c, &value.to_le_bytes())
}

fn long(value: i64) -> Vec<u8> {
    token(0x167, &value.to_le_bytes())
}

fn string(id: u16, text: &str) -> Vec<u8> {
    token(id, &[&(text.len() as u16).to_le_bytes(), text.as_bytes()].concat())
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn sav(version_and_kind: &str, metadata: &[u8], rest: &[u8]) -> Vec<u8> {
    let line = format!("SAV{version_and_kind}a1b2c3d4{:08x}\n", metadata.len());
    [line.as_bytes(), metadata, rest].concat()
}

fn text_of(file: &[u8]) -> Result<String, String> {
    let tokens = TokenList::parse(NAMES.as_bytes()).unwrap();
    let options = BinaryOptions::new().with_tokens(&tokens).with_guessed_dates(true);
    let text = Save::open_with(file, options).and_then(|save| save.to_text());
    text.map(|text| String::from_utf8_lossy(&text).into()).map_err(|errors| errors.to_string())
}

/// The text of `a=` and `value`, after `start`.
fn value_of(start: &[u8], value: &[u8]) -> String {
    let text = text_of(&[start, A, value].concat()).unwrap();
    text.rsplit_once("a=").unwrap().1.trim_end().into()
}

fn edited(file: &[u8], path: &str, value: &str) -> Vec<u8> {
    let save = Save::open(file).unwrap();
    let mut editor = Editor::new(save.gamestate().unwrap(), &Options::new()).unwrap();
    editor.set(path, value).unwrap();
    save.with_gamestate(editor.bytes()).unwrap()
}

#[test]
fn what_the_games_write_is_no_error_and_survives_an_edit() {
    for odd in [
        "a=1\n=\"cap\"=900",
        "=\"cap\"=900",
        "type=#",
        "module=",
        "{ from=4 }={ 7 8 }",
        "b={\nc=\n}",
    ] {
        let text = |gold| format!("CK2txt\nx={{\n\t{odd}\n\tgold={gold}\n}}\n}}\n").into_bytes();
        assert_eq!(parse(&text(1)).diagnostics.len(), 0, "{odd}");
        assert_eq!(edited(&text(1), "x/gold", "22"), text(22), "{odd}");
    }
    let tape =
        parse(b"version=\"3\"\nversion_control_revision=1\ntype=#\nb=\nc=2").into_result().unwrap();
    assert_eq!(tape.root().get("type").unwrap().as_scalar().unwrap(), "#");
    assert!(parse(b"x={\nmodule=\ngold=1\n}").has_errors(), "in script, it is a mistake");
}

#[test]
fn the_metadata_and_its_length_follow_an_edit() {
    let flat = |name: &str| sav("0100", format!("v=1\nname={name}\n").as_bytes(), b"gold=1\n");
    assert_eq!(edited(&flat("a"), "name", "longer"), flat("longer"));
    let both = |n: &str| {
        sav("0100", format!("m={{ n={n} }}\n").as_bytes(), format!("g={{ n={n} }}").as_bytes())
    };
    assert_eq!(edited(&both("1"), "*/n", "1000"), both("1000"));

    let (old, new) = (&b"m={ n=a }\n"[..], &b"m={ n=longer }\n"[..]);
    let game = [old, b"gold=1\n"].concat();
    let inline = edited(&sav("0102", old, &zipped(&[("gamestate", &game)])), "m/n", "longer");
    assert!(inline.starts_with(&sav("0102", new, b"PK")));
    let split = sav("0104", b"", &zipped(&[("meta", old), ("gamestate", &game)]));
    for file in [inline, edited(&split, "m/n", "longer")] {
        let save = Save::open(&file).unwrap();
        assert_eq!(save.metadata().unwrap().unwrap(), new);
        assert_eq!(save.to_text().unwrap(), sav("0100", new, b"gold=1\n"));
    }
}

#[test]
fn every_kind_of_token_becomes_its_text() {
    let colour = [&token(0x243, OPEN)[..], &token(0x14, &[9, 0, 0, 0]).repeat(3), CLOSE].concat();
    let list =
        [OPEN, &int(-3), &token(0x0e, &[0]), &string(0x17, "b c"), OPEN, CLOSE, CLOSE].concat();
    let file = [
        b"EU4bin",
        DATE,
        &int(57_790_056),
        b"\x03\x7f\x01\0",
        &int(57_790_056),
        &string(0x0f, "POR"),
        b"\x01\0",
        &string(0x0f, "a\"\\"),
        A,
        &colour,
        b"\x99\x0a\x01\0",
        &list,
        A,
        &token(0x29c, &[0xff; 8]),
    ];
    let expected = "EU4txt\ndate=1597.1.15\nrandom_seed=57790056\nPOR=\"a\\\"\\\\\"\na=rgb { 9 9 9 }\n\
                    __unknown_0xa99={\n\t-3 no \"b c\"\n\t{ }\n}\na=18446744073709551615\n";
    assert_eq!(text_of(&file.concat()).unwrap(), expected);
}

#[test]
fn each_game_has_its_own_decimals_and_dates() {
    let short = |value: i32| token(0x0d, &value.to_le_bytes());
    let wide = |value: i64| token(0x0d, &value.to_le_bytes());
    assert_eq!(value_of(b"EU4bin", &short(-1500)), "-1.500");
    assert_eq!(value_of(b"EU4bin", &long(-32770)), "-1.00006");
    assert_eq!(value_of(b"HOI4bin", &long(-32770)), "-1.00007");
    assert_eq!(value_of(b"HOI4bin", &short(250)), "0.250");
    assert_eq!(value_of(b"HOI4bin", &wide(-25_000)), "-0.25");
    assert_eq!(
        value_of(&[b"HOI4bin\x04\x7f\x01\0", &int(30)[..]].concat(), &wide(1 << 50)),
        "11258999068.42624"
    );
    assert_eq!(value_of(b"HOI4bin", &int(60_759_371)), "1936.1.1.12");

    let ck3 = |version| sav("0101", &[A, OPEN, A, &int(version), CLOSE].concat(), b"");
    assert_eq!(value_of(&ck3(3), &long(1500)), "1.5");
    assert_eq!(value_of(&ck3(6), &long(1500)), "0.015");
    assert_eq!(value_of(&ck3(6), &token(0x0d, &0.65_f32.to_le_bytes())), "0.650000");
    let gold = [b"\x06\x7f\x01\0", &long(49152)[..]].concat();
    let text =
        text_of(&[&ck3(3)[..], b"\x05\x7f\x01\0", OPEN, &gold, CLOSE, &gold].concat()).unwrap();
    assert!(text.ends_with("alive_data={\n\tgold=1.5\n}\ngold=49.152\n"), "{text}");
}

#[test]
fn eu5_has_strings_by_index_and_short_decimals() {
    let values = [
        token(0xd40, &[1]),
        token(0xd44, &[0, 0]),
        token(0xd47, &[]),
        token(0xd49, &[0x50, 0xc3]),
        token(0xd4f, &[1]),
    ];
    let game = [A, OPEN, &values.concat(), CLOSE].concat();
    let file = sav(
        "0203",
        b"",
        &zipped(&[("gamestate", &game), ("string_lookup", b".....\x02\0ab\x03\0c d")]),
    );
    assert!(text_of(&file).unwrap().ends_with("a={\n\t\"c d\" ab 0 0.5 -0.00001\n}\n"));
}

#[test]
fn every_container_gives_the_same_plain_save() {
    let (meta, game) = ([A, &int(1)].concat(), [DATE, &int(57_790_056)].concat());
    let whole = [&meta[..], &game].concat();
    for file in [
        sav("0101", &meta, &game),
        sav("0103", &meta, &zipped(&[("gamestate", &whole)])),
        sav("0105", b"", &zipped(&[("meta", &meta), ("gamestate", &game)])),
    ] {
        assert_eq!(text_of(&file).unwrap().as_bytes(), sav("0100", b"a=1\n", b"date=1597.1.15\n"));
        let save = Save::open_with(&file, BinaryOptions::new()).unwrap();
        assert!(save.with_gamestate(b"a=2").unwrap_err().to_string().contains("binary"));
    }
    let member = |tokens: &[u8]| [b"EU4bin", tokens].concat();
    let file = zipped(&[("meta", &member(&meta)), ("gamestate", &member(&game))]);
    assert_eq!(text_of(&file).unwrap(), "EU4txt\na=1\n\ndate=1597.1.15\n");
}

#[test]
fn serde_reads_a_date_and_an_integer_from_the_same_number() {
    #[derive(serde::Deserialize)]
    struct Start {
        date: Date,
        a: i32,
    }
    let tokens = TokenList::parse(NAMES.as_bytes()).unwrap();
    let file = [b"EU4bin", DATE, &int(57_790_056), A, &int(57_790_056)].concat();
    let save = Save::open_with(&file, BinaryOptions::new().with_tokens(&tokens)).unwrap();
    let start: Start = data::from_slice(&save.gamestate().unwrap()).unwrap();
    assert_eq!((Some(start.date), start.a), (Date::new(1597, 1, 15), 57_790_056));
}

#[test]
fn damage_is_named_with_its_offset() {
    for (tokens, says) in [
        ([A, &int(1)[..5]].concat(), "cut short at offset 11"),
        ([A, OPEN].concat(), "cut short at offset 13"),
        (A.into(), "cut short at offset 11"),
        ([A, &int(1), &[0; 8]].concat(), "no token at offset 17"),
        (CLOSE.into(), "closes no block at offset 7"),
        (OPEN.repeat(5000), "the limit of 1024"),
    ] {
        let error = text_of(&[b"HOI4bin", &tokens[..]].concat()).unwrap_err();
        assert!(error.contains(says), "{error}");
    }
    let error = TokenList::parse(b"0x7f01 a\nharbour_dues 7f02").unwrap_err().to_string();
    assert!(error.starts_with("line 2"), "{error}");
}

#[test]
fn a_stream_gives_the_same_text_across_its_batches() {
    let entry = [A, OPEN, &string(0x0f, &"x".repeat(60_001)), &int(7).repeat(999), CLOSE].concat();
    let file = [b"EU4bin", &entry.repeat(20)[..]].concat();
    let mut save = Save::open_with(&file, BinaryOptions::new()).unwrap();
    let (whole, mut streamed) = (save.gamestate().unwrap(), Vec::new());
    save.stream().unwrap().read_to_end(&mut streamed).unwrap();
    assert!(whole.len() > 1_000_000 && whole == streamed);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_become_text_with_whole_blocks_and_strings_or_an_error(
        start in prop::sample::select(vec![&b"HOI4bin"[..], b"SAV0201a1b2c3d400000000\n"]),
        tokens in prop::collection::vec(
            prop::sample::select(&[A, OPEN, CLOSE, b"\x01\0", b"\x0d\0", b"\x17\0\x02\0", b"\x43\x02", b"\x49\x0d", b"\"\n", b"#{", b"\\\\"]),
            0..12,
        ),
    ) {
        let file = [start, &tokens.concat()].concat();
        let options = BinaryOptions::new().with_game(Game::Eu5);
        if let Ok(text) = Save::open_with(&file, options).and_then(|save| save.gamestate()) {
            let found = parse(&text).diagnostics;
            prop_assert!(found.iter().all(|found| found.code().contains("operator")), "{:?}", found);
        }
    }
}
