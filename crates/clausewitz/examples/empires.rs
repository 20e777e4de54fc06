//! Ranks the empires of a Stellaris save by fleet power, and can give the first a new name.
//!
//! `cargo run --release --features serde,zip --example empires -- SAVE [NAME NEW_SAVE]`

use std::error::Error;
use std::{env, fs};

use clausewitz::{Date, Editor, Literal, Options, Save, data};
use indexmap::IndexMap;
use serde::Deserialize;

#[derive(Deserialize)]
struct Game {
    date: Date,
    country: IndexMap<u32, Option<Country>>,
}

#[derive(Deserialize)]
struct Country {
    name: Name,
    #[serde(default)]
    military_power: f64,
    #[serde(default)]
    owned_planets: Vec<u32>,
    #[serde(default, with = "data::records")]
    tech_status: Vec<Research>,
}

#[derive(Deserialize)]
struct Name {
    key: String,
}

#[derive(Deserialize)]
struct Research {
    technology: String,
    level: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let file = fs::read(arguments.first().ok_or("usage: empires SAVE [NAME NEW_SAVE]")?)?;
    let save = Save::open(&file)?;
    let text = save.gamestate()?;
    let game: Game = data::from_slice(&text)?;

    let mut empires: Vec<_> =
        game.country.iter().filter_map(|(id, country)| Some((id, country.as_ref()?))).collect();
    empires.retain(|(_, empire)| !empire.owned_planets.is_empty());
    empires.sort_by(|(_, a), (_, b)| b.military_power.total_cmp(&a.military_power));
    println!("{} empires on {}", empires.len(), game.date);
    for (id, empire) in &empires {
        let deepest = empire.tech_status.iter().max_by_key(|research| research.level);
        let deepest = deepest.map(|research| format!("{} {}", research.technology, research.level));
        println!(
            "{id:>9} {:>10.0} power {:>3} planets  {}  {}",
            empire.military_power,
            empire.owned_planets.len(),
            empire.name.key,
            deepest.unwrap_or_default()
        );
    }

    if let ([_, name, path], Some((id, _))) = (&arguments[..], empires.first()) {
        let mut editor = Editor::new(text, &Options::new())?;
        editor.set(&format!("country/{id}/name"), Literal::script("{ key=\"\" literal=yes }"))?;
        editor.set(&format!("country/{id}/name/key"), name)?;
        fs::write(path, save.with_gamestate(editor.bytes())?)?;
    }
    Ok(())
}
