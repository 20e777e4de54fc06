//! A binary save of any size, read as text.

use std::io::{self, Read};

use super::Converter;
use super::converter::LOOKAHEAD;

/// About how many bytes are converted at once.
const BATCH: usize = 4 * LOOKAHEAD;

pub(crate) struct TextStream<'a, R> {
    source: R,
    /// `None` once the last token is converted.
    converter: Option<Converter<'a>>,
    tokens: Vec<u8>,
    text: io::Cursor<Vec<u8>>,
}

impl<'a, R: Read> TextStream<'a, R> {
    /// Gives `header`, and then the text of the tokens in `source`.
    pub fn new(header: Vec<u8>, source: R, converter: Converter<'a>) -> Self {
        Self {
            source,
            converter: Some(converter),
            tokens: Vec::new(),
            text: io::Cursor::new(header),
        }
    }

    fn convert_batch(&mut self, mut converter: Converter<'a>) -> io::Result<()> {
        let wanted = BATCH - self.tokens.len();
        let is_last =
            (&mut self.source).take(wanted as u64).read_to_end(&mut self.tokens)? < wanted;
        self.text.set_position(0);
        let text = self.text.get_mut();
        text.clear();
        let damaged = |errors| io::Error::new(io::ErrorKind::InvalidData, errors);
        let kept = if is_last { 0 } else { LOOKAHEAD };
        let read = converter.convert_some(&self.tokens, kept, text, 4 * BATCH).map_err(damaged)?;
        self.tokens.drain(..read);
        if is_last && self.tokens.is_empty() {
            return converter.finish(text).map_err(damaged);
        }
        self.converter = Some(converter);
        Ok(())
    }
}

impl<R: Read> Read for TextStream<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.position() == self.text.get_ref().len() as u64
            && let Some(converter) = self.converter.take()
        {
            self.convert_batch(converter)?;
        }
        self.text.read(buffer)
    }
}
