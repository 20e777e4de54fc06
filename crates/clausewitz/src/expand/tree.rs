//! Script after expansion. It owns its text, and every word knows where it was written.

use std::fmt;
use std::sync::Arc;

use clausewitz_syntax::internal;
use smol_str::SmolStr;

use super::passage::Passage;
use super::{Marks, Origin};
use crate::{Fixed, Operator, Scalar};

/// One item of an expanded block: an entry, a call or a bare value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// The key, which for a call is the name called. A bare value has none.
    pub key: Option<Word>,
    /// The operator. A bare value and `key { }` have none.
    pub operator: Option<Operator>,
    /// The value.
    pub content: Content,
}

/// The value of a [`Node`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Content {
    /// A word or a string.
    Word(Word),
    /// `{ ... }`
    Block(Arc<[Node]>),
    /// `rgb { ... }`
    Tagged(Box<Word>, Arc<[Node]>),
    /// What a scripted effect, trigger or value comes to.
    Call(Box<Call>),
    /// The value was left out.
    Missing,
}

/// A word or a string, with variables, math and parameters worked out.
#[derive(Clone)]
pub struct Word {
    pub(super) text: SmolStr,
    pub(super) marks: Marks,
    pub(super) is_quoted: bool,
    pub(super) is_unresolved: bool,
    pub(super) follows_gap: bool,
    pub(super) holds_gap: bool,
    pub(super) origin: Origin,
}

/// A call of a scripted effect, trigger or value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Call {
    /// What is called.
    pub kind: CallKind,
    /// The name as it stands in the call. That of a script value has its scopes and `value:`, and no arguments.
    pub name: Word,
    /// Whether it was called with `= no`.
    pub is_negated: bool,
    /// The definition, with the arguments put in. Calls that are alike share it.
    pub body: Arc<[Node]>,
    /// Whether it has no arguments and needs none, so that its body is as it was written.
    pub(crate) is_plain: bool,
}

/// The three kinds of definition that can be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CallKind {
    /// From `common/scripted_effects`.
    Effect,
    /// From `common/scripted_triggers`.
    Trigger,
    /// From `common/script_values`.
    Value,
}

impl Node {
    /// Whether the key is `keyword`, in any ASCII case.
    pub fn is(&self, keyword: &str) -> bool {
        self.key.as_ref().is_some_and(|key| key.is(keyword))
    }

    /// The value, if it is a word or a string.
    pub fn word(&self) -> Option<&Word> {
        if let Content::Word(word) = &self.content { Some(word) } else { None }
    }

    /// The items of the value, if it is a block, tagged or not.
    pub fn block(&self) -> Option<&[Node]> {
        match &self.content {
            Content::Block(items) | Content::Tagged(_, items) => Some(items),
            _ => None,
        }
    }

    /// The value, if it is a call.
    pub fn call(&self) -> Option<&Call> {
        if let Content::Call(call) = &self.content { Some(call) } else { None }
    }

    /// The first entry in this node's block whose key is `keyword`, in any ASCII case.
    pub fn get(&self, keyword: &str) -> Option<&Node> {
        self.block()?.iter().find(|node| node.is(keyword))
    }

    /// Where its first word was written, if it has one.
    pub fn origin(&self) -> Option<&Origin> {
        let first = self.key.as_ref().or(match &self.content {
            Content::Word(word) => Some(word),
            Content::Tagged(tag, _) => Some(tag),
            Content::Call(call) => Some(&call.name),
            Content::Block(_) | Content::Missing => None,
        });
        first.map(Word::origin)
    }
}

impl Word {
    /// The `scalar` of `passage`, as it stands.
    pub(crate) fn read(passage: &Arc<Passage>, scalar: Scalar<'_>) -> Self {
        let (is_quoted, span) = (scalar.is_quoted(), scalar.span());
        let (bytes, marks) = (scalar.bytes(), Marks::of(scalar.bytes()));
        let text = match str::from_utf8(bytes) {
            Ok(plain) if !marks.has(Marks::ENCODED) => SmolStr::new(plain),
            // A rewritten text has lost the byte-order mark that decided its file's encoding.
            _ => internal::scalar(bytes, is_quoted, span, passage.file().encoding()).text().into(),
        };
        let is_unresolved = passage.is_unresolved(span);
        Self {
            text,
            marks,
            is_quoted,
            is_unresolved,
            follows_gap: false,
            holds_gap: false,
            origin: passage.at(span),
        }
    }

    /// The bytes `range` of its text, as a word of their own.
    pub(crate) fn part(&self, range: std::ops::Range<usize>) -> Self {
        let quote = usize::from(self.is_quoted);
        let origin = self.origin.part(range.start + quote..range.end + quote);
        let text = if range.len() == self.text.len() {
            self.text.clone()
        } else {
            self.text[range].into()
        };
        Self { marks: Marks::of(text.as_bytes()), text, is_quoted: false, origin, ..*self }
    }

    /// The same word with another text.
    pub(super) fn with_text(self, text: SmolStr) -> Self {
        Self { marks: Marks::of(text.as_bytes()), text, ..self }
    }

    pub(crate) fn has(&self, any: Marks) -> bool {
        self.marks.has(any)
    }

    /// Whether it is a key that comes after an inline script whose text is not known.
    pub(crate) fn follows_gap(&self) -> bool {
        self.follows_gap
    }

    /// Whether it is a key whose block has such a script in it.
    pub(crate) fn holds_gap(&self) -> bool {
        self.holds_gap
    }

    /// The text, as a string that is cheap to copy.
    pub(crate) fn shared_text(&self) -> &SmolStr {
        &self.text
    }

    /// The text, without quotes or escapes.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is a string.
    pub fn is_quoted(&self) -> bool {
        self.is_quoted
    }

    /// Whether it comes from a variable or parameter whose value is not known, so the game may see other text.
    pub fn is_unresolved(&self) -> bool {
        self.is_unresolved
    }

    /// Where it was written.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Whether it is `keyword`, in any ASCII case.
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// Reads it as a number.
    pub fn to_fixed(&self) -> Option<Fixed> {
        Fixed::parse(self.text())
    }

    /// Reads `yes` or `no`.
    pub fn to_bool(&self) -> Option<bool> {
        (self.is("yes") || self.is("no")).then(|| self.is("yes"))
    }
}

/// As script: a string has its quotes and escapes.
impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_quoted {
            write!(f, "\"{}\"", self.text.replace('\\', "\\\\").replace('"', "\\\""))
        } else {
            f.write_str(&self.text)
        }
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Call {
    /// The scopes before a script value: `owner` in `owner.value:upkeep`.
    pub fn scopes(&self) -> Option<&str> {
        let (scopes, _) = self.name.text.rsplit_once(".value:")?;
        (self.kind == CallKind::Value).then_some(scopes)
    }
}

impl CallKind {
    pub(crate) const ALL: [Self; 3] = [Self::Effect, Self::Trigger, Self::Value];

    pub(crate) const fn folder(self) -> &'static str {
        match self {
            Self::Effect => "common/scripted_effects",
            Self::Trigger => "common/scripted_triggers",
            Self::Value => "common/script_values",
        }
    }
}

impl fmt::Display for CallKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Effect => "scripted effect",
            Self::Trigger => "scripted trigger",
            Self::Value => "script value",
        })
    }
}
