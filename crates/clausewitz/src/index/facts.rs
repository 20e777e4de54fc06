//! What one file defines and uses. None of it holds on to the expanded text.

use std::borrow::Cow;
use std::fmt;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Rule, Source, Span};
use smol_str::SmolStr;

use crate::check::Observations;
use crate::expand::{Marks, Word};
use crate::profile::Kind;

#[derive(Default)]
pub(crate) struct Facts {
    pub definitions: Vec<Mention>,
    pub references: Vec<Mention>,
    /// The names in values of which the profile does not say what they refer to.
    pub loose: Vec<LooseWord>,
    /// More of those, which arguments have made.
    pub passed: Vec<SmolStr>,
    pub keys: Vec<KeyUse>,
    /// Its `@` variables, if other files can use them.
    pub variables: Vec<SmolStr>,
    /// The first use of each `@` variable that it lacks.
    pub missing_variables: Vec<Mention>,
    /// The localisation keys that it names.
    pub texts: Vec<Mention>,
    /// Those that its definitions need, each at the name of the definition.
    pub implied_texts: Vec<Mention>,
    /// The inline scripts that it includes, at any depth.
    pub included: Vec<Source>,
    pub diagnostics: Vec<Diagnostic>,
    pub observations: Observations,
    /// Whether it has syntax errors, after which no block holds what it seems to.
    pub is_broken: bool,
    pub is_oversized: bool,
    /// Whether the inline scripts that it includes were left out.
    pub is_shallow: bool,
}

/// A place where a name is defined, set or used.
#[derive(Clone)]
pub struct Mention {
    pub(crate) kind: Kind,
    pub(crate) name: SmolStr,
    pub(crate) mode: Mode,
    pub(crate) file: Source,
    pub(crate) span: Span,
    /// The call or inclusion that leads to it, if it comes from another text.
    pub(crate) via: Option<Box<(Source, Span)>>,
    /// The key that it is the value of; for an event's definition, its type.
    pub(crate) key: Option<SmolStr>,
    /// Whether it follows a prefix such as `scope:`.
    pub(crate) is_prefixed: bool,
    /// The types of the schemas that it defines, each with its subtypes.
    pub(crate) types: Box<[(Kind, Vec<SmolStr>)]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    Defines,
    /// An event that never happens by itself, so that script must fire it.
    DefinesTriggered,
    /// `REPLACE:name`, or a name of which it is not known whether it may repeat.
    Overrides,
    /// `INJECT:name`, or anything else that takes no other definition's place.
    Adds,
    /// An effect sets a flag or a variable, or saves a scope.
    Sets,
    Uses,
}

/// `key = name`, or a bare name in the block of `key`.
pub(crate) struct LooseWord {
    pub key: SmolStr,
    pub name: SmolStr,
    pub span: Span,
    pub role: LooseRole,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LooseRole {
    Value,
    /// The value of a key such as `name`, which may well define it.
    Label,
    /// The value of a key such as `exists`.
    Scope,
}

/// A key, and how often the file has it in one place.
pub(crate) struct KeyUse {
    pub name: SmolStr,
    pub place: Place,
    pub count: u32,
    /// Where it stands first.
    pub span: Span,
    pub shape: Shape,
    /// Whether the script docs or the schemas have it there.
    pub is_known: bool,
}

/// What the first use of a key has as its value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    YesOrNo,
    Block,
    /// It is compared with `<` or `>`.
    Comparison,
    Word,
}

/// Places in which the same keys are valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Triggers,
    Effects,
    /// A block of modifiers.
    Modifiers,
    /// Any other block in the folder with this hash.
    Folder(u32),
    /// The top of an inline script.
    Anywhere,
}

impl Facts {
    /// Gives back the spare room of its long lists, which are kept as long as the index is.
    pub(super) fn shrink(&mut self) {
        self.definitions.shrink_to_fit();
        self.references.shrink_to_fit();
        self.loose.shrink_to_fit();
        self.keys.shrink_to_fit();
        self.texts.shrink_to_fit();
    }
}

impl Mention {
    /// `word`, which `calls` lead to.
    pub(crate) fn new(kind: &Kind, mode: Mode, word: &Word, calls: &[Word]) -> Self {
        let (file, span) = word.origin().place();
        let via = word.origin().outermost(calls).map(|call| call.origin().place());
        // An argument is traced to its call, which then needs no mention of its own.
        let via = via.filter(|&(outer, _)| outer != file || word.origin().is_verbatim());
        Self {
            kind: kind.clone(),
            name: word.text().into(),
            mode,
            file: file.clone(),
            span,
            via: via.map(|(file, span)| Box::new((file.clone(), span))),
            key: None,
            is_prefixed: false,
            types: Box::default(),
        }
    }

    /// The name that is written at `span`.
    pub(crate) fn at(kind: Kind, mode: Mode, file: &Source, span: Span) -> Self {
        let (name, file) = (file.text(span).into(), file.clone());
        Self {
            kind,
            name,
            mode,
            file,
            span,
            via: None,
            key: None,
            is_prefixed: false,
            types: Box::default(),
        }
    }

    /// What it names, such as `event`, `flag` or `national focus`.
    pub fn kind(&self) -> &str {
        self.kind.name()
    }

    /// The name, with any arguments put in.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file in which it was typed.
    pub fn file(&self) -> &Source {
        &self.file
    }

    /// Where it was typed, without quotes.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Whether the name is defined or set here, and not just used.
    pub fn is_definition(&self) -> bool {
        self.mode != Mode::Uses
    }

    /// Whether the text there is the name itself, and is not put together from parameters.
    pub fn is_literal(&self) -> bool {
        self.file.text(self.span) == *self.name
    }

    /// Whether only a schema takes it for a definition.
    pub(crate) fn is_only_typed(&self) -> bool {
        self.mode == Mode::Adds && !self.types.is_empty()
    }

    /// Whether it defines something of a schema's type, and of the `subtype`.
    pub(crate) fn has_type(&self, kind: &Kind, subtype: Option<&SmolStr>) -> bool {
        let mut own = self.types.iter().filter(|(own, _)| own == kind);
        own.any(|(_, subtypes)| subtype.is_none_or(|subtype| subtypes.contains(subtype)))
    }

    /// A finding of `rule` here.
    pub(crate) fn report(&self, rule: &'static Rule, message: impl Into<String>) -> Diagnostic {
        let found = rule.at(self.span, message).in_file(&self.file);
        match self.via.as_deref() {
            Some((file, span)) => {
                let label = format!("{} leads here", quoted(&file.text(*span)));
                found.with_related_in(file, *span, label)
            }
            None => found,
        }
    }
}

impl fmt::Debug for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.file.position(self.span.start());
        write!(f, "{} {} at {}:{place}", self.kind, self.name, self.file.name())
    }
}

/// The form in which names are compared. Letter case is ignored, since most games ignore it in most
/// names, and the number of an event has no leading zeros.
pub(crate) fn fold(name: &str) -> Cow<'_, str> {
    if !Marks::of(name.as_bytes()).has(Marks::CAPITAL.or(Marks::DOT)) {
        return name.into();
    }
    match name.rsplit_once('.') {
        Some((namespace, digits)) if let Ok(number) = digits.parse::<u32>() => {
            format!("{}.{number}", namespace.to_ascii_lowercase()).into()
        }
        _ => name.to_ascii_lowercase().into(),
    }
}
