//! A text that the game reads: a file, or a definition or inline script with its arguments put in.

use std::borrow::Cow;
use std::sync::Arc;

use modlang_base::{Source, Span};
use smol_str::SmolStr;

use super::text::Text;
use super::{Origin, Word};

pub(crate) struct Passage {
    /// The file that the text outside the arguments comes from.
    file: Source,
    /// `None` if it is the file's own, and was not worth a copy.
    pub(super) text: Option<Text>,
    /// `None` if the text is the file's own.
    rewritten: Option<Rewritten>,
    /// The name in the `inline_script` that this passage replaces.
    included_by: Option<Word>,
    /// Whether the game may never read this text, because a value that led here was not known.
    pub is_doubtful: bool,
}

/// Text made of pieces of a template and of arguments.
#[derive(Default)]
pub(super) struct Rewritten {
    /// A passage takes these over.
    pub bytes: Vec<u8>,
    pieces: Vec<Piece>,
    /// Where each argument's value is written, and whether it is unresolved.
    arguments: Vec<(Origin, bool)>,
    has_unresolved: bool,
    /// Whether nothing was put in for some parameter.
    pub lacks_arguments: bool,
    template: Option<Arc<Passage>>,
}

/// The limit on expanded text keeps its numbers small.
#[derive(Clone, Copy)]
struct Piece {
    /// Where it starts in the rewritten text.
    start: u32,
    /// Its text in the template, or the parameter that it replaces.
    template: Span,
    /// Which argument it is from, and how far into that argument's value it starts.
    argument: Option<(u32, u32)>,
}

/// `NAME = value` in a call.
#[derive(Clone)]
pub(super) struct Argument {
    pub name: SmolStr,
    pub value: Word,
}

impl Passage {
    pub fn of_file(file: &Source) -> Arc<Self> {
        Self::unchanged(file, Some(Text::new(file.bytes().to_vec())))
    }

    /// For reading only a part of `file`. Each word has its own text, so that no part holds a copy of the whole.
    pub(super) fn for_part_of(file: &Source) -> Arc<Self> {
        Self::unchanged(file, None)
    }

    fn unchanged(file: &Source, text: Option<Text>) -> Arc<Self> {
        let file = file.clone();
        Arc::new(Self { file, text, rewritten: None, included_by: None, is_doubtful: false })
    }

    pub(super) fn rewritten(
        file: &Source,
        mut rewritten: Rewritten,
        included_by: Option<Word>,
        is_doubtful: bool,
    ) -> Arc<Self> {
        let text = Some(Text::new(std::mem::take(&mut rewritten.bytes)));
        let rewritten = Some(rewritten);
        Arc::new(Self { file: file.clone(), text, rewritten, included_by, is_doubtful })
    }

    pub fn bytes(&self) -> &[u8] {
        self.text.as_ref().map_or_else(|| self.file.bytes(), Text::bytes)
    }

    pub fn file(&self) -> &Source {
        &self.file
    }

    pub fn decode<'b>(&self, bytes: &'b [u8]) -> Cow<'b, str> {
        self.file.encoding().decode(bytes)
    }

    /// `text` as `file` would hold it.
    pub(super) fn encode<'t>(file: &Source, text: &'t str) -> Cow<'t, [u8]> {
        if text.is_ascii() {
            return text.as_bytes().into();
        }
        file.encoding().encode(text).unwrap_or(text.as_bytes().into())
    }

    pub fn at(self: &Arc<Self>, span: Span) -> Origin {
        Origin { passage: Arc::clone(self), span }
    }

    /// The `inline_script`s that lead here, the innermost first.
    pub(super) fn inclusions(&self) -> impl Iterator<Item = &Word> {
        std::iter::successors(self.included_by.as_ref(), |name| {
            name.origin.passage.included_by.as_ref()
        })
    }

    /// Whether a word is missing from it, from which other faults follow.
    pub(super) fn lacks_arguments(&self) -> bool {
        self.rewritten.as_ref().is_some_and(|rewritten| rewritten.lacks_arguments)
    }

    /// Whether all of `span` is the template's own text.
    pub(super) fn is_verbatim(&self, span: Span) -> bool {
        self.rewritten.as_ref().is_none_or(|rewritten| {
            rewritten.arguments.is_empty()
                || rewritten.pieces_of(span).iter().all(|piece| piece.argument.is_none())
        })
    }

    /// Whether some of `span` is an argument whose value is not known.
    #[inline]
    pub(super) fn is_unresolved(&self, span: Span) -> bool {
        self.rewritten
            .as_ref()
            .is_some_and(|rewritten| rewritten.has_unresolved && rewritten.is_unresolved(span))
    }

    /// The file and place where the text at `span` was typed.
    pub(super) fn trace(&self, mut span: Span) -> (&Source, Span) {
        let mut passage = self;
        while let Some(rewritten) = &passage.rewritten {
            let pieces = rewritten.pieces_of(span);
            if let [piece] = pieces
                && let Some((index, skipped)) = piece.argument()
            {
                let start = piece.start();
                let (argument, _) = &rewritten.arguments[index];
                let inside = Span::new(span.start() - start, span.end() - start).shifted(skipped);
                span = argument.passage.within_value(argument.span, inside);
                passage = &argument.passage;
                continue;
            }
            if let (Some(first), Some(last)) = (pieces.first(), pieces.last()) {
                let start = first.in_template(span.start()).unwrap_or(first.template.start());
                let end = last.in_template(span.end()).unwrap_or(last.template.end());
                span = Span::new(start, end);
            }
            match rewritten.template() {
                Some(template) => passage = template,
                None => break,
            }
        }
        (&passage.file, span)
    }

    /// Where the part `inside` of the value of the scalar at `scalar` is written.
    fn within_value(&self, scalar: Span, inside: Span) -> Span {
        let Some([b'"', written @ ..]) = self.bytes().get(scalar.range()) else { return scalar };
        let skip = |mut at: usize, mut count: usize| {
            loop {
                let end = (at + count).min(written.len());
                let Some(plain) = memchr::memchr(b'\\', &written[at..end]) else { return end };
                let is_escape = matches!(written.get(at + plain + 1), Some(b'"' | b'\\'));
                at += plain + 1 + usize::from(is_escape);
                count -= plain + 1;
            }
        };
        let start = skip(0, inside.start());
        Span::new(start, skip(start, inside.len())).shifted(scalar.start() + 1)
    }
}

