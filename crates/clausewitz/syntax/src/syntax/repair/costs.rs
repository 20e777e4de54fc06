//! How unlike ordinary script each arrangement of braces is. The weights were tuned on real mods.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::marks::{Kind, Marks, indent_at};

pub(super) type Cost = i32;

/// A `}` that is not below the start of its block.
const MISALIGNED_CLOSE: Cost = 10;
/// A block that ends on the line of its last item, but starts on another.
const TRAILING_CLOSE: Cost = 12;
/// A block that starts on the line of its first item, but ends on another.
const LEADING_OPEN: Cost = 8;
/// An item that is not below the one before it, or not further in than its block.
const MISALIGNED_ITEM: Cost = 8;
/// An operator without a key or a value.
const BROKEN_ENTRY: Cost = 60;
/// A bare value among entries, or a block without a key.
const ODD_ITEM: Cost = 16;
/// Blanks that look as if something had stood among them.
const HOLE: Cost = 5;

pub(super) struct Costs<'m, 'a> {
    /// How often each key has a scalar, and how often a block.
    uses: HashMap<&'a [u8], (i32, i32)>,
    pub marks: &'m Marks<'a>,
    /// For each brace, the one that it pairs with as the text stands, or 0.
    pub partners: Vec<usize>,
}

impl<'m, 'a> Costs<'m, 'a> {
    pub fn new(marks: &'m Marks<'a>, partners: Vec<usize>) -> Self {
        let mut uses = HashMap::<_, (i32, i32)>::new();
        for operator in (1..marks.list.len()).filter(|&index| marks.kind(index) == Kind::Operator) {
            let (scalars, blocks) = uses.entry(marks.text(operator - 1)).or_default();
            *if marks.kind(operator + 1) == Kind::Open { blocks } else { scalars } += 1;
        }
        Self { uses, marks, partners }
    }

    /// The cost of the marks `open` and `close` being one block, with what follows it.
    pub fn of_pair(&self, open: usize, close: usize) -> Cost {
        let marks = self.marks;
        let (first, last) = (marks.list[open], marks.list[close]);
        let shape = if first.line == last.line {
            0
        } else {
            let start = if marks.ends_line(open) { 0 } else { LEADING_OPEN };
            start
                + match marks.starts_line(close) {
                    true if first.indent == last.indent => 0,
                    true => misalignment(first.indent, last.indent, MISALIGNED_CLOSE),
                    false => TRAILING_CLOSE,
                }
        };
        shape + self.of_sibling(close + 1, first.indent)
    }

    /// The cost of a `}` before the mark `next`, for the `{` at `open`.
    pub fn of_closing(&self, next: usize, open: usize) -> Option<Cost> {
        let marks = self.marks;
        let (before, after) = (marks.kind(next - 1), marks.kind(next));
        if before == Kind::Operator || after == Kind::Operator {
            return None;
        }
        let opener = marks.list[open];
        let shape = if opener.line == marks.list[next - 1].line {
            0
        } else {
            let start = if marks.ends_line(open) { 0 } else { LEADING_OPEN };
            start + if marks.starts_line(next) { 0 } else { TRAILING_CLOSE }
        };
        let splits_item = when(before == Kind::Scalar && after == Kind::Open, ODD_ITEM);
        let size = match next - open {
            1 => 1,
            2 if marks.kind(open - 1) == Kind::Operator => self.of_list_of_one(open + 1),
            _ => 0,
        };
        let moved = self.of_sibling(next, opener.indent) - self.of_item(next, next - 1);
        Some(shape + splits_item + size + moved - self.of_hole(next, opener.indent))
    }

