//! Reads the table that a file returned, as deep as the engine does, and finds where each part of
//! it was written.

use mlua::{Lua, LuaString};
use modlang_base::{Source, Span};

use super::host::Host;
use super::meter::Limit;
use super::outline::{CONSTRUCTORS, Field};
use crate::load::table::{Entry, Table, Value};
use crate::load::text::{Origin, Text};
use crate::{limits, rules, schema};

/// The steps that reading one key counts for.
const KEY_STEPS: u64 = 16;

/// The most characters in which the engine prints a number.
const NUMBER_LENGTH: usize = 10;

/// What a table holds. Nothing below the properties is read, so a cycle ends there.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Effects,
    Spawners,
    Settings,
    Properties,
}

pub(super) struct Reader<'r> {
    pub(super) lua: &'r Lua,
    pub(super) host: &'r Host<'r>,
    pub(super) origins: &'r mlua::Table,
    pub(super) file: &'r Source,
    /// The first files that it included.
    pub(super) included: Vec<Source>,
    /// What this file and the earlier ones have returned.
    pub(super) size: Size,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    keys: usize,
    bytes: usize,
}

impl Reader<'_> {
    pub(super) fn read(&mut self, effects: &mlua::Table) -> mlua::Result<Table> {
        let start = Text::new(b"", self.file, Span::at(0), Origin::Computed);
        self.table(effects, &start, Level::Effects)
    }

    fn table(&mut self, table: &mlua::Table, parent: &Text, level: Level) -> mlua::Result<Table> {
        self.host.meter.charge(self.lua, 1)?;
        let mut entries = Vec::new();
        table.for_each(|key: mlua::Value, value: mlua::Value| {
            self.host.meter.charge(self.lua, KEY_STEPS)?;
            match key {
                mlua::Value::String(key) => {
                    entries.extend(self.entry(table, &key, &value, parent, level)?)
                }
                _ if level == Level::Spawners && value.is_table() => self.unnamed(parent),
                _ => {}
            }
            Ok(())
        })?;
        if level == Level::Settings && table.has_metatable() {
            self.inherit(table, parent, &mut entries)?;
        }
        // Of keys that differ only in case, the lower-case one must come last, to win.
        entries.sort_by(|a, b| a.key.as_str().cmp(b.key.as_str()));
        Ok(Table::new(entries, &mut self.host.report.borrow_mut()))
    }

    /// The engine asks a spawner for its settings by name, so they can come from a metatable.
    fn inherit(
        &mut self,
        table: &mlua::Table,
        parent: &Text,
        entries: &mut Vec<Entry>,
    ) -> mlua::Result<()> {
        let is_flash = parent.as_str().eq_ignore_ascii_case("groundflash");
        let names: Vec<_> = if is_flash {
            schema::GROUND_FLASH_KEYS.into()
        } else {
            schema::spawner_keys().collect()
        };
        for name in names {
            if entries.iter().all(|entry| entry.name != name) {
                let key = self.lua.create_string(name)?;
                entries.extend(self.entry(
                    table,
                    &key,
                    &table.get(name)?,
                    parent,
                    Level::Settings,
                )?);
            }
        }
        Ok(())
    }

    fn entry(
        &mut self,
        table: &mlua::Table,
        key: &LuaString,
        value: &mlua::Value,
        parent: &Text,
        level: Level,
    ) -> mlua::Result<Option<Entry>> {
        let name = key.as_bytes();
        self.count(1, name.len())?;
        let own = self.field(table, key)?;
        let origin = if own.is_some() { Origin::Literal } else { Origin::Lookalike };
        let field = own.or_else(|| self.likely_field(&name, value, parent));
        let (key, near) = match &field {
            Some((file, field)) if field.key.value(file.bytes()) == *name => {
                (field.key.text(file, origin), field.value)
            }
            Some((file, field)) => {
                (Text::new(&name, file, field.key.content, Origin::Computed), field.value)
            }
            None => {
                let key = self.placed(b"", &name, parent.file(), parent.span());
                let near = key.span();
                (key, near)
            }
        };
        let computed = |text: &str| Text::new(text.as_bytes(), key.file(), near, Origin::Computed);
        let value = match value {
            mlua::Value::String(string) => {
                let bytes = string.as_bytes();
                self.count(0, bytes.len())?;
                let literal = field.and_then(|(_, field)| field.literal);
                Value::Text(match literal.filter(|it| it.value(key.file().bytes()) == *bytes) {
                    Some(literal) => literal.text(key.file(), origin),
                    None => self.placed(&name, &bytes, key.file(), near),
                })
            }
            mlua::Value::Boolean(truth) => Value::Text(computed(if *truth { "1" } else { "0" })),
            mlua::Value::Integer(number) => Value::Text(computed(&printed(*number as f32))),
            mlua::Value::Number(number) => Value::Text(computed(&printed(*number as f32))),
            mlua::Value::Table(inner) => Value::Table(match level {
                Level::Effects => self.table(inner, &key, Level::Spawners)?,
                Level::Spawners => self.table(inner, &key, Level::Settings)?,
                Level::Settings if name.eq_ignore_ascii_case(b"properties") => {
                    self.table(inner, &key, Level::Properties)?
                }
                _ => Table::default(),
            }),
            _ => return Ok(None),
        };
        Ok(Some(Entry::new(key, value, near.end())))
    }

    /// The field of a constructor that gave `table` its `key`.
    fn field(&self, table: &mlua::Table, key: &LuaString) -> mlua::Result<Option<(Source, Field)>> {
        let number: Option<usize> = match self.origins.raw_get(table)? {
            mlua::Value::Table(by_key) => by_key.raw_get(key)?,
            number => number.as_usize(),
        };
        let outlines = self.host.outlines.borrow();
        Ok(number.and_then(|number| {
            let outline = outlines.get(number / CONSTRUCTORS)?;
            Some((outline.file.clone(), outline.field(number % CONSTRUCTORS, &key.as_bytes())?))
        }))
    }

    /// For a key that the game's own code copied or merged into a table, where it was most likely written.
    fn likely_field(
        &self,
        key: &[u8],
        value: &mlua::Value,
        parent: &Text,
    ) -> Option<(Source, Field)> {
        let written = match value {
            mlua::Value::Table(_) => None,
            mlua::Value::String(string) => Some(string.as_bytes().to_vec()),
            other => other.to_string().ok().map(String::into_bytes),
        };
        let search = |file: &Source, must_match: bool| {
            let fits = |field: &Field| {
                let own = field.literal.map_or(field.value, |literal| literal.content);
                !must_match
                    || written
                        .as_deref()
                        .is_none_or(|written| *written == file.bytes()[own.range()])
            };
            let offset = if file == parent.file() { parent.span().start() } else { 0 };
            Some((file.clone(), self.host.outline_of(file)?.likely_field(key, offset, fits)?))
        };
        let files = || [parent.file(), self.file].into_iter().chain(&self.included);
        [true, false]
            .into_iter()
            .find_map(|must_match| files().find_map(|file| search(file, must_match)))
    }

    /// A string that code passed along: at an equal literal in `file`, or else at `near`.
    fn placed(&self, key: &[u8], value: &[u8], file: &Source, near: Span) -> Text {
        let literal = self.host.outline_of(file).and_then(|outline| outline.string(key, value));
        match literal {
            Some(literal) => literal.text(file, Origin::Lookalike),
            None => Text::new(value, file, near, Origin::Computed),
        }
    }

    fn unnamed(&self, effect: &Text) {
        let found =
            effect.finding(&rules::IGNORED_KEY, "the engine ignores spawners that have no name");
        self.host.report.borrow_mut().push(found.with_help("write each as `name = { .. }`"));
    }

    fn count(&mut self, keys: usize, bytes: usize) -> mlua::Result<()> {
        self.size.keys += keys;
        self.size.bytes += bytes;
        if self.size.keys > limits::LUA_RESULT_KEYS {
            Err(self.host.meter.stop(self.lua, Limit::ResultKeys))
        } else if self.size.bytes > limits::LUA_RESULT_BYTES {
            Err(self.host.meter.stop(self.lua, Limit::ResultBytes))
        } else {
            Ok(())
        }
    }
}

/// A number as the engine prints it for the string compiler, which can lose digits.
fn printed(number: f32) -> String {
    let whole = format!("{:.0}", number.trunc());
    if whole.len() > NUMBER_LENGTH {
        return format!("{number:.4e}");
    }
    let shortest = number.to_string();
    if shortest.len() <= NUMBER_LENGTH {
        return shortest;
    }
    let decimals = NUMBER_LENGTH.saturating_sub(whole.len() + 1);
    format!("{number:.decimals$}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_keep_ten_characters() {
        let printed = [0.000_012_345_678, 0.97, -3.0, 1.234_567_8e12].map(super::printed);
        assert_eq!(printed, ["0.00001235", "0.97", "-3", "1.2346e12"]);
    }
}
