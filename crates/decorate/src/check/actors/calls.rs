//! The actions of an actor's states, their arguments, and the names in its expressions.

use std::ops::Range;

use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Edit, Fix, Severity, Span};

use super::ActorChecker;
use super::classes::Absence;
use crate::engine::{CONSTANTS, FLAGS, FUNCTIONS, Function, Parameter, Port};
use crate::load::lookup::Lookup;
use crate::read::Name;
use crate::read::body::MemberKind;
use crate::rules;
use crate::syntax::ast::Code;
use crate::syntax::brackets::Bracketed;
use crate::syntax::number::{integer, is_float};
use crate::syntax::text::decode;
use crate::syntax::token::{Kind, Token, cover};
use crate::syntax::zdoom::lexer;

const KEYWORDS: &str = "break continue do else false for if null return true while";

/// The functions that the compiler itself provides for expressions: in every port, and in the newer ones.
const INTRINSICS: &str = "abs acs_namedexecutewithresult callacs checkclass cos frandom frandompick ispointerequal random random2 randompick sin sqrt";
const NEWER_INTRINSICS: &str = "acos asin atan atan2 bool ceil clamp cosh exp float floor int log log10 max min round sinh state tan tanh vectorangle";

/// A piece of code, read from left to right.
struct Walk<'t> {
    code: Bracketed<'t>,
    /// For each token, whether it is a bare string or has been judged, and so is no name to look up.
    is_settled: Vec<bool>,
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

    /// Checks the call whose name is the token at `index`.
    fn check_call(&mut self, walk: &mut Walk<'_>, index: usize) {
        let Some(&name) = walk.code.tokens.get(index) else { return };
        walk.is_settled[index] = true;
        let has_brackets = walk.code.is(index + 1, "(");
        let arguments = if has_brackets { walk.code.arguments(index + 1) } else { Vec::new() };
        let rows = FUNCTIONS.get(name.text);
        let is_own = self.class.declares(MemberKind::Function, name.text)
            || name.text.contains('.') && self.placed.body.is_zscript();
        let misfits = |function: &&Function| {
            let kinds = function.parameters().zip(&arguments);
            let wrong = kinds.filter(|(wanted, given)| {
                self.misfit(*wanted, &walk.code.tokens[(*given).clone()]).is_some()
            });
            (wrong_count(function, arguments.len()).is_some(), wrong.count())
        };
        let Some(function) =
            rows.iter().filter(|row| !is_own && self.has(&row.member)).min_by_key(misfits)
        else {
            if !is_own {
                let elsewhere: Vec<_> = rows.iter().map(|row| &row.member).collect();
                self.unknown(MemberKind::Function, name.text, name.span, &elsewhere);
            }
            // Any single word may be a string without quotes.
            arguments
                .iter()
                .filter(|range| range.len() == 1)
                .for_each(|range| walk.is_settled[range.start] = true);
            return;
        };
        if has_brackets && arguments.is_empty() && function.required == 0 && !function.is_special {
            self.only_in_gzdoom(
                cover(&walk.code.tokens[index + 1..walk.code.after(index + 1)]),
                "empty brackets after an action",
            );
        }
        let is_named = |range: &Range<usize>| walk.code.is(range.start + 1, ":");
        if let Some(wanted) = wrong_count(function, arguments.len()) {
            let message =
                format!("{} takes {wanted}, not {}", quoted(function.member.name), arguments.len());
            self.tell(
                rules::ARGUMENTS.at(name.span, message).with_label("the engine refuses to start"),
            );
        }
        let in_order = arguments.iter().take_while(|range| !is_named(range)).count();
        for (wanted, range) in function.parameters().zip(&arguments[..in_order]) {
            self.check_argument(wanted, walk, range.clone());
        }
        self.check_named_member(
            function,
            arguments.first().map(|range| &walk.code.tokens[range.clone()]),
        );
    }

    fn check_argument(&mut self, wanted: Parameter, walk: &mut Walk<'_>, range: Range<usize>) {
        let tokens = &walk.code.tokens[range.clone()];
        let misfit = self.misfit(wanted, tokens);
        if misfit.is_some()
            || matches!(wanted, Parameter::Sound | Parameter::Class(_) | Parameter::Text)
                && range.len() == 1
        {
            walk.is_settled[range].fill(true);
        }
        match (misfit, self.string(tokens), wanted) {
            (Some(found), ..) => self.tell(found),
            (None, Some(name), Parameter::Sound) => {
                self.checker.sounds.push((self.placed.file.clone(), name))
            }
            (None, Some(name), Parameter::Class(base)) => {
                self.check_class(&name, base, Absence::Silent)
            }
            _ => {}
        }
    }

    /// The finding for an argument that is not of the `wanted` kind.
    fn misfit(&self, wanted: Parameter, tokens: &[Token<'_>]) -> Option<Diagnostic> {
        let (span, port) = (cover(tokens), self.class.within.port);
        let is_decorate = !self.placed.body.is_zscript();
        let needs_quotes = |what: &str| {
            let edits = [Edit::insert(span.start(), "\""), Edit::insert(span.end(), "\"")];
            rules::ARGUMENTS
                .at(span, format!("{what} needs quotes"))
                .with_fix(Fix::guess("add quotes", edits))
        };
        let is_integer =
            |token: &Token<'_>| token.kind == Kind::Word && integer(token.text).is_some();
        match (wanted, tokens) {
            (Parameter::Number, [only]) if only.kind == Kind::Quoted => {
                let found = rules::ARGUMENTS.at(span, "this argument is a number, not a string");
                let is_refused = !is_decorate || port == Some(Port::GZDoom);
                Some(if is_refused {
                    found
                } else {
                    found
                        .with_severity(Severity::Warning)
                        .with_help("GZDoom refuses it, and older ports read 0")
                })
            }
            (Parameter::State, [only]) if only.kind == Kind::Quoted || is_integer(only) => None,
            (Parameter::State, [only])
                if is_decorate
                    && matches!(
                        self.class.argument(only.text),
                        Lookup::Label(_) | Lookup::BuiltIn(_)
                    ) =>
            {
                Some(needs_quotes("a label in an argument"))
            }
            (Parameter::State, [_, ..]) if port.is_some_and(Port::is_old) => Some(
                rules::ARGUMENTS.at(span, "this argument is a label in quotes, or a whole number"),
            ),
            (Parameter::Sound | Parameter::Class(_) | Parameter::Text, [_, slash, ..])
                if is_decorate && slash.is("/") =>
            {
                Some(needs_quotes("a name with `/`"))
            }
            (Parameter::Sound | Parameter::Class(_) | Parameter::Text, [first, _, ..])
                if port.is_some_and(Port::is_old) && !first.is("-") && !first.is(".") =>
            {
                Some(rules::ARGUMENTS.at(span, "this argument is one string"))
            }
            _ => None,
        }
    }

    /// The argument, if it is one string. In DECORATE a bare word is one too.
    fn string(&self, tokens: &[Token<'_>]) -> Option<Name> {
        let [only] = tokens else { return None };
        let is_bare = only.kind == Kind::Word
            && !self.placed.body.is_zscript()
            && !is_float(only.text)
            && !only.text.starts_with('\'');
        (only.kind == Kind::Quoted || is_bare).then(|| Name::of(only.word()))
    }

    /// Some actions take the name of a flag or a variable, which is looked up as they run.
    fn check_named_member(&mut self, function: &Function, first: Option<&[Token<'_>]>) {
        let Some(name) = first.and_then(|tokens| self.string(tokens)) else { return };
        let (rule, sort) = match function.member.name {
            "A_ChangeFlag" | "A_CheckFlag" => {
                let bare = name.text.rsplit('.').next().unwrap_or_default();
                if !FLAGS.get(bare).is_empty() || self.class.declares(MemberKind::Flag, bare) {
                    return;
                }
                (&rules::UNKNOWN_FLAG, "flag")
            }
            // An item's actions run on its owner.
            "A_SetUserVar" | "A_SetUserArray"
                if !self.class.descends_from("Inventory")
                    && !self.class.declares(MemberKind::Value, &name.text) =>
            {
                (&rules::UNKNOWN_NAME, "variable")
            }
            _ => return,
        };
        if !self.class.has_unknown_ancestor() {
            let class = self.class;
            let near = self.checker.hints.nearest(&name.text, || {
                FLAGS.rows().map(|flag| flag.name as &str).chain(class.declared(MemberKind::Value))
            });
            let found = rule.at(
                name.span,
                format!("{} has no {sort} {}", quoted(class.name()), quoted(&name.text)),
            );
            self.tell(
                found
                    .with_severity(Severity::Warning)
                    .with_label("the action does nothing")
                    .with_near_name(near),
            );
        }
    }
}

/// How many arguments `function` takes, if `given` is not among them.
fn wrong_count(function: &Function, given: usize) -> Option<String> {
    let least = function.required;
    match function.most() {
        most if given >= least && most.is_none_or(|most| given <= most) => None,
        Some(0) => Some("no arguments".into()),
        Some(most) if most == least => Some(counted(most, "argument")),
        Some(most) if given > most => Some(format!("at most {}", counted(most, "argument"))),
        _ => Some(format!("at least {}", counted(least, "argument"))),
    }
}
