//! The search for the one brace to add or remove that makes a text look most as it should.
//!
//! A change inside a block hands one of that block's braces to its parent, which hands one to its own,
//! and so on outwards; nothing else is paired anew. So every place is priced in one pass.

use super::costs::{Cost, Costs};
use super::marks::{Kind, Marks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// A brace before the mark `before`, which pairs with the mark `partner`.
    Add {
        kind: Kind,
        before: usize,
        partner: usize,
    },
    Remove {
        kind: Kind,
        brace: usize,
    },
}

impl Change {
    /// Whether it mends a text that has a `{` too many.
    pub fn closes_a_block(self) -> bool {
        matches!(self, Self::Add { kind: Kind::Close, .. } | Self::Remove { kind: Kind::Open, .. })
    }
}

/// A block around the place that is being priced.
#[derive(Clone, Copy)]
struct Around {
    open: usize,
    close: usize,
    /// What it costs to pair anew the blocks from this one outwards.
    shift: Cost,
}

/// The change for the first `}` that has no `{`, or else for the last `{` that has no `}`.
pub(super) fn likeliest_change(marks: &Marks<'_>) -> Option<Change> {
    let (mut partners, mut open) = (vec![0; marks.list.len()], Vec::new());
    for (index, mark) in marks.list.iter().enumerate() {
        if mark.kind == Kind::Open {
            open.push(index);
        } else if mark.kind == Kind::Close {
            let Some(partner) = open.pop() else {
                return search(&Costs::new(marks, partners), Kind::Open, (0, index));
            };
            (partners[index], partners[partner]) = (partner, index);
        }
    }
    search(&Costs::new(marks, partners), Kind::Close, (open.pop()?, marks.list.len() - 1))
}

/// The cheapest change between two marks, one of which is a brace that lacks a `missing` one.
fn search(costs: &Costs<'_, '_>, missing: Kind, (first, last): (usize, usize)) -> Option<Change> {
    let extra = if missing == Kind::Open { Kind::Close } else { Kind::Open };
    let mut best: Option<(Cost, Change)> = None;
    let mut offer = |cost: Option<Cost>, shift: Cost, change: Change| {
        if let Some(cost) = cost.map(|cost| cost + shift)
            && best.is_none_or(|(least, _)| cost <= least)
        {
            best = Some((cost, change));
        }
    };
    let mut blocks = vec![Around { open: first, close: last, shift: 0 }];
    let brace_of = |block: Around| if extra == Kind::Open { block.open } else { block.close };
    let mut entered = blocks.last().copied();
    for index in first + 1..=last {
        let block = *blocks.last()?;
        let partner = brace_of(block);
        if entered.take().is_some() {
            offer(
                costs.of_removing(partner),
                block.shift,
                Change::Remove { kind: extra, brace: partner },
            );
        }
        let cost = match missing {
            Kind::Open => costs.of_opening(index, partner),
            _ => costs.of_closing(index, partner),
        };
        offer(cost, block.shift, Change::Add { kind: missing, before: index, partner });
        match costs.marks.kind(index) {
            Kind::Open => {
                let (open, close) = (index, costs.partners[index]);
                let anew = match missing {
                    Kind::Open => costs.of_pair(open, block.close),
                    _ => costs.of_pair(block.open, close),
                };
                let shift = block.shift + anew - costs.of_pair(open, close);
                blocks.push(Around { open, close, shift });
                entered = blocks.last().copied();
            }
            Kind::Close => _ = blocks.pop(),
            _ => {}
        }
    }
    // Removing either brace of `} }` gives the same tree, and the second looks like the extra one.
    let (marks, (_, change)) = (costs.marks, best?);
    Some(match change {
        Change::Remove { kind: Kind::Close, brace }
            if marks.kind(brace + 1) == Kind::Close
                && marks.list[brace + 1].indent == marks.list[brace].indent =>
        {
            Change::Remove { kind: Kind::Close, brace: brace + 1 }
        }
        _ => change,
    })
}
