use modlang::base::*;

paths! {
    modlang::base { Diagnostic, Edit, Encoding, Errors, Example, Files, Fix, Label, MemoryFiles,
        Parsed, Position, Rule, Safety, Severity, Source, Span, names::did_you_mean, names::nearest,
        names::within, paths::file_name, paths::folder, paths::has_extension, paths::join,
        paths::under, report::FINDINGS_LIMIT, report::Report, text::bom_len, text::counted,
        text::line_ending, text::printable, text::quoted, text::utf16 }
}

functions! {
    Diagnostic::code: fn(&Diagnostic) -> &str;
    Diagnostic::is_error: fn(&Diagnostic) -> bool;
    Diagnostic::in_file: fn(Diagnostic, &Source) -> Diagnostic;
    Diagnostic::shifted: fn(Diagnostic, usize) -> Diagnostic;
    Diagnostic::map_spans: fn(Diagnostic, fn(Span) -> Span) -> Diagnostic;
    Diagnostic::with_severity: fn(Diagnostic, Severity) -> Diagnostic;
    Diagnostic::with_label: fn(Diagnostic, String) -> Diagnostic;
    Diagnostic::with_related: fn(Diagnostic, Span, String) -> Diagnostic;
    Diagnostic::with_related_in: fn(Diagnostic, &Source, Span, String) -> Diagnostic;
    Diagnostic::with_help: fn(Diagnostic, String) -> Diagnostic;
    Diagnostic::with_fix: fn(Diagnostic, Fix) -> Diagnostic;
    Diagnostic::with_near_name: fn(Diagnostic, Option<&str>) -> Diagnostic;
    Diagnostic::render: fn(&Diagnostic) -> String;
    Diagnostic::render_colored: fn(&Diagnostic) -> String;
    Edit::replace: fn(Span, Vec<u8>) -> Edit;
    Edit::insert: fn(usize, Vec<u8>) -> Edit;
    Edit::delete: fn(Span) -> Edit;
    Edit::apply_all: fn(&[u8], Vec<&Edit>) -> Vec<u8>;
    Encoding::of: fn(Encoding, &[u8]) -> Encoding;
    Encoding::decode: fn(Encoding, &[u8]) -> std::borrow::Cow<'_, str>;
    Encoding::encode: fn(Encoding, &str) -> Option<std::borrow::Cow<'_, [u8]>>;
    Errors::diagnostics: fn(&Errors) -> &[Diagnostic];
    Fix::safe: fn(String, Vec<Edit>) -> Fix;
    Fix::guess: fn(String, Vec<Edit>) -> Fix;
    Fix::apply: fn(&Fix, &[u8]) -> Vec<u8>;
    MemoryFiles::new: fn() -> MemoryFiles;
    MemoryFiles::insert: fn(&mut MemoryFiles, Source);
    Parsed::has_errors: fn(&Parsed<u8>) -> bool;
    Parsed::into_result: fn(Parsed<u8>) -> Result<u8, Errors>;
    Parsed::map: fn(Parsed<u8>, fn(u8) -> u8) -> Parsed<u8>;
    Parsed::and_then: fn(Parsed<u8>, fn(u8) -> Parsed<u8>) -> Parsed<u8>;
    Parsed::in_file: fn(Parsed<u8>, &Source) -> Parsed<u8>;
    Rule::code: fn(&Rule) -> &str;
    Rule::severity: fn(&Rule) -> Severity;
    Rule::summary: fn(&Rule) -> String;
    Rule::page: fn(&Rule) -> String;
    Rule::example: fn(&Rule) -> Example;
    Rule::at: fn(&Rule, Span, String) -> Diagnostic;
    Source::new: fn(String, Vec<u8>) -> Source;
    Source::under: fn(&str, &str, Vec<u8>) -> Source;
    Source::with_encoding: fn(Source, Encoding) -> Source;
    Source::name: fn(&Source) -> &str;
    Source::path: fn(&Source) -> &str;
    Source::bytes: fn(&Source) -> &[u8];
    Source::encoding: fn(&Source) -> Encoding;
    Source::text: fn(&Source, Span) -> std::borrow::Cow<'_, str>;
    Source::position: fn(&Source, usize) -> Position;
    Source::line: fn(&Source, usize) -> Option<Span>;
    Span::new: fn(usize, usize) -> Span;
    Span::at: fn(usize) -> Span;
    Span::start: fn(Span) -> usize;
    Span::end: fn(Span) -> usize;
    Span::range: fn(Span) -> std::ops::Range<usize>;
    Span::len: fn(Span) -> usize;
    Span::is_empty: fn(Span) -> bool;
    Span::cover: fn(Span, Span) -> Span;
    Span::shifted: fn(Span, usize) -> Span;
    Span::touches: fn(Span, usize) -> bool;
    names::did_you_mean: fn(&str) -> String;
    names::nearest: fn(&str, Vec<&str>) -> Option<&str>;
    names::within: fn(usize, &str, Vec<&str>) -> Option<&str>;
    paths::file_name: fn(&str) -> &str;
    paths::folder: fn(&str) -> &str;
    paths::has_extension: fn(&str, &str) -> bool;
    paths::join: fn(&str, &str) -> Option<String>;
    paths::under: fn(&str, &str) -> Option<&str>;
    report::Report::new: fn() -> report::Report;
    report::Report::push: fn(&mut report::Report, Diagnostic);
    report::Report::is_full: fn(&report::Report, &Rule, Option<&Source>) -> bool;
    report::Report::absorb: fn(&mut report::Report, Parsed<u8>) -> u8;
    report::Report::diagnostics: fn(&report::Report) -> &[Diagnostic];
    report::Report::into_diagnostics: fn(report::Report) -> Vec<Diagnostic>;
    report::Report::finish: fn(report::Report, u8) -> Parsed<u8>;
    text::bom_len: fn(&[u8]) -> usize;
    text::counted: fn(usize, &str) -> String;
    text::line_ending: fn(&[u8]) -> &str;
    text::printable: fn(&str) -> std::borrow::Cow<'_, str>;
    text::quoted: fn(&str) -> String;
    text::utf16: fn(&[u8], &Rule) -> Option<Diagnostic>;
}

constants! {
    report::FINDINGS_LIMIT: usize;
}

fields! {
    Diagnostic { rule, severity, message, file, span, label, related, help, fix }
    Edit { span, replacement }
    Example { path, bad, good, beside }
    Fix { title, safety, edits }
    Label { file, span, message }
    Parsed<u8> { tree, diagnostics }
    Position { line, column }
}

variants! {
    Encoding { Utf8, Windows1252 }
    Safety { Safe, Unsafe }
    Severity { Note, Warning, Error }
}
