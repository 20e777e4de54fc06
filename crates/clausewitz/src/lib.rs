//! Parse, edit, expand, check and run Paradox script and text saves.

#![forbid(unsafe_code)]

modlang_base::export_shared_types!();
