//! A parsed file, which borrows its text or owns it.

use std::fmt;

use modlang_base::{Encoding, Parsed, Source};

use super::blanks::false_blanks;
use super::nodes::Nodes;
use super::tree::Tree;
use super::{Block, Options, fill, repair, separators};
use crate::Game;

/// A parsed file that borrows its text. Start reading at [`root`](Self::root).
#[derive(Clone, Default)]
pub struct Tape<'a> {
    pub(super) text: &'a [u8],
    pub(super) nodes: Nodes,
}

/// A parsed file that owns its text, and whose diagnostics know their file.
#[derive(Clone)]
pub struct Script {
    source: Source,
    nodes: Nodes,
}

impl<'a> Tape<'a> {
    /// The top level of the file.
    pub fn root(&self) -> Block<'_> {
        Tree { text: self.text, nodes: &self.nodes }.root()
    }

    /// The whole file, which every span indexes.
    pub fn bytes(&self) -> &'a [u8] {
        self.text
    }

    /// The first line of a save, such as `EU4txt`.
    pub fn header(&self) -> Option<&'a str> {
        str::from_utf8(&self.text[self.nodes.header?.range()]).ok()
    }

    /// The game that was given, or else the one that the header names.
    pub fn game(&self) -> Option<Game> {
        self.nodes.game
    }

    /// The encoding of its scalars: the game's, or UTF-8 after a byte-order mark or for no game.
    pub fn encoding(&self) -> Encoding {
        self.nodes.encoding
    }

    /// The memory that it holds besides the text.
    pub fn heap_bytes(&self) -> usize {
        self.nodes.heap_bytes()
    }

    /// Parses another file into this tape's memory, which for a large save is much faster than new memory.
    pub fn reparse<'b>(self, text: &'b [u8], options: &Options) -> Parsed<Tape<'b>> {
        fill(self.nodes, text, options, None)
    }
}

impl Script {
    /// Parses `source`, as [`parse_with`](crate::parse_with) does. It also warns of what only looks like a
    /// blank or a whole string, and allows the commas and semicolons that belong in a file with this path.
    pub fn parse(source: Source, options: &Options) -> Parsed<Self> {
        let options = options.for_path(source.name());
        let mut parsed = super::parse_with(source.bytes(), &options).map(|tape| tape.nodes);
        let (text, Nodes { body, game, is_save, .. }) = (source.bytes(), &parsed.tree);
        if !is_save && !parsed.has_errors() {
            repair::find_silent_faults(text, body.start(), *game, &mut parsed.diagnostics);
        }
        separators::allow_by_path(&source, &mut parsed.diagnostics);
        parsed.diagnostics.splice(..0, false_blanks(source.bytes(), &parsed.tree));
        let source = source.with_encoding(parsed.tree.encoding);
        parsed.in_file(&source).map(|mut nodes| {
            nodes.list.shrink_to_fit();
            Self { source, nodes }
        })
    }

    /// The top level of the file.
    pub fn root(&self) -> Block<'_> {
        Tree { text: self.source.bytes(), nodes: &self.nodes }.root()
    }

    /// The file.
    pub fn source(&self) -> &Source {
        &self.source
    }
}

impl fmt::Debug for Tape<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tape").field(&self.root().items()).finish()
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Script").field(&self.source.name()).finish()
    }
}
