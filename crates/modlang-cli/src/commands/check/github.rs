//! Findings as GitHub Actions workflow commands.

use std::io::{self, Write};

use modlang::base::text::printable;
use modlang::{Diagnostic, Severity};

pub(super) fn write(out: &mut dyn Write, diagnostics: &[Diagnostic]) -> io::Result<()> {
    for found in diagnostics {
        let level = match found.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "notice",
        };
        write!(out, "::{level} ")?;
        if let Some(file) = &found.file {
            let name = escaped(file.name()).replace(':', "%3A").replace(',', "%2C");
            let [start, end] =
                [found.span.start(), found.span.end()].map(|offset| file.position(offset));
            write!(
                out,
                "file={name},line={},col={},endLine={},",
                start.line, start.column, end.line
            )?;
            // GitHub drops an annotation whose columns are on different lines.
            if start.line == end.line {
                write!(out, "endColumn={},", end.column)?;
            }
        }
        let help = found.help.as_ref().map(|help| format!("%0Ahelp: {}", escaped(help)));
        writeln!(
            out,
            "title={}::{}{}",
            found.code(),
            escaped(&found.message),
            help.unwrap_or_default()
        )?;
    }
    Ok(())
}

fn escaped(text: &str) -> String {
    printable(text).replace('%', "%25")
}
