//! The JSON that goes back to JavaScript.

use anyhow::Result;
use modlang::Diagnostic;
use modlang_commands::json;
use serde::Serialize;
use serde_json::Value;

#[derive(Serialize)]
pub(crate) struct Reply<T> {
    pub result: T,
    pub diagnostics: Vec<Value>,
    /// What the command prints only for people: an object, whose keys go beside the other two.
    #[serde(flatten)]
    pub extras: Option<Value>,
}

/// The command's own JSON.
pub(crate) fn reply(result: &impl Serialize, diagnostics: &[Diagnostic]) -> Result<String> {
    Reply::new(result, diagnostics).to_json()
}

impl<T: Serialize> Reply<T> {
    pub fn new(result: T, diagnostics: &[Diagnostic]) -> Self {
        Self {
            result,
            diagnostics: diagnostics.iter().map(json::diagnostic).collect(),
            extras: None,
        }
    }

    pub fn with(self, extras: Value) -> Self {
        Self { extras: Some(extras), ..self }
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string(self)?)
    }
}
