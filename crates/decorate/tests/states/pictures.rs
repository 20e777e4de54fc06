//! Pictures, decoded and drawn.

use decorate::rand_pcg::Pcg32;
use decorate::{CheckOptions, Files, Film, Image, MemoryFiles, RunOptions, Source, Viewpoint, Wad};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::zdoom::wad;

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// Two pixels side by side, red and then blue, whose corner is at `offset` from the origin.
fn picture(offset: [i16; 2]) -> Vec<u8> {
    let header = [2, 1, -offset[0], -offset[1], 16, 0, 22, 0].map(i16::to_le_bytes);
    [header.as_flattened(), &[0, 1, 0, 0, 0, 255], &[0, 1, 0, 1, 0, 255]].concat()
}

fn palette() -> Vec<u8> {
    [RED, BLUE].as_flattened().repeat(128)
}

fn film(root: (&str, &str), textures: &str, viewpoint: Viewpoint) -> Film {
    let (palette, thing, held) = (palette(), picture([-1, -1]), picture([100, 100]));
    let sprites = wad(&[
        ("PLAYPAL", &palette),
        ("S_START", b""),
        ("TESTA2A8", &thing),
        ("TESTB0", &held),
        ("S_END", b""),
    ]);
    let base = Wad::open(Source::new("base.wad", sprites)).unwrap();
    let files = MemoryFiles::from_iter([root, ("TEXTURES", textures)]);
    let options = CheckOptions::new().with_base(&base);
    let states = decorate::load_around(&files, &files.read(root.0).unwrap(), None, &options)
        .unwrap()
        .into_result()
        .unwrap();
    let played =
        states.class("A").unwrap().play("Fire", &RunOptions::new(), &mut Pcg32::new(1, 1)).unwrap();
    let filmed = Film::new(&files, &options, &states, &played.tree, viewpoint);
    assert_eq!(filmed.diagnostics, []);
    filmed.tree
}

/// Where `color` first shows in a shot.
fn place(film: &Film, shot: usize, color: [u8; 3]) -> (usize, usize) {
    let index = film.draw(&film.shots()[shot]).iter().position(|&pixel| pixel == color).unwrap();
    (index % film.size().0, index / film.size().0)
}

#[test]
fn a_second_rotation_is_the_first_mirrored() {
    let seen_from = |rotation| {
        let film = film(
            ("DECORATE", "actor A { States { Fire:\nTEST A -1\nStop } }"),
            "",
            Viewpoint::Rotation(rotation),
        );
        (place(&film, 0, RED).0, place(&film, 0, BLUE).0)
    };
    assert_eq!((seen_from(2), seen_from(8)), ((20, 25), (25, 20)));
}

#[test]
fn textures_put_a_sprite_together() {
    let textures = "Sprite MADEA0, 1, 2 { Offset 0, 2  Patch TESTB0, 0, 0 { Rotate 90 FlipX } }";
    let film = film(
        ("DECORATE", "actor A { States { Fire:\nMADE A -1\nStop } }"),
        textures,
        Viewpoint::Rotation(1),
    );
    assert_eq!((place(&film, 0, BLUE), place(&film, 0, RED)), ((20, 24), (20, 30)));
}

#[test]
fn a_weapon_glides_to_its_offset() {
    let weapon = "weaponinfo A { states @\"\nFire:\nTEST B 2\nTEST B 3 offset(20, 52, interpolate)\nstop\n\"@ }";
    let film = film(("EDFROOT", weapon), "", Viewpoint::Player);
    assert_eq!(Vec::from_iter(film.shots().iter().map(|shot| shot.tics)), [2, 1, 2]);
    assert_eq!([0, 1, 2].map(|shot| place(&film, shot, RED)), [(200, 317), (220, 341), (240, 365)]);
}

#[test]
fn a_png_has_its_offsets_in_a_chunk() {
    let image =
        Image::decode(include_bytes!("../../../../examples/lantern/sprites/LNTNA0.png"), &[])
            .unwrap();
    assert_eq!(
        (image.width, image.height, image.offset, image.pixels[0]),
        (15, 26, (7, 26), [0; 4])
    );
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn freedooms_sprites_decode_as_another_decoder_has_them() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/real/zdoom/freedoom");
    let read = |name| std::fs::read(format!("{folder}/{name}")).unwrap();
    let wad = Wad::open(Source::new("sprites.wad", read("sprites.wad"))).unwrap();
    let (palette, expected) =
        (wad.read("PLAYPAL").unwrap(), String::from_utf8(read("sprites.tsv")).unwrap());
    let rows: Vec<_> = expected.lines().skip(1).collect();
    assert_eq!(rows.len(), wad.list("sprites").len());
    for row in rows {
        let name = row.split('\t').next().unwrap();
        let lump = wad.read(&format!("sprites/{name}")).unwrap();
        let Image { width, height, offset: (left, top), pixels, .. } =
            Image::decode(lump.bytes(), palette.bytes()).unwrap();
        let opaque = pixels.iter().filter(|pixel| pixel[3] > 0).count();
        let crc = crc32fast::hash(pixels.as_flattened());
        assert_eq!(format!("{name}\t{width}\t{height}\t{left}\t{top}\t{opaque}\t{crc:08x}"), row);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(17), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_picture_is_refused_or_has_all_its_pixels(place in 0..28_usize, byte: u8, length in 0..=28_usize) {
        let mut bytes = picture([0, 0]);
        bytes[place] = byte;
        if let Ok(image) = Image::decode(&bytes[..length], &palette()) {
            prop_assert_eq!(image.pixels.len(), image.width * image.height);
        }
    }
}
