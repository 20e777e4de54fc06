//! `modlang decorate preview`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use modlang::base::paths::has_extension;
use modlang::base::text::{counted, printable, quoted};
use modlang::decorate::{Class, Ending, Film, Timeline, Viewpoint};
use modlang_commands::decorate::{Loaded, summary};
use serde_json::json;

use super::pictures;
use super::playing::Playing;
use super::subject::{Subject, give_up};
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Preview {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    playing: Playing,
    /// The side to look from: a rotation from 1 (the front) to 8, or degrees in steps of 45
    #[arg(long, value_name = "N", default_value = "1", value_parser = rotation)]
    angle: u8,
    /// The file to write: an animation if it ends in .gif, a sheet of the frames if in .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Preview {
    pub fn run(self, output: &Output) -> Result<Status> {
        let path = self.out.to_string_lossy();
        let is_sheet = has_extension(&path, "png");
        ensure!(is_sheet || has_extension(&path, "gif"), "--out must end in .gif or .png");
        let loaded = self.subject.open()?;
        let class = match loaded.class(self.subject.thing.as_deref()) {
            Ok(class) => class,
            Err(problem) => return give_up(&loaded, problem, None, output),
        };
        let played = match self.playing.play(class) {
            Ok(played) => played,
            Err(problem) => return give_up(&loaded, problem, Some(class), output),
        };
        let (game_mod, timeline) = (&loaded.game_mod, &played.tree);
        let filmed = Film::new(
            game_mod.files(),
            &game_mod.decorate_options(),
            &loaded.states,
            timeline,
            self.viewpoint(class),
        );
        let film = &filmed.tree;
        let stop = stopping_place(&loaded, timeline);
        if film.shots().iter().all(|shot| shot.frame.is_none()) {
            output.report(&filmed.diagnostics);
            let label = quoted(self.playing.label(class));
            let problem = match stop {
                _ if !filmed.diagnostics.is_empty() => {
                    anyhow!("no frame of {label} has a picture; give the game's WAD with --base")
                }
                Some(stop) => anyhow!("{label} shows nothing: {stop}"),
                None => anyhow!("{label} shows nothing"),
            };
            return give_up(&loaded, problem, Some(class), output);
        }
        let (bytes, frames) =
            if is_sheet { pictures::sheet(film)? } else { pictures::animation(film)? };
        modlang_check::write_atomically(&self.out, &bytes)?;
        let diagnostics = [
            loaded.diagnostics_of(&[class]),
            played.diagnostics.clone(),
            filmed.diagnostics.clone(),
        ]
        .concat();
        let (width, height) = film.size();
        output.reply(
            &diagnostics,
            || json!({ "file": path, "frames": frames, "width": width, "height": height, "tics": timeline.pictures.len(), "stopped": stop }),
            |out| {
                writeln!(out, "{}: {} of {width} by {height}", printable(&path), counted(frames, "frame"))?;
                writeln!(out, "{}", summary(timeline))?;
                stop.iter().try_for_each(|stop| writeln!(out, "{stop}"))
            },
        )
    }

    /// A weapon lies on the floor in its `Spawn` states.
    fn viewpoint(&self, class: Class<'_>) -> Viewpoint {
        let is_held = class.is_weapon() && !self.playing.label(class).eq_ignore_ascii_case("Spawn");
        if is_held { Viewpoint::Player } else { Viewpoint::Rotation(self.angle) }
    }
}

/// Where a timeline goes on to states that were not supplied.
fn stopping_place(loaded: &Loaded, timeline: &Timeline) -> Option<String> {
    let last = timeline.steps.last().and_then(|step| loaded.states.name_of(step.state));
    let place = last.map_or("at once".into(), |last| format!("after {}", quoted(&last)));
    (timeline.ending == Ending::Unknown).then(|| {
        format!(
            "it had to stop {place}; give the engine's own pk3 or base folder with --base to go on"
        )
    })
}

fn rotation(written: &str) -> Result<u8, &'static str> {
    match written.parse::<u16>() {
        Ok(rotation @ 1..=8) => Ok(rotation as u8),
        Ok(degrees) if degrees % 45 == 0 => Ok((degrees / 45 % 8) as u8 + 1),
        _ => Err("it is a rotation from 1 to 8, or degrees in steps of 45"),
    }
}
