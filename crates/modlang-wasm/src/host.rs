//! The caller's files, which stay in JavaScript until they are needed.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use modlang::Source;
use modlang_check::{Language, Mod, Settings, Storage};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `Host` in `web/npm/src/files.ts`.
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method)]
    fn paths(this: &Host) -> Vec<String>;

    /// It does not throw: `catch` would also swallow a trap while the bytes are copied in.
    #[wasm_bindgen(method)]
    fn read(this: &Host, path: &str) -> Option<Vec<u8>>;

    /// Why the last `read` gave nothing.
    #[wasm_bindgen(method, getter)]
    fn failure(this: &Host) -> String;

    /// Hands over the new bytes of a file.
    #[wasm_bindgen(method)]
    pub(crate) fn write(this: &Host, path: &str, bytes: &[u8]);

    #[wasm_bindgen(method)]
    pub(crate) fn progress(this: &Host, read: usize, total: usize);
}

impl Host {
    pub(crate) fn storage(&self) -> Storage {
        let host = self.clone();
        Storage::on_demand(self.paths().into_iter().map(PathBuf::from), move |path| {
            host.read(&path.to_string_lossy()).ok_or_else(|| io::Error::other(host.failure()))
        })
    }

    /// The file at `path` and the mod around it, read as `language`.
    pub(crate) fn open_in_mod(
        &self,
        path: &Path,
        language: Language,
        mut settings: Settings,
    ) -> Result<(Source, Mod)> {
        let storage = self.storage();
        let bytes = storage.read(path)?;
        settings.storage = Some(storage);
        Ok(modlang_commands::place_in_mod(path, &bytes, language, settings)?)
    }
}
