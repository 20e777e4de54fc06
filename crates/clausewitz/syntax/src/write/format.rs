//! Laying out script. Only the blanks between tokens ever change.

use modlang_base::text::line_ending;
use modlang_base::{Errors, Severity, Span};

use crate::query::value_of;
use crate::syntax::joins_two_words;
use crate::syntax::lexer::{Token, Tokens};
use crate::{Block, Entry, Game, Item, Operator, Options, Value, parse_with, rules};

/// The characters that a line may have after its indentation, before blocks and lists are broken.
const DEFAULT_WIDTH: u16 = 80;

/// How many blocks, one inside the other, are pulled onto one line: `limit = { NOT = { a = b } }`.
const JOINED_LEVELS: usize = 2;

/// Deeper blocks are left as they are, which keeps the output in proportion to the input and the stack small.
const DEEPEST_LAYOUT: usize = 64;

/// Lays out script of any game: one entry to a line, tabs, and short blocks on one line.
///
/// A block is short if it fits in 80 columns, has no comment, and is a list, holds one entry, or
/// was on one line already. Comments, single empty lines, the rows of long lists, line ends and the
/// encoding stay, and so does the inside of strings, inline math and parameter conditions.
///
/// ```
/// # use clausewitz_syntax as clausewitz;
/// let text = clausewitz::format(b"farm={cost=0.50 # cheap\n  allow={\nis_ai=no}}")?;
/// assert_eq!(text, b"farm = {\n\tcost = 0.50 # cheap\n\tallow = { is_ai = no }\n}\n");
/// # Ok::<(), clausewitz::Errors>(())
/// ```
pub fn format(text: &[u8]) -> Result<Vec<u8>, Errors> {
    format_with(text, &Options::new())
}

/// Lays out script of one game, or to another [line width](Options::with_line_width).
pub fn format_with(text: &[u8], options: &Options) -> Result<Vec<u8>, Errors> {
    let mut parsed = parse_with(text, options);
    // Where a game tolerates a stray `}`, the indentation is still the only clue to its cause.
    for found in parsed.diagnostics.iter_mut().filter(|found| *found.rule == rules::STRAY_CLOSE) {
        found.severity = Severity::Error;
    }
    let tape = parsed.into_result()?;
    // The first line end may come to lie inside a string, but the last is always ours.
    let last_line_end = memchr::memrchr(b'\n', text).map_or(0, |at| at.saturating_sub(1));
    let (root, newline) = (tape.root(), line_ending(&text[last_line_end..]));
    let out = text[..root.span().start()].to_vec();
    let widest = options.line_width.unwrap_or(DEFAULT_WIDTH).into();
    let mut layout = Layout { text, game: tape.game(), newline, widest, out, depth: 0, width: 0 };
    if !layout.is_regular(root) {
        return Ok(text.into());
    }
    layout.width = tape.header().map_or(0, str::len);
    layout.lines(root);
    if layout.width > 0 {
        layout.out.extend_from_slice(newline.as_bytes());
    }
    Ok(layout.out)
}

struct Layout<'a> {
    text: &'a [u8],
    game: Option<Game>,
    newline: &'static str,
    /// The characters that a line may have after its indentation.
    widest: usize,
    out: Vec<u8>,
    depth: usize,
    /// The characters on the last line of `out`, after its indentation.
    width: usize,
}

/// What must come before the next token.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Break {
    Nothing,
    Space,
    Line,
    EmptyLine,
}

impl<'a> Layout<'a> {
    /// Writes the inside of a block, an item to a line.
    fn lines(&mut self, block: Block<'_>) {
        let (mut previous, mut at) = (None, block.inner_span().start());
        for item in block {
            let gap = Span::new(at, item.span().start());
            let written = self.gap(gap, previous.is_some());
            let wanted = previous.map_or(Break::Line, |previous| self.between(previous, item, gap));
            self.separate(wanted.max(written));
            self.item(item);
            (previous, at) = (Some(item), item.span().end());
        }
        self.gap(Span::new(at, block.inner_span().end()), previous.is_some());
    }

    fn between(&self, left: Item<'_>, right: Item<'_>, gap: Span) -> Break {
        let is_condition = |item| matches!(item, Item::Condition(_));
        let is_full = self.width + 1 + self.columns(right.span()) > self.widest;
        match (is_bare_scalar(left), is_bare_scalar(right)) {
            // Conditions are text, so one that touches its neighbour may be part of a word.
            _ if gap.is_empty() && (is_condition(left) || is_condition(right)) => Break::Nothing,
            _ if self.is_tie(gap) => Break::Nothing,
            _ if self.has_line_break(gap) => Break::Line,
            (true, true) if is_full => Break::Line,
            // `scripted_trigger name = { }` and `pattern = list "x"` are one statement each.
            (true, _) | (_, true) => Break::Space,
            _ => Break::Line,
        }
    }

