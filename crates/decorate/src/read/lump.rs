//! The actors, constants and includes of a ZDoom DECORATE lump.

use std::sync::Arc;

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Edit, Fix, Span};

use super::body::Body;
use super::cursor::{Cursor, until_open_comment};
use super::{Item, Name, Section, SectionKind, properties};
use crate::rules;
use crate::syntax::ast::Dialect;
use crate::syntax::number::integer;
use crate::syntax::text::BlockText;
use crate::syntax::token::{Kind, Token};
use crate::syntax::zdoom::lexer;

/// What starts a definition.
const KEYWORDS: [&str; 7] =
    ["actor", "const", "enum", "damagetype", "pickup", "breakable", "projectile"];

pub(super) fn items(
    file: &str,
    start: usize,
    line_ending: &'static str,
    report: &mut Report,
) -> Vec<Item> {
    let tokens = lexer::tokens(&file[start..], start).filter(|token| token.kind != Kind::Newline);
    let mut open_comment = None;
    let tokens = until_open_comment(tokens, &mut open_comment);
    let items = Cursor::new(tokens, report).items(|cursor, token| {
        if token.is("#")
            && let Some(include) = cursor.take_if(|token| token.is_word("include"))
        {
            Some(Item::Directive(Name::of(include.word()), vec![cursor.actor_name(file)?]))
        } else if token.is_word("actor") {
            cursor.actor(token.span, file, line_ending).map(Item::Section)
        } else if ["const", "enum", "native"].iter().any(|keyword| token.is_word(keyword)) {
            Some(cursor.constants(token, file))
        } else {
            cursor.other(token, file)
        }
    });
    report.extend(open_comment);
    items
}

impl<'t, I: Iterator<Item = Token<'t>>> Cursor<'t, '_, I> {
    fn actor(
        &mut self,
        keyword: Span,
        file: &'t str,
        line_ending: &'static str,
    ) -> Option<Section> {
        let (mut actor, mut body) = (Section::new(SectionKind::Actor, keyword), Body::default());
        let Some(open) = self.header(&mut actor, &mut body, file) else {
            self.skip_definition();
            return None;
        };
        let (mut others, mut depth) = (Vec::new(), 0);
        let is_closed = loop {
            let Some(token) = self.take() else { break false };
            if token.is("}") && depth == 0 {
                break true;
            } else if token.is_word("states") {
                if !actor.blocks.is_empty() {
                    body.new_forms.push((token.span, "several `States` in one actor"));
                }
                let span = self.state_block(token.span, &mut body);
                actor.blocks.extend(
                    span.map(|span| BlockText::literal(file, span, Dialect::ZDoom, line_ending)),
                );
            } else {
                depth += i32::from(token.is("{")) - i32::from(token.is("}"));
                others.push(token);
            }
        };
        if is_closed {
            properties::read(others, file, &mut body, self.report);
        } else {
            self.never_closed(open);
        }
        actor.span = actor.span.cover(self.last);
        Some(Section { body: Some(Arc::new(body)), ..actor })
    }

    /// `header := name (":" parent)? ("replaces" name)? number? "native"? "{"`, giving the brace.
    fn header(&mut self, actor: &mut Section, body: &mut Body, file: &str) -> Option<Span> {
        actor.name = self.actor_name(file);
        actor.parent = self.take_symbol(":").and_then(|_| self.actor_name(file));
        while let Some(word) = self.actor_name(file) {
            let number = integer(&word.text);
            if let Some((_, earlier)) = body.editor_number.filter(|_| !word.is("native")) {
                let found =
                    rules::MALFORMED.at(earlier, "the editor number must come last in the header");
                self.report.push(found.with_help("the order is parent, `replaces`, editor number"));
            }
            if word.is("replaces") {
                body.replaces = self.actor_name(file);
            } else if number.is_some_and(|number| !(-1..=32767).contains(&number)) {
                self.error(word.span, "an editor number must lie between -1 and 32767");
            } else if let Some(number) = number {
                body.editor_number = Some((number, word.span));
            } else if !word.is("native") {
                self.error(word.span, "expected `:`, `replaces`, an editor number or `{`");
                return None;
            }
        }
        let open = self.take_if(|token| token.is("{") && actor.name.is_some());
        if open.is_none() {
            self.error(actor.span.cover(self.last), "expected an actor's name and then `{`");
        }
        open.map(|open| open.span)
    }

