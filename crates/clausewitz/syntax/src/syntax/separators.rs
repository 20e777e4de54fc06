//! When a comma or a semicolon is more than a separator brought over from another language.

use modlang_base::{Diagnostic, Severity, Source, Span, paths};

use super::lexer::{ends_word, is_blank};
use super::tree::Tree;
use super::{Item, Value};
use crate::limits::REPAIR_BYTES;
use crate::rules;

/// Takes the fix from each separator beside a bare word among entries. That is often the prose of a
/// comment that lost its `#`, and the separator the best sign of it. Without the `whole` tree, none keeps its fix.
#[cold]
pub(super) fn withhold_fixes(whole: Option<Tree<'_>>, findings: &mut [Diagnostic]) {
    let mut separators = findings.iter_mut().filter(|found| is_separator(found)).peekable();
    if separators.peek().is_none() {
        return;
    }
    let Some(tree) = whole.filter(|tree| tree.text.len() <= REPAIR_BYTES) else {
        return separators.for_each(|found| found.fix = None);
    };
    let words = words_among_entries(tree);
    let is_on_one_line =
        |from: usize, to: usize| memchr::memchr(b'\n', &tree.text[from..to]).is_none();
    for found in separators {
        let at = found.span.start();
        let (before, after) = words.split_at(words.partition_point(|word| word.start() < at));
        if before.last().is_some_and(|word| is_on_one_line(word.start(), at))
            || after.first().is_some_and(|word| is_on_one_line(at, word.start()))
        {
            found.fix = None;
            found.help = Some("if these words are a comment, write `#` before them".into());
        }
    }
}

/// Drops or softens the findings about separators that belong in a `file` of this kind.
pub(super) fn allow_by_path(file: &Source, findings: &mut Vec<Diagnostic>) {
    let (path, text) = (file.path(), file.bytes());
    if paths::has_extension(path, "asset") {
        findings.retain(|found| *found.rule != rules::COMMA || !joins_two_words(text, found.span));
    }
    if paths::folder(path).split('/').any(|folder| folder.eq_ignore_ascii_case("defines")) {
        let semicolons = findings.iter_mut().filter(|found| *found.rule == rules::SEMICOLON);
        for found in semicolons.filter(|found| ends_line(text, found.span.start() + 1)) {
            found.severity = Severity::Note;
        }
    }
}

/// Whether `mark` touches a word on each side, as in a particle's `50.0,curve`.
pub(crate) fn joins_two_words(text: &[u8], mark: Span) -> bool {
    let is_in_word = |byte: Option<&u8>| byte.is_some_and(|&byte| !ends_word(byte));
    is_in_word(text[..mark.start()].last()) && is_in_word(text.get(mark.end()))
}

/// Whether only blanks and a comment follow `offset` on its line.
pub(super) fn ends_line(text: &[u8], offset: usize) -> bool {
    let next = text[offset..].iter().find(|&&byte| byte == b'\n' || !is_blank(byte));
    next.is_none_or(|byte| b"\n#".contains(byte))
}

fn is_separator(found: &Diagnostic) -> bool {
    *found.rule == rules::COMMA || *found.rule == rules::SEMICOLON
}

/// The unquoted values without a key in each block that also has entries, and at the top level, in order.
fn words_among_entries(tree: Tree<'_>) -> Vec<Span> {
    let (mut words, mut blocks) = (Vec::new(), vec![(tree.root(), true)]);
    while let Some((block, is_root)) = blocks.pop() {
        let holds_entries = is_root || block.entries().next().is_some();
        for item in block {
            let inner = match item {
                Item::Value(Value::Scalar(word)) => {
                    words.extend((holds_entries && !word.is_quoted()).then(|| word.span()));
                    None
                }
                Item::Value(value) => value.as_block(),
                Item::Entry(entry) => entry.value().and_then(Value::as_block),
                Item::Condition(condition) => Some(condition.block()),
            };
            blocks.extend(inner.map(|block| (block, false)));
        }
    }
    words.sort_by_key(|word| word.start());
    words
}
