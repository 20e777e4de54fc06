//! Where a Lua file writes its tables. Lua keeps no positions, so before a file runs, each table
//! constructor is wrapped in a call that tags the table with the constructor's number.

use std::collections::HashMap;

use modlang_base::report::Report;
use modlang_base::text::bom_len;
use modlang_base::{Edit, Source, Span};

use super::lexer::{self, Token};
use super::literal::Literal;
use crate::load::table::replaced;
use crate::load::text::Origin;

/// A file's constructors beyond this many go untagged, and findings in them are placed less well.
pub(super) const CONSTRUCTORS: usize = 1 << 17;

/// How many fields of one key are compared with a value that code has moved.
const COMPARED_FIELDS: usize = 64;

const TAG: &str = "__modlang_tag";

/// The constructors and literals of one file that compiles.
pub(super) struct Outline {
    pub(super) file: Source,
    /// The named fields of each constructor.
    constructors: Vec<HashMap<Vec<u8>, Field>>,
    /// The first literal for each key and value. Outside a field, the key is empty.
    strings: HashMap<(Vec<u8>, Vec<u8>), Literal>,
    /// The fields with each lower-case key, in order of place.
    by_key: HashMap<Vec<u8>, Vec<Field>>,
    /// The first place where each name is the whole value of a field.
    names: HashMap<Vec<u8>, Span>,
}

/// `key = value` in a constructor.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) key: Literal,
    pub(super) value: Span,
    /// The value, if it is nothing but a string.
    pub(super) literal: Option<Literal>,
}

struct Scanner<'s> {
    outline: Outline,
    code: &'s [u8],
    tokens: &'s [(Token, Span)],
    /// The open brackets and blocks; `Some` for a constructor.
    open: Vec<Option<Constructor>>,
    tags: Vec<Edit>,
    report: &'s mut Report,
}

/// A constructor that is being read, with positions in the token list.
struct Constructor {
    number: usize,
    brace: usize,
    field_start: usize,
}

impl Outline {
    /// The outline, and code that takes the tagging function and returns the file as a function.
    /// Its lines are those of the file.
    pub(super) fn new(file: &Source, report: &mut Report) -> (Self, Vec<u8>) {
        let (constructors, strings, by_key, names) = Default::default();
        let outline = Self { file: file.clone(), constructors, strings, by_key, names };
        let code = file.bytes();
        let tokens: Vec<_> = lexer::tokens(code).collect();
        let head = format!("local {TAG} = ...; return function(...) ");
        let tags = vec![Edit::replace(Span::new(0, bom_len(code)), head)];
        let mut scanner = Scanner { outline, code, tokens: &tokens, open: vec![], tags, report };
        (0..tokens.len()).for_each(|at| scanner.take(at));
        for fields in scanner.outline.by_key.values_mut() {
            fields.sort_by_key(|field| field.key.content);
        }
        scanner.tags.push(Edit::insert(code.len(), "\nend"));
        (scanner.outline, Edit::apply_all(code, &scanner.tags))
    }

    pub(super) fn field(&self, constructor: usize, key: &[u8]) -> Option<Field> {
        self.constructors.get(constructor)?.get(key).copied()
    }

    /// The field that code most likely copied `key` from: the first from `offset` on that `fits`,
    /// or else the nearest before.
    pub(super) fn likely_field(
        &self,
        key: &[u8],
        offset: usize,
        fits: impl Fn(&Field) -> bool,
    ) -> Option<Field> {
        let fields = self.by_key.get(&key.to_ascii_lowercase())?;
        let (before, after) =
            fields.split_at(fields.partition_point(|it| it.key.content.start() < offset));
        let before = before.iter().rev().take(COMPARED_FIELDS);
        after.iter().take(COMPARED_FIELDS).chain(before).copied().find(fits)
    }

    /// A literal with this value: under `key`, or else outside any field.
    pub(super) fn string(&self, key: &[u8], value: &[u8]) -> Option<Literal> {
        let under = |key: &[u8]| self.strings.get(&(key.to_vec(), value.to_vec())).copied();
        under(key).or_else(|| under(b""))
    }

