//! Statements to numbered states, linked as far as one owner's blocks can tell.

use indexmap::IndexMap;
use modlang_base::report::Report;
use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Span};
use rustc_hash::FxBuildHasher;

use super::frames;
use super::room::Room;
use super::state::{Link, Sprite, State, Target};
use crate::syntax::ast::{Block, Dialect, Goto, Keyword, StatementKind, Tics, Word};
use crate::{limits, rules};

/// The states of one owner, numbered from 0.
#[derive(Debug)]
pub(crate) struct Draft<'t> {
    pub states: Vec<State>,
    /// Every label, in text order.
    pub labels: Vec<DraftLabel<'t>>,
    /// Every `goto`, in text order.
    pub gotos: Vec<DraftGoto<'t>>,
    /// For each key, the entry of `labels` that counts.
    pub winners: IndexMap<String, usize, FxBuildHasher>,
    /// What is left of the limits.
    pub room: Room,
    dialect: Dialect,
    /// The first of the labels that no statement has followed yet.
    pending: usize,
    /// The state of the nearest label above.
    loop_start: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DraftLabel<'t> {
    pub name: Word<'t>,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    State(usize),
    /// `stop` follows it.
    Removed,
    /// In ZDoom, the `goto` with this index follows it.
    Alias(usize),
    /// Nothing follows it.
    Dangling,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DraftGoto<'t> {
    /// The state that takes it, if any does.
    pub from: Option<usize>,
    pub goto: Goto<'t>,
    pub span: Span,
    /// Whether it follows a label and no frame.
    pub after_label: bool,
}

/// Where a `goto` leads, past any of ZDoom's aliases, and their offsets added up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub base: Base,
    pub offset: i64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Base {
    /// A label of these blocks, at this state.
    Inside(usize),
    /// The label that the `goto` with this index names, which these blocks give no state.
    Outside(usize),
    /// The aliases never reach a frame.
    Endless,
}

impl<'t> Draft<'t> {
    pub fn new(dialect: Dialect, room: Room) -> Self {
        let (states, labels, gotos, winners) = Default::default();
        Self { states, labels, gotos, winners, dialect, room, pending: 0, loop_start: None }
    }

    /// Adds a block. ZDoom's actors may have several, which share one table.
    pub fn push(&mut self, block: &Block<'t>, report: &mut Report) {
        self.states.reserve(2 * block.statements.len());
        for statement in &block.statements {
            let span = statement.span;
            if !self.room.take(statement, self.dialect, report) {
                return;
            }
            match &statement.kind {
                StatementKind::Label(name) => {
                    self.labels.push(DraftLabel { name: *name, meaning: Meaning::Dangling });
                }
                StatementKind::Frames(line) => {
                    let first = self.states.len();
                    frames::expand((line, span), self.dialect, &mut self.states, report);
                    self.chain_from(first);
                }
                StatementKind::Keyword(keyword) => self.keyword(*keyword, span, report),
                StatementKind::Goto(goto) => self.goto(*goto, span, report),
                StatementKind::Error => {}
            }
        }
    }

    /// Settles which labels count, once every block is in.
    pub fn close(&mut self) {
        self.winners.reserve(self.labels.len());
        for (index, label) in self.labels.iter().enumerate() {
            // Eternity removes labels last of all, so a `goto` still finds the one with frames.
            if self.dialect == Dialect::ZDoom || matches!(label.meaning, Meaning::State(_)) {
                self.winners.insert(self.dialect.label_key(label.name.text), index);
            }
        }
        if let (Dialect::ZDoom, Some(last)) = (self.dialect, self.states.last_mut())
            && last.link == Link::FallsThrough
        {
            last.next = Target::State(0);
        }
    }

    /// Where the `goto` with this index leads.
    pub fn landing(&self, mut index: usize) -> Landing {
        let mut offset = 0;
        for _ in 0..limits::ALIAS_DEPTH {
            let goto = self.gotos[index].goto;
            offset += i64::from(goto.offset);
            let winner = self.winners.get(&self.dialect.label_key(goto.label.text));
            match winner.map(|&label| self.labels[label].meaning) {
                Some(Meaning::State(state)) => {
                    return Landing { base: Base::Inside(state), offset };
                }
                Some(Meaning::Alias(next)) => index = next,
                _ => return Landing { base: Base::Outside(index), offset },
            }
        }
        Landing { base: Base::Endless, offset }
    }

