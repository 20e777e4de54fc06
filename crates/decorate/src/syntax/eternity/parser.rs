//! Eternity's grammar. It also takes bare `[\]` letters and a trailing comma, which the engine's
//! guide allows and the engine rejects; `explain` reports those.

use chumsky::prelude::*;
use modlang_base::Span;

use crate::syntax::ast::{
    Call, Code, Flag, FlagKind, Frames, Goto, Keyword, Offset, StatementKind, Tics, Word,
};
use crate::syntax::number::atoi;
use crate::syntax::token::{Grammar, Kind, cover, newline, symbol, token, word};

/// `statement := label | (frames | goto | keyword) end_of_line`
pub(super) fn statement<'k, 't: 'k>() -> impl Grammar<'k, 't, StatementKind<'t>> {
    let label = token(|token| {
        let name = (token.kind == Kind::Label).then(|| &token.text[..token.text.len() - 1])?;
        let span = Span::new(token.span.start(), token.span.end() - 1);
        Some(StatementKind::Label(Word { text: name, quoted: false, span }))
    });
    let end_of_line = newline().rewind().or(end()).labelled("the end of the line");
    label.or(choice((frames(), keyword(), goto())).then_ignore(end_of_line))
}

/// `frames := sprite letters tics flag* call?`
fn frames<'k, 't: 'k>() -> impl Grammar<'k, 't, StatementKind<'t>> {
    let letters = token(|token| {
        matches!(token.kind, Kind::Word | Kind::Quoted | Kind::BareLetters).then(|| token.word())
    });
    group((
        word(),
        letters.labelled("frame letters"),
        word().labelled("a duration in tics"),
        flag().repeated().collect(),
        call().or_not(),
    ))
    .map(|(sprite, letters, tics, flags, call)| {
        let duration = Tics::Fixed(atoi(tics.text).max(-1));
        let code = call.map(Code::Call);
        StatementKind::Frames(Frames { sprite, letters, tics, duration, flags, code })
    })
}

/// `flag := "bright" | "fast" | "offset" "(" x "," y ("," "interpolate")? ")"`
fn flag<'k, 't: 'k>() -> impl Grammar<'k, 't, Flag> {
    let number = || word().map(|word| atoi(word.text)).labelled("a number");
    let interpolate = symbol(",").then(named("interpolate").labelled("`interpolate`")).or_not();
    let offset = group((number().then_ignore(symbol(",").labelled("`,`")), number(), interpolate))
        .delimited_by(symbol("(").labelled("`(`"), symbol(")").labelled("`)`"))
        .map(|(x, y, third)| FlagKind::Offset(Offset { x, y, interpolate: third.is_some() }));
    choice((
        named("bright").to(FlagKind::Bright),
        named("fast").to(FlagKind::Fast),
        named("offset").ignore_then(offset),
    ))
    .map_with(|kind, extra| Flag { kind, span: cover(extra.slice()) })
}

/// `call := name ("(" (word ("," word)*)? ")")?`
fn call<'k, 't: 'k>() -> impl Grammar<'k, 't, Call<'t>> {
    let args =
        (word().labelled("an argument").separated_by(symbol(",")).allow_trailing().collect())
            .delimited_by(symbol("("), symbol(")").labelled("`,` or `)`"));
    word().filter(|name| !name.text.eq_ignore_ascii_case("offset")).then(args.or_not()).map_with(
        |(name, args), extra| Call {
            name,
            args: args.unwrap_or_default(),
            span: cover(extra.slice()),
        },
    )
}

/// `keyword := "stop" | "wait" | "loop"`
fn keyword<'k, 't: 'k>() -> impl Grammar<'k, 't, StatementKind<'t>> {
    choice((
        reserved("stop").to(Keyword::Stop),
        reserved("loop").to(Keyword::Loop),
        reserved("wait").to(Keyword::Wait),
    ))
    .map(StatementKind::Keyword)
}

/// `goto := "goto" word ("+" word)?`
fn goto<'k, 't: 'k>() -> impl Grammar<'k, 't, StatementKind<'t>> {
    let offset = symbol("+").ignore_then(word().labelled("a number"));
    reserved("goto").ignore_then(word().labelled("a label")).then(offset.or_not()).map(
        |(label, written_offset)| {
            let offset = written_offset.map_or(0, |word| atoi(word.text));
            StatementKind::Goto(Goto { label, offset, written_offset })
        },
    )
}

fn reserved<'k, 't: 'k>(name: &'static str) -> impl Grammar<'k, 't, ()> {
    token(move |token| {
        (token.kind == Kind::Reserved && token.text.eq_ignore_ascii_case(name)).then_some(())
    })
}

/// A word, which may be quoted, that spells `name`.
fn named<'k, 't: 'k>(name: &'static str) -> impl Grammar<'k, 't, ()> {
    token(move |token| token.word().text.eq_ignore_ascii_case(name).then_some(()))
}
