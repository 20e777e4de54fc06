//! Our JSON against jomini's, byte for byte, on every file that it accepts.

use std::collections::BTreeMap;

use anyhow::Result;
use jomini::json::{DuplicateKeyMode, JsonOptions};
use modlang::clausewitz::json::{Document, DuplicateKeys};
use modlang::clausewitz::{self, Game, Options};

use super::input::Save;
use crate::harness::Bench;

pub const JOB: &str = "clausewitz-json";

const MODES: [(DuplicateKeys, DuplicateKeyMode); 3] = [
    (DuplicateKeys::Preserve, DuplicateKeyMode::Preserve),
    (DuplicateKeys::Group, DuplicateKeyMode::Group),
    (DuplicateKeys::KeyValuePairs, DuplicateKeyMode::KeyValuePairs),
];

pub fn run(bench: &Bench, scripts: &[Vec<u8>], saves: &[Save]) -> Result<()> {
    let files = scripts
        .iter()
        .map(|text| (text, false))
        .chain(saves.iter().map(|save| (&save.text, save.is_eu4)));
    let mut verdicts = BTreeMap::<_, usize>::new();
    for (text, is_eu4) in files {
        *verdicts.entry(compare(bench, text, is_eu4)?).or_default() += 1;
    }
    bench.say(&format!("{JOB}: {} files, in all three modes", scripts.len() + saves.len()));
    verdicts.iter().for_each(|(verdict, count)| bench.say(&format!("    {count:5}  {verdict}")));
    Ok(())
}

fn compare(bench: &Bench, text: &[u8], is_eu4: bool) -> Result<&'static str> {
    let ours = clausewitz::parse_with(text, &Options::new().with_game(is_eu4.then_some(Game::Eu4)));
    let theirs = jomini::TextTape::from_slice(text)?;
    let mut verdict = "equal";
    for (our_mode, their_mode) in MODES {
        let our_json =
            serde_json::to_string(&Document::new(ours.tree.root()).with_duplicate_keys(our_mode))?;
        let options = JsonOptions::new().with_duplicate_keys(their_mode);
        let their_json = match is_eu4 {
            true => theirs.windows1252_reader().json().with_options(options).to_string(),
            false => theirs.utf8_reader().json().with_options(options).to_string(),
        };
        if our_json == their_json {
            continue;
        }
        let our_json = our_json.replace("\\\\", "");
        if our_json == their_json {
            verdict = "equal but for the backslashes that jomini deletes";
            continue;
        }
        if ours.diagnostics.iter().any(|found| found.code() == "clausewitz/comma")
            && our_json.replace(',', "") == their_json.replace(',', "")
        {
            verdict = "equal but for the commas that jomini glues to words";
            continue;
        }
        if our_json.replace(r#""-""#, "0").replace(r#""+""#, "0") == their_json {
            verdict = "equal but for the lone signs that jomini reads as 0";
            continue;
        }
        if their_json.contains(r#"{"remainder":["]""#) {
            return Ok("differ: jomini misreads an empty condition");
        }
        if our_mode == DuplicateKeys::Group && text.windows(2).any(|pair| pair == b"[[") {
            verdict = "equal but when grouped: jomini merges [[X], [[!X] and X into one key";
            continue;
        }
        let at = our_json.bytes().zip(their_json.bytes()).take_while(|(a, b)| a == b).count();
        let around = |json: &str| {
            json[json.floor_char_boundary(at.saturating_sub(60))..json.ceil_char_boundary(at + 60)]
                .to_owned()
        };
        bench.say(&format!(
            "    {our_mode:?}\n      ours   {}\n      jomini {}",
            around(&our_json),
            around(&their_json)
        ));
        return Ok("DIFFERENT");
    }
    Ok(verdict)
}
