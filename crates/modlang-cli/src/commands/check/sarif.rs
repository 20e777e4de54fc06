//! Findings as SARIF 2.1.0.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use modlang::{Diagnostic, Fix, Rule, Source, Span};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use modlang_commands::json::Escaping;

const RESERVED_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(super) fn write(out: &mut dyn Write, diagnostics: &[Diagnostic]) -> io::Result<()> {
    let rules: BTreeMap<_, _> =
        diagnostics.iter().map(|found| (found.code(), found.rule)).collect();
    let driver = json!({
        "name": "modlang",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": rules.into_values().map(rule).collect::<Value>(),
    });
    let mut run = json!({ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints" });
    run["results"] = diagnostics.iter().map(result).collect();
    let mut log =
        json!({ "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0" });
    log["runs"] = vec![run].into();
    serde_json::to_writer_pretty(Escaping(&mut *out), &log)?;
    writeln!(out)
}

/// In SARIF's messages a single brace belongs to a placeholder.
fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn rule(rule: &Rule) -> Value {
    json!({
        "id": rule.code(),
        "shortDescription": { "text": literal(&rule.summary()) },
        "fullDescription": { "text": literal(&rule.page()) },
        "help": { "text": literal(&rule.page()), "markdown": literal(&modlang_check::explain(rule)) },
        "defaultConfiguration": { "level": rule.severity().to_string() },
    })
}

fn result(found: &Diagnostic) -> Value {
    let help = found.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    let mut result = json!({
        "ruleId": found.code(),
        "level": found.severity.to_string(),
        "message": { "text": literal(&format!("{}{help}", found.message)) },
    });
    let Some(file) = &found.file else { return result };
    result["locations"] = json!([{ "physicalLocation": location(file, found.span) }]);
    if !found.related.is_empty() {
        let related = found.related.iter().enumerate().map(|(id, label)| {
            let place = location(label.file.as_ref().unwrap_or(file), label.span);
            json!({ "id": id, "physicalLocation": place, "message": { "text": literal(&label.message) } })
        });
        result["relatedLocations"] = related.collect();
    }
    if let Some(fix) = &found.fix {
        result["fixes"] = json!([self::fix(file, fix)]);
    }
    result
}

fn fix(file: &Source, fix: &Fix) -> Value {
    let replacements = fix.edits.iter().map(|edit| {
        let text = file.encoding().decode(&edit.replacement);
        json!({ "deletedRegion": region(file, edit.span), "insertedContent": { "text": text } })
    });
    let change = json!({ "artifactLocation": artifact(file), "replacements": replacements.collect::<Value>() });
    json!({ "description": { "text": literal(&fix.title) }, "artifactChanges": [change] })
}

fn location(file: &Source, span: Span) -> Value {
    json!({ "artifactLocation": artifact(file), "region": region(file, span) })
}

fn artifact(file: &Source) -> Value {
    let path = utf8_percent_encode(file.name(), RESERVED_IN_PATH).to_string();
    let is_whole = Path::new(file.name()).is_absolute();
    json!({ "uri": if is_whole { format!("file:///{}", path.trim_start_matches('/')) } else { path } })
}

fn region(file: &Source, span: Span) -> Value {
    let [start, end] = [span.start(), span.end()].map(|offset| file.position(offset));
    json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
}
