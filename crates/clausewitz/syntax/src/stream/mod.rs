//! Reading a save piece by piece.

mod error;
mod window;

use std::io::Read;

use modlang_base::{Encoding, Parsed, Source, Span};

pub use self::error::ReadError;
use self::window::Window;
use crate::limits::{FILE_BYTES, STREAM_TOKEN_BYTES};
use crate::syntax::Skipper;
use crate::syntax::header::Header;
use crate::syntax::lexer::{self, Context, Tokens};
use crate::{Game, Operator, Options, Scalar, Script, rules};

/// Where a word ends can depend on what follows it, so a token counts once this much more is in view.
const LOOKAHEAD: usize = 1024;

/// Goes through a text save of any size in a small, fixed amount of memory, and skips the blocks that are not wanted.
///
/// ```
/// # use clausewitz_syntax as clausewitz;
/// let save = "date=2231.09.04 galaxy={ shape=spiral } country={ 0={ name=Blorg } }".as_bytes();
/// let mut reader = clausewitz::Reader::new(save);
/// assert!(reader.enter("country")? && reader.enter("0")?);
///
/// let country = reader.read_block()?.tree;
/// assert_eq!(country.root().get("name").unwrap().as_scalar().unwrap(), "Blorg");
/// # Ok::<(), clausewitz::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    window: Window<R>,
    game: Option<Game>,
    /// Known once the header is read.
    encoding: Option<Encoding>,
    context: Context,
    depth: u64,
}

/// The next thing in a stream. Comments, commas and semicolons are left out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Token<'a> {
    /// `{`
    Open,
    /// `}`
    Close,
    /// An operator.
    Operator(Operator),
    /// A word, a string or a condition's bracket. Its span stops counting at 4 GiB; [`Reader::offset`] does not.
    Scalar(Scalar<'a>),
}

