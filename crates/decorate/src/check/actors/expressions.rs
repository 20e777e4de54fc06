//! The code of an actor's states and defaults: its operators, and the names in it.

use modlang_base::Span;
use modlang_base::text::{counted, quoted};

use super::ActorChecker;
use crate::engine::{CONSTANTS, FUNCTIONS, Function, Port};
use crate::read::body::MemberKind;
use crate::rules;
use crate::syntax::ast::Code;
use crate::syntax::brackets::Bracketed;
use crate::syntax::number::is_float;
use crate::syntax::text::decode;
use crate::syntax::token::{Kind, Token};
use crate::syntax::zdoom::lexer;

const KEYWORDS: &str = "break continue do else false for if null return true while";

/// The functions that the compiler itself provides for expressions: in every port, and in the newer ones.
const INTRINSICS: &str = "abs acs_namedexecutewithresult callacs checkclass cos frandom frandompick ispointerequal random random2 randompick sin sqrt";
const NEWER_INTRINSICS: &str = "acos asin atan atan2 bool ceil clamp cosh exp float floor int log log10 max min round sinh state tan tanh vectorangle";

/// A piece of code, read from left to right.
pub(super) struct Walk<'t> {
    pub code: Bracketed<'t>,
    /// For each token, whether it is a bare string or has been judged, and so is no name to look up.
    pub is_settled: Vec<bool>,
}

impl<'t> Walk<'t> {
    fn new(text: &'t str, start: usize) -> Self {
        let code = Bracketed::new(lexer::tokens(text, start));
        Self { is_settled: vec![false; code.tokens.len()], code }
    }
}

impl ActorChecker<'_, '_> {
    pub fn check_code(&mut self, code: &Code<'_>) {
        let is_zscript = self.placed.body.is_zscript();
        let text = decode(&self.placed.file.bytes()[code.span().range()]);
        let mut walk = Walk::new(&text, code.span().start());
        match code {
            Code::Call(_) if is_zscript => self.check_call(&mut walk, 0),
            Code::Call(_) => {
                self.check_operators(&walk.code.tokens);
                self.check_call(&mut walk, 0);
            }
            Code::Function(span, _) if self.class.within.port.is_some_and(Port::is_old) => {
                return self
                    .only_in_gzdoom(Span::new(0, 1).shifted(span.start()), "anonymous functions");
            }
            Code::Function(..) => {}
        }
        if !is_zscript {
            self.check_names(&mut walk);
        }
    }

    pub fn check_expression(&mut self, span: Span) {
        let text = decode(&self.placed.file.bytes()[span.range()]);
        let mut walk = Walk::new(&text, span.start());
        self.check_operators(&walk.code.tokens);
        self.check_names(&mut walk);
    }

    /// Finds two values with no operator between them, or an operator that lacks its second.
    fn check_operators(&mut self, tokens: &[Token<'_>]) {
        let is_among = |symbols: &str, token: &Token<'_>| {
            token.kind == Kind::Symbol && symbols.contains(token.text)
        };
        let is_fault = |&index: &usize| {
            let (before, token) = (&tokens[index - 1], &tokens[index]);
            let is_increment =
                index > 1 && is_among("+-", before) && tokens[index - 2].is(before.text);
            let is_apart = before.span.end() < token.span.start();
            token.kind == Kind::Word && (before.kind == Kind::Word || before.is(")"))
                || is_among("+-*/%&|^<>=!,", before)
                    && !is_increment
                    && (is_among(",)", token) || is_apart && is_among("*/%&|^<>", token))
        };
        if let Some(token) = (1..tokens.len()).find(is_fault).map(|index| tokens[index]) {
            let message = format!("{} cannot stand here in an expression", quoted(token.text));
            self.tell(rules::MALFORMED.at(token.span, message));
        }
    }

    fn check_names(&mut self, walk: &mut Walk<'_>) {
        let is_among =
            |words: &str, token: &Token<'_>| words.split(' ').any(|word| token.is_word(word));
        let has_newer = self.class.within.port != Some(Port::ZDoom);
        for index in 0..walk.code.tokens.len() {
            let token = walk.code.tokens[index];
            let is_member = index > 0 && walk.code.is(index - 1, ".");
            if token.kind != Kind::Word
                || walk.is_settled[index]
                || is_member
                || token.text.starts_with('\'')
                || is_among(KEYWORDS, &token)
            {
                continue;
            }
            let is_call = walk.code.is(index + 1, "(");
            let is_intrinsic =
                is_among(INTRINSICS, &token) || has_newer && is_among(NEWER_INTRINSICS, &token);
            if is_intrinsic && walk.code.is(index + 1, "[") {
                // The name of a random generator.
                walk.is_settled.iter_mut().skip(index + 2).take(1).for_each(|name| *name = true);
            } else if is_intrinsic && is_call {
                self.check_intrinsic(token, walk.code.arguments(index + 1).len());
            } else if is_call {
                self.check_call(walk, index);
            } else if walk.code.is(index + 1, "[") && !self.may_be_array(token) {
                self.tell(
                    rules::MALFORMED
                        .at(token.span, format!("{} is not an array", quoted(token.text))),
                );
            } else {
                self.check_value(token);
            }
        }
    }

    /// A name that is not known at all has a finding of its own.
    fn may_be_array(&self, name: Token<'_>) -> bool {
        let is_built_in = CONSTANTS.get(name.text).iter().any(|row| row.ports.cover(None));
        name.is_word("args") || !is_built_in && !is_float(name.text)
    }

    fn check_intrinsic(&mut self, name: Token<'_>, given: usize) {
        let fits = match name.text.to_ascii_lowercase().as_str() {
            "random" => given == 2 || given == 0,
            "frandom" => given == 2,
            "abs" | "sin" | "cos" | "sqrt" => given == 1,
            _ => true,
        };
        if !fits {
            let message =
                format!("{} cannot take {}", quoted(name.text), counted(given, "argument"));
            self.tell(rules::ARGUMENTS.at(name.span, message));
        }
    }

    fn check_value(&mut self, token: Token<'_>) {
        if token.text.starts_with(|first: char| first.is_ascii_digit()) {
            if !is_float(token.text)
                && !is_float(token.text.trim_end_matches(['f', 'F', 'u', 'U', 'l', 'L', 'e', 'E']))
            {
                self.tell(
                    rules::MALFORMED
                        .at(token.span, format!("{} is not a number", quoted(token.text))),
                );
            }
            return;
        }
        let name = token.text.split('.').next().unwrap_or(token.text).trim();
        let within = self.class.within;
        // In an anonymous function, an action without arguments needs no brackets.
        let is_function = |function: &Function| {
            self.has(&function.member)
                && (function.is_special || within.port.is_none_or(|port| !port.is_old()))
        };
        let is_known = CONSTANTS.get(name).iter().any(|row| self.has(row))
            || self.class.declares(MemberKind::Value, name)
            || within.constants.contains_key(&name.to_ascii_lowercase())
            || FUNCTIONS.get(name).iter().any(is_function)
            || self.class.declares(MemberKind::Function, name)
            || name.len() < token.text.len() && within.port.is_none_or(|port| !port.is_old());
        if !is_known {
            let kind =
                if name.starts_with("A_") { MemberKind::Function } else { MemberKind::Value };
            self.unknown(kind, name, token.span, &Vec::from_iter(CONSTANTS.get(name)));
        }
    }
}
