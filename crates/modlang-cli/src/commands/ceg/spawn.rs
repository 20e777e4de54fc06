//! `modlang ceg spawn`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use modlang::Parsed;
use modlang::base::names;
use modlang::base::text::{counted, printable, quoted};
use modlang::ceg_ops::{
    self, CheckOptions, Explosion, Flag, Game, Impact, Kind, PlayedEffect, PlayedSpawner, Property,
    Store, Text,
};
use modlang_check::{Folder, Language, Project, Settings};
use modlang_commands::ceg::stored;
use serde_json::{Value, json};

use super::string::{Chance, shown};
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Spawn {
    /// The game's folder or archive
    #[arg(value_name = "DIR")]
    game: PathBuf,
    /// The effect's name, with or without `custom:`
    effect: String,
    /// Where the explosion is; add `unit` for a hit on one, as in `water,unit`
    #[arg(long, value_name = "S", default_value = "ground", value_delimiter = ',', ignore_case = true, value_parser = flag())]
    surface: Vec<Flag>,
    /// The explosion's damage
    #[arg(long, value_name = "D", default_value_t = 0.0, allow_hyphen_values = true)]
    damage: f32,
    /// The base game's folder or archive
    #[arg(long, value_name = "DIR")]
    base: Option<PathBuf>,
    /// A game that this one depends on; repeat it in load order
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    #[command(flatten)]
    chance: Chance,
}

impl Spawn {
    pub fn run(self, output: &Output) -> Result<Status> {
        let loaded = self.load()?;
        let game = &loaded.tree;
        let name = self.effect.split_once(':').map_or(self.effect.as_str(), |(_, name)| name);
        let Some(effect) = game.effect(name) else {
            // The effect may be in a file that did not load.
            let mut failures = loaded.diagnostics.clone();
            failures.retain(|found| !found.code().ends_with("-key"));
            output.report(&failures);
            return Err(self.no_such_effect(game, name));
        };
        let impact = Impact::new().with_damage(self.damage).with_direction(self.chance.dir);
        let impact = self.surface.iter().copied().fold(impact, Impact::with_flag);
        let spawned = game.spawn(effect, &impact, &mut ceg_ops::random(self.chance.seed));
        output.reply(
            &spawned.diagnostics,
            || as_json(&spawned.tree),
            |out| write(&spawned.tree, out),
        )
    }

    /// Loads the game with its configuration, as `check` does.
    fn load(&self) -> Result<Parsed<Game>> {
        let mut settings = Settings::default();
        settings.base.clone_from(&self.base);
        settings.mods.clone_from(&self.mods);
        let root = self.game.canonicalize().ok();
        let mut games = Project::discover(std::slice::from_ref(&self.game), &settings)?.into_mods();
        games.retain(|game| game.language() == Language::Ceg);
        games.sort_by_key(|game| Some(game.files().root()) != root.as_deref());
        match games.first() {
            Some(game) => Ok(game.load_explosions()),
            None => Ok(ceg_ops::load_mod(&Folder::open(&self.game)?, &CheckOptions::new())),
        }
    }

    fn no_such_effect(&self, game: &Game, name: &str) -> anyhow::Error {
        let hint = match names::nearest(name, game.effects().map(|effect| effect.name.as_str())) {
            Some(near) => format!("; {}", names::did_you_mean(near)),
            None if game.files().is_empty() => {
                "; it has no files in effects/ or gamedata/explosions/".into()
            }
            None => String::new(),
        };
        anyhow!("{} has no effect {}{hint}", self.game.display(), quoted(name))
    }
}

fn flag() -> impl TypedValueParser<Value = Flag> {
    let names = PossibleValuesParser::new(Flag::ALL.iter().map(|flag| flag.name()));
    names.try_map(|name| Flag::named(&name).ok_or("there is no such surface"))
}

