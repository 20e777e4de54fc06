//! A name or a value, and where it was written.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Fix, Rule, Safety, Source, Span};

use crate::syntax::number;

/// A name or a value as the engine receives it, and its place in a file.
#[derive(Clone, Debug)]
pub struct Text {
    string: String,
    file: Source,
    span: Span,
    origin: Origin,
    /// Where each byte starts in the file, if escapes or line ends make the two differ.
    starts: Option<Box<[u32]>>,
}

/// How well the place of a text is known.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "lua"), expect(dead_code))]
pub(super) enum Origin {
    /// It is written there.
    Literal,
    /// An equal literal is written there, which Lua code very likely passed along.
    Lookalike,
    /// Lua code worked it out, and the place is the nearest that is known.
    Computed,
}

impl Text {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// The file that it comes from.
    pub fn file(&self) -> &Source {
        &self.file
    }

    /// Its characters, without quotes. If Lua code worked it out, the nearest place that is known.
    pub fn span(&self) -> Span {
        self.span
    }

    /// A finding about the whole text.
    pub(crate) fn finding(&self, rule: &'static Rule, message: impl Into<String>) -> Diagnostic {
        self.locate(rule.at(self.whole(), message))
    }

    /// Whether it is certain that the text is written at its span.
    pub(crate) fn is_literal(&self) -> bool {
        self.origin == Origin::Literal
    }

    /// The span of the whole text within itself.
    pub(crate) fn whole(&self) -> Span {
        Span::new(0, self.string.len())
    }

    /// Moves a finding whose spans index this text into the file.
    pub(crate) fn locate(&self, found: Diagnostic) -> Diagnostic {
        let is_about_part = found.span != self.whole();
        let mut found = found.map_spans(|span| self.in_file(span)).in_file(&self.file);
        match self.origin {
            Origin::Literal => {}
            Origin::Lookalike => found.fix.iter_mut().for_each(doubt),
            Origin::Computed => {
                found.fix = None;
                if is_about_part {
                    found.label = Some(format!("the value is {}", quoted(&self.string)));
                }
            }
        }
        found
    }

    /// The value, if all of the text is one number, blanks aside.
    pub(crate) fn number(&self) -> Option<f32> {
        let (number, length) = number::float(&self.string)?;
        self.string[length..].chars().all(number::is_blank).then_some(number)
    }

    /// The value as a flag, if it is a number, `true` or `false`.
    pub(crate) fn truth(&self) -> Option<bool> {
        let word = || self.string.to_ascii_lowercase().parse().ok();
        self.number().map(|number| number != 0.0).or_else(word)
    }

    /// What is written at `span`, as it stands.
    pub(super) fn verbatim(file: &Source, span: Span) -> Self {
        Self::new(&file.bytes()[span.range()], file, span, Origin::Literal)
    }

    pub(super) fn new(bytes: &[u8], file: &Source, span: Span, origin: Origin) -> Self {
        let string = file.encoding().decode(bytes).into_owned();
        // Bytes that are not UTF-8 become longer, and the offsets after them no longer fit.
        let origin = if string.len() == bytes.len() { origin } else { Origin::Computed };
        Self { string, file: file.clone(), span, origin, starts: None }
    }

    #[cfg(feature = "lua")]
    pub(super) fn with_starts(self, starts: impl Iterator<Item = usize>) -> Self {
        Self { starts: Some(starts.map(|start| start as u32).collect()), ..self }
    }

    fn in_file(&self, span: Span) -> Span {
        match &self.starts {
            _ if self.origin == Origin::Computed => self.span,
            None => span.shifted(self.span.start()),
            Some(starts) => {
                let offset = |at| starts.get(at).map_or(self.span.end(), |&at: &u32| at as usize);
                Span::new(offset(span.start()), offset(span.end()))
            }
        }
    }
}

fn doubt(fix: &mut Fix) {
    fix.safety = Safety::Unsafe;
}
