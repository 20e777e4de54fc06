//! One whole file to its sections and their state blocks.

pub(crate) mod body;
mod cursor;
mod edf;
mod edf_fields;
mod edf_lexer;
mod lump;
mod properties;
mod recognize;
mod zscript;

use std::sync::Arc;

use modlang_base::report::Report;
use modlang_base::text::{bom_len, line_ending, utf16};
use modlang_base::{Diagnostic, Edit, Fix, Parsed, Span};

use self::body::Body;
use crate::syntax::Options;
use crate::syntax::ast::{Dialect, Word};
use crate::syntax::text::{BlockText, decode};
use crate::{limits, rules};

pub use recognize::is_block;
pub(crate) use recognize::{is_zscript, lump_name, within_archive, zdoom_lump_name};

/// An EDF file or a DECORATE lump, as far as states go.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(crate) items: Vec<Item>,
}

/// A definition that has to do with states.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Section {
    /// What it defines.
    pub kind: SectionKind,
    /// Its title, or the `name` that a delta edits.
    pub name: Option<Name>,
    /// What it inherits from.
    pub parent: Option<Name>,
    /// Its state blocks. Eternity uses only the last; ZDoom joins them.
    pub blocks: Vec<BlockText>,
    /// All of it.
    pub span: Span,
    /// The other fields that bear on states.
    pub(crate) fields: Vec<Field>,
    /// The colon in an EDF header.
    pub(crate) colon: Option<Span>,
    /// The rest of a ZDoom class. A bare block has none.
    pub(crate) body: Option<Arc<Body>>,
}

/// What a [`Section`] defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SectionKind {
    /// `thingtype`
    Thing,
    /// `weaponinfo`
    Weapon,
    /// `thingdelta`
    ThingDelta,
    /// `weapondelta`
    WeaponDelta,
    /// `frameblock`
    FrameBlock,
    /// `frame`
    Frame,
    /// `framedelta`
    FrameDelta,
    /// `gameproperties`
    GameProperties,
    /// ZDoom's `actor`, or a ZScript `class`
    Actor,
}

/// A name or a value in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Name {
    /// The text, without quotes.
    pub text: String,
    /// Where the text stands.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Section(Section),
    /// An EDF function such as `include("a.edf")`, or ZDoom's `#include`.
    Directive(Name, Vec<Name>),
    /// ZDoom's global constants.
    Constants(Vec<Name>),
    /// A ZDoom class that has no states to read: an old decoration, or one that is no actor.
    ClassName(Name),
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    /// In lower case.
    pub name: &'static str,
    pub values: Vec<Name>,
}

/// Finds the sections and state blocks of an EDF file. Includes and conditions are not followed,
/// and the blocks are not yet parsed.
pub fn read(file: &[u8]) -> Parsed<Document> {
    read_with(file, &Options::new())
}

/// The same for a file in the dialect that `options` name. In ZDoom's, that is DECORATE or ZScript.
pub fn read_with(file: &[u8], options: &Options) -> Parsed<Document> {
    read_as(file, options.dialect, options.dialect == Dialect::ZDoom && is_zscript(file))
}

pub(crate) fn read_as(file: &[u8], dialect: Dialect, is_zscript: bool) -> Parsed<Document> {
    let mut report = Report::new();
    if let Some(refusal) = refusal(file) {
        report.push(refusal);
        return report.finish(Document::default());
    }
    let (text, start, ending) = (decode(file), bom_len(file), line_ending(file));
    if dialect == Dialect::Eternity && start > 0 {
        report.push(byte_order_mark("Eternity"));
    }
    let items = match dialect {
        Dialect::Eternity => edf::items(&text, start, ending, &mut report),
        Dialect::ZDoom if is_zscript => zscript::items(&text, start, ending, &mut report),
        Dialect::ZDoom => lump::items(&text, start, ending, &mut report),
    };
    report.finish(Document { items })
}

/// The error for a byte-order mark, which `engine` takes for part of the first word.
pub(crate) fn byte_order_mark(engine: &str) -> Diagnostic {
    let mark = Span::new(0, '\u{feff}'.len_utf8());
    let message = format!("this file starts with a byte-order mark, so {engine} refuses to start");
    (rules::ENCODING.at(mark, message).with_help("save it as UTF-8 without the mark"))
        .with_fix(Fix::safe("remove the mark", [Edit::delete(mark)]))
}

/// Whether a finding of a file's reader means that some of its definitions may not have been read.
pub(crate) fn loses_text(found: &Diagnostic) -> bool {
    let is_mark = found.rule == &rules::ENCODING && found.fix.is_some();
    found.is_error()
        && ![&rules::UNKNOWN_FIELD, &rules::MALFORMED].contains(&found.rule)
        && !is_mark
}

/// The one error for a file that cannot be read at all.
pub(crate) fn refusal(file: &[u8]) -> Option<Diagnostic> {
    let too_large = || rules::limit(Span::at(0), limits::FILE_BYTES, "bytes in a file");
    let old_mac = || {
        let first = file
            .trim_ascii()
            .iter()
            .position(|&byte| byte == b'\r')
            .filter(|_| !file.contains(&b'\n'))?;
        let place = Span::at(file.len() - file.trim_ascii_start().len() + first);
        let found = rules::ENCODING
            .at(place, "this file's lines end in CR alone, so the game sees one long line");
        Some(found.with_help("save it with LF or CRLF line ends"))
    };
    utf16(file, &rules::ENCODING)
        .or_else(old_mac)
        .or_else(|| (file.len() > limits::FILE_BYTES).then(too_large))
}

impl Document {
    /// The sections, in order.
    pub fn sections(&self) -> impl Iterator<Item = &Section> {
        self.items.iter().filter_map(|item| match item {
            Item::Section(section) => Some(section),
            _ => None,
        })
    }
}

impl Section {
    pub(crate) fn new(kind: SectionKind, span: Span) -> Self {
        let (blocks, fields) = Default::default();
        Self { kind, name: None, parent: None, blocks, span, fields, colon: None, body: None }
    }

    pub(crate) fn is_zscript(&self) -> bool {
        self.body.as_ref().is_some_and(|body| body.is_zscript())
    }

    /// The values of the last field with this name.
    pub(crate) fn values(&self, name: &str) -> Option<&[Name]> {
        self.fields.iter().rfind(|field| field.name == name).map(|field| &*field.values)
    }

    pub(crate) fn value(&self, name: &str) -> Option<&Name> {
        self.values(name)?.first()
    }
}

impl Name {
    pub(crate) fn new(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span }
    }

    pub(crate) fn of(word: Word<'_>) -> Self {
        Self::new(word.text, word.inner_span())
    }

    pub(crate) fn key(&self) -> String {
        self.text.to_ascii_lowercase()
    }

    pub(crate) fn is(&self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name)
    }
}
