//! `ceg.eval` and `ceg.explain`.

use anyhow::{Result, ensure};
use modlang::ceg_ops::Store;
use modlang_commands::ceg::{self, Circumstances, EvalOptions};
use serde::Deserialize;

use crate::reply::reply;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Eval {
    text: String,
    components: Option<u8>,
    #[serde(default, rename = "type")]
    store: Type,
    index: Option<u32>,
    damage: Option<f32>,
    direction: Option<[f32; 3]>,
    seed: Option<u64>,
    count: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Explain {
    text: String,
    components: Option<u8>,
    #[serde(default, rename = "type")]
    store: Type,
    #[serde(default)]
    index: [u32; 2],
    #[serde(default)]
    damage: [f32; 2],
    direction: Option<[f32; 3]>,
    #[serde(default)]
    seed: u64,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    #[default]
    Float,
    Int,
    Bool,
}

impl Eval {
    pub fn run(self) -> Result<String> {
        let mut options = EvalOptions::default();
        options.components = self.components;
        options.store = self.store.into();
        options.index = self.index.unwrap_or(options.index);
        options.damage = self.damage.unwrap_or(options.damage);
        options.direction = self.direction.unwrap_or(options.direction);
        options.seed = self.seed.unwrap_or(options.seed);
        options.count = self.count.unwrap_or(options.count);
        let evaluated = ceg::eval(&self.text, &options)?;
        reply(&evaluated.result, &evaluated.diagnostics)
    }
}

impl Explain {
    pub fn run(self) -> Result<String> {
        ceg::ensure_components(self.components)?;
        let circumstances = Circumstances {
            index: self.index[0]..=self.index[1],
            damage: self.damage[0]..=self.damage[1],
            direction: self.direction.unwrap_or(EvalOptions::default().direction),
            seed: self.seed,
        };
        ensure!(
            !circumstances.index.is_empty() && !circumstances.damage.is_empty(),
            "the first number of a range must not be above the last"
        );
        let store = self.store.into();
        let parsed = ceg::parse(&self.text, store, self.components);
        let explained = (!parsed.has_errors()).then(|| {
            ceg::explanation_json(&self.text, store, &circumstances.explain(&parsed.tree, store))
        });
        reply(&explained, &parsed.diagnostics)
    }
}

impl From<Type> for Store {
    fn from(store: Type) -> Self {
        match store {
            Type::Float => Self::Float,
            Type::Int => Self::Int,
            Type::Bool => Self::Bool,
        }
    }
}
