use crate::Span;

/// A change that mends a diagnostic, in the diagnostic's own file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What the fix does, as a short imperative.
    pub title: String,
    /// Whether it can be applied unseen.
    pub safety: Safety,
    /// The edits, in file order.
    pub edits: Vec<Edit>,
}

/// How sure a fix is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Safety {
    /// The mistake has one plain reading.
    Safe,
    /// A guess at what the author meant, which a person should look at.
    Unsafe,
}

/// New bytes for a span.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The bytes to replace; empty for an insertion.
    pub span: Span,
    /// What takes their place, in the file's encoding.
    pub replacement: Vec<u8>,
}

impl Fix {
    /// A fix for a mistake with one plain reading.
    pub fn safe(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_key(|edit| edit.span);
        Self { title: title.into(), safety: Safety::Safe, edits }
    }

    /// A fix that guesses.
    pub fn guess(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { safety: Safety::Unsafe, ..Self::safe(title, edits) }
    }

    /// `file` with this fix applied.
    pub fn apply(&self, file: &[u8]) -> Vec<u8> {
        Edit::apply_all(file, &self.edits)
    }
}

impl Edit {
    /// Replaces `span` by `replacement`.
    pub fn replace(span: Span, replacement: impl Into<Vec<u8>>) -> Self {
        Self { span, replacement: replacement.into() }
    }

    /// Puts `text` before the byte at `offset`.
    pub fn insert(offset: usize, text: impl Into<Vec<u8>>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    /// Removes `span`.
    pub fn delete(span: Span) -> Self {
        Self::replace(span, [])
    }

    /// `file` after `edits`. An edit outside the file, or inside one that starts earlier, is left out.
    pub fn apply_all<'e>(file: &[u8], edits: impl IntoIterator<Item = &'e Self>) -> Vec<u8> {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let mut edited = Vec::with_capacity(file.len());
        let mut copied = 0;
        for edit in edits {
            if copied <= edit.span.start() && edit.span.end() <= file.len() {
                edited.extend_from_slice(&file[copied..edit.span.start()]);
                edited.extend_from_slice(&edit.replacement);
                copied = edit.span.end();
            }
        }
        edited.extend_from_slice(&file[copied..]);
        edited
    }
}
