//! The engine's state, which both dialects resolve to.

use std::fmt;
use std::sync::Arc;

use modlang_base::Span;

use super::action::Action;
use crate::syntax::ast::{Keyword, Offset, Tics};

/// One frame of one sprite, shown for some tics.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct State {
    /// The sprite, or `None` if its name does not have four characters.
    pub sprite: Option<Sprite>,
    /// The frame letter, from `A` to `]`. ZDoom's `#` keeps the frame that is showing.
    pub frame: char,
    /// How long it is shown.
    pub tics: Tics,
    /// Whether it ignores the light level.
    pub bright: bool,
    /// Whether it is shorter on fast skill levels.
    pub fast: bool,
    /// Whether it is longer on ZDoom's slow skill levels.
    pub slow: bool,
    /// Whether ZDoom may raise a corpse that is in it.
    pub can_raise: bool,
    /// Whether ZDoom runs its action even as the actor spawns.
    pub no_delay: bool,
    /// Where a weapon is drawn; also the `misc1` and `misc2` that some actions read.
    pub offset: Offset,
    /// What runs as it is entered. The states of one line share it.
    pub action: Option<Arc<Action>>,
    /// Where it goes when its tics run out.
    pub next: Target,
    /// The statement that made it.
    pub span: Span,
    pub(crate) link: Link,
}

/// A sprite's name, in upper case. ZDoom's `####` keeps the sprite, and `----` the frame too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sprite([u8; 4]);

/// Where a state or a label leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// The state with this index.
    State(usize),
    /// The null state, which removes the thing.
    Null,
    /// A state that is defined elsewhere, as in a base game that was not supplied.
    Unknown,
}

/// What gave a state its `next`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    FallsThrough,
    Keyword(Keyword),
    Goto,
}

impl State {
    /// Its flags, each as it is written.
    pub fn flags(&self) -> Vec<String> {
        let plain = [
            (self.bright, "bright"),
            (self.fast, "fast"),
            (self.slow, "slow"),
            (self.can_raise, "canraise"),
            (self.no_delay, "nodelay"),
        ];
        let Offset { x, y, interpolate } = self.offset;
        let third = if interpolate { ", interpolate" } else { "" };
        let offset = (self.offset != Offset::default()).then(|| format!("offset({x}, {y}{third})"));
        plain.into_iter().filter(|flag| flag.0).map(|flag| flag.1.into()).chain(offset).collect()
    }

    /// A state with no flags and no action, which leads nowhere.
    pub(crate) fn new(sprite: Option<Sprite>, frame: char, tics: Tics, span: Span) -> Self {
        Self {
            sprite,
            frame,
            tics,
            bright: false,
            fast: false,
            slow: false,
            can_raise: false,
            no_delay: false,
            offset: Offset::default(),
            action: None,
            next: Target::Null,
            span,
            link: Link::FallsThrough,
        }
    }

    /// How many ordinary states it counts as against a limit on work: more if its action is huge.
    pub(crate) fn weight(&self) -> usize {
        1 + self.action.as_ref().map_or(0, |action| action.span.len() / 256)
    }

    /// Whether its action always jumps, so that it is never shown and `next` is never taken.
    pub(crate) fn always_jumps(&self) -> bool {
        self.action.as_ref().is_some_and(|action| action.always_jumps())
    }
}

impl Sprite {
    pub(crate) const INVISIBLE: Self = Self(*b"TNT1");
    pub(crate) const KEEP: Self = Self(*b"####");
    pub(crate) const KEEP_WITH_FRAME: Self = Self(*b"----");

    /// The name.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }

    pub(crate) fn new(name: &str) -> Option<Self> {
        <[u8; 4]>::try_from(name.as_bytes())
            .ok()
            .map(|name| Self(name.map(|byte| byte.to_ascii_uppercase())))
    }
}

impl Target {
    /// The index, if it is a state.
    pub fn state(self) -> Option<usize> {
        match self {
            Self::State(index) => Some(index),
            _ => None,
        }
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Display for Tics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(tics) => write!(f, "{tics}"),
            Self::Random(least, most) => write!(f, "random({least}, {most})"),
        }
    }
}
