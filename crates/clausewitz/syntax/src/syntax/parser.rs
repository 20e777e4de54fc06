//! Tokens to nodes. The scanner does the same for plain text, and hands the rest over to this.

use modlang_base::Span;
use modlang_base::report::Report;

use super::faults::{Fault, Faults};
use super::lexer::{Token, Tokens, ends_word, is_blank};
use super::nodes::{Kind, Node, Nodes};
use super::{Operator, scanner};
use crate::limits::NESTING;

/// Few files nest their blocks deeper than this.
const USUAL_DEPTH: usize = 16;

pub(super) struct Parser<'a> {
    pub text: &'a [u8],
    pub nodes: &'a mut Nodes,
    /// The node of each `{` that is open.
    pub open_blocks: Vec<u32>,
    /// The top-level keys whose blocks are read, if not all are.
    pub wanted: Option<&'a [&'a str]>,
    /// Whether deep blocks wait until they are looked into.
    pub defers: bool,
    open_conditions: Vec<OpenCondition>,
    last: Last,
    faults: Faults<'a>,
}

struct OpenCondition {
    node: usize,
    header: Span,
    negated: bool,
    /// How many blocks were open around it.
    depth: usize,
    closed_outer_block: bool,
}

/// What came just before the next token.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    /// A brace, or the start of the text.
    Nothing,
    /// A scalar that an operator would make a key.
    Scalar,
    Operator(Span),
    Value(Span),
    /// A condition's bracket. Conditions are text, so an entry may lie across one.
    Bracket,
}

