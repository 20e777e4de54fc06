//! `modlang decorate run`.

use std::io::{self, Write};

use anyhow::Result;
use modlang::decorate::{self, Picture, Timeline};
use serde::Serialize;

use super::playing::{Playing, summary};
use super::subject::Subject;
use crate::output::{Output, Status};
use crate::table::{Cell, Table};

#[derive(clap::Args, Debug)]
pub struct Run {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    playing: Playing,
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
        let loaded = self.subject.open()?;
        let class = match loaded.class(self.subject.thing.as_deref()) {
            Ok(class) => class,
            Err(problem) => return loaded.give_up(problem, None, output),
        };
        let played = match self.playing.play(class) {
            Ok(played) => played,
            Err(problem) => return loaded.give_up(problem, Some(class), output),
        };
        let diagnostics = [loaded.diagnostics_of(&[class]), played.diagnostics].concat();
        let shown =
            Shown { within: &loaded.states, timeline: &played.tree, is_weapon: class.is_weapon() };
        output.reply(&diagnostics, || shown.json(), |out| shown.write_text(out))
    }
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
        writeln!(out, "{}", summary(self.timeline))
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
