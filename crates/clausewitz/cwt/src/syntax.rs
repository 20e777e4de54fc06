//! `.cwt` text to a tree. It looks like script, but `<`, `[` and `$` are parts of words, and comments carry options.

use logos::{Lexer, Logos};

use crate::limits::SCHEMA_NESTING;

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t\r\x0b\x0c\u{a0}\u{feff}]+")]
enum Token {
    #[token("\n")]
    LineEnd,
    #[regex(r"#[^\r\n]*", allow_greedy = true)]
    Comment,
    #[token("{")]
    Open,
    #[token("}")]
    Close,
    #[token("=", |_| Operator::Is)]
    #[token("==", |_| Operator::Compares)]
    #[token("<>", |_| Operator::IsNot, priority = 9)]
    #[token("!=", |_| Operator::IsNot)]
    Operator(Operator),
    #[regex(r#""([^"\\]|\\[^\n])*""#)]
    String,
    /// The two endings keep the misprints `alias[trigger:x ]` and `scope{country}` in one piece.
    #[regex(r##"[^ \t\r\n\x0b\x0c\u{a0}\u{feff}{}="#]+([ \t]+\]|\{[a-z_]+\})?"##)]
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Is,
    Compares,
    IsNot,
}

/// `key = value`, or a bare value, with the comments before it.
pub(crate) struct Item<'t> {
    pub key: Option<&'t str>,
    pub operator: Operator,
    pub content: Content<'t>,
    /// The items of its `##` comments.
    pub options: Vec<Item<'t>>,
    /// Its `###` comments.
    pub doc: Vec<&'t str>,
    pub line: u32,
}

pub(crate) enum Content<'t> {
    Word(&'t str),
    Block(Vec<Item<'t>>),
    /// Left out, or nested too deep.
    Lost,
}

/// A line, and what is wrong there.
pub(crate) type Problem = (u32, &'static str);

pub(crate) fn parse(text: &str) -> (Vec<Item<'_>>, Vec<Problem>) {
    let mut parser = Parser::new(text, true);
    (parser.items(0), parser.problems)
}

struct Parser<'t> {
    lexer: Lexer<'t, Token>,
    next: Option<Token>,
    line: u32,
    /// Within an option, a further `#` starts a remark.
    takes_options: bool,
    options: Vec<Item<'t>>,
    doc: Vec<&'t str>,
    problems: Vec<Problem>,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str, takes_options: bool) -> Self {
        let mut parser = Self {
            lexer: Token::lexer(text),
            next: None,
            line: 1,
            takes_options,
            options: Vec::new(),
            doc: Vec::new(),
            problems: Vec::new(),
        };
        parser.advance();
        parser
    }

    fn advance(&mut self) {
        self.next = loop {
            match self.lexer.next() {
                Some(Ok(Token::LineEnd)) => self.line += 1,
                Some(Ok(Token::Comment)) => self.comment(self.lexer.slice()),
                Some(Err(())) => self.problems.push((self.line, "a string is never closed")),
                Some(Ok(token)) => break Some(token),
                None => break None,
            }
        };
    }

    fn comment(&mut self, text: &'t str) {
        if let Some(doc) = text.strip_prefix("###") {
            self.doc.push(doc.trim_matches('#').trim());
        } else if self.takes_options
            && let Some(option) = text.strip_prefix("##")
        {
            self.options.extend(Parser::new(option, false).items(0));
        }
    }

    fn items(&mut self, depth: usize) -> Vec<Item<'t>> {
        let mut items = Vec::new();
        loop {
            match self.next {
                None if depth == 0 => return items,
                None => {
                    self.problems.push((self.line, "a block is never closed"));
                    return items;
                }
                Some(Token::Close) if depth > 0 => {
                    self.options.clear();
                    self.doc.clear();
                    self.advance();
                    return items;
                }
                Some(Token::Close | Token::Operator(_)) => {
                    self.problems.push((self.line, "a `}` or `=` belongs to nothing"));
                    self.advance();
                }
                Some(_) => items.push(self.item(depth)),
            }
        }
    }

    fn item(&mut self, depth: usize) -> Item<'t> {
        let mut item = Item {
            key: None,
            operator: Operator::Is,
            options: std::mem::take(&mut self.options),
            doc: std::mem::take(&mut self.doc),
            line: self.line,
            content: self.content(depth),
        };
        if let (Content::Word(key), Some(Token::Operator(operator))) = (&item.content, self.next) {
            item.key = Some(key);
            item.operator = operator;
            self.advance();
            item.content = self.content(depth);
        }
        item
    }

    fn content(&mut self, depth: usize) -> Content<'t> {
        let text = self.lexer.slice();
        match self.next {
            Some(Token::Word) => {
                self.advance();
                Content::Word(text)
            }
            Some(Token::String) => {
                self.line += text.matches('\n').count() as u32;
                self.advance();
                Content::Word(&text[1..text.len() - 1])
            }
            Some(Token::Open) if depth < SCHEMA_NESTING => {
                self.advance();
                Content::Block(self.items(depth + 1))
            }
            Some(Token::Open) => {
                self.problems.push((self.line, "blocks nest too deep"));
                self.skip_block();
                Content::Lost
            }
            _ => {
                self.problems.push((self.line, "a value is missing"));
                Content::Lost
            }
        }
    }

    fn skip_block(&mut self) {
        let mut open = 0_usize;
        while let Some(token) = self.next {
            open = open + usize::from(token == Token::Open) - usize::from(token == Token::Close);
            self.advance();
            if open == 0 {
                break;
            }
        }
    }
}

impl<'t> Item<'t> {
    pub fn is(&self, key: &str) -> bool {
        self.key.is_some_and(|own| own.eq_ignore_ascii_case(key))
    }

    pub fn word(&self) -> Option<&'t str> {
        if let Content::Word(word) = self.content { Some(word) } else { None }
    }

    /// The items of its block; none if it has no block.
    pub fn items(&self) -> &[Self] {
        if let Content::Block(items) = &self.content { items } else { &[] }
    }

    /// Its word, or the bare words of its block.
    pub fn words(&self) -> impl Iterator<Item = &'t str> {
        let members = self.items().iter().filter(|item| item.key.is_none());
        self.word().into_iter().chain(members.filter_map(Self::word))
    }

    pub fn all(&self, key: &'static str) -> impl Iterator<Item = &Self> {
        self.items().iter().filter(move |item| item.is(key))
    }

    pub fn get(&self, key: &'static str) -> Option<&'t str> {
        self.all(key).next()?.word()
    }

    pub fn says_yes(&self, key: &'static str) -> bool {
        self.get(key) == Some("yes")
    }

    /// The option with one of `keys`.
    pub fn option(&self, keys: &[&str]) -> Option<&Self> {
        self.options.iter().rfind(|option| keys.iter().any(|key| option.is(key)))
    }

    /// Whether `flag` stands alone among its options.
    pub fn has_flag(&self, flag: &str) -> bool {
        self.options.iter().any(|option| option.key.is_none() && option.word() == Some(flag))
    }

    /// `x`, if the key is `head[x]`.
    pub fn argument(&self, head: &str) -> Option<&'t str> {
        argument(self.key?, head)
    }
}

/// `x`, if `word` is `head[x]`.
pub(crate) fn argument<'t>(word: &'t str, head: &str) -> Option<&'t str> {
    Some(word.strip_prefix(head)?.strip_prefix('[')?.strip_suffix(']')?.trim())
}
