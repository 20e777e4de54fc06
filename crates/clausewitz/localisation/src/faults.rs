//! What is said about each fault of a line or of its markup.

use std::collections::BTreeMap;

use modlang_base::report::FINDINGS_LIMIT;
use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Edit, Encoding, Fix, Severity, Span};

use crate::Dialect;
use crate::rules::{LOCALISATION_ENTRY, LOCALISATION_HEADER, LOCALISATION_MARKUP};

/// The findings of one kind that a file shows. The last of them stands for the rest.
const SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    MergeMarker,
    HeaderWithoutColon,
    NoEntry,
    NoColon,
    BlankInKey,
    SignInKey,
    BlankBeforeColon,
    BlankBeforeNumber,
    BeforeText,
    NoText,
    NoQuotes,
    NoOpeningQuote,
    NoClosingQuote,
    AfterText,
    QuoteInComment,
    SecondEntry,
    DoubledQuote,
    BrokenReference,
    LoneDollar,
    UnclosedCommand,
    UnopenedCommand,
    BareCommand,
    UnpairedInCommand,
    ColourWithoutCode,
    FormatWithoutTag,
    LeftOpen,
    UnpairedPound,
    UnendedIcon,
}

pub(crate) struct Faults<'t> {
    text: &'t [u8],
    dialect: Dialect,
    found: BTreeMap<Fault, Repeats>,
}

#[derive(Default)]
struct Repeats {
    /// The first of them, up to the limit of a report.
    described: Vec<Diagnostic>,
    count: usize,
}

/// Keeps the first `shown` of a file's `count` findings of one kind. The last one that is kept says how many
/// follow, and its fix mends them too.
pub fn fold(mut findings: Vec<Diagnostic>, count: usize, shown: usize) -> Vec<Diagnostic> {
    let rest = findings.split_off(shown.min(findings.len()));
    if let (Some(last), Some(next)) = (findings.last_mut(), rest.first()) {
        let more = counted(count - shown, "more place");
        last.message = format!("{}; the same goes for {more} in this file", last.message);
        *last = last.clone().with_related(next.span, "this is the next");
        if let Some(fix) = &mut last.fix {
            let alike = rest.into_iter().flat_map(|found| found.fix);
            let safety = fix.safety;
            fix.edits.extend(alike.filter(|fix| fix.safety == safety).flat_map(|fix| fix.edits));
        }
    }
    findings
}

impl<'t> Faults<'t> {
    pub fn new(text: &'t [u8], dialect: Dialect) -> Self {
        Self { text, dialect, found: BTreeMap::new() }
    }

    #[cold]
    pub fn report(&mut self, fault: Fault, span: Span) {
        let is_full = self.found.get(&fault).is_some_and(|found| found.count >= FINDINGS_LIMIT);
        let found = (!is_full).then(|| self.describe(fault, span));
        let repeats = self.found.entry(fault).or_default();
        repeats.described.extend(found);
        repeats.count += 1;
    }

