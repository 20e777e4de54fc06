//! Which files of a base game and its mods the game reads, and in what order.

use std::collections::BTreeMap;

use clausewitz_syntax::internal::descriptor_values;
use modlang_base::{Files, Source, paths};

/// A file that no later mod hides.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub source: Source,
    /// The place of its mod in the load order, where the base game is first.
    pub layer: usize,
}

/// A base game and mods, in load order.
pub(super) struct Layers<'f> {
    layers: Vec<&'f dyn Files>,
    /// The lower-case folders that each one's descriptor replaces.
    replaced: Vec<Vec<String>>,
}

impl<'f> Layers<'f> {
    pub fn new(layers: Vec<&'f dyn Files>) -> Self {
        let replaced =
            layers.iter().map(|&files| descriptor_values(files, "replace_path")).map(|paths| {
                paths
                    .iter()
                    .filter_map(|path| paths::join("", &path.to_ascii_lowercase()))
                    .collect()
            });
        Self { replaced: replaced.collect(), layers }
    }

    /// The script files under `folder`, in byte order of their paths.
    pub fn read(&self, folder: &str) -> Vec<Loaded> {
        let mut surviving = BTreeMap::<String, (String, usize)>::new();
        for (layer, (files, replaced)) in self.layers.iter().zip(&self.replaced).enumerate() {
            surviving
                .retain(|path, _| !replaced.iter().any(|hidden| paths::folder(path) == hidden));
            let scripts =
                files.list(folder).into_iter().filter(|path| paths::has_extension(path, "txt"));
            surviving.extend(scripts.map(|path| (path.to_ascii_lowercase(), (path, layer))));
        }
        let mut ordered: Vec<_> = surviving.into_values().collect();
        ordered.sort_unstable_by(|(a, _), (b, _)| {
            paths::under(folder, a).cmp(&paths::under(folder, b))
        });
        let read = |(path, layer): (String, usize)| {
            Some(Loaded { source: self.layers[layer].read(&path).ok()?, layer })
        };
        ordered.into_iter().filter_map(read).collect()
    }
}
