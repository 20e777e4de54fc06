//! Binary (ironman) saves, which are turned into text and then read as any other.

mod converter;
mod numbers;
mod stream;
mod token_list;

pub(crate) use self::converter::Converter;
pub(crate) use self::numbers::Flavour;
pub(crate) use self::stream::TextStream;
pub use self::token_list::{BadTokenList, TokenList};
use crate::Game;

/// How to turn a binary save into text.
#[derive(Clone, Copy, Debug, Default)]
pub struct BinaryOptions<'t> {
    tokens: Option<&'t TokenList>,
    game: Option<Game>,
    guesses_dates: bool,
}

impl<'t> BinaryOptions<'t> {
    /// Shows each name by its number, as `__unknown_0x7f01`, and each date as the integer that the save holds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the names from `tokens`.
    #[must_use]
    pub fn with_tokens(self, tokens: impl Into<Option<&'t TokenList>>) -> Self {
        Self { tokens: tokens.into(), ..self }
    }

    /// Names the game, which the first line of a newer game's save does not.
    #[must_use]
    pub fn with_game(self, game: impl Into<Option<Game>>) -> Self {
        Self { game: game.into(), ..self }
    }

    /// Whether to write each integer that could be a date as one. Nothing in a save marks its dates, so this
    /// is a guess. Serde does not need it: it reads a [`Date`](crate::Date) from either form.
    #[must_use]
    pub fn with_guessed_dates(self, guesses_dates: bool) -> Self {
        Self { guesses_dates, ..self }
    }
}
