//! `modlang explain`.

use modlang::Rule;
use serde_json::{Value, json};

/// A rule with its page and its example, as JSON.
pub fn describe(rule: &Rule) -> Value {
    let example = rule.example();
    let beside: serde_json::Map<_, _> =
        example.beside.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    json!({
        "code": rule.code(),
        "severity": rule.severity().to_string(),
        "summary": rule.summary(),
        "page": rule.page(),
        "example": { "path": example.path, "bad": example.bad, "good": example.good, "beside": beside },
    })
}
