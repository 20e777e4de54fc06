//! The sections of an EDF file that bear on states.

use modlang_base::Span;
use modlang_base::report::Report;

use super::cursor::{Cursor, until_open_comment};
use super::recognize::EDF_SECTIONS;
use super::{Field, Item, Name, Section, SectionKind, edf_fields, edf_lexer};
use crate::resolve::label::NativeLabel;
use crate::rules;
use crate::syntax::ast::Dialect;
use crate::syntax::text::BlockText;
use crate::syntax::token::{Kind, Token};

const SECTIONS: [(&str, SectionKind); 8] = [
    ("frame", SectionKind::Frame),
    ("thingtype", SectionKind::Thing),
    ("weaponinfo", SectionKind::Weapon),
    ("thingdelta", SectionKind::ThingDelta),
    ("weapondelta", SectionKind::WeaponDelta),
    ("framedelta", SectionKind::FrameDelta),
    ("frameblock", SectionKind::FrameBlock),
    ("gameproperties", SectionKind::GameProperties),
];

const FRAME_FIELDS: &[&str] = &[
    "name",
    "cmp",
    "dehackednum",
    "sprite",
    "spriteframe",
    "fullbright",
    "tics",
    "action",
    "args",
    "nextframe",
    "misc1",
    "misc2",
];
const CLASS_FIELDS: &[&str] = &[
    "name",
    "inherits",
    "firstdecoratestate",
    "firststate",
    "dmg_painstates",
    "dmg_deathstates",
    "dmg_painstates.add",
    "dmg_deathstates.add",
];
const GAME_FIELDS: &[&str] = &["flags.add", "flags.remove"];

/// More values than any field or function takes.
const MOST_VALUES: usize = 1024;

/// What every block of one file shares.
#[derive(Clone, Copy)]
struct File<'t> {
    text: &'t str,
    line_ending: &'static str,
}

pub(super) fn items(
    text: &str,
    start: usize,
    line_ending: &'static str,
    report: &mut Report,
) -> Vec<Item> {
    let file = File { text, line_ending };
    let mut open_comment = None;
    let tokens = until_open_comment(edf_lexer::tokens(text, start), &mut open_comment);
    let items = Cursor::new(tokens, report).items(|cursor, token| {
        if token.kind == Kind::Word && cursor.take_symbol("(").is_some() {
            return Some(Item::Directive(name(token), cursor.list(")")));
        }
        let Some(&(_, kind)) = SECTIONS.iter().find(|(keyword, _)| token.is_word(keyword)) else {
            cursor.check_spelling(token, EDF_SECTIONS, text);
            cursor.skip(token);
            return None;
        };
        cursor.section(Section::new(kind, token.span), file).map(Item::Section)
    });
    report.extend(open_comment);
    items
}

impl<'t, I: Iterator<Item = Token<'t>>> Cursor<'t, '_, I> {
    /// `section := keyword (title (":" parent ("," number)*)?)? "{" field* "}"`
    fn section(&mut self, mut section: Section, file: File<'t>) -> Option<Section> {
        if matches!(section.kind, SectionKind::Thing | SectionKind::Weapon | SectionKind::Frame) {
            // Without a title, the keyword was itself the title of another kind of section.
            section.name = Some(self.value()?);
            section.colon = self.take_symbol(":");
            section.parent = section.colon.and_then(|_| self.values().into_iter().next());
        }
        let Some(open) = self.take_symbol("{") else {
            self.error(section.span.cover(self.last), "expected `{` after this header");
            return None;
        };
        while let Some(token) = self.take_inside(open) {
            self.field(token, &mut section, file);
        }
        section.span = section.span.cover(self.last);
        section.parent = section.parent.take().or_else(|| section.value("inherits").cloned());
        section.name = section.name.take().or_else(|| section.value("name").cloned());
        Some(section)
    }

    fn field(&mut self, token: Token<'t>, section: &mut Section, file: File<'t>) {
        if token.is("{") {
            self.skip_braces(token.span);
        } else if token.is("+") && self.take_if(|flag| flag.is_word("decorate")).is_some() {
            section.fields.push(Field { name: "+decorate", values: Vec::new() });
        } else if token.is_word("states") {
            self.take_symbol("=");
            section.blocks.extend(self.block(token.span, file));
        } else if token.is("+") {
            self.value();
        } else if let Some(name) = field_name(section.kind, &token) {
            section.fields.push(Field { name, values: self.field_values() });
        } else if token.kind == Kind::Word && edf_fields::takes_value(section.kind, token.text) {
            if !self.report.is_full(&rules::UNKNOWN_FIELD, None) {
                self.report.extend(edf_fields::unknown(section.kind, token, file.text));
            }
            self.take_symbol("+");
            self.take_symbol("=");
            self.values();
        }
    }

