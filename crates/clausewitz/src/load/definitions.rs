//! Looking up what the loaded mods define, as an editor does.

use modlang_base::{Source, Span};

use super::Mods;
use crate::expand::{CallKind, Declaration, Library, Variable};

/// The kinds of name that one file defines and another uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DefinitionKind {
    /// A global scripted variable, named without its `@`.
    Variable,
    /// A scripted effect, trigger or value.
    Scripted(CallKind),
    /// An inline script, named as `inline_script =` names it.
    InlineScript,
    /// An event, named by its id.
    Event,
}

/// The definition of a name that the game uses.
#[derive(Clone, Copy)]
pub struct Definition<'m> {
    name: &'m str,
    subject: Subject<'m>,
    library: &'m Library,
}

#[derive(Clone, Copy)]
enum Subject<'m> {
    Variable(&'m Variable),
    Declared(&'m Declaration),
    File(&'m Source),
}

impl Mods {
    /// The definition of `name` that wins.
    pub fn definition<'m>(&'m self, kind: DefinitionKind, name: &'m str) -> Option<Definition<'m>> {
        let library = &self.library;
        let subject = match kind {
            DefinitionKind::Variable => Subject::Variable(library.variables.get(name)?),
            DefinitionKind::Scripted(kind) => {
                Subject::Declared(library.definitions(kind).get(name)?)
            }
            DefinitionKind::InlineScript => Subject::File(library.inline_script(name)?),
            DefinitionKind::Event => Subject::Declared(self.events().tree.get(name)?),
        };
        Some(Definition { name, subject, library })
    }

    /// Every definition of one kind, in load order.
    pub fn definitions(&self, kind: DefinitionKind) -> Vec<Definition<'_>> {
        let library = &self.library;
        let define = |name, subject| Definition { name, subject, library };
        let declared = match kind {
            DefinitionKind::Variable => {
                let variables = library.variables.iter();
                return variables
                    .filter(|(_, found)| found.text.is_none())
                    .map(|(name, found)| define(name, Subject::Variable(found)))
                    .collect();
            }
            DefinitionKind::InlineScript => {
                let spelt = |(_, file)| {
                    Some(define(Library::inline_name(Source::path(file))?, Subject::File(file)))
                };
                return library.inline_scripts.iter().filter_map(spelt).collect();
            }
            DefinitionKind::Scripted(kind) => library.definitions(kind),
            DefinitionKind::Event => &self.events().tree,
        };
        declared.iter().map(|(name, found)| define(name, Subject::Declared(found))).collect()
    }
}

impl<'m> Definition<'m> {
    /// The name.
    pub fn name(&self) -> &'m str {
        self.name
    }

    /// Where the name is written; for an inline script, the start of its file.
    pub fn place(&self) -> (&'m Source, Span) {
        match self.subject {
            Subject::Variable(variable) => variable.name.origin().place(),
            Subject::Declared(found) => found.id.as_ref().unwrap_or(&found.name).origin().place(),
            Subject::File(file) => (file, Span::at(0)),
        }
    }

    /// The value, if it is a variable.
    pub fn value(&self) -> Option<&'m str> {
        if let Subject::Variable(variable) = self.subject {
            Some(variable.value.text())
        } else {
            None
        }
    }

    /// The names of its parameters, in the order of their first use.
    pub fn parameters(&self) -> Vec<String> {
        match self.subject {
            Subject::Variable(_) => Vec::new(),
            Subject::Declared(declaration) => {
                declaration.parameters(self.library.profile.expansion.parameters)
            }
            Subject::File(file) => Declaration::parameters_of_file(file),
        }
    }
}

impl std::fmt::Debug for Definition<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Definition").field(&self.name).finish()
    }
}
