//! What is wrong with a test file.

use modlang_base::names::nearest;
use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Source, Span};

use crate::expand::{Node, Word};
use crate::rules;
use crate::run::statements::is_any;

/// After this many faults in a file, near names are no longer looked for.
const SUGGESTIONS: usize = 100;

pub(super) struct Faults {
    file: Source,
    report: Report,
    count: usize,
}

impl Faults {
    pub fn new(file: &Source) -> Self {
        Self { file: file.clone(), report: Report::new(), count: 0 }
    }

    /// How many errors there have been.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn into_report(self) -> Report {
        self.report
    }

    pub fn push(&mut self, found: Diagnostic) {
        self.count += usize::from(found.is_error());
        self.report.push(found);
    }

    /// A fault at `node`, or at the start of the file for a node without a word.
    pub fn at(&self, node: &Node, message: impl Into<String>) -> Diagnostic {
        match node.origin() {
            Some(origin) => origin.report(&rules::INVALID_TEST, message),
            None => rules::INVALID_TEST.at(Span::default(), message).in_file(&self.file),
        }
    }

    pub fn add(&mut self, node: &Node, message: impl Into<String>) {
        self.push(self.at(node, message));
    }

    /// Reports that the `name` in `word` is none of the `known` objects, and offers the nearest.
    pub fn unknown_object<'k>(
        &mut self,
        name: &str,
        word: &Word,
        known: impl IntoIterator<Item = &'k str>,
    ) {
        let is_searched = self.count < SUGGESTIONS && name == word.text();
        let near = is_searched.then(|| nearest(name, known)).flatten();
        let message = format!("the world has no object {}", quoted(name));
        let found = word.origin().report(&rules::INVALID_TEST, message);
        let help = "declare it there as `type:id = { }`; a fact that is only a word takes quotes";
        self.push(found.with_help(help).with_near_name(near));
    }

    /// Reports each entry of `block` that has none of the `keys`.
    pub fn only(&mut self, block: &[Node], keys: &[&str], owner: &str) {
        for node in block.iter().filter(|node| !is_any(node, keys)) {
            let Some(key) = &node.key else {
                self.add(node, format!("this value has no key, and {owner} takes only entries"));
                continue;
            };
            let message = format!("{owner} has no key {}", quoted(key.text()));
            let found =
                self.at(node, message).with_help(format!("the keys are {}", keys.join(", ")));
            self.push(found.with_near_name(nearest(key.text(), keys)));
        }
    }

    /// The entry of `block` with this key. A second one is a fault.
    pub fn single<'n>(&mut self, block: &'n [Node], key: &str) -> Option<&'n Node> {
        let mut entries = block.iter().filter(|node| node.is(key));
        let first = entries.next();
        entries.for_each(|again| self.add(again, format!("`{key}` is given twice")));
        first
    }

    pub fn word<'n>(&mut self, node: &'n Node) -> Option<&'n Word> {
        if node.word().is_none() {
            self.add(node, "a word or a string is needed here");
        }
        node.word()
    }

    pub fn block<'n>(&mut self, node: &'n Node) -> &'n [Node] {
        if node.block().is_none() {
            self.add(node, "a block in braces is needed here");
        }
        node.block().unwrap_or_default()
    }
}