fn write(explosion: &Explosion<'_>, out: &mut dyn Write) -> io::Result<()> {
    for played in &explosion.effects {
        let (name, file) = (&played.effect.name, played.effect.name.file());
        let place =
            format!("{}:{}", printable(file.path()), file.position(name.span().start()).line);
        writeln!(
            out,
            "{} ({place}) plays {}",
            printable(name.as_str()),
            counted(played.plays as usize, "time")
        )?;
        if played.effect.uses_default_explosions() {
            writeln!(out, "  the stock explosion plays too, and is not counted")?;
        }
        if played.ground_flashes > 0 {
            writeln!(
                out,
                "  groundflash: {}",
                counted(played.ground_flashes as usize, "particle")
            )?;
        }
        played.spawners.iter().try_for_each(|spawner| write_spawner(spawner, out))?;
        writeln!(out)?;
    }
    let total = counted(explosion.particles as usize, "particle");
    writeln!(out, "total: {}{total}", if explosion.is_cut_short { "at least " } else { "" })
}

fn write_spawner(played: &PlayedSpawner<'_>, out: &mut dyn Write) -> io::Result<()> {
    let spawner = played.spawner;
    let flags: Vec<_> = spawner.flags.iter().map(|flag| flag.name()).collect();
    let outcome = match played.runs {
        0 if spawner.class.is_none() => "does not fire: there is no such class".into(),
        0 if spawner.count == 0 => "does not fire: its count is 0".into(),
        0 if flags.is_empty() => "does not fire: it has no flag".into(),
        0 => format!("does not fire: it needs {}", flags.join(" or ")),
        runs => format!(
            "fires {}: {}",
            counted(runs as usize, "time"),
            counted(played.particles as usize, "particle")
        ),
    };
    let [name, class] = [&spawner.name, spawner.class_name()].map(|text| printable(text.as_str()));
    writeln!(out, "  {name} ({class}) {outcome}")?;
    for (property, values) in properties(played) {
        let value = match values {
            Some(values) => values.iter().copied().map(shown).collect::<Vec<_>>().join(", "),
            None => written(property).split_whitespace().collect::<Vec<_>>().join(" "),
        };
        writeln!(out, "    {} = {}", printable(property.name.as_str()), printable(&value))?;
    }
    Ok(())
}

fn as_json(explosion: &Explosion<'_>) -> Value {
    let effect = |played: &PlayedEffect<'_>| {
        json!({
            "name": played.effect.name.as_str(),
            "file": played.effect.name.file().name(),
            "plays": played.plays,
            "ground_flashes": played.ground_flashes,
            "spawners": played.spawners.iter().map(spawner_as_json).collect::<Value>(),
        })
    };
    let effects: Value = explosion.effects.iter().map(effect).collect();
    json!({ "particles": explosion.particles, "complete": !explosion.is_cut_short, "effects": effects })
}

fn spawner_as_json(played: &PlayedSpawner<'_>) -> Value {
    let properties = properties(played).map(|(property, values)| {
        let store = property.kind.and_then(Kind::numeric).map_or(Store::Float, |(_, store)| store);
        let numbers = |values: &[f32]| values.iter().map(|&value| stored(value, store)).collect();
        (
            property.name.as_str().to_ascii_lowercase(),
            values.map_or(json!(written(property)), numbers),
        )
    });
    json!({
        "name": played.spawner.name.as_str(),
        "class": played.spawner.class.map(|class| class.name()),
        "runs": played.runs,
        "particles": played.particles,
        "properties": properties.collect::<Value>(),
    })
}

/// The properties that the engine reads in a spawner that fires, with the values of the numeric ones.
fn properties<'p>(
    played: &'p PlayedSpawner<'_>,
) -> impl Iterator<Item = (&'p Property, Option<&'p [f32]>)> {
    let all = played.spawner.properties.iter();
    all.filter(|property| played.runs > 0 && property.kind.is_some() && property.value.is_some())
        .map(|property| {
            let values = played.values.iter().find(|(own, _)| std::ptr::eq(*own, property));
            (property, values.map(|(_, values)| values.as_slice()))
        })
}

fn written(property: &Property) -> &str {
    property.value.as_ref().map_or("", Text::as_str)
}
