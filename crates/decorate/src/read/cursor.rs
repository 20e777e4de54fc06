//! Walking a file's tokens. Most of a file has nothing to do with states, so the readers pick out
//! what they need and check only that strings, comments and braces are closed.

use std::iter::Peekable;

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Severity, Span, names};

use super::Item;
use crate::syntax::token::{Kind, Token, unclosed};
use crate::{limits, rules};

pub(super) struct Cursor<'t, 'r, I: Iterator<Item = Token<'t>>> {
    tokens: Peekable<I>,
    /// The last token taken.
    pub last: Span,
    /// Whether a string or comment had no end, which explains any missing brace.
    is_cut_short: bool,
    pub report: &'r mut Report,
}

impl<'t, 'r, I: Iterator<Item = Token<'t>>> Cursor<'t, 'r, I> {
    pub fn new(tokens: I, report: &'r mut Report) -> Self {
        Self { tokens: tokens.peekable(), last: Span::default(), is_cut_short: false, report }
    }

    pub fn take(&mut self) -> Option<Token<'t>> {
        self.take_if(|_| true)
    }

    pub fn take_if(&mut self, wanted: impl FnOnce(&Token<'t>) -> bool) -> Option<Token<'t>> {
        let token = self.tokens.next_if(wanted)?;
        self.last = token.span;
        if token.kind == Kind::Word && !token.text.is_ascii() {
            self.check_spaces(token);
        } else if token.kind == Kind::Unclosed {
            self.is_cut_short = true;
            let opener = Span::new(0, 1 + usize::from(token.text.starts_with(['/', '@'])));
            self.error(opener.shifted(token.span.start()), &unclosed(&token));
        }
        Some(token)
    }

    pub fn take_symbol(&mut self, symbol: &str) -> Option<Span> {
        self.take_if(|token| token.is(symbol)).map(|token| token.span)
    }

    pub fn error(&mut self, span: Span, message: &str) {
        if !self.report.is_full(&rules::SYNTAX, None) {
            self.report.push(rules::SYNTAX.at(span, message));
        }
    }

    /// Text pasted from a web page can have spaces that join two words into one.
    fn check_spaces(&mut self, word: Token<'t>) {
        if let Some((at, space)) =
            word.text.match_indices(char::is_whitespace).find(|found| !found.1.is_ascii())
            && !word.text.starts_with('\'')
        {
            let span = Span::new(at, at + space.len()).shifted(word.span.start());
            let found = rules::SYNTAX
                .at(span, "this is a special space, which the game takes for a letter");
            self.report
                .push(found.with_fix(Fix::safe("write a plain space", [Edit::replace(span, " ")])));
        }
    }

    /// Reports a word that starts a line of `file` and is one slip from a keyword, since all that it
    /// begins would go unread.
    pub fn check_spelling(&mut self, word: Token<'t>, keywords: &[&str], file: &str) {
        let before = file[..word.span.start()].trim_end_matches([' ', '\t', '\u{feff}']);
        if word.kind == Kind::Word
            && (before.is_empty() || before.ends_with('\n'))
            && let Some(keyword) = names::within(1, word.text, keywords)
        {
            let found =
                rules::SYNTAX.at(word.span, format!("{} is not a keyword", quoted(word.text)));
            self.report.push(found.with_near_name(Some(keyword)));
        }
    }

    /// The next token inside the braces that `open` began, or `None` after the closing one.
    pub fn take_inside(&mut self, open: Span) -> Option<Token<'t>> {
        let token = self.take();
        if token.is_none() {
            self.never_closed(open);
        }
        token.filter(|token| !token.is("}"))
    }

    /// Skips to the brace that closes `open`, and says whether there is one.
    pub fn skip_braces(&mut self, open: Span) -> bool {
        let mut depth = 1_usize;
        while let Some(token) = self.take() {
            depth = depth + usize::from(token.is("{")) - usize::from(token.is("}"));
            if depth == 0 {
                return true;
            }
        }
        self.never_closed(open);
        false
    }

    /// Deals with a token outside any section that begins nothing of interest.
    pub fn skip(&mut self, token: Token<'t>) {
        if token.is("{") {
            self.skip_braces(token.span);
        } else if token.is("}") && !self.report.is_full(&rules::SYNTAX, None) {
            let fix = Fix::guess("remove the brace", [Edit::delete(token.span)]);
            self.report.push(rules::SYNTAX.at(token.span, "this `}` closes nothing").with_fix(fix));
        }
    }

    pub fn never_closed(&mut self, open: Span) {
        if !std::mem::replace(&mut self.is_cut_short, self.tokens.peek().is_none()) {
            self.error(open, "this `{` is never closed");
        }
    }

    /// The items that `item` makes of each token at the top level.
    pub fn items(mut self, item: impl Fn(&mut Self, Token<'t>) -> Option<Item>) -> Vec<Item> {
        let mut items = Vec::new();
        while let Some(token) = self.take() {
            if items.len() == limits::DEFINITIONS {
                self.report.push(rules::limit(token.span, limits::DEFINITIONS, "definitions"));
                break;
            }
            items.extend(item(&mut self, token));
        }
        items
    }
}

/// The tokens before a comment that is never closed, which gives the `warning`. Both engines end a
/// comment with its file, and mods switch off their last definitions so.
pub(super) fn until_open_comment<'t>(
    tokens: impl Iterator<Item = Token<'t>>,
    warning: &mut Option<Diagnostic>,
) -> impl Iterator<Item = Token<'t>> {
    tokens.take_while(|token| {
        if token.kind == Kind::Unclosed && token.text.starts_with('/') {
            let opener = Span::new(0, "/*".len()).shifted(token.span.start());
            let found = rules::SYNTAX.at(opener, unclosed(token));
            *warning = Some(found.with_severity(Severity::Warning));
        }
        warning.is_none()
    })
}
