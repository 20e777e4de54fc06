//! The actors and includes of a ZDoom DECORATE lump.

use modlang_base::Span;
use modlang_base::report::Report;

use super::cursor::{Cursor, until_open_comment};
use super::{Item, Name, Section, SectionKind};

use crate::syntax::ast::Dialect;
use crate::syntax::number::integer;
use crate::syntax::text::BlockText;
use crate::syntax::token::{Kind, Token};
use crate::syntax::zdoom::lexer;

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
        if token.is("#") {
            let include = cursor.take_if(|token| token.is_word("include"))?;
            let path = cursor.actor_name(file)?;
            Some(Item::Directive(Name::of(include.word()), vec![path]))
        } else if token.is_word("actor") {
            let mut actor = Section::new(SectionKind::Actor, token.span);
            let open = cursor.header(&mut actor, file)?;
            let spans = cursor.state_blocks(open).into_iter();
            let block = |span| BlockText::literal(file, span, Dialect::ZDoom, line_ending);
            actor.blocks = spans.map(block).collect();
            actor.span = actor.span.cover(cursor.last);
            Some(Item::Section(actor))
        } else {
            cursor.check_spelling(token, &["actor"], file);
            cursor.skip(token);
            None
        }
    });
    report.extend(open_comment);
    items
}

impl<'t, I: Iterator<Item = Token<'t>>> Cursor<'t, '_, I> {
    /// `header := name (":" parent)? ("replaces" name)? number? "native"? "{"`, giving the brace.
    fn header(&mut self, actor: &mut Section, file: &str) -> Option<Span> {
        actor.name = self.actor_name(file);
        actor.parent = self.take_symbol(":").and_then(|_| self.actor_name(file));
        while let Some(word) = self.actor_name(file) {
            let number = integer(&word.text);
            if word.is("replaces") {
                self.actor_name(file);
            } else if number.is_some_and(|number| !(-1..=32767).contains(&number)) {
                self.error(word.span, "an editor number must lie between -1 and 32767");
            } else if number.is_none() && !word.is("native") {
                self.error(word.span, "expected `:`, `replaces`, an editor number or `{`");
                return None;
            }
        }
        let open = self.take_symbol("{").filter(|_| actor.name.is_some());
        if open.is_none() {
            self.error(actor.span.cover(self.last), "expected an actor's name and then `{`");
        }
        open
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

    /// Reads an actor's body, and gives the inside of each `States [(uses)] { }`.
    fn state_blocks(&mut self, open: Span) -> Vec<Span> {
        let mut blocks = Vec::new();
        while let Some(token) = self.take_inside(open) {
            if token.is("{") {
                self.skip_braces(token.span);
            } else if token.is_word("states") {
                if self.take_symbol("(").is_some() {
                    while self.take_if(|use_| use_.kind == Kind::Word || use_.is(",")).is_some() {}
                    self.take_symbol(")");
                }
                match self.take_symbol("{") {
                    Some(brace) if self.skip_braces(brace) => {
                        blocks.push(Span::new(brace.end(), self.last.start()));
                    }
                    Some(_) => {}
                    None => self.error(token.span, "expected `{` after `States`"),
                }
            }
        }
        blocks
    }
}
