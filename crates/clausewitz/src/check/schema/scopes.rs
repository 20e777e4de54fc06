//! The types of the scopes at some place in script.

use clausewitz_cwt::{BlockId, ScopeChange, ScopeId, Slot};

/// How many of `prev` and of `from` are followed.
const DEPTH: usize = 4;

/// A type of scope, as its position in a [`Guide`](super::Guide).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scope {
    pub(super) index: u16,
    pub(super) origin: Origin,
}

/// Who says that a scope has its type: the position of a schema's block, or one of the constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Origin(pub u16);

impl Origin {
    /// The game's docs or profile.
    pub const GAME: Self = Self(u16::MAX);
    /// A schema's link.
    pub const LINK: Self = Self(u16::MAX - 1);

    pub fn of(block: BlockId) -> Self {
        Self(block.index().min(Self::LINK.0.into()) as u16)
    }
}

/// `None` is a scope whose type is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Scopes {
    pub this: Option<Scope>,
    root: Option<Scope>,
    previous: [Option<Scope>; DEPTH],
    from: [Option<Scope>; DEPTH],
    sender: SenderIs,
}

/// Where the scope is that fired the event around this place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum SenderIs {
    #[default]
    Nowhere,
    From,
    /// It is both `from` and `this`.
    This,
}

impl Scope {
    pub(super) fn of_schema(id: ScopeId, origin: Origin) -> Option<Self> {
        Some(Self { index: id.index().try_into().ok()?, origin })
    }

    pub(super) fn is_sure(self) -> bool {
        self.origin == Origin::GAME
    }

    pub(super) fn is(self, other: Self) -> bool {
        self.index == other.index
    }
}

impl Scopes {
    pub fn starting_in(scope: Option<Scope>) -> Self {
        Self { this: scope, root: scope, ..Self::default() }
    }

    pub fn entering(mut self, this: Option<Scope>) -> Self {
        self.previous.rotate_right(1);
        self.previous[0] = self.this;
        Self { this, sender: self.sender.min(SenderIs::From), ..self }
    }

    /// The same, in an event whose `from` is whatever fires it, unless a schema says otherwise.
    pub fn in_event(self) -> Self {
        Self {
            sender: if self.from[0].is_none() { SenderIs::From } else { SenderIs::Nowhere },
            ..self
        }
    }

    /// Enters `from`.
    pub fn entering_from(self) -> Self {
        let sender = if self.sender == SenderIs::Nowhere { self.sender } else { SenderIs::This };
        Self { sender, ..self.entering(self.from[0]) }
    }

    pub fn is_in_sender(self) -> bool {
        self.sender == SenderIs::This
    }

    /// Where nothing is known but what holds in the whole definition.
    pub fn lost(self) -> Self {
        Self { previous: [None; DEPTH], ..self.entering(None) }
    }

    pub fn get(mut self, slot: Slot) -> Option<Scope> {
        *self.slot(slot)?
    }

    /// The scopes in `block`, whose field makes these `changes`.
    pub fn changed(mut self, changes: &[ScopeChange], block: BlockId) -> Self {
        let of_schema = |id| Scope::of_schema(id, Origin::of(block));
        for change in changes {
            match *change {
                ScopeChange::Push(scope) => self = self.entering(scope.and_then(of_schema)),
                ScopeChange::Replace(slot, scope) => {
                    self.sender = SenderIs::Nowhere;
                    let new = scope.and_then(of_schema);
                    if let Some(slot) = self.slot(slot) {
                        *slot = slot.filter(|old| new.is_some_and(|new| old.is(new))).or(new);
                    }
                }
                _ => self = Self::default(),
            }
        }
        self
    }

    /// The scopes that a definition starts in, where a pushed scope is also the root.
    pub fn started(self, changes: &[ScopeChange], block: BlockId) -> Self {
        let changed = Self { previous: [None; DEPTH], ..self.changed(changes, block) };
        let is_pushed = matches!(changes, [ScopeChange::Push(_)]);
        if is_pushed { Self { root: changed.this, ..changed } } else { changed }
    }

    /// What the two agree on.
    pub fn shared_with(self, other: Self) -> Self {
        self.merged(other, |own, other| own.filter(|own| other.is_some_and(|other| own.is(other))))
    }

    /// `sure` where it knows a scope, and else this.
    pub fn overruled_by(self, sure: Self) -> Self {
        self.merged(sure, |own, sure| sure.or(own))
    }

    fn merged(
        self,
        other: Self,
        merge: impl Fn(Option<Scope>, Option<Scope>) -> Option<Scope>,
    ) -> Self {
        Self {
            this: merge(self.this, other.this),
            root: merge(self.root, other.root),
            previous: std::array::from_fn(|at| merge(self.previous[at], other.previous[at])),
            from: std::array::from_fn(|at| merge(self.from[at], other.from[at])),
            sender: self.sender.min(other.sender),
        }
    }

    fn slot(&mut self, slot: Slot) -> Option<&mut Option<Scope>> {
        match slot {
            Slot::This => Some(&mut self.this),
            Slot::Root => Some(&mut self.root),
            Slot::Prev(steps) => self.previous.get_mut(steps - 1),
            Slot::From(steps) => self.from.get_mut(steps - 1),
            _ => None,
        }
    }
}
