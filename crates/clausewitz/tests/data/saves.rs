//! Saves in their containers.

use std::io::{Cursor, Write};

use clausewitz::{Errors, Reader, Save};
use zip::write::SimpleFileOptions;

fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn refusal(file: &[u8]) -> String {
    let errors: Errors = Save::open(file).and_then(|save| save.gamestate()).unwrap_err();
    errors.to_string()
}

#[test]
fn a_zip_gives_its_gamestate_and_keeps_its_other_members() {
    let file = zipped(&[("meta", "a long summary = 1"), ("gamestate", "a=1"), ("ai", "b=2")]);
    let edited = Save::open(&file).unwrap().with_gamestate(b"a=22").unwrap();
    let mut save = Save::open(&edited).unwrap();
    assert_eq!(save.members(), ["meta", "gamestate", "ai"]);
    assert_eq!(save.gamestate().unwrap(), &b"a=22"[..]);
    assert_eq!(save.metadata().unwrap().unwrap(), &b"a long summary = 1"[..]);
    assert_eq!(save.member("ai").unwrap(), b"b=2");
    assert!(Reader::new(save.stream().unwrap()).find("a").unwrap());
}

#[test]
fn a_plain_archive_gives_its_largest_member() {
    let file = zipped(&[("notes.txt", "a=1"), ("game.eu4", "EU4txt\ndate=1444.11.11")]);
    assert_eq!(Save::open(&file).unwrap().gamestate_name(), Some("game.eu4"));
}

#[test]
fn a_newer_save_keeps_what_stands_before_its_zip() {
    let start = b"SAV0102a1b2c3d400000006\r\nm={ }\n";
    let file = [&start[..], &zipped(&[("gamestate", "a=1")])].concat();
    let edited = Save::open(&file).unwrap().with_gamestate(b"a=2").unwrap();
    assert!(edited.starts_with(start));
    for whole in [&edited[..], &edited[start.len()..]] {
        assert_eq!(Save::open(whole).unwrap().gamestate().unwrap(), &b"a=2"[..]);
    }
    assert_eq!(Save::open(&edited).unwrap().metadata().unwrap().unwrap(), &b"m={ }\n"[..]);
}

#[test]
fn a_newer_plain_save_keeps_the_length_of_its_metadata_right() {
    let save = Save::open(b"SAV0100a1b2c3d400000008\nm={a=1}\nb=1").unwrap();
    let edited = save.with_gamestate(b"SAV0100a1b2c3d400000008\nm={a=100}\nb=100").unwrap();
    assert_eq!(edited, b"SAV0100a1b2c3d40000000a\nm={a=100}\nb=100");
}

#[test]
fn truncated_binary_and_endless_saves_are_refused_by_name() {
    let file = zipped(&[("gamestate", &"a=1 ".repeat(1000))]);
    assert!(refusal(&file[..file.len() - 30]).contains("truncated"));
    assert!(refusal(b"SAV0103a1b2c3d400000000\nPK\x03\x04").contains("binary"));
    assert!(refusal(b"HOI4bin\x01\x00").contains("binary"));

    let directory = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    let claiming = |size: u32| {
        let mut file = file.clone();
        file[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        refusal(&file)
    };
    assert!(claiming(u32::MAX - 1).contains("the limit of 512 MiB"), "{}", claiming(u32::MAX - 1));
    assert!(claiming(10).contains("its stated limit of 10 bytes"), "{}", claiming(10));
}
