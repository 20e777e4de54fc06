//! Edits by path.

use modlang_base::text::{bom_len, line_ending, quoted};
use modlang_base::{Edit, Errors, Source, Span};

use super::lines::Lines;
use super::{Literal, WriteError};
use crate::query::{self, Step};
use crate::syntax::lexer::{Tokens, ends_word};
use crate::{Block, Item, Options, Script, Value};

/// A file that is being edited. Every byte that an edit does not name stays as it is.
///
/// Each edit applies to everything that its path [selects](Block::select), gives the number of places,
/// and is seen by the next. One that fails changes nothing. Each costs about as much as parsing the file.
///
/// ```
/// # use clausewitz_syntax as clausewitz;
/// let text = "farm = {\n\tcost = 0.50 # cheap\n\told = yes\n}\n";
/// let mut editor = clausewitz::Editor::new(text, &clausewitz::Options::new())?;
/// editor.rename("farm/cost", "upkeep")?;
/// editor.remove("farm/old")?;
/// editor.insert("farm/name", "Big Farm")?;
/// assert_eq!(editor.bytes(), b"farm = {\n\tupkeep = 0.50 # cheap\n\tname = \"Big Farm\"\n}\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Editor {
    script: Script,
    options: Options,
}

impl Editor {
    /// Starts on `text`. Text with syntax errors is refused, since its paths are not what they seem.
    pub fn new(text: impl Into<Vec<u8>>, options: &Options) -> Result<Self, Errors> {
        Self::open(Source::new("script", text), options)
    }

    /// The same for a file with a name, which its errors then show.
    pub fn open(source: Source, options: &Options) -> Result<Self, Errors> {
        Ok(Self { script: Script::parse(source, options).into_result()?, options: *options })
    }

