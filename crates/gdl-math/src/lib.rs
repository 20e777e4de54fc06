//! Read and evaluate Xconq GDL arithmetic, tables and game modules as the engine does.

#![forbid(unsafe_code)]

modlang_base::export_shared_types!();
