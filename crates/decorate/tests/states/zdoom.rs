//! ZDoom mods as a whole: ports, other mods, WADs and ZScript.

use decorate::{CheckOptions, Files, MemoryFiles, Port, Severity, Source, Wad};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A WAD of these lumps.
pub fn wad(lumps: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut data, mut directory) = (Vec::new(), Vec::new());
    let number = |number: usize| (number as u32).to_le_bytes();
    for (name, bytes) in lumps {
        directory.extend(number(12 + data.len()).into_iter().chain(number(bytes.len())));
        directory.extend(format!("{name:\0<8}").bytes());
        data.extend_from_slice(bytes);
    }
    [&b"PWAD"[..], &number(lumps.len()), &number(12 + data.len()), &data, &directory].concat()
}

/// The warnings and errors, as the rule and the text that it marks.
fn findings<B: Into<Vec<u8>>>(
    files: impl IntoIterator<Item = (&'static str, B)>,
    options: &CheckOptions<'_>,
) -> Vec<String> {
    let mut found = decorate::check_mod(&MemoryFiles::from_iter(files), options).diagnostics;
    found.retain(|found| found.severity > Severity::Note);
    let marked =
        |found: &decorate::Diagnostic| found.file.as_ref().unwrap().text(found.span).into_owned();
    found
        .iter()
        .map(|found| format!("{} {}", &found.code()["decorate/".len()..], marked(found)))
        .collect()
}

fn in_state(frame: &str) -> String {
    format!("actor A {{ States {{\nSpawn:\n{frame}\nLoop\n}} }}")
}

#[test]
fn a_port_has_only_its_own_names_and_forms() {
    for (text, expected) in [
        (in_state("POSS A 1 A_StartSound(\"\")"), "unknown-action A_StartSound"),
        (in_state("POSS A 1 { A_Look; }"), "malformed {"),
        (in_state("POSS A 1 A_Log(\"a\", true)"), "arguments A_Log"),
        ("actor A { +XFLIP }".into(), "unknown-flag XFLIP"),
        ("\u{feff}actor A {}".into(), "encoding \u{feff}"),
    ] {
        let under = |options: CheckOptions<'_>| findings([("DECORATE", text.clone())], &options);
        assert_eq!(under(CheckOptions::new()), [""; 0], "{text}");
        assert_eq!(under(CheckOptions::new().with_port(Port::GZDoom)), [""; 0], "{text}");
        assert_eq!(under(CheckOptions::new().with_port(Port::ZDoom)), [expected]);
    }
}

#[test]
fn a_dependency_supplies_classes_constants_sprites_and_sounds() {
    let own = [
        (
            "DECORATE",
            "actor Captain : Guard { SeeSound \"guard/halt\" Damage (RANK) States {\nSee:\nGRDN A 1\nGoto Patrol\n} }",
        ),
        ("sprites/CAPTA0.png", ""),
    ];
    let other = MemoryFiles::from_iter([
        ("DECORATE", "const int RANK = 2; actor Guard { States { Patrol:\nGRDN A -1\nStop } }"),
        ("SNDINFO", "guard/halt HALT"),
        ("sprites/GRDNA0.png", ""),
    ]);
    assert_eq!(findings(own, &CheckOptions::new()), ["unknown-class Guard"]);
    assert_eq!(findings(own, &CheckOptions::new().with_dependency(&other)), [""; 0]);
}

#[test]
fn offsets_into_a_built_in_actor_are_counted() {
    let going_to = |target: &str| {
        let text = format!("actor A : DoomImp {{ States {{ Pain:\nTROO H 2\nGoto {target}\n}} }}");
        findings([("DECORATE", text)], &CheckOptions::new())
    };
    assert_eq!(going_to("See+7"), [""; 0]);
    assert_eq!(going_to("See+8"), ["offset-leaves-label Goto See+8"]);
    assert_eq!(going_to("DoomImp::Raise+5"), ["offset-range Goto DoomImp::Raise+5"]);
    assert_eq!(going_to("Super::Raisse"), ["goto-target Super::Raisse"]);
}

#[test]
fn unused_entries_of_an_offset_table_are_left_alone() {
    let table = "TNT1 A 0\nTNT1 A 0 A_Jump(256, 1, 3)\nPOSS A -1\nStop\nPOSS B 5\nStop\nPOSS C 5";
    assert_eq!(findings([("DECORATE", in_state(table))], &CheckOptions::new()), [""; 0]);
    let dead = findings([("DECORATE", in_state("POSS A -1\nPOSS B 5"))], &CheckOptions::new());
    assert_eq!(dead, ["unreachable POSS B 5"]);
}

#[test]
fn decorate_uses_what_zscript_declares() {
    let zscript = r#"version "4.10"
        enum Moods { CALM, CROSS = 2 }
        class Guard : Sentinel2 { mixin Rank; flagdef Alert : flags, 0; void A_Salute() { if (x) { "}"; } } }
        mixin class Rank { int stripes; property Stripes : stripes; }
        class Sentinel2 : Actor { Default { +SOLID; Radius 4 * 2; } States { Spawn: #### # 2 * CROSS Bright; Loop; } }
        extend class Guard { const PAY = 3; }
        class Roster : EventHandler { override void WorldTick() {} }"#;
    let decorate = "actor Captain : Guard { +Guard.Alert Guard.Stripes 3\nDamage (PAY + CROSS + stripes) States {
        See:\nPOSS A 1 A_Salute\nPOSS A 1 A_Salut\nGoto Spawn\n} }";
    let found =
        findings([("DECORATE.txt", decorate), ("zscript.zs", zscript)], &CheckOptions::new());
    assert_eq!(found, ["unknown-action A_Salut"]);
}

#[test]
fn zscript_cannot_inherit_from_decorate() {
    let files = [
        ("DECORATE", "actor Guard {}"),
        ("ZSCRIPT", "#include \"z/a.zs\""),
        ("z/a.zs", "#include \"./b.zs\""),
        ("z/b.zs", "class Captain : Guard {}"),
    ];
    assert_eq!(findings(files, &CheckOptions::new()), ["unknown-class Guard"]);
}

#[test]
fn a_wad_beside_a_root_is_part_of_the_mod_and_any_other_stands_alone() {
    let inner = wad(&[
        ("DECORATE", b"actor Captain : Guard {}"),
        ("DECORATE", b"actor Major : Captain { Helth 1 }"),
    ]);
    let root = ("DECORATE.txt", b"actor Guard {}".to_vec());
    let beside = findings([root.clone(), ("more.wad", inner.clone())], &CheckOptions::new());
    assert_eq!(beside, ["unknown-property Helth"]);
    let apart = findings([root, ("old/more.wad", inner)], &CheckOptions::new());
    assert_eq!(apart[0], "unknown-class Guard");
}

#[test]
fn a_broken_wad_says_how() {
    let sound = wad(&[("A", b"text")]);
    let mut overlapping = wad(&[("A", &vec![1; 1 << 20][..]); 1]);
    let entry = overlapping.split_off(overlapping.len() - 16);
    overlapping.extend(entry.repeat(100));
    overlapping[4] = 100;
    for (bytes, words) in [
        (b"PK\x03\x04 a zip file".to_vec(), "header"),
        (sound[..sound.len() - 1].to_vec(), "directory"),
        ([&sound[..20], &[99], &sound[21..]].concat(), "the lump `A`"),
        ([&sound[..4], &[255; 4], &sound[8..]].concat(), "limit of 500000 lumps"),
        (overlapping, "overlap"),
    ] {
        let problem = Wad::open(Source::new("a.wad", bytes)).unwrap_err().to_string();
        assert!(problem.contains(words), "{problem}");
    }
    assert_eq!(Wad::open(Source::new("a.wad", sound)).unwrap().list(""), ["A"]);
}

const PIECES: &str = r#"actor class extend mixin A B : { } ( ) [ ] ; , . + - = # " ' / * States Default Spawn: Goto Loop Stop
    POSS 1 08 .5 é random Offset A_Jump A_PlaySound "A" const int enum var Damage DropItem Translation See parent
    replaces $random $alias Sprite Patch #include property"#;

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(17), ..ProptestConfig::default() })]

    #[test]
    fn any_words_get_findings_inside_their_file(
        start in prop::sample::select(&["", "actor A {", "actor A { States {", "class A : Actor {", "class A : Actor { States { Spawn:"][..]),
        words in prop::collection::vec((prop::sample::select(Vec::from_iter(PIECES.split_whitespace())), "[ \n]?"), 0..24),
        end in prop::sample::select(&["", "}", "} }"][..]),
    ) {
        let text = words.iter().fold(format!("{start} "), |text, (word, gap)| text + word + gap) + end;
        let files = MemoryFiles::from_iter(["DECORATE", "ZSCRIPT", "SNDINFO", "TEXTURES", "MODELDEF"].map(|name| (name, text.clone())));
        for found in decorate::check_mod(&files, &CheckOptions::new()).diagnostics {
            prop_assert!(found.span.end() <= text.len(), "{found}");
        }
    }
}