    /// Says that the text which was last left open goes on in the next line, so that no quote mends it.
    pub fn text_goes_on(&mut self) {
        let open = self.found.get_mut(&Fault::NoClosingQuote);
        if let Some(found) = open.and_then(|repeats| repeats.described.last_mut()) {
            found.help =
                Some("put the whole text on one line, with `\\n` for each line break".into());
            found.fix = None;
        }
    }

    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        let folded =
            self.found.into_values().flat_map(|found| fold(found.described, found.count, SHOWN));
        let mut findings: Vec<_> = folded.collect();
        findings.sort_by_key(|found| found.span.start());
        findings
    }

    fn describe(&self, fault: Fault, span: Span) -> Diagnostic {
        let written = Encoding::Utf8.decode(&self.text[span.range()]);
        let entry = |message: &str, help| LOCALISATION_ENTRY.at(span, message).with_help(help);
        let markup = |message: &str, help| LOCALISATION_MARKUP.at(span, message).with_help(help);
        let quote_at = |offset: usize| Edit::insert(offset, "\"");
        // A typographic quote in place of the plain one is to be replaced, not enclosed.
        let has_curly_quote = written.contains(['“', '”', '„']);
        let quoting = |title, edits: Vec<Edit>| match has_curly_quote || written.contains('#') {
            true => Fix::guess(title, edits),
            false => Fix::safe(title, edits),
        };
        match fault {
            Fault::MergeMarker => entry(
                "this marker of a merge conflict was left in the file",
                "keep one side of the conflict, and remove the lines with markers",
            ),
            Fault::HeaderWithoutColon => (LOCALISATION_HEADER
                .at(span, "this header lacks its colon"))
            .with_fix(Fix::safe("add the `:`", [Edit::insert(span.end(), ":")])),
            Fault::NoEntry => entry(
                "this line is neither an entry nor a comment",
                "write `key: \"text\"` on one line, or start a comment with `#`",
            ),
            Fault::NoColon => entry("this key has no colon after it", "write `key: \"text\"`"),
            Fault::BlankInKey => entry(
                &format!("the key {} has a blank in it", quoted(&written)),
                "join its words with `_`",
            ),
            Fault::SignInKey => entry(
                &format!("the key {} has a sign that keys cannot hold", quoted(&written)),
                "keep to letters, digits and `_ . - '`",
            )
            .with_severity(Severity::Warning),
            Fault::BlankBeforeColon => {
                entry("a blank stands between this key and its colon", "remove it")
                    .with_fix(Fix::safe("remove the blank", [Edit::delete(span)]))
            }
            Fault::BlankBeforeNumber => {
                entry("a blank stands between the colon and the number", "write `key:0 \"text\"`")
                    .with_fix(Fix::safe("remove the blank", [Edit::delete(span)]))
            }
            Fault::BeforeText => entry(
                &format!("{} stands before the opening quote", quoted(&written)),
                "only a number may follow the colon",
            ),
            Fault::NoText => entry("this key has no text", "write `\"\"` for an empty one"),
            Fault::NoQuotes => entry("this text has no quotes", "put it between plain `\"`")
                .with_fix(Fix::guess(
                    "add the quotes",
                    [quote_at(span.start()), quote_at(span.end())],
                )),
            Fault::NoOpeningQuote => {
                entry("this text lacks its opening quote", "start it with a plain `\"`")
                    .with_fix(Fix::guess("add the `\"`", [quote_at(span.start())]))
            }
            Fault::NoClosingQuote => {
                let is_fatal = self.dialect == Dialect::Hoi4;
                entry("this text lacks its closing quote", "end it with a plain `\"`")
                    .with_severity(if is_fatal { Severity::Error } else { Severity::Warning })
                    .with_fix(quoting("add the `\"`", vec![quote_at(span.end())]))
            }
            Fault::AfterText => entry(
                &format!(
                    "{} comes after the last quote, so it is no part of the text",
                    quoted(&written)
                ),
                "move the quote to the end, or start a comment with `#`",
            )
            .with_severity(Severity::Warning),
            Fault::QuoteInComment => entry(
                "a text runs to the last quote of its line, so this comment is part of it",
                "take the quotes out of the comment, or give it a line of its own",
            )
            .with_severity(Severity::Note),
            Fault::SecondEntry => entry(
                &format!("the entry {} is read as part of the text before it", quoted(&written)),
                "give it a line of its own",
            )
            .with_severity(Severity::Warning),
            Fault::DoubledQuote => {
                entry("this quote is doubled, and shows in the text", "remove it")
                    .with_severity(Severity::Warning)
                    .with_fix(Fix::guess("remove the quote", [Edit::delete(span)]))
            }
            Fault::BrokenReference => {
                markup("this `$` has no partner", "write a reference as `$key$`, without blanks")
            }
            Fault::LoneDollar => markup("this `$` has no partner", "write `$$` for a dollar sign")
                .with_severity(Severity::Note),
            Fault::UnclosedCommand => {
                markup("this `[` is never closed", "add its `]`, or write `[[` for a plain bracket")
            }
            Fault::UnopenedCommand => {
                markup("this `]` closes no command", "add the `[` that it belongs to, or remove it")
            }
            Fault::BareCommand => markup(
                &format!("{} has no brackets, so it shows as it is written", quoted(&written)),
                "put it between `[` and `]`",
            ),
            Fault::UnpairedInCommand => markup(
                "the parentheses or single quotes of this command do not pair up",
                "write `[Function('argument')]`",
            ),
            Fault::ColourWithoutCode => markup(
                "this `§` names no colour",
                "write `§!` to end a colour, or a letter to start one",
            ),
            Fault::FormatWithoutTag => {
                markup("this `#` does not end the formatting before it", "write `#!`")
            }
            Fault::LeftOpen => markup(
                &format!(
                    "{} is never ended, and goes on into the text that follows",
                    quoted(&written)
                ),
                if self.dialect == Dialect::Newer {
                    "end it with `#!`"
                } else {
                    "end it with `§!`"
                },
            )
            .with_severity(Severity::Note),
            Fault::UnpairedPound => markup("this `£` has no partner", "write an icon as `£name£`")
                .with_severity(Severity::Note),
            Fault::UnendedIcon => {
                markup(&format!("the icon {} lacks its `!`", quoted(&written)), "write `@name!`")
                    .with_fix(Fix::guess("add the `!`", [Edit::insert(span.end(), "!")]))
            }
        }
    }
}
