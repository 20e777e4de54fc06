use std::fmt;

use crate::{Diagnostic, Severity, Span};

/// One kind of finding, with its manual page.
pub struct Rule {
    code: &'static str,
    severity: Severity,
    page: &'static str,
    example: Example,
    is_opt_in: bool,
}

/// A small mod that shows a rule: with `bad` as the text of `path` the rule fires, with `good` it does not.
///
/// Where a page cannot show the text itself, `⟨300×(⟩` stands for 300 times `(`, `⟨byte e9⟩` for
/// that byte, and a leading `⟨UTF-16⟩` for the rest saved in that encoding.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Example {
    /// Where the file lies in its mod.
    pub path: &'static str,
    /// Text with the mistake.
    pub bad: &'static str,
    /// The same text, mended.
    pub good: &'static str,
    /// The path and text of each other file that the example needs.
    pub beside: &'static [(&'static str, &'static str)],
}

impl Rule {
    #[doc(hidden)]
    pub const fn declare(
        (severity, code, page): (Severity, &'static str, &'static str),
        (path, bad, good): (&'static str, &'static str, &'static str),
        beside: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self {
            code,
            severity,
            page,
            example: Example { path, bad, good, beside },
            is_opt_in: false,
        }
    }

    #[doc(hidden)]
    pub const fn opt_in(self, is_opt_in: bool) -> Self {
        Self { is_opt_in, ..self }
    }

    /// The stable name, `<prefix>/<kind>`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The usual severity. A finding is milder when it may come from a base game that was not supplied.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether a checker shows its findings only to users who ask for this rule by name.
    /// The language crates report them like any other.
    pub fn is_opt_in(&self) -> bool {
        self.is_opt_in
    }

    /// What is checked, in one sentence.
    pub fn summary(&self) -> String {
        self.page().split("\n\n").next().unwrap_or_default().replace('\n', " ")
    }

    /// What is checked and what the engine does with it, as Markdown.
    pub fn page(&self) -> String {
        let lines = self.page.lines().map(|line| line.strip_prefix(' ').unwrap_or(line));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// A bad and a good example.
    pub fn example(&self) -> Example {
        self.example
    }

    /// A finding of this rule. The message states a fact, in lower case and without a full stop.
    pub fn at(&'static self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self, span, message.into())
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl Eq for Rule {}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code)
    }
}

/// Declares a static for each rule, and `ALL` with every one. The doc comment is the rule's page:
/// a summary sentence, a blank line, then what the engine does. `beside` and `opt_in` may be left out.
#[doc(hidden)]
#[macro_export]
macro_rules! rules {
    ($(
        $(#[doc = $page:literal])+
        $name:ident = $severity:ident $code:literal {
            path: $path:expr,
            bad: $bad:expr,
            good: $good:expr
            $(, beside: $beside:expr)?
            $(, opt_in: $opt_in:literal)? $(,)?
        }
    )+) => {
        $(
            $(#[doc = $page])+
            pub static $name: $crate::Rule = $crate::Rule::declare(
                ($crate::Severity::$severity, $code, concat!($($page, "\n"),+)),
                ($path, $bad, $good),
                $crate::rules!(@beside $($beside)?),
            )$(.opt_in($opt_in))?;
        )+
        pub(crate) static ALL: &[&$crate::Rule] = &[$(&$name),+];
    };
    (@beside) => { &[] };
    (@beside $files:expr) => { &$files };
}
