//! Parse, check and run Eternity and ZDoom DECORATE states as the engines do.

#![forbid(unsafe_code)]

modlang_base::export_shared_types!();
