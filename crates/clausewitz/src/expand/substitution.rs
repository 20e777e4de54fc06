//! Puts an inline script's arguments into its text.
//!
//! The game puts each argument into the result of the one before, so `$$key$$` can name a later one.
//! No name has a blank, so each run of text between blanks is worked out alone, in linear time.

use modlang_base::Span;

use super::Marks;
use super::passage::{Argument, Rewritten};

/// Up to this many arguments are searched one by one.
const FEW_ARGUMENTS: usize = 16;

/// Room to work in, which is kept between scripts.
#[derive(Default)]
pub(super) struct Drafts {
    run: Rewritten,
    next: Rewritten,
    starts: Vec<usize>,
    /// The indices of many arguments, in the order of their names.
    by_name: Vec<usize>,
}

impl Drafts {
    /// The part `whole` of `script` with the arguments in it, and the bytes that were worked
    /// through. `None` if those pass `room`.
    pub fn substitute(
        &mut self,
        script: &[u8],
        whole: Span,
        arguments: &[Argument],
        room: usize,
    ) -> Option<(Rewritten, usize)> {
        self.by_name.clear();
        if arguments.len() > FEW_ARGUMENTS {
            self.by_name.extend(0..arguments.len());
            self.by_name.sort_by_key(|&index| &arguments[index].name);
        }
        let mut text = Rewritten::with_room(arguments, whole.len());
        let (mut copied, mut searched, mut work) = (whole.start(), whole.start(), 0usize);
        while let Some(offset) = memchr::memchr(b'$', &script[searched..]) {
            let start = searched + offset;
            let (run, signs) = run_at(script, start);
            searched = run.end();
            let first = match signs {
                1 => None,
                2 => self.argument_named(&script[start + 1..run.end() - 1], arguments, 0),
                _ => self.next_argument(&script[run.range()], arguments, 0),
            };
            let Some(first) = first else { continue };
            text.copy(script, Span::new(copied, start));
            let Argument { name, value } = &arguments[first];
            if run.len() == name.len() + "$$".len() && !value.has(Marks::DOLLAR) {
                work += value.text().len();
                text.insert(first, value.text().as_bytes(), run);
                copied = run.end();
            } else {
                self.run.clear();
                self.run.copy(script, run);
                work += self.rewrite_run(arguments, first, room.checked_sub(work)?)?;
                text.append(&self.run);
                copied = run.end();
            }
            (work <= room).then_some(())?;
        }
        text.copy(script, Span::new(copied, whole.end()));
        Some((text, work))
    }

    /// Puts `arguments` into the run, from that at `first` on, and gives the bytes worked through.
    fn rewrite_run(&mut self, arguments: &[Argument], first: usize, room: usize) -> Option<usize> {
        let (mut next, mut work) = (Some(first), 0usize);
        while let Some(index) = next {
            let (name, value) = (arguments[index].name.as_bytes(), arguments[index].value.text());
            let length = name.len() + "$$".len();
            self.starts.clear();
            for (start, _) in names_in(&self.run.bytes).filter(|&(_, own)| own == name) {
                if self.starts.last().is_none_or(|last| last + length <= start) {
                    self.starts.push(start);
                }
            }
            let growth = self.starts.len().saturating_mul(value.len());
            work = work.saturating_add(growth).saturating_add(self.run.bytes.len());
            (work <= room).then_some(())?;
            self.next.rewrite(&self.run, &self.starts, length, index, value.as_bytes());
            std::mem::swap(&mut self.run, &mut self.next);
            next = self.next_argument(&self.run.bytes, arguments, index + 1);
        }
        Some(work)
    }

    /// The first argument, from that at `from` on, whose name stands between two `$` of `run`.
    fn next_argument(&self, run: &[u8], arguments: &[Argument], from: usize) -> Option<usize> {
        names_in(run).filter_map(|(_, name)| self.argument_named(name, arguments, from)).min()
    }

    /// The first argument, from that at `from` on, that has this `name`.
    fn argument_named(&self, name: &[u8], arguments: &[Argument], from: usize) -> Option<usize> {
        let key = |&index: &usize| (arguments[index].name.as_bytes(), index);
        if self.by_name.is_empty() {
            return (from..arguments.len()).find(|index| key(index).0 == name);
        }
        let at = self.by_name.partition_point(|index| key(index) < (name, from));
        self.by_name.get(at).copied().filter(|index| key(index).0 == name)
    }
}

/// From the `$` at `start` to the last one before a blank, and how many `$` that holds.
fn run_at(script: &[u8], start: usize) -> (Span, usize) {
    let (mut end, mut signs) = (start, 0);
    for (offset, &byte) in (start..).zip(&script[start..]) {
        if byte == b'$' {
            end = offset + 1;
            signs += 1;
        } else if byte.is_ascii_whitespace() {
            break;
        }
    }
    (Span::new(start, end), signs)
}

/// The text between each `$` and the next, with the offset of the former.
fn names_in(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut last = None;
    memchr::memchr_iter(b'$', text)
        .filter_map(move |end| last.replace(end).map(|start| (start, &text[start + 1..end])))
}
