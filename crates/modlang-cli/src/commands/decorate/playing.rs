//! Playing a label, for the commands that show one.

use anyhow::{Result, anyhow};
use modlang::Parsed;
use modlang::base::text::{counted, quoted};
use modlang::decorate::rand_pcg::Pcg32;
use modlang::decorate::rand_pcg::rand_core::SeedableRng;
use modlang::decorate::{Class, Ending, RunOptions, Timeline, limits};

use super::subject::unknown;

#[derive(clap::Args, Debug)]
pub struct Playing {
    /// The label to start at [default: Spawn, or a weapon's Ready, or else the first]
    #[arg(long)]
    label: Option<String>,
    /// How many tics to play [default: until it is removed, rests or repeats, two minutes at most]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=limits::TIMELINE_TICS as i64))]
    tics: Option<u32>,
    /// Play at a fast skill level, where frames flagged `fast` take half as long
    #[arg(long)]
    fast: bool,
    /// Play at one of ZDoom's slow skill levels, where frames flagged `slow` take twice as long
    #[arg(long, conflicts_with = "fast")]
    slow: bool,
    /// The seed of the random jumps and durations
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl Playing {
    pub fn label<'a>(&'a self, class: Class<'a>) -> &'a str {
        self.label.as_deref().unwrap_or_else(|| first_label(class))
    }

    pub fn play(&self, class: Class<'_>) -> Result<Parsed<Timeline>> {
        let label = self.label(class);
        let options = RunOptions::new().with_fast(self.fast).with_slow(self.slow);
        let options = self.tics.map_or(options, |tics| options.with_tics(tics as usize));
        class.play(label, &options, &mut Pcg32::seed_from_u64(self.seed)).ok_or_else(|| match class.built_in_owner(label) {
            Some(owner) => anyhow!("{} comes from the built-in `{owner}`; give the engine's own pk3 with --base to play it", quoted(label)),
            None => unknown("label", label, class.labels().map(|known| known.name.as_str())),
        })
    }
}

/// How long a timeline lasts, and how it ends.
pub fn summary(timeline: &Timeline) -> String {
    let ending = match timeline.ending {
        Ending::Removed => "then it is removed".into(),
        Ending::Rests => "and the last frame stays for ever".into(),
        Ending::Repeats(tic) => format!("then it repeats from tic {tic}"),
        Ending::Unknown => "then it goes to a state that is not in this mod".into(),
        Ending::Stalls => "then it is caught in states of 0 tics".into(),
        Ending::NeedsGame => "then it depends on an action that only the game can run".into(),
        _ => "and it goes on".into(),
    };
    let tics = counted(timeline.pictures.len(), "tic");
    format!("{tics} ({:.2} seconds), {ending}", timeline.seconds())
}

fn first_label(class: Class<'_>) -> &str {
    let usual = if class.is_weapon() { ["Ready", "Spawn"] } else { ["Spawn", "Ready"] };
    let usual = usual.into_iter().filter_map(|name| class.label(name));
    usual.chain(class.labels()).next().map_or("Spawn", |label| &label.name)
}