/// A limit is passed, and the rest of the text is not read.
struct Stop(usize);

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8], nodes: &'a mut Nodes, wanted: Option<&'a [&'a str]>) -> Self {
        let faults = Faults::new(text, nodes.game);
        let (open_blocks, open_conditions) = (Vec::with_capacity(USUAL_DEPTH), Vec::new());
        Self {
            text,
            nodes,
            open_blocks,
            wanted,
            defers: wanted.is_some(),
            open_conditions,
            last: Last::Nothing,
            faults,
        }
    }

    /// Reads the whole text, with the scanner wherever it can.
    pub fn run(mut self) -> Report {
        let mut at = self.nodes.body.start();
        while let Some(irregular) = self.scan(at) {
            match self.read_tokens(irregular) {
                Ok(end) if end < self.text.len() => at = end,
                Ok(_) => break,
                Err(Stop(end)) => {
                    self.close_open_blocks(0, end);
                    return self.faults.into_report();
                }
            }
        }
        self.finish()
    }

    /// Reads the whole text with the lexer alone.
    #[cfg(test)]
    pub fn run_lexer(mut self) -> Report {
        assert!(self.read_tokens(Span::new(self.nodes.body.start(), self.text.len())).is_ok());
        self.finish()
    }

    /// Reads `irregular` and on to a place where the scanner can start, which is the result.
    fn read_tokens(&mut self, irregular: Span) -> Result<usize, Stop> {
        let mut tokens = Tokens::new(self.text, irregular.start(), self.nodes.game);
        self.last = Last::Nothing;
        while let Some((token, span)) = tokens.next() {
            if token == Token::Open && self.is_unwanted() {
                let end = self.skip_block(span);
                tokens = Tokens::new(self.text, end, self.nodes.game);
                continue;
            }
            self.read_token(token, span)?;
            let is_between_items = matches!(token, Token::Open | Token::Close);
            if is_between_items
                && span.end() >= irregular.end()
                && self.open_conditions.is_empty()
                && !self.is_selecting()
            {
                return Ok(span.end());
            }
        }
        Ok(self.text.len())
    }

    fn read_token(&mut self, token: Token, span: Span) -> Result<(), Stop> {
        if self.nodes.is_save && self.read_save_token(token, span) {
            return Ok(());
        }
        match token {
            Token::Word => self.word(span),
            Token::String(true) => self.scalar(span, None),
            Token::String(false) => {
                self.faults.report(Fault::UnclosedString, span);
                self.scalar(span, Some(Kind::UnclosedString));
            }
            Token::Operator(operator) => self.operator(operator, span),
            Token::Open => self.open_block(span)?,
            Token::Close => self.close_block(span),
            Token::ConditionOpen => self.open_condition(span)?,
            Token::ConditionClose => self.close_condition(span),
            Token::Comment => {}
            Token::Comma => self.faults.report(Fault::Comma, span),
            Token::Semicolon => self.faults.report(Fault::Semicolon, span),
            Token::Bang => self.faults.report(Fault::Bang, span),
            Token::EndOfFileMark => self.faults.report(Fault::EndOfFileMark, span),
        }
        Ok(())
    }

    /// Takes what the games write only in saves. Tells whether that leaves nothing to do for the token.
    fn read_save_token(&mut self, token: Token, span: Span) -> bool {
        let (text, after) = (self.text, &self.text[span.end()..]);
        let is_on_new_line = |since: Span| text[since.end()..span.start()].contains(&b'\n');
        match (self.last, token) {
            // `type=#`
            (Last::Operator(operator), Token::Comment) if operator.end() == span.start() => {
                let length = text[span.range()].trim_ascii_end().len();
                self.word(Span::new(span.start(), span.start() + length));
                true
            }
            // A key without a value, before the next key or the end of its block.
            (Last::Operator(operator), Token::Word | Token::String(true))
                if after.starts_with(b"=") && is_on_new_line(operator) =>
            {
                self.end_entry();
                false
            }
            (Last::Operator(_), Token::Close) => {
                self.end_entry();
                false
            }
            // `="name"=value` in HOI4, and a block as a key. The `=` is left out of the tree.
            (Last::Value(value), Token::Operator(Operator::Equal)) => is_on_new_line(value),
            (Last::Nothing, Token::Operator(Operator::Equal)) => true,
            // CK2 and Victoria 2 end with a brace that nothing opened.
            (_, Token::Close) => self.open_blocks.is_empty() && after.iter().copied().all(is_blank),
            _ => false,
        }
    }

    /// Adds a node, and gives its index.
    fn push(&mut self, offset: usize) -> usize {
        self.nodes.list.push(Node::at(offset, matches!(self.last, Last::Operator(_))));
        self.nodes.list.len() - 1
    }

    fn word(&mut self, span: Span) {
        let is_plain = !self.text[span.range()].iter().copied().any(ends_word)
            && self.text.get(span.end()).copied().is_none_or(ends_word);
        self.scalar(span, (!is_plain).then_some(Kind::Word));
    }

    fn scalar(&mut self, span: Span, irregular: Option<Kind>) {
        let node = self.push(span.start());
        if let Some(kind) = irregular {
            self.nodes.describe(node, kind, span, node);
        }
        self.last =
            if let Last::Operator(_) = self.last { Last::Value(span) } else { Last::Scalar };
    }

    fn operator(&mut self, operator: Operator, span: Span) {
        match self.last {
            Last::Scalar => self.last = Last::Operator(span),
            // An argument may be an operator: `OP = >=`.
            Last::Operator(before) => {
                if self.is_reversed_comparison(before.cover(span)) {
                    self.faults.report(Fault::ReversedComparison, before.cover(span));
                }
                self.word(span);
            }
            Last::Bracket => {}
            // Stellaris saves a flag named `=` as `==5`.
            _ if operator == Operator::Exact && self.text.get(span.end()) != Some(&b' ') => {
                self.word(Span::new(span.start(), span.start() + 1));
                self.last = Last::Operator(Span::new(span.start() + 1, span.end()));
            }
            Last::Value(value) => self.faults.report(Fault::OperatorAfterValue(value), span),
            Last::Nothing => self.faults.report(Fault::OperatorWithoutKey, span),
        }
    }

    /// `a => 5`, but not the argument `OP=>`.
    fn is_reversed_comparison(&self, span: Span) -> bool {
        matches!(&self.text[span.range()], b"=>" | b"=<") && is_blank(self.text[span.start() - 1])
    }

    /// Ends an entry that has its operator but no value, and gives that operator.
    fn end_entry(&mut self) -> Option<Span> {
        let Last::Operator(operator) = self.last else { return None };
        self.scalar(operator, Some(Kind::MissingValue));
        Some(operator)
    }

    fn require_value(&mut self) {
        if let Some(operator) = self.end_entry() {
            self.faults.report(Fault::MissingValue, operator);
        }
    }

    fn check_depth(&mut self, opener: Span) -> Result<(), Stop> {
        if self.open_blocks.len() + self.open_conditions.len() < NESTING {
            return Ok(());
        }
        self.faults.report(Fault::TooDeep, opener);
        self.end_entry();
        self.open_conditions.drain(..).for_each(|open| {
            self.nodes.describe(open.node, Kind::Dissolved, open.header, open.node);
        });
        Err(Stop(opener.start()))
    }

    fn open_block(&mut self, brace: Span) -> Result<(), Stop> {
        self.check_depth(brace)?;
        let node = self.push(brace.start());
        self.open_blocks.push(node as u32);
        self.last = Last::Nothing;
        Ok(())
    }

    /// Braces pair up as they would if every parameter were given, so that those in `[[!X] ]` count for nothing outside it.
    fn close_block(&mut self, brace: Span) {
        self.require_value();
        self.last = Last::Nothing;
        let depth = self.open_blocks.len();
        let left = self.open_conditions.iter_mut().rev().take_while(|open| open.depth >= depth);
        for condition in left {
            if condition.negated && !condition.closed_outer_block {
                return;
            }
            condition.closed_outer_block = true;
        }
        match self.open_blocks.pop() {
            Some(open) => {
                let close = self.push(brace.start());
                self.nodes.close_block(open as usize, close, brace.start());
            }
            None => self.faults.report(Fault::StrayClose, brace),
        }
    }

    /// Ends at the offset `end` each block that is open below `depth`.
    fn close_open_blocks(&mut self, depth: usize, end: usize) {
        self.last = Last::Nothing;
        for open in self.open_blocks.split_off(depth).into_iter().rev() {
            let (open, close) = (open as usize, self.push(end));
            let span = Span::new(self.nodes.list[open].offset(), end);
            self.nodes.describe(open, Kind::UnclosedBlock, span, close);
        }
    }

    fn open_condition(&mut self, header: Span) -> Result<(), Stop> {
        self.check_depth(header)?;
        self.end_entry();
        let node = self.push(header.start());
        let negated = self.text[header.range()].contains(&b'!');
        let depth = self.open_blocks.len();
        self.open_conditions.push(OpenCondition {
            node,
            header,
            negated,
            depth,
            closed_outer_block: false,
        });
        self.last = Last::Bracket;
        Ok(())
    }

    fn close_condition(&mut self, bracket: Span) {
        self.end_entry();
        let Some(open) = self.open_conditions.pop() else { return };
        if open.negated && !open.closed_outer_block {
            self.close_open_blocks(open.depth, bracket.start());
        }
        self.last = Last::Bracket;
        if open.closed_outer_block || open.depth != self.open_blocks.len() {
            self.nodes.describe(open.node, Kind::Dissolved, open.header, open.node);
        } else {
            let close = self.push(bracket.start());
            self.nodes.describe(open.node, Kind::Condition, open.header.cover(bracket), close);
        }
    }

    /// Whether the block that opens here belongs to a top-level key that is not wanted.
    fn is_unwanted(&self) -> bool {
        let (Some(wanted), Some(key)) = (self.wanted, self.nodes.list.last()) else { return false };
        if !self.is_selecting() || !self.open_conditions.is_empty() || !key.is_plain() {
            return false;
        }
        let key = super::tree::plain_scalar(self.text, key.offset(), self.nodes.encoding);
        matches!(self.last, Last::Operator(_)) && !wanted.iter().any(|name| key.spells(name))
    }

    /// Stores the block that `brace` opens as an empty one, and gives its end.
    fn skip_block(&mut self, brace: Span) -> usize {
        let open = self.push(brace.start());
        self.last = Last::Nothing;
        let mut skipper = scanner::Skipper::new(self.nodes.game);
        let Some(length) = skipper.skip_to_end(&self.text[brace.end()..]) else {
            self.open_blocks.push(open as u32);
            return self.text.len();
        };
        let end = brace.end() + length;
        let close = self.push(end - 1);
        self.nodes.close_block(open, close, end - 1);
        end
    }

    fn finish(mut self) -> Report {
        self.require_value();
        // A missing `]` also throws the braces after it out of step.
        if self.open_conditions.is_empty() {
            for &open in &self.open_blocks {
                let start = self.nodes.list[open as usize].offset();
                self.faults.report(Fault::UnclosedBlock, Span::new(start, start + 1));
            }
        }
        for open in self.open_conditions.drain(..) {
            self.faults.report(Fault::UnclosedCondition, open.header);
            self.nodes.describe(open.node, Kind::Dissolved, open.header, open.node);
        }
        self.close_open_blocks(0, self.text.len());
        self.faults.into_report()
    }
}
