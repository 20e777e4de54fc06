//! Whole files to tapes, diagnostics included, against jomini's `TextTape`.

use std::hint::black_box;
use std::mem::take;

use jomini::TextTape;
use modlang::clausewitz::{Options, Tape, parse};

use super::input::Save;
use super::{BUDGET, speeds};
use crate::harness::{Bench, Row, race};

pub const SCRIPTS: &str = "clausewitz-scripts";
pub const SAVE: &str = "clausewitz-save";
pub const SAVE_REUSED: &str = "clausewitz-save-reused";

pub fn scripts(bench: &mut Bench, scripts: &[Vec<u8>]) {
    let [ours, peer] = new_tapes(scripts.iter());
    let note = format!("{} files: {}", scripts.len(), speeds(scripts, ours, peer));
    bench.record(Row { name: SCRIPTS, ratio: peer / ours, note });
}

pub fn save(bench: &mut Bench, saves: &[Save]) {
    let texts = saves.iter().map(|save| &save.text);
    let [ours, peer] = new_tapes(texts.clone());
    let memory = texts.clone().map(|text| parse(text).tree.heap_bytes() as f64 / text.len() as f64);
    let note = format!(
        "a new tape for each: {}; the tape reserves at most {:.2} bytes per input byte",
        speeds(texts, ours, peer),
        memory.fold(0.0, f64::max)
    );
    bench.record(Row { name: SAVE, ratio: peer / ours, note });
}

pub fn save_reused(bench: &mut Bench, saves: &[Save]) {
    let texts = saves.iter().map(|save| &save.text);
    let (mut tape, mut peer_tape) = (Tape::default(), TextTape::new());
    let [ours, peer] = race(
        BUDGET,
        [
            &mut || {
                texts
                    .clone()
                    .for_each(|text| tape = take(&mut tape).reparse(text, &Options::new()).tree)
            },
            &mut || {
                for text in texts.clone() {
                    TextTape::parser()
                        .parse_slice_into_tape(text, &mut peer_tape)
                        .expect("jomini reads the saves");
                }
            },
        ],
    );
    let note = format!("one tape for all: {}", speeds(texts, ours, peer));
    bench.record(Row { name: SAVE_REUSED, ratio: peer / ours, note });
}

fn new_tapes<'a>(texts: impl Iterator<Item = &'a Vec<u8>> + Clone) -> [f64; 2] {
    race(
        BUDGET,
        [&mut || texts.clone().for_each(|text| _ = black_box(parse(text))), &mut || {
            texts.clone().for_each(|text| {
                _ = black_box(TextTape::from_slice(text).expect("jomini reads it"))
            });
        }],
    )
}
