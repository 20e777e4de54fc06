//! TDF: `[name] { key = value; [sub] { .. } }`. What a byte means depends on what came before it,
//! so logos finds where each item starts, and the reader takes the rest of it.

use logos::{Lexer, Logos};
use modlang_base::report::Report;
use modlang_base::text::{bom_len, quoted};
use modlang_base::{Diagnostic, Edit, Fix, Parsed, Source, Span};

use super::Text;
use super::table::{Entry, Table, Value};
use crate::{limits, rules};

/// How far past a stray `;` the `=` is looked for that would make it part of a key.
const LONGEST_KEY: usize = 256;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(utf8 = false)]
#[logos(skip r"[ \t-\r]+")]
#[logos(skip(r"(?-u)//[^\n]*", allow_greedy = true))]
enum Token {
    #[token("/*")]
    Comment,
    #[regex(r"(?-u)\[[^\]\n]*\]?")]
    Section,
    #[token("{")]
    Open,
    #[token("}")]
    Close,
    #[regex(";+")]
    Semicolons,
    #[regex(r"(?-u)([^ \t-\r;=\[{}/]|/[^ \t-\r=/*])[^ \t-\r=]*")]
    Key,
}

struct Reader<'f> {
    file: &'f Source,
    lexer: Lexer<'f, Token>,
    keys: usize,
    /// The end of the last line that was searched for a `;` in vain, so that none is searched twice.
    line_end: usize,
    report: Report,
}

/// The file's sections. The engine discards the file if there is any error.
pub(super) fn read(file: &Source) -> Parsed<Table> {
    let mut lexer = Token::lexer(file.bytes());
    lexer.bump(bom_len(file.bytes()));
    let mut reader = Reader { file, lexer, keys: 0, line_end: 0, report: Report::new() };
    reader.report.extend(comment_without_end(file));
    let table = reader.table(None, 0);
    reader.report.finish(table)
}