impl Piece {
    fn new(start: usize, template: Span, argument: Option<(usize, usize)>) -> Self {
        let argument = argument.map(|(index, skipped)| (index as u32, skipped as u32));
        Self { start: start as u32, template, argument }
    }

    fn start(&self) -> usize {
        self.start as usize
    }

    fn argument(&self) -> Option<(usize, usize)> {
        self.argument.map(|(index, skipped)| (index as usize, skipped as usize))
    }

    fn in_template(&self, offset: usize) -> Option<usize> {
        let moved = self.template.start() + offset.saturating_sub(self.start());
        self.argument.is_none().then(|| moved.min(self.template.end()))
    }
}

impl Rewritten {
    fn new(arguments: &[Argument]) -> Self {
        let has_unresolved = arguments.iter().any(|argument| argument.value.is_unresolved);
        let values = arguments.iter().map(|argument| &argument.value);
        let arguments = values.map(|value| (value.origin.clone(), value.is_unresolved)).collect();
        Self { arguments, has_unresolved, ..Self::default() }
    }

    /// The same, with room for about `length` bytes of a template.
    pub fn with_room(arguments: &[Argument], length: usize) -> Self {
        let values: usize = arguments.iter().map(|argument| argument.value.text().len()).sum();
        let bytes = Vec::with_capacity(length + length / 4 + values);
        Self { bytes, pieces: Vec::with_capacity(1 + 4 * arguments.len()), ..Self::new(arguments) }
    }

    /// Says that the template is no file, but text that an inline script made.
    pub fn set_template(&mut self, template: &Arc<Passage>) {
        self.template = template.rewritten.is_some().then(|| Arc::clone(template));
    }

    fn is_unresolved(&self, span: Span) -> bool {
        let mut used = self.pieces_of(span).iter().filter_map(Piece::argument);
        used.any(|(index, _)| self.arguments[index].1)
    }

    fn template(&self) -> Option<&Passage> {
        self.template.as_deref()
    }

    /// Appends the part `span` of `template`.
    pub fn copy(&mut self, template: &[u8], span: Span) {
        self.push(&template[span.range()], span, None);
    }

    /// Appends `value`, that of the argument at `index`, in place of the `parameter`.
    pub fn insert(&mut self, index: usize, value: &[u8], parameter: Span) {
        self.push(value, parameter, Some((index, 0)));
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.pieces.clear();
    }

    /// Appends `other`, whose pieces refer to the same template and arguments.
    pub fn append(&mut self, other: &Self) {
        self.carry_over(other, Span::new(0, other.bytes.len()));
    }

    /// Becomes `old` with `value`, that of the argument at `index`, in place of the `length` bytes at each of `starts`.
    pub fn rewrite(
        &mut self,
        old: &Self,
        starts: &[usize],
        length: usize,
        index: usize,
        value: &[u8],
    ) {
        self.clear();
        let mut copied = 0;
        for &start in starts {
            self.carry_over(old, Span::new(copied, start));
            copied = start + length;
            let first = old.pieces_of(Span::new(start, copied))[0];
            let parameter = (first.in_template(start).zip(first.in_template(copied)))
                .map_or(first.template, |(start, end)| Span::new(start, end));
            self.insert(index, value, parameter);
        }
        self.carry_over(old, Span::new(copied, old.bytes.len()));
    }

    fn carry_over(&mut self, old: &Self, span: Span) {
        let pieces = old.pieces_of(span);
        let moved_to = self.bytes.len();
        self.bytes.extend_from_slice(&old.bytes[span.range()]);
        for (index, piece) in pieces.iter().enumerate() {
            let start = piece.start().max(span.start());
            let end = pieces.get(index + 1).map_or(span.end(), |next| next.start());
            let template = (piece.in_template(start).zip(piece.in_template(end)))
                .map_or(piece.template, |(start, end)| Span::new(start, end));
            let argument = piece.argument().map(|(which, at)| (which, at + start - piece.start()));
            if start < end {
                let start = moved_to + start - span.start();
                self.pieces.push(Piece::new(start, template, argument));
            }
        }
    }

    fn push(&mut self, bytes: &[u8], template: Span, argument: Option<(usize, usize)>) {
        if !bytes.is_empty() {
            self.pieces.push(Piece::new(self.bytes.len(), template, argument));
            self.bytes.extend_from_slice(bytes);
        }
    }

    /// The pieces that `span` touches; for an empty span, the one that it stands in.
    fn pieces_of(&self, span: Span) -> &[Piece] {
        let after_first = self.pieces.partition_point(|piece| piece.start() <= span.start());
        let later = &self.pieces[after_first..];
        // Most words lie in one piece, and need no second search.
        let touched = match later.first() {
            Some(next) if next.start() < span.end() => {
                later.partition_point(|piece| piece.start() < span.end())
            }
            _ => 0,
        };
        &self.pieces[after_first.saturating_sub(1)..after_first + touched]
    }
}
