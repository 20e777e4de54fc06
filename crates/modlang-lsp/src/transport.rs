//! Messages from a stream of bytes. A faulty one costs only itself.

use std::io::{self, BufRead, Read};

use lsp_server::{ErrorCode, Message};
use serde_json::Value;

const LENGTH_HEADER: &str = "content-length:";

/// Why a message could not be understood.
#[derive(Debug)]
pub(crate) struct Malformed {
    /// The request's id, or null.
    pub id: Value,
    pub code: ErrorCode,
    pub message: String,
}

/// The next message, or `None` when the editor has gone.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let body = read_body(input).ok()??;
    let text = String::from_utf8_lossy(&body);
    let value = serde_json::from_str(&text)
        .or_else(|_| serde_json::from_str::<Value>(&without_half_surrogates(&text)));
    let malformed =
        |id, code, problem: serde_json::Error| Malformed { id, code, message: problem.to_string() };
    Some(match value {
        Ok(value) => {
            let id = value.get("id").cloned().unwrap_or_default();
            serde_json::from_value(value).map_err(|it| malformed(id, ErrorCode::InvalidRequest, it))
        }
        Err(problem) => Err(malformed(Value::Null, ErrorCode::ParseError, problem)),
    })
}

/// Passes over whatever comes before a length header, such as the rest of a message whose length was too short.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, digits)) = line.rsplit_once(LENGTH_HEADER) {
            length = digits.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            let is_whole = input.take(length).read_to_end(&mut body)? as u64 == length;
            return Ok(is_whole.then_some(body));
        }
    }
}

/// An editor's text can hold half a surrogate pair. U+FFFD in its place keeps every column.
fn without_half_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::new(), json);
    while let Some(backslash) = rest.find('\\') {
        mended += &rest[..backslash];
        rest = &rest[backslash..];
        let (length, is_half) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (12, false),
            (Some(0xd800..0xe000), _) => (6, true),
            _ => (if rest.starts_with("\\\\") { 2 } else { 1 }, false),
        };
        mended += if is_half { "\\ufffd" } else { &rest[..length] };
        rest = &rest[length..];
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_half_pairs_are_replaced() {
        let mended = without_half_surrogates(r#""\ud83d\ude00 \ud83d \\ud83d \ude00\n""#);
        assert_eq!(mended, r#""\ud83d\ude00 \ufffd \\ud83d \ufffd\n""#);
    }
}
