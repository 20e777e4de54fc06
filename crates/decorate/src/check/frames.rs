//! Lines that an engine reads otherwise than they were meant.

use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Edit, Fix, Severity};

use super::Checker;
use crate::load::class::{Class, ClassKind};
use crate::load::model::{Mod, Placed};
use crate::resolve::action::MOST_ARGUMENTS;
use crate::resolve::catalog::without_prefix;
use crate::resolve::frames::bad_sprite;
use crate::rules;
use crate::syntax::ast::{Code, Dialect, FlagKind, Frames, Statement, StatementKind, Word};
use crate::syntax::number::{atoi, is_decimal};

/// The actions that take the pair in `offset` for their arguments.
const READ_THE_OFFSET: [&str; 8] =
    ["RandomJump", "Spawn", "Turn", "Face", "Scratch", "PlaySound", "LineEffect", "Mushroom"];

impl Checker<'_> {
    pub fn check_frames(&mut self, placed: &Placed, statements: &[Statement<'_>]) {
        let class = self.within.class_at(placed.class);
        let is_eternity = self.within.dialect == Dialect::Eternity;
        // How far to the side the frames above, under the same label, have left a weapon.
        let mut side = 0;
        for statement in statements {
            let mut found = Vec::new();
            match &statement.kind {
                StatementKind::Frames(frames) => {
                    if is_eternity {
                        found.extend(sprite(frames.sprite));
                        found.extend(empty_letters(frames.letters));
                        found.extend(junk_tics(frames));
                        found.extend(dropped_arguments(frames));
                    }
                    found.extend(ignored_offset(self.within, class, frames, &mut side));
                }
                StatementKind::Goto(goto) if is_eternity => {
                    found.extend(goto.written_offset.and_then(|word| junk(word, "offset")));
                }
                _ => side = 0,
            }
            found.into_iter().for_each(|found| self.tell(placed, found));
        }
    }
}

fn sprite(sprite: Word<'_>) -> Option<Diagnostic> {
    if matches!(sprite.text, "####" | "----") {
        let message = format!("only ZDoom keeps the sprite for {}", quoted(sprite.text));
        return Some(rules::ZDOOM_ONLY.at(sprite.span, message).with_help("name the sprite"));
    }
    (sprite.text.len() != 4).then(|| bad_sprite(sprite).with_label("the state gets no sprite"))
}

fn empty_letters(letters: Word<'_>) -> Option<Diagnostic> {
    let message = "with no frame letters, what the engine does cannot be relied on";
    letters.text.is_empty().then(|| rules::FRAME_LETTER.at(letters.span, message))
}

fn junk_tics(frames: &Frames<'_>) -> Option<Diagnostic> {
    let tics = frames.tics;
    let is_flag =
        |word: &str| ["bright", "fast"].iter().any(|flag| flag.eq_ignore_ascii_case(word));
    if is_decimal(tics.text) {
        let message = format!("{} tics are read as -1, which is for ever", quoted(tics.text));
        let found = rules::JUNK_NUMBER.at(tics.span, message).with_severity(Severity::Warning);
        return (atoi(tics.text) < -1).then_some(found).or_else(|| junk(tics, "duration"));
    }
    if is_flag(tics.text) || Dialect::Eternity.action(tics.text).is_some() {
        let message = format!("the tics are missing, so {} is read as 0 tics", quoted(tics.text));
        let fix = Fix::guess("add a duration", [Edit::insert(tics.span.start(), "1 ")]);
        let found = rules::JUNK_NUMBER.at(tics.span, message).with_label("this has no effect");
        return Some(found.with_help("put a duration before it").with_fix(fix));
    }
    let found = junk(tics, "duration")?;
    let rest = tics.text.trim_start_matches(|next: char| next.is_ascii_digit() || next == '-');
    if tics.quoted || !is_flag(rest) && Dialect::Eternity.action(rest).is_none() {
        return Some(found);
    }
    let found = found.with_severity(Severity::Error).with_label("the rest is dropped");
    // Nothing may follow an action, so there a space would make the engine discard the block.
    if !is_flag(rest) && (frames.code.is_some() || !frames.flags.is_empty()) {
        return Some(found);
    }
    Some(
        found.with_fix(Fix::safe("add a space", [Edit::insert(tics.span.end() - rest.len(), " ")])),
    )
}

/// The finding for a word that is not the number it stands for.
fn junk(word: Word<'_>, what: &str) -> Option<Diagnostic> {
    let (shown, value) = (quoted(word.text), atoi(word.text));
    if is_decimal(word.text) {
        let message = format!("the {what} {shown} does not fit in 32 bits");
        let fits = word.text.trim_ascii_start().parse::<i32>().is_ok();
        return (!fits).then(|| rules::JUNK_NUMBER.at(word.span, message));
    }
    let found = rules::JUNK_NUMBER.at(word.span, format!("the {what} {shown} is read as {value}"));
    let is_cut_short = value != 0 || word.text.parse::<f64>().is_ok_and(f64::is_finite);
    let severity = if is_cut_short { Severity::Warning } else { Severity::Error };
    Some(found.with_severity(severity).with_help("write a whole number in decimal digits"))
}

fn dropped_arguments(frames: &Frames<'_>) -> Option<Diagnostic> {
    let Some(Code::Call(call)) = &frames.code else { return None };
    let dropped = call.args.get(MOST_ARGUMENTS..)?;
    let span = dropped.first()?.span.cover(dropped.last()?.span);
    let message = format!(
        "the engine keeps {MOST_ARGUMENTS} arguments, and drops the last {}",
        counted(dropped.len(), "argument")
    );
    Some(rules::TOO_MANY_ARGUMENTS.at(span, message).with_help("share them out over two frames"))
}

fn ignored_offset(
    within: &Mod,
    class: Class<'_>,
    frames: &Frames<'_>,
    side: &mut i32,
) -> Option<Diagnostic> {
    let (span, offset) = frames.flags.iter().rev().find_map(|flag| match flag.kind {
        FlagKind::Offset(offset) => Some((flag.span, offset)),
        _ => None,
    })?;
    if let (Dialect::Eternity, Some(Code::Call(call))) = (within.dialect, &frames.code)
        && READ_THE_OFFSET
            .iter()
            .any(|name| without_prefix(call.name.text).eq_ignore_ascii_case(name))
    {
        return None;
    }
    let at = |message: String| rules::IGNORED_OFFSET.at(span, message);
    if class.kind() == ClassKind::Thing {
        return Some(at("`offset` moves only weapons, and this is a thing".into()));
    }
    if offset.x != 0 {
        *side = offset.x;
        let keeps_height = offset.y == 0 && !within.has_doom_offsets;
        let found = at("a y of 0 is ignored, so the weapon keeps its height".into());
        return keeps_height.then(|| found.with_severity(Severity::Note));
    }
    let (y, third) = (offset.y, if offset.interpolate { ", interpolate" } else { "" });
    let found = if within.has_doom_offsets && y != 0 {
        at(format!("under Doom's rule an x of 0 is ignored, and the y of {y} with it"))
    } else if side.unsigned_abs() > 1 {
        let stays = std::mem::take(side);
        at(format!("an x of 0 is ignored, so the weapon stays at x = {stays}"))
    } else {
        return None;
    };
    let nudged = Edit::replace(span, format!("offset(1, {y}{third})"));
    let found = found.with_help("an x of 1 or -1 counts, and looks the same as 0");
    Some(if y == 0 { found } else { found.with_fix(Fix::guess("write 1 for x", [nudged])) })
}
