//! ZDoom's grammar of labels, frames and keywords.

use chumsky::prelude::*;

use super::{Text, code};
use crate::syntax::ast::{
    Code, Flag, FlagKind, Frames, Goto, Keyword, Offset, StatementKind, Tics, Word,
};
use crate::syntax::number::{atoi, integer, is_decimal};
use crate::syntax::token::{Grammar, Kind, Token, cover, newline, symbol, token, word};

pub(super) const LETTERS: &str = "frame letters";
pub(super) const TICS: &str = "a duration in tics";
pub(super) const END_OF_FRAME: &str = "a flag, an action or the end of the line";

pub(super) const KEYWORDS: [Keyword; 4] =
    [Keyword::Stop, Keyword::Wait, Keyword::Loop, Keyword::Fail];
pub(super) const FLAGS: [(&str, FlagKind); 5] = [
    ("bright", FlagKind::Bright),
    ("fast", FlagKind::Fast),
    ("slow", FlagKind::Slow),
    ("canraise", FlagKind::CanRaise),
    ("nodelay", FlagKind::NoDelay),
];

/// `statement := word ":" | keyword | goto | frames`
pub(super) fn statement<'k, 't: 'k>(text: Text<'t>) -> impl Grammar<'k, 't, StatementKind<'t>> {
    let label = word().then_ignore(symbol(":")).map(StatementKind::Label);
    let keyword = token(|token| KEYWORDS.into_iter().find(|word| token.is_word(word.name())));
    choice((label, keyword.map(StatementKind::Keyword), goto(), frames(text))).boxed()
}

/// `goto := "goto" word ("+" number)?`
fn goto<'k, 't: 'k>() -> impl Grammar<'k, 't, StatementKind<'t>> {
    let offset = across_lines(symbol("+")).ignore_then(number().map_with(|value, extra| {
        let written: &[Token<'t>] = extra.slice();
        (value, written.last().map(Token::word))
    }));
    let label = across_lines(word().labelled("a label"));
    named("goto").ignore_then(label).then(offset.or_not()).map(|(label, offset)| {
        let (offset, written_offset) = offset.unwrap_or_default();
        StatementKind::Goto(Goto { label, offset, written_offset })
    })
}

/// `frames := sprite letters tics flag* (function | call | end_of_line)`
fn frames<'k, 't: 'k>(text: Text<'t>) -> impl Grammar<'k, 't, StatementKind<'t>> {
    let lone_letter = token(|token| {
        (token.kind == Kind::Symbol && r"[\]^#".contains(token.text)).then(|| token.word())
    });
    let name = token(|token| {
        let reserved = token.is_word("goto")
            || KEYWORDS.into_iter().any(|keyword| token.is_word(keyword.name()));
        (token.kind == Kind::Word && !reserved).then(|| token.word())
    });
    let action = name.filter(|name| !has_arguments_as_flag(name));
    let code = choice((
        across_lines(code::function(text)).map(Some),
        code::call(action, text).map(|call| Some(Code::Call(call))),
        newline().rewind().or(end()).to(None).labelled(END_OF_FRAME),
    ));
    group((
        word().and_is(named("goto").not()),
        across_lines(word().or(lone_letter).labelled(LETTERS)),
        across_lines(tics().map_with(move |duration, extra| (text.word(extra.slice()), duration))),
        flag().repeated().collect(),
        code,
    ))
    .map(|(sprite, letters, (tics, duration), flags, code)| {
        StatementKind::Frames(Frames { sprite, letters, tics, duration, flags, code })
    })
}

/// `tics := number | "random" "(" number "," number ")"`
fn tics<'k, 't: 'k>() -> impl Grammar<'k, 't, Tics> {
    let clamped = |tics: i32| tics.clamp(-1, i16::MAX.into()) as i16;
    let random = named("random")
        .ignore_then(pair())
        .map(move |(a, b)| Tics::Random(clamped(a.min(b)), clamped(a.max(b))));
    let fixed = number().map(move |tics| Tics::Fixed(clamped(tics).into()));
    random.or(fixed).labelled(TICS)
}

/// `flag := "bright" | "fast" | "slow" | "canraise" | "nodelay" | "offset" pair | "light" "(" word,+ ")"`
fn flag<'k, 't: 'k>() -> impl Grammar<'k, 't, Flag> {
    let plain = token(|token| FLAGS.into_iter().find(|flag| token.is_word(flag.0)));
    let offset = pair().map(|(x, y)| FlagKind::Offset(Offset { x, y, interpolate: false }));
    let lights = (word().labelled("a light's name").separated_by(symbol(",")).at_least(1))
        .delimited_by(symbol("(").labelled("`(`"), symbol(")").labelled("`,` or `)`"));
    choice((
        plain.map(|flag| flag.1),
        named("offset").ignore_then(offset),
        named("light").then(lights).to(FlagKind::Light),
    ))
    .map_with(|kind, extra| Flag { kind, span: cover(extra.slice()) })
}

/// A line end counts only among a frame's flags and before its action.
fn across_lines<'k, 't: 'k, O>(part: impl Grammar<'k, 't, O>) -> impl Grammar<'k, 't, O> {
    newline().repeated().ignore_then(part)
}

pub(super) fn is_flag(token: &Token<'_>) -> bool {
    FLAGS.iter().any(|flag| token.is_word(flag.0)) || has_arguments_as_flag(&token.word())
}

fn has_arguments_as_flag(name: &Word<'_>) -> bool {
    ["offset", "light"].iter().any(|flag| flag.eq_ignore_ascii_case(name.text))
}

/// `pair := "(" number "," number ")"`
fn pair<'k, 't: 'k>() -> impl Grammar<'k, 't, (i32, i32)> {
    (number().then_ignore(symbol(",").labelled("`,`")).then(number()))
        .delimited_by(symbol("(").labelled("`(`"), symbol(")").labelled("`)`"))
}

/// `number := ("-" | "+")? digits`
fn number<'k, 't: 'k>() -> impl Grammar<'k, 't, i32> {
    let digits = token(|token| {
        let decimal = || is_decimal(token.text).then(|| atoi(token.text));
        integer(token.text).or_else(decimal).filter(|_| token.kind == Kind::Word)
    });
    let sign = symbol("-").to(-1).or(symbol("+").to(1)).or_not();
    sign.then(digits).map(|(sign, value)| sign.unwrap_or(1) * value).labelled("a whole number")
}

pub(super) fn named<'k, 't: 'k>(name: &'static str) -> impl Grammar<'k, 't, ()> {
    token(move |token| token.is_word(name).then_some(()))
}
