//! Script after expansion. Every word knows where it was written.

use std::fmt;
use std::sync::Arc;

use super::{Origin, Word};
use crate::Operator;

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

impl Call {
    /// The scopes before a script value: `owner` in `owner.value:upkeep`.
    pub fn scopes(&self) -> Option<&str> {
        let (scopes, _) = self.name.text().rsplit_once(".value:")?;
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
