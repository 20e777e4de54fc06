//! One line of frames to its states.

use std::sync::Arc;

use modlang_base::report::Report;
use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Edit, Fix, Span, names};

use super::action::{Action, Destination};
use super::catalog::without_prefix;
use super::state::{Sprite, State};
use crate::rules;
use crate::syntax::ast::{Call, Code, Dialect, FlagKind, Frames, Word};
use crate::syntax::zdoom_flag;

/// Appends a state for each letter of `frames`.
pub(super) fn expand(
    (frames, span): (&Frames<'_>, Span),
    dialect: Dialect,
    states: &mut Vec<State>,
    report: &mut Report,
) {
    let mut state = State::new(Sprite::new(frames.sprite.text), 'A', frames.duration, span);
    if state.sprite.is_none() && dialect == Dialect::ZDoom {
        report.push(bad_sprite(frames.sprite));
    }
    for flag in &frames.flags {
        match flag.kind {
            FlagKind::Bright => state.bright = true,
            FlagKind::Fast => state.fast = true,
            FlagKind::Offset(offset) => state.offset = offset,
            FlagKind::Slow => state.slow = true,
            FlagKind::CanRaise => state.can_raise = true,
            FlagKind::NoDelay => state.no_delay = true,
            FlagKind::Light => {}
        }
    }
    state.action = frames.code.as_ref().and_then(|code| action(code, dialect, report));

    let mut bad = None;
    for written in frames.letters.text.chars() {
        let frame = match (written.to_ascii_uppercase(), dialect) {
            (letter @ 'A'..=']', _) | (letter @ '#', Dialect::ZDoom) => letter,
            ('^', Dialect::ZDoom) => '\\',
            _ => *bad.get_or_insert(written),
        };
        states.push(State { frame, ..state.clone() });
        state.no_delay = false;
    }
    report.extend(bad.map(|letter| bad_letter(letter, frames.letters.span)));
}

/// The error for a sprite whose name does not have four characters.
pub(crate) fn bad_sprite(sprite: Word<'_>) -> Diagnostic {
    let (name, length) = (quoted(sprite.text), counted(sprite.text.len(), "character"));
    let message = format!("the sprite name {name} has {length}, not 4");
    let help = "a frame is a sprite, its letters and its tics, as in `POSS AB 10`";
    rules::SPRITE_NAME.at(sprite.span, message).with_help(help)
}

fn bad_letter(letter: char, span: Span) -> Diagnostic {
    let shown = quoted(&letter.to_string());
    match letter {
        '#' | '^' => rules::ZDOOM_ONLY.at(span, format!("only ZDoom has the frame letter {shown}")),
        _ => rules::FRAME_LETTER
            .at(span, format!("{shown} is not a frame letter"))
            .with_help(r"the letters are `A` to `Z`, and in quotes `[`, `\` and `]`"),
    }
}

fn action(code: &Code<'_>, dialect: Dialect, report: &mut Report) -> Option<Arc<Action>> {
    let Some(action) = Action::new(code, dialect) else {
        if let (Code::Call(call), false) = (code, report.is_full(&rules::UNKNOWN_ACTION, None)) {
            report.push(unknown_action(call));
        }
        return None;
    };
    for jump in action.jumps.iter().filter(|_| dialect == Dialect::ZDoom) {
        if matches!(jump.to, Destination::Offset(..0)) {
            let found = rules::OFFSET_RANGE.at(jump.span, "ZDoom allows no negative jump offset");
            report.push(found.with_help("give the frame a label, and jump to that"));
        }
    }
    (!action.is_null() || !action.args.is_empty()).then(|| Arc::new(action))
}

fn unknown_action(call: &Call<'_>) -> Diagnostic {
    let (name, span) = (call.name.text, call.name.inner_span());
    if let Some(found) = zdoom_flag(name, span) {
        return found.with_fix(Fix::guess("remove the flag", [Edit::delete(call.span)]));
    }
    let short = without_prefix(name);
    let prefix = &name[..name.len() - short.len()];
    let near = names::nearest(name, ["bright", "fast"]).map(String::from).or_else(|| {
        // Many actions end alike, so three slips would make one attack of another.
        names::within((short.len() / 3).clamp(1, 2), short, Dialect::Eternity.actions())
            .map(|near| format!("{prefix}{near}"))
    });
    let found = if Dialect::ZDoom.action(name).is_some() {
        rules::ZDOOM_ONLY.at(span, format!("only ZDoom has the action {}", quoted(name)))
    } else {
        rules::UNKNOWN_ACTION.at(span, format!("Eternity has no action {}", quoted(name)))
    };
    found.with_label("the engine discards the whole block").with_near_name(near)
}
