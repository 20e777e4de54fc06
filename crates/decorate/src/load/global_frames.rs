//! EDF's `frame` sections: the global frames that blocks can fill and jump to.

use std::sync::Arc;

use modlang_base::Span;

use super::class::LabelDefinition;
use super::gather::Definition;
use super::link::Linker;
use crate::read::{Name, Section};
use crate::resolve::action::Action;
use crate::resolve::state::{Link, Sprite, State, Target};
use crate::syntax::ast::{Call, Code, Dialect, Tics, Word};
use crate::syntax::number::{integer, strtol};

/// The fields that `cmp` holds, in its order. Arguments follow them.
const COMPRESSED: [&str; 9] = [
    "sprite",
    "spriteframe",
    "fullbright",
    "tics",
    "action",
    "nextframe",
    "particle",
    "misc1",
    "misc2",
];

impl Linker<'_> {
    /// Numbers the frames. One that is defined again keeps its place.
    pub fn define_frames(&mut self, frames: &[Definition]) {
        let mut sections: Vec<&Section> = Vec::new();
        for Definition { section, file, .. } in frames {
            let Some(name) = &section.name else { continue };
            let index = self.loaded.frames.get_index_of(&name.key()).unwrap_or(sections.len());
            let target = if name.is("S_NULL") { Target::Null } else { Target::State(index) };
            let (text, file) = (name.text.clone(), file.clone());
            let frame = LabelDefinition { name: text, target, file, span: name.span };
            self.loaded.frames.insert(name.key(), frame);
            let number = section.value("dehackednum").and_then(|number| integer(&number.text));
            self.loaded.frame_numbers.extend(number.filter(|&n| n >= 0).map(|n| (n, target)));
            sections.resize(sections.len().max(index + 1), section);
            sections[index] = section;
        }
        self.loaded.has_base |= self.loaded.frames.contains_key("s_null");
        for section in &sections {
            self.loaded.states.push(State::new(None, 'A', Tics::Fixed(1), section.span));
            self.loaded.homes.push(None);
            self.fillable.push(section.values("+decorate").is_some());
        }
        for (index, section) in sections.into_iter().enumerate() {
            self.edit_frame(index, section);
        }
    }

    pub fn apply_frame_delta(&mut self, delta: &Section) {
        let name = delta.name.as_ref();
        if let Some(index) = name.and_then(|name| self.loaded.frames.get_index_of(&name.key())) {
            self.edit_frame(index, delta);
            // The state's spans no longer all lie in the file of the block that filled it.
            self.loaded.homes[index] = None;
        }
    }

    fn edit_frame(&mut self, index: usize, section: &Section) {
        let compressed = section.value("cmp").map(|cmp| split(&cmp.text)).unwrap_or_default();
        let field = |name: &str| {
            let position = COMPRESSED.iter().position(|field| *field == name)?;
            let packed = compressed.get(position).copied().filter(|value| *value != "*");
            packed.or_else(|| Some(section.value(name)?.text.as_str()))
        };
        let next = field("nextframe").map(|next| self.next_frame(index, next));
        let state = &mut self.loaded.states[index];
        if let Some(next) = next {
            state.next = next;
            let follows = next == Target::State(index + 1);
            state.link = if follows { Link::FallsThrough } else { Link::Goto };
        }
        state.sprite = field("sprite").map_or(state.sprite, Sprite::new);
        state.frame = field("spriteframe").and_then(frame_letter).unwrap_or(state.frame);
        state.bright = field("fullbright").map_or(state.bright, is_true);
        state.tics = field("tics").map_or(state.tics, |tics| Tics::Fixed(strtol(tics).0.max(-1)));
        state.offset.x = field("misc1").map_or(state.offset.x, |x| strtol(x).0);
        state.offset.y = field("misc2").map_or(state.offset.y, |y| strtol(y).0);
        if let Some(written) = field("action") {
            let listed = section.values("args").or_else(|| section.values("action")?.get(1..));
            let packed = compressed.iter().skip(COMPRESSED.len()).copied();
            let listed = listed.unwrap_or_default().iter().map(|arg: &Name| arg.text.as_str());
            state.action = action(written, packed.chain(listed), section.span);
        }
    }

    fn next_frame(&self, index: usize, written: &str) -> Target {
        let step = |offset| self.loaded.offset(index, offset).map(Target::State);
        let target = match (written.to_ascii_lowercase().as_str(), integer(written)) {
            ("@next", _) => step(1),
            ("@this", _) => step(0),
            ("@prev", _) => step(-1),
            ("@null", _) => Some(Target::Null),
            (_, Some(number)) => self.loaded.numbered_frame(number).target(),
            (_, None) => self.loaded.frame(written).target(),
        };
        target.unwrap_or(Target::Unknown)
    }
}

/// The parts of a `cmp`: `|` or `,` separates them, except inside an action's brackets.
fn split(compressed: &str) -> Vec<&str> {
    let mut in_brackets = false;
    let parts = compressed.split(|character| {
        in_brackets = character == '(' || in_brackets && character != ')';
        !in_brackets && matches!(character, '|' | ',')
    });
    parts.map(str::trim).collect()
}

fn frame_letter(written: &str) -> Option<char> {
    let numbered = |number: i32| u8::try_from(number).ok()?.checked_add(b'A').map(char::from);
    let letter = integer(written).map_or_else(|| written.chars().next(), numbered)?;
    Some(letter.to_ascii_uppercase()).filter(|letter| ('A'..=']').contains(letter))
}

fn is_true(written: &str) -> bool {
    let lower = written.to_ascii_lowercase();
    lower.starts_with(['t', 'y', 'b']) || lower == "on"
}

/// `Name` with `args`, or `Name(args)`.
fn action<'a>(
    written: &'a str,
    args: impl Iterator<Item = &'a str>,
    span: Span,
) -> Option<Arc<Action>> {
    let word = |text: &'a str| Word { text: text.trim(), quoted: false, span };
    let (name, args) = match written.split_once('(') {
        Some((name, inner)) => {
            (name, inner.trim_end_matches(')').split([',', '|']).map(word).collect())
        }
        None => (written, args.map(word).collect()),
    };
    let action = Action::new(&Code::Call(Call { name: word(name), args, span }), Dialect::Eternity);
    action.filter(|action| !action.is_null()).map(Arc::new)
}
