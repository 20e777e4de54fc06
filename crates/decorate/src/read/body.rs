//! What a ZDoom class says besides its states.

use modlang_base::Span;

use super::Name;

#[derive(Clone, Debug, Default)]
pub(crate) struct Body {
    pub form: Form,
    pub is_abstract: bool,
    pub replaces: Option<Name>,
    pub editor_number: Option<(i32, Span)>,
    /// Without their `+` or `-`.
    pub flags: Vec<Name>,
    pub properties: Vec<Setting>,
    pub members: Vec<(MemberKind, Name)>,
    pub mixins: Vec<Name>,
    /// DECORATE's expressions outside states.
    pub expressions: Vec<Span>,
    /// ZScript's strings, any of which its code may use as a label.
    pub strings: Vec<String>,
    /// What only GZDoom's DECORATE allows.
    pub new_forms: Vec<(Span, &'static str)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    /// DECORATE's `actor`.
    #[default]
    Actor,
    /// ZScript's `class`.
    Class,
    /// `extend class`
    Extension,
    /// `mixin class`
    Mixin,
}

/// A property, with those of its values that are single words or strings.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub name: Name,
    pub words: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MemberKind {
    Function,
    /// A constant or a variable.
    Value,
    Property,
    Flag,
}

impl Body {
    pub fn is_zscript(&self) -> bool {
        self.form != Form::Actor
    }

    /// The last property with this name.
    pub fn property(&self, name: &str) -> Option<&Setting> {
        self.properties.iter().rfind(|setting| setting.name.is(name))
    }
}
