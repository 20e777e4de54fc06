//! The classes of a ZScript file: their members' names, their defaults and their states. The bodies
//! of functions are skipped.

use std::cell::RefCell;
use std::sync::Arc;

use modlang_base::Span;
use modlang_base::report::Report;

use super::body::{Body, Form, MemberKind, Setting};
use super::cursor::{Cursor, until_open_comment};
use super::{Item, Name, Section, SectionKind};
use crate::syntax::text::BlockText;
use crate::syntax::token::{Kind, Token};
use crate::syntax::zdoom::lexer;

/// No label is longer.
const LONGEST_LABEL: usize = 64;

pub(super) fn items(
    file: &str,
    start: usize,
    line_ending: &'static str,
    report: &mut Report,
) -> Vec<Item> {
    let strings = RefCell::new(Vec::new());
    let tokens = lexer::tokens(&file[start..], start).filter(|token| token.kind != Kind::Newline);
    let tokens = tokens.inspect(|token| {
        if (token.kind == Kind::Quoted || token.text.starts_with('\''))
            && token.text.len() <= LONGEST_LABEL
        {
            strings.borrow_mut().push(token.text.trim_matches(['"', '\'']).to_owned());
        }
    });
    let mut open_comment = None;
    let tokens = until_open_comment(tokens, &mut open_comment);
    let items = Cursor::new(tokens, report).items(|cursor, token| {
        if token.is("#") {
            let include = cursor.take_if(|token| token.is_word("include"))?;
            let path = cursor.take_if(|token| token.kind == Kind::Quoted)?;
            Some(Item::Directive(Name::of(include.word()), vec![Name::of(path.word())]))
        } else if token.is_word("const") {
            Some(Item::Constants(Vec::from_iter(cursor.identifier())))
        } else if token.is_word("enum") {
            Some(Item::Constants(cursor.enumerators()))
        } else if let Some(form) = cursor.class_form(token) {
            strings.borrow_mut().clear();
            let (class, mut body) = cursor.class(token.span, form, file, line_ending)?;
            if class.parent.is_none() && form == Form::Class && !class.name.as_ref()?.is("Actor") {
                return class.name.map(Item::ClassName);
            }
            body.strings = strings.take();
            Some(Item::Section(Section { body: Some(Arc::new(body)), ..class }))
        } else {
            cursor.check_spelling(token, &["class"], file);
            cursor.skip(token);
            None
        }
    });
    report.extend(open_comment);
    items
}

impl<'t, I: Iterator<Item = Token<'t>>> Cursor<'t, '_, I> {
    fn class_form(&mut self, token: Token<'t>) -> Option<Form> {
        let prefixed = [("extend", Form::Extension), ("mixin", Form::Mixin)];
        match prefixed.into_iter().find(|(prefix, _)| token.is_word(prefix)) {
            Some((_, form)) => self.take_if(|next| next.is_word("class")).map(|_| form),
            None => token.is_word("class").then_some(Form::Class),
        }
    }

    /// `class := name (":" parent)? ("replaces" name | flag)* ("{" member* "}" | ";" member*)`
    fn class(
        &mut self,
        keyword: Span,
        form: Form,
        file: &str,
        line_ending: &'static str,
    ) -> Option<(Section, Body)> {
        let mut class = Section::new(SectionKind::Actor, keyword);
        let mut body = Body { form, ..Body::default() };
        class.name = Some(self.identifier()?);
        class.parent = self.take_symbol(":").and_then(|_| self.identifier());
        while let Some(token) = self.take_if(|token| !token.is("{") && !token.is(";")) {
            body.is_abstract |= token.is_word("abstract");
            if token.is_word("replaces") {
                body.replaces = self.identifier();
            }
        }
        let open = self.take()?;
        while let Some(token) = if open.is(";") { self.take() } else { self.take_inside(open.span) }
        {
            if token.is_word("states") {
                let span = self.state_block(token.span, &mut Body::default());
                class.blocks.extend(span.map(|span| BlockText::zscript(file, span, line_ending)));
            } else {
                self.member(token, &mut body);
            }
        }
        class.span = class.span.cover(self.last);
        Some((class, body))
    }

