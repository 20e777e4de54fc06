//! Effects, their spawners and the spawners' properties.

use modlang_base::{Parsed, Span};

use super::table::{Entry, Table, Value};
use super::{Aliases, Text};
use crate::eval::to_int;
use crate::syntax::before_semicolon;
use crate::{Class, Expression, Flag, Kind, Program, parse_with};

/// One definition of an explosion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Effect {
    /// Its name as written. The engine ignores its case.
    pub name: Text,
    /// The whole definition, in the file of `name`.
    pub span: Span,
    /// Whether the engine uses this definition.
    pub status: Status,
    /// Its spawners in the order that they run, without the reserved `groundflash`.
    pub spawners: Vec<Spawner>,
    pub(crate) ground_flash: Option<(Text, Table)>,
    /// The keys that hold no table.
    pub(crate) settings: Table,
}

/// What becomes of a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Its name refers to it.
    Active,
    /// Another definition of the name takes its place.
    Replaced,
    /// Its file has an error.
    Discarded,
}

/// One part of an effect: a class of particle, how often to make one, and its properties.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spawner {
    /// Its name as written.
    pub name: Text,
    /// The whole spawner, in the file of `name`.
    pub span: Span,
    /// Its class, or `None` if the engine has none of that name and drops the spawner.
    pub class: Option<&'static Class>,
    /// How often it runs. `i` counts these.
    pub count: u32,
    /// It fires when any of these holds.
    pub flags: Vec<Flag>,
    /// Its properties, in byte order of their lower-case names.
    pub properties: Vec<Property>,
    pub(crate) properties_key: Option<Text>,
    /// Every key but the table of properties.
    pub(crate) settings: Table,
}

/// One property of a spawner.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Property {
    /// Its name as written.
    pub name: Text,
    /// What it takes, or `None` if the class has no such property.
    pub kind: Option<Kind>,
    /// Its value, or `None` for a table, which the engine drops.
    pub value: Option<Text>,
}

impl Effect {
    /// Whether the stock explosion plays as well.
    pub fn uses_default_explosions(&self) -> bool {
        self.settings.text("usedefaultexplosions").and_then(Text::truth).unwrap_or(false)
    }

    /// Whether a hit on the ground shows the reserved `groundflash`.
    pub fn shows_ground_flash(&self) -> bool {
        self.ground_flash.as_ref().is_some_and(|(_, flash)| {
            let number = |name| flash.text(name).and_then(Text::number).unwrap_or(0.0);
            to_int(number("ttl")) > 0 && number("flashsize") > 1.0
        })
    }

    pub(super) fn new(entry: Entry, status: Status, aliases: &Aliases) -> Option<Self> {
        let mut table = entry.value.into_table()?;
        let ground_flash = table.take_table("groundflash");
        let (spawners, settings) = table.split_off_tables();
        let spawners = spawners.into_iter().filter_map(|it| Spawner::new(it, aliases)).collect();
        Some(Self { name: entry.key, span: entry.span, status, spawners, ground_flash, settings })
    }
}

impl Spawner {
    /// The text that names its class: the value of `class`, or else its own name.
    pub fn class_name(&self) -> &Text {
        self.settings.text("class").unwrap_or(&self.name)
    }

    fn new(entry: Entry, aliases: &Aliases) -> Option<Self> {
        let mut settings = entry.value.into_table()?;
        let (properties_key, properties) = settings.take_table("properties").unzip();
        let class = settings.text("class").map_or(entry.name.as_str(), Text::as_str);
        let class = aliases.class(class);
        let count = settings.text("count").map_or(Some(1.0), Text::number).map_or(0, to_int);
        let is_set = |flag: &Flag| settings.text(flag.name()).and_then(Text::truth) == Some(true);
        let properties = properties.unwrap_or_default().into_entries().into_iter();
        Some(Self {
            name: entry.key,
            span: entry.span,
            class,
            count: count.try_into().unwrap_or(0),
            flags: Flag::ALL.iter().copied().filter(is_set).collect(),
            properties: properties.map(|entry| Property::new(entry, class)).collect(),
            properties_key,
            settings,
        })
    }
}

impl Property {
    /// The value compiled for this property, if it is an operator string. Faulty steps are left out.
    pub fn compile(&self) -> Option<Program> {
        let (_, store) = self.kind?.numeric()?;
        Some(self.parse()?.tree.compile(store))
    }

    /// The value read for this property, if it is an operator string. Spans index the value.
    pub fn parse(&self) -> Option<Parsed<Expression>> {
        let (options, _) = self.kind?.numeric()?;
        Some(parse_with(self.value.as_ref()?.as_str(), &options))
    }

    /// The name after `custom:`, if this property plays another effect.
    pub fn effect_name(&self) -> Option<&str> {
        self.value.as_ref().filter(|_| self.kind == Some(Kind::Effect)).and_then(effect_name)
    }

    fn new(entry: Entry, class: Option<&Class>) -> Self {
        let value = if let Value::Text(text) = entry.value { Some(text) } else { None };
        Self { kind: class.and_then(|class| class.property(&entry.name)), name: entry.key, value }
    }
}

/// The name in a reference. The engine takes any prefix that ends in a colon.
pub(crate) fn effect_name(reference: &Text) -> Option<&str> {
    before_semicolon(reference.as_str()).split_once(':').map(|(_, name)| name)
}
