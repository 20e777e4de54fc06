//! From a folder to findings: which mod and language each file belongs to, configuration,
//! suppressions, baselines and fixes. The `modlang` command and its language server are built on this.
//!
//! ```no_run
//! use modlang_check::{Project, Settings};
//!
//! let project = Project::discover(&["my-mod".into()], &Settings::default())?;
//! for found in project.check().diagnostics {
//!     println!("{found}");
//! }
//! # Ok::<(), modlang_check::Error>(())
//! ```

#![forbid(unsafe_code)]

mod analysis;
mod config;
mod discovery;
mod error;
mod files;
mod findings;
mod fix;
mod game_mod;
mod languages;
mod project;
mod rules;
mod settings;
mod workspace;

pub mod limits;

pub use analysis::{Analysis, Completion, Defined, Hover, Location, Mentions, Symbol, SymbolKind};
pub use error::Error;
pub use files::{Folder, Storage, exit_between_writes, write_atomically};
pub use findings::{Baseline, Findings, Selector};
pub use fix::{Fixed, Rewrite};
pub use game_mod::{Formatted, Mod};
pub use languages::Language;
pub use project::Project;
pub use rules::{explain, rules};
pub use settings::Settings;
pub use workspace::{Survey, View, Workspace};
