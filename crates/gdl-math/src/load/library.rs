//! Finding modules, and reading each once however many games load it.

use std::collections::HashMap;
use std::rc::Rc;

use modlang_base::{Diagnostic, Files, Source, names, paths};

use super::Options;
use crate::eval::{Term, Text};
use crate::{Form, limits, rules};

/// Each search for a near name goes through all modules, so only the first missing ones get one.
const NEAR_SEARCHES: usize = 100;

pub(crate) struct Library<'f> {
    files: &'f dyn Files,
    folders: Vec<&'f dyn Files>,
    /// By the folder searched from, and the module's name.
    found: HashMap<(String, Text), Option<Source>>,
    scripts: HashMap<Source, Rc<Script>>,
    /// The weight of all the scripts that are kept.
    kept: usize,
    module_names: Option<Vec<String>>,
    /// For each missing module that was asked about, the name that is near it.
    near: HashMap<Text, Option<String>>,
}

/// A file's forms, ready to run.
pub(super) struct Script {
    pub(super) forms: Vec<Term>,
    pub(super) unfinished: Vec<Term>,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) weight: usize,
}

impl<'f> Library<'f> {
    pub(crate) fn new(files: &'f dyn Files, options: &Options<'f>) -> Self {
        Self {
            files,
            folders: options.libraries.clone(),
            found: HashMap::new(),
            scripts: HashMap::new(),
            kept: 0,
            module_names: None,
            near: HashMap::new(),
        }
    }

    /// Module `name` in `folder`, in a folder above it, or in a library.
    pub(crate) fn find(&mut self, folder: &str, name: &Text) -> Option<Source> {
        let search = || {
            let upwards = std::iter::successors(Some(folder), |inner| {
                (!inner.is_empty()).then(|| paths::folder(inner))
            });
            let own = upwards.map(|folder| (self.files, folder));
            let mut places = own.chain(self.folders.iter().map(|&library| (library, "")));
            places.find_map(|(files, folder)| {
                let read = |written: &str| files.read(&paths::join(folder, written)?).ok();
                read(&format!("{name}.g")).or_else(|| read(&name.to_str()))
            })
        };
        self.found.entry((folder.to_owned(), name.clone())).or_insert_with(search).clone()
    }

    /// The module at hand that the missing `name` is probably a slip for.
    pub(crate) fn near_module(&mut self, name: &Text) -> Option<String> {
        let known = self.module_names.get_or_insert_with(|| {
            let all = self.folders.iter().chain([&self.files]).flat_map(|files| files.list(""));
            all.filter_map(|path| module_name(&path).map(String::from)).collect()
        });
        if self.near.len() < NEAR_SEARCHES {
            let search = || names::nearest(&name.to_str(), known.iter()).cloned();
            self.near.entry(name.clone()).or_insert_with(search);
        }
        self.near.get(name).cloned().flatten()
    }

    pub(super) fn script(&mut self, file: &Source) -> Rc<Script> {
        if let Some(script) = self.scripts.get(file) {
            return script.clone();
        }
        if self.kept > limits::VALUE_ITEMS {
            self.scripts.clear();
            self.kept = 0;
        }
        let script = Rc::new(Script::read(file));
        self.kept += script.weight;
        self.scripts.insert(file.clone(), script.clone());
        script
    }
}

impl Script {
    pub(super) fn read(file: &Source) -> Self {
        let parsed = crate::parse(file.bytes()).in_file(file);
        let terms = |forms: Vec<Form<'_>>| -> Vec<_> {
            forms.into_iter().map(|form| Term::from_form(&form, file)).collect()
        };
        let (forms, unfinished) = (terms(parsed.tree.forms), terms(parsed.tree.unfinished));
        let weight = forms.iter().chain(&unfinished).map(Term::weight).sum();
        Self { forms, unfinished, diagnostics: parsed.diagnostics, weight }
    }

    /// Whether the reader gave up on the file or on its end.
    pub(super) fn was_refused(&self) -> bool {
        self.diagnostics.iter().any(|found| [&rules::LIMIT, &rules::ENCODING].contains(&found.rule))
    }
}

/// The name of the module that is stored at `path`, if that is a `.g` file.
pub(crate) fn module_name(path: &str) -> Option<&str> {
    let (name, _) = paths::file_name(path).rsplit_once('.')?;
    paths::has_extension(path, "g").then_some(name)
}

/// Whether Xconq is known to come with a module of this name.
pub(crate) fn comes_with_xconq(name: &Text) -> bool {
    include_str!("../../data/library-modules.txt")
        .lines()
        .any(|own| own.as_bytes() == name.as_bytes())
}
