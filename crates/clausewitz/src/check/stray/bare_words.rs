//! Values without a key, where only entries belong: a lost `=`, `= yes`, key or `#`.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Span, paths};

use super::Stray;
use super::lines::share_a_line;
use crate::expand::CallKind;
use crate::profile::{Bare, Holds, Keyword, Role};
use crate::{Block, Entry, Item, Scalar, Value, rules};

/// A block with bare values on this many lines, and on more lines than it has entries, is a list.
const LIST_LINES: usize = 3;

const ITERATORS: [&str; 4] = ["any_", "every_", "random_", "ordered_"];

/// What is known about a block from the keys that lead to it.
#[derive(Clone, Copy)]
pub(super) struct Place<'s> {
    pub is_root: bool,
    /// The key of the block, unless its values are known to be free.
    key: Option<Scalar<'s>>,
    /// Whether the keys around it say that it lies among triggers or effects.
    is_in_script: bool,
    /// Whether it is a block of triggers or effects itself.
    is_script: bool,
}

/// Bare values that follow each other, with the entries around them.
struct Run<'r, 's> {
    before: Option<Entry<'s>>,
    values: &'r [Value<'s>],
    after: Option<Entry<'s>>,
    span: Span,
}

impl Place<'_> {
    pub const LIST: Self =
        Self { is_root: false, key: None, is_in_script: false, is_script: false };

    /// A condition is text, so a bare word in one may be part of the entry around it.
    pub fn in_condition(self) -> Self {
        Self { is_in_script: self.is_in_script, ..Self::LIST }
    }
}

