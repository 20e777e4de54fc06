//! Lining up the columns of state blocks. Only spaces and tabs inside a block are ever changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use modlang_base::{Edit, Errors, Span};

use crate::read::{read_with, refusal};
use crate::syntax::Options;
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::text::{BlockText, decode};
use crate::syntax::token::Kind;
use crate::syntax::zdoom::lexer;

/// A wider cell pushes its own line out of step, and pads no other.
const WIDEST_CELL: usize = 32;
/// A deeper indent is not copied to other lines.
const DEEPEST_INDENT: usize = 32;
/// The sprite, the letters, the tics, the flags and the action.
const COLUMNS: usize = 5;
const TICS: usize = 2;

/// An EDF file with its state blocks lined up, or its syntax errors.
///
/// Under each label, the sprites, letters, tics, flags, actions and comments get a column each. Labels
/// and frames take the indent that most of their kind in the block have.
pub fn format(file: &[u8]) -> Result<Vec<u8>, Errors> {
    format_with(file, &Options::new())
}

/// The same for a file in the dialect that `options` name.
pub fn format_with(file: &[u8], options: &Options) -> Result<Vec<u8>, Errors> {
    let mut read = read_with(file, options);
    read.diagnostics.retain(crate::read::loses_text);
    let document = read.into_result()?;
    lay_out(file, document.sections().flat_map(|section| &section.blocks))
}

/// The same for a file that holds one bare block.
pub fn format_block(file: &[u8], options: &Options) -> Result<Vec<u8>, Errors> {
    match refusal(file) {
        Some(refusal) => Err(refusal.into()),
        None => lay_out(file, [&BlockText::whole_file(file, options.dialect)]),
    }
}

fn lay_out<'b>(
    file: &[u8],
    blocks: impl IntoIterator<Item = &'b BlockText>,
) -> Result<Vec<u8>, Errors> {
    let text = decode(file);
    let mut edits = Vec::new();
    for block in blocks.into_iter().filter(|block| block.is_literal() && !block.is_zscript()) {
        let statements = block.parse().into_result()?.statements;
        let starts_a_line = block.span().start() == modlang_base::text::bom_len(file);
        Layout { file: &text, block: block.span(), starts_a_line, edits: &mut edits }
            .block(&statements);
    }
    Ok(Edit::apply_all(file, &edits))
}

struct Layout<'a> {
    file: &'a str,
    block: Span,
    /// Whether the block's own start is that of a line.
    starts_a_line: bool,
    edits: &'a mut Vec<Edit>,
}

