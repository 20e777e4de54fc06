//! Why a trigger held, or how a weight came about.

use std::fmt::{self, Write};

use modlang_base::text::printable;

use crate::Fixed;
use crate::expand::{Content, Node, Origin};

/// How many bytes of a statement are shown.
const SHOWN_BYTES: usize = 100;

/// One statement, what came of it, and the statements inside it.
///
/// The root stands for a whole block and has no text. It is displayed as an indented tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The statement, without a block that `children` explain, and cut short if it is long.
    pub text: String,
    /// What came of it.
    pub outcome: Outcome,
    /// How things stood, such as `cost is 10`.
    pub detail: Option<String>,
    /// Where the statement was written.
    pub origin: Option<Origin>,
    /// The statements inside it, in the order in which they ran.
    pub children: Vec<Explanation>,
}

/// What came of a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The trigger held.
    Held,
    /// The trigger did not hold, or the modifier did not apply.
    Failed,
    /// The running value of a weight after this step.
    Value(Fixed),
}

impl Explanation {
    /// Whether the trigger held, or the step applied.
    pub fn holds(&self) -> bool {
        self.outcome != Outcome::Failed
    }

    /// The value of the weight.
    pub fn value(&self) -> Option<Fixed> {
        if let Outcome::Value(value) = self.outcome { Some(value) } else { None }
    }

    pub(super) fn whole(outcome: Outcome, children: Vec<Self>) -> Self {
        Self { text: String::new(), outcome, detail: None, origin: None, children }
    }

    pub(super) fn of(
        node: &Node,
        outcome: Outcome,
        detail: Option<String>,
        children: Vec<Self>,
    ) -> Self {
        let text = match &node.key {
            Some(key) if node.block().is_some() && !children.is_empty() => shortened(key),
            _ => shortened(OneLine(node)),
        };
        Self { text, outcome, detail, origin: node.origin().cloned(), children }
    }

    fn outcome_width(&self) -> usize {
        let widths = self.children.iter().map(Self::outcome_width);
        widths.fold(self.outcome.to_string().len(), usize::max)
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, width: usize, indent: usize) -> fmt::Result {
        let is_root = self.text.is_empty();
        if !is_root {
            write!(f, "{:<width$}  {:indent$}{}", self.outcome, "", printable(&self.text))?;
            self.detail.iter().try_for_each(|detail| write!(f, "  # {}", printable(detail)))?;
            writeln!(f)?;
        }
        let indent = if is_root { indent } else { indent + 2 };
        self.children.iter().try_for_each(|child| child.write(f, width, indent))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, self.outcome_width(), 0)
    }
}

/// `yes`, `no` or the value.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Held => f.pad("yes"),
            Self::Failed => f.pad("no"),
            Self::Value(value) => f.pad(&value.to_string()),
        }
    }
}

impl From<bool> for Outcome {
    fn from(held: bool) -> Self {
        if held { Self::Held } else { Self::Failed }
    }
}

impl From<Fixed> for Outcome {
    fn from(value: Fixed) -> Self {
        Self::Value(value)
    }
}

/// The start of `text`. Formatting stops at the cut, so a huge block costs no more than a small one.
pub(super) fn shortened(text: impl fmt::Display) -> String {
    struct Start(String);
    impl Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let room = text.floor_char_boundary(SHOWN_BYTES - self.0.len());
            self.0 += &text[..room];
            if room < text.len() { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut start = Start(String::new());
    let is_cut = write!(start, "{text}").is_err();
    start.0 + if is_cut { "…" } else { "" }
}

struct OneLine<'n>(&'n Node);

impl fmt::Display for OneLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(node) = self;
        if let Some(call) = node.call().filter(|_| super::statements::called(node).is_some()) {
            return write!(f, "{}{}", call.name, if call.is_negated { " = no" } else { "" });
        }
        node.key.iter().try_for_each(|key| write!(f, "{key} "))?;
        node.operator.iter().try_for_each(|operator| write!(f, "{operator} "))?;
        match &node.content {
            Content::Word(word) => write!(f, "{word}"),
            Content::Call(call) => write!(f, "{}", call.name),
            Content::Block(items) | Content::Tagged(_, items) => {
                f.write_str("{")?;
                items.iter().try_for_each(|item| write!(f, " {}", OneLine(item)))?;
                f.write_str(" }")
            }
            Content::Missing => Ok(()),
        }
    }
}