    /// The top level of the file as it is now.
    pub fn root(&self) -> Block<'_> {
        self.script.root()
    }

    /// The file as it is now.
    pub fn bytes(&self) -> &[u8] {
        self.script.source().bytes()
    }

    /// Replaces each value at `path`. Its key and operator stay.
    pub fn set(&mut self, path: &str, value: impl Into<Literal>) -> Result<usize, WriteError> {
        let literal = value.into();
        let edits = self.find(path)?.into_iter().filter_map(|item| {
            let old = query::value_of(item)?;
            let lacks_operator = matches!(item, Item::Entry(entry) if entry.operator().is_none());
            Some(self.replacement(old, &literal, lacks_operator))
        });
        self.apply(edits.collect::<Result<_, _>>()?)
    }

    /// Gives each entry at `path` the key `key`.
    pub fn rename(&mut self, path: &str, key: &str) -> Result<usize, WriteError> {
        let edits = self.find(path)?.into_iter().map(|item| match item {
            Item::Entry(entry) => self.replacement(Value::Scalar(entry.key()), &key.into(), false),
            _ => Err(WriteError::new(format!("a value at {} has no key", quoted(path)))),
        });
        self.apply(edits.collect::<Result<_, _>>()?)
    }

    /// Removes each entry or value at `path`, and its line if nothing else is on it. Comments beside it stay.
    pub fn remove(&mut self, path: &str) -> Result<usize, WriteError> {
        let (found, lines) = (self.find(path)?, self.lines());
        let count = found.len();
        let mut spans: Vec<Span> = Vec::new();
        for span in found.into_iter().map(Item::span) {
            match spans.last_mut() {
                Some(last) if lines.blanks_after(last.end()).end() == span.start() => {
                    *last = last.cover(span);
                }
                _ => spans.push(span),
            }
        }
        let edits = spans.into_iter().map(|span| removal(lines, span)).collect();
        self.apply(edits).map(|_| count)
    }

    /// Adds an entry whose key is the last step of `path`, at the end of each block that the other steps select.
    pub fn insert(&mut self, path: &str, value: impl Into<Literal>) -> Result<usize, WriteError> {
        let steps = query::steps(path);
        let Some((&Step { key: Some(key), nth: None }, parents)) = steps.split_last() else {
            return Err(WriteError::new(format!("{} does not end in a key", quoted(path))));
        };
        self.add(path, parents, Some(key), &value.into())
    }

    /// Adds a value without a key at the end of each list at `path`.
    pub fn push(&mut self, path: &str, value: impl Into<Literal>) -> Result<usize, WriteError> {
        self.add(path, &query::steps(path), None, &value.into())
    }

    fn add(
        &mut self,
        path: &str,
        steps: &[Step<'_>],
        key: Option<&str>,
        value: &Literal,
    ) -> Result<usize, WriteError> {
        let blocks = query::blocks(self.root(), steps);
        if blocks.is_empty() {
            return Err(WriteError::new(format!("there is no block for {}", quoted(path))));
        }
        let newline = line_ending(self.bytes()).as_bytes();
        let edits = blocks.into_iter().map(|block| {
            let text = match key {
                Some(key) => {
                    [self.spell(&key.into())?, self.equals_sign(block).into(), self.spell(value)?]
                        .concat()
                }
                None if block.values().last().is_some_and(is_string) => {
                    self.spell(&value.in_place_of_string())?
                }
                None => self.spell(value)?,
            };
            Ok(self.addition(block, &text, newline))
        });
        self.apply(edits.collect::<Result<_, _>>()?)
    }

    fn find(&self, path: &str) -> Result<Vec<Item<'_>>, WriteError> {
        let found = query::find(self.root(), &query::steps(path));
        match found.is_empty() {
            true => Err(WriteError::new(format!("nothing is at {}", quoted(path)))),
            false => Ok(found),
        }
    }

    fn lines(&self) -> Lines<'_> {
        Lines { text: self.bytes(), start: self.root().span().start() }
    }

    fn spell(&self, literal: &Literal) -> Result<Vec<u8>, WriteError> {
        literal.spell(self.options.game(), self.script.source().encoding())
    }

    fn replacement(
        &self,
        old: Value<'_>,
        new: &Literal,
        lacks_operator: bool,
    ) -> Result<Edit, WriteError> {
        let mut text =
            self.spell(&if is_string(old) { new.in_place_of_string() } else { new.clone() })?;
        let (before, after) = (
            &self.bytes()[self.lines().start..old.span().start()],
            &self.bytes()[old.span().end()..],
        );
        if lacks_operator && !text.starts_with(b"{") {
            text.splice(..0, if before.ends_with(b" ") { "= " } else { "=" }.bytes());
        }
        if would_join(before, &text) {
            text.insert(0, b' ');
        }
        if would_join(&text, after) {
            text.push(b' ');
        }
        Ok(Edit::replace(old.span(), text))
    }

    /// `=` with the spacing of the nearest entry.
    fn equals_sign(&self, block: Block<'_>) -> &'static str {
        let neighbour = block.entries().last().or_else(|| self.root().entries().next());
        let is_tight =
            neighbour.is_some_and(|entry| self.bytes()[entry.key().span().end()] == b'=');
        if is_tight { "=" } else { " = " }
    }

    /// Puts `text` after the last item of `block`: on a line of its own if the block has lines.
    fn addition(&self, block: Block<'_>, text: &[u8], newline: &[u8]) -> Edit {
        let (lines, inner) = (self.lines(), block.inner_span());
        let is_root = inner == block.span();
        let last = block.items().last().map(Item::span);
        let sibling =
            block.items().filter_map(|item| lines.indentation(item.span().start())).last();
        let end = last.map_or(inner.start(), Span::end);
        let on_new_line = |offset: usize, indentation: &[u8]| {
            Edit::insert(
                offset,
                [newline, indentation, &indented(text, indentation, newline)].concat(),
            )
        };
        let continues_row = block.items().last().is_some_and(|item| {
            matches!(item, Item::Value(Value::Scalar(_)))
                && lines.indentation(item.span().start()).is_none()
        });
        match (last, sibling, lines.line_end(end)) {
            (None, ..) if is_root => {
                let is_open =
                    !self.bytes().ends_with(b"\n") && self.bytes().len() > bom_len(self.bytes());
                Edit::insert(
                    inner.end(),
                    [if is_open { newline } else { b"" }, &indented(text, b"", newline), newline]
                        .concat(),
                )
            }
            (None, ..) => match lines.indentation(inner.end()) {
                Some(outer) => {
                    let indentation = [outer, self.indentation_step()].concat();
                    let line =
                        [&indentation, &indented(text, &indentation, newline), newline].concat();
                    Edit::insert(inner.end() - outer.len(), line)
                }
                None => Edit::replace(lines.blanks_after(end), [b" ", text, b" "].concat()),
            },
            (_, Some(indentation), line_end) if !continues_row => {
                on_new_line(line_end.map_or(end, Span::start), indentation)
            }
            _ => Edit::insert(end, [b" ", text].concat()),
        }
    }

    /// The indentation of the file's first indented item.
    fn indentation_step(&self) -> &[u8] {
        let blocks = self.root().entries().take(100).filter_map(|entry| entry.value()?.as_block());
        let mut firsts = blocks
            .filter_map(|block| self.lines().indentation(block.items().next()?.span().start()));
        firsts.find(|indentation| !indentation.is_empty()).unwrap_or(b"\t")
    }

    fn apply(&mut self, edits: Vec<Edit>) -> Result<usize, WriteError> {
        let source =
            Source::new(self.script.source().name(), Edit::apply_all(self.bytes(), &edits));
        *self = Self::open(source, &self.options).map_err(|errors| {
            WriteError::new(format!(
                "the edit would break the file: {}",
                errors.diagnostics()[0].message
            ))
        })?;
        Ok(edits.len())
    }
}

fn is_string(value: Value<'_>) -> bool {
    value.as_scalar().is_some_and(|scalar| scalar.is_quoted())
}

/// Whether `left` ends in a word that would run on into `right`.
fn would_join(left: &[u8], right: &[u8]) -> bool {
    let is_in_word = |&byte: &u8| !ends_word(byte) && byte != b']';
    left.last().is_some_and(is_in_word) && right.first().is_some_and(is_in_word)
}

fn removal(lines: Lines<'_>, span: Span) -> Edit {
    let (before, after) = (lines.blanks_before(span.start()), lines.blanks_after(span.end()));
    let line_end = lines.line_end(span.end()).filter(|end| end.start() == after.end());
    let removed = match (lines.indentation(span.start()), line_end) {
        (Some(_), Some(line_end)) => before.cover(line_end),
        (None, _) if !before.is_empty() => before.cover(span),
        _ => span.cover(after),
    };
    let joins = would_join(&lines.text[lines.start..removed.start()], &lines.text[removed.end()..]);
    Edit::replace(removed, if joins { " " } else { "" })
}

/// `text` with its later lines at `indentation`. Line breaks inside strings are part of a value, and stay.
fn indented(text: &[u8], indentation: &[u8], newline: &[u8]) -> Vec<u8> {
    let (mut result, mut copied) = (Vec::new(), 0);
    for (_, span) in Tokens::new(text, 0, None) {
        for &byte in &text[copied..span.start()] {
            match byte {
                b'\n' => result.extend([newline, indentation].concat()),
                b'\r' => {}
                _ => result.push(byte),
            }
        }
        result.extend_from_slice(&text[span.range()]);
        copied = span.end();
    }
    result
}
