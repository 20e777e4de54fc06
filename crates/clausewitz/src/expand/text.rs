//! The bytes of a passage, as a string from which words are cut without being checked or copied.

use modlang_base::Span;

pub(super) struct Text {
    /// If the bytes are not UTF-8, this has a `?` for each one beyond ASCII.
    string: String,
    /// The bytes in that case.
    unlike_string: Option<Vec<u8>>,
}

impl Text {
    pub fn new(bytes: Vec<u8>) -> Self {
        match String::from_utf8(bytes) {
            Ok(string) => Self { string, unlike_string: None },
            Err(error) => {
                let bytes = error.into_bytes();
                let masked = |&byte: &u8| if byte.is_ascii() { char::from(byte) } else { '?' };
                Self { string: bytes.iter().map(masked).collect(), unlike_string: Some(bytes) }
            }
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.unlike_string.as_deref().unwrap_or(self.string.as_bytes())
    }

    pub fn is_utf8(&self) -> bool {
        self.unlike_string.is_none()
    }

    /// The part at `span`, which must be ASCII unless all of it [is UTF-8](Self::is_utf8).
    #[inline]
    pub fn cut(&self, span: Span) -> &str {
        &self.string[span.range()]
    }
}
