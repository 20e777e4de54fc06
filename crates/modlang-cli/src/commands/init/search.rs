//! Finding a game's install, script docs and schemas on this machine.

use std::path::{Path, PathBuf};

use modlang::clausewitz::ScriptDocs;
use modlang_check::Folder;
use steamlocate::SteamDir;

use super::games::{Docs, Habits};

pub struct Install {
    folder: PathBuf,
    /// The documents of the Windows player that Proton sets up for the game.
    proton_documents: Option<PathBuf>,
}

impl Install {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, proton_documents: None }
    }

    /// Looks through the libraries of `steam`, or else of every Steam on this machine.
    pub fn find(habits: &Habits, steam: Option<SteamDir>) -> Option<Self> {
        let steams = match steam {
            Some(steam) => vec![steam],
            None => steamlocate::locate_all().unwrap_or_default(),
        };
        // A library on a drive that is unplugged must not hide the others.
        let mut libraries =
            steams.iter().filter_map(|steam| steam.libraries().ok()).flatten().flatten();
        libraries.find_map(|library| {
            let folder = library.resolve_app_dir(&library.app(habits.steam_app)?.ok()?);
            let prefix = library.path().join(format!("steamapps/compatdata/{}", habits.steam_app));
            let proton_documents = Some(prefix.join("pfx/drive_c/users/steamuser/Documents"));
            folder.is_dir().then_some(Self { folder, proton_documents })
        })
    }

    /// The folder that mods lie over. The newer games keep it in `game`.
    pub fn base(&self) -> PathBuf {
        let inner = self.folder.join("game");
        if inner.is_dir() { inner } else { self.folder.clone() }
    }
}

pub fn script_docs(habits: &Habits, install: Option<&Install>) -> Option<PathBuf> {
    let places = match habits.docs {
        Docs::None => Vec::new(),
        Docs::Shipped(folder) => vec![install?.folder.join(folder)],
        Docs::OnStart(folder) | Docs::OnCommand(folder) => {
            let homes = [
                dirs::data_dir(),
                dirs::document_dir(),
                dirs::home_dir().map(|home| home.join("Documents")),
                dirs::home_dir()
                    .map(|home| home.join(".var/app/com.valvesoftware.Steam/.local/share")),
                install.and_then(|install| install.proton_documents.clone()),
            ];
            let inner = Path::new("Paradox Interactive").join(habits.player_folder).join(folder);
            homes.into_iter().flatten().map(|home| home.join(&inner)).collect()
        }
    };
    let has_docs = |place: &PathBuf| {
        Folder::open(place).is_ok_and(|folder| ScriptDocs::read(&folder).is_some())
    };
    places.into_iter().find(has_docs)
}

/// The mod's own `.cwtools` folder, or a copy of the game's repository in or beside the mod.
pub fn schemas(habits: &Habits, root: &Path) -> Option<PathBuf> {
    let repository = habits.schemas.rsplit('/').next()?;
    let places = [PathBuf::from(".cwtools"), repository.into(), Path::new("..").join(repository)];
    places.into_iter().find(|place| root.join(place).is_dir())
}
