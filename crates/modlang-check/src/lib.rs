//! From a folder of mods to findings: languages, configuration, suppressions and fixes.

#![forbid(unsafe_code)]
