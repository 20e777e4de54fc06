//! Lists the scripted effects, triggers and values that a mod defines but never calls.
//!
//! `cargo run -p clausewitz --example unused -- examples/clausewitz`

use std::collections::HashSet;
use std::path::Path;
use std::{env, fs, io};

use clausewitz::expand::{CallKind, Node};
use clausewitz::{DefinitionKind, Files, LoadOptions, MemoryFiles, Source};

fn main() -> io::Result<()> {
    let root = env::args().nth(1).ok_or_else(|| io::Error::other("give a mod's folder"))?;
    let mut files = MemoryFiles::new();
    read_folder(Path::new(&root), "", &mut files)?;
    let mods = clausewitz::load(&[&files], &LoadOptions::new()).tree;

    let mut called = HashSet::new();
    for path in files.list("") {
        gather_calls(&mods.expand(&files.read(&path)?).tree, &mut called);
    }
    for kind in [CallKind::Effect, CallKind::Trigger, CallKind::Value] {
        for definition in mods.definitions(DefinitionKind::Scripted(kind)) {
            if !called.contains(&(kind, definition.name().to_owned())) {
                let (file, span) = definition.place();
                let position = file.position(span.start());
                println!(
                    "{}:{position}: the {kind} {} is never called",
                    file.name(),
                    definition.name()
                );
            }
        }
    }
    Ok(())
}

fn gather_calls(nodes: &[Node], called: &mut HashSet<(CallKind, String)>) {
    for node in nodes {
        if let Some(call) = node.call() {
            let name = call.name.text().rsplit(':').next().unwrap_or_default();
            called.insert((call.kind, name.to_owned()));
            gather_calls(&call.body, called);
        }
        gather_calls(node.block().unwrap_or_default(), called);
    }
}

fn read_folder(folder: &Path, prefix: &str, files: &mut MemoryFiles) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            read_folder(&entry.path(), &format!("{path}/"), files)?;
        } else if path.ends_with(".txt") || path == "descriptor.mod" {
            files.insert(Source::new(path, fs::read(entry.path())?));
        }
    }
    Ok(())
}