    fn member(&mut self, first: Token<'t>, body: &mut Body) {
        let declared = [("property", MemberKind::Property), ("flagdef", MemberKind::Flag)];
        if first.is_word("default")
            && let Some(open) = self.take_symbol("{")
        {
            self.defaults(open, body);
        } else if first.is_word("enum") {
            body.members
                .extend(self.enumerators().into_iter().map(|name| (MemberKind::Value, name)));
        } else if first.is_word("mixin") {
            body.mixins.extend(self.identifier());
        } else if let Some((_, kind)) = declared.into_iter().find(|(word, _)| first.is_word(word)) {
            body.members.extend(self.identifier().map(|name| (kind, name)));
        } else {
            self.field_or_function(first, body);
        }
    }

    /// Reads up to a `;` or through a body. Its modifiers and types count as names too, which does no harm.
    fn field_or_function(&mut self, first: Token<'t>, body: &mut Body) {
        let (mut next, mut depth) = (Some(first), 0);
        while let Some(token) = next.filter(|token| !token.is(";")) {
            if token.is("{") {
                self.skip_braces(token.span);
                return;
            }
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            if token.kind == Kind::Word && depth == 0 {
                let is_function = self.take_symbol("(").is_some();
                depth += i32::from(is_function);
                let kind = if is_function { MemberKind::Function } else { MemberKind::Value };
                body.members.push((kind, Name::of(token.word())));
            }
            next = self.take_if(|token| !token.is("}"));
        }
    }

    /// `defaults := (("+" | "-") flag ";"? | property expression,* ";")*`
    fn defaults(&mut self, open: Span, body: &mut Body) {
        while let Some(token) = self.take_inside(open) {
            if token.is("+") || token.is("-") {
                body.flags.extend(self.identifier());
            } else if token.kind == Kind::Word {
                let values: Vec<_> =
                    std::iter::from_fn(|| self.take_if(|next| !next.is(";") && !next.is("}")))
                        .collect();
                let is_value = |token: &Token<'_>| token.kind != Kind::Symbol;
                let joined = values
                    .windows(2)
                    .find(|pair| pair.iter().all(is_value) && pair[1].kind == Kind::Word);
                if let Some(pair) = joined {
                    self.error(pair[0].span, "expected `,` or `;` after this");
                } else if self.take_symbol(";").is_none() {
                    self.error(self.last, "expected `;` after this");
                }
                let words = values.split(|value| value.is(",")).filter_map(|value| match value {
                    [only] => string(only),
                    _ => None,
                });
                body.properties
                    .push(Setting { name: Name::of(token.word()), words: words.collect() });
            } else {
                self.skip(token);
            }
        }
    }

    /// `enumerators := name (":" type)? "{" (name ("=" expression)?),* "}"`
    fn enumerators(&mut self) -> Vec<Name> {
        while self.take_if(|token| token.kind == Kind::Word || token.is(":")).is_some() {}
        let Some(open) = self.take_symbol("{") else { return Vec::new() };
        let mut names = Vec::from_iter(self.identifier());
        while let Some(token) = self.take_inside(open) {
            if token.is(",") {
                names.extend(self.identifier());
            }
        }
        names
    }

    fn identifier(&mut self) -> Option<Name> {
        self.take_if(|token| token.kind == Kind::Word).map(|token| Name::of(token.word()))
    }
}

/// The inside of a `"string"` or a `'name'`.
fn string(token: &Token<'_>) -> Option<Name> {
    let inside = Span::new(token.span.start() + 1, token.span.end() - 1);
    let is_string =
        token.kind == Kind::Quoted || token.kind == Kind::Word && token.text.starts_with('\'');
    is_string.then(|| Name::new(&token.text[1..token.text.len() - 1], inside))
}