impl<'s> Stray<'s> {
    pub(super) fn root_place(&self) -> Place<'s> {
        Place { is_root: true, ..Place::LIST }
    }

    pub(super) fn place_in(&self, outer: Place<'s>, key: Scalar<'s>) -> Place<'s> {
        let meaning = self.profile.exact_meaning(key.bytes());
        let is_definition = outer.is_root
            && matches!(
                self.profile.role(self.path),
                Role::Definitions(CallKind::Effect | CallKind::Trigger)
            );
        let is_logic = || {
            meaning.is_link
                || key.bytes().contains(&b':')
                || ITERATORS.iter().any(|start| key.bytes().starts_with(start.as_bytes()))
                || meaning
                    .keyword
                    .is_some_and(|own| !matches!(own, Keyword::Shown | Keyword::CustomTooltip))
        };
        let is_script = is_definition
            || matches!(meaning.holds, Some(Holds::Triggers | Holds::Effects))
            || outer.is_in_script && is_logic();
        match meaning.bare {
            Some(Bare::Inside) => Place::LIST,
            _ => Place {
                is_root: false,
                key: Some(key),
                is_in_script: is_script || outer.is_in_script,
                is_script,
            },
        }
    }

    pub(super) fn bare_values(&mut self, block: Block<'s>, place: Place<'s>) {
        let takes_only_entries = self.takes_only_entries(block, place);
        let (mut before, mut values) = (None, Vec::new());
        for item in block.items().map(Some).chain([None]) {
            if let Some(Item::Value(value)) = item {
                values.push(value);
                continue;
            }
            let after = if let Some(Item::Entry(entry)) = item { Some(entry) } else { None };
            if let (Some(first), Some(last)) = (values.first(), values.last()) {
                let run =
                    Run { before, values: &values, after, span: first.span().cover(last.span()) };
                self.run(&run, takes_only_entries || self.is_statement(&run, place));
            }
            before = after;
            values.clear();
        }
    }

    fn takes_only_entries(&self, block: Block<'s>, place: Place<'s>) -> bool {
        let is_free = self.profile.has_lists(self.path) || paths::has_extension(self.path, "asset");
        let is_own = |entry: &Entry<'_>| {
            !entry.key().bytes().starts_with(b"@") && entry.key() != "inline_script"
        };
        let entries = block.entries().filter(is_own).count();
        let is_list = || {
            let spans = || block.values().map(Value::span);
            let breaks =
                spans().zip(spans().skip(1)).filter(|&(a, b)| !share_a_line(self.text, a, b));
            1 + breaks.count() >= LIST_LINES.max(entries + 1)
        };
        match place {
            Place { is_root: true, .. } if self.profile.role(self.path) == Role::InlineScript => {
                entries > 0 && !is_list()
            }
            Place { is_root: true, .. } => {
                block.entries().next().is_some() && !(is_free && is_list())
            }
            Place { key: None, .. } => false,
            Place { is_script, .. } => !is_free && (is_script || entries > 0 && !is_list()),
        }
    }

    /// Whether a block that may be a list holds what is plainly one statement, as `{ is_ai yes }` does.
    fn is_statement(&self, run: &Run<'_, 's>, place: Place<'s>) -> bool {
        let takes_names = |key: Scalar<'_>| {
            !self.profile.meaning(&key.text().to_ascii_lowercase()).namings.is_empty()
        };
        let is_called = |name: &str| {
            [CallKind::Effect, CallKind::Trigger].iter().any(|&kind| self.mods.defines(kind, name))
        };
        let (Some(key), [Value::Scalar(first), rest @ ..]) = (place.key, run.values) else {
            return false;
        };
        match rest {
            _ if first.is_quoted() || self.profile.has_lists(self.path) => false,
            [] => is_called(&first.text()) && !takes_names(key),
            [Value::Scalar(value)] if share_a_line(self.text, first.span(), value.span()) => {
                let is_builtin =
                    || self.profile.meaning(&first.text()).usage.is_some() && !takes_names(key);
                value.to_bool().is_some() && first.to_bool().is_none()
                    || value.bytes().contains(&b':') && !first.bytes().contains(&b':')
                    || *first == "id"
                    || is_builtin()
            }
            _ => false,
        }
    }

    fn run(&mut self, run: &Run<'_, 's>, takes_only_entries: bool) {
        if self.faulty.hold(run.span) || self.report.is_full(&rules::STRAY_TEXT, None) {
            return;
        }
        let found = self.broken_operator(run).or_else(|| {
            let is_stray = takes_only_entries || self.touches_brace(run);
            is_stray.then(|| self.stray_values(run))?
        });
        if let Some(found) = found {
            self.stray.add(self.text, found.span);
            self.report.push(found);
        }
    }

    /// `a = = b`, `a > = 5` and `a ? = { }`, of which the parser takes the second sign for a value or a key.
    fn broken_operator(&self, run: &Run<'_, 's>) -> Option<Diagnostic> {
        let is_signs = |word: &Scalar<'_>| {
            !word.is_quoted() && word.bytes().iter().all(|byte| b"=<>!?".contains(byte))
        };
        let (start, end) = match (run.before, run.after) {
            (_, Some(after)) if after.key() == "?" => {
                (after.key().span().start(), after.value()?.span().start())
            }
            (Some(before), _) => {
                let second = before.value()?.as_scalar().filter(is_signs)?.span();
                let is_followed = share_a_line(self.text, second, run.span);
                Some((before.key().span().end(), second.end())).filter(|_| is_followed)?
            }
            _ => return None,
        };
        let start = end - self.text[start..end].trim_ascii_start().len();
        let span = Span::new(start, start + self.text[start..end].trim_ascii_end().len());
        let written = self.script.source().text(span);
        let joined: String = written.split_whitespace().collect();
        let meant = match &*joined {
            "?=" if self.profile.spelling.has_optional_links => "=",
            _ => ["?=", ">=", "<=", "!=", ">", "<"]
                .into_iter()
                .find(|own| joined.contains(own))
                .unwrap_or("="),
        };
        let found =
            rules::BROKEN_OPERATOR.at(span, format!("{} is not one operator", quoted(&written)));
        Some(
            (found.with_help(format!("write `{meant}`")))
                .with_fix(Fix::guess(format!("write `{meant}`"), [Edit::replace(span, meant)])),
        )
    }

    /// Whether the run starts with a letter or two that are stuck to a brace, and end their line.
    fn touches_brace(&self, run: &Run<'_, 's>) -> bool {
        let Some(word) = run.values[0].as_scalar().filter(|word| word.span().len() <= 2) else {
            return false;
        };
        let (before, after) = (&self.text[..run.span.start()], &self.text[word.span().end()..]);
        word.bytes().first().is_some_and(u8::is_ascii_lowercase)
            && matches!(before.last(), Some(b'{' | b'}'))
            && matches!(after.first(), None | Some(b'\r' | b'\n'))
    }

    fn stray_values(&self, run: &Run<'_, 's>) -> Option<Diagnostic> {
        let values = self.without_known(run)?;
        let (first, last) = (values[0].span(), values[values.len() - 1].span());
        let show = |span: Span| quoted(&self.script.source().text(span));
        let at = |span: Span, message: String| rules::STRAY_TEXT.at(span, message);
        let continues = run.before.filter(|entry| share_a_line(self.text, entry.span(), first));
        let value_before = continues.and_then(Entry::value).and_then(Value::as_scalar);
        let is_name = |word: Scalar<'_>| {
            !word.is_quoted() && word.bytes().first().is_some_and(u8::is_ascii_alphabetic)
        };
        Some(match *values {
            [Value::Block(_), ..] => keyless(first),
            [_, ..] if self.touches_brace(run) || values.len() == 1 && self.text[..first.start()].ends_with(b"}") => {
                at(first, format!("{} is left over after this brace", show(first)))
                    .with_help("remove it, or start a comment with `#`")
                    .with_fix(Fix::guess("remove it", [Edit::delete(first)]))
            }
            [Value::Scalar(word)] if self.is_prefixed_leader(word) => {
                at(first, format!("{} has a prefix, which a file's own definition cannot take", show(first)))
                    .with_help("remove the prefix")
            }
            [_] if let Some(value) = value_before => {
                at(first, format!("{} follows the value {}, and has no key", show(first), show(value.span())))
                    .with_help("put a value with blanks in one pair of quotes, give this a key, or start a comment with `#`")
            }
            [Value::Scalar(word)] if is_name(word) => {
                at(first, format!("{} stands alone, where only `key = value` belongs", show(first)))
                    .with_help("write `= yes` after a trigger or effect, or `#` before a comment")
                    .with_fix(Fix::guess("add `= yes`", [Edit::insert(first.end(), " = yes")]))
            }
            [_] => at(first, format!("{} has no key, where only `key = value` belongs", show(first)))
                .with_help("give it a key, or remove it"),
            [Value::Scalar(key), Value::Scalar(_)] if is_name(key) && share_a_line(self.text, first, last) => {
                at(first.cover(last), format!("{} has no `=`", show(first.cover(last))))
                    .with_help("write `=` between a key and its value, or `#` before a comment")
                    .with_fix(Fix::guess("add the `=`", [Edit::insert(first.end(), " =")]))
            }
            _ => {
                let words = values.iter().map_while(|value| value.as_scalar()).map(Scalar::span);
                let rest = &self.text[first.end()..last.end()];
                let line_end = first.end() + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
                let on_line = words.take_while(|word| word.start() <= line_end);
                let span = on_line.last().unwrap_or(first).cover(first);
                at(span, format!("{} is read as script, though it has no `=`", show(span)))
                    .with_help("if this is a comment, write `#` before it")
            }
        })
    }

    /// `REPLACE:scripted_trigger`
    fn is_prefixed_leader(&self, word: Scalar<'_>) -> bool {
        let colon = word.bytes().iter().rposition(|&byte| byte == b':');
        colon.is_some_and(|at| {
            self.profile.exact_meaning(&word.bytes()[at + 1..]).bare == Some(Bare::BeforeName)
        })
    }

    /// The values of `run` but those that belong without a key, unless that leaves none.
    fn without_known<'r>(&self, run: &Run<'r, 's>) -> Option<&'r [Value<'s>]> {
        let bare =
            |value: Option<Value<'_>>| self.profile.exact_meaning(value?.as_scalar()?.bytes()).bare;
        let mut values = run.values;
        // A parameter or a condition may stand for any part of an entry.
        let is_text = |span: Span| {
            let word = &self.text[span.range()];
            matches!(word, [b'$', .., b'$']) || word.contains(&b'[') || word.contains(&b']')
        };
        let gap_before = Span::new(
            run.before.map_or(run.span.start(), |entry| entry.span().end()),
            run.span.start(),
        );
        let is_after_bracket = self.text[..run.span.start()].trim_ascii_end().ends_with(b"]")
            && !self.text[gap_before.range()].contains(&b'#');
        let is_before_bracket = self.text[run.span.end()..].trim_ascii_start().starts_with(b"[[");
        if is_after_bracket
            || is_before_bracket
            || values
                .iter()
                .filter_map(|value| value.as_scalar())
                .any(|word| !word.is_quoted() && is_text(word.span()))
        {
            return None;
        }
        if bare(run.before.and_then(Entry::value)) == Some(Bare::BeforeName) {
            values = &values[1..];
        }
        while let [rest @ .., last] = values {
            let is_directive = last.as_scalar().is_some_and(|word| word.bytes().starts_with(b"@:"));
            let is_leader = is_directive || bare(Some(*last)) == Some(Bare::BeforeName);
            let is_known = bare(Some(*last)) == Some(Bare::Alone)
                || is_leader && run.after.is_some()
                || last.as_block().is_some_and(Block::is_empty);
            if !is_known {
                break;
            }
            values = rest;
        }
        let is_insertion =
            matches!(values, [Value::Scalar(first), _] if first.bytes().starts_with(b"@:"));
        Some(values).filter(|values| !values.is_empty() && !is_insertion)
    }
}

pub(super) fn keyless(block: Span) -> Diagnostic {
    let brace = Span::new(block.start(), block.start() + 1);
    rules::STRAY_TEXT
        .at(brace, "this block has no key")
        .with_help("write its key and `=` before it")
}