    /// The cost of a `{` before the mark `next`, for the `}` at `close`.
    pub fn of_opening(&self, next: usize, close: usize) -> Option<Cost> {
        let marks = self.marks;
        let (previous, closer) = (marks.list[next - 1], marks.list[close]);
        let syntax = match (previous.kind, marks.kind(next)) {
            (_, Kind::Operator) => return None,
            (Kind::Operator, Kind::Close)
                if self.is_bare(next + 1) || marks.kind(next + 1) == Kind::Open =>
            {
                0
            }
            (Kind::Operator, _) if next + 1 == close => {
                self.of_list_of_one(next) - self.of_value(next)
            }
            (Kind::Operator, Kind::Scalar) if !self.is_key(next) && self.is_key(next + 1) => {
                ODD_ITEM
            }
            (Kind::Operator, _) => -self.of_value(next),
            (Kind::Scalar, _) if self.is_tag(next - 1) => -ODD_ITEM,
            (Kind::Scalar, _)
                if self.is_bare(next - 1) && marks.starts_line(next - 1) && self.is_key(next) =>
            {
                0
            }
            (Kind::Close, _) | (Kind::Open, _) if self.is_among_blocks(next, close) => 0,
            _ => ODD_ITEM,
        };
        // A block without a key starts on a line of its own, or on that of its first item.
        let has_key = matches!(previous.kind, Kind::Operator | Kind::Scalar);
        let (line, indent) =
            match (has_key || !marks.starts_line(next), marks.list[next].line == closer.line) {
                (true, _) => (previous.line, previous.indent),
                (false, true) => (closer.line, closer.indent),
                (false, false) => (0, closer.indent),
            };
        let shape = match (line == closer.line, marks.starts_line(close)) {
            (true, _) => 0,
            (false, true) => misalignment(indent, closer.indent, MISALIGNED_CLOSE),
            (false, false) => TRAILING_CLOSE,
        };
        let start = when(line != closer.line && !marks.starts_line(next), LEADING_OPEN);
        let inside =
            if line == marks.list[next].line { 0 } else { self.of_first_item(next, indent) };
        let moved = inside - self.of_item(next, next - 1) + self.of_sibling(close + 1, indent);
        Some(syntax + shape + start + moved - self.of_hole(next, indent))
    }

    /// The cost of removing the brace at `brace`, besides that of pairing the others anew.
    pub fn of_removing(&self, brace: usize) -> Option<Cost> {
        let marks = self.marks;
        let (previous, next) = (brace - 1, brace + 1);
        let is_open = marks.kind(brace) == Kind::Open;
        let syntax = match (marks.kind(previous), marks.kind(next)) {
            (_, Kind::Operator) => -BROKEN_ENTRY,
            (Kind::Operator, _) if !is_open => -BROKEN_ENTRY,
            (Kind::Operator, Kind::Scalar) if self.is_key(next + 1) && self.of_value(next) == 0 => {
                -ODD_ITEM
            }
            (Kind::Operator, _) => self.of_value(next),
            (Kind::Scalar, _) if is_open && self.is_tag(previous) => ODD_ITEM,
            (_, _) if is_open && self.is_among_blocks(brace, self.partners[brace]) => 0,
            _ if is_open => -ODD_ITEM,
            (Kind::Scalar, Kind::Open) => -ODD_ITEM,
            _ => 0,
        };
        let is_alone = marks.starts_line(brace) && marks.ends_line(brace);
        let before =
            if is_open { self.of_item(next, brace) + self.of_item(brace, previous) } else { 0 };
        let uncovers_open = marks.kind(previous) == Kind::Open
            && !marks.starts_line(brace)
            && marks.ends_line(brace);
        let after = if uncovers_open {
            self.of_first_item(next, marks.list[previous].indent) - LEADING_OPEN
        } else if is_open && marks.starts_line(brace) && !is_alone {
            self.of_item(brace, previous)
        } else {
            self.of_item(next, previous)
        };
        Some(syntax + after - before)
    }

    /// The cost of what starts at `index` being the value of an entry.
    fn of_value(&self, index: usize) -> Cost {
        let marks = self.marks;
        let is_below = when(marks.starts_line(index), MISALIGNED_ITEM);
        match marks.kind(index) {
            Kind::Close => BROKEN_ENTRY,
            Kind::Scalar if self.is_key(index) => BROKEN_ENTRY,
            Kind::Scalar if self.is_bare(index + 1) => ODD_ITEM + is_below,
            Kind::Scalar | Kind::Edge => is_below,
            Kind::Open if marks.kind(self.partners[index] + 1) == Kind::Open => ODD_ITEM,
            _ => 0,
        }
    }