impl Reader<'_> {
    /// `table := (section | pair)*`, up to the `}` for `open` or the end of the file.
    fn table(&mut self, open: Option<Span>, depth: usize) -> Table {
        let mut entries = Vec::new();
        loop {
            let token = self.next();
            let span = Span::from(self.lexer.span());
            match (token, open) {
                (Some(Token::Section), _) => entries.extend(self.section(span, depth)),
                (Some(Token::Key), _) => entries.extend(self.pair(span)),
                (Some(Token::Semicolons), _) => self.stray_semicolons(span),
                (Some(Token::Close), Some(_)) | (None, None) => break,
                (Some(Token::Close), None) => self.push(
                    (rules::SYNTAX.at(span, "this `}` closes nothing"))
                        .with_fix(Fix::guess("remove it", [Edit::delete(span)])),
                ),
                (Some(_), _) => {
                    self.push(rules::SYNTAX.at(span, "this `{` has no `[name]` before it"));
                    self.body(span, depth);
                }
                (None, Some(open)) => break self.unclosed(open),
            }
        }
        Table::new(entries, &mut self.report)
    }

    /// `section := "[" name "]" "{" table "}"`
    fn section(&mut self, header: Span, depth: usize) -> Option<Entry> {
        let is_closed = self.lexer.slice().ends_with(b"]");
        let name = self.lexer.slice().trim_ascii_end().len() - usize::from(is_closed);
        let name = Span::new(1, name).shifted(header.start());
        if !is_closed {
            let fix = Fix::guess("add `]`", [Edit::insert(name.end(), "]")]);
            self.push(rules::SYNTAX.at(name, "this name has no `]`").with_fix(fix));
        }
        let before = self.lexer.clone();
        if self.next() != Some(Token::Open) {
            let fix = Fix::guess("add `{`", [Edit::insert(header.end(), " {")]);
            self.push(rules::SYNTAX.at(header, "no `{` follows this name").with_fix(fix));
            // Reading on as if it were there keeps the later braces paired.
            if self.keys <= limits::FILE_KEYS {
                self.lexer = before;
            }
        }
        let table = self.body(self.lexer.span().into(), depth)?;
        Some(Entry::new(
            Text::verbatim(self.file, name),
            Value::Table(table),
            self.lexer.span().end,
        ))
    }

    fn body(&mut self, open: Span, depth: usize) -> Option<Table> {
        if depth == limits::NESTING {
            self.give_up(open, format!("sections nest deeper than the limit of {depth}"));
            return None;
        }
        Some(self.table(Some(open), depth + 1))
    }

    /// To the engine, a `;` that ends no value starts a key, which is a fault only if no `=` follows.
    fn stray_semicolons(&mut self, span: Span) {
        let rest = self.lexer.remainder();
        let near = &rest[..rest.len().min(LONGEST_KEY)];
        let length = length_before(near, b"= \t\r\n");
        let fix = Fix::safe("remove it", [Edit::delete(span)]);
        if after_blanks(&near[length..]).starts_with(b"=") && !near[..length].contains(&b'/') {
            let key = Span::new(span.start(), span.end() + length);
            let message = format!("the engine reads this key as {}", quoted(&self.file.text(key)));
            let found = rules::STRAY_SEMICOLON.at(span, message).with_fix(fix);
            self.report.push(found.in_file(self.file));
            self.lexer.bump(length);
            self.pair(key);
        } else {
            self.push(rules::SYNTAX.at(span, "this `;` ends no value").with_fix(fix));
        }
    }

    /// `pair := key "=" value ";"+`
    fn pair(&mut self, key: Span) -> Option<Entry> {
        let rest = self.lexer.remainder();
        let Some(after_equals) = rest.trim_ascii_start().strip_prefix(b"=") else {
            let message = format!("no `=` follows {}", quoted(&self.file.text(key)));
            let found = rules::SYNTAX.at(key, message);
            self.push(found.with_help("write `key = value;`, or start a comment with `//`"));
            self.lexer.bump(length_before(rest, b";}\n"));
            self.end_value();
            return None;
        };
        if !after_blanks(rest).starts_with(b"=") {
            let gap = Span::new(0, rest.len() - after_equals.len() - 1).shifted(key.end());
            let found = rules::SYNTAX.at(key, "the `=` of this key is not on its line");
            self.push(found.with_fix(Fix::safe("join the lines", [Edit::replace(gap, " ")])));
        }
        self.lexer.bump(rest.len() - after_blanks(after_equals).len());
        let value = self.quoted_value().unwrap_or_else(|| self.bare_value());
        let value = Value::Text(Text::verbatim(self.file, value));
        let end = self.lexer.span().end;
        self.end_value();
        Some(Entry::new(Text::verbatim(self.file, key), value, end))
    }

    fn end_value(&mut self) {
        let rest = self.lexer.remainder();
        let semicolons = after_blanks(rest);
        let count = semicolons.iter().take_while(|&&byte| byte == b';').count();
        if count > 0 {
            self.lexer.bump(rest.len() - semicolons.len() + count);
        }
    }

    fn quoted_value(&mut self) -> Option<Span> {
        let inside = self.lexer.remainder().strip_prefix(b"\"")?;
        let length = length_before(inside, b"\"\n");
        let after = inside[length..].strip_prefix(b"\"")?;
        after.iter().find(|byte| !b" \t".contains(byte)).filter(|&&next| next == b';')?;
        let value = Span::new(1, 1 + length).shifted(self.lexer.span().end);
        self.lexer.bump(length + 2);
        Some(value)
    }

    /// Blanks before the `;` are part of the value.
    fn bare_value(&mut self) -> Span {
        let (start, rest) = (self.lexer.span().end, self.lexer.remainder());
        if self.line_end < start {
            let length = length_before(rest, b";\n");
            if rest.get(length) == Some(&b';') {
                self.lexer.bump(length);
                return Span::new(start, start + length);
            }
            self.line_end = start + length;
        }
        self.unterminated_value(&rest[..self.line_end - start])
    }

    /// A value in the rest of a `line` that has no `;` is taken to end at a brace or a comment.
    fn unterminated_value(&mut self, line: &[u8]) -> Span {
        let ends_at = |&at: &usize| matches!(line[at..], [b'}', ..] | [b'/', b'/' | b'*', ..]);
        let text = line[..(0..line.len()).find(ends_at).unwrap_or(line.len())].trim_ascii_end();
        let value = Span::new(0, text.len()).shifted(self.lexer.span().end);
        self.lexer.bump(text.len());
        // A value that ends in a comma, or has not begun, probably goes on in the next line.
        let is_whole = text.last().is_some_and(|&last| last != b',')
            && !text.contains(&b'=')
            && starts_item(self.lexer.remainder());
        let edits = [Edit::insert(value.end(), ";")];
        let fix = if is_whole { Fix::safe("add `;`", edits) } else { Fix::guess("add `;`", edits) };
        self.push(rules::SYNTAX.at(value, "no `;` ends this value on its line").with_fix(fix));
        value
    }

    /// The next token that is not a comment.
    fn next(&mut self) -> Option<Token> {
        loop {
            // The engine takes whatever else it meets as the start of a key.
            let token = self.lexer.next()?.unwrap_or(Token::Key);
            let span = Span::from(self.lexer.span());
            self.keys += usize::from(!matches!(token, Token::Comment | Token::Close));
            if self.keys > limits::FILE_KEYS {
                let limit = limits::FILE_KEYS;
                self.give_up(span, format!("this file has more than the limit of {limit} keys"));
                return None;
            }
            if token != Token::Comment {
                return Some(token);
            }
            let rest = self.lexer.remainder();
            let end = rest.windows(2).position(|pair| pair == b"*/");
            if end.is_none() {
                self.push(rules::SYNTAX.at(span, "this comment is never closed"));
            }
            self.lexer.bump(end.map_or(rest.len(), |end| end + 2));
        }
    }

    fn unclosed(&mut self, open: Span) {
        if self.keys <= limits::FILE_KEYS {
            let line_end = modlang_base::text::line_ending(self.file.bytes());
            let edit = Edit::insert(self.file.bytes().len(), format!("{line_end}}}{line_end}"));
            let found = rules::SYNTAX.at(open, "this section is never closed");
            self.push(found.with_fix(Fix::guess("add `}` at the end of the file", [edit])));
        }
    }

    fn give_up(&mut self, span: Span, message: String) {
        self.report.push(rules::LIMIT.at(span, message).in_file(self.file));
        self.lexer.bump(self.lexer.remainder().len());
        self.keys = limits::FILE_KEYS + 1;
    }

    fn push(&mut self, found: Diagnostic) {
        self.report.push(found.with_label("the engine discards the whole file").in_file(self.file));
    }
}

