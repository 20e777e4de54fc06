//! Each public path, with the types of its functions and constants, its fields and its variants.

/// Stands for an argument in code that is compiled and never run.
fn any<T>() -> T {
    unreachable!()
}

macro_rules! paths {
    ($($root:ident)::+ { $($($part:ident)::+),+ }) => {
        #[allow(unused_imports)]
        use $($root)::+::{$($($part)::+ as _),+};
    };
}

macro_rules! functions {
    ($($function:path: fn($($argument:ty),*) $(-> $result:ty)?;)+) => {
        $(const _: fn() = || {
            let _ $(: $result)? = $function($(crate::paths::any::<$argument>()),*);
        };)+
    };
}

macro_rules! constants {
    ($($constant:path: $kind:ty;)+) => {
        $(const _: fn() = || {
            let _: $kind = $constant;
        };)+
    };
}

macro_rules! fields {
    ($($owner:ty { $($field:ident),+ })+) => {
        $(const _: fn() = || {
            $(let _ = &crate::paths::any::<$owner>().$field;)+
        };)+
    };
}

macro_rules! variants {
    ($($($part:ident)::+ { $($variant:ident),+ })+) => {
        $(#[allow(unused_imports, clippy::unsafe_removed_from_name)] use $($part)::+::{$($variant as _),+};)+
    };
}

mod ceg_ops;
mod clausewitz;
mod decorate;
mod effect_expr;
mod gdl_math;
mod modlang_base;
mod modlang_check;
mod modlang_lsp;

paths! {
    modlang {
        Diagnostic, Edit, Encoding, Errors, Example, Files, Fix, Label, MemoryFiles, Parsed, Position,
        Rule, Safety, Severity, Source, Span
    }
}