    /// A string, or everything up to a blank, a colon or a brace: `Ammo_5-7mm` is one name.
    fn actor_name(&mut self, file: &str) -> Option<Name> {
        let is_part = |token: &Token<'_>| !token.is(":") && !token.is("{") && !token.is("}");
        let first = self.take_if(is_part)?;
        if first.kind == Kind::Quoted {
            return Some(Name::of(first.word()));
        }
        let mut span = first.span;
        while let Some(next) = self.take_if(|next| next.span.start() == span.end() && is_part(next))
        {
            span = span.cover(next.span);
        }
        Some(Name::new(&file[span.range()], span))
    }

    /// `state_block := ("(" use,* ")")? "{" .. "}"`, giving what lies between the braces.
    pub(super) fn state_block(&mut self, keyword: Span, body: &mut Body) -> Option<Span> {
        if let Some(open) = self.take_symbol("(") {
            while self.take_if(|use_| use_.kind == Kind::Word || use_.is(",")).is_some() {}
            self.take_symbol(")");
            body.new_forms.push((open.cover(self.last), "a list of uses after `States`"));
        }
        let Some(brace) = self.take_symbol("{") else {
            self.error(keyword, "expected `{` after `States`");
            return None;
        };
        self.skip_braces(brace).then(|| Span::new(brace.end(), self.last.start()))
    }

    fn constants(&mut self, keyword: Token<'t>, file: &'t str) -> Item {
        let mut tokens = vec![keyword];
        while !tokens.last().is_some_and(|last| last.is(";"))
            && let Some(token) = self.take_if(|token| !starts_definition(token))
        {
            tokens.push(token);
        }
        let mut body = Body::default();
        properties::read(tokens, file, &mut body, self.report);
        Item::Constants(body.members.into_iter().map(|(_, name)| name).collect())
    }

    /// A damage type, a decoration of the old kind, or a fault.
    fn other(&mut self, token: Token<'t>, file: &str) -> Option<Item> {
        let is_keyword = starts_definition(&token) && token.kind == Kind::Word;
        let name = if is_keyword {
            self.actor_name(file)
        } else {
            (token.kind == Kind::Word).then(|| Name::of(token.word()))
        };
        if name.is_some()
            && let Some(open) = self.take_symbol("{")
        {
            self.skip_braces(open);
            let inside = file[open.end()..self.last.end()].to_ascii_lowercase();
            if !token.is_word("damagetype") && !inside.contains("frames") {
                let found = rules::MALFORMED.at(
                    token.span,
                    "without `actor`, this is a decoration of the old kind, which needs `Frames`",
                );
                self.report.push(found.with_help("start the definition with `actor`"));
            }
            return name.filter(|_| !token.is_word("damagetype")).map(Item::ClassName);
        }
        if token.is(";") {
            let found =
                rules::MALFORMED.at(token.span, "in DECORATE, no semicolon follows an actor");
            self.report.push(found.with_fix(Fix::safe("remove it", [Edit::delete(token.span)])));
        } else if token.is("}") {
            self.skip(token);
        } else if token.kind != Kind::Unclosed {
            let found =
                rules::SYNTAX.at(token.span, format!("{} is not a keyword", quoted(token.text)));
            let near = modlang_base::names::within(1, token.text, KEYWORDS).filter(|_| !is_keyword);
            // A word with a special space has its own finding.
            if token.text.is_ascii() || !token.text.contains(char::is_whitespace) {
                self.report.push(found.with_near_name(near));
            }
            if token.is("{") {
                self.skip_braces(token.span);
            }
            self.skip_definition();
        }
        None
    }

    /// After a fault, goes on at the next definition.
    fn skip_definition(&mut self) {
        while let Some(token) =
            self.take_if(|token| !starts_definition(token) || token.is_word("projectile"))
        {
            if token.is("{") {
                self.skip_braces(token.span);
            }
        }
    }
}

fn starts_definition(token: &Token<'_>) -> bool {
    token.is("#") || KEYWORDS.iter().any(|keyword| token.is_word(keyword))
}