    /// The cost of `key = { value }` over `key = value`, for the value at `index`.
    fn of_list_of_one(&self, index: usize) -> Cost {
        let Some(operator) =
            (index.saturating_sub(2)..index).find(|&at| self.marks.kind(at) == Kind::Operator)
        else {
            return 0;
        };
        let value = self.marks.text(index);
        let is_name = matches!(value, [b'a'..=b'z' | b'A'..=b'Z' | b'"', ..])
            && !matches!(value, b"yes" | b"no");
        let (scalars, blocks) =
            self.uses.get(self.marks.text(operator - 1)).copied().unwrap_or_default();
        // This entry is among the uses.
        let (scalars, blocks) =
            if operator + 1 == index { (scalars - 1, blocks) } else { (scalars, blocks - 1) };
        match blocks.cmp(&scalars) {
            Ordering::Greater => -2,
            Ordering::Equal if is_name => 2,
            _ => ODD_ITEM,
        }
    }

    /// The cost of the indentation at `index`, if an item starts its line there after the mark `previous`.
    fn of_item(&self, index: usize, previous: usize) -> Cost {
        let before = self.marks.list[previous];
        match before.kind {
            Kind::Open if self.marks.ends_line(previous) => {
                self.of_first_item(index, before.indent)
            }
            Kind::Close if self.partners[previous] > 0 => {
                self.of_sibling(index, self.marks.list[self.partners[previous]].indent)
            }
            _ => self.of_sibling(index, before.indent),
        }
    }

    fn of_sibling(&self, index: usize, indent: u32) -> Cost {
        self.item_indent(index).map_or(0, |own| misalignment(own, indent, MISALIGNED_ITEM))
    }

    fn of_first_item(&self, index: usize, block_indent: u32) -> Cost {
        when(self.item_indent(index).is_some_and(|own| own <= block_indent), MISALIGNED_ITEM)
    }

    fn item_indent(&self, index: usize) -> Option<u32> {
        let mark = self.marks.list.get(index).filter(|_| self.marks.starts_line(index))?;
        (mark.kind != Kind::Close).then_some(mark.indent)
    }

    fn of_hole(&self, next: usize, indent: u32) -> Cost {
        let (marks, gap) = (self.marks, self.marks.gap(next));
        let blanks = &marks.text[gap.range()];
        let is_hole = match marks.starts_line(next) {
            false => blanks == b"  ",
            true => {
                matches!(blanks, [b' ', b'\r' | b'\n', ..])
                    || marks.lines_in_gap(next).any(|line| {
                        marks.text[line.range()].trim_ascii().is_empty()
                            && indent_at(marks.text, line.start()) == indent
                    })
            }
        };
        when(is_hole, HOLE)
    }

    fn is_key(&self, index: usize) -> bool {
        self.marks.kind(index) == Kind::Scalar && self.marks.kind(index + 1) == Kind::Operator
    }

    fn is_bare(&self, index: usize) -> bool {
        self.marks.kind(index) == Kind::Scalar
            && self.marks.kind(index - 1) != Kind::Operator
            && !self.is_key(index)
    }

    fn is_tag(&self, index: usize) -> bool {
        let word = self.marks.text(index);
        crate::syntax::tree::TAGS.iter().any(|tag| word.eq_ignore_ascii_case(tag.as_bytes()))
    }

    /// Whether a block from `first` to `close` would have a neighbour without a key, as in a list of blocks.
    fn is_among_blocks(&self, first: usize, close: usize) -> bool {
        let marks = self.marks;
        let after_bare_block = marks.kind(first - 1) == Kind::Close
            && self.partners[first - 1] > 0
            && matches!(marks.kind(self.partners[first - 1] - 1), Kind::Open | Kind::Close);
        after_bare_block || (close > 0 && marks.kind(close + 1) == Kind::Open)
    }
}

fn when(is_so: bool, cost: Cost) -> Cost {
    if is_so { cost } else { 0 }
}

/// A column or two is a slip of the hand, not another level.
fn misalignment(one: u32, other: u32, cost: Cost) -> Cost {
    match one.abs_diff(other) {
        0 => 0,
        1 => cost / 2,
        2..=4 => cost,
        _ => cost + cost / 4,
    }
}
