//! Eternity's dialect, as `e_dstate.cpp` reads it.

mod explain;
mod lexer;
mod parser;

use modlang_base::Span;
use modlang_base::report::Report;

use super::ast::Statement;
use super::token;

pub(crate) use explain::zdoom_flag;

pub(super) fn statements<'t>(
    text: &'t str,
    in_file: impl FnMut(Span) -> Span,
    report: &mut Report,
) -> Vec<Statement<'t>> {
    let tokens = lexer::tokens(text, in_file);
    let (statements, faults) = token::statements(parser::statement(), &tokens);
    explain::report(&tokens, &statements, &faults, report);
    statements
}
