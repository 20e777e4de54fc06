//! Findings for a person to read.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use modlang::base::text::{counted, printable};
use modlang::{Diagnostic, Safety, Severity};
use modlang_check::{Findings, Mod};

use crate::table::{Cell, Table};

/// The closing lines of a check.
pub(super) struct Summary<'f> {
    pub findings: &'f Findings,
    pub mods: &'f [Mod],
    pub fixes: usize,
    pub unsafe_fixes: bool,
}

pub(super) fn write_full(
    out: &mut dyn Write,
    diagnostics: &[Diagnostic],
    colored: bool,
) -> io::Result<()> {
    let render = if colored { Diagnostic::render_colored } else { Diagnostic::render };
    diagnostics.iter().try_for_each(|found| writeln!(out, "{}", render(found)))
}

pub(super) fn write_concise(
    out: &mut dyn Write,
    diagnostics: &[Diagnostic],
    colored: bool,
) -> io::Result<()> {
    for found in diagnostics {
        if let Some(file) = &found.file {
            write!(out, "{}:{}: ", printable(file.name()), file.position(found.span.start()))?;
        }
        let color = match found.severity {
            Severity::Error => AnsiColor::Red,
            Severity::Warning => AnsiColor::Yellow,
            Severity::Note => AnsiColor::Cyan,
        };
        let style = Style::new().fg_color(colored.then_some(color.into()));
        writeln!(out, "{style}{}{style:#} {}", found.code(), printable(&found.message))?;
    }
    Ok(())
}

pub(super) fn write_statistics(out: &mut dyn Write, diagnostics: &[Diagnostic]) -> io::Result<()> {
    let mut tallies = BTreeMap::<_, (usize, usize)>::new();
    for found in diagnostics {
        let (count, fixable) = tallies.entry((found.code(), found.severity)).or_default();
        *count += 1;
        *fixable += usize::from(found.fix.is_some());
    }
    let mut tallies: Vec<_> = tallies.into_iter().collect();
    tallies.sort_by_key(|&(_, (count, _))| Reverse(count));
    let mut table = Table::new(["count", "rule", "severity", "with a fix"]);
    for ((code, severity), (count, fixable)) in tallies {
        table.push([
            Cell::number(count),
            Cell::text(code),
            Cell::text(severity),
            Cell::number(fixable),
        ]);
    }
    if diagnostics.is_empty() { Ok(()) } else { table.write_text(out) }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let findings = self.findings;
        if findings.files.is_empty() && findings.diagnostics.is_empty() {
            return f.write_str(
                "Nothing to check: no files in a language that modlang reads were found.",
            );
        }
        if self.fixes > 0 {
            write!(f, "Fixed {}. ", counted(self.fixes, "finding"))?;
        }
        let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note]
            .map(|severity| counted(findings.count(severity), &severity.to_string()));
        write!(f, "Checked {}", counted(findings.files.len(), "file"))?;
        let games: BTreeSet<_> = self.mods.iter().filter_map(Mod::game).collect();
        if !games.is_empty() {
            write!(f, " ({})", Vec::from_iter(games).join(", "))?;
        }
        write!(f, ": {errors}, {warnings}")?;
        if findings.count(Severity::Note) > 0 {
            write!(f, ", {notes}")?;
        }
        if findings.baselined > 0 {
            write!(f, ", {} in the baseline", findings.baselined)?;
        }
        if findings.hidden_notes > 0 {
            write!(f, " (--notes shows {})", counted(findings.hidden_notes, "note"))?;
        }

        let fixes = || findings.diagnostics.iter().filter_map(|found| found.fix.as_ref());
        let guesses = fixes().filter(|fix| fix.safety != Safety::Safe).count();
        let safe = fixes().count() - guesses;
        match (safe, guesses) {
            _ if findings.diagnostics.is_empty() => f.write_str("."),
            (_, 0) => write!(f, ". {safe} fixable with --fix."),
            _ if self.unsafe_fixes => write!(f, ". {} fixable with --fix.", safe + guesses),
            _ => {
                write!(f, ". {safe} fixable with --fix, {guesses} more with --fix --unsafe-fixes.")
            }
        }
    }
}
