//! Playing a label, for the commands that show one.

use anyhow::Result;
use modlang::Parsed;
use modlang::decorate::{Class, RunOptions, Timeline, limits};
use modlang_commands::decorate::{first_label, play};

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
        Ok(play(class, label, &options, self.seed)?)
    }
}
