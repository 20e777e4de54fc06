//! What a command reads: an argument, a file, standard input, or a file within its mod.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use modlang::Source;
use modlang_check::limits::FILE_BYTES;
use modlang_check::{Language, Mod, Settings, Storage};

/// What diagnostics call standard input.
pub const STDIN: &str = "<stdin>";

static SETTINGS: OnceLock<Settings> = OnceLock::new();

/// Fixes what holds for every mod that this run opens. They share one view of the disk.
pub fn start(isolated: bool) {
    let mut settings = Settings::default();
    settings.isolated = isolated;
    settings.storage = Some(Storage::disk());
    SETTINGS.get_or_init(|| settings);
}

/// The settings to which a command adds its own flags.
pub fn settings() -> Settings {
    SETTINGS.get().cloned().unwrap_or_default()
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The file at `path`, or standard input for `-`.
pub fn read(path: &Path) -> Result<Source> {
    let mut bytes = Vec::new();
    let (name, read) = if is_stdin(path) {
        (STDIN.into(), io::stdin().take(FILE_BYTES + 1).read_to_end(&mut bytes))
    } else {
        let read = File::open(path).and_then(|file| {
            bytes.reserve_exact(file.metadata()?.len().min(FILE_BYTES) as usize + 1);
            file.take(FILE_BYTES + 1).read_to_end(&mut bytes)
        });
        (path.to_string_lossy(), read)
    };
    let length = read.with_context(|| format!("cannot read {name}"))?;
    ensure!(
        length as u64 <= FILE_BYTES,
        "{name} is larger than the limit of {} MiB",
        FILE_BYTES >> 20
    );
    Ok(Source::new(name, bytes))
}

/// The file at `path` and the mod around it, read as `language`.
/// Standard input, for `-`, counts as a file in the current folder.
pub fn open_in_mod(path: &Path, language: Language, settings: Settings) -> Result<(Source, Mod)> {
    place_in_mod(path, &read(path)?, language, settings)
}

/// The same, for a file whose `text` has been read already.
pub fn place_in_mod(
    path: &Path,
    text: &Source,
    language: Language,
    settings: Settings,
) -> Result<(Source, Mod)> {
    let place = if is_stdin(path) { Path::new(STDIN) } else { path };
    Ok(modlang_commands::place_in_mod(place, text.bytes(), language, settings)?)
}