    /// Writes the comments and punctuation in `gap`, and gives the break that must follow.
    fn gap(&mut self, gap: Span, mut keeps_empty_line: bool) -> Break {
        let (mut at, mut needed) = (gap.start(), Break::Nothing);
        for (token, span) in self.tokens(gap) {
            let is_comment = self.is_comment(token);
            let beside = if token == Token::Comment { Break::Space } else { Break::Nothing };
            let written = self.line_breaks(Span::new(at, span.start()), keeps_empty_line);
            self.separate(written.max(beside));
            // A CR at the end of a comment would join the next LF.
            let length = self.text[span.range()].iter().rposition(|&byte| byte != b'\r');
            self.copy(Span::new(span.start(), span.start() + length.map_or(0, |last| last + 1)));
            needed = match token {
                _ if is_comment => Break::Line,
                _ if self.is_tie(span) => Break::Nothing,
                _ => Break::Space,
            };
            (at, keeps_empty_line) = (span.end(), true);
        }
        match self.line_breaks(Span::new(at, gap.end()), keeps_empty_line) {
            Break::EmptyLine => Break::EmptyLine,
            _ => needed,
        }
    }

    fn item(&mut self, item: Item<'_>) {
        match item {
            Item::Entry(entry) if self.is_spacing_meaningful(entry) => self.copy(entry.span()),
            Item::Entry(entry) => {
                let mut at = entry.key().span().end();
                self.copy(entry.key().span());
                if let Some((_, operator)) = entry.spanned_operator() {
                    self.inner_gap(at, operator);
                    self.copy(operator);
                    at = operator.end();
                }
                if let Some(value) = entry.value() {
                    self.inner_gap(at, value.span());
                    self.value(value);
                }
            }
            Item::Value(value) => self.value(value),
            Item::Condition(condition) => self.copy(condition.span()),
        }
    }

    /// Goes from the offset `at` to the next part of the same item.
    fn inner_gap(&mut self, at: usize, next: Span) {
        let needed = self.gap(Span::new(at, next.start()), false);
        self.separate(needed.clamp(Break::Space, Break::Line));
    }

    fn value(&mut self, value: Value<'_>) {
        match value {
            Value::Scalar(scalar) => self.copy(scalar.span()),
            Value::Block(block) => self.block(block),
            Value::Tagged(tagged) => {
                self.copy(tagged.tag().span());
                self.inner_gap(tagged.tag().span().end(), tagged.block().span());
                self.block(tagged.block());
            }
        }
    }

    fn block(&mut self, block: Block<'_>) {
        if self.depth == DEEPEST_LAYOUT || !self.is_regular(block) {
            return self.copy(block.span());
        }
        if let Some(line) = self.on_one_line(block) {
            return self.write(&line);
        }
        self.write(b"{");
        self.depth += 1;
        self.lines(block);
        self.depth -= 1;
        self.separate(Break::Line);
        self.write(b"}");
    }

    /// The block on the rest of this line, if it is short.
    fn on_one_line(&self, block: Block<'_>) -> Option<Vec<u8>> {
        let (mut line, mut width) = (Vec::new(), self.width);
        let mut is_tied = true;
        for (token, span) in self.tokens(block.span()) {
            let is_apart = !is_tied && token != Token::Comma;
            is_tied = self.is_tie(span);
            width += usize::from(is_apart) + self.columns(span);
            let is_plain = matches!(
                token,
                Token::Open
                    | Token::Close
                    | Token::Operator(_)
                    | Token::Word
                    | Token::String(_)
                    | Token::Comma
            );
            if !is_plain || width > self.widest || self.has_line_break(span) {
                return None;
            }
            line.extend(is_apart.then_some(b' '));
            line.extend_from_slice(&self.text[span.range()]);
        }
        let is_short = self.is_short(block, JOINED_LEVELS) || !self.has_line_break(block.span());
        (is_short && self.can_be_respaced(block)).then_some(line)
    }

    /// Whether `block` is a list, or holds one entry that is short in turn.
    fn is_short(&self, block: Block<'_>, levels: usize) -> bool {
        let mut items = block.items();
        levels > 0
            && match (items.next(), items.next()) {
                (Some(Item::Entry(only)), None) => (only.value().and_then(Value::as_block))
                    .is_none_or(|inner| self.is_short(inner, levels - 1)),
                _ => block.items().all(is_bare_scalar),
            }
    }

