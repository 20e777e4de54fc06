//! Finds what is expected in the block around an editor's cursor.

use super::CheckOptions;
use super::schema::{Inspector, Surroundings};
use super::walk::Walker;
use crate::expand::{Expander, Findings, Reach};
use crate::index::Gatherer;
use crate::{Block, Entry, Index, Item, Script};

impl Index {
    /// What the docs and schemas of `options` say about the block around the byte `offset` of `script`.
    ///
    /// `None` without either, and among the arguments of a call or an inline script.
    pub fn surroundings<'a>(
        &'a self,
        script: &Script,
        offset: usize,
        options: &CheckOptions<'a>,
    ) -> Option<Surroundings<'a>> {
        let (library, file) = (&self.mods.library, script.source());
        let mut inspector = Inspector::new(options.guide(library)?, library, false);
        let outermost = entry_around(script.root(), offset);
        let mut owner = outermost;
        while let Some(entry) =
            owner.and_then(|entry| entry_around(entry.value()?.as_block()?, offset))
        {
            owner = Some(entry);
        }

        // Only the definition around the cursor is expanded, with the word that may stand before it.
        let start = outermost.map_or(offset, |entry| entry.span().start());
        let before = script.root().items().take_while(|item| item.span().start() < start).last();
        let items = before
            .filter(|item| matches!(item, Item::Value(_)))
            .into_iter()
            .chain(outermost.map(Item::Entry));
        let expander = Expander::checking(
            library,
            library.profile.role(file.path()),
            Reach::NoInlineScripts,
            true,
        );
        let nodes = expander.part_at_depth(script, start, 0, items).tree;

        let mut gatherer = Gatherer::new(library.profile, file);
        let mut expected = inspector.start(file, &nodes, &mut gatherer);
        if let Some(owner) = owner {
            let mut findings = Findings::default();
            let walker = Walker::new(&self.mods, &mut findings, &mut gatherer, false);
            expected = walker.inspecting(&mut inspector, expected).probe(
                file,
                &nodes,
                owner.key().span(),
            )?;
        }
        Some(Surroundings { index: self, guide: options.guide(library)?, expected })
    }
}

/// The entry of `block` in whose own block `offset` lies.
fn entry_around(block: Block<'_>, offset: usize) -> Option<Entry<'_>> {
    block.entries().find(|entry| {
        let inner = entry.value().and_then(|value| value.as_block());
        inner.is_some_and(|inner| inner.span().start() < offset && offset < inner.span().end())
    })
}
