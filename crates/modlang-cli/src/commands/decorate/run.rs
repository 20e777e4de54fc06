//! `modlang decorate run`.

use std::io::{self, Write};

use anyhow::Result;
use modlang::base::text::counted;
use modlang::decorate::rand_pcg::Pcg32;
use modlang::decorate::rand_pcg::rand_core::SeedableRng;
use modlang::decorate::{self, Class, Ending, Picture, RunOptions, Timeline, limits};
use serde::Serialize;

use super::subject::{Subject, unknown};
use crate::input;
use crate::output::{Output, Status};
use crate::table::{Cell, Table};

#[derive(clap::Args, Debug)]
pub struct Run {
    #[command(flatten)]
    subject: Subject,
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

/// What is shown in one tic.
#[derive(Serialize)]
struct TicJson<'t> {
    tic: usize,
    sprite: Option<&'t str>,
    frame: char,
    bright: bool,
    /// The state, as a `goto` would name it.
    state: Option<String>,
    /// The actions that ran as the tic began.
    actions: Vec<&'t str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<(i32, i32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    glides_from: Option<(i32, i32)>,
}

impl Run {
    pub fn run(self, output: &Output) -> Result<Status> {
        let loaded = self.subject.load(&input::read(&self.subject.file)?)?;
        let class = match loaded.class(self.subject.thing.as_deref()) {
            Ok(class) => class,
            Err(problem) => return loaded.give_up(problem, None, output),
        };
        let label = self.label.as_deref().unwrap_or_else(|| first_label(class));
        let options = RunOptions::new().with_fast(self.fast).with_slow(self.slow);
        let options = self.tics.map_or(options, |tics| options.with_tics(tics as usize));
        let Some(played) = class.play(label, &options, &mut Pcg32::seed_from_u64(self.seed)) else {
            let problem = unknown("label", label, class.labels().map(|known| known.name.as_str()));
            return loaded.give_up(problem, Some(class), output);
        };
        let diagnostics = [loaded.diagnostics_of(&[class]), played.diagnostics].concat();
        let shown =
            Shown { within: &loaded.states, timeline: &played.tree, is_weapon: class.is_weapon() };
        output.reply(&diagnostics, || shown.json(), |out| shown.write_text(out))
    }
}

fn first_label(class: Class<'_>) -> &str {
    let usual = if class.is_weapon() { ["Ready", "Spawn"] } else { ["Spawn", "Ready"] };
    let usual = usual.into_iter().filter_map(|name| class.label(name));
    usual.chain(class.labels()).next().map_or("Spawn", |label| &label.name)
}

struct Shown<'t> {
    within: &'t decorate::Mod,
    timeline: &'t Timeline,
    is_weapon: bool,
}

impl<'t> Shown<'t> {
    fn json(&self) -> Vec<TicJson<'t>> {
        let mut steps = self.timeline.steps.iter().peekable();
        let tics = self.timeline.pictures.iter().enumerate().map(|(tic, (state, picture))| {
            let entered = std::iter::from_fn(|| steps.next_if(|step| step.tic == tic));
            let acted =
                entered.filter(|step| step.acts).map(|step| &self.within.states()[step.state]);
            TicJson {
                tic,
                sprite: picture.sprite.as_ref().map(|sprite| sprite.as_str()),
                frame: picture.frame,
                bright: picture.bright,
                state: self.within.name_of(*state),
                actions: acted.filter_map(|state| Some(&*state.action.as_ref()?.name)).collect(),
                offset: self.is_weapon.then_some(picture.position),
                glides_from: Some(picture.glides_from).filter(|&from| from != picture.position),
            }
        });
        tics.collect()
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = Table::new(["tic", "state", "shows", "tics", "action"]);
        for step in &self.timeline.steps {
            let picture = self.timeline.pictures.get(step.tic).filter(|_| step.shown > 0);
            let action = self.within.states()[step.state].action.as_ref().map(|action| {
                if step.acts {
                    action.to_string()
                } else {
                    format!("({action} is not run on spawning)")
                }
            });
            rows.push([
                Cell::number(step.tic),
                Cell::text(self.within.name_of(step.state).unwrap_or_default()),
                Cell::text(picture.map(|(_, picture)| self.describe(picture)).unwrap_or_default()),
                Cell::number(step.shown),
                Cell::text(action.unwrap_or_default()),
            ]);
        }
        rows.write_text(out)?;
        let ending = match self.timeline.ending {
            Ending::Removed => "then it is removed".into(),
            Ending::Rests => "and the last frame stays for ever".into(),
            Ending::Repeats(tic) => format!("then it repeats from tic {tic}"),
            Ending::Unknown => "then it goes to a state that is not in this mod".into(),
            Ending::Stalls => "then it is caught in states of 0 tics".into(),
            Ending::NeedsGame => "then it depends on an action that only the game can run".into(),
            _ => "and it goes on".into(),
        };
        let tics = counted(self.timeline.pictures.len(), "tic");
        writeln!(out, "{tics} ({:.2} seconds), {ending}", self.timeline.seconds())
    }

    fn describe(&self, picture: &Picture) -> String {
        let sprite = picture.sprite.as_ref().map_or("?", |sprite| sprite.as_str());
        let bright = if picture.bright { " bright" } else { "" };
        let (x, y) = picture.position;
        let moves = if picture.glides_from == picture.position { "at" } else { "gliding to" };
        let place = if self.is_weapon { format!(" {moves} {x}, {y}") } else { String::new() };
        format!("{sprite} {}{bright}{place}", picture.frame)
    }
}
