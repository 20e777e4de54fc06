//! Read and evaluate Xconq GDL arithmetic, tables and game modules as the engine does.

#![forbid(unsafe_code)]

mod dialect;

pub use dialect::{Dialect, UnknownDialect};

modlang_base::export_shared_types!();
