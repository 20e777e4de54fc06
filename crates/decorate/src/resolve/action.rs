//! A state's action, and the states that its arguments name.

use std::borrow::Cow;
use std::fmt;

use modlang_base::Span;

use super::catalog::{Entry, Flow, Moves, without_prefix};
use crate::syntax::ast::{Call, Code, Dialect, Word};
use crate::syntax::number::{integer, strtol};

/// How many arguments Eternity keeps.
pub(crate) const MOST_ARGUMENTS: usize = 16;

/// The name of every anonymous function.
const FUNCTION: &str = "{…}";

/// What runs as a state is entered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// The name as the engine spells it, in Eternity without `A_`. An anonymous function's is `{…}`.
    pub name: Cow<'static, str>,
    /// The arguments as written, without quotes.
    pub args: Vec<String>,
    /// The name and the arguments.
    pub span: Span,
    pub(crate) flow: Flow,
    pub(crate) jumps: Vec<Jump>,
}

/// An argument that names a state.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Jump {
    pub argument: usize,
    pub to: Destination,
    pub moves: Moves,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Destination {
    Label(String),
    FrameOrLabel(String),
    /// So many states after the one that jumps.
    Offset(i32),
    /// A DeHackEd frame number.
    Number(i32),
    /// An offset that is only known as the game runs.
    Computed,
}

impl Destination {
    /// The label or frame, if it is named.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Label(name) | Self::FrameOrLabel(name) => Some(name),
            _ => None,
        }
    }
}

impl Action {
    /// Argument `index` as Eternity reads an integer: `0x10` is 16, `010` is 8, and junk is 0.
    pub fn integer(&self, index: usize) -> Option<i32> {
        self.args.get(index).map(|text| strtol(text).0)
    }

    /// Whether it is Eternity's `Null`, which does nothing, and is only kept for its arguments.
    pub fn is_null(&self) -> bool {
        self.name == "Null"
    }

    /// The action that `code` runs, or `None` if it names one that Eternity does not have.
    pub(crate) fn new(code: &Code<'_>, dialect: Dialect) -> Option<Self> {
        let call = match code {
            Code::Call(call) => call,
            Code::Function(span, calls) => {
                let jumps = calls.iter().flat_map(|call| jumps(call, dialect)).collect();
                let (name, args, flow) = (FUNCTION.into(), Vec::new(), Flow::Leaves);
                return Some(Self { name, args, span: *span, flow, jumps });
            }
        };
        let (name, flow) = match (dialect.action(call.name.text), dialect) {
            (Some(entry), _) => (entry.name.into(), entry.flow),
            (None, Dialect::ZDoom) => (call.name.text.to_owned().into(), Flow::Leaves),
            (None, Dialect::Eternity) => return None,
        };
        let args = kept(call, dialect).iter().map(|arg| arg.text.to_owned()).collect();
        let jumps = if call.args.is_empty() { Vec::new() } else { jumps(call, dialect) };
        Some(Self { name, args, span: call.span, flow, jumps })
    }

    pub(crate) fn is_function(&self) -> bool {
        self.name == FUNCTION
    }

    /// The name without any `A_`, which is the same in both dialects.
    pub(crate) fn short_name(&self) -> &str {
        without_prefix(&self.name)
    }

    /// The chance in 256 of a `Jump`, if it is a plain number.
    pub(crate) fn jump_chance(&self) -> Option<i32> {
        let chance = self.args.first().filter(|_| self.short_name() == "Jump")?;
        if self.name == "Jump" { self.integer(0) } else { integer(chance) }
    }

    pub(crate) fn always_jumps(&self) -> bool {
        self.jump_chance().is_some_and(|chance| chance >= 256)
            && self.jumps.len() + 1 == self.args.len()
            && !self.jumps.is_empty()
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        if self.args.is_empty() { Ok(()) } else { write!(f, "({})", self.args.join(", ")) }
    }
}

fn kept<'c, 't>(call: &'c Call<'t>, dialect: Dialect) -> &'c [Word<'t>] {
    match dialect {
        Dialect::Eternity => &call.args[..call.args.len().min(MOST_ARGUMENTS)],
        Dialect::ZDoom => &call.args,
    }
}

fn jumps(call: &Call<'_>, dialect: Dialect) -> Vec<Jump> {
    let Some(entry) = dialect.action(call.name.text) else {
        // An unlisted ZDoom action with such a name may well jump by an offset.
        let name = call.name.text.to_ascii_lowercase();
        let may_jump = name.starts_with("a_jump") || name.starts_with("a_check");
        let jump =
            Jump { argument: 0, to: Destination::Computed, moves: Moves::Caller, span: call.span };
        return Vec::from_iter(may_jump.then_some(jump));
    };
    let args = kept(call, dialect).iter().enumerate();
    args.filter(|(index, _)| entry.state_args.contains(index))
        .filter_map(|(argument, word)| {
            let to = match dialect {
                Dialect::Eternity => eternity_destination(word, entry),
                Dialect::ZDoom => zdoom_destination(word)?,
            };
            Some(Jump { argument, to, moves: entry.moves, span: word.inner_span() })
        })
        .collect()
}

fn eternity_destination(word: &Word<'_>, entry: &Entry) -> Destination {
    match (integer(word.text), entry.global) {
        (Some(number), true) => Destination::Number(number),
        (Some(offset), false) => Destination::Offset(offset),
        (None, true) => Destination::FrameOrLabel(word.text.into()),
        (None, false) => Destination::Label(word.text.into()),
    }
}

fn zdoom_destination(word: &Word<'_>) -> Option<Destination> {
    if word.quoted {
        let none = ["", "None", "_a_chase_default"];
        let named = !none.iter().any(|none| none.eq_ignore_ascii_case(word.text));
        return named.then(|| Destination::Label(word.text.into()));
    }
    match integer(word.text) {
        Some(0) => None,
        Some(offset) => Some(Destination::Offset(offset)),
        None if word.text.eq_ignore_ascii_case("null") => None,
        None => Some(Destination::Computed),
    }
}
