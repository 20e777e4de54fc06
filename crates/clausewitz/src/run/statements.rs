//! The shape of a block: its keys, its fields and its chains of `if` and `else`.

use std::borrow::Cow;

use super::World;
use super::machine::{Machine, Run};
use crate::Operator;
use crate::expand::{Call, CallKind, Content, Node, Word};
use crate::profile::{Fields, Keyword, Profile};

pub(super) fn is_any(node: &Node, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| node.is(keyword))
}

/// The first entry of the node's block that has one of these keys.
pub(super) fn field<'n>(node: &'n Node, keywords: &[&str]) -> Option<&'n Node> {
    body(node).iter().find(|entry| is_any(entry, keywords))
}

/// The node's block, which is empty if it has none.
pub(super) fn body(node: &Node) -> &[Node] {
    node.block().unwrap_or_default()
}

/// The key as written.
pub(super) fn key(node: &Node) -> &str {
    node.key.as_ref().map_or("", Word::text)
}

/// The value as written, if it is a word.
pub(super) fn text(node: &Node) -> &str {
    node.word().map_or("", Word::text)
}

pub(super) fn is_yes(node: &Node) -> bool {
    node.word().is_some_and(|word| word.is("yes"))
}

pub(super) fn operator(node: &Node) -> Operator {
    node.operator.unwrap_or(Operator::Equal)
}

/// The scripted effect or trigger that the node calls.
pub(super) fn called(node: &Node) -> Option<&Call> {
    node.call().filter(|call| call.kind != CallKind::Value)
}

pub(super) fn lowercase(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text.into()
    }
}

/// What follows `prefix`, which may be in any letter case.
pub(super) fn after<'t>(prefix: &str, text: &'t str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

impl<W: World> Machine<'_, '_, W> {
    /// Each statement of `block` but its `fields`. A chain of `if` and `else` is one statement; any other is one node.
    pub(super) fn statements<'n, 'f>(
        &self,
        block: &'n [Node],
        fields: &'f [&'f str],
    ) -> impl Iterator<Item = &'n [Node]> + use<'n, 'f, W> {
        let profile = self.profile;
        chains(profile, block).filter(move |chain| {
            let first = &chain[0];
            first.key.is_some() && !is_alternative(profile, first) && !is_any(first, fields)
        })
    }

    /// What the key of `node` means, if it is a word of the language itself.
    pub(super) fn keyword_of(&self, node: &Node) -> Option<Keyword> {
        keyword(self.profile, node)
    }

    pub(super) fn fields(&self, block: Fields) -> &'static [&'static str] {
        self.profile.fields(block)
    }

    /// The first branch of a `chain` whose `limit` holds.
    pub(super) fn branch<'n>(&mut self, chain: &'n [Node]) -> Run<Option<&'n Node>> {
        let profile = self.profile;
        for branch in chain {
            if self.passes(branch, "limit")? {
                return Ok(Some(branch));
            }
            // The old form writes `else` inside the `if`.
            if let Some(inner) =
                chains(profile, body(branch)).find(|inner| is_alternative(profile, &inner[0]))
                && let Some(taken) = self.inside(branch, |machine| machine.branch(inner))?
            {
                return Ok(Some(taken));
            }
        }
        Ok(None)
    }

    /// The case of a `switch` or an `inverted_switch` that is taken.
    pub(super) fn case<'n>(&mut self, switch: &'n Node) -> Run<Option<&'n Node>> {
        let Some(trigger) = field(switch, &["trigger", "on_trigger"]).and_then(Node::word) else {
            self.lacks(switch, "trigger");
            return Ok(None);
        };
        let is_inverted = self.keyword_of(switch) == Some(Keyword::InvertedSwitch);
        let defaults = ["default", "fallback"];
        for case in body(switch).iter().filter(|case| !is_any(case, &defaults)) {
            let (Some(value), Some(_)) = (&case.key, case.block()) else { continue };
            let test = Node {
                key: Some(trigger.clone()),
                operator: Some(mirrored(operator(case))),
                content: Content::Word(value.clone()),
            };
            if self.trigger(&[test])? != is_inverted {
                return Ok(Some(case));
            }
        }
        Ok(field(switch, &defaults))
    }
}

/// A case has its value on the left: `5 > { }` is taken when the trigger's number is below 5.
fn mirrored(operator: Operator) -> Operator {
    match operator {
        Operator::Less => Operator::Greater,
        Operator::LessOrEqual => Operator::GreaterOrEqual,
        Operator::Greater => Operator::Less,
        Operator::GreaterOrEqual => Operator::LessOrEqual,
        symmetric => symmetric,
    }
}

fn chains<'n>(profile: &'static Profile, block: &'n [Node]) -> impl Iterator<Item = &'n [Node]> {
    block.chunk_by(|a, b| {
        is_alternative(profile, b)
            && matches!(keyword(profile, a), Some(Keyword::If | Keyword::ElseIf))
    })
}

fn is_alternative(profile: &Profile, node: &Node) -> bool {
    matches!(keyword(profile, node), Some(Keyword::ElseIf | Keyword::Else))
}

fn keyword(profile: &Profile, node: &Node) -> Option<Keyword> {
    profile.exact_meaning(key(node).as_bytes()).keyword
}
