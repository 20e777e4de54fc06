//! Parse, check and evaluate the expressions of Hammerwatch .effect files.

#![forbid(unsafe_code)]

modlang_base::export_shared_types!();
