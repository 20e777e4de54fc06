//! Text to tape.

mod blanks;
mod faults;
pub(crate) mod header;
mod lazy;
pub(crate) mod lexer;
mod nodes;
mod operator;
mod parser;
mod repair;
mod scanner;
mod separators;
mod tape;
#[cfg(test)]
mod tests;
mod tree;

use modlang_base::{Parsed, Span};

use self::header::Header;
#[cfg(any(test, feature = "serde", feature = "zip"))]
pub(crate) use self::lazy::parse_only;
use self::nodes::Nodes;
pub use self::operator::Operator;
use self::parser::Parser;
pub(crate) use self::scanner::Skipper;
pub(crate) use self::separators::joins_two_words;
pub use self::tape::{Script, Tape};
pub use self::tree::{Block, Condition, Entry, Item, Items, Tagged, Value};
use crate::limits::FILE_BYTES;
use crate::{Game, rules};

/// Real files have fewer nodes than one in this many bytes, so their tape is allocated once.
const BYTES_PER_NODE: usize = 4;

/// How to read a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    game: Option<Game>,
    is_save: bool,
    pub(crate) line_width: Option<u16>,
}

impl Options {
    /// Accepts every game's syntax, and decodes as UTF-8 unless a save's header names another game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads as `game` does, in its encoding.
    #[must_use]
    pub fn with_game(self, game: impl Into<Option<Game>>) -> Self {
        Self { game: game.into(), ..self }
    }

    /// Accepts what the games write in saves and nowhere else, such as a key without a value.
    /// A save that has a header, or that starts as those of Stellaris and Victoria 2 do, needs no telling.
    #[must_use]
    pub fn for_save(self) -> Self {
        Self { is_save: true, ..self }
    }

    /// Reads a file with the name of a save, or of a save's member, as a save of the game that its name tells.
    #[must_use]
    pub fn for_path(self, path: &str) -> Self {
        match header::save_at(path) {
            Some(game) => self.with_game(self.game.or(game)).for_save(),
            None => self,
        }
    }

    /// Lets [`format_with`](crate::format_with) fill lines to `columns` after their indentation, and not to 80.
    #[must_use]
    pub fn with_line_width(self, columns: impl Into<Option<u16>>) -> Self {
        Self { line_width: columns.into(), ..self }
    }

    /// The game, if one was given.
    pub fn game(&self) -> Option<Game> {
        self.game
    }
}

/// Parses script or a text save of any game.
pub fn parse(text: &[u8]) -> Parsed<Tape<'_>> {
    parse_with(text, &Options::new())
}

/// Parses script or a text save.
pub fn parse_with<'a>(text: &'a [u8], options: &Options) -> Parsed<Tape<'a>> {
    fill(Nodes::default(), text, options, None)
}

fn fill<'a>(
    used: Nodes,
    text: &'a [u8],
    options: &Options,
    wanted: Option<&[&str]>,
) -> Parsed<Tape<'a>> {
    let Parsed { tree: mut nodes, mut diagnostics } = begin(used, text, options);
    if diagnostics.is_empty() {
        nodes.list.reserve_exact(text.len() / BYTES_PER_NODE + scanner::NODE_GROUP);
        diagnostics = Parser::new(text, &mut nodes, wanted).run().into_diagnostics();
        if !diagnostics.is_empty() {
            repair::refine(text, nodes.body.start(), nodes.game, &mut diagnostics);
            let whole = wanted.is_none().then_some(tree::Tree { text, nodes: &nodes });
            separators::withhold_fixes(whole, &mut diagnostics);
        }
    }
    Parsed { tree: Tape { text, nodes }, diagnostics }
}

/// An empty tape for `text` in the memory of `used`, and the reason if `text` cannot be read at all.
fn begin(used: Nodes, text: &[u8], options: &Options) -> Parsed<Nodes> {
    let mut nodes = Nodes { list: used.list, ..Nodes::default() };
    nodes.list.clear();
    let refusal = match Header::read(text) {
        Err(found) => Some(*found),
        Ok(_) if text.len() > FILE_BYTES => Some(
            (rules::LIMIT.at(
                Span::at(0),
                format!("this file is larger than the limit of {FILE_BYTES} bytes"),
            ))
            .with_help("read it as a stream"),
        ),
        Ok(header) => {
            nodes.header = header.span;
            nodes.body = Span::new(header.end, text.len());
            nodes.is_save = options.is_save || header.is_save;
            nodes.game = options.game.or(header.game);
            nodes.encoding = nodes.game.map(Game::encoding).unwrap_or_default().of(text);
            None
        }
    };
    Parsed { tree: nodes, diagnostics: refusal.into_iter().collect() }
}
