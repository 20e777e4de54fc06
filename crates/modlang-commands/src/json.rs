//! The JSON that every command shares.

use std::io::{self, Write};

use modlang::base::text::is_steering;
use modlang::{Diagnostic, Fix, Safety, Source, Span};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// A float as JSON: its shortest decimal, or `"nan"`, `"inf"` or `"-inf"`.
#[derive(Clone, Copy, Debug)]
pub struct Float(pub f32);

impl Serialize for Float {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() {
            // Through its text, or `json!` would widen 0.1 to 0.10000000149011612.
            serializer.serialize_f64(self.0.to_string().parse().unwrap_or(self.0.into()))
        } else {
            serializer.collect_str(&self.0.to_string().to_lowercase())
        }
    }
}

/// Writes serde_json's output with an escape for each character that could steer a terminal.
/// That library escapes only those below U+0020, and never splits a character between writes.
#[derive(Debug)]
pub struct Escaping<W>(pub W);

impl<W: Write> Write for Escaping<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|&byte| byte < 0x7f) {
            return self.0.write(bytes);
        }
        let text = String::from_utf8_lossy(bytes);
        let mut copied = 0;
        for (at, steering) in text.match_indices(is_steering) {
            self.0.write_all(text[copied..at].as_bytes())?;
            steering.encode_utf16().try_for_each(|unit| write!(self.0, "\\u{unit:04x}"))?;
            copied = at + steering.len();
        }
        self.0.write_all(text[copied..].as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes a command's one object, and a line end.
pub fn write_reply(
    out: &mut dyn Write,
    result: &impl Serialize,
    diagnostics: &[Diagnostic],
) -> io::Result<()> {
    out.write_all(b"{\"result\":")?;
    serde_json::to_writer(Escaping(&mut *out), result)?;
    out.write_all(b",\"diagnostics\":")?;
    serde_json::Serializer::new(Escaping(&mut *out))
        .collect_seq(diagnostics.iter().map(diagnostic))?;
    out.write_all(b"}\n")
}

/// A finding as it stands in a reply.
pub fn diagnostic(found: &Diagnostic) -> Value {
    let file = found.file.as_ref();
    let related = found.related.iter().map(|label| {
        placed(json!({ "message": label.message }), label.file.as_ref().or(file), label.span)
    });
    let head = json!({ "code": found.code(), "severity": found.severity.to_string(), "message": found.message });
    let mut object = placed(head, file, found.span);
    object["help"] = json!(found.help);
    object["fix"] = found.fix.as_ref().map(|fix| self::fix(fix, file)).into();
    object["related"] = related.collect();
    object
}

fn placed(mut object: Value, file: Option<&Source>, span: Span) -> Value {
    let position = file.map(|file| file.position(span.start()));
    object["file"] = file.map(Source::name).into();
    object["line"] = position.map(|position| position.line).into();
    object["column"] = position.map(|position| position.column).into();
    object["start"] = span.start().into();
    object["end"] = span.end().into();
    object
}

fn fix(fix: &Fix, file: Option<&Source>) -> Value {
    let encoding = file.map(Source::encoding).unwrap_or_default();
    let edits = fix.edits.iter().map(|edit| {
        let replacement = encoding.decode(&edit.replacement);
        json!({ "start": edit.span.start(), "end": edit.span.end(), "replacement": replacement })
    });
    json!({ "title": fix.title, "safe": fix.safety == Safety::Safe, "edits": edits.collect::<Value>() })
}
