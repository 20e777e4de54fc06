//! `modlang decorate run`.

use std::io::{self, Write};

use anyhow::Result;
use modlang::decorate::{self, Picture, Timeline};
use modlang_commands::decorate::{summary, tics_json};

use super::playing::Playing;
use super::subject::{Subject, give_up};
use crate::output::{Output, Status};
use crate::table::{Cell, Table};

#[derive(clap::Args, Debug)]
pub struct Run {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    playing: Playing,
}

impl Run {
    pub fn run(self, output: &Output) -> Result<Status> {
        let loaded = self.subject.open()?;
        let class = match loaded.class(self.subject.thing.as_deref()) {
            Ok(class) => class,
            Err(problem) => return give_up(&loaded, problem, None, output),
        };
        let played = match self.playing.play(class) {
            Ok(played) => played,
            Err(problem) => return give_up(&loaded, problem, Some(class), output),
        };
        let diagnostics = [loaded.diagnostics_of(&[class]), played.diagnostics].concat();
        let shown =
            Shown { within: &loaded.states, timeline: &played.tree, is_weapon: class.is_weapon() };
        output.reply(
            &diagnostics,
            || tics_json(shown.within, shown.timeline, shown.is_weapon),
            |out| shown.write_text(out),
        )
    }
}

struct Shown<'t> {
    within: &'t decorate::Mod,
    timeline: &'t Timeline,
    is_weapon: bool,
}

impl Shown<'_> {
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
