//! The trees of all files to one schema.

mod fields;
mod forms;
mod options;
mod scopes;
mod sets;
mod types;

use std::borrow::Cow;
use std::sync::Arc;

use modlang_base::{Encoding, Files, MemoryFiles, paths};
use rustc_hash::FxHashMap;

use crate::syntax::{self, Item};
use crate::{Block, BlockId, Fault, Name, Place, Schema, ScopeId};

/// Reads one `.cwt` file that stands alone.
pub fn parse(text: &[u8]) -> Schema {
    read(&MemoryFiles::from_iter([("schema.cwt", text)]))
}

/// Reads and merges every `.cwt` file among `files`.
pub fn read(files: &dyn Files) -> Schema {
    let mut reader = Reader::default();
    let mut sources = Vec::new();
    for path in files.list("").into_iter().filter(|path| paths::has_extension(path, "cwt")) {
        match files.read(&path) {
            Ok(source) if source.bytes().contains(&0) => {
                reader.file = path.into();
                reader.fault(1, "this is not UTF-8 text; was it saved as UTF-16?");
            }
            Ok(source) => sources.push(source),
            Err(error) => {
                reader.file = path.into();
                reader.fault(1, format!("cannot be read: {error}"));
            }
        }
    }
    let texts: Vec<Cow<'_, str>> =
        sources.iter().map(|source| Encoding::Utf8.decode(source.bytes())).collect();
    let mut trees = Vec::new();
    for (source, text) in sources.iter().zip(&texts) {
        reader.file = source.path().into();
        let (items, problems) = syntax::parse(text);
        for (line, problem) in problems {
            reader.fault(line, problem);
        }
        trees.push((Arc::clone(&reader.file), items));
    }
    reader.read(&trees)
}

/// A file's path and its items.
type Tree<'t> = (Arc<str>, Vec<Item<'t>>);

#[derive(Default)]
struct Reader<'t> {
    schema: Schema,
    /// The file that is being read.
    file: Arc<str>,
    scope_groups: FxHashMap<Name, Box<[ScopeId]>>,
    single_aliases: FxHashMap<Name, Vec<fields::SingleAlias<'t>>>,
}

impl<'t> Reader<'t> {
    /// Any file may use what another declares, so each pass goes over them all.
    fn read(mut self, trees: &'t [Tree<'t>]) -> Schema {
        self.each(trees, Self::declare_scopes);
        self.each(trees, |reader, item| {
            reader.relate_scopes(item);
            reader.declare_sets(item);
            reader.declare_aliases(item);
        });
        self.each(trees, |reader, item| {
            reader.read_types(item);
            reader.read_links(item);
        });
        self.read_single_aliases();
        self.read_groups(trees);
        self.read_bodies(trees);

        let faults = &mut self.schema.faults;
        faults.sort_by(|left, right| left.place.cmp(&right.place));
        faults.dedup_by(|left, right| left.place == right.place);
        self.schema
    }

    fn each(&mut self, trees: &'t [Tree<'t>], mut visit: impl FnMut(&mut Self, &'t Item<'t>)) {
        for (file, items) in trees {
            self.file = Arc::clone(file);
            items.iter().for_each(|item| visit(self, item));
        }
    }

    fn place(&self, line: u32) -> Place {
        Place { file: Arc::clone(&self.file), line }
    }

    fn fault(&mut self, line: u32, message: impl Into<String>) {
        self.schema.faults.push(Fault { place: self.place(line), message: message.into() });
    }

    fn add_block(&mut self, block: Block) -> BlockId {
        self.schema.blocks.push(block);
        BlockId(self.schema.blocks.len() as u32 - 1)
    }
}

fn lowered(name: &str) -> Name {
    smol_str::StrExt::to_ascii_lowercase_smolstr(name)
}
