//! Texts that include themselves.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::own_files;
use crate::index::TextFile;
use crate::{Index, rules};

/// A language and a key.
type Name<'i> = (&'i str, &'i [u8]);

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Open,
    Done,
}

/// A finding for each reference that leads back to a text which is being put together.
pub(super) fn check(index: &Index) -> Vec<Diagnostic> {
    let (mut edges, mut starts) =
        (FxHashMap::<Name<'_>, Vec<(&TextFile, Span)>>::default(), Vec::new());
    for file in own_files(index) {
        for &(entry, span) in &file.references {
            let (text, name) = (&file.entries[entry], &file.source().bytes()[span.range()]);
            // A name in capitals is a value of the engine's, even in a key of the same name.
            if name.iter().any(u8::is_ascii_lowercase) {
                let from = (&*text.language, text.key.as_bytes());
                edges.entry(from).or_default().push((file, span));
                starts.push(from);
            }
        }
    }
    let (mut visits, mut findings) = (FxHashMap::default(), Report::new());
    for start in starts {
        if visits.contains_key(&start) {
            continue;
        }
        visits.insert(start, Visit::Open);
        let mut path = vec![(start, edges[&start].iter())];
        while let Some((name, references)) = path.last_mut() {
            let Some(&(file, span)) = references.next() else {
                visits.insert(*name, Visit::Done);
                path.pop();
                continue;
            };
            let next = (name.0, &file.source().bytes()[span.range()]);
            match (edges.get(&next), visits.get(&next)) {
                (Some(_), Some(Visit::Open)) => {
                    let message = format!(
                        "the text of {} includes itself here",
                        quoted(&file.source().text(span))
                    );
                    let found =
                        rules::CIRCULAR_TEXT.at(span, message).with_help("refer to another key");
                    findings.push(found.in_file(file.source()));
                }
                (Some(inner), None) => {
                    visits.insert(next, Visit::Open);
                    path.push((next, inner.iter()));
                }
                _ => {}
            }
        }
    }
    findings.into_diagnostics()
}