#[test]
fn sndinfo_has_one_form_in_each_file() {
    let with = |sndinfo| {
        let files = [
            ("DECORATE", "actor A { SeeSound \"a/b\" }"),
            ("SNDINFO", sndinfo),
            ("sounds/x/hiss.ogg", ""),
        ];
        findings(files, &CheckOptions::new())
    };
    assert_eq!(with("\u{feff}A/B = HISS ; é\r\nc=\"sounds/x/hiss.ogg\" /* d e */"), [""; 0]);
    assert_eq!(with("a/b = HISS\nc HISS"), ["missing-sound c"]);
}

#[test]
fn each_game_under_filter_has_its_own_root() {
    let files = [
        ("DECORATE", "actor Guard { DropItem \"Badge\" }"),
        ("filter/doom/DECORATE", "actor Badge : Inventory {}"),
        ("filter/heretic/DECORATE", "actor Badge : Inventory { Amont 1\n }"),
    ];
    assert_eq!(findings(files, &CheckOptions::new()), ["unknown-property Amont"]);
}

#[test]
fn a_file_that_is_included_again_is_read_once_and_reported() {
    let files = [("DECORATE", "#include \"a.txt\"\n#include \"A.TXT\""), ("a.txt", "actor A {}")];
    assert_eq!(findings(files, &CheckOptions::new()), ["duplicate-class A.TXT"]);
}

#[test]
fn an_operator_needs_its_values() {
    let with = |value: &str| {
        let text = in_state(&format!("POSS A 1 A_Recoil({value})"));
        findings([("DECORATE", text)], &CheckOptions::new())
    };
    assert_eq!(
        with("1. * -.5 >= ~args[0] << 2 && !(health - - 1) ? random[a](1., 2) : 3."),
        [""; 0]
    );
    assert_eq!(with("health + "), ["malformed )"]);
    assert_eq!(with("health && < 3"), ["malformed <"]);
}

#[test]
fn a_point_beside_a_blank_belongs_to_its_number() {
    let text = "actor A : Inventory { Scale .5 Speed 5. Gravity -.5 Inventory . Amount 2 }";
    assert_eq!(findings([("DECORATE", text)], &CheckOptions::new()), [""; 0]);
}
