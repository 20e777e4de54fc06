use std::io;
use std::path::{Path, PathBuf};

/// Why a check could not run. What is wrong with a mod is a diagnostic instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A path that the caller or the configuration named cannot be read.
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    /// A file cannot be replaced.
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    /// A configuration or baseline is faulty.
    #[error("{0}: {1}")]
    Invalid(PathBuf, String),
    /// A mod is packed in a format that is not read.
    #[error("{0}: .{1} archives are not read; unpack it, or pack it as a zip")]
    UnsupportedArchive(PathBuf, &'static str),
    /// A name given for a rule or a language is not one.
    #[error("{0}")]
    UnknownName(String),
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Read(path.into(), cause)
    }
}
