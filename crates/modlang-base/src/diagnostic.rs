use std::fmt;

use crate::text::{printable, quoted};
use crate::{Edit, Fix, Rule, Source, Span, names};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Harmless.
    Note,
    /// It loads, but very likely not as meant.
    Warning,
    /// The engine rejects it, drops it, hangs on it or misreads it.
    Error,
}

/// One finding: a rule, a place, a statement of fact and a next step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The rule that fired.
    pub rule: &'static Rule,
    /// How much this finding matters.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The file, or `None` for the text that the caller passed in.
    pub file: Option<Source>,
    /// Where it is wrong.
    pub span: Span,
    /// A few words to show under `span`.
    pub label: Option<String>,
    /// Other places that explain the finding.
    pub related: Vec<Label>,
    /// What to do about it.
    pub help: Option<String>,
    /// An edit that does so.
    pub fix: Option<Fix>,
    /// Whether it stands for all later findings of its rule in its file, which were left out.
    pub is_cutoff: bool,
}

/// Another place that explains a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The file, or `None` for that of the diagnostic.
    pub file: Option<Source>,
    /// The place.
    pub span: Span,
    /// What it has to do with the finding.
    pub message: String,
}

impl Diagnostic {
    pub(crate) fn new(rule: &'static Rule, span: Span, message: String) -> Self {
        Self {
            rule,
            severity: rule.severity(),
            message,
            file: None,
            span,
            label: None,
            related: Vec::new(),
            help: None,
            fix: None,
            is_cutoff: false,
        }
    }

    /// The rule's stable name, `<prefix>/<kind>`.
    pub fn code(&self) -> &'static str {
        self.rule.code()
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Says which file the spans are in, unless that is known already.
    #[must_use]
    pub fn in_file(mut self, file: &Source) -> Self {
        self.file.get_or_insert_with(|| file.clone());
        self
    }

    /// Moves a finding in a piece of text to the file where that text starts at `offset`.
    #[must_use]
    pub fn shifted(self, offset: usize) -> Self {
        self.map_spans(|span| span.shifted(offset))
    }

    /// Rewrites every span that lies in the diagnostic's own file, those of the fix included.
    #[must_use]
    pub fn map_spans(mut self, mut map: impl FnMut(Span) -> Span) -> Self {
        self.span = map(self.span);
        for label in self.related.iter_mut().filter(|label| label.file.is_none()) {
            label.span = map(label.span);
        }
        for edit in self.fix.iter_mut().flat_map(|fix| &mut fix.edits) {
            edit.span = map(edit.span);
        }
        self
    }

    /// Sets [`severity`](Self::severity).
    #[must_use]
    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Sets [`label`](Self::label).
    #[must_use]
    pub fn with_label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Adds a related place in the same file.
    #[must_use]
    pub fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Label { file: None, span, message: message.into() });
        self
    }

    /// Adds a related place in any file.
    #[must_use]
    pub fn with_related_in(
        mut self,
        file: &Source,
        span: Span,
        message: impl Into<String>,
    ) -> Self {
        self.related.push(Label { file: Some(file.clone()), span, message: message.into() });
        self
    }

    /// Sets [`help`](Self::help).
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Sets [`fix`](Self::fix).
    #[must_use]
    pub fn with_fix(self, fix: Fix) -> Self {
        Self { fix: Some(fix), ..self }
    }

    /// Offers `near`, if there is one, in place of the name that [`span`](Self::span) covers.
    #[must_use]
    pub fn with_near_name(self, near: Option<impl AsRef<str>>) -> Self {
        let Some(near) = near.as_ref().map(AsRef::as_ref) else { return self };
        // Only ASCII has the same bytes in every encoding that the file may have.
        let fix = near.is_ascii().then(|| {
            Fix::guess(format!("write {}", quoted(near)), [Edit::replace(self.span, near)])
        });
        Self { fix, ..self }.with_help(names::did_you_mean(near))
    }
}

/// `file:line:column: severity[code]: message`, with a byte offset where the file is not known.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.span.start();
        match &self.file {
            Some(file) => write!(f, "{}:{}", printable(file.name()), file.position(start))?,
            None => write!(f, "byte {start}")?,
        }
        write!(f, ": {}[{}]: {}", self.severity, self.code(), printable(&self.message))
    }
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}