    /// Where the variable `name` is the whole value of a field.
    pub(super) fn use_as_value(&self, name: &str) -> Option<Span> {
        self.names.get(name.as_bytes()).copied()
    }
}

impl Scanner<'_> {
    fn take(&mut self, at: usize) {
        match self.tokens[at] {
            (Token::OpenBrace, _) if self.outline.constructors.len() < CONSTRUCTORS => {
                let number = self.outline.constructors.len();
                self.outline.constructors.push(HashMap::new());
                self.open.push(Some(Constructor { number, brace: at, field_start: at + 1 }));
            }
            (
                Token::OpenBrace | Token::OpenBracket | Token::OpenParenthesis | Token::OpenBlock,
                _,
            ) => {
                self.open.push(None);
            }
            (Token::Separator, _) => self.end_field(at),
            (Token::Close | Token::CloseBlock, _) => {
                self.end_field(at);
                if let Some(Some(constructor)) = self.open.pop() {
                    self.tag(&constructor, at);
                }
            }
            (Token::String, span) if !self.is_in_named_field(at) => {
                self.note_string(Vec::new(), Literal::string(self.code, span));
            }
            _ => {}
        }
    }

    /// Whether the token at `at` is the key of a field, or starts its value.
    fn is_in_named_field(&self, at: usize) -> bool {
        matches!(self.open.last(), Some(Some(_))) && self.tokens[at - 1].0 == Token::Assign
            || self.tokens[..at].last().is_some_and(|(token, _)| *token == Token::OpenBracket)
    }

    fn end_field(&mut self, at: usize) {
        let Some(Some(constructor)) = self.open.last_mut() else { return };
        let start = std::mem::replace(&mut constructor.field_start, at + 1);
        let number = constructor.number;
        let (key, value) = match &self.tokens[start..at] {
            [(Token::Name, name), (Token::Assign, _), value @ ..] => (Literal::name(*name), value),
            [(Token::OpenBracket, _), (Token::String, key), _, (Token::Assign, _), value @ ..] => {
                (Literal::string(self.code, *key), value)
            }
            _ => return,
        };
        let Some(span) =
            value.iter().take(1).chain(value.last()).map(|it| it.1).reduce(Span::cover)
        else {
            return;
        };
        let literal =
            matches!(value, [(Token::String, _)]).then(|| Literal::string(self.code, span));
        if let [(Token::Name, _)] = value {
            self.outline.names.entry(self.code[span.range()].to_vec()).or_insert(span);
        }
        self.add_field(number, Field { key, value: span, literal });
    }

    fn add_field(&mut self, constructor: usize, field: Field) {
        let key = field.key.value(self.code);
        self.outline.by_key.entry(key.to_ascii_lowercase()).or_default().push(field);
        if let Some(literal) = field.literal {
            self.note_string(key.clone(), literal);
        }
        if let Some(earlier) = self.outline.constructors[constructor].insert(key, field) {
            let text = |field: Field| field.key.text(&self.outline.file, Origin::Literal);
            let is_same = self.code[earlier.value.range()] == self.code[field.value.range()];
            self.report.push(replaced(&text(earlier), &text(field), is_same));
        }
    }

    fn note_string(&mut self, key: Vec<u8>, literal: Literal) {
        self.outline.strings.entry((key, literal.value(self.code))).or_insert(literal);
    }

    fn tag(&mut self, constructor: &Constructor, close: usize) {
        let Some(&(before, previous)) = self.tokens[..constructor.brace].last() else { return };
        // A bracket after the new call would be taken as its result's arguments.
        if self.tokens.get(close + 1).is_some_and(|(next, _)| *next == Token::OpenParenthesis) {
            return;
        }
        let is_argument = matches!(before, Token::Name | Token::String | Token::Close);
        let (open, end) = if is_argument { ("(", "))") } else { (" ", ")") };
        self.tags
            .push(Edit::insert(previous.end(), format!("{open}{TAG}({},", constructor.number)));
        self.tags.push(Edit::insert(self.tokens[close].1.end(), end));
    }
}
