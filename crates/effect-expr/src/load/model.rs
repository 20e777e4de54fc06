//! What an `.effect` file holds.

use std::fmt;
use std::sync::Arc;

use modlang_base::{Diagnostic, Safety, Source, Span};

use super::source_map::{Place, SourceMap};
use crate::syntax::ast::Expression;

/// One `.effect` file, after the preprocessor.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Effect {
    /// The attributes of `<effect>`.
    pub attributes: Attributes,
    /// The values that scripts can send.
    pub params: Vec<Param>,
    /// The sprites, lights, trails and spawners in the order written, those of every variation included.
    pub components: Vec<Component>,
    /// How many `<variation>` elements there are. One of them is picked each time the effect plays.
    pub variations: usize,
    /// The files that were put in.
    pub includes: Vec<Include>,
    /// Whether text is missing that could have declared anything.
    pub(crate) has_gaps: bool,
}

/// An `%include` that was carried out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Include {
    /// The file that it names.
    pub file: Source,
    /// The line.
    pub place: Place,
}

/// A `<param>`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Param {
    /// What expressions call it.
    pub name: String,
    /// Its value when no script sends one; 0 if none is written.
    pub default: f32,
    /// Its name.
    pub place: Place,
}

/// A sprite, a light, a trail or a particle spawner.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Component {
    /// Which it is.
    pub kind: ComponentKind,
    /// The variation that it belongs to, from 0, or `None` if it always plays.
    pub variation: Option<usize>,
    /// Its attributes, and its children of the form `<size value="80" />`.
    pub attributes: Attributes,
    /// The frames of a sprite, or of a light's sprite.
    pub frames: Vec<Frame>,
    /// What a spawner's particles do.
    pub behaviors: Vec<Behavior>,
    /// The `src` of each of a spawner's particles.
    pub particles: Vec<String>,
    /// The element, from the name in its start tag to that in its end tag.
    pub place: Place,
}

/// What a [`Component`] is. It prints as its element's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ComponentKind {
    /// `<sprite>`
    Sprite,
    /// `<light>`
    Light,
    /// `<trail>`
    Trail,
    /// `<particle_spawner>`
    Spawner,
}

/// A `<frame>`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// How long it shows, in milliseconds.
    pub time: f32,
    /// The x, y, width and height in the texture, if they are written as the element's text.
    pub rectangle: Option<[f32; 4]>,
    /// Its attributes, of which `x`, `y`, `w` and `h` give the rectangle as expressions.
    pub attributes: Attributes,
}

/// An element in a spawner's `<behaviors>`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Behavior {
    /// The element's name, such as `force_dir`.
    pub name: &'static str,
    /// Its attributes.
    pub attributes: Attributes,
}

/// The known attributes of an element, in the order written. Of two with one name, the first is kept.
#[derive(Clone, Debug, Default)]
pub struct Attributes(pub(super) Vec<Attribute>);

/// A name and its value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attribute {
    /// The name.
    pub name: &'static str,
    /// The value.
    pub value: Value,
    /// The text between the quotes.
    pub place: Place,
}

/// The value of an [`Attribute`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// One expression.
    Formula(Formula),
    /// Expressions with `;` between them.
    List(Vec<Formula>),
    /// A spawner's one or two colours.
    Colors(Vec<Color>),
    /// A plain number.
    Number(f32),
    /// `true` or `false`.
    Flag(bool),
    /// Anything else, such as a path.
    Text(String),
}

/// One colour of a spawner: red, green, blue and perhaps alpha, from 0 to 255.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Color {
    /// `#rrggbb` or `#rrggbbaa`.
    Hex(Vec<u8>),
    /// Expressions with blanks between them.
    Formulas(Vec<Formula>),
}

/// An expression in a file.
#[derive(Clone)]
pub struct Formula {
    pub(super) expression: Expression,
    /// Whether it was read without a fault, so that its value means something.
    pub(crate) is_sound: bool,
    /// Where it starts in the expanded text.
    pub(super) offset: usize,
    pub(super) map: Arc<SourceMap>,
}