    /// `field_values := "+"? "="? ("{" values "}" | values) ("(" values ")")?`
    fn field_values(&mut self) -> Vec<Name> {
        self.take_symbol("+");
        self.take_symbol("=");
        let mut values = match self.take_symbol("{") {
            Some(_) => self.list("}"),
            None => self.values(),
        };
        if self.take_symbol("(").is_some() {
            values.extend(self.list(")"));
        }
        values
    }

    /// The value of `states`: a heredoc, or ordinary strings side by side.
    fn block(&mut self, field: Span, file: File<'t>) -> Option<BlockText> {
        if let Some(heredoc) = self.take_if(|token| token.kind == Kind::Heredoc) {
            let inside = Span::new(heredoc.span.start() + 2, heredoc.span.end() - 2);
            if opens_a_heredoc(&file.text[inside.range()]) {
                let opener = Span::new(heredoc.span.start(), inside.start());
                self.error(opener, "this heredoc is not closed before the next one starts");
                return None;
            }
            return Some(BlockText::literal(
                file.text,
                inside,
                Dialect::Eternity,
                file.line_ending,
            ));
        }
        let strings: Vec<_> =
            std::iter::from_fn(|| self.take_if(|token| token.kind == Kind::Quoted)).collect();
        let Some((first, last)) = strings.first().zip(strings.last()) else {
            // Further along a line, the word may be another field's value.
            let before = file.text[..field.start()].trim_end_matches([' ', '\t']);
            let is_field = before.ends_with(['\n', '{', ';']);
            if self.take_if(|token| token.kind == Kind::Unclosed).is_none() && is_field {
                self.error(
                    field,
                    "EDF wants a block between `@\"` and `\"@`; only ZDoom has braces",
                );
            }
            return None;
        };
        let inside = first.word().inner_span().cover(last.word().inner_span());
        let mut block = BlockText::joined(inside, Dialect::Eternity);
        strings.iter().for_each(|string| unescape(string, &mut block));
        Some(block)
    }

    /// `value ("," value)*`
    fn values(&mut self) -> Vec<Name> {
        let mut values = Vec::from_iter(self.prefixed_value());
        while values.len() < MOST_VALUES && self.take_symbol(",").is_some() {
            values.extend(self.prefixed_value());
        }
        values
    }

    /// Values up to and with `closer`.
    fn list(&mut self, closer: &str) -> Vec<Name> {
        let open = self.last;
        let values = self.values();
        if self.take_symbol(closer).is_none() {
            self.error(open, &format!("this list does not end in `{closer}`"));
        }
        values
    }

    /// A value such as `thing:Imp`, which outside the Alfheim dialect is one word.
    fn prefixed_value(&mut self) -> Option<Name> {
        let mut value = self.value()?;
        while let Some(part) = self.take_if(|next| {
            next.span.start() == value.span.end() && (next.is(":") || next.kind == Kind::Word)
        }) {
            value.text.push_str(part.text);
            value.span = value.span.cover(part.span);
        }
        Some(value)
    }

    fn value(&mut self) -> Option<Name> {
        let first = self.take_if(|token| matches!(token.kind, Kind::Word | Kind::Quoted))?;
        let mut value = name(first);
        while first.kind == Kind::Quoted
            && let Some(next) = self.take_if(|token| token.kind == Kind::Quoted)
        {
            value.text.push_str(next.word().text);
        }
        Some(value)
    }
}

/// Whether a line has `@` before its first quote, as no line of a state block can.
fn opens_a_heredoc(text: &str) -> bool {
    let has_opener = |line: &str| {
        line.split_once(['"', '\''])
            .is_some_and(|(code, _)| code.ends_with('@') && !code.contains("//"))
    };
    text.contains('@') && text.lines().any(has_opener)
}

fn name(token: Token<'_>) -> Name {
    Name::of(token.word())
}

fn field_name(kind: SectionKind, token: &Token<'_>) -> Option<&'static str> {
    let (fields, labels) = match kind {
        SectionKind::Frame | SectionKind::FrameDelta => (FRAME_FIELDS, &[][..]),
        SectionKind::GameProperties => (GAME_FIELDS, &[][..]),
        _ => (CLASS_FIELDS, NativeLabel::ALL),
    };
    let state_fields = labels.iter().filter_map(|label| label.field());
    fields.iter().copied().chain(state_fields).find(|field| token.is_word(field))
}

/// Appends an ordinary string to `block`, its backslash escapes worked out.
fn unescape(string: &Token<'_>, block: &mut BlockText) {
    let word = string.word();
    let end = word.inner_span().end();
    let mut rest = word.text;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        block.push(plain, end - rest.len());
        let at = end - escaped.len();
        let length = escaped.chars().next().map_or(0, char::len_utf8);
        rest = &escaped[length..];
        match &escaped[..length] {
            "n" => block.push("\n", at),
            "t" => block.push("\t", at),
            "\r" | "\n" => rest = rest.trim_ascii_start(),
            "r" => {}
            other => block.push(other, at),
        }
    }
    block.push(rest, end - rest.len());
}