impl<R: Read> Reader<R> {
    /// Reads `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self::with_options(source, &Options::new())
    }

    /// Reads `source` with these options.
    pub fn with_options(source: R, options: &Options) -> Self {
        let (window, game) = (Window::new(source), options.game());
        Self { window, game, encoding: None, context: Context::new(game), depth: 0 }
    }

    /// How many bytes of the stream lie behind the reader.
    pub fn offset(&self) -> u64 {
        self.window.offset()
    }

    /// How many blocks the reader is in.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// The next token, or `None` at the end. After a stray `}` or an unclosed string, reading can go on.
    pub fn next_token(&mut self) -> Result<Option<Token<'_>>, ReadError> {
        let encoding = self.begin()?;
        let Some((token, length)) = self.peek()? else {
            return if self.depth == 0 { Ok(None) } else { Err(self.unclosed()) };
        };
        let offset = self.offset();
        let start = usize::try_from(offset).unwrap_or(usize::MAX);
        let (bytes, span) = (self.window.consume(length), Span::new(0, length).shifted(start));
        Ok(Some(match token {
            lexer::Token::Open => {
                self.depth += 1;
                Token::Open
            }
            lexer::Token::Close => {
                let stray = || {
                    ReadError::text(&rules::STRAY_CLOSE, offset, "this `}` has no block to close")
                };
                self.depth = self.depth.checked_sub(1).ok_or_else(stray)?;
                Token::Close
            }
            lexer::Token::Operator(operator) => Token::Operator(operator),
            lexer::Token::String(true) => {
                Token::Scalar(Scalar::new(&bytes[1..length - 1], true, span, encoding))
            }
            lexer::Token::String(false) => {
                return Err(ReadError::text(
                    &rules::UNCLOSED_STRING,
                    offset,
                    "this string is never closed",
                ));
            }
            _ => Token::Scalar(Scalar::new(bytes, false, span, encoding)),
        }))
    }

    /// Goes to the next entry of the current block that has this key, so that its value is the next token.
    /// If there is none, gives `false` and has left the block.
    pub fn find(&mut self, key: &str) -> Result<bool, ReadError> {
        let mut is_value = false;
        loop {
            let token = self.next_token()?;
            let is_key = !is_value && matches!(token, Some(Token::Scalar(scalar)) if scalar == key);
            is_value = matches!(token, Some(Token::Operator(_)));
            match token {
                None | Some(Token::Close) => return Ok(false),
                Some(Token::Open) => self.skip_block()?,
                _ => {}
            }
            if is_key && self.pass_operator()? {
                return Ok(true);
            }
        }
    }

    /// Goes into the next block that is the value of `key` in the current block. If there is none, gives
    /// `false` and has left the current block.
    pub fn enter(&mut self, key: &str) -> Result<bool, ReadError> {
        while self.find(key)? {
            match self.next_token()? {
                Some(Token::Open) => return Ok(true),
                None | Some(Token::Close) => break,
                _ => {}
            }
        }
        Ok(false)
    }

    /// Leaves the current block, much faster than its tokens could be read. At the top level, goes to the end.
    pub fn skip_block(&mut self) -> Result<(), ReadError> {
        self.leave_block(|_| Ok(()))
    }

    /// Parses the rest of the current block, or at the top level of the stream, as a file of its own, and leaves it.
    pub fn read_block(&mut self) -> Result<Parsed<Script>, ReadError> {
        // Only a byte-order mark can tell the parser that a game's usual encoding does not hold.
        let is_marked = self.begin()? != self.game.map(Game::encoding).unwrap_or_default();
        let (mut text, offset) =
            (Vec::from(if is_marked { "\u{feff}" } else { "" }), self.offset());
        self.leave_block(|piece| {
            text.extend_from_slice(piece);
            let message = || format!("this block is larger than the limit of {FILE_BYTES} bytes");
            if text.len() > FILE_BYTES {
                Err(ReadError::text(&rules::LIMIT, offset, message()))
            } else {
                Ok(())
            }
        })?;
        let source = Source::new(format!("block at byte {offset}"), text);
        Ok(Script::parse(source, &Options::new().with_game(self.game)))
    }

    /// Reads the header, the first time.
    fn begin(&mut self) -> Result<Encoding, ReadError> {
        if let Some(encoding) = self.encoding {
            return Ok(encoding);
        }
        self.window.extend()?;
        let header = Header::read(self.window.unread())
            .map_err(|found| ReadError::text(found.rule, 0, found.message))?;
        self.game = self.game.or(header.game);
        self.context = Context::new(self.game);
        let encoding = self.game.map(Game::encoding).unwrap_or_default().of(self.window.unread());
        self.window.consume(header.end);
        Ok(*self.encoding.insert(encoding))
    }

    /// Reads up to the next token that matters, and gives it with its length.
    fn peek(&mut self) -> Result<Option<(lexer::Token, usize)>, ReadError> {
        use lexer::Token::{Bang, Comma, Comment, EndOfFileMark, Semicolon};
        loop {
            let unread = self.window.unread();
            let mut tokens = Tokens::resume(unread, 0, self.context);
            let (token, span) = tokens.next().unzip();
            let span = span.unwrap_or(Span::at(unread.len()));
            let is_whole = self.window.is_last() || span.end() + LOOKAHEAD < unread.len();
            if is_whole {
                self.context = tokens.context();
            }
            self.window.consume(span.start());
            match token {
                _ if span.len() > STREAM_TOKEN_BYTES => {
                    let message = format!(
                        "a word, string or comment is longer than the limit of {STREAM_TOKEN_BYTES} bytes"
                    );
                    return Err(ReadError::text(&rules::LIMIT, self.offset(), message));
                }
                _ if !is_whole => self.window.extend()?,
                Some(Bang | Comma | Comment | EndOfFileMark | Semicolon) => {
                    _ = self.window.consume(span.len())
                }
                _ => return Ok(token.map(|token| (token, span.len()))),
            }
        }
    }

    /// Whether the scalar just read is a key. If so, the value is next.
    fn pass_operator(&mut self) -> Result<bool, ReadError> {
        let before = self.context;
        match self.peek()? {
            Some((lexer::Token::Operator(_), length)) => {
                self.window.consume(length);
                Ok(true)
            }
            next => {
                self.context = before;
                Ok(matches!(next, Some((lexer::Token::Open, _))))
            }
        }
    }

    /// Hands the rest of the current block to `take`, without its `}`.
    fn leave_block(
        &mut self,
        mut take: impl FnMut(&[u8]) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        self.begin()?;
        let mut skipper = Skipper::new(self.game);
        loop {
            let (unread, is_last) = (self.window.unread(), self.window.is_last());
            let skipped = match (self.depth, is_last) {
                (0, _) => Err(unread.len()),
                (_, true) => skipper.skip_to_end(unread).ok_or(unread.len()),
                (_, false) => skipper.skip(unread),
            };
            match skipped {
                Ok(length) => {
                    self.depth -= 1;
                    return take(&self.window.consume(length)[..length - 1]);
                }
                Err(read) => take(self.window.consume(read))?,
            }
            if is_last {
                return if self.depth == 0 { Ok(()) } else { Err(self.unclosed()) };
            }
            self.window.extend()?;
        }
    }

    fn unclosed(&self) -> ReadError {
        ReadError::text(&rules::UNCLOSED_BLOCK, self.offset(), "the text ends inside a block")
    }
}