fn length_before(bytes: &[u8], stops: &[u8]) -> usize {
    bytes.iter().position(|byte| stops.contains(byte)).unwrap_or(bytes.len())
}

fn after_blanks(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|byte| b" \t".contains(byte)).count()..]
}

/// Whether `rest` goes on with something other than more of a value.
fn starts_item(rest: &[u8]) -> bool {
    let rest = rest.trim_ascii_start();
    let near = &rest[..rest.len().min(LONGEST_KEY)];
    matches!(near, [] | [b'[' | b'}' | b'/', ..])
        || near.get(length_before(near, b"=;\n")) == Some(&b'=')
}

/// The finding for a `//` comment that runs on over later lines, since they end in CR alone.
fn comment_without_end(file: &Source) -> Option<Diagnostic> {
    let mut start = 0;
    file.bytes().split_inclusive(|&byte| byte == b'\n').find_map(|line| {
        start += line.len();
        let last_break = line.trim_ascii_end().iter().rposition(|&byte| byte == b'\r')?;
        let opener = line[..last_break].windows(2).position(|pair| pair == b"//")?;
        let span = Span::new(opener, opener + 2).shifted(start - line.len());
        let found = rules::ENCODING.at(
            span,
            "the lines after this comment end in CR alone, so the engine reads them as part of it",
        );
        Some(found.with_help("save the file with LF or CRLF line ends").in_file(file))
    })
}
