//! `modlang init`.

mod games;
mod search;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use modlang::base::text::{line_ending, printable};
use modlang::clausewitz::Game;
use modlang_check::{Folder, write_atomically};
use serde_json::json;
use steamlocate::SteamDir;

use self::games::{Docs, GAMES, Habits};
use self::search::Install;
use crate::output::{Output, Status};

const SHARED_FILE: &str = "modlang.toml";
const LOCAL_FILE: &str = "modlang.local.toml";

#[derive(clap::Args, Debug)]
pub struct Init {
    /// The mod's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The game, if the mod's files do not tell
    #[arg(long)]
    game: Option<Game>,
    /// Steam's folder, if it is not in a usual place
    #[arg(long, value_name = "DIR")]
    steam: Option<PathBuf>,
    /// The game's folder, if it is not from Steam
    #[arg(long, value_name = "DIR")]
    base: Option<PathBuf>,
    /// The game's script docs, if they are not in a usual place
    #[arg(long, value_name = "DIR")]
    script_docs: Option<PathBuf>,
    /// The game's CWTools schemas
    #[arg(long, value_name = "DIR")]
    schemas: Option<PathBuf>,
}

/// One of the folders that a check can use.
struct Setting {
    key: &'static str,
    title: &'static str,
    state: State,
}

enum State {
    /// A configuration file names it already.
    Kept(String),
    Found(String),
    /// With how to get it.
    Missing(String),
}

/// A text file in the mod's folder, which need not exist.
struct Existing {
    name: &'static str,
    text: Option<String>,
}

impl Init {
    pub fn run(self, output: &Output) -> Result<Status> {
        ensure!(self.path.is_dir(), "{} is not a folder", self.path.display());
        let shared = self.existing(SHARED_FILE)?;
        let local = self.existing(LOCAL_FILE)?;
        let mut configured = shared.table()?;
        configured.extend(local.table()?);
        let habits = self.recognise(&configured)?;
        let settings = self.settings(habits, &configured)?;

        let mut written = Vec::new();
        let mut write = |name: &'static str, text: String| {
            written.push(name);
            write_atomically(&self.path.join(name), text.as_bytes())
        };
        let game = format!("game = \"{}\"", habits.game.name());
        let mut lines: Vec<_> = settings.iter().filter_map(Setting::new_line).collect();
        if shared.text.is_none() {
            let heading = format!("# Paths that differ between machines belong in {LOCAL_FILE}.");
            write(SHARED_FILE, format!("{heading}\n{game}\n"))?;
        } else if self.game.is_some() && !configured.contains_key("game") {
            lines.insert(0, game);
        }
        if !lines.is_empty() {
            write(LOCAL_FILE, local.with_lines_first(&lines))?;
            let ignored = self.existing(".gitignore")?;
            let is_in_git = ignored.text.is_some() || self.is_in_repository();
            if is_in_git && !ignored.has_line(LOCAL_FILE) {
                write(ignored.name, ignored.with_lines_first(&[LOCAL_FILE.into()]))?;
            }
        }
        output.reply(
            &[],
            || as_json(habits, &settings, &written),
            |out| describe(out, habits, &settings, &written),
        )
    }

    fn recognise(&self, configured: &toml::Table) -> Result<&'static Habits> {
        let named = configured.get("game").and_then(|game| game.as_str()?.parse().ok());
        let files = Folder::open(&self.path)?;
        let whole_path = fs::canonicalize(&self.path)?;
        let habits = match self.game.or(named).or_else(|| Game::of_mod(&files)) {
            Some(game) => GAMES.iter().find(|habits| habits.game == game),
            None => GAMES.iter().find(|habits| {
                let mods = Path::new(habits.player_folder).join("mod");
                whole_path.ancestors().any(|folder| folder.ends_with(&mods))
            }),
        };
        habits.context(
            "this folder does not show which Paradox game it is for; name it with --game. Mods for other games need no setting up",
        )
    }

    fn settings(&self, habits: &Habits, configured: &toml::Table) -> Result<Vec<Setting>> {
        let steam = self.steam.as_deref().map(std::path::absolute).transpose()?;
        let steam = steam.as_deref().map(SteamDir::from_dir).transpose()?;
        let install = given(&self.base)?.map(Install::at).or_else(|| Install::find(habits, steam));
        let setting = |key, title, found: Option<PathBuf>, advice: String| {
            let state = match (configured.get(key).and_then(toml::Value::as_str), found) {
                (Some(kept), _) => State::Kept(kept.into()),
                (None, Some(found)) => State::Found(found.display().to_string()),
                (None, None) => State::Missing(advice),
            };
            Setting { key, title, state }
        };

        let base = install.as_ref().map(Install::base);
        let advice =
            "Install the game through Steam, or run `modlang init --base DIR` with its folder.";
        let mut settings = vec![setting("base", "Base game", base, advice.into())];
        let docs =
            given(&self.script_docs)?.or_else(|| search::script_docs(habits, install.as_ref()));
        if let Some(advice) = docs_advice(habits) {
            settings.push(setting("script-docs", "Script docs", docs, advice));
        }
        let schemas = given(&self.schemas)?.or_else(|| search::schemas(habits, &self.path));
        let advice = format!(
            "Download https://github.com/{} and run `modlang init --schemas DIR` with its folder.",
            habits.schemas
        );
        settings.push(setting("schemas", "Schemas", schemas, advice));
        Ok(settings)
    }

    fn existing(&self, name: &'static str) -> Result<Existing> {
        let path = self.path.join(name);
        // A faulty line is shown, so a link may lead only to another configuration.
        let is_shared =
            name == SHARED_FILE && path.canonicalize().is_ok_and(|to| to.ends_with(name));
        ensure!(!path.is_symlink() || is_shared, "{} is a link", path.display());
        match fs::read_to_string(&path) {
            Ok(text) => Ok(Existing { name, text: Some(text) }),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => {
                Ok(Existing { name, text: None })
            }
            Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
        }
    }

    fn is_in_repository(&self) -> bool {
        fs::canonicalize(&self.path)
            .is_ok_and(|path| path.ancestors().any(|folder| folder.join(".git").exists()))
    }
}

