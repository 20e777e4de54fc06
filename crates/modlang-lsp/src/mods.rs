//! `modlang/mods`, the server's own request: what each mod was taken for.

use lsp_types::Url;
use lsp_types::request::Request;
use modlang_check::Mod;
use serde::{Deserialize, Serialize};

use crate::documents::Documents;

pub(crate) enum Mods {}

impl Request for Mods {
    type Params = Params;
    type Result = Vec<Described>;
    const METHOD: &str = "modlang/mods";
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Params {
    /// The file whose mods are wanted. Without it, those in the editor's folders are.
    uri: Option<Url>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Described {
    root: Option<Url>,
    language: String,
    game: Option<String>,
    has_base: bool,
    has_schemas: bool,
    has_script_docs: bool,
}

pub(crate) fn describe(
    documents: &mut Documents,
    params: Params,
) -> Result<Vec<Described>, String> {
    let mods = match params.uri.map(|uri| documents.whole_path(&uri)) {
        None => documents.workspace.mods_in_folders(),
        Some(Some(path)) => documents.workspace.mods_of(&path),
        Some(None) => Ok(Vec::new()),
    };
    let describe = |game_mod: &Mod| Described {
        root: documents.uri_of(game_mod.files().root()),
        language: game_mod.language().prefix().into(),
        game: game_mod.game().map(String::from),
        has_base: game_mod.base().is_some(),
        has_schemas: game_mod.schemas().is_some(),
        has_script_docs: game_mod.script_docs().is_some(),
    };
    Ok(mods.map_err(|problem| problem.to_string())?.iter().map(describe).collect())
}
