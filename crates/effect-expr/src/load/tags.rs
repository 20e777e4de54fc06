//! Expanded text to tags. It looks like XML, but the game takes much that an XML parser refuses:
//! repeated attributes, no blank between two, and a bare `&`.

use logos::{Lexer, Logos};
use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Edit, Fix, Severity, Span};

use crate::rules;

/// A stretch of the expanded text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slice<'t> {
    pub text: &'t str,
    pub span: Span,
}

/// `name="value"`. The name is empty in `<color-a ="1">`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair<'t> {
    pub name: Slice<'t>,
    pub value: Slice<'t>,
}

#[derive(Debug, Default)]
pub(super) struct StartTag<'t> {
    pub name: Slice<'t>,
    pub pairs: Vec<Pair<'t>>,
    pub span: Span,
    /// Whether it has its `>`.
    pub is_ended: bool,
    /// Whether it ends in `/>`.
    pub is_empty: bool,
}

pub(super) enum Item<'t> {
    Start(StartTag<'t>),
    End(Slice<'t>),
    Text(Slice<'t>),
}

#[derive(Logos, Clone, Copy, PartialEq)]
enum Outside {
    #[token("<!--")]
    Comment,
    #[regex("<[?!][^>-][^>]*>?")]
    Declaration,
    #[regex("<[A-Za-z_][A-Za-z0-9_.:-]*")]
    Start,
    #[regex(r"</[A-Za-z0-9_.:-]*[ \t-\r]*>?")]
    End,
    #[regex("[^<]+")]
    Text,
}

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t-\r]+")]
enum Inside {
    #[regex("[A-Za-z0-9_.:-]+")]
    Word,
    #[token("=")]
    Equals,
    #[regex(r#""[^"]*"?|'[^'<>]*'?"#)]
    Quoted,
    #[token(">")]
    Close,
    #[token("/>")]
    CloseEmpty,
    #[token("<!--")]
    Comment,
    #[token("<")]
    NextTag,
}

/// Reads one item after another, and reports what is wrong inside a tag.
pub(super) struct Tags<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Slice<'t> {
    /// `part`, which lies inside this slice.
    pub fn part(self, part: &'t str) -> Self {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        Self { text: part, span: Span::new(0, part.len()).shifted(self.span.start() + offset) }
    }

    pub fn trim(self) -> Self {
        self.part(self.text.trim_ascii())
    }
}

