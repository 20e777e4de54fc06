//! New script.

use modlang_base::Encoding;

use super::literal::encode;
use super::{Literal, WriteError, format_with};
use crate::{Game, Operator, Options};

/// Builds new script, which comes out [formatted](crate::format) and in the game's encoding.
///
/// Blocks are written by closures, so their braces always pair up.
///
/// ```
/// # use clausewitz_syntax as clausewitz;
/// use clausewitz::{Operator, Writer};
///
/// let mut script = Writer::new();
/// script.block("farm", |farm| {
///     farm.comment("Feeds five.").entry("name", "Big Farm").list("size", [2, 3]);
///     farm.block("allow", |allow| _ = allow.compare("num_pops", Operator::Greater, 4));
/// });
/// assert_eq!(
///     script.finish()?,
///     b"farm = {\n\t# Feeds five.\n\tname = \"Big Farm\"\n\tsize = { 2 3 }\n\tallow = { num_pops > 4 }\n}\n"
/// );
/// # Ok::<(), clausewitz::WriteError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Writer {
    text: Vec<u8>,
    options: Options,
    /// The first thing that could not be written.
    error: Option<WriteError>,
}

impl Writer {
    /// An empty file, in UTF-8.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty file for a game.
    pub fn with_options(options: &Options) -> Self {
        Self { options: *options, ..Self::default() }
    }

    /// Writes `key = value`.
    pub fn entry(&mut self, key: impl Into<Literal>, value: impl Into<Literal>) -> &mut Self {
        self.compare(key, Operator::Equal, value)
    }

    /// Writes an entry with any operator.
    pub fn compare(
        &mut self,
        key: impl Into<Literal>,
        operator: Operator,
        value: impl Into<Literal>,
    ) -> &mut Self {
        self.key(&key.into(), operator).value(value).raw("\n")
    }

    /// Writes a value without a key.
    pub fn value(&mut self, value: impl Into<Literal>) -> &mut Self {
        self.literal(&value.into())
    }

    /// Writes `key = { values }`.
    pub fn list<V: Into<Literal>>(
        &mut self,
        key: impl Into<Literal>,
        values: impl IntoIterator<Item = V>,
    ) -> &mut Self {
        self.block(key, |list| values.into_iter().for_each(|value| _ = list.value(value)))
    }

    /// Writes `key = { }` around what `contents` writes.
    pub fn block(
        &mut self,
        key: impl Into<Literal>,
        contents: impl FnOnce(&mut Self),
    ) -> &mut Self {
        self.key(&key.into(), Operator::Equal).braces(contents)
    }

    /// Writes a block without a key.
    pub fn bare_block(&mut self, contents: impl FnOnce(&mut Self)) -> &mut Self {
        self.new_line().braces(contents)
    }

    /// Writes a comment on lines of its own.
    pub fn comment(&mut self, text: &str) -> &mut Self {
        for line in text.lines().flat_map(|line| line.split('\r')) {
            let encoded = encode(format!("# {line}").trim_end(), self.encoding());
            self.new_line().append(encoded).raw("\n");
        }
        self
    }

    /// Leaves an empty line.
    pub fn blank_line(&mut self) -> &mut Self {
        self.new_line().raw("\n")
    }

    /// The file, or the first thing that could not be written.
    pub fn finish(self) -> Result<Vec<u8>, WriteError> {
        self.error.map_or(Ok(()), Err)?;
        format_with(&self.text, &self.options)
            .map_err(|errors| WriteError::new(errors.diagnostics()[0].message.clone()))
    }

    pub(crate) fn key(&mut self, key: &Literal, operator: Operator) -> &mut Self {
        self.new_line().literal(key).raw(operator.symbol()).raw(" ")
    }

    pub(crate) fn braces(&mut self, contents: impl FnOnce(&mut Self)) -> &mut Self {
        contents(self.raw("{\n"));
        self.new_line().raw("}\n")
    }

    fn literal(&mut self, literal: &Literal) -> &mut Self {
        self.append(literal.spell(self.options.game(), self.encoding())).raw(" ")
    }

    fn new_line(&mut self) -> &mut Self {
        if self.text.ends_with(b"\n") { self } else { self.raw("\n") }
    }

    fn raw(&mut self, text: &str) -> &mut Self {
        self.text.extend_from_slice(text.as_bytes());
        self
    }

    fn append(&mut self, bytes: Result<Vec<u8>, WriteError>) -> &mut Self {
        match bytes {
            Ok(bytes) => self.text.extend(bytes),
            Err(error) => _ = self.error.get_or_insert(error),
        }
        self
    }

    fn encoding(&self) -> Encoding {
        self.options.game().map(Game::encoding).unwrap_or_default()
    }
}