impl Setting {
    fn new_line(&self) -> Option<String> {
        let State::Found(path) = &self.state else { return None };
        Some(format!("{} = {}", self.key, toml::Value::from(path.as_str())))
    }
}

impl Existing {
    fn body(&self) -> &str {
        self.text.as_deref().unwrap_or_default().trim_start_matches('\u{feff}')
    }

    fn table(&self) -> Result<toml::Table> {
        self.body().parse().with_context(|| format!("cannot read {}", self.name))
    }

    fn has_line(&self, line: &str) -> bool {
        self.body().lines().any(|own| own.trim().trim_start_matches('/') == line)
    }

    /// At the end, the lines could fall into a TOML table.
    fn with_lines_first(&self, lines: &[String]) -> String {
        let line_end = line_ending(self.body().as_bytes());
        lines.join(line_end) + line_end + self.body()
    }
}

/// A folder from the command line, as a path that holds from anywhere.
fn given(path: &Option<PathBuf>) -> Result<Option<PathBuf>> {
    let Some(path) = path else { return Ok(None) };
    ensure!(path.is_dir(), "{} is not a folder", path.display());
    Ok(Some(std::path::absolute(path)?))
}

fn docs_advice(habits: &Habits) -> Option<String> {
    let step = match habits.docs {
        Docs::None => return None,
        Docs::Shipped(_) => "They come with the game. Install it",
        Docs::OnStart(_) => "Start the game once",
        Docs::OnCommand(_) => {
            "Start the game with the launch option -debug_mode, type `script_docs` in its console"
        }
    };
    Some(format!("{step}, and run `modlang init` again."))
}

fn as_json(habits: &Habits, settings: &[Setting], written: &[&str]) -> serde_json::Value {
    let mut result = json!({ "game": habits.game.name(), "written": written, "missing": {} });
    for Setting { key, state, .. } in settings {
        match state {
            State::Kept(path) | State::Found(path) => result[key] = json!(path),
            State::Missing(advice) => result["missing"][key] = json!(advice),
        }
    }
    result
}

fn describe(
    out: &mut dyn Write,
    habits: &Habits,
    settings: &[Setting],
    written: &[&str],
) -> io::Result<()> {
    writeln!(out, "Game: {}", habits.title)?;
    for Setting { title, state, .. } in settings {
        match state {
            State::Kept(path) => writeln!(out, "{title}: {} (already set)", printable(path))?,
            State::Found(path) => writeln!(out, "{title}: {}", printable(path))?,
            State::Missing(advice) => writeln!(out, "{title}: not found. {advice}")?,
        }
    }
    writeln!(out)?;
    if !written.contains(&SHARED_FILE) {
        writeln!(out, "{SHARED_FILE} is there already, and was left as it is.")?;
    }
    for &name in written {
        match name {
            SHARED_FILE => writeln!(out, "Wrote {name}, to share with the mod.")?,
            LOCAL_FILE => writeln!(out, "Wrote {name}, with the paths on this machine.")?,
            _ => writeln!(out, "Added {LOCAL_FILE} to {name}.")?,
        }
    }
    writeln!(out, "Now run `modlang check`.")
}