impl<'t> Tags<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0 }
    }

    pub fn next(&mut self, report: &mut Report) -> Option<Item<'t>> {
        loop {
            let (token, slice) = self.token::<Outside>()?;
            match token {
                Some(Outside::Comment) => self.skip_comment(slice.span, report),
                Some(Outside::Declaration) => {}
                Some(Outside::Start) => return Some(Item::Start(self.start_tag(slice, report))),
                Some(Outside::End) => return Some(end_tag(slice, report)),
                Some(Outside::Text) if slice.text.trim_ascii().is_empty() => {}
                Some(Outside::Text) => return Some(Item::Text(slice.trim())),
                None => report.push(rules::MARKUP.at(slice.span, "this `<` starts no tag")),
            }
        }
    }

    /// `start_tag := "<" name (name? "=" quoted)* (">" | "/>")`
    fn start_tag(&mut self, opening: Slice<'t>, report: &mut Report) -> StartTag<'t> {
        let mut tag = StartTag {
            name: opening.part(&opening.text[1..]),
            span: opening.span,
            ..StartTag::default()
        };
        loop {
            match self.token::<Inside>() {
                Some((Some(end @ (Inside::Close | Inside::CloseEmpty)), slice)) => {
                    let (span, is_empty) = (tag.span.cover(slice.span), end == Inside::CloseEmpty);
                    return StartTag { span, is_ended: true, is_empty, ..tag };
                }
                Some((Some(Inside::Word), name)) if self.take(Inside::Equals).is_some() => {
                    tag.pairs
                        .extend(self.value(name.span, report).map(|value| Pair { name, value }));
                }
                Some((Some(Inside::Equals), equals)) => {
                    let name = equals.part(&equals.text[..0]);
                    tag.pairs
                        .extend(self.value(equals.span, report).map(|value| Pair { name, value }));
                }
                Some((Some(Inside::Comment), mark)) => {
                    let found = rules::MARKUP.at(mark.span, "this comment is inside a tag");
                    report.push(
                        found
                            .with_severity(Severity::Warning)
                            .with_help("start the line with `%//` instead"),
                    );
                    self.skip_comment(mark.span, report);
                }
                next @ (None | Some((Some(Inside::NextTag), _))) => {
                    self.at = next.map_or(self.at, |(_, slice)| slice.span.start());
                    let found = rules::MARKUP.at(opening.span, "this tag has no `>`");
                    report.push(
                        found.with_fix(Fix::guess(
                            "end the tag",
                            [Edit::insert(tag.span.end(), ">")],
                        )),
                    );
                    return tag;
                }
                Some((_, stray)) => {
                    let found = rules::MARKUP
                        .at(stray.span, format!("{} is not an attribute", quoted(stray.text)));
                    report.push(
                        found
                            .with_severity(Severity::Warning)
                            .with_help("an attribute is `name=\"value\"`"),
                    );
                }
            }
            tag.span = Span::new(tag.span.start(), self.at);
        }
    }

    fn value(&mut self, name: Span, report: &mut Report) -> Option<Slice<'t>> {
        if let Some(bare) = self.take(Inside::Word) {
            let quotes = [bare.span.start(), bare.span.end()].map(|at| Edit::insert(at, "\""));
            let found = rules::MARKUP.at(bare.span, "this value has no quotes");
            report.push(found.with_fix(Fix::guess("put it in quotes", quotes)));
            return Some(bare);
        }
        let Some(written) = self.take(Inside::Quoted) else {
            report.push(rules::MARKUP.at(name, "this attribute has no value in quotes"));
            return None;
        };
        let (quote, inner) = written.text.split_at(1);
        // A value that runs up to the next attribute's `="` has lost its own closing quote.
        if let Some(value) = inner.strip_suffix(quote).filter(|value| !value.ends_with('=')) {
            return Some(written.part(value));
        }
        let value = written.part(before_lost_quote(inner));
        self.at = value.span.end();
        let found = rules::MARKUP.at(written.part(quote).span, "this quote is never closed");
        report.push(found.with_fix(Fix::guess("close the quote", [Edit::insert(self.at, quote)])));
        Some(value)
    }

    fn skip_comment(&mut self, opening: Span, report: &mut Report) {
        let end = self.text[self.at..].find("-->").map(|found| self.at + found + "-->".len());
        if end.is_none() {
            report.push(
                rules::MARKUP
                    .at(opening, "this comment is never closed")
                    .with_help("end it with `-->`"),
            );
        }
        self.at = end.unwrap_or(self.text.len());
    }

    /// The next token if it is `wanted`; otherwise nothing is read.
    fn take(&mut self, wanted: Inside) -> Option<Slice<'t>> {
        let before = self.at;
        let taken = self.token().filter(|(token, _)| *token == Some(wanted));
        self.at = if taken.is_some() { self.at } else { before };
        taken.map(|(_, slice)| slice)
    }

    fn token<T: Logos<'t, Source = str, Extras = ()>>(&mut self) -> Option<(Option<T>, Slice<'t>)> {
        let mut lexer = Lexer::<T>::new(&self.text[self.at..]);
        let token = lexer.next()?.ok();
        let span = Span::from(lexer.span()).shifted(self.at);
        self.at = span.end();
        Some((token, Slice { text: lexer.slice(), span }))
    }
}

fn end_tag<'t>(written: Slice<'t>, report: &mut Report) -> Item<'t> {
    let name = written.part(written.text[2..].trim_end_matches('>').trim_ascii_end());
    if !written.text.ends_with('>') {
        let found = rules::MARKUP.at(written.trim().span, "this tag has no `>`");
        report
            .push(found.with_fix(Fix::guess("end the tag", [Edit::insert(name.span.end(), ">")])));
    }
    Item::End(name)
}

/// The text up to the end of the tag, or up to the next attribute's name.
fn before_lost_quote(text: &str) -> &str {
    let value = match text.find('>') {
        Some(end) => text[..end].trim_end_matches('/'),
        None if text.ends_with(['"', '\'']) => {
            text.rsplit_once([' ', '\t', '\n']).map_or(&text[..0], |(value, _)| value)
        }
        None => text,
    };
    value.trim_ascii_end()
}
