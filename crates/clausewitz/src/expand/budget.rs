//! How much one file may expand to.

use super::{Expander, Origin, Word};
use crate::limits::{EXPANDED_BYTES, EXPANDED_ITEMS, REPEATED_CALLS};
use crate::rules;

/// A tentative expansion has one in this many parts of the budget.
const TENTATIVE_SHARE: usize = 32;

pub(super) struct Budget {
    pub left: Cost,
    /// What calls that were only recalled have cost since the last entry at the top of the file.
    repeated: Cost,
    /// How much of such costs may still be given back.
    refundable: Cost,
    /// The length of all words so far.
    pub bytes_made: usize,
    pub is_halted: bool,
    /// Whether running out goes without a word.
    pub is_tentative: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub items: usize,
    pub bytes: usize,
}

impl Cost {
    const FILE: Self = Self { items: EXPANDED_ITEMS, bytes: EXPANDED_BYTES };

    fn times(self, factor: usize) -> Self {
        Self { items: self.items.saturating_mul(factor), bytes: self.bytes.saturating_mul(factor) }
    }
}

impl Budget {
    pub fn new() -> Self {
        Self {
            left: Cost::FILE,
            repeated: Cost::default(),
            refundable: Cost::FILE.times(REPEATED_CALLS - 1),
            bytes_made: 0,
            is_halted: false,
            is_tentative: false,
        }
    }

    pub fn tentative() -> Self {
        let (items, bytes) = (EXPANDED_ITEMS / TENTATIVE_SHARE, EXPANDED_BYTES / TENTATIVE_SHARE);
        Self { left: Cost { items, bytes }, is_tentative: true, ..Self::new() }
    }

    /// For a reader that looks at a shared body once, to whom repeats cost nothing.
    pub fn refund_all_repeats(&mut self) {
        self.refundable = Cost::FILE.times(usize::MAX);
    }

    pub fn count_repeat(&mut self, cost: Cost) {
        self.repeated.items += cost.items;
        self.repeated.bytes += cost.bytes;
    }

    /// Calls that are alike share one body, so many events may each make the same large call.
    pub fn refund_repeats(&mut self) {
        let repeated = std::mem::take(&mut self.repeated);
        let refund = |left: &mut usize, refundable: &mut usize, repeated: usize| {
            let given = repeated.min(*refundable);
            (*left, *refundable) = (*left + given, *refundable - given);
        };
        refund(&mut self.left.items, &mut self.refundable.items, repeated.items);
        refund(&mut self.left.bytes, &mut self.refundable.bytes, repeated.bytes);
    }
}

impl Expander<'_> {
    pub(super) fn spend_items(&mut self, count: usize, origin: impl FnOnce() -> Origin) -> bool {
        match self.budget.left.items.checked_sub(count) {
            Some(left) => self.budget.left.items = left,
            None => self.halt(&origin(), &format!("{EXPANDED_ITEMS} items")),
        }
        !self.budget.is_halted
    }

    pub(super) fn spend_bytes(&mut self, count: usize, origin: &Origin) -> bool {
        match self.budget.left.bytes.checked_sub(count) {
            Some(left) => self.budget.left.bytes = left,
            None => self.halt(origin, &format!("{} MiB of text", EXPANDED_BYTES >> 20)),
        }
        !self.budget.is_halted
    }

    /// Reports at the outermost call, which is where the file asks for too much.
    #[cold]
    pub(super) fn halt(&mut self, origin: &Origin, limit: &str) {
        if std::mem::replace(&mut self.budget.is_halted, true) || self.budget.is_tentative {
            return;
        }
        let outer = self.calls.first().map_or(origin, Word::origin);
        let outer = outer.passage.inclusions().last().map_or(outer, Word::origin);
        let mut found = (outer
            .report(&rules::LIMIT, format!("expanding this passes the limit of {limit}")))
        .with_label("the rest of the file is not expanded");
        let (file, span) = origin.place();
        if (file, span) != outer.place() {
            found = found.with_related_in(file, span, "the limit is reached here");
        }
        self.findings.push(found);
    }
}
