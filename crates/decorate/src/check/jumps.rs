//! Arguments that name no state, or another than they seem to.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity};

use super::Checker;
use crate::load::class::Class;
use crate::load::hints::unproven;
use crate::load::lookup::Lookup;
use crate::resolve::action::{Action, Destination, Jump};
use crate::resolve::catalog::Moves;
use crate::rules;
use crate::syntax::ast::Dialect;

impl Checker<'_> {
    pub fn check_jumps(&mut self, index: usize) {
        let placed = &self.within.placed[index];
        let class = self.within.class_at(placed.class);
        let mut line = None;
        for (number, state) in self.states_of(index) {
            let is_new_line = line.replace(state.span) != Some(state.span);
            let Some(action) = state.action.as_ref().filter(|_| is_new_line) else { continue };
            for (jump, landing) in class.jumps(number) {
                let found = match &jump.to {
                    Destination::Number(frame) => {
                        let could_be_offset =
                            placed.states.contains(&(number + (*frame).max(0) as usize));
                        numbered(
                            action,
                            jump,
                            landing,
                            *frame,
                            could_be_offset && !placed.fills_frames,
                        )
                    }
                    _ if jump.moves == Moves::Other => None,
                    to => to.name().and_then(|name| self.named(class, action, jump, name, landing)),
                };
                found.into_iter().for_each(|found| self.tell(placed, found));
            }
        }
    }

    fn named(
        &mut self,
        class: Class<'_>,
        action: &Action,
        jump: &Jump,
        name: &str,
        landing: Lookup<'_>,
    ) -> Option<Diagnostic> {
        let (shown, owner) = (quoted(name), quoted(class.name()));
        let at = |message| rules::JUMP_TARGET.at(jump.span, message);
        Some(match landing {
            Lookup::Label(frame) => {
                let hidden = class.label(name).filter(|label| label.target != frame.target)?;
                rules::GLOBAL_JUMP
                    .at(jump.span, format!("{shown} means the global frame here, not the label"))
                    .with_related_in(&frame.file, frame.span, "the frame")
                    .with_related_in(&hidden.file, hidden.span, "the label")
                    .with_help("rename the label")
            }
            Lookup::Unnamed(_) | Lookup::BuiltIn(_) => return None,
            _ if self.families.is_defined_below(class, name) => return None,
            Lookup::Unknown if self.within.dialect.is_native(name) => return None,
            Lookup::Unknown => unproven(
                at(format!("{shown} is not here, but may be in what was not supplied")),
                class.near_label(name, &mut self.hints),
            ),
            Lookup::BadScope if self.within.dialect == Dialect::ZDoom => {
                at(format!("{shown} does not name an ancestor of {owner}"))
                    .with_severity(Severity::Error)
            }
            Lookup::BadScope => at(format!("{shown} names no class that {owner} can look in")),
            Lookup::Missing if class.definition(&self.within.dialect.label_key(name)).is_some() => {
                at(format!("`stop` has removed the label {shown}, so the jump never happens"))
                    .with_help("put a frame such as `TNT1 A 0` between the label and its `stop`")
            }
            Lookup::Missing => {
                let near = class.near_label(name, &mut self.hints);
                let found = at(format!("{owner} has no label {shown}")).with_near_name(near);
                match action.short_name() {
                    "GenRefire" => found
                        .with_severity(Severity::Error)
                        .with_label("the jump removes the thing"),
                    _ => found.with_label("the jump never happens"),
                }
            }
        })
    }
}

/// What is wrong with a DeHackEd frame number. 0 is how an optional state is left out.
fn numbered(
    action: &Action,
    jump: &Jump,
    landing: Lookup<'_>,
    frame: i32,
    could_be_offset: bool,
) -> Option<Diagnostic> {
    if frame <= 0 {
        return None;
    }
    if could_be_offset && jump.moves == Moves::Caller {
        let message = format!("to `A_{}`, {frame} is a DeHackEd frame, not an offset", action.name);
        return Some(rules::GLOBAL_JUMP.at(jump.span, message).with_help("jump to a label"));
    }
    let message = format!("no frame has the DeHackEd number {frame}");
    matches!(landing, Lookup::Missing).then(|| rules::JUMP_TARGET.at(jump.span, message))
}
