//! The scopes and saved targets of one event or block.

use rustc_hash::FxHashMap;

use super::Operand;

/// Where script runs: `this`, `root`, the `from` scopes and the event targets.
#[derive(Clone, Debug)]
pub struct Context<O> {
    pub(super) this: O,
    pub(super) root: O,
    /// The scopes left behind, the latest last.
    pub(super) prev: Vec<O>,
    /// `from`, `fromfrom` and so on.
    pub(super) from: Vec<Option<O>>,
    pub(super) targets: FxHashMap<String, O>,
    pub(super) locals: FxHashMap<String, Operand<O>>,
    /// The one draw that every `locked_random_list` of an event shares.
    pub(super) locked_draw: Option<u64>,
}

impl<O: Copy> Context<O> {
    /// A context in which `scope` is both `this` and `root`.
    pub fn new(scope: O) -> Self {
        Self {
            this: scope,
            root: scope,
            prev: Vec::new(),
            from: Vec::new(),
            targets: FxHashMap::default(),
            locals: FxHashMap::default(),
            locked_draw: None,
        }
    }

    /// Sets `root` apart from `this`.
    #[must_use]
    pub fn with_root(self, root: O) -> Self {
        Self { root, ..self }
    }

    /// Sets `from`. A second call sets `fromfrom`, and so on.
    #[must_use]
    pub fn with_from(mut self, from: O) -> Self {
        self.from.push(Some(from));
        self
    }

    /// Saves an event target, which is `event_target:name` or `scope:name` in script.
    #[must_use]
    pub fn with_target(mut self, name: impl Into<String>, target: O) -> Self {
        self.targets.insert(name.into(), target);
        self
    }

    /// The event target of this name, unless it is a global one.
    pub fn target(&self, name: &str) -> Option<O> {
        self.targets.get(name).copied()
    }
}