    /// The error for an Eternity `goto` whose offset passes the block's last state.
    pub fn overrun(&self, goto: &DraftGoto<'_>, landing: Landing) -> Option<Diagnostic> {
        let Base::Inside(base) = landing.base else { return None };
        let left = self.states.len() - base;
        (self.dialect == Dialect::Eternity && landing.offset >= left as i64).then(|| {
            let (label, left) = (quoted(goto.goto.label.text), counted(left, "state"));
            rules::OFFSET_RANGE
                .at(goto.span, "this offset passes the block's last state")
                .with_label("the engine discards the whole block")
                .with_help(format!("from {label} on, the block has {left}; the first is +0"))
        })
    }

    /// Links the new states from `first` on to each other, to the state above and to their labels.
    fn chain_from(&mut self, first: usize) {
        let Some(last) = self.states.len().checked_sub(1).filter(|&last| last >= first) else {
            return;
        };
        for index in first.saturating_sub(1)..last {
            if self.states[index].link == Link::FallsThrough {
                self.states[index].next = Target::State(index + 1);
            }
        }
        if self.settle_labels(Meaning::State(first)) {
            self.loop_start = Some(first);
        }
    }

    /// Gives the pending labels their meaning, and says whether there were any.
    fn settle_labels(&mut self, meaning: Meaning) -> bool {
        let first = std::mem::replace(&mut self.pending, self.labels.len());
        self.labels[first..].iter_mut().for_each(|label| label.meaning = meaning);
        first < self.labels.len()
    }

    /// The state that a keyword acts on. After a label, only a ZDoom frame that falls into it.
    fn subject(&self, after_label: bool) -> Option<usize> {
        let last = self.states.len().checked_sub(1)?;
        let falls_in =
            self.dialect == Dialect::ZDoom && self.states[last].link == Link::FallsThrough;
        (!after_label || falls_in).then_some(last)
    }

    fn keyword(&mut self, keyword: Keyword, span: Span, report: &mut Report) {
        let after_label = keyword == Keyword::Stop && self.settle_labels(Meaning::Removed);
        let Some(index) = self.subject(after_label) else {
            return report.extend(self.orphan(span));
        };
        self.override_goto(index);
        let state = &mut self.states[index];
        state.link = Link::Keyword(keyword);
        state.next = match keyword {
            Keyword::Stop => Target::Null,
            Keyword::Loop => Target::State(self.loop_start.unwrap_or(0)),
            Keyword::Wait | Keyword::Fail => Target::State(index),
        };
        if (self.dialect, keyword, state.tics) == (Dialect::Eternity, Keyword::Wait, Tics::Fixed(0))
        {
            state.tics = Tics::Fixed(1);
        }
    }

    fn goto(&mut self, goto: Goto<'t>, span: Span, report: &mut Report) {
        let after_label = self.pending < self.labels.len();
        let from = if after_label && self.dialect == Dialect::Eternity {
            // Eternity makes a real state to carry the labels, which counts in offsets.
            let carrier = self.states.len();
            self.states.push(State::new(Some(Sprite::INVISIBLE), 'A', Tics::Fixed(0), span));
            self.chain_from(carrier);
            Some(carrier)
        } else {
            self.settle_labels(Meaning::Alias(self.gotos.len()));
            self.subject(after_label)
        };
        match from {
            Some(index) => {
                self.override_goto(index);
                self.states[index].link = Link::Goto;
                self.states[index].next = Target::Unknown;
            }
            None => report.extend(self.orphan(span)),
        }
        self.gotos.push(DraftGoto { from, goto, span, after_label });
    }

    /// In ZDoom the last of several keywords counts.
    fn override_goto(&mut self, state: usize) {
        if self.states[state].link == Link::Goto
            && let Some(goto) = self.gotos.iter_mut().rfind(|goto| goto.from == Some(state))
        {
            goto.from = None;
        }
    }

    /// The error for a ZDoom keyword with nothing before it. Eternity's parser has its own.
    fn orphan(&self, span: Span) -> Option<Diagnostic> {
        (self.dialect == Dialect::ZDoom && self.labels.is_empty())
            .then(|| rules::MISSING_FRAME.at(span, "this keyword has no frame or label before it"))
    }
}

impl Landing {
    /// The state `offset` after `base`, if it is one of the first `count`.
    pub fn after(self, base: usize, count: usize) -> Option<usize> {
        usize::try_from(base as i64 + self.offset).ok().filter(|&index| index < count)
    }
}