impl<'a> Layout<'a> {
    fn block(&mut self, statements: &[Statement<'_>]) {
        let is_label =
            |statement: &Statement<'_>| matches!(statement.kind, StatementKind::Label(_));
        let of_labels = self.commonest_indent(statements.iter().filter(|own| is_label(own)));
        let of_frames = self.commonest_indent(statements.iter().filter(|own| !is_label(own)));
        let of_frames = match (of_labels, of_frames) {
            (Some(labels), Some(frames)) if labels == frames && labels.ends_with('\t') => {
                format!("{labels}\t")
            }
            (Some(labels), Some(frames)) if labels == frames => format!("{labels}  "),
            (_, frames) => frames.unwrap_or_default().into(),
        };
        for statement in statements {
            let indent = if is_label(statement) { of_labels } else { Some(of_frames.as_str()) };
            self.indent(statement.span, indent.unwrap_or_default());
            self.trim(statement.span.end());
        }
        for group in statements.split(is_label) {
            let rows =
                group.iter().filter_map(|statement| Some((statement.span, cells(statement)?)));
            let (own_line, shared): (Vec<_>, Vec<_>) =
                rows.partition(|row| self.indent_of(row.0).is_some());
            self.align(&own_line);
            shared.chunks(1).for_each(|row| self.align(row));
        }
    }

    fn align(&mut self, rows: &[(Span, [Option<Span>; COLUMNS])]) {
        let width = |span: Span| self.file[span.range()].chars().count();
        let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
            let cells = rows.iter().filter_map(|row| row.1[column]).map(width);
            cells.filter(|&width| width <= WIDEST_CELL).max().unwrap_or(0)
        });
        let mut comments = Vec::new();
        for (span, cells) in rows {
            // Where the column starts, and where the text so far ends, counted from the sprite.
            let (mut start, mut end, mut previous) = (0, 0, None);
            for (column, cell) in cells.iter().enumerate() {
                if let Some(cell) = *cell {
                    let own = self.file[cell.range()].chars().count();
                    let right = if column == TICS { widths[TICS].saturating_sub(own) } else { 0 };
                    if let Some(previous) = previous {
                        let gap = (start + right).saturating_sub(end).max(1);
                        self.respace(Span::new(previous, cell.start()), &" ".repeat(gap));
                        end += gap;
                    }
                    (end, previous) = (end + own, Some(cell.end()));
                }
                start += widths[column] + usize::from(widths[column] > 0);
            }
            let gap = self.blanks_after(span.end());
            let rest = &self.file[gap.end()..self.block.end()];
            if rest.starts_with("//") && !self.file[span.range()].contains('\n') {
                comments.push((gap, end));
            }
        }
        let ends = comments.iter().map(|comment| comment.1);
        let column = ends.filter(|&end| end <= 2 * WIDEST_CELL).max().unwrap_or(0);
        for (gap, end) in comments {
            self.respace(gap, &" ".repeat(column.saturating_sub(end) + 1));
        }
    }

    /// Indents a statement that starts its line, and moves its further lines along with it.
    fn indent(&mut self, statement: Span, indent: &str) {
        let Some(old) = self.indent_of(statement) else { return };
        self.respace(old, indent);
        let (old, text) = (&self.file[old.range()], &self.file[statement.range()]);
        if old == indent || !text.contains('\n') {
            return;
        }
        for token in lexer::tokens(text, statement.start()).filter(|own| own.kind != Kind::Newline)
        {
            if let Some(own) =
                self.indent_of(token.span).filter(|_| token.span.start() > statement.start())
                && self.file[own.range()].starts_with(old)
            {
                self.respace(Span::new(own.start(), own.start() + old.len()), indent);
            }
        }
    }

    /// Drops blanks between a statement and the end of its line.
    fn trim(&mut self, end: usize) {
        let gap = self.blanks_after(end);
        if self.file[gap.end()..self.block.end()].starts_with(['\r', '\n']) {
            self.respace(gap, "");
        }
    }

    fn commonest_indent<'s>(
        &self,
        statements: impl Iterator<Item = &'s Statement<'s>>,
    ) -> Option<&'a str> {
        let mut counts = BTreeMap::<_, usize>::new();
        for indent in statements.filter_map(|statement| self.indent_of(statement.span)) {
            let indent = &self.file[indent.range()];
            *counts.entry(&indent[..indent.len().min(DEEPEST_INDENT)]).or_default() += 1;
        }
        counts
            .into_iter()
            .min_by_key(|&(indent, count)| (Reverse(count), indent.len()))
            .map(|best| best.0)
    }

    /// The blanks before `span`, if nothing else stands before it on its line.
    fn indent_of(&self, span: Span) -> Option<Span> {
        let before = self.file[self.block.start()..span.start()].trim_end_matches([' ', '\t']);
        let is_first = before.ends_with('\n') || before.is_empty() && self.starts_a_line;
        is_first.then(|| Span::new(self.block.start() + before.len(), span.start()))
    }

    fn blanks_after(&self, offset: usize) -> Span {
        let rest = self.file[offset..self.block.end()].trim_start_matches([' ', '\t']);
        Span::new(offset, self.block.end() - rest.len())
    }

    /// Puts `blanks` in place of a gap, unless it holds a comment or a line end.
    fn respace(&mut self, gap: Span, blanks: &str) {
        let old = &self.file[gap.range()];
        if old != blanks && old.bytes().all(|byte| matches!(byte, b' ' | b'\t')) {
            self.edits.push(Edit::replace(gap, blanks));
        }
    }
}

fn cells(statement: &Statement<'_>) -> Option<[Option<Span>; COLUMNS]> {
    let StatementKind::Frames(frames) = &statement.kind else { return None };
    let flags = frames.flags.iter().map(|flag| flag.span).reduce(Span::cover);
    let code = frames.code.as_ref().map(|code| code.span());
    Some([Some(frames.sprite.span), Some(frames.letters.span), Some(frames.tics.span), flags, code])
}
