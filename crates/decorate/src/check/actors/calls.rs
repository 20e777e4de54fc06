//! A call of an action, and its arguments.

use std::ops::Range;

use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Edit, Fix, Severity};

use super::ActorChecker;
use super::classes::Absence;
use super::expressions::Walk;
use crate::engine::{FLAGS, FUNCTIONS, Function, Parameter, Port};
use crate::load::lookup::Lookup;
use crate::read::Name;
use crate::read::body::MemberKind;
use crate::rules;
use crate::syntax::number::{integer, is_float};
use crate::syntax::token::{Kind, Token, cover};

impl ActorChecker<'_, '_> {
    /// Checks the call whose name is the token at `index`.
    pub fn check_call(&mut self, walk: &mut Walk<'_>, index: usize) {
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