    fn can_be_respaced(&self, block: Block<'_>) -> bool {
        self.is_regular(block)
            && block.items().all(|item| {
                !matches!(item, Item::Entry(entry) if self.is_spacing_meaningful(entry))
                    && (value_of(item).and_then(Value::as_block))
                        .is_none_or(|inner| self.can_be_respaced(inner))
            })
    }

    /// `==5` has the key `=`, `a => 5` is a mistake to keep in sight, and `a?=b` depends on the game.
    fn is_spacing_meaningful(&self, entry: Entry<'_>) -> bool {
        let (key, Some((operator, span))) = (entry.key(), entry.spanned_operator()) else {
            return false;
        };
        let touches_value = entry.value().is_some_and(|value| value.span().start() == span.end());
        (key.bytes() == b"=" && !key.is_quoted())
            || (touches_value && b"<>=".contains(&self.text[span.end()]))
            || (self.game.is_none()
                && operator == Operator::Exists
                && key.span().end() == span.start())
    }

    /// Whether the items tell the whole story. They do not where an entry or a brace lies across a
    /// condition's bracket, or where Stellaris would read the code after a `;` as a comment.
    fn is_regular(&self, block: Block<'_>) -> bool {
        let mut at = block.inner_span().start();
        let mut reach = |span: Span| {
            let gap = Span::new(std::mem::replace(&mut at, span.end()), span.start());
            self.tokens(gap).all(|(token, mark)| match token {
                Token::Semicolon if self.game.is_none() => {
                    self.has_line_break(Span::new(mark.end(), gap.end()))
                        || gap.end() == self.text.len()
                }
                Token::Comment | Token::Comma | Token::Semicolon | Token::EndOfFileMark => true,
                _ => false,
            })
        };
        let items_are = block.items().all(|item| match item {
            Item::Entry(entry) => {
                reach(entry.key().span())
                    && entry.spanned_operator().is_none_or(|(_, operator)| reach(operator))
                    && entry.value().is_some_and(|value| parts(value).all(&mut reach))
            }
            Item::Value(value) => parts(value).all(&mut reach),
            Item::Condition(condition) => reach(condition.span()),
        });
        items_are && reach(Span::at(block.inner_span().end()))
    }

    /// Whether `span` is the comma of `50.0,curve`, which ties a particle's number to its curve.
    fn is_tie(&self, span: Span) -> bool {
        self.text[span.range()] == *b"," && joins_two_words(self.text, span)
    }

    fn is_comment(&self, token: Token) -> bool {
        token == Token::Comment
            || (token == Token::Semicolon && self.game.is_none_or(|game| game == Game::Stellaris))
    }

    fn tokens(&self, span: Span) -> Tokens<'a> {
        Tokens::new(&self.text[..span.end()], span.start(), self.game)
    }

    fn has_line_break(&self, span: Span) -> bool {
        self.text[span.range()].contains(&b'\n')
    }

    fn line_breaks(&self, blanks: Span, keeps_empty_line: bool) -> Break {
        match memchr::memchr_iter(b'\n', &self.text[blanks.range()]).take(2).count() {
            0 => Break::Nothing,
            2 if keeps_empty_line => Break::EmptyLine,
            _ => Break::Line,
        }
    }

    fn columns(&self, span: Span) -> usize {
        columns(&self.text[span.range()], self.widest)
    }

    fn separate(&mut self, with: Break) {
        match with {
            // Nothing comes before the file's first token.
            _ if self.width == 0 => {}
            Break::Nothing => {}
            Break::Space => self.write(b" "),
            Break::Line | Break::EmptyLine => {
                let count = if with == Break::Line { 1 } else { 2 };
                self.out.extend(std::iter::repeat_n(self.newline.bytes(), count).flatten());
                self.out.extend(std::iter::repeat_n(b'\t', self.depth));
                self.width = 0;
            }
        }
    }

    fn copy(&mut self, span: Span) {
        self.write(&self.text[span.range()]);
    }

    fn write(&mut self, bytes: &[u8]) {
        self.out.extend_from_slice(bytes);
        self.width += columns(bytes, self.widest).max(1);
    }
}

/// The width of `text`, counted only as far as shows that it fits on no line.
fn columns(text: &[u8], widest: usize) -> usize {
    text.iter().filter(|&&byte| byte & 0xc0 != 0x80).take(widest + 1).count()
}

fn is_bare_scalar(item: Item<'_>) -> bool {
    matches!(item, Item::Value(Value::Scalar(_)))
}

/// The spans of a value's tag, if it has one, and of the rest.
fn parts(value: Value<'_>) -> impl Iterator<Item = Span> {
    let (tag, rest) = match value {
        Value::Tagged(tagged) => (Some(tagged.tag().span()), tagged.block().span()),
        _ => (None, value.span()),
    };
    tag.into_iter().chain([rest])
}
