//! The provinces and countries of each EU4 save, read into structs through serde.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use jomini::text::de::{from_windows1252_reader, from_windows1252_slice};
use modlang::clausewitz::{Game, Options, data};
use serde::Deserialize;

use super::input::Save;
use super::{BUDGET, speeds};
use crate::harness::{Bench, Row, race};

pub const ROW: &str = "clausewitz-serde";

#[derive(Deserialize, PartialEq)]
struct Campaign {
    date: String,
    player: String,
    provinces: BTreeMap<i32, Province>,
    countries: BTreeMap<String, Country>,
}

#[derive(Deserialize, PartialEq)]
struct Province {
    name: Option<String>,
    owner: Option<String>,
    religion: Option<String>,
    trade_goods: Option<String>,
    base_tax: Option<f32>,
    base_production: Option<f32>,
    is_city: Option<bool>,
}

#[derive(Deserialize, PartialEq)]
struct Country {
    capital: Option<u32>,
    treasury: Option<f32>,
    prestige: Option<f32>,
    technology: Option<Technology>,
    #[serde(default)]
    owned_provinces: Vec<u32>,
}

#[derive(Deserialize, PartialEq)]
struct Technology {
    adm_tech: u8,
    dip_tech: u8,
    mil_tech: u8,
}

pub fn run(bench: &mut Bench, saves: &[Save]) -> Result<()> {
    let texts = saves.iter().filter(|save| save.is_eu4).map(|save| &save.text);
    let each = |read: fn(&[u8]) -> Result<Campaign>| {
        texts.clone().map(|text| read(text)).collect::<Result<Vec<_>>>()
    };
    let read = |text: &[u8]| Ok(data::from_slice_with(text, &Options::new().with_game(Game::Eu4))?);
    let streamed = |text: &[u8]| Ok(from_windows1252_reader(text)?);
    let taped = |text: &[u8]| Ok(from_windows1252_slice(text)?);
    ensure!(each(read)? == each(taped)?, "the structs differ");
    let [ours, streamed, taped] = race(
        BUDGET,
        [
            &mut || _ = each(read),
            &mut || each(streamed).map(drop).expect("jomini reads the saves"),
            &mut || _ = each(taped),
        ],
    );
    let peer = streamed.min(taped);
    bench.record(Row {
        name: ROW,
        ratio: peer / ours,
        note: format!(
            "provinces and countries, against jomini's reader or tape, whichever is faster: {}",
            speeds(texts, ours, peer)
        ),
    });
    Ok(())
}
