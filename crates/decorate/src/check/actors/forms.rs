//! Forms of states that can be read, and that ZDoom refuses or cannot run.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Span};
use rustc_hash::FxHashMap;

use super::ActorChecker;
use crate::load::lookup::Lookup;
use crate::load::model::Placed;
use crate::resolve::action::{Action, Destination};
use crate::rules;
use crate::syntax::ast::StatementKind::{Frames, Goto, Label};
use crate::syntax::ast::{self, Code, Dialect, Statement, Tics, Word};
use crate::syntax::number::integer;

impl ActorChecker<'_, '_> {
    pub fn check_new_forms(&mut self) {
        for &(span, form) in &self.placed.body.new_forms {
            self.only_in_gzdoom(span, form);
        }
    }

    pub fn only_in_gzdoom(&mut self, span: Span, form: &str) {
        if let Some(port) = self.class.within.port.filter(|port| port.is_old()) {
            self.tell(
                rules::MALFORMED
                    .at(span, format!("{port} does not allow {form}"))
                    .with_help("GZDoom does"),
            );
        }
    }

    pub fn check_forms(&mut self, placed: &Placed, statements: &[Statement<'_>]) {
        let is_decorate = !self.placed.body.is_zscript();
        let mut is_after_label = false;
        for statement in statements {
            let mut found = Vec::new();
            match &statement.kind {
                Label(name) if is_decorate => found.extend(keyword_as_label(*name, is_after_label)),
                Goto(goto) if is_decorate => found.extend(goto.written_offset.and_then(bad_number)),
                Frames(frames) => {
                    found.extend(offset_from_several(frames));
                    found.extend(frames.letters.text.is_empty().then(|| {
                        rules::FRAME_LETTER.at(frames.letters.span, "a frame needs a letter")
                    }));
                    if is_decorate {
                        found.extend(bare_sprite(frames.sprite));
                        found.extend(
                            bad_number(frames.tics)
                                .filter(|_| matches!(frames.duration, Tics::Fixed(_))),
                        );
                    }
                }
                _ => {}
            }
            is_after_label = matches!(statement.kind, Label(_));
            found.into_iter().for_each(|found| self.tell(found));
        }
        if is_decorate
            && let Some(found) = statements.last().and_then(|last| bad_ending(last, placed))
        {
            self.tell(found);
        }
        self.check_aliases(statements);
    }

    /// The engine links labels in order, and takes an alias that it has not linked yet for a state.
    fn check_aliases(&mut self, statements: &[Statement<'_>]) {
        let key = |name: Word<'_>| Dialect::ZDoom.label_key(name.text);
        let mut later_aliases = FxHashMap::default();
        let mut below = None;
        for statement in statements.iter().rev() {
            match (&statement.kind, below) {
                (Goto(goto), _) => below = Some(goto.label),
                (Label(name), Some(target)) => {
                    let is_inherited = !matches!(
                        self.class.goto(&format!("Super::{}", target.text)),
                        Lookup::Missing
                    );
                    if let Some(&alias) = later_aliases.get(&key(target)).filter(|_| !is_inherited)
                    {
                        let message =
                            format!("{} is only another `goto`, further down", quoted(target.text));
                        let found = rules::GOTO_TARGET
                            .at(target.span, message)
                            .with_label("the game crashes when it gets here");
                        self.tell(
                            found
                                .with_related(alias, "this has no frame")
                                .with_help("go straight to the label that has the frames"),
                        );
                    }
                    later_aliases.insert(key(*name), statement.span);
                }
                _ => below = None,
            }
        }
    }
}

fn keyword_as_label(name: Word<'_>, is_after_label: bool) -> Option<Diagnostic> {
    // Straight after a label, the engine looks for only two of its keywords.
    let keywords = if is_after_label {
        &["goto", "stop"][..]
    } else {
        &["goto", "stop", "wait", "loop", "fail"]
    };
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(name.text)).then(|| {
        let message = format!("{} is a keyword, so it cannot be a label", quoted(name.text));
        rules::MALFORMED.at(name.span, message).with_help("choose another name")
    })
}

fn bare_sprite(sprite: Word<'_>) -> Option<Diagnostic> {
    let edits = [Edit::insert(sprite.span.start(), "\""), Edit::insert(sprite.span.end(), "\"")];
    (!sprite.quoted && matches!(sprite.text, "####" | "----")).then(|| {
        let message = format!("in DECORATE, {} needs quotes", quoted(sprite.text));
        rules::MALFORMED.at(sprite.span, message).with_fix(Fix::safe("add quotes", edits))
    })
}

fn bad_number(word: Word<'_>) -> Option<Diagnostic> {
    if integer(word.text).is_some() && !word.text.starts_with('+') {
        return None;
    }
    let digits = word.text.trim_start_matches(['+', ' ', '0']);
    let found = rules::MALFORMED
        .at(word.span, format!("the engine cannot read the number {}", quoted(word.text)));
    let found = found.with_help("write it without `+`, blanks or a leading 0, which means octal");
    let is_plain = digits.parse::<u16>().is_ok();
    Some(if is_plain {
        found.with_fix(Fix::safe(format!("write `{digits}`"), [Edit::replace(word.span, digits)]))
    } else {
        found
    })
}

fn offset_from_several(frames: &ast::Frames<'_>) -> Option<Diagnostic> {
    let code = frames
        .code
        .as_ref()
        .filter(|code| matches!(code, Code::Call(_)) && frames.letters.text.len() > 1)?;
    let jumps = Action::new(code, Dialect::ZDoom)?.jumps;
    let jump = jumps.iter().find(|jump| matches!(jump.to, Destination::Offset(1..)))?;
    let found = rules::MALFORMED.at(jump.span, "a line of several frames cannot jump by an offset");
    Some(found.with_help("jump to a label, or give each letter a line of its own"))
}

/// The engine takes the `}` after these for a sprite or an action.
fn bad_ending(last: &Statement<'_>, placed: &Placed) -> Option<Diagnostic> {
    let rest = placed.file.bytes().get(last.span.end()..placed.blocks.last()?.span().end())?;
    match &last.kind {
        Label(name) => {
            let found = rules::MISSING_FRAME
                .at(last.span, format!("nothing follows the label {}", quoted(name.text)));
            Some(found.with_help("add its frames, or `stop` to remove an inherited label"))
        }
        Frames(frames) if frames.code.is_none() && !rest.contains(&b'\n') => Some(
            rules::MALFORMED
                .at(last.span, "after a frame with no action, the `}` needs a line of its own"),
        ),
        _ => None,
    }
}
