//! The places where a mistake can be planted.

use modlang::base::paths;
use modlang::clausewitz::{self, Block, Value};
use modlang::{Source, Span};

/// An entry of a script, or a line of localisation.
pub(super) struct Site {
    pub file: Source,
    /// The key of the block that it stands in, in lower case.
    pub owner: String,
    pub key: Span,
    pub value: Span,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Word,
    String,
    Block,
    /// An entry of localisation. Its value is its text, without the quotes.
    Text,
}

impl Site {
    pub fn key(&self) -> String {
        self.file.text(self.key).into_owned()
    }

    pub fn value(&self) -> String {
        self.file.text(self.value).into_owned()
    }
}

pub(super) fn of(file: &Source) -> Vec<Site> {
    let mut sites = Vec::new();
    if paths::has_extension(file.path(), "txt") {
        add_entries(file, clausewitz::parse(file.bytes()).tree.root(), "", &mut sites);
    } else if paths::has_extension(file.path(), "yml") {
        let document = clausewitz::localisation::parse(file.bytes()).tree;
        sites.extend(document.entries().map(|entry| Site {
            file: file.clone(),
            owner: String::new(),
            key: entry.key_span(),
            value: entry.text_span(),
            form: Form::Text,
        }));
    }
    sites
}

fn add_entries(file: &Source, block: Block<'_>, owner: &str, sites: &mut Vec<Site>) {
    for entry in block.entries().filter(|entry| entry.operator().is_some()) {
        let Some(value) = entry.value() else { continue };
        let form = match value {
            Value::Scalar(scalar) if scalar.is_quoted() => Form::String,
            Value::Scalar(_) => Form::Word,
            _ => Form::Block,
        };
        let key = entry.key().span();
        sites.push(Site {
            file: file.clone(),
            owner: owner.into(),
            key,
            value: value.span(),
            form,
        });
        if let Some(inner) = value.as_block() {
            add_entries(file, inner, &entry.key().text().to_ascii_lowercase(), sites);
        }
    }
}
