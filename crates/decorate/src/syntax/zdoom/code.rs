//! Arguments and anonymous functions, read far enough to find their calls. Operators have no
//! precedence here, since nothing is evaluated.

use chumsky::prelude::*;

use super::Text;
use super::parser::named;
use crate::syntax::ast::{Call, Code, Word};
use crate::syntax::token::{Grammar, Kind, cover, newline, symbol, token};

pub(super) const SEMICOLON: &str = "`;`";
pub(super) const BRACE: &str = "`{`";

/// `call := name ("(" expression,* ")")?`
pub(super) fn call<'k, 't: 'k>(
    name: impl Grammar<'k, 't, Word<'t>> + 'k,
    text: Text<'t>,
) -> impl Grammar<'k, 't, Call<'t>> {
    let opens = newline().repeated().then(symbol("(").rewind());
    let bare = opens.clone().not().map(|()| Vec::new());
    let args = opens.ignore_then(arguments(expression(text), text)).or(bare);
    name.then(args).map_with(|(name, args), extra| Call { name, args, span: cover(extra.slice()) })
}

/// `function := "{" statement* "}"`
pub(super) fn function<'k, 't: 'k>(text: Text<'t>) -> impl Grammar<'k, 't, Code<'t>> {
    let body = recursive(|body| {
        let statements = statement(body, text).repeated().collect::<Vec<_>>();
        statements
            .delimited_by(symbol("{").labelled(BRACE), symbol("}").labelled("a statement or `}`"))
            .map(flatten)
    });
    let opens = symbol("{").rewind();
    opens.ignore_then(body).map_with(|calls, extra| Code::Function(cover(extra.slice()), calls))
}

/// `statement := if | while | do | for | "return"? expression? ";"`
fn statement<'k, 't: 'k>(
    body: impl Grammar<'k, 't, Vec<Call<'t>>> + 'k,
    text: Text<'t>,
) -> impl Grammar<'k, 't, Vec<Call<'t>>> {
    let expression = expression(text);
    let semicolon = || symbol(";").labelled(SEMICOLON);
    let (open, close) = (symbol("(").labelled("`(`"), symbol(")").labelled("`)`"));
    // A jump in a condition is only a test, so its calls are dropped.
    let condition = expression.clone().delimited_by(open.clone(), close.clone());
    let clauses = expression.clone().or_not().separated_by(semicolon()).exactly(3);

    let branch = named("if").then(condition.clone()).ignore_then(body.clone());
    let branches = branch.separated_by(named("else")).at_least(1).collect::<Vec<_>>();
    let otherwise = named("else").ignore_then(body.clone()).or_not();
    let conditional = branches.then(otherwise).map(|(mut branches, otherwise)| {
        branches.extend(otherwise);
        flatten(branches)
    });
    let repeat_while = named("while").then(condition);
    let compound = choice(["if", "else", "while", "do", "for"].map(named));
    let simple = named("return").or_not().ignore_then(expression.or_not()).then_ignore(semicolon());
    choice((
        conditional,
        repeat_while.clone().ignore_then(body.clone()),
        named("do").ignore_then(body.clone()).then_ignore(repeat_while.labelled("`while`")),
        named("for").then(clauses.delimited_by(open, close)).ignore_then(body),
        compound.not().ignore_then(simple).map(Option::unwrap_or_default),
    ))
    .boxed()
}

/// `expression := operator* operand (operator+ operand)* operator*`, giving its outermost calls.
///
/// `operand := (word | string+ | "(" expression ")") ("[" expression "]")* ("(" expression,* ")")?`
fn expression<'k, 't: 'k>(text: Text<'t>) -> impl Grammar<'k, 't, Vec<Call<'t>>> {
    recursive(|expression| {
        let of_kind = |kind| token(move |token| (token.kind == kind).then(|| token.word()));
        let operator = |among: &'static str| {
            token(move |token| {
                (token.kind == Kind::Symbol && among.contains(token.text)).then_some(())
            })
        };
        let index = expression.clone().delimited_by(symbol("["), symbol("]").labelled("`]`"));
        let named = (of_kind(Kind::Word).then_ignore(index.repeated()))
            .then(arguments(expression.clone(), text).or_not())
            .map_with(|(name, args), extra| {
                Vec::from_iter(args.map(|args| Call { name, args, span: cover(extra.slice()) }))
            });
        let strings = of_kind(Kind::Quoted).repeated().at_least(1).map(|()| Vec::new());
        let grouped = expression.delimited_by(symbol("("), symbol(")").labelled("`)`"));
        let operand = choice((named, strings, grouped)).labelled("a value");
        (operand.separated_by(operator("+-*/%&|^~!<>=?:.").repeated().at_least(1)).at_least(1))
            .collect::<Vec<_>>()
            .padded_by(operator("+-~!.").repeated())
            .map(flatten)
            .boxed()
    })
}

/// `arguments := "(" expression,* ")"`
fn arguments<'k, 't: 'k>(
    expression: impl Grammar<'k, 't, Vec<Call<'t>>>,
    text: Text<'t>,
) -> impl Grammar<'k, 't, Vec<Word<'t>>> {
    let argument = expression.to_slice().map(move |tokens| text.word(tokens));
    (argument.separated_by(symbol(",")).collect())
        .delimited_by(symbol("("), symbol(")").labelled("`,` or `)`"))
}

fn flatten(calls: Vec<Vec<Call<'_>>>) -> Vec<Call<'_>> {
    calls.into_iter().flatten().collect()
}
