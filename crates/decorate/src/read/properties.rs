//! The inside of a DECORATE actor. Nothing ends a property, so its values are read by its shape.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix};

use super::Name;
use super::body::{Body, MemberKind, Setting};
use crate::engine::PROPERTIES;
use crate::rules;
use crate::syntax::brackets::Bracketed;
use crate::syntax::number::{integer, is_float};
use crate::syntax::token::{Kind, Token, cover};

/// Reads the tokens of an actor that lie outside its `States`, or one declaration outside any actor.
pub(super) fn read(tokens: Vec<Token<'_>>, file: &str, body: &mut Body, report: &mut Report) {
    let inside = Bracketed::new(with_whole_numbers(tokens, file).into_iter());
    let mut reader = Reader { file, inside, at: 0, body, report };
    while let Some(token) = reader.peek() {
        reader.at += 1;
        if let Err(found) = reader.item(token) {
            reader.report.push(*found);
            reader.skip_line();
        }
    }
}

struct Reader<'r, 't> {
    file: &'t str,
    inside: Bracketed<'t>,
    at: usize,
    body: &'r mut Body,
    report: &'r mut Report,
}

type Read<T = ()> = Result<T, Box<Diagnostic>>;

impl<'t> Reader<'_, 't> {
    /// `item := ("+" | "-") flag | const | enum | var | action | property`
    fn item(&mut self, token: Token<'t>) -> Read {
        if token.is("+") || token.is("-") {
            let flag = self.word("a flag")?;
            self.body.flags.push(flag);
        } else if token.is_word("const") || token.is_word("var") {
            self.declaration(token)?;
        } else if token.is_word("enum") {
            self.enumeration()?;
        } else if token.is_word("action") || token.is_word("native") {
            self.native();
        } else if token.kind == Kind::Word && !is_float(token.text) {
            self.property(Name::new(token.text.replace([' ', '\t'], ""), token.span))?;
        } else {
            let message = format!("expected a property or a flag, found {}", quoted(token.text));
            let mut found = rules::MALFORMED.at(token.span, message);
            if token.is(";") {
                found =
                    found.with_help("in DECORATE, unlike ZScript, no semicolon ends a property");
                found = found.with_fix(Fix::safe(
                    "remove it",
                    [Edit::replace(token.span, self.blank_for(token))],
                ));
            } else if token.is("/") {
                found = found.with_help("a name with `/` needs quotes");
            }
            return Err(found.into());
        }
        Ok(())
    }

    /// `"const" type name "=" expression ";"`, or `"var" type name ("[" expression "]")? ";"`
    fn declaration(&mut self, keyword: Token<'t>) -> Read {
        let kind = self.take_if(|kind| kind.is_word("int") || kind.is_word("float"));
        let kind = kind.ok_or_else(|| self.expected("`int` or `float`"))?;
        let name = self.word("a name")?;
        self.body.members.push((MemberKind::Value, name.clone()));
        if keyword.is_word("const") {
            self.symbol("=")?;
            self.expression(|token| token.is(";"));
        } else {
            if kind.is_word("float") {
                self.body.new_forms.push((kind.span, "`var float`"));
            }
            if !name.key().starts_with("user_") {
                self.report.push(
                    rules::MALFORMED.at(name.span, "a variable's name must start with `user_`"),
                );
            }
            if self.take("[") {
                self.expression(|token| token.is("]"));
                self.symbol("]")?;
            }
        }
        self.symbol(";")
    }

    /// `"enum" "{" (name ("=" expression)?),* "}" ";"`
    fn enumeration(&mut self) -> Read {
        let open = self.at;
        self.symbol("{")?;
        for entry in self.inside.arguments(open) {
            if let [name, rest @ ..] = &self.inside.tokens[entry] {
                self.body.members.push((MemberKind::Value, Name::of(name.word())));
                match rest {
                    [] => {}
                    [equals, _, ..] if equals.is("=") => {
                        self.body.expressions.push(cover(&rest[1..]))
                    }
                    _ => self
                        .report
                        .push(rules::MALFORMED.at(cover(rest), "expected `,`, or `=` and a value")),
                }
            }
        }
        self.at = self.inside.after(open);
        self.symbol(";")
    }

    /// A function or a variable of the engine, which its own actors declare.
    fn native(&mut self) {
        while self.take_if(|token| !token.is(";")).is_some() {}
        self.take(";");
    }

    fn property(&mut self, name: Name) -> Read {
        let mut words = Vec::new();
        let read = match PROPERTIES.get(&name.text).first() {
            Some(property) => self.values(property.shape, &mut words),
            None => {
                self.skip_line();
                Ok(())
            }
        };
        self.body.properties.push(Setting { name, words });
        read
    }

    /// Reads a value for each letter of `shape`. One in lower case may be left out, and after `_` so may the comma.
    fn values(&mut self, shape: &str, words: &mut Vec<Name>) -> Read {
        let mut letters = shape.bytes().filter(|&letter| letter != b'0').peekable();
        while let Some(letter) = letters.next() {
            if letter == b'Z' && self.is_at_number() {
                continue;
            }
            self.value(letter.to_ascii_uppercase(), words)?;
            let is_comma_optional = letters.next_if_eq(&b'_').is_some();
            match letters.peek() {
                None => {}
                Some(_) if self.take(",") => {}
                Some(next)
                    if is_comma_optional && (next.is_ascii_uppercase() || self.is_at_number()) => {}
                Some(next) if next.is_ascii_lowercase() => break,
                Some(_) => return Err(self.expected("`,`")),
            }
        }
        Ok(())
    }

    fn value(&mut self, letter: u8, words: &mut Vec<Name>) -> Read {
        let is_at_integer = self.peek().is_some_and(|token| is_integer(&token));
        match letter {
            // An integer, or an expression in brackets.
            b'X' if self.inside.is(self.at, "(") => {
                let start = self.at;
                self.at = self.inside.after(start);
                self.body.expressions.push(cover(&self.inside.tokens[start..self.at]));
            }
            b'I' | b'X' => self.integer()?,
            b'F' => drop(
                self.take_if(|token| is_float(token.word().text))
                    .ok_or_else(|| self.expected("a number"))?,
            ),
            // A switch, whose value may be left out.
            b'B' => self.at += usize::from(is_at_integer),
            // A colour, as three integers.
            b'C' if is_at_integer => {
                for _ in 0..2 {
                    self.integer()?;
                    self.take(",");
                }
                self.integer()?;
            }
            // A list of strings.
            b'L' if !is_at_integer => while self.word("a string").is_ok() && self.take(",") {},
            // A number, or the names of flags.
            b'M' | b'N' if !is_at_integer => self.flag_names()?,
            // A state: 0, or `parent Label + offset`.
            b'Q' if !is_at_integer => {
                self.word("`parent`")?;
                words.push(self.word("a label")?);
                if self.inside.is(self.at, "+")
                    && self.inside.tokens.get(self.at + 1).is_some_and(is_integer)
                {
                    self.at += 1;
                    words.push(self.word("an offset")?);
                }
            }
            b'L' | b'M' | b'N' | b'Q' => self.integer()?,
            _ => words.push(self.word("a string")?),
        }
        Ok(())
    }

    fn flag_names(&mut self) -> Read {
        let is_bracketed = self.take("(");
        loop {
            let flag = self.word("a number or the name of a flag")?;
            let key = flag.key();
            if !key.starts_with("thingspec_") && !key.starts_with("mrf_") {
                return Err(rules::MALFORMED
                    .at(flag.span, format!("{} is no flag of this property", quoted(&flag.text)))
                    .into());
            } else if !self.take("|") {
                return if is_bracketed { self.symbol(")") } else { Ok(()) };
            }
        }
    }

    fn integer(&mut self) -> Read {
        self.take_if(is_integer).map(drop).ok_or_else(|| {
            let found = self.expected("a whole number");
            match self.peek().map(|token| token.text.as_bytes()) {
                Some([b'0', b'0'..=b'9', ..]) => {
                    found.with_help("a leading 0 makes a number octal").into()
                }
                _ => found,
            }
        })
    }

    fn expression(&mut self, ends: fn(&Token<'t>) -> bool) {
        let start = self.at;
        while self.take_if(|token| !ends(token)).is_some() {}
        if start == self.at {
            self.report.push(*self.expected("a value"));
        }
        self.body.expressions.push(cover(&self.inside.tokens[start..self.at]));
    }

    fn word(&mut self, what: &str) -> Read<Name> {
        let word = self.take_if(|token| matches!(token.kind, Kind::Word | Kind::Quoted));
        word.map(|word| Name::of(word.word())).ok_or_else(|| self.expected(what))
    }

    fn symbol(&mut self, symbol: &str) -> Read {
        if self.take(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expected(&self, what: &str) -> Box<Diagnostic> {
        let found = match self.peek().filter(|_| !self.starts_line()) {
            Some(token) => rules::MALFORMED
                .at(token.span, format!("expected {what}, found {}", quoted(token.text))),
            None => rules::MALFORMED
                .at(self.inside.tokens[self.at - 1].span, format!("expected {what} after this")),
        };
        found.with_label("ZDoom refuses to start").into()
    }

    /// What takes the place of `token` so that its neighbours stay apart.
    fn blank_for(&self, token: Token<'t>) -> &'static str {
        if self.file[token.span.end()..].starts_with(char::is_whitespace) { "" } else { " " }
    }

    fn skip_line(&mut self) {
        while !self.starts_line() {
            self.at = self.inside.after(self.at);
        }
    }

    fn starts_line(&self) -> bool {
        let Some([before, token]) = self.inside.tokens.get(self.at - 1..=self.at) else {
            return true;
        };
        self.file[before.span.end()..token.span.start()].contains('\n')
    }

    fn is_at_number(&self) -> bool {
        self.peek().is_some_and(|token| is_float(token.word().text))
    }

    fn peek(&self) -> Option<Token<'t>> {
        self.inside.tokens.get(self.at).copied()
    }

    fn take_if(&mut self, wanted: impl FnOnce(&Token<'t>) -> bool) -> Option<Token<'t>> {
        self.peek().filter(wanted).inspect(|_| self.at += 1)
    }

    fn take(&mut self, symbol: &str) -> bool {
        self.take_if(|token| token.is(symbol)).is_some()
    }
}

fn is_integer(token: &Token<'_>) -> bool {
    let text = token.word().text;
    !text.is_empty() && integer(text).is_some() || token.is_word("MAXINT")
}

/// `tokens`, with each number's minus sign and point joined to its digits.
fn with_whole_numbers<'t>(tokens: Vec<Token<'t>>, file: &'t str) -> Vec<Token<'t>> {
    let mut joined: Vec<Token<'t>> = Vec::with_capacity(tokens.len());
    for mut token in tokens {
        for _ in ["-", "."] {
            let touches = |last: &mut Token<'t>| {
                last.span.end() == token.span.start()
                    && token.kind != Kind::Quoted
                    && is_float(&file[last.span.cover(token.span).range()])
                    && !last.is("+")
            };
            if let Some(last) = joined.pop_if(touches) {
                let span = last.span.cover(token.span);
                token = Token { kind: Kind::Word, text: &file[span.range()], span };
            }
        }
        joined.push(token);
    }
    joined
}
