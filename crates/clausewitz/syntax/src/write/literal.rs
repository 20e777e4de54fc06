//! New values, and how they are spelt.

use modlang_base::Encoding;
use modlang_base::text::quoted;

use super::WriteError;
use crate::syntax::lexer::{Token, Tokens};
use crate::{Color, Date, Fixed, Game, Item, Options, parse_with};

/// A value to write. Text, numbers, booleans, dates and colours all convert into one.
///
/// Text is quoted if it has to be, or if it replaces a string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Literal {
    text: String,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Text,
    Quoted,
    Script,
    NotFinite,
}

impl Literal {
    /// Text that is quoted whatever it holds.
    pub fn quoted(text: impl Into<String>) -> Self {
        Self { text: text.into(), form: Form::Quoted }
    }

    /// One value that is written as it is given, such as `{ 1 2 3 }`.
    pub fn script(text: impl Into<String>) -> Self {
        Self { text: text.into(), form: Form::Script }
    }

    /// The same value, in quotes if it is text.
    pub(super) fn in_place_of_string(&self) -> Self {
        let form = if self.form == Form::Text { Form::Quoted } else { self.form };
        Self { text: self.text.clone(), form }
    }

    /// The bytes that `game` reads as this value.
    pub(super) fn spell(
        &self,
        game: Option<Game>,
        encoding: Encoding,
    ) -> Result<Vec<u8>, WriteError> {
        let text = match self.form {
            Form::Text if is_word(&self.text) => self.text.clone(),
            Form::Text | Form::Quoted if game == Some(Game::Hoi4) && self.text.contains('\n') => {
                return Err(WriteError::new("a string of this game cannot hold a line break"));
            }
            Form::Text | Form::Quoted => in_quotes(&self.text),
            Form::Script if is_one_value(self.text.trim(), game) => self.text.trim().into(),
            Form::Script => {
                return Err(WriteError::new(format!("{} is not one value", quoted(&self.text))));
            }
            Form::NotFinite => {
                return Err(WriteError::new(format!("script has no number {}", self.text)));
            }
        };
        encode(&text, encoding)
    }
}

pub(super) fn encode(text: &str, encoding: Encoding) -> Result<Vec<u8>, WriteError> {
    encoding.encode(text).map(Vec::from).ok_or_else(|| {
        WriteError::new(format!("{} has a character that the game's encoding lacks", quoted(text)))
    })
}

pub(super) fn in_quotes(text: &str) -> String {
    let mut string = String::from('"');
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        // Any other backslash stands for itself, as in `\n` or a Windows path.
        let would_escape = matches!(characters.peek(), None | Some('"' | '\\'));
        if character == '"' || (character == '\\' && would_escape) {
            string.push('\\');
        }
        string.push(character);
    }
    string + "\""
}

/// Whether `text` is one word for every game, wherever it stands.
fn is_word(text: &str) -> bool {
    let is_math = text.starts_with('@') && text.ends_with(']') && text.matches(']').count() == 1;
    // The engine splits words at parentheses, and a bracket may open or close a condition.
    let is_fragile = text.contains(['(', ')', '[', ']', '\u{feff}']) || text.ends_with(['?', '\\']);
    let first = Tokens::new(text.as_bytes(), 0, None).next();
    first.is_some_and(|(token, span)| token == Token::Word && span.len() == text.len())
        && (!is_fragile || (is_math && text.contains('[')))
        && !text.contains(char::is_control)
}

fn is_one_value(text: &str, game: Option<Game>) -> bool {
    let entry = format!("key = {text}");
    let parsed = parse_with(entry.as_bytes(), &Options::new().with_game(game));
    let first = parsed.tree.root().items().next();
    parsed.diagnostics.is_empty()
        && first.map(Item::span).is_some_and(|span| span.len() == entry.len())
}

macro_rules! from_display {
    ($($source:ty),+) => {$(
        impl From<$source> for Literal {
            fn from(value: $source) -> Self {
                Self { text: value.to_string(), form: Form::Text }
            }
        }
    )+};
}

from_display!(&str, &String, String, char, Date, Fixed);
from_display!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

macro_rules! from_float {
    ($($source:ty),+) => {$(
        impl From<$source> for Literal {
            fn from(value: $source) -> Self {
                let form = if value.is_finite() { Form::Text } else { Form::NotFinite };
                Self { text: value.to_string(), form }
            }
        }
    )+};
}

from_float!(f32, f64);

impl From<bool> for Literal {
    fn from(value: bool) -> Self {
        if value { "yes" } else { "no" }.into()
    }
}

impl From<Color> for Literal {
    fn from(color: Color) -> Self {
        let parts = color.components.into_iter().chain(color.alpha);
        match parts.clone().find(|part| !part.is_finite()) {
            Some(part) => part.into(),
            None => {
                let parts: Vec<_> = parts.map(|part| part.to_string()).collect();
                Self::script(format!("{} {{ {} }}", color.space.tag(), parts.join(" ")))
            }
        }
    }
}