impl Effect {
    /// Whether it plays again and again. A component that does not say so itself does the same.
    pub fn is_looping(&self) -> bool {
        self.attributes.flag("looping").unwrap_or(false)
    }

    /// How many frames of the unit's history the `wpos` functions can see.
    pub fn wpos_track(&self) -> usize {
        self.attributes.number("wpos-track").map_or(0, |frames| frames as usize)
    }

    /// Every expression, in the order of the components.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.components.iter().flat_map(Component::formulas).map(|(_, formula)| formula)
    }
}

impl Component {
    /// Its own attributes, then those of its frames and its behaviours.
    pub fn all_attributes(&self) -> impl Iterator<Item = &Attribute> {
        let frames = self.frames.iter().map(|frame| &frame.attributes);
        let behaviors = self.behaviors.iter().map(|behavior| &behavior.attributes);
        [&self.attributes].into_iter().chain(frames).chain(behaviors).flat_map(Attributes::iter)
    }

    /// Every expression in those, with the name of its attribute.
    pub fn formulas(&self) -> impl Iterator<Item = (&'static str, &Formula)> {
        self.all_attributes().flat_map(|attribute| {
            attribute.value.formulas().map(|formula| (attribute.name, formula))
        })
    }

    /// The attribute that says how many copies or segments there are, if it has one.
    pub(crate) fn count(&self) -> Option<&Formula> {
        self.attributes.formula("num-sprites").or_else(|| self.attributes.formula("segments"))
    }
}

impl fmt::Display for ComponentKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sprite => "sprite",
            Self::Light => "light",
            Self::Trail => "trail",
            Self::Spawner => "particle_spawner",
        })
    }
}

impl Attributes {
    /// Each attribute.
    pub fn iter(&self) -> impl Iterator<Item = &Attribute> {
        self.0.iter()
    }

    /// The attribute `name`.
    pub fn get(&self, name: &str) -> Option<&Attribute> {
        self.iter().find(|attribute| attribute.name == name)
    }

    /// The value of `name`, if it is one expression.
    pub fn formula(&self, name: &str) -> Option<&Formula> {
        if let Value::Formula(formula) = &self.get(name)?.value { Some(formula) } else { None }
    }

    /// The value of `name`, if it is a plain number.
    pub fn number(&self, name: &str) -> Option<f32> {
        if let Value::Number(number) = self.get(name)?.value { Some(number) } else { None }
    }

    /// The value of `name`, if it is `true` or `false`.
    pub fn flag(&self, name: &str) -> Option<bool> {
        if let Value::Flag(flag) = self.get(name)?.value { Some(flag) } else { None }
    }

    /// The value of `name`, if it is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Value::Text(text) = &self.get(name)?.value { Some(text) } else { None }
    }
}

impl Value {
    /// The expressions in it.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let (formulas, colors): (&[Formula], &[Color]) = match self {
            Self::Formula(formula) => (std::slice::from_ref(formula), &[]),
            Self::List(formulas) => (formulas, &[]),
            Self::Colors(colors) => (&[], colors),
            Self::Number(_) | Self::Flag(_) | Self::Text(_) => (&[], &[]),
        };
        formulas.iter().chain(colors.iter().flat_map(|color| match color {
            Color::Hex(_) => &[][..],
            Color::Formulas(formulas) => formulas,
        }))
    }
}

impl Formula {
    /// The expression, with replacements and a block's arguments put in.
    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// Where it was written.
    pub fn place(&self) -> Place {
        self.place_of(self.expression.span())
    }

    /// Where `span` of the expression was written.
    pub fn place_of(&self, span: Span) -> Place {
        self.map.place(span.shifted(self.offset))
    }

    /// Moves a finding in the expression to the file as written.
    pub(crate) fn locate(&self, mut found: Diagnostic) -> Diagnostic {
        // The same text may be right with other arguments or flags.
        if let Some(fix) = &mut found.fix
            && !self.map.is_copy(self.expression.span().shifted(self.offset))
        {
            fix.safety = Safety::Unsafe;
        }
        self.map.locate(found.shifted(self.offset))
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Formula").field(&self.expression.text()).finish()
    }
}
